//! Defines the input that all checks share. It has its own file so that they need not import their
//! parent.

use gridsprite_model::encode::group::EncodedGroup;

use crate::measure::Measured;
use crate::resolve::project::Project;
use crate::resolve::theme::Theme;

pub struct CheckInput<'a> {
    pub project: &'a Project,
    pub themes: &'a [Theme],
    /// Every group of every output, encoded.
    pub encoded: &'a [&'a EncodedGroup<'a>],
    pub sizes: &'a [Measured<'a>],
}
