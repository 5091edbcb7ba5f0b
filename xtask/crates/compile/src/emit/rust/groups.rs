//! Prepares the module of each group of sprites or maps for `templates/rust/assets.rs.txt`.

use gridsprite_model::asset::SpriteGroup;
use gridsprite_model::color::Rgb;
use gridsprite_model::diagnostic::Diagnostics;
use gridsprite_model::encode::group::EncodedGroup;

use super::literal::color;
use super::maps::MapsItem;
use super::marks::HitBoxes;
use super::names::{Documented, any_variants, constants, quoted, sprite_doc, variants};
use super::statics::{self, Statics};
use crate::emit::context::OutputContext;
use crate::emit::listing::{Listing, inline};

pub(super) struct GroupItem<'a> {
    /// The group's index in the project.
    pub group: usize,
    pub module: String,
    pub doc: String,
    /// The length of a skin's table of inks.
    pub values: usize,
    pub follows_theme: bool,
    pub skins: Vec<SkinItem>,
    pub statics: Statics<'a>,
    /// The sprites, if they are stored as movies. The group then has no other statics.
    pub movies: Vec<MovieItem<'a>>,
    /// Empty for a group of maps.
    pub ids: Vec<IdItem>,
    pub maps: Option<MapsItem<'a>>,
}

/// A variant of the enum `SpriteId`.
pub(super) struct IdItem {
    pub variant: String,
    /// The name of the sprite's static.
    pub identifier: String,
    /// The sprite's name, as a string literal.
    pub literal: String,
}

pub(super) struct MovieItem<'a> {
    pub identifier: String,
    pub doc: Vec<String>,
    pub bytes: Listing<'a>,
    pub pivot: (i16, i16),
}

pub(super) struct SkinItem {
    pub variant: Documented,
    /// The skin's inks under each theme, as the contents of an array.
    pub inks: Vec<String>,
}

pub(super) fn group_items<'a>(
    context: &OutputContext<'_>,
    groups: &'a [EncodedGroup<'a>],
    modules: Vec<String>,
    hit_boxes: &HitBoxes,
    diagnostics: &mut Diagnostics,
) -> Vec<GroupItem<'a>> {
    let all_statics = statics::of_groups(groups, &modules, hit_boxes, diagnostics);

    let mut items: Vec<GroupItem<'a>> = Vec::new();
    for ((encoded, module), statics) in groups.iter().zip(modules).zip(all_statics) {
        let group = encoded.group;
        let movies = movie_items(encoded, diagnostics);
        let identifiers = statics.sprites.iter().map(|sprite| &sprite.identifier);
        let identifiers = identifiers.chain(movies.iter().map(|movie| &movie.identifier));
        let ids = if group.maps.is_some() { Vec::new() } else { id_items(group, identifiers) };
        items.push(GroupItem {
            group: group.index,
            module,
            doc: format!(
                "The {} of the group {}.",
                if group.maps.is_some() { "maps" } else { "sprites" },
                quoted(&group.name)
            ),
            values: encoded.ink_count(),
            follows_theme: group.follows_theme(),
            skins: skin_items(context, encoded, diagnostics),
            statics,
            movies,
            ids,
            maps: encoded
                .maps
                .as_ref()
                .map(|maps| MapsItem::new(maps, context.project.display, diagnostics)),
        });
    }
    items
}

fn movie_items<'a>(
    encoded: &'a EncodedGroup<'a>,
    diagnostics: &mut Diagnostics,
) -> Vec<MovieItem<'a>> {
    let identifiers = constants(encoded.movies.iter().map(|it| &it.sprite.name), diagnostics);
    let items = encoded.movies.iter().zip(identifiers).map(|(version, identifier)| {
        let pivot = version.sprite.frames[0].pivot.unwrap_or_default();
        MovieItem {
            identifier,
            doc: sprite_doc(version.sprite, encoded.group),
            bytes: Listing::stream(&version.movie.bytes[..]).indented(8),
            pivot: (pivot.x, pivot.y),
        }
    });
    items.collect()
}

fn id_items<'a>(group: &SpriteGroup, identifiers: impl Iterator<Item = &'a String>) -> Vec<IdItem> {
    let names = || group.sprites.iter().map(|sprite| &sprite.name);
    let variants = any_variants(names()).into_iter().zip(names()).zip(identifiers);
    variants
        .map(|((variant, name), identifier)| IdItem {
            identifier: identifier.clone(),
            variant: variant.identifier,
            literal: format!("{:?}", name.to_ascii_lowercase()),
        })
        .collect()
}

fn skin_items(
    context: &OutputContext<'_>,
    encoded: &EncodedGroup<'_>,
    diagnostics: &mut Diagnostics,
) -> Vec<SkinItem> {
    let group = encoded.group;
    let skins = context.skins(group);
    let name = |skin: usize| &group.skins()[skin].name;
    let ink = |ink: Option<Rgb>| color(context.project.display, ink.unwrap_or_default());
    let identifiers = variants(skins.iter().copied().map(name), diagnostics);
    let items = identifiers.into_iter().zip(skins).map(|(identifier, &skin)| {
        let by_theme =
            context.themes.iter().map(|theme| encoded.ink_table(theme.shown_inks(group, skin)));
        SkinItem {
            variant: Documented { identifier, doc: format!("The skin {}.", quoted(name(skin))) },
            inks: by_theme.map(|inks| inline(inks.into_iter().map(ink))).collect(),
        }
    });
    items.collect()
}
