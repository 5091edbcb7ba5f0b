//! Writes the `c` format with `layout = "arduboy"`: a header of arrays for Arduboy2's `Sprites`.

use askama::Template;
use gridsprite_model::asset::SpriteGroup;
use gridsprite_model::diagnostic::{Code, Diagnostic, Diagnostics, count};
use gridsprite_model::encode::arduboy::{self, HEADER_BYTES};
use gridsprite_model::encode::frame::Container;
use gridsprite_model::encode::group::{EncodedGroup, EncodedSprite, GroupPlan};
use gridsprite_model::encode::share::Sharing;
use gridsprite_model::encode::size::ByteCounts;
use gridsprite_model::font::Font;
use gridsprite_model::sprite::Sprite;

use super::format::FORMAT;
use super::{fonts, sprites};
use crate::config::format::Format;
use crate::emit::context::OutputContext;
use crate::emit::listing::{Listing, inline};
use crate::emit::options;
use crate::emit::scope::{Scope, Stem};
use crate::emit::target::Target;
use crate::output_file::{C_RUNTIME, OutputFile};
use crate::resolve::output::Output;

/// Arduboy2 holds a width, a height and a frame's number in a byte each.
const LONGEST_SIDE: usize = 255;
const MOST_FRAMES: usize = 256;

pub(super) struct Arduboy;

impl Target for Arduboy {
    fn format(&self) -> &'static Format {
        &FORMAT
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
        Ok(context
            .plan(group, options::encoding(context.config(), group, context.project.display)?))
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

    fn sprite_table_bytes(&self, _: &OutputContext<'_>, groups: &[EncodedGroup<'_>]) -> Vec<usize> {
        groups.iter().flat_map(EncodedGroup::by_sprite).map(table_bytes).collect()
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
        let mut scope = Scope::new(diagnostics);
        let mut sprites: Vec<ArduboySprite> = Vec::new();
        for encoded in &groups {
            for versions in encoded.by_sprite() {
                let stem = context.sprite_stem(encoded.group, versions[0].sprite);
                sprites.push(ArduboySprite::new(&stem, versions, &mut scope));
            }
        }
        let placement = if context.config().is_progmem() { " PROGMEM" } else { "" };
        let header =
            ArduboyHeader { banner: context.banner(), stem: context.stem(), placement, sprites };
        fonts::output_files(context, &header, false, scope)
    }

    fn shared_file(&self) -> Option<&'static str> {
        Some(C_RUNTIME)
    }
}

fn check_size(sprite: &Sprite) -> Result<(), Diagnostic> {
    let size = sprite.frames[0].size();
    if size.width.max(size.height) <= LONGEST_SIDE && sprite.frames.len() <= MOST_FRAMES {
        return Ok(());
    }
    let message = format!(
        "`{}` has {} of {size}, and an Arduboy's sprite at most {MOST_FRAMES} of {LONGEST_SIDE} pixels a side",
        sprite.name,
        count(sprite.frames.len(), "frame")
    );
    Err(Diagnostic::error(Code::Limit, &sprite.name.span, message))
}

/// Returns what a sprite takes besides its frames: each array's header, the masks that opaque
/// frames are given, and an animation's timings.
fn table_bytes(versions: &[EncodedSprite<'_>]) -> usize {
    let frames = versions[0].frames.len();
    let timings = if frames > 1 { size_of::<u16>() * frames } else { 0 };
    let mut bytes = HEADER_BYTES * versions.len() + timings;
    for version in versions.iter().filter(|version| arduboy::needs_mask(version)) {
        let opaque = version.frames.iter().filter(|frame| !frame.data.has_alpha());
        bytes += opaque.map(|frame| frame.data.pixels().len()).sum::<usize>();
    }
    bytes
}

#[derive(Template)]
#[template(path = "c/arduboy.h.txt")]
struct ArduboyHeader<'a> {
    banner: String,
    stem: Stem<'a>,
    placement: &'static str,
    sprites: Vec<ArduboySprite>,
}

struct ArduboySprite {
    constants: Vec<(String, isize)>,
    /// An array for each colouring.
    arrays: Vec<(String, Listing<'static>)>,
    /// The name and the items of the array that says how long each frame shows, in an animation.
    timings: Option<(String, String)>,
}

impl ArduboySprite {
    fn new<'a>(stem: &Stem<'a>, versions: &[EncodedSprite<'a>], scope: &mut Scope<'a, '_>) -> Self {
        let sprite = versions[0].sprite;
        let mut arrays: Vec<(String, Listing<'static>)> = Vec::new();
        for version in versions {
            // Each kind is drawn by its own function. With two names, a mix-up fails to compile.
            let suffix = if arduboy::needs_mask(version) { "plus_mask" } else { "sprite" };
            let name = scope.lower(&stem.coloring(&version.recipe.coloring), suffix);
            arrays.push((name, Listing::stream(arduboy::array(version))));
        }
        let is_animated = sprite.frames.len() > 1;
        Self {
            constants: sprites::constants(stem, sprite, scope),
            arrays,
            timings: is_animated.then(|| (scope.lower(stem, "ms"), inline(sprite.frame_ms()))),
        }
    }
}
