//! Compiles and runs generated Rust: as a crate, as a module, by `#[path]` and through `include!`.

use std::process::Command;

use crate::image_files::rgba_png;
use crate::preview::{BLACK, RED};
use crate::project::{Project, Run, repository};

const AWKWARD: &str = r#"
[[sprites]]
name = "type"
files = ["odd/*.txt"]
legend = "`ox"
frame_ms = [30, 70]
skins.self = { o = 1, x = 2 }
skins."2 `up`" = { o = 3, x = 0 }

[[sprites]]
name = "rustfmt"
files = ["wide.txt"]
bpp = 8

[[sprites]]
name = "photos"
files = ["splash.png"]
bpp = 16
"#;

/// A grid that packs to the bytes "fZfZ" and so on, or to "UUUU" if it has no `x`.
const UNUSED: &str = "oxoxooxxoxoxooxxoxoxooxxoxoxooxxxxxxoxoxooxxoxoxooxxoxoxooxx`oo`";

const PROGRAM: &str = r#"
use embedded_graphics::{image::Image, mock_display::MockDisplay, prelude::*};

mod module { pub mod assets; }
mod included {
    include!("module/assets.rs");
    // A program's own names win over those that a later release exports.
    pub struct Inks;
}
mod gray4 { include!("gray4/assets.rs"); }
mod gray2 { include!("gray2/assets.rs"); }
mod mono { include!("mono/assets.rs"); }
#[path = "mono/assets.rs"]
mod by_path;
mod converted { include!("converted.rs"); }
mod rgb332 { include!("rgb332/assets.rs"); }

use consumer::{Color, Role, Theme, things, type_};

const NIGHT: Theme = Theme::from_name("nIgHt").unwrap();

fn main() {
    assert_eq!((NIGHT, Theme::DEFAULT, Theme::from_name("Nigh")), (Theme::Night, Theme::Day, None));
    assert_eq!(Theme::ALL[0].name(), "*/ \"x\" \\");
    assert_eq!(NIGHT.color(Role::Sky), Color::new(0, 0, 16));
    assert_eq!(NIGHT.sprite_palette()[3], Color::RED);

    let mut display = MockDisplay::new();
    let kite = things::KITE.frame(3).image(things::Skin::Plain, NIGHT).scaled(2).flipped_y();
    Image::new(&kite, Point::new(1, 0)).draw(&mut display).unwrap();
    display.assert_pattern(&["   WW  ", "   WW  ", " KKKKKK", " KKKKKK"]);
    assert_eq!((things::KITE.size(), things::KITE.frame_count()), (Size::new(3, 2), 2));
    assert!(things::KITE.is_opaque(Point::new(1, 0)) && !things::KITE.is_opaque(Point::new(-1, 1)));

    assert!(std::hint::black_box(type_::USED).is_opaque(Point::zero()));
    let walk = type_::_2_UP;
    assert_eq!(walk.duration_ms(), 100);
    assert_eq!([0, 29, 30, 99, 100].map(|ms| walk.frame_at(ms)), [0, 0, 1, 1, 0].map(|n| walk.frame(n)));
    let included::Inks = included::Inks;
    assert!(type_::KONIG.image(type_::Skin::Self_, NIGHT).is_opaque(Point::new(3, 0)));
    assert_eq!(module::assets::rustfmt_::WIDE.size(), included::rustfmt_::WIDE.size());

    let (mut full, mut indexed) = (MockDisplay::new(), MockDisplay::new());
    consumer::photos::SPLASH.image(consumer::photos::Skin::Default, NIGHT).draw(&mut full).unwrap();
    let skin = converted::sprites::Skin::Default;
    converted::sprites::SPLASH.image(skin, converted::Theme::DEFAULT).draw(&mut indexed).unwrap();
    [full, indexed].iter().for_each(|display| display.assert_pattern(&["R K"]));

    assert_eq!(gray4::Theme::DEFAULT.background_palette()[1].luma(), 15);
    assert_eq!(gray2::Theme::DEFAULT.background_palette()[3].luma(), 1);
    assert!(mono::Theme::DEFAULT.background_palette()[1].is_on());
    assert!(by_path::Theme::DEFAULT.background_palette()[1].is_on());
    assert_eq!(rgb332::Theme::DEFAULT.background_palette()[3], Color::RED);
}
"#;

/// Builds the project as a package with this `main.rs`, with warnings as errors, and runs it.
pub fn run_as_crate(project: &Project, name: &str, program: &str) -> Run {
    run_in_edition(project, name, program, 2021)
}

fn run_in_edition(project: &Project, name: &str, program: &str, edition: u16) -> Run {
    let package = format!(
        "[package]\nname = '{name}'\nedition = '{edition}'\n[dependencies]\nembedded-graphics = '0.8'\n[workspace]\n"
    );
    project.write("src/main.rs", program).write("Cargo.toml", package);
    project.write("Cargo.lock", std::fs::read(repository().join("Cargo.lock")).unwrap());
    let mut cargo = Command::new(env!("CARGO"));
    cargo
        .args(["run", "--offline", "--quiet"])
        .current_dir(project.path(""))
        .env("RUSTFLAGS", "-Dwarnings");
    Run::of(cargo.env("CARGO_TARGET_DIR", env!("CARGO_TARGET_TMPDIR"))).exits(0)
}

#[test]
fn it_compiles_without_warnings_and_draws_what_the_grids_say() {
    let project = Project::small();
    project.edit(
        "assets.toml",
        "\"out\"",
        "'src'\ncrate = true\n[[outputs]]\nformat = 'rust'\npath = 'src/module'",
    );
    project.append("assets.toml", AWKWARD).write("wide.txt", "0123".repeat(30));
    project.write("odd/2-up.txt", "`o`\noxo\n\nooo\n`x`").write("odd/König.txt", "```o\n````");
    project.write("palettes/odd.toml", "name = '*/ \"x\" \\'\nextends = 'Day'");
    project.write("odd/unused.txt", UNUSED).write("odd/used.txt", UNUSED.replace('x', "o"));
    project.write("splash.png", rgba_png(3, &[RED, 0, BLACK]));
    project.run("convert splash.png -o src/converted.rs").exits(0);
    assert_eq!(Vec::from_iter(project.files("src").into_keys()), ["converted.rs"]);
    project.run("gen").exits(0);
    let code = project.read("src/assets.rs");
    assert!(project.read("src/gridsprite_runtime.rs").contains("pub struct Sprite<S>"));
    assert!(!code.contains("pub struct Sprite<S>"));
    assert_eq!(code.matches("_0: [u8;").count(), 6, "`2-up` has the same bytes as `kite`");

    for display in ["gray4", "gray2", "mono", "rgb332"] {
        let manifest = format!(
            "version = 1\ndisplay = '{display}'\ndefault_palette = 'Day'\n\
             sprites = [{{ name = 'g', files = 'wide.txt' }}]\n\
             outputs = [{{ format = 'rust', path = 'src/{display}' }}]"
        );
        project.write("other.toml", manifest).run("gen --manifest other.toml").exits(0);
    }
    run_in_edition(&project, "consumer", PROGRAM, 2024);
    run_as_crate(&project, "consumer", PROGRAM);

    let program =
        format!("{}/debug/consumer{}", env!("CARGO_TARGET_TMPDIR"), std::env::consts::EXE_SUFFIX);
    let program = std::fs::read(program).unwrap();
    let is_linked = |bitmap: &[u8; 16]| program.windows(16).any(|bytes| bytes == bitmap);
    assert!(is_linked(b"UUUUUUUUUUUUUUU\x14"));
    assert!(code.contains("0x66, 0x5A, 0xAA, 0x66, 0x5A, 0x66, 0x5A, 0x66, 0x5A, 0x14,"));
    assert!(!is_linked(b"fZfZfZfZ\xAAfZfZfZ\x14"), "a sprite that is not used costs flash");
}

#[test]
fn the_runtimes_file_does_not_depend_on_depth_compression_or_display() {
    let project = Project::small();
    project.run("gen").exits(0);
    let runtime = project.read("out/gridsprite_runtime.rs");

    project.write("splash.png", rgba_png(3, &[RED, 0, BLACK]));
    project.edit("assets.toml", "\"out\"", "'out'\ncompress = 'lz'");
    project.edit("assets.toml", "version = 1", "version = 1\ndisplay = 'rgb888'");
    project.append("assets.toml", "[[sprites]]\nname = 'photos'\nfiles = 'splash.png'\nbpp = 24\n");
    project.run("gen").exits(0);
    assert!(project.read("out/assets.rs").contains("const LZ: bool = true"));
    assert!(project.read("out/gridsprite_runtime.rs") == runtime);
}
