//! The things that a project is made of.

use std::cell::OnceCell;
use std::ops::RangeInclusive;
use std::sync::Arc;

use super::compress::Compress;
use super::depth::{ColorDepth, Depth};
use super::font::Font;
use super::map::Maps;
use super::palette::{ColorRef, Layer, Palette, Slot};
use super::pixmap::values_in;
use super::sprite::Sprite;
use crate::diagnostic::Diagnostic;
use crate::name::Name;
use crate::source::{Span, Spanned};

/// Whatever handles every asset matches on this, so the compiler lists the places that a new kind
/// must be taught to.
#[derive(Clone, Copy)]
pub enum Asset<'a> {
    Sprites(&'a SpriteGroup),
    /// With the group that holds their tiles.
    Maps(&'a SpriteGroup, &'a Maps),
    Font(&'a Font),
}

/// Sprites that share a depth and a set of skins.
pub struct SpriteGroup {
    /// Its position among the project's groups.
    pub index: usize,
    pub name: Name,
    pub sprites: Vec<Sprite>,
    pub depth: ColorDepth,
    /// Whether `bpp` or `alpha_bpp` is written, which asks outputs to keep that depth.
    pub is_depth_written: bool,
    pub softness: Softness,
    pub values: Values,
    /// The palette that it keeps whatever the theme.
    pub palette: Option<Arc<Palette>>,
    /// Which of a theme's palettes it follows otherwise.
    pub layer: Layer,
    /// The most that it may take in any output.
    pub max_bytes: Option<Spanned<u64>>,
    /// How its frames are stored, in an output that does not say.
    pub compress: Option<Spanned<Compress>>,
    /// What [`Self::drawn`] gives. Finding it takes a look at every pixel, which few runs need.
    pub drawn: OnceCell<Vec<usize>>,
    /// The maps whose tiles it holds, if it is a `[[maps]]` table's.
    pub maps: Option<Box<Maps>>,
}

/// What a group keeps of its art's alpha.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Softness {
    /// Each pixel is drawn or not.
    Cut,
    /// An alpha of 2 bits or more, beside each pixel's colour.
    Kept(Depth),
    /// Alpha alone.
    Coverage(Depth),
}

/// What a group's pixel values stand for.
#[derive(Clone)]
pub struct Values {
    /// The character of each in a grid. A group in full colour has none.
    pub characters: Vec<char>,
    /// Whether value 0 is left undrawn.
    pub transparent: bool,
    pub skins: Vec<Skin>,
    pub origin: Origin,
}

/// Where a group's values come from.
#[derive(Clone)]
pub enum Origin {
    /// Each is a position in its legend.
    Legend,
    /// Each stands for a slot that its art draws with. These are the slots that the art could use
    /// with no change to the manifest.
    Slots(RangeInclusive<u8>),
    /// Each is an entry of the own palette of this image.
    Image(Name),
    /// Each is one of the group's own colours, which are this palette's.
    Own(Arc<Palette>),
}

/// One way to colour a group.
#[derive(Clone)]
pub struct Skin {
    pub name: Name,
    /// The colour of each value; `None` for one that is never drawn.
    pub inks: Vec<Option<Ink>>,
}

/// What a value is drawn with.
#[derive(Clone)]
pub enum Ink {
    /// A role or a slot, which follows the theme.
    Named(ColorRef),
    /// A slot of the palette that holds its group's own colours.
    Own(Arc<Palette>, Slot),
}

impl<'a> Asset<'a> {
    /// Groups and fonts share one set of names.
    pub fn name(self) -> &'a Name {
        match self {
            Self::Sprites(group) | Self::Maps(group, _) => &group.name,
            Self::Font(font) => &font.name,
        }
    }
}

impl SpriteGroup {
    pub fn find<'a>(groups: &'a [Self], name: &Name) -> Result<&'a Self, Diagnostic> {
        Ok(&groups[name.find("group", groups.iter().map(|group| &group.name))?])
    }

    /// The group and the position in it of the sprite that `GROUP/NAME` means.
    pub fn find_path<'a>(groups: &'a [Self], path: &Name) -> Result<(&'a Self, usize), Diagnostic> {
        let Some((group, sprite)) = path.rsplit_once('/') else {
            let mut known: Vec<String> = Vec::new();
            for group in groups {
                known.extend(group.sprites.iter().map(|it| format!("{}/{}", group.name, it.name)));
            }
            return Err(path.unknown("GROUP/NAME", known.iter().map(String::as_str)));
        };
        let group = Self::find(groups, &path.span.with(group.to_owned()))?;
        Ok((group, group.find_sprite(&path.span.with(sprite.to_owned()))?))
    }

    pub fn as_asset(&self) -> Asset<'_> {
        match &self.maps {
            Some(maps) => Asset::Maps(self, maps),
            None => Asset::Sprites(self),
        }
    }

    pub fn skins(&self) -> &[Skin] {
        &self.values.skins
    }

    pub fn find_skin(&self, name: &Name) -> Result<usize, Diagnostic> {
        name.find("skin", self.skins().iter().map(|skin| &skin.name))
    }

    pub fn find_sprite(&self, name: &Name) -> Result<usize, Diagnostic> {
        name.find("sprite", self.sprites.iter().map(|sprite| &sprite.name))
    }

    /// The values that some sprite draws, in order.
    pub fn drawn(&self) -> &[usize] {
        self.drawn.get_or_init(|| {
            let used = values_in(self.sprites.iter().flat_map(Sprite::values));
            let first = usize::from(self.values.transparent);
            used.into_iter().map(usize::from).filter(|&value| value >= first).collect()
        })
    }

    /// The colours that it has taken from its art, and that no palette file holds.
    pub fn own_palette(&self) -> Option<&Arc<Palette>> {
        match &self.values.origin {
            Origin::Own(palette) => Some(palette),
            Origin::Legend | Origin::Slots(_) | Origin::Image(_) => None,
        }
    }

    /// Whether anything shows through any of its pixels.
    pub fn has_clear(&self) -> bool {
        let mut frames = self.sprites.iter().flat_map(|sprite| &sprite.frames);
        frames.any(|frame| frame.pixels.has_clear(self.values.transparent))
    }

    /// Whether any of its colours can differ from theme to theme.
    pub fn follows_theme(&self) -> bool {
        let mut inks = self.skins().iter().flat_map(|skin| &skin.inks).flatten();
        self.palette.is_none() && inks.any(|ink| matches!(ink, Ink::Named(_)))
    }

    /// What messages call it. A group that is one image goes by that image.
    pub fn title(&self) -> String {
        match &self.values.origin {
            Origin::Image(image) => format!("`{}`", image.span.source.name),
            _ => format!("group `{}`", self.name),
        }
    }

    /// How many bytes at the start of a sprite's name are only that of the group's one image, as
    /// `hero` is in `hero-walk`.
    pub fn image_name_length(&self, sprite: &Sprite) -> usize {
        let Origin::Image(image) = &self.values.origin else { return 0 };
        match sprite.name.strip_prefix(image.as_str()) {
            Some(rest) if rest.is_empty() || rest.starts_with('-') => image.len(),
            _ => 0,
        }
    }

    /// If `span` is a pixel by which its art picks a slot, the slots that it could pick instead.
    pub fn slots_to_redraw(&self, span: &Span) -> Option<&RangeInclusive<u8>> {
        let Origin::Slots(usable) = &self.values.origin else { return None };
        self.names_ink_at(span).then_some(usable)
    }

    pub fn names_ink_at(&self, span: &Span) -> bool {
        let mut inks = self.skins().iter().flat_map(|skin| &skin.inks).flatten();
        inks.any(|ink| matches!(ink, Ink::Named(color) if color.span == *span))
    }
}
