//! Holds a group of sprites and what its output asks for, and works out the objects' depth and size.

use crate::asset::SpriteGroup;
use crate::console::{Console, TILE};
use crate::depth::{ColorDepth, Depth};
use crate::diagnostic::{Code, Diagnostic};
use crate::pixmap::Size;
use crate::source::Spanned;
use crate::subpalette::looks::Looks;

#[derive(Clone, Copy)]
pub struct Request<'a> {
    pub console: &'a Console,
    pub group: &'a SpriteGroup,
    pub looks: &'a Looks,
    /// The size of every object, if the output chooses.
    pub size: Option<&'a Spanned<Size>>,
    /// True if blank objects have no tiles, and equal ones have the same.
    pub shares: bool,
    /// True if the program copies one frame's tiles to the hardware at a time.
    pub is_streamed: bool,
}

impl Request<'_> {
    /// Returns the group's `bpp` if the console has that depth, and otherwise its usual one.
    pub(super) fn depth(self) -> Depth {
        let Self { console, group, .. } = self;
        let is_asked =
            |&depth: &Depth| group.is_depth_written && group.depth == ColorDepth::Indexed(depth);
        console.depths.iter().copied().find(is_asked).unwrap_or(console.depths[0])
    }

    /// Returns the size that all objects have, if they must or the output asks. By default it is the
    /// largest that needs no more tiles than the smallest does.
    pub(super) fn object_size(self) -> Result<Option<Size>, Diagnostic> {
        let objects = &self.console.objects;
        let sizes = || objects.sizes.iter().map(|&(size, _)| size);
        if let Some(asked) = self.size {
            if sizes().any(|size| size == asked.value) {
                return Ok(Some(asked.value));
            }
            let known: Vec<String> = sizes().map(|size| size.to_string()).collect();
            let message = format!("{} has no object of {asked}", self.console.title);
            let help = format!("its sizes are: {}", known.join(", "));
            return Err(Diagnostic::error(Code::Value, &asked.span, message).help(help));
        }
        let frames =
            || self.group.sprites.iter().flat_map(|sprite| &sprite.frames).map(|it| it.size());
        let wastes_nothing =
            |&size: &Size| frames().all(|it| it.rounded_up_to(size) == it.rounded_up_to(TILE));
        let largest = sizes().filter(wastes_nothing).max_by_key(|size| size.area());
        Ok(largest.filter(|_| objects.has_one_size))
    }
}
