//! Writes the `gb` and `gba` formats: files of tiles, maps and palettes as a console's hardware
//! takes them, and a C header with the same data.
//!
//! All that differs between consoles is in [`gridsprite_model::console`] and in [`format`].

mod backgrounds;
mod colors;
mod features;
mod font;
mod format;
mod header;
mod integer;
mod lookups;
mod objects;
mod plan;
mod section;

use gridsprite_model::asset::SpriteGroup;
use gridsprite_model::console::tile_extension;
use gridsprite_model::diagnostic::{Diagnostic, Diagnostics};
use gridsprite_model::encode::console::ConsoleGroup;
use gridsprite_model::encode::console::font::TileFont;
use gridsprite_model::encode::frame::Container;
use gridsprite_model::encode::group::{EncodedGroup, GroupPlan};
use gridsprite_model::encode::share::Sharing;
use gridsprite_model::encode::size::{ByteCounts, GroupSize};
use gridsprite_model::font::Font;
use gridsprite_model::map::Maps;

use self::header::{Header, Style};
use self::section::{Section, SectionWriter, console_of};
use super::context::OutputContext;
use super::features::Features;
use super::scope::Scope;
use super::target::Target;
use crate::config::format::Format;
use crate::config::output::is_on;
use crate::output_file::OutputFile;

pub(super) struct ConsoleTarget {
    format: &'static Format,
    title: &'static str,
    style: Style,
}

pub(super) const GAME_BOY: ConsoleTarget = ConsoleTarget {
    format: &format::GB,
    title: "GB",
    style: Style {
        placement: "",
        library_type: Some(("__PORT_sm83", "gbdk/metasprites.h", "metasprite_t")),
    },
};

pub(super) const GAME_BOY_ADVANCE: ConsoleTarget = ConsoleTarget {
    format: &format::GBA,
    title: "GBA",
    // Its video memory cannot be written a byte at a time, so programs copy whole words.
    style: Style { placement: " __attribute__((aligned(4)))", library_type: None },
};

/// Returns true if a format is for a console, and writes files of data with this extension.
pub(super) fn writes(format: &Format, extension: &str) -> bool {
    format.consoles.iter().any(|console| {
        let is_tiles = console.depths.iter().any(|&depth| extension == tile_extension(depth));
        let is_map = console.backgrounds.files.iter().any(|(known, _)| extension == *known);
        is_tiles || is_map || extension == colors::EXTENSION
    })
}

impl Target for ConsoleTarget {
    fn format(&self) -> &'static Format {
        self.format
    }

    fn features(&self) -> Features {
        Features { title: self.title, support: features::support }
    }

    fn plan<'a>(
        &self,
        context: &OutputContext<'a>,
        group: &'a SpriteGroup,
        _: &mut Diagnostics,
    ) -> Result<GroupPlan<'a>, Diagnostic> {
        plan::sprites(context, group)
    }

    fn plan_maps<'a>(
        &self,
        context: &OutputContext<'a>,
        group: &'a SpriteGroup,
        maps: &'a Maps,
        diagnostics: &mut Diagnostics,
    ) -> Result<GroupPlan<'a>, Diagnostic> {
        diagnostics.extend(lookups::left_out(context, group, maps));
        plan::maps(context, group, maps)
    }

    fn sharing(&self, _: &OutputContext<'_>) -> Sharing {
        Sharing::Nothing
    }

    fn container(&self, _: &OutputContext<'_>) -> Option<Container> {
        None
    }

    fn whole_size<'a>(
        &self,
        context: &OutputContext<'a>,
        group: &'a SpriteGroup,
    ) -> Option<GroupSize<'a>> {
        let ignored = &mut Diagnostics::default();
        let Section { bytes, parts, depth, .. } =
            group_section(context, group, &mut Scope::new(ignored))?;
        let names = group.maps.iter().flat_map(|maps| &maps.maps).map(|map| &map.info.name);
        Some(GroupSize {
            group,
            bits_per_pixel: depth.bits(),
            maps: names.zip(parts.iter().map(|part| part.total())).collect(),
            sprites: if group.maps.is_some() {
                Vec::new()
            } else {
                group.sprites.iter().zip(parts).collect()
            },
            skins: bytes,
            decoder_ram: 0,
        })
    }

    fn sprite_table_bytes(&self, _: &OutputContext<'_>, _: &[EncodedGroup<'_>]) -> Vec<usize> {
        Vec::new()
    }

    fn skin_bytes(&self, _: &OutputContext<'_>, _: &EncodedGroup<'_>) -> ByteCounts {
        unreachable!("`whole_size` measures every group")
    }

    fn font_bytes(
        &self,
        context: &OutputContext<'_>,
        font: &Font,
    ) -> Result<ByteCounts, Diagnostic> {
        let tiles = TileFont::new(console_of(context), font, is_on(&context.config().streamed))?;
        Ok(font::bytes(font, &tiles))
    }

    fn theme_bytes(&self, context: &OutputContext<'_>) -> ByteCounts {
        colors::roles(context, &mut Scope::new(&mut Diagnostics::default())).bytes
    }

    fn files<'a>(
        &self,
        context: &OutputContext<'a>,
        groups: Vec<EncodedGroup<'a>>,
        diagnostics: &mut Diagnostics,
    ) -> Option<Vec<OutputFile>> {
        let mut scope = Scope::new(diagnostics);
        let mut sections = vec![colors::roles(context, &mut scope)];
        sections
            .extend(groups.iter().filter_map(|it| group_section(context, it.group, &mut scope)));
        for font in context.fonts() {
            // A font that does not fit was reported when it was measured.
            let tiles =
                TileFont::new(console_of(context), font, is_on(&context.config().streamed)).ok()?;
            sections.push(font::section(context, font, &tiles, &mut scope));
        }
        let has_objects = groups.iter().any(|encoded| encoded.group.maps.is_none());
        let identifiers = scope.into_identifiers();
        Header::new(context, sections, has_objects, self.style).files(identifiers, diagnostics)
    }
}

/// Writes a group's part of the output, unless it could not be planned.
fn group_section<'a>(
    context: &OutputContext<'a>,
    group: &'a SpriteGroup,
    scope: &mut Scope<'a, '_>,
) -> Option<Section> {
    let mut writer = SectionWriter::new(context, context.group_stem(group), &group.name, scope);
    match (context.console_groups[group.index].get()?, &group.maps) {
        (ConsoleGroup::Objects(encoded), _) => objects::write(&mut writer, group, encoded),
        (ConsoleGroup::Backgrounds(encoded), maps) => {
            backgrounds::write(&mut writer, group, maps.as_ref()?, encoded)
        }
    }
    Some(writer.section)
}
