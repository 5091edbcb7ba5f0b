//! A thousand findings of one cause, as a few of them and a count.

use std::collections::HashMap;

use super::{Code, Diagnostic, Diagnostics};

/// Up to this many of one cause are all shown.
const FEW: usize = 20;
/// Of more than that, this many are.
const SAMPLES: usize = 5;

impl Diagnostics {
    /// What a person is shown. The last sample of a cause says how many more there are.
    pub fn abridged(&self) -> Vec<Diagnostic> {
        let causes: Vec<(Code, Vec<&str>)> = self.iter().map(cause).collect();
        let mut tally: HashMap<&(Code, Vec<&str>), (usize, usize)> = HashMap::new();
        for cause in &causes {
            tally.entry(cause).or_default().0 += 1;
        }
        let shown = self.iter().zip(&causes).filter_map(|(finding, cause)| {
            let (total, met) = tally.get_mut(cause)?;
            *met += 1;
            if *total <= FEW || *met < SAMPLES {
                return Some(finding.clone());
            }
            (*met == SAMPLES).then(|| {
                let more = *total - SAMPLES;
                finding.clone().help(format!(
                    "{more} more like this are not shown; `--message-format json` lists all"
                ))
            })
        });
        shown.collect()
    }
}

/// Its code and the plain words of its message, which leaves out names, figures and colours.
fn cause(finding: &Diagnostic) -> (Code, Vec<&str>) {
    let unquoted = finding.message().split('`').step_by(2).flat_map(str::split_whitespace);
    (
        finding.0.code,
        unquoted.filter(|word| word.bytes().all(|byte| byte.is_ascii_lowercase())).collect(),
    )
}
