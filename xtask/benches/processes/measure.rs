//! Times whole processes.

use std::fs;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};
use std::time::Instant;

use wait4::Wait4;

use crate::{GRIDSPRITE, Outcome};

pub struct Contender {
    pub command: Command,
    /// Emptied before each run, so that every run writes everything.
    pub output: PathBuf,
}

#[derive(Clone, Copy)]
pub struct Cost {
    pub ms: f64,
    /// Peak resident memory.
    pub megabytes: f64,
    /// The time that another build took for the same job.
    pub baseline_ms: Option<f64>,
}

impl Contender {
    fn run(&mut self) -> Outcome<Cost> {
        if self.output.exists() {
            fs::remove_dir_all(&self.output)?;
        }
        fs::create_dir_all(&self.output)?;
        once(&mut self.command)
    }

    /// Returns the same job for the baseline build, or `None` if this contender is another tool.
    fn for_baseline(&self, baseline: &Path) -> Option<Self> {
        let mut command = Command::new(baseline);
        command.args(self.command.get_args()).current_dir(self.command.get_current_dir()?);
        let is_ours = self.command.get_program() == GRIDSPRITE;
        is_ours.then(|| Self { command, output: self.output.clone() })
    }
}

/// Returns each contender's median cost. They take turns, so that a change in the machine's load
/// affects all alike.
pub fn race(
    contenders: &mut [Contender],
    rounds: usize,
    baseline: Option<&Path>,
) -> Outcome<Vec<Cost>> {
    let mut runs: Vec<Vec<Cost>> = vec![Vec::new(); contenders.len()];
    let mut baseline_runs = runs.clone();
    for _ in 0..rounds {
        for (index, contender) in contenders.iter_mut().enumerate() {
            // The baseline goes first, so that the output which is left to compare is this build's.
            if let Some(mut other) = baseline.and_then(|baseline| contender.for_baseline(baseline))
            {
                baseline_runs[index].push(other.run()?);
            }
            runs[index].push(contender.run()?);
        }
    }
    let mut costs: Vec<Cost> = Vec::new();
    for (ours, theirs) in runs.into_iter().zip(baseline_runs) {
        let baseline_ms = median(theirs).map(|cost| cost.ms);
        costs.push(Cost { baseline_ms, ..median(ours).ok_or("a race needs a round")? });
    }
    Ok(costs)
}

pub fn median(mut runs: Vec<Cost>) -> Option<Cost> {
    runs.sort_by(|a, b| a.ms.total_cmp(&b.ms));
    runs.get(runs.len() / 2).copied()
}

/// Runs a command once. Unless it names a cache, it gets an empty one, so that it does all its work.
pub fn once(command: &mut Command) -> Outcome<Cost> {
    let cache = Path::new(env!("CARGO_TARGET_TMPDIR")).join("empty-cache");
    if cache.exists() {
        fs::remove_dir_all(&cache)?;
    }
    if !command.get_envs().any(|(name, _)| name == "GRIDSPRITE_CACHE") {
        command.env("GRIDSPRITE_CACHE", cache);
    }
    let start = Instant::now();
    let ended = command.stdout(Stdio::null()).stderr(Stdio::null()).spawn()?.wait4()?;
    let ms = start.elapsed().as_secs_f64() * 1e3;
    if !ended.status.success() {
        let said = command.stderr(Stdio::piped()).output()?.stderr;
        return Err(format!(
            "{:?} failed:\n{}",
            command.get_program(),
            String::from_utf8_lossy(&said)
        )
        .into());
    }
    Ok(Cost { ms, megabytes: ended.rusage.maxrss as f64 / 1e6, baseline_ms: None })
}
