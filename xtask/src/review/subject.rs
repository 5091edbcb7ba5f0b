//! What a review is of.

use crate::measure::{Measured, SizeRow};
use crate::render::canvas::{Canvas, TooLarge};
use crate::render::figure::View;
use crate::render::{board, fen};
use crate::resolve::project::Project;
use crate::resolve::theme::Theme;

pub(crate) struct Subject<'a> {
    pub project: &'a Project,
    pub sizes: Vec<Measured<'a>>,
}

impl Subject<'_> {
    pub(super) fn view<'t>(&self, theme: &'t Theme) -> View<'t> {
        View { theme, display: self.project.display }
    }

    /// The starting position, if the project has a board.
    pub(super) fn board(&self, theme: &Theme) -> Result<Option<Canvas>, TooLarge> {
        let Some(board) = &self.project.board else { return Ok(None) };
        board::draw(board, &self.project.groups, self.view(theme), &fen::start(), false).map(Some)
    }

    pub(super) fn size_rows(&self) -> Vec<SizeRow> {
        self.sizes.iter().flat_map(Measured::rows).collect()
    }
}
