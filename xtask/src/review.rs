//! Documents for people to judge art by: what has changed, and a gallery of all of it.

mod changes;
pub(crate) mod diff;
pub(crate) mod gallery;

use crate::pack::{self, PackedGroup};
use crate::render::{self, Canvas, TooLarge, fen};
use crate::resolve::{Project, Theme};

/// A project that is ready to be drawn.
pub(crate) struct Drawable<'a> {
    pub project: &'a Project,
    pub packed: Vec<PackedGroup<'a>>,
}

impl<'a> Drawable<'a> {
    pub fn new(project: &'a Project) -> Self {
        Self { project, packed: pack::project(project) }
    }

    /// The starting position, if the project has a board.
    fn board(&self, theme: &Theme) -> Result<Option<Canvas>, TooLarge> {
        let draw = |board| render::board::draw(board, &self.packed, theme, &fen::start(), false);
        self.project.board.as_ref().map(draw).transpose()
    }
}
