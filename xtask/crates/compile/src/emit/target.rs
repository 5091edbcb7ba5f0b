//! What each output format must be able to say.

use gridsprite_model::asset::SpriteGroup;
use gridsprite_model::diagnostic::{Code, Diagnostic, Diagnostics};
use gridsprite_model::encode::frame::Container;
use gridsprite_model::encode::group::{EncodedGroup, GroupPlan};
use gridsprite_model::encode::map::EncodedMaps;
use gridsprite_model::encode::share::Sharing;
use gridsprite_model::encode::size::{Bytes, MapBytes};
use gridsprite_model::font::Font;
use gridsprite_model::map::Maps;

use super::context::OutputContext;
use crate::config::format::Format;
use crate::config::output::OutputConfig;
use crate::output_file::OutputFile;
use crate::resolve::output::Output;

/// The bytes in a pointer, on the targets that sizes are given for.
pub(super) const POINTER_BYTES: usize = 4;

pub(super) trait Target {
    /// Says what the format is called, which keys it takes and what it can hold.
    fn format(&self) -> &'static Format;

    /// Hands an output over to another target, if its keys select a variant of the format.
    fn variant(&self, _: &OutputConfig) -> Option<&'static dyn Target> {
        None
    }

    /// Names whatever reads the output, for messages.
    fn consumer(&self, output: &Output) -> String {
        format!("the `{}` format", output.format.name)
    }

    /// How it holds a group, or why it cannot. Faults of single sprites go to `diagnostics`.
    fn plan<'a>(
        &self,
        context: &OutputContext<'a>,
        group: &'a SpriteGroup,
        diagnostics: &mut Diagnostics,
    ) -> Result<GroupPlan<'a>, Diagnostic>;

    /// The same for the tiles of some maps. By default it has none.
    fn plan_maps<'a>(
        &self,
        context: &OutputContext<'a>,
        group: &'a SpriteGroup,
        _: &'a Maps,
        _: &mut Diagnostics,
    ) -> Result<GroupPlan<'a>, Diagnostic> {
        let message = format!(
            "{} has no tile maps, so it cannot take group `{}`",
            context.consumer, group.name
        );
        Err(Diagnostic::error(Code::Value, &context.config().format.span, message)
            .help("leave the group out with `groups`; a `c` output can draw it into a buffer, and a `bin` output holds its cells"))
    }

    fn sharing(&self, context: &OutputContext<'_>) -> Sharing;

    /// How its decoder takes compressed frames, if it has one.
    fn container(&self, context: &OutputContext<'_>) -> Option<Container>;

    /// For each sprite of each group in turn, what describes all its versions, besides their
    /// frames' own bytes.
    fn sprite_table_bytes(
        &self,
        context: &OutputContext<'_>,
        groups: &[EncodedGroup<'_>],
    ) -> Vec<usize>;

    /// What a group's maps take, besides the pictures of their tiles.
    fn map_bytes(
        &self,
        _: &OutputContext<'_>,
        _: &EncodedGroup<'_>,
        _: &EncodedMaps<'_>,
    ) -> MapBytes {
        unreachable!("a format that plans maps measures them too")
    }

    /// What a font takes in it, or why it cannot hold the font.
    fn font_bytes(&self, context: &OutputContext<'_>, font: &Font) -> Result<Bytes, Diagnostic>;

    /// What colours a group.
    fn skin_bytes(&self, context: &OutputContext<'_>, group: &EncodedGroup<'_>) -> Bytes;

    /// What the themes take, whatever the groups.
    fn theme_bytes(&self, context: &OutputContext<'_>) -> Bytes;

    /// With its context's fonts too. Gives nothing only after reporting why.
    fn files<'a>(
        &self,
        context: &OutputContext<'a>,
        groups: Vec<EncodedGroup<'a>>,
        diagnostics: &mut Diagnostics,
    ) -> Option<Vec<OutputFile>>;
}
