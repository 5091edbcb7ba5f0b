//! Holds the plan of the sprites that a file makes: which cuts of its sheets their frames show.

use gridsprite_model::diagnostic::{Code, Diagnostic, count};
use gridsprite_model::limits::ArtTotals;
use gridsprite_model::name::Name;
use gridsprite_model::pixmap::{Area, Size};
use gridsprite_model::source::Spanned;

use super::marks::Marks;
use super::reshape::Reshape;
use crate::config::group::GroupConfig;

/// The sprites that one file makes, and the cuts that their frames show.
pub struct SpritePlan {
    pub cuts: Cuts,
    /// Never empty.
    pub sprites: Vec<PlannedSprite>,
    /// The totals of all the sprites, to check against the limits.
    pub extent: ArtTotals,
    /// True if the file is a later part of a sequence, so that its frames join the sprites that the
    /// file before it made.
    pub continues: bool,
}

/// Whether a file's pictures still have to be cut into frames.
#[derive(Hash)]
pub enum Cuts {
    /// Each picture is one cut as it stands, because it needed no cutting or has been cut already.
    WholeSheets,
    Pending(Vec<Cut>),
}

/// A rectangle of a sheet, and how to reshape it. Any number of frames may show the same cut.
#[derive(Hash)]
pub struct Cut {
    pub sheet: usize,
    pub area: Area,
    pub(super) reshape: Reshape,
}

pub struct PlannedSprite {
    pub name: Name,
    pub frames: Vec<PlannedFrame>,
}

pub struct PlannedFrame {
    /// The index of the cut that the frame shows.
    pub cut: usize,
    pub ms: u16,
    pub marks: Marks,
}

impl Cut {
    pub(super) fn size(&self) -> Size {
        self.reshape.size(self.area.size)
    }
}

impl SpritePlan {
    /// Plans one sprite that has a frame for each of `count` sheets.
    pub fn of_sheets(name: &Name, count: usize) -> Self {
        let frames =
            (0..count).map(|cut| PlannedFrame { cut, ms: 0, marks: Marks::default() }).collect();
        let sprites = vec![PlannedSprite { name: name.clone(), frames }];
        Self { cuts: Cuts::WholeSheets, sprites, extent: ArtTotals::default(), continues: false }
    }

    /// Takes the pending cuts, if any. The caller must replace the sheets with their results.
    pub(super) fn take_cuts(&mut self) -> Option<Vec<Cut>> {
        match std::mem::replace(&mut self.cuts, Cuts::WholeSheets) {
            Cuts::Pending(cuts) => Some(cuts),
            Cuts::WholeSheets => None,
        }
    }

    /// Takes the pending cuts if they must be made before colours are matched.
    pub(super) fn take_cuts_if_reshaped(&mut self, config: &GroupConfig) -> Option<Vec<Cut>> {
        if config.reshapes() { self.take_cuts() } else { None }
    }
}

/// Refuses a frame that a sprite does not have. `called` is how the user named the sprite.
pub fn check_frame(frames: usize, index: &Spanned<usize>, called: &str) -> Result<(), Diagnostic> {
    if index.value < frames {
        return Ok(());
    }
    let message = format!("there is no frame {index}: `{called}` has {}", count(frames, "frame"));
    Err(Diagnostic::error(Code::Value, &index.span, message).help("frames count from 0"))
}
