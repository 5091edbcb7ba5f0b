//! Measures the release binary against its goals, and against the tools that it replaces. `cargo
//! xtask bench` runs this.

mod cache;
mod fonts;
#[path = "../goal/mod.rs"]
mod goal;
mod measure;
mod palettes;
mod photos;
mod scaling;
mod strings;
mod subpalettes;
mod workloads;

use std::error::Error;
use std::fs::{self, File};
use std::io::BufReader;
use std::path::{Path, PathBuf};
use std::process::{Command, ExitCode};

use self::goal::{Goal, report};
use self::measure::{Contender, Cost, once, race};

type Outcome<T> = Result<T, Box<dyn Error>>;

const GRIDSPRITE: &str = env!("CARGO_BIN_EXE_gridsprite");
const PACKAGE: &str = env!("CARGO_MANIFEST_DIR");
/// The argument that makes this program the process that only decodes.
const DECODE: &str = "--decode-only";

fn main() -> ExitCode {
    let arguments: Vec<PathBuf> = std::env::args_os().skip(1).map(PathBuf::from).collect();
    let outcome = match &arguments[..] {
        [flag, folder, inputs @ ..] if flag == Path::new(DECODE) => decode_only(folder, inputs),
        [flag, baseline, ..] if flag == Path::new("--against") => bench(Some(baseline)),
        _ => bench(None),
    };
    outcome.map(|()| ExitCode::SUCCESS).unwrap_or_else(|error| {
        eprintln!("error: {error}");
        ExitCode::FAILURE
    })
}

fn compare(cost: Cost) {
    if let Some(ms) = cost.baseline_ms {
        report(&format!("times the baseline ({ms:.1} ms)"), cost.ms / ms, "x", Goal::AtMost(1.1));
    }
}

/// Only decodes the inputs, which is the least that any converter must do. A 4-bit PNG's rows are
/// already the bytes that are wanted.
fn decode_only(folder: &Path, inputs: &[PathBuf]) -> Outcome<()> {
    for input in inputs {
        let mut reader = png::Decoder::new(BufReader::new(File::open(input)?)).read_info()?;
        let mut rows = vec![0; reader.output_buffer_size().ok_or("the image is too large")?];
        reader.next_frame(&mut rows)?;
        fs::write(folder.join(input.file_name().unwrap_or_default()).with_extension("bin"), rows)?;
    }
    Ok(())
}

fn bench(baseline: Option<&Path>) -> Outcome<()> {
    let scratch = tempfile::tempdir_in(env!("CARGO_TARGET_TMPDIR"))?;
    let folder = |name: &str| scratch.path().join(name);
    convert(
        "one 1024 x 1024 PNG",
        &workloads::images(&folder("sheet"), 1, 1024)?,
        10.0,
        41,
        baseline,
    )?;
    let sprites = workloads::images(&folder("sprites"), 1000, workloads::SPRITE_SIDE)?;
    convert("1,000 PNGs of 32 x 32", &sprites, 3.0, 41, baseline)?;
    repository(&folder("repository"), baseline)?;
    large_projects(&folder("thousand"), &folder("ten-thousand"), baseline)?;
    scaling::run(&folder("scaling"))?;
    strings::run(&folder("strings"))?;
    palettes::run(&folder("palettes"))?;
    photos::run(&folder("photos"))?;
    subpalettes::run(&folder("subpalettes"))?;
    cache::run(&folder("cache"))?;
    fonts::run(&folder("fonts"))
}

fn samples() -> Option<PathBuf> {
    std::env::var_os("SAMPLES").map(|folder| Path::new(PACKAGE).join("..").join(folder))
}

fn not_measured(what: &str, needs: &str) -> Outcome<()> {
    println!("{what} was NOT MEASURED: it needs {needs}");
    Ok(())
}

fn convert(
    title: &str,
    inputs: &[PathBuf],
    times_pillow: f64,
    rounds: usize,
    baseline: Option<&Path>,
) -> Outcome<()> {
    let folder = inputs[0].parent().ok_or("an input has no folder")?;
    let contender = |program: &Path, before: &[&str], name: &str| {
        let mut command = Command::new(program);
        command
            .current_dir(folder)
            .args(before)
            .arg(name)
            .args(inputs.iter().flat_map(|path| path.file_name()));
        Contender { command, output: folder.join(name) }
    };
    let mut contenders = vec![
        contender(
            Path::new(GRIDSPRITE),
            &["convert", "--bpp", "4", "--format", "bin", "-o"],
            "gridsprite",
        ),
        contender(&std::env::current_exe()?, &[DECODE], "decoded"),
    ];
    let script = format!("{PACKAGE}/benches/processes/pillow.py");
    contenders.extend(python().map(|python| contender(&python, &[&script], "pillow")));
    let costs = race(&mut contenders, rounds, baseline)?;
    for name in inputs
        .iter()
        .map(|input| Path::new(input.file_name().unwrap_or_default()).with_extension("bin"))
    {
        let ours = fs::read(contenders[0].output.join(&name))?;
        for other in &contenders[1..] {
            if fs::read(other.output.join(&name))? != ours {
                return Err(format!(
                    "{} differs from gridsprite's",
                    other.output.join(name).display()
                )
                .into());
            }
        }
    }
    println!("convert, {title}: {:.1} ms; the outputs agree", costs[0].ms);
    compare(costs[0]);
    let against = format!("times decoding alone ({:.1} ms)", costs[1].ms);
    report(&against, costs[0].ms / costs[1].ms, "x", Goal::AtMost(1.5));
    match costs.get(2) {
        Some(Cost { ms, .. }) => {
            report(
                &format!("faster than Pillow ({ms:.0} ms)"),
                ms / costs[0].ms,
                "x",
                Goal::AtLeast(times_pillow),
            );
        }
        None => println!("  Pillow was NOT MEASURED: it needs `python3 -m pip install pillow`"),
    }
    Ok(())
}

/// Finds the Python interpreter itself, since a version manager's shim would be timed too.
fn python() -> Option<PathBuf> {
    let asked = Command::new("python3")
        .args(["-c", "import PIL, sys; print(sys.executable)"])
        .output()
        .ok()?;
    asked.status.success().then(|| String::from_utf8_lossy(&asked.stdout).trim().into())
}

fn generate(project: &Path, output: &str) -> Contender {
    let mut command = Command::new(GRIDSPRITE);
    command.current_dir(project).arg("gen");
    Contender { command, output: project.join(output) }
}

fn repository(copy: &Path, baseline: Option<&Path>) -> Outcome<()> {
    let repository = Path::new(PACKAGE).join("..");
    workloads::copy_of(&repository, copy)?;
    // This manifest may have keys that an older build does not know.
    let reads_it =
        |program: &&Path| once(Command::new(program).current_dir(copy).arg("check")).is_ok();
    let able = baseline.filter(reads_it);
    if able != baseline {
        not_measured("the baseline on this repository", "a build that can read its manifest")?;
    }
    let cost = race(&mut [generate(copy, "generated/src")], 41, able)?[0];
    let code = |root: &Path| fs::read(root.join("generated/src/assets.rs"));
    if code(copy)? != code(&repository)? {
        return Err("the generated code differs from the committed code".into());
    }
    println!("gen, this repository; it agrees with generated/");
    compare(cost);
    report("time", cost.ms, "ms", Goal::AtMost(10.0));
    Ok(())
}

fn large_projects(small: &Path, large: &Path, baseline: Option<&Path>) -> Outcome<()> {
    workloads::project(small, 1000)?;
    workloads::project(large, 10_000)?;
    let costs = race(&mut [generate(small, "src"), generate(large, "src")], 7, baseline)?;
    println!("gen, 1,000 grids of 32 x 32 and 16 palettes: {:.0} MB", costs[0].megabytes);
    compare(costs[0]);
    report("time", costs[0].ms, "ms", Goal::AtMost(150.0));

    fs::copy(Path::new(PACKAGE).join("../Cargo.lock"), small.join("Cargo.lock"))?;
    let cargo = |arguments: &[&str]| {
        once(
            Command::new(env!("CARGO"))
                .args(arguments)
                .current_dir(small)
                .env("CARGO_TARGET_DIR", "target"),
        )
    };
    cargo(&["check", "--offline", "--package", "embedded-graphics"])?;
    report(
        "`cargo check` of its crate",
        cargo(&["check", "--offline"])?.ms / 1e3,
        "s",
        Goal::AtMost(5.0),
    );

    println!("gen, 10,000 such grids: {:.0} ms", costs[1].ms);
    compare(costs[1]);
    report("times the time of 1,000", costs[1].ms / costs[0].ms, "x", Goal::AtMost(12.0));
    report(
        "times the memory of 1,000",
        costs[1].megabytes / costs[0].megabytes,
        "x",
        Goal::AtMost(12.0),
    );
    report("memory", costs[1].megabytes, "MB", Goal::AtMost(200.0));
    Ok(())
}
