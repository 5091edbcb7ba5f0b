//! What the checks look at.

use gridsprite_model::encode::group::EncodedGroup;

use crate::measure::Measured;
use crate::resolve::project::Project;
use crate::resolve::theme::Theme;

pub struct Subject<'a> {
    pub project: &'a Project,
    pub themes: &'a [Theme],
    /// Each group as each output holds it.
    pub encoded: &'a [&'a EncodedGroup<'a>],
    pub sizes: &'a [Measured<'a>],
}
