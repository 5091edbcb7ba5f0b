//! Copies cell-sized fragments out of the maps' pictures. Each different fragment is made only
//! once.

use std::collections::HashMap;

use embedded_graphics::geometry::Point;
use embedded_graphics::primitives::Rectangle;
use gridsprite_import::map::{UNTINTED, multiply_colors};
use gridsprite_model::color::{Rgba, TRANSPARENT};
use gridsprite_model::diagnostic::Diagnostic;
use gridsprite_model::limits::{self, ArtTotals, OutOfMemory};
use gridsprite_model::map::Flips;
use gridsprite_model::name::Name;
use gridsprite_model::pixmap::{Area, Pixmap, Position, Size};
use gridsprite_model::property::Property;
use gridsprite_model::raster::Raster;
use gridsprite_model::transform::geometry::{Crop, Orient};

use super::sources::PictureArea;
use crate::prepare::PreparedImage;
use crate::prepare::origin::RasterOrigin;

/// A tile whose colours are not final yet.
pub struct CutTile {
    /// The fragment that each frame shows, and its duration in milliseconds.
    pub frames: Vec<(FragmentId, u16)>,
    /// Empty for a tile that was cut from an image layer.
    pub properties: Vec<Property>,
}

/// Identifies a fragment by the index of its picture, and its index among that picture's fragments.
#[derive(Clone, Copy)]
pub struct FragmentId {
    pub picture: usize,
    pub fragment: usize,
}

#[derive(Clone, Copy)]
pub(super) struct Fragment {
    pub number: FragmentId,
    pub is_opaque: bool,
    pub is_blank: bool,
}

/// A rectangular view of a picture's area. Where the view reaches past the area, it is transparent.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(super) struct Window {
    pub part: PictureArea,
    pub flips: Flips,
    pub tint: Rgba,
    /// The view's offset from the top left of the flipped area.
    pub corner: Point,
    pub size: Size,
    /// Whether the area repeats, as `[horizontally, vertically]`.
    pub repeats: [bool; 2],
    /// The visible part of the flipped area, if a mask hides the rest.
    pub mask: Option<Rectangle>,
}

pub(super) struct FragmentCache<'a> {
    extent: &'a mut ArtTotals,
    known: HashMap<Window, Fragment>,
    /// The fragments cut so far, indexed by picture.
    pub sheets: Vec<PreparedImage>,
}

impl<'a> FragmentCache<'a> {
    pub fn new(extent: &'a mut ArtTotals) -> Self {
        Self { extent, known: HashMap::new(), sheets: Vec::new() }
    }

    /// Returns the fragment that a window shows, and cuts it if it is new.
    pub fn take(
        &mut self,
        window: Window,
        opened: &[(Name, Raster)],
    ) -> Result<Fragment, Diagnostic> {
        if let Some(&known) = self.known.get(&window) {
            return Ok(known);
        }
        let picture = window.part.picture;
        let (name, source) = &opened[picture];
        self.extent.add(ArtTotals { sprites: 0, frames: 1, pixels: window.size.area() as u64 });
        self.extent.check("cut into tiles, the art of the project's maps", &name.span)?;
        let raster = window.view(source).map_err(|_| limits::out_of_memory(&name.span))?;

        self.sheets.resize_with(opened.len(), PreparedImage::default);
        let sheets = &mut self.sheets[picture];
        let fragment = Fragment {
            number: FragmentId { picture, fragment: sheets.rasters.len() },
            is_opaque: raster.find(|[.., alpha]| alpha < u8::MAX).is_none(),
            is_blank: raster.find(|[.., alpha]| alpha > 0).is_none(),
        };
        sheets.rasters.push(raster);
        sheets.origins.push(RasterOrigin::of_corner(window.start()));
        self.known.insert(window, fragment);
        Ok(fragment)
    }
}

impl Window {
    /// Makes a window that shows a whole area, unflipped.
    pub fn onto(part: PictureArea, tint: Rgba) -> Self {
        Self {
            part,
            flips: Flips::default(),
            tint,
            corner: Point::zero(),
            size: part.size(),
            repeats: [false; 2],
            mask: None,
        }
    }

    /// Returns the window's position in the picture, or `None` if it is flipped, is scaled or
    /// starts outside its area.
    fn start(&self) -> Option<Position> {
        let inset =
            Position { x: self.corner.x.try_into().ok()?, y: self.corner.y.try_into().ok()? };
        (self.flips == Flips::default() && self.part.stretch.is_none())
            .then_some(inset.moved(self.part.area.corner))
    }

    fn view(&self, source: &Raster) -> Result<Raster, OutOfMemory> {
        let end = self.corner + point_of(self.size);
        let is_within =
            end.component_max(point_of(self.part.area.size)) == point_of(self.part.area.size);
        let mut raster = match self.start().filter(|_| is_within && self.mask.is_none()) {
            Some(corner) => source.rearranged(&Crop(Area { corner, size: self.size }))?,
            None => {
                let places = (0..self.size.area()).map(|index| self.size.position_of(index));
                Raster::Rgba(Pixmap::collect(
                    self.size,
                    places.map(|at| self.color_at(at, source)),
                )?)
            }
        };
        if self.tint != UNTINTED {
            raster.recolor(|color| multiply_colors(color, self.tint));
        }
        Ok(raster)
    }

    /// Looks up one pixel of the window, by undoing the repeat, the flips and the scaling.
    fn color_at(&self, at: Position, source: &Raster) -> Rgba {
        let in_part = self.corner + Point::new(at.x as i32, at.y as i32);
        if self.mask.is_some_and(|mask| !mask.contains(in_part)) {
            return TRANSPARENT;
        }
        let Area { corner, size } = self.part.area;
        let shown = Orient::from(self.flips).size(self.part.size());
        let along = |at: i32, side: usize, is_repeated: bool, is_flipped: bool| {
            let at = if is_repeated { at.rem_euclid(side as i32) } else { at };
            let at = usize::try_from(at).ok().filter(|at| *at < side)?;
            Some(if is_flipped { side - 1 - at } else { at })
        };
        let x = along(in_part.x, shown.width, self.repeats[0], self.flips.x);
        let y = along(in_part.y, shown.height, self.repeats[1], self.flips.y);
        let Some((x, y)) = x.zip(y) else { return TRANSPARENT };
        let (x, y) = if self.flips.transposed { (y, x) } else { (x, y) };
        let unscaled = |axis: usize, index: usize, side: usize| match self.part.stretch {
            Some(stretch) => {
                usize::try_from(stretch.source_of(axis, index)).ok().filter(|at| *at < side)
            }
            None => Some(index),
        };
        match unscaled(0, x, size.width).zip(unscaled(1, y, size.height)) {
            Some((x, y)) => source.color((corner.y + y) * source.size().width + corner.x + x),
            None => TRANSPARENT,
        }
    }
}

pub(super) fn point_of(size: Size) -> Point {
    Point::new(size.width as i32, size.height as i32)
}
