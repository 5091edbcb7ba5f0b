//! Builds the constants and the data of a sprite that is stored as a movie, in C.

use gridsprite_model::asset::SpriteGroup;
use gridsprite_model::diagnostic::{Code, Diagnostic};
use gridsprite_model::encode::encoding::Encoding;
use gridsprite_model::encode::group::SpriteMovie;

use super::data::Data;
use super::sprites::{CSprite, constants};
use crate::emit::context::OutputContext;
use crate::emit::listing::Listing;
use crate::emit::movies::asked_for;
use crate::emit::scope::Scope;
use crate::emit::target::POINTER_BYTES;

/// Refuses a movie in RGB888, since the player's spans hold RGB565.
pub(super) fn check_depth(
    context: &OutputContext<'_>,
    group: &SpriteGroup,
    encoding: Encoding,
) -> Result<(), Diagnostic> {
    let Some(asked) = asked_for(context, group).filter(|_| encoding.bits() == 24) else {
        return Ok(());
    };
    let message = format!("{} has 24 bits a pixel, and C's player draws RGB565", group.title());
    Err(Diagnostic::error(Code::Value, asked, message)
        .help(format!("set {}", asked.setting("bpp", 16))))
}

/// Measures a `gridsprite_movie`, with the padding that aligns it after its bytes.
pub(super) fn table_bytes(version: &SpriteMovie<'_>) -> usize {
    let length = version.movie.bytes.len();
    length.next_multiple_of(POINTER_BYTES) - length + POINTER_BYTES + size_of::<u32>()
}

pub(super) fn sprite<'a>(
    context: &OutputContext<'a>,
    group: &'a SpriteGroup,
    versions: &'a [SpriteMovie<'a>],
    scope: &mut Scope<'a, '_>,
) -> CSprite<'a> {
    let sprite = versions[0].sprite;
    let stem = context.sprite_stem(group, sprite);
    let mut constants = constants(&stem, sprite, sprite.frames[0].size(), scope);
    constants.push((scope.upper(&stem, "duration_ms"), sprite.duration_ms() as isize));
    let mut data: Vec<Data<'a>> = Vec::new();
    for SpriteMovie { recipe, movie, .. } in versions {
        let stem = stem.coloring(&recipe.coloring);
        let bytes = scope.lower(&stem, "deltas");
        let members = format!("{bytes}, {}", movie.bytes.len());
        data.push(Data::numbers(bytes, Listing::stream(&movie.bytes[..])));
        data.push(Data::single("gridsprite_movie", scope.lower(&stem, "movie"), members));
    }
    CSprite { constants, aliases: Vec::new(), data, tables: Vec::new() }
}
