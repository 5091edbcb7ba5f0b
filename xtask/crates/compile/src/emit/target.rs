//! Defines what an output format must provide, and measures groups through that.

use gridsprite_model::asset::SpriteGroup;
use gridsprite_model::diagnostic::{Code, Diagnostic, Diagnostics};
use gridsprite_model::encode::decoder_needs::DecoderNeeds;
use gridsprite_model::encode::frame::Container;
use gridsprite_model::encode::group::{EncodedGroup, EncodedSprite, GroupPlan, SpriteMovie};
use gridsprite_model::encode::map::EncodedMaps;
use gridsprite_model::encode::share::Sharing;
use gridsprite_model::encode::size::{ByteCounts, GroupSize, MapBytes};
use gridsprite_model::font::Font;
use gridsprite_model::map::Maps;
use gridsprite_model::strings::typeset::Strings;

use super::context::OutputContext;
use super::features::Features;
use crate::config::format::Format;
use crate::config::output::OutputConfig;
use crate::output_file::OutputFile;
use crate::resolve::output::Output;

/// The size of a pointer on the 32-bit chips that sizes are given for.
pub(super) const POINTER_BYTES: usize = 4;

pub(super) trait Target {
    /// Says what the format is called, which keys it takes and what it can hold.
    fn format(&self) -> &'static Format;

    /// Says what a program can do with the output.
    fn features(&self) -> Features;

    /// Lists the targets that take over from this one when an output's keys select them.
    fn variants(&self) -> &'static [&'static dyn Target] {
        &[]
    }

    /// Returns true if this target is a variant of a format, and these keys select it.
    fn is_selected_by(&self, _: &OutputConfig) -> bool {
        false
    }

    /// Names whatever reads the output, for messages.
    fn consumer(&self, output: &Output) -> String {
        format!("the `{}` format", output.format.name)
    }

    /// Chooses how to encode a group, or says why the format cannot hold it. Faults of single
    /// sprites go to `diagnostics`.
    fn plan<'a>(
        &self,
        context: &OutputContext<'a>,
        group: &'a SpriteGroup,
        diagnostics: &mut Diagnostics,
    ) -> Result<GroupPlan<'a>, Diagnostic>;

    /// Chooses how to encode the tiles of a group of maps. By default a format refuses maps.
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
            .help("leave the group out with `groups`"))
    }

    /// Says which equal frames or planes are stored only once.
    fn sharing(&self, context: &OutputContext<'_>) -> Sharing;

    /// Says how compressed frames are wrapped, or returns `None` if the format has no decoder.
    fn container(&self, context: &OutputContext<'_>) -> Option<Container>;

    /// Tells whether a format with no container compresses frames in its library's own way, as it
    /// writes them.
    fn compresses_itself(&self) -> bool {
        false
    }

    /// Measures a whole group, if the format does not store it as frames. The other methods that
    /// measure a group are then not asked.
    fn whole_size<'a>(&self, _: &OutputContext<'a>, _: &'a SpriteGroup) -> Option<GroupSize<'a>> {
        None
    }

    /// Measures the frames of a sprite, in each of its versions.
    fn frame_bytes(
        &self,
        _: &OutputContext<'_>,
        _: &SpriteGroup,
        versions: &[EncodedSprite<'_>],
    ) -> ByteCounts {
        versions.iter().map(ByteCounts::of_frames).sum()
    }

    /// Measures the tables that describe each sprite, without its frames' own bytes. It returns a
    /// number for each sprite of each group, in order.
    fn sprite_table_bytes(
        &self,
        context: &OutputContext<'_>,
        groups: &[EncodedGroup<'_>],
    ) -> Vec<usize>;

    /// Measures what a movie needs besides its own bytes.
    fn movie_table_bytes(&self, _: &SpriteMovie<'_>) -> usize {
        0
    }

    /// Measures the RAM that decoding takes while a group is drawn. `needs` are the whole output's.
    fn decoder_ram(
        &self,
        _: &OutputContext<'_>,
        _: &EncodedGroup<'_>,
        _needs: DecoderNeeds,
    ) -> usize {
        0
    }

    /// Measures a group's maps, without the pictures of their tiles.
    fn map_bytes(
        &self,
        _: &OutputContext<'_>,
        _: &EncodedGroup<'_>,
        _: &EncodedMaps<'_>,
    ) -> MapBytes {
        unreachable!("a format that plans maps measures them too")
    }

    /// Measures a font, or says why the format cannot hold it.
    fn font_bytes(
        &self,
        context: &OutputContext<'_>,
        font: &Font,
    ) -> Result<ByteCounts, Diagnostic>;

    /// Measures a table of strings. By default a format refuses them.
    fn string_bytes(
        &self,
        context: &OutputContext<'_>,
        strings: &Strings,
    ) -> Result<ByteCounts, Diagnostic> {
        let name = &strings.table.name;
        let message = format!("{} has no strings, so it cannot take `{name}`", context.consumer);
        Err(Diagnostic::error(Code::Value, &context.config().format.span, message)
            .help("leave the table out with `groups`; a `c` output can hold it"))
    }

    /// Measures the tables that colour a group.
    fn skin_bytes(&self, context: &OutputContext<'_>, group: &EncodedGroup<'_>) -> ByteCounts;

    /// Measures the themes' own tables, which no group accounts for.
    fn theme_bytes(&self, context: &OutputContext<'_>) -> ByteCounts;

    /// Writes the files for these groups and for the context's fonts and strings. It returns `None` only after
    /// it has reported an error.
    fn files<'a>(
        &self,
        context: &OutputContext<'a>,
        groups: Vec<EncodedGroup<'a>>,
        diagnostics: &mut Diagnostics,
    ) -> Option<Vec<OutputFile>>;

    /// Names a file that is the same for every output of this format, such as a runtime. Outputs
    /// that share a folder share that file.
    fn shared_file(&self) -> Option<&'static str> {
        None
    }
}

/// Measures each of an output's groups. Their blocks must have been numbered.
pub(super) fn group_sizes<'a>(
    context: &OutputContext<'a>,
    target: &dyn Target,
    groups: &[EncodedGroup<'a>],
) -> Vec<GroupSize<'a>> {
    let mut tables = target.sprite_table_bytes(context, groups).into_iter();
    let mut sizes: Vec<GroupSize<'a>> = Vec::new();
    let needs: DecoderNeeds = groups.iter().map(EncodedGroup::needs).sum();
    let movie_bytes = |version: &SpriteMovie<'_>| ByteCounts {
        pixels: version.movie.bytes.len(),
        ..ByteCounts::of_tables(target.movie_table_bytes(version))
    };
    for encoded in groups {
        if let Some(size) = target.whole_size(context, encoded.group) {
            sizes.push(size);
            continue;
        }
        let movies = encoded.movies_by_sprite();
        let movies = movies.map(|all| (all[0].sprite, all.iter().map(movie_bytes).sum()));
        let sprites = encoded.by_sprite().zip(&mut tables).map(|(versions, table)| {
            let frames = target.frame_bytes(context, encoded.group, versions);
            (versions[0].sprite, frames + ByteCounts::of_tables(table))
        });
        let mut size = GroupSize {
            group: encoded.group,
            bits_per_pixel: encoded.encoding.bits(),
            sprites: sprites.chain(movies).collect(),
            skins: target.skin_bytes(context, encoded),
            maps: Vec::new(),
            decoder_ram: target.decoder_ram(context, encoded, needs),
        };
        if let Some(maps) = &encoded.maps {
            let bytes = target.map_bytes(context, encoded, maps);
            size.skins.tables += bytes.shared;
            size.maps.extend(maps.source.maps.iter().map(|map| &map.info.name).zip(bytes.each));
        }
        sizes.push(size);
    }
    sizes
}
