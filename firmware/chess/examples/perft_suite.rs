//! Checks the move generator against an EPD file of perft counts, on all cores.
//!
//! ```text
//! cargo run --release -p chess --example perft_suite -- FILE MAX_NODES
//! ```
//!
//! Each line is `FEN; D1 20; D2 400; ...`. Every count of at most `MAX_NODES` is checked, and so is
//! the shallowest of each line, however large, so that no position goes untested.

use std::cmp::Reverse;
use std::process::ExitCode;
use std::sync::atomic::{AtomicUsize, Ordering};
use std::time::Instant;
use std::{env, fs, thread};

use chess::Position;

const USAGE: &str = "usage: perft_suite FILE MAX_NODES";

/// One count that the file gives for one position.
struct Check {
    line: usize,
    position: Position,
    depth: u32,
    nodes: u64,
}

#[derive(Default)]
struct Suite {
    checks: Vec<Check>,
    positions: usize,
    over_limit: usize,
}

fn main() -> ExitCode {
    match run() {
        Ok(()) => ExitCode::SUCCESS,
        Err(message) => {
            eprintln!("{message}");
            ExitCode::FAILURE
        }
    }
}

fn run() -> Result<(), String> {
    let [path, max_nodes]: [String; 2] =
        env::args().skip(1).collect::<Vec<_>>().try_into().or(Err(USAGE))?;
    let max_nodes = max_nodes
        .parse()
        .map_err(|_| format!("MAX_NODES must be a whole number, not {max_nodes:?}\n{USAGE}"))?;
    let text = fs::read_to_string(&path).map_err(|error| format!("{path}: {error}"))?;
    let Suite { checks, positions, over_limit } = read_suite(&path, &text, max_nodes)?;

    let threads = thread::available_parallelism().map_or(1, usize::from);
    let started = Instant::now();
    let mismatches = count_mismatches(&path, &checks, threads);
    println!(
        "{positions} positions, {} counts checked ({over_limit} over the limit), {} nodes, \
         {mismatches} mismatches, {:.1} s on {threads} threads",
        checks.len(),
        checks.iter().map(|check| u128::from(check.nodes)).sum::<u128>(),
        started.elapsed().as_secs_f64(),
    );
    if mismatches == 0 { Ok(()) } else { Err(format!("{path}: the counts do not match")) }
}

fn read_suite(path: &str, text: &str, max_nodes: u64) -> Result<Suite, String> {
    let mut suite = Suite::default();
    let mut errors = Vec::new();
    for (line, content) in (1..).zip(text.lines()) {
        // Some published files end each line with a NUL.
        let content = content.trim_matches(|c: char| c == '\0' || c.is_whitespace());
        if content.is_empty() {
            continue;
        }
        match read_line(line, content) {
            Ok(mut checks) => {
                let listed = checks.len();
                let shallowest = checks.iter().map(|check| check.depth).min();
                checks.retain(|check| check.nodes <= max_nodes || Some(check.depth) == shallowest);
                suite.positions += 1;
                suite.over_limit += listed - checks.len();
                suite.checks.extend(checks);
            }
            Err(cause) => errors.push(format!("{path}:{line}: {cause}")),
        }
    }
    if !errors.is_empty() {
        return Err(errors.join("\n"));
    }
    if suite.checks.is_empty() {
        return Err(format!("{path}: no positions"));
    }
    // With the largest first, the threads finish together.
    suite.checks.sort_by_key(|check| Reverse(check.nodes));
    Ok(suite)
}

fn read_line(line: usize, content: &str) -> Result<Vec<Check>, String> {
    let (fen, counts) = content.split_once(';').ok_or("expected 'FEN; D1 20; D2 400'")?;
    let position = fen.parse::<Position>().map_err(|error| error.to_string())?;
    let read_check = |field: &str| {
        let (depth, nodes) = read_count(field)
            .ok_or_else(|| format!("expected a count such as 'D2 400', not {field:?}"))?;
        Ok(Check { line, position, depth, nodes })
    };
    counts.trim_end_matches(';').split(';').map(str::trim).map(read_check).collect()
}

fn read_count(field: &str) -> Option<(u32, u64)> {
    let (depth, nodes) = field.strip_prefix('D')?.split_once(char::is_whitespace)?;
    Some((depth.parse().ok()?, nodes.trim().parse().ok()?))
}

fn count_mismatches(path: &str, checks: &[Check], threads: usize) -> usize {
    let next = AtomicUsize::new(0);
    let mismatches = AtomicUsize::new(0);
    let work = || {
        while let Some(check) = checks.get(next.fetch_add(1, Ordering::Relaxed)) {
            let Check { line, position, depth, nodes } = check;
            let found = position.perft(*depth);
            if found != *nodes {
                eprintln!("{path}:{line}: {position}: D{depth} is {found}, expected {nodes}");
                mismatches.fetch_add(1, Ordering::Relaxed);
            }
        }
    };
    thread::scope(|scope| {
        for _ in 0..threads {
            scope.spawn(work);
        }
    });
    mismatches.into_inner()
}
