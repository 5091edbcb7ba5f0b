//! Writes the `bin` format: a file of raw bytes for each group, font and language, and a JSON index of them.
//!
//! Only the `.bin` files count towards sizes. The index is read by a build, and stays off the
//! device.

mod features;
mod format;
mod index;
mod maps;

use gridsprite_model::asset::SpriteGroup;
use gridsprite_model::diagnostic::{Code, Diagnostic, Diagnostics};
use gridsprite_model::encode::decoder_needs::DecoderNeeds;
use gridsprite_model::encode::frame::Container;
use gridsprite_model::encode::group::{EncodedGroup, GroupPlan};
use gridsprite_model::encode::map::{EncodedGrid, EncodedMaps};
use gridsprite_model::encode::share::Sharing;
use gridsprite_model::encode::size::{ByteCounts, MapBytes};
use gridsprite_model::encode::strings::Fallback;
use gridsprite_model::font::Font;
use gridsprite_model::map::Maps;
use gridsprite_model::name::Name;
use gridsprite_model::source::Span;
use gridsprite_model::strings::typeset::Strings;
use gridsprite_model::strings::{Language, StringTable};

use self::index::{GroupEntry, JsonIndex};
use self::maps::MapsEntry;
use super::c::strings::{Storage, StringsHeader};
use super::context::OutputContext;
use super::decoder_ram;
use super::features::Features;
use super::options;
use super::scope::Scope;
use super::string_tables::PackedTable;
use super::target::Target;
use super::tile_plan;
use crate::config::format::Format;
use crate::config::output::is_on;
use crate::output_file::OutputFile;

pub(super) struct Bin;

impl Target for Bin {
    fn format(&self) -> &'static Format {
        &format::FORMAT
    }

    fn features(&self) -> Features {
        features::FEATURES
    }

    fn plan<'a>(
        &self,
        context: &OutputContext<'a>,
        group: &'a SpriteGroup,
        _: &mut Diagnostics,
    ) -> Result<GroupPlan<'a>, Diagnostic> {
        Ok(context
            .plan(group, options::encoding(context.config(), group, context.project.display)?))
    }

    fn plan_maps<'a>(
        &self,
        context: &OutputContext<'a>,
        group: &'a SpriteGroup,
        maps: &'a Maps,
        diagnostics: &mut Diagnostics,
    ) -> Result<GroupPlan<'a>, Diagnostic> {
        let packs_cells = is_on(&context.config().pack_cells);
        Ok(GroupPlan { packs_cells, ..tile_plan::by_options(context, group, maps, diagnostics)? })
    }

    fn font_bytes(
        &self,
        context: &OutputContext<'_>,
        font: &Font,
    ) -> Result<ByteCounts, Diagnostic> {
        Ok(context.packed(font).file_bytes())
    }

    fn string_bytes(
        &self,
        _: &OutputContext<'_>,
        strings: &Strings,
    ) -> Result<ByteCounts, Diagnostic> {
        Ok(PackedTable::new(strings, Fallback::Copied)?.bytes(0))
    }

    fn sharing(&self, context: &OutputContext<'_>) -> Sharing {
        if is_on(&context.config().share_frames) {
            Sharing::FramesOfGroup
        } else {
            Sharing::Nothing
        }
    }

    fn container(&self, _: &OutputContext<'_>) -> Option<Container> {
        Some(Container::Separate)
    }

    fn sprite_table_bytes(&self, _: &OutputContext<'_>, groups: &[EncodedGroup<'_>]) -> Vec<usize> {
        groups.iter().flat_map(EncodedGroup::by_sprite).map(|_| 0).collect()
    }

    /// Measures our decoder in C, as a guide to what a program's own will take.
    fn decoder_ram(
        &self,
        _: &OutputContext<'_>,
        group: &EncodedGroup<'_>,
        _: DecoderNeeds,
    ) -> usize {
        decoder_ram::of_c_group(group, group.needs())
    }

    fn map_bytes(
        &self,
        _: &OutputContext<'_>,
        _: &EncodedGroup<'_>,
        encoded: &EncodedMaps<'_>,
    ) -> MapBytes {
        let each = encoded.iter().map(|(_, grids)| grids.iter().map(EncodedGrid::bytes).sum());
        MapBytes { shared: encoded.legend_bytes(), each: each.collect() }
    }

    fn skin_bytes(&self, _: &OutputContext<'_>, _: &EncodedGroup<'_>) -> ByteCounts {
        ByteCounts::default()
    }

    fn theme_bytes(&self, _: &OutputContext<'_>) -> ByteCounts {
        ByteCounts::default()
    }

    fn files<'a>(
        &self,
        context: &OutputContext<'a>,
        groups: Vec<EncodedGroup<'a>>,
        diagnostics: &mut Diagnostics,
    ) -> Option<Vec<OutputFile>> {
        let config = context.config();
        let prefix = config.prefix.as_ref().map_or(String::new(), |prefix| format!("{prefix}_"));
        let index_name = format!("{prefix}index.json");
        if let Some(prefix) = &config.prefix {
            diagnostics.ok(check_file_name(&index_name, &prefix.span))?;
        }
        let file_name = |asset: &Name| {
            let name = format!("{prefix}{asset}.bin");
            check_file_name(&name, &asset.span).map(|()| name)
        };
        let names: Vec<String> =
            diagnostics.all(groups.iter().map(|encoded| file_name(&encoded.group.name)))?;
        let font_names: Vec<String> =
            diagnostics.all(context.fonts().map(|font| file_name(&font.name)))?;

        let mut strings: Vec<(&StringTable, Vec<String>)> = Vec::new();
        let mut languages: Vec<OutputFile> = Vec::new();
        for its in context.strings() {
            let table = &its.table;
            let name = |it: &Language| {
                file_name(&table.name.span.with(format!("{}.{}", table.name, it.code)))
            };
            let names: Vec<String> = diagnostics.all(table.languages.iter().map(name))?;
            let packed = diagnostics.ok(PackedTable::new(its, Fallback::Copied))?.languages;
            languages.extend(
                names.iter().zip(packed).map(|(name, it)| OutputFile::binary(name, it.bytes)),
            );
            strings.push((table, names));
        }
        let header = StringsHeader::new(context, Storage::Files, &mut Scope::new(diagnostics));
        let header: Vec<OutputFile> = diagnostics.all(header.iter().map(StringsHeader::file))?;

        let maps: Vec<Option<MapsEntry>> = groups.iter().map(maps_entry).collect();
        let mut index: Option<OutputFile> = None;
        if context.writes_support_files() {
            let entries = groups.iter().zip(&names).zip(&maps);
            let entries = entries
                .map(|((group, file), maps)| GroupEntry::new(context, group, file, maps.as_ref()))
                .collect();
            let fonts = context.fonts().zip(&font_names).collect();
            let text = OutputFile::text(
                index_name,
                &JsonIndex { context, groups: entries, fonts, strings },
            );
            index = Some(diagnostics.ok(text)?);
        }
        let mut files: Vec<OutputFile> = Vec::new();
        for ((group, name), maps) in groups.into_iter().zip(names).zip(maps) {
            let mut bytes = join_blocks(group);
            bytes.extend(maps.into_iter().flat_map(|maps| maps.bytes));
            files.push(OutputFile::binary(name, bytes));
        }
        for (font, name) in context.fonts().zip(font_names) {
            files.push(OutputFile::binary(name, context.packed(font).file()));
        }
        files.extend(languages.into_iter().chain(header).chain(index));
        Some(files)
    }
}

fn maps_entry(encoded: &EncodedGroup<'_>) -> Option<MapsEntry> {
    let maps = encoded.maps.as_ref()?;
    let frames: ByteCounts = encoded.sprites.iter().map(ByteCounts::of_frames).sum();
    Some(MapsEntry::new(maps, frames.total()))
}

/// Concatenates a group's movies, or its frames except those that repeat an earlier one.
fn join_blocks(encoded: EncodedGroup<'_>) -> Vec<u8> {
    let frames = encoded.sprites.into_iter().flat_map(|sprite| sprite.frames);
    let frames = frames.filter(|frame| !frame.block.is_repeat).map(|frame| frame.data.bytes);
    let mut blocks = frames.chain(encoded.movies.into_iter().map(|version| version.movie.bytes));
    // The first block's memory becomes the file's, which saves a copy of a large image.
    let mut bytes: Vec<u8> = blocks.next().unwrap_or_default();
    blocks.for_each(|block| bytes.extend(block));
    bytes
}

fn check_file_name(name: &str, span: &Span) -> Result<(), Diagnostic> {
    if OutputFile::is_plain(name) {
        return Ok(());
    }
    Err(Diagnostic::error(Code::Value, span, format!("`{name}` cannot be the name of a file"))
        .help("choose a name that does not start with a dot, and has no `/`, `\\` or `:`"))
}
