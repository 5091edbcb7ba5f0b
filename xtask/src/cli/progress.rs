//! Shows a line of progress on a terminal, once a run has taken long enough to need one.

use std::fmt::Write;
use std::sync::OnceLock;
use std::time::Duration;

use gridsprite_compile::pipeline::Progress;
use indicatif::{ProgressBar, ProgressState, ProgressStyle};

/// A run that is quicker than this shows nothing.
const DELAY: Duration = Duration::from_millis(300);
const REDRAW: Duration = Duration::from_millis(100);

/// The line, which is created and starts its clock when progress is first reported.
#[derive(Default)]
pub(crate) struct ProgressLine(OnceLock<ProgressBar>);

impl ProgressLine {
    /// Takes the line away, until the next run.
    pub fn hide(&mut self) {
        if let Some(bar) = self.0.take() {
            bar.finish_and_clear();
        }
    }
}

impl Progress for ProgressLine {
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
        // This keeps the seconds counting during one long step.
        bar.enable_steady_tick(REDRAW);
    }
    bar
}

fn style(verb: &'static str, done: usize, total: usize) -> ProgressStyle {
    let line = move |state: &ProgressState, line: &mut dyn Write| {
        if state.elapsed() >= DELAY {
            let counted = if total == 0 { String::new() } else { format!(" {done}/{total} files") };
            let _ = write!(line, "{verb:>8}{counted}, {:.1} s", state.elapsed().as_secs_f32());
        }
    };
    let style = ProgressStyle::with_template("{line}").expect("the template is well-formed");
    style.with_key("line", line)
}
