//! Builds the C tables that describe whole sprites: each one's `_info`, with its pivots, hit boxes
//! and nine-slices, and a group's list of its sprites by ID and by name.
//!
//! Only the list points to every sprite, so a linker drops the unused ones unless the program uses
//! the list.

use gridsprite_model::encode::group::{EncodedGroup, EncodedSprite};
use gridsprite_model::name::Name;
use gridsprite_model::sprite::{Frame, Sprite};

use super::data::Data;
use crate::emit::context::OutputContext;
use crate::emit::identifier::c_comment;
use crate::emit::listing::{Listing, inline};
use crate::emit::scope::{Scope, Stem};
use crate::emit::target::POINTER_BYTES;

/// The size of a `gsrt_pivot`.
const PIVOT_BYTES: usize = 4;
/// The size of a `gsrt_box`, and of a `gridsprite_insets`.
const RECTANGLE_BYTES: usize = 8;

/// Which tables a group's sprites have.
pub(super) struct SpriteTables<'a> {
    pub has_pivots: bool,
    pub has_nine_slices: bool,
    pub box_names: Vec<&'a Name>,
    /// True if the group has a list of its sprites.
    pub is_listed: bool,
}

/// A group's list of its sprites.
#[derive(Default)]
pub(super) struct SpriteList<'a> {
    /// The constant for each sprite, in the order of their names' bytes, and then their count.
    pub ids: Vec<String>,
    /// The name of the array of their names.
    pub names: String,
    pub data: Vec<Data<'a>>,
}

impl<'a> SpriteTables<'a> {
    /// Returns `None` for the tiles of maps, for movies, and for a plain picture that `convert` writes.
    pub fn of(context: &OutputContext<'_>, encoded: &EncodedGroup<'a>) -> Option<Self> {
        let sprites = &encoded.group.sprites;
        let tables = Self {
            has_pivots: sprites.iter().any(Sprite::has_pivot),
            has_nine_slices: sprites.iter().any(Sprite::is_nine_slice),
            box_names: encoded.group.box_names(),
            is_listed: context.writes_support_files() && !sprites.is_empty(),
        };
        let is_animated = sprites.iter().any(|sprite| sprite.frames.len() > 1);
        let is_needed = tables.is_listed || is_animated || tables.optional_members() > 0;
        (is_needed && encoded.maps.is_none() && !encoded.has_movies()).then_some(tables)
    }

    /// Counts the pointers that an `_info` has besides the one to its frames.
    fn optional_members(&self) -> usize {
        let members = [self.has_pivots, !self.box_names.is_empty(), self.has_nine_slices];
        members.into_iter().filter(|has| *has).count()
    }

    /// Measures what one sprite adds, in all its versions.
    pub fn bytes(&self, versions: &[EncodedSprite<'_>]) -> usize {
        let sprite = versions[0].sprite;
        let per_frame = usize::from(sprite.has_pivot()) * PIVOT_BYTES
            + usize::from(sprite.has_boxes()) * RECTANGLE_BYTES * self.box_names.len()
            + usize::from(sprite.is_nine_slice()) * RECTANGLE_BYTES;
        let info = POINTER_BYTES * (2 + self.optional_members());
        let in_list = POINTER_BYTES * (versions.len() + 1) + sprite.name.len() + 1;
        per_frame * sprite.frames.len()
            + info * versions.len()
            + usize::from(self.is_listed) * in_list
    }

    /// Builds a sprite's tables. `frames` names the table of frames of each version.
    pub fn of_sprite(
        &self,
        context: &OutputContext<'a>,
        encoded: &EncodedGroup<'a>,
        versions: &[EncodedSprite<'a>],
        frames: &[String],
        scope: &mut Scope<'a, '_>,
    ) -> Vec<Data<'a>> {
        let sprite = versions[0].sprite;
        let stem = context.sprite_stem(encoded.group, sprite);
        let mut data: Vec<Data<'a>> = Vec::new();
        let mut add =
            |has: bool, c_type: &str, suffix: &str, rows: &dyn Fn(&Frame) -> Vec<String>| {
                if !has {
                    return "NULL".to_owned();
                }
                let name = format!("{}_{suffix}", stem.for_functions());
                let rows: Vec<String> = sprite.frames.iter().flat_map(rows).collect();
                data.push(Data::structs(c_type, name.clone(), &rows).private());
                name
            };
        let mut members: Vec<String> = Vec::new();
        if self.has_pivots {
            members.push(add(sprite.has_pivot(), "gsrt_pivot", "Pivots", &pivot_row));
        }
        if !self.box_names.is_empty() {
            members.push(add(sprite.has_boxes(), "gsrt_box", "Boxes", &|it| self.box_rows(it)));
        }
        if self.has_nine_slices {
            members.push(add(sprite.is_nine_slice(), "gridsprite_insets", "Insets", &insets_row));
        }
        members.push(sprite.frames.len().to_string());

        let c_type = info_type(&context.group_stem(encoded.group));
        for (version, frames) in versions.iter().zip(frames) {
            let name = scope.lower(&stem.coloring(&version.recipe.coloring), "info");
            data.push(Data::single(&c_type, name, format!("{frames}, {}", inline(&members))));
        }
        data
    }

    fn box_rows(&self, frame: &Frame) -> Vec<String> {
        let areas = self.box_names.iter().map(|name| frame.hit_box(name).unwrap_or_default());
        areas.map(|it| format!("{}, {}, {}, {}", it.x, it.y, it.width, it.height)).collect()
    }
}

fn pivot_row(frame: &Frame) -> Vec<String> {
    let pivot = frame.pivot.unwrap_or_default();
    vec![inline([pivot.x, pivot.y])]
}

fn insets_row(frame: &Frame) -> Vec<String> {
    let insets = frame.nine_slice.unwrap_or_default();
    vec![inline([insets.left, insets.top, insets.right, insets.bottom])]
}

fn info_type(group: &Stem<'_>) -> String {
    format!("{}_info", group.for_functions())
}

impl<'a> SpriteList<'a> {
    pub fn new(
        context: &OutputContext<'a>,
        encoded: &EncodedGroup<'a>,
        scope: &mut Scope<'a, '_>,
    ) -> Self {
        let stem = context.group_stem(encoded.group);
        // The runtime finds a name by binary search.
        let mut sorted: Vec<&[EncodedSprite<'a>]> = encoded.by_sprite().collect();
        sorted.sort_by_key(|versions| versions[0].sprite.name.as_str());
        let sprites: Vec<&'a Sprite> = sorted.iter().map(|versions| versions[0].sprite).collect();
        let stems: Vec<Stem<'a>> =
            sprites.iter().map(|sprite| context.sprite_stem(encoded.group, sprite)).collect();

        let mut ids: Vec<String> = stems.iter().map(|stem| scope.upper(stem, "id")).collect();
        ids.push(scope.upper(&stem, "sprites"));
        let names = scope.lower(&stem, "names");
        let mut data = Vec::from(name_tables(&stem, names.clone(), &sprites));
        let pointer = format!("const {} *", info_type(&stem));
        for coloring in sorted[0].iter().map(|version| &version.recipe.coloring) {
            let info = |stem: &Stem<'a>| format!("&{}_info", stem.coloring(coloring).lower());
            let infos: Vec<String> = stems.iter().map(info).collect();
            data.push(Data::items(
                &pointer,
                scope.lower(&stem.coloring(coloring), "sprites"),
                &infos,
            ));
        }
        Self { ids, names, data }
    }
}

/// Builds one array with the text of all the names, and another that points to each.
fn name_tables<'a>(group: &Stem<'_>, name: String, sprites: &[&Sprite]) -> [Data<'a>; 2] {
    let text_name = format!("{}_Names", group.for_functions());
    let mut text: Vec<u8> = Vec::new();
    let mut lines: Vec<String> = Vec::new();
    for sprite in sprites {
        let comment = c_comment(&sprite.name);
        lines.push(format!("(const char *){text_name} + {}, // {comment}", text.len()));
        text.extend(sprite.name.bytes().chain([0]));
    }
    [
        Data::numbers(text_name, Listing::stream(text)).private(),
        Data::lines("const char *", name, format!("[{}]", lines.len()), lines),
    ]
}
