//! Defines a project's assets (sprite groups, maps, fonts and strings), and how a group is coloured.
//!
//! An indexed pixel holds a *value*. A *skin* gives each value an *ink*, which names a role or a
//! palette slot. A theme then decides the colour of that role or slot.

use std::cell::OnceCell;
use std::collections::BTreeMap;
use std::ops::RangeInclusive;
use std::sync::Arc;

use super::compress::Compress;
use super::depth::{ColorDepth, Depth};
use super::font::Font;
use super::map::Maps;
use super::palette::{ColorRef, Layer, Palette, Slot};
use super::pixmap::values_in;
use super::slices::HitBox;
use super::sprite::Sprite;
use crate::diagnostic::Diagnostic;
use crate::name::Name;
use crate::source::{Span, Spanned};
use crate::strings::typeset::Strings;

/// A reference to an asset of any kind. Match on it exhaustively, so that the compiler lists every
/// place that a new kind of asset affects.
#[derive(Clone, Copy)]
pub enum Asset<'a> {
    Sprites(&'a SpriteGroup),
    /// A set of maps, and the group that holds their tiles.
    Maps(&'a SpriteGroup, &'a Maps),
    Font(&'a Font),
    Strings(&'a Strings),
}

/// Sprites that share a depth and a set of skins.
pub struct SpriteGroup {
    /// The group's position among the project's groups.
    pub index: usize,
    pub name: Name,
    pub sprites: Vec<Sprite>,
    pub depth: ColorDepth,
    /// True if the user set `bpp` or `alpha_bpp`, which asks outputs to keep that depth.
    pub is_depth_written: bool,
    pub softness: Softness,
    pub values: Values,
    /// A fixed palette, if the group does not follow the theme.
    pub palette: Option<Arc<Palette>>,
    /// Which of a theme's two palettes the group uses, unless it has a fixed one.
    pub layer: Layer,
    /// True if the colours that the group took from its art go through each theme's `[adjust]`.
    pub is_adjusted: bool,
    /// The most bytes that the group may take in any output.
    pub max_bytes: Option<Spanned<u64>>,
    /// The compression for outputs that do not choose their own.
    pub compress: Option<Spanned<Compress>>,
    /// Whether outputs that do not choose for themselves store the sprites as movies.
    pub deltas: Option<Spanned<bool>>,
    /// Caches [`Self::drawn`], which reads every pixel and which few runs need.
    pub drawn: OnceCell<Vec<usize>>,
    /// The maps that use this group's frames as tiles, if it comes from a `[[maps]]` table.
    pub maps: Option<Box<Maps>>,
}

/// How much of its art's alpha a group keeps.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Softness {
    /// Each pixel is opaque or fully transparent.
    Cut,
    /// Each pixel has a colour, and an alpha of 2 bits or more.
    Kept(Depth),
    /// Each pixel has only an alpha, and all are drawn in one ink.
    Coverage(Depth),
}

/// What a group's pixel values stand for.
#[derive(Clone)]
pub struct Values {
    /// The grid character of each value. Empty for a group in full colour.
    pub characters: Vec<char>,
    /// Whether value 0 is left undrawn.
    pub transparent: bool,
    pub skins: Vec<Skin>,
    pub origin: ValueSource,
}

/// Where a group's values come from.
#[derive(Clone)]
pub enum ValueSource {
    /// A value is a position in the group's legend.
    Legend,
    /// A value stands for a palette slot that the art uses. The range holds the slots that the art
    /// could use with no change to the manifest.
    Slots(RangeInclusive<u8>),
    /// A value is an index into the palette embedded in this image.
    Image(Name),
    /// A value is a slot of this palette, which was made from the art's own colours.
    Own(Arc<Palette>),
}

/// One way to colour a group.
#[derive(Clone)]
pub struct Skin {
    pub name: Name,
    /// The ink of each value, or `None` for a value that is never drawn.
    pub inks: Vec<Option<Ink>>,
}

/// What a value is drawn with.
#[derive(Clone)]
pub enum Ink {
    /// A role or a slot, which follows the theme.
    Named(ColorRef),
    /// A slot of the palette that was made from the art's own colours.
    Own(Arc<Palette>, Slot),
}

impl<'a> Asset<'a> {
    /// Returns the asset's name. Groups, fonts and tables of strings share one namespace.
    pub fn name(self) -> &'a Name {
        match self {
            Self::Sprites(group) | Self::Maps(group, _) => &group.name,
            Self::Font(font) => &font.name,
            Self::Strings(strings) => &strings.table.name,
        }
    }
}

impl SpriteGroup {
    pub fn find<'a>(groups: &'a [Self], name: &Name) -> Result<&'a Self, Diagnostic> {
        Ok(&groups[name.find("group", groups.iter().map(|group| &group.name))?])
    }

    /// Looks up a sprite written as `GROUP/NAME`. Returns the group and the sprite's index in it.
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

    /// Returns true if each frame holds a JPEG file, and the pixels that it decodes to.
    pub fn is_jpeg(&self) -> bool {
        self.compress.as_deref() == Some(&Compress::Jpeg)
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

    /// Returns the values that at least one sprite draws, in ascending order.
    pub fn drawn(&self) -> &[usize] {
        self.drawn.get_or_init(|| {
            let used = values_in(self.sprites.iter().flat_map(Sprite::values));
            let first = if self.values.transparent { 1 } else { 0 };
            used.into_iter().map(usize::from).filter(|&value| value >= first).collect()
        })
    }

    /// Lists the names of the hit boxes that any frame has, in alphabetical order.
    pub fn box_names(&self) -> Vec<&Name> {
        let frames = self.sprites.iter().flat_map(|sprite| &sprite.frames);
        let mut names: BTreeMap<String, &Name> = BTreeMap::new();
        for HitBox { name, .. } in frames.flat_map(|frame| &frame.boxes) {
            names.entry(name.to_lowercase()).or_insert(name);
        }
        names.into_values().collect()
    }

    /// Returns the palette that was made from the group's art, if any. No palette file holds it.
    pub fn own_palette(&self) -> Option<&Arc<Palette>> {
        match &self.values.origin {
            ValueSource::Own(palette) => Some(palette),
            ValueSource::Legend | ValueSource::Slots(_) | ValueSource::Image(_) => None,
        }
    }

    /// Returns true if any pixel of any frame is transparent or translucent.
    pub fn has_clear(&self) -> bool {
        let mut frames = self.sprites.iter().flat_map(|sprite| &sprite.frames);
        frames.any(|frame| frame.pixels.has_clear(self.values.transparent))
    }

    /// Returns true if any of the group's colours can differ from theme to theme.
    pub fn follows_theme(&self) -> bool {
        let mut inks = self.skins().iter().flat_map(|skin| &skin.inks).flatten();
        self.is_adjusted || (self.palette.is_none() && inks.any(|ink| matches!(ink, Ink::Named(_))))
    }

    /// Names the group in a message. A group made from a single image goes by that image's file.
    pub fn title(&self) -> String {
        match &self.values.origin {
            ValueSource::Image(image) => format!("`{}`", image.span.source.name),
            _ => format!("group `{}`", self.name),
        }
    }

    /// Returns the length in bytes of the image's name at the start of a sprite's name: 4 for
    /// `hero-walk` from `hero.ase`. Returns 0 unless the group is made from a single image.
    pub fn image_name_length(&self, sprite: &Sprite) -> usize {
        let ValueSource::Image(image) = &self.values.origin else { return 0 };
        match sprite.name.strip_prefix(image.as_str()) {
            Some(rest) if rest.is_empty() || rest.starts_with('-') => image.len(),
            _ => 0,
        }
    }

    /// Returns the slots that the art could use instead, if `span` is a pixel that picks a slot.
    pub fn slots_to_redraw(&self, span: &Span) -> Option<&RangeInclusive<u8>> {
        let ValueSource::Slots(usable) = &self.values.origin else { return None };
        self.names_ink_at(span).then_some(usable)
    }

    /// Returns true if one of the group's inks is written at `span`.
    pub fn names_ink_at(&self, span: &Span) -> bool {
        let mut inks = self.skins().iter().flat_map(|skin| &skin.inks).flatten();
        inks.any(|ink| matches!(ink, Ink::Named(color) if color.span == *span))
    }
}
