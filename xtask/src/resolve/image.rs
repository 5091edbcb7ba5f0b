//! A decoded image in, and its frames made ready for their colours to be chosen out.

use std::fmt;

use crate::config::group::GroupConfig;
use crate::diagnostic::{Code, Diagnostic, Diagnostics, Level};
use crate::limits;
use crate::model::color::{Rgb, Rgba};
use crate::model::pixmap::Position;
use crate::model::raster::Raster;
use crate::model::sprite::Pixels;
use crate::name::Name;
use crate::transform::alpha;
use crate::transform::truecolor::truecolor;

/// Where a pixel is in an image.
pub(super) struct Place {
    position: Position,
    /// Only if the image has several.
    frame: Option<usize>,
}

impl Place {
    pub fn new(frames: &[Raster], frame: usize, position: Position) -> Self {
        Self { position, frame: (frames.len() > 1).then_some(frame) }
    }

    /// That of the first pixel of whose colour `test` holds.
    fn find(frames: &[Raster], test: fn(Rgba) -> bool) -> Option<Self> {
        let mut numbered = frames.iter().enumerate();
        numbered.find_map(|(index, frame)| Some(Self::new(frames, index, frame.find(test)?)))
    }
}

impl fmt::Display for Place {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.frame {
            Some(frame) => write!(f, "{} of frame {frame}", self.position),
            None => self.position.fmt(f),
        }
    }
}

/// Runs the transforms that the group asks for. Every pixel is then opaque or transparent.
pub(super) fn prepare(
    name: &Name,
    mut frames: Vec<Raster>,
    config: &GroupConfig,
    diagnostics: &mut Diagnostics,
) -> Option<Vec<Raster>> {
    let threshold = config.alpha_threshold();
    if let Some(place) = Place::find(&frames, alpha::is_partial) {
        diagnostics.push(partly_transparent(name, &place, threshold));
    }
    for frame in &mut frames {
        alpha::cut(frame, threshold);
    }

    if let Some(opaque) = config.opaque()
        && let Some(place) = Place::find(&frames, |color| Rgb::if_drawn(color).is_none())
    {
        let group = &config.name;
        let message = format!("`{name}` is transparent at {place}, but group `{group}` is not");
        diagnostics
            .push(Diagnostic::error(Code::Image, &name.span, message).also(opaque, "set here"));
        return None;
    }
    Some(frames)
}

fn partly_transparent(name: &Name, place: &Place, threshold: u8) -> Diagnostic {
    let message = format!("`{}` is partly transparent, first at {place}", name.span.source.name);
    let help = format!(
        "alpha of {threshold} or more is drawn, and less is not; the alpha threshold can be set"
    );
    Diagnostic::error(Code::Alpha, &name.span, message).at_level(Level::Warning).help(help)
}

pub(super) fn in_full_color(name: &Name, frames: Vec<Raster>) -> Result<Vec<Pixels>, Diagnostic> {
    let direct = frames.into_iter().map(|frame| truecolor(frame).map(Pixels::Direct));
    direct.collect::<Result<_, _>>().map_err(|_| limits::no_room(&name.span))
}
