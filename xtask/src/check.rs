//! The checks: each looks at a resolved project, as the display shows it, and reports.

mod collapse;
mod contrast;
mod packing;
pub(crate) mod rgb332;

use crate::diagnostic::Diagnostics;
use crate::pack::PackedGroup;
use crate::resolve::{Project, Theme};

const CHECKS: &[fn(&Subject<'_>, &mut Diagnostics)] =
    &[packing::check, collapse::check, contrast::check, rgb332::check];

/// What the checks look at.
pub(crate) struct Subject<'a> {
    pub project: &'a Project,
    pub themes: &'a [Theme],
    pub packed: &'a [PackedGroup<'a>],
}

pub(crate) fn run(subject: &Subject<'_>, diagnostics: &mut Diagnostics) {
    for check in CHECKS {
        check(subject, diagnostics);
    }
}
