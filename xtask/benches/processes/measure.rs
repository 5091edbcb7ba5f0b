//! Times whole processes.

use std::fs;
use std::path::PathBuf;
use std::process::{Command, Stdio};
use std::time::Instant;

use wait4::Wait4;

use crate::Outcome;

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
}

/// Each contender's median. They take turns, so a change in the machine's load hits all alike.
pub fn race(contenders: &mut [Contender], rounds: usize) -> Outcome<Vec<Cost>> {
    let mut runs: Vec<Vec<Cost>> = vec![Vec::new(); contenders.len()];
    for _ in 0..rounds {
        for (Contender { command, output }, runs) in contenders.iter_mut().zip(&mut runs) {
            if output.exists() {
                fs::remove_dir_all(&output)?;
            }
            fs::create_dir_all(&output)?;
            runs.push(once(command)?);
        }
    }
    let median = |mut runs: Vec<Cost>| {
        runs.sort_by(|a, b| a.ms.total_cmp(&b.ms));
        runs[rounds / 2]
    };
    Ok(runs.into_iter().map(median).collect())
}

pub fn once(command: &mut Command) -> Outcome<Cost> {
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
    Ok(Cost { ms, megabytes: ended.rusage.maxrss as f64 / 1e6 })
}
