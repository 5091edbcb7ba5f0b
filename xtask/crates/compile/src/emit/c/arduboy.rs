//! Writes the `c` format with `layout = "arduboy"`: a header of arrays for Arduboy2's `Sprites`,
//! and of maps and helpers that draw into its screen buffer.

mod features;
mod integer;
mod maps;
mod objects;
mod properties;
mod sprites;
mod tables;

use askama::Template;
use gridsprite_model::asset::SpriteGroup;
use gridsprite_model::compress::Compress;
use gridsprite_model::diagnostic::{Code, Diagnostic, Diagnostics, count};
use gridsprite_model::encode::arduboy::tiles::TileArrays;
use gridsprite_model::encode::arduboy::{LONGEST_SIDE, MOST_FRAMES};
use gridsprite_model::encode::frame::Container;
use gridsprite_model::encode::group::{EncodedGroup, EncodedSprite, GroupPlan};
use gridsprite_model::encode::map::EncodedMaps;
use gridsprite_model::encode::share::Sharing;
use gridsprite_model::encode::size::{ByteCounts, MapBytes};
use gridsprite_model::font::Font;
use gridsprite_model::map::Maps;
use gridsprite_model::sprite::Sprite;
use gridsprite_model::strings::typeset::Strings;

use self::maps::ArduboyMaps;
use self::sprites::{ArduboySprite, SpriteTable};
use super::data::Data;
use super::format::FORMAT;
use super::linkage::Linkage;
use super::strings::{self, Storage, StringsHeader};
use super::{fonts, runtime};
use crate::config::format::Format;
use crate::config::output::{Layout, OutputConfig};
use crate::emit::compression::asked_for;
use crate::emit::context::OutputContext;
use crate::emit::features::Features;
use crate::emit::scope::Scope;
use crate::emit::target::Target;
use crate::emit::{options, padding};
use crate::output_file::{C_RUNTIME, OutputFile};
use crate::resolve::output::Output;

pub(super) struct Arduboy;

impl Target for Arduboy {
    fn format(&self) -> &'static Format {
        &FORMAT
    }

    fn features(&self) -> Features {
        features::FEATURES
    }

    fn is_selected_by(&self, config: &OutputConfig) -> bool {
        config.layout() == Layout::Arduboy
    }

    fn consumer(&self, _: &Output) -> String {
        "the `arduboy` layout".to_owned()
    }

    fn plan<'a>(
        &self,
        context: &OutputContext<'a>,
        group: &'a SpriteGroup,
        diagnostics: &mut Diagnostics,
    ) -> Result<GroupPlan<'a>, Diagnostic> {
        diagnostics.all(group.sprites.iter().map(check_size));
        diagnostics.all(group.sprites.iter().map(|it| padding::check_nine_slice(context, it)));
        diagnostics.ok(refuse_lz(context, group));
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
        diagnostics.all(maps.maps.iter().map(|map| maps::check_size(maps, map)));
        diagnostics.ok(maps::check_tiles(group));
        Ok(context
            .plan(group, options::encoding(context.config(), group, context.project.display)?))
    }

    fn string_bytes(
        &self,
        _: &OutputContext<'_>,
        strings: &Strings,
    ) -> Result<ByteCounts, Diagnostic> {
        strings::bytes(strings)
    }

    fn font_bytes(
        &self,
        context: &OutputContext<'_>,
        font: &Font,
    ) -> Result<ByteCounts, Diagnostic> {
        fonts::encode(context, font).map(|encoded| encoded.bytes())
    }

    fn sharing(&self, _: &OutputContext<'_>) -> Sharing {
        Sharing::Nothing
    }

    fn container(&self, _: &OutputContext<'_>) -> Option<Container> {
        None
    }

    fn compresses_itself(&self) -> bool {
        true
    }

    fn frame_bytes(
        &self,
        context: &OutputContext<'_>,
        group: &SpriteGroup,
        versions: &[EncodedSprite<'_>],
    ) -> ByteCounts {
        if group.maps.is_some() {
            return TileArrays::new(versions).bytes;
        }
        let compress = asked_for(context, group).map_or(Compress::None, |it| it.value);
        versions.iter().map(|version| sprites::bytes(version, compress)).sum()
    }

    fn sprite_table_bytes(&self, _: &OutputContext<'_>, groups: &[EncodedGroup<'_>]) -> Vec<usize> {
        // The timings of tiles are among the tables of their maps.
        let of_group = |encoded: &EncodedGroup<'_>| match encoded.maps {
            Some(_) => vec![0],
            None => encoded.by_sprite().map(timing_bytes).collect(),
        };
        groups.iter().flat_map(of_group).collect()
    }

    fn map_bytes(
        &self,
        context: &OutputContext<'_>,
        encoded: &EncodedGroup<'_>,
        maps: &EncodedMaps<'_>,
    ) -> MapBytes {
        // Faults are reported when the files are written.
        let mut ignored = Diagnostics::default();
        ArduboyMaps::new(context, encoded, maps.source, &mut Scope::new(&mut ignored)).bytes()
    }

    /// Measures the table of a group's sprites, since one bit a pixel needs no inks.
    fn skin_bytes(&self, context: &OutputContext<'_>, encoded: &EncodedGroup<'_>) -> ByteCounts {
        if encoded.maps.is_some() {
            return ByteCounts::default();
        }
        let mut ignored = Diagnostics::default();
        let table = SpriteTable::new(context, encoded, &mut Scope::new(&mut ignored));
        ByteCounts::of_tables(table.map_or(0, |table| table.tables.bytes))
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
        let mut scope = Scope::new(diagnostics);
        let stems = Vec::from_iter(groups.iter().map(|encoded| context.group_stem(encoded.group)));
        let groups: Vec<ArduboyGroup> =
            groups.iter().map(|encoded| ArduboyGroup::new(context, encoded, &mut scope)).collect();
        let headers: Vec<&str> = groups.iter().filter_map(ArduboyGroup::runtime_header).collect();
        let header = ArduboyHeader {
            banner: context.banner(),
            linkage: Linkage::new(context, "ARDUBOY"),
            runtime: runtime::import(context, &headers),
            groups,
        };
        let storage = if header.linkage.is_split { Storage::Source } else { Storage::Header };
        let strings = StringsHeader::new(context, storage, &mut scope);
        let mut files = fonts::output_files(context, &header, header.runtime.is_some(), scope)?;
        files.extend(diagnostics.all(strings.iter().map(StringsHeader::file))?);
        let name = format!("{}.h", context.stem().lower());
        let groups = header.groups.iter().zip(&stems);
        let sources =
            groups.filter_map(|(group, stem)| header.linkage.source(stem, &name, group.data()));
        files.extend(diagnostics.all(sources)?);
        files.extend(diagnostics.all(strings.iter().flat_map(StringsHeader::sources))?);
        Some(files)
    }

    fn shared_file(&self) -> Option<&'static str> {
        Some(C_RUNTIME)
    }
}

fn check_size(sprite: &Sprite) -> Result<(), Diagnostic> {
    let size = sprite.largest_size();
    let Sprite { name, frames } = sprite;
    if size.longer_side() > LONGEST_SIDE {
        let message = format!(
            "`{name}` is {size}, and an Arduboy's sprite has at most {LONGEST_SIDE} pixels a side"
        );
        return Err(Diagnostic::error(Code::Limit, &name.span, message)
            .help("if it is a sheet, cut it into frames with `cell`"));
    }
    if frames.len() > MOST_FRAMES {
        let has = count(frames.len(), "frame");
        let message = format!("`{name}` has {has}, and an Arduboy's sprite at most {MOST_FRAMES}");
        return Err(Diagnostic::error(Code::Limit, &name.span, message));
    }
    Ok(())
}

fn refuse_lz(context: &OutputContext<'_>, group: &SpriteGroup) -> Result<(), Diagnostic> {
    let Some(asked) = asked_for(context, group).filter(|asked| asked.value == Compress::Lz) else {
        return Ok(());
    };
    Err(Diagnostic::error(Code::Value, &asked.span, "Arduboy2 decodes only runs, and not LZ")
        .help(format!("set {}", asked.span.setting("compress", "\"rle\""))))
}

fn timing_bytes(versions: &[EncodedSprite<'_>]) -> usize {
    let frames = versions[0].frames.len();
    if frames > 1 { size_of::<u16>() * frames } else { 0 }
}

#[derive(Template)]
#[template(path = "c/arduboy.h.txt")]
struct ArduboyHeader {
    banner: String,
    linkage: Linkage,
    /// The text that brings in the runtime, if any group needs it.
    runtime: Option<String>,
    groups: Vec<ArduboyGroup>,
}

enum ArduboyGroup {
    Sprites(Vec<ArduboySprite>, Option<SpriteTable>),
    Maps(ArduboyMaps),
}

impl ArduboyGroup {
    fn new<'a>(
        context: &OutputContext<'a>,
        encoded: &EncodedGroup<'a>,
        scope: &mut Scope<'a, '_>,
    ) -> Self {
        if let Some(maps) = &encoded.maps {
            return Self::Maps(ArduboyMaps::new(context, encoded, maps.source, scope));
        }
        let sprites = encoded.by_sprite().map(|versions| {
            let stem = context.sprite_stem(encoded.group, versions[0].sprite);
            ArduboySprite::new(&stem, versions, asked_for(context, encoded.group).is_some(), scope)
        });
        Self::Sprites(sprites.collect(), SpriteTable::new(context, encoded, scope))
    }

    fn data(&self) -> Vec<&Data<'static>> {
        match self {
            Self::Sprites(sprites, table) => {
                let of_table = table.iter().flat_map(|table| &table.tables.arrays);
                sprites.iter().flat_map(|sprite| &sprite.arrays).chain(of_table).collect()
            }
            Self::Maps(maps) => maps.tables.arrays.iter().collect(),
        }
    }

    fn runtime_header(&self) -> Option<&'static str> {
        match self {
            Self::Sprites(_, table) => table.as_ref().map(|_| "arduboy_sprite.h"),
            Self::Maps(_) => Some("arduboy_edit.h"),
        }
    }
}
