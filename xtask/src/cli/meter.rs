//! A line of progress, for a run that takes long enough to need one. Only a terminal gets it.

use std::fmt::Write;
use std::sync::OnceLock;
use std::time::Duration;

use gridsprite_compile::pipeline::Progress;
use indicatif::{ProgressBar, ProgressState, ProgressStyle};

const PATIENCE: Duration = Duration::from_millis(300);
const REDRAW: Duration = Duration::from_millis(100);

/// Its clock starts with the first word of progress.
#[derive(Default)]
pub(crate) struct Meter(OnceLock<ProgressBar>);

impl Meter {
    /// Takes the line away, until the next run.
    pub fn hide(&mut self) {
        if let Some(bar) = self.0.take() {
            bar.finish_and_clear();
        }
    }
}

impl Progress for Meter {
    fn at(&self, verb: &'static str, done: usize, total: usize) {
        let bar = self.0.get_or_init(start);
        if !bar.is_hidden() {
            bar.set_style(style(verb, done, total));
        }
    }
}

fn start() -> ProgressBar {
    let bar = ProgressBar::new_spinner().with_style(style("", 0, 0));
    if !bar.is_hidden() {
        // So that the seconds run on through one long step.
        bar.enable_steady_tick(REDRAW);
    }
    bar
}

fn style(verb: &'static str, done: usize, total: usize) -> ProgressStyle {
    let line = move |state: &ProgressState, line: &mut dyn Write| {
        if state.elapsed() >= PATIENCE {
            let counted = if total == 0 { String::new() } else { format!(" {done}/{total} files") };
            let _ = write!(line, "{verb:>8}{counted}, {:.1} s", state.elapsed().as_secs_f32());
        }
    };
    let style = ProgressStyle::with_template("{line}").expect("the template is well-formed");
    style.with_key("line", line)
}
