//! What each output format must be able to say.

use super::job::Job;
use crate::diagnostic::{Diagnostic, Diagnostics};
use crate::encode::group::{EncodedGroup, EncodedSprite, GroupPlan};
use crate::encode::share::Sharing;
use crate::encode::size::Bytes;
use crate::model::asset::SpriteGroup;
use crate::output_file::OutputFile;

/// The bytes in a pointer, on the targets that sizes are given for.
pub(super) const POINTER_BYTES: usize = 4;

pub(super) trait Target {
    /// How it holds a group, or why it cannot. Faults of single sprites go to `diagnostics`.
    fn plan<'a>(
        &self,
        job: &Job<'a>,
        group: &'a SpriteGroup,
        diagnostics: &mut Diagnostics,
    ) -> Result<GroupPlan<'a>, Diagnostic>;

    fn sharing(&self, job: &Job<'_>) -> Sharing;

    /// What describes all the versions of one sprite, besides their frames' own bytes.
    fn sprite_table_bytes(
        &self,
        job: &Job<'_>,
        group: &SpriteGroup,
        versions: &[EncodedSprite<'_>],
    ) -> usize;

    /// What colours a group.
    fn skin_bytes(&self, job: &Job<'_>, group: &EncodedGroup<'_>) -> Bytes;

    /// What the themes take, whatever the groups.
    fn theme_bytes(&self, job: &Job<'_>) -> Bytes;

    /// Gives nothing only after reporting why.
    fn files<'a>(
        &self,
        job: &Job<'a>,
        groups: Vec<EncodedGroup<'a>>,
        diagnostics: &mut Diagnostics,
    ) -> Option<Vec<OutputFile>>;
}
