//! Answers the Pixels view, which edits the character grids of sprites, fonts and maps.
//!
//! Reading and editing a grid need only the manifest and that one file, so they stay quick in a
//! large project, and go on working in a broken one. Colours and pictures need the whole project.
//!
//! The page knows a character as an *ink*: its position in the legend.

mod catalog;
mod edit;
mod grid;
mod inks;
mod names;
mod preview;
mod rewrite;
mod sample;
mod table;
mod timing;

use gridsprite_compile::pipeline;
use serde::Deserialize;

use self::edit::Edit;
use self::grid::{Grid, TextPosition};
use self::table::{GridName, Table};
use crate::finding::attempt;
use crate::workspace::{Answer, Workspace};

#[derive(Deserialize)]
#[serde(tag = "action", rename_all = "kebab-case")]
pub(crate) enum Action {
    /// Lists the grid files by group, each with a thumbnail.
    List { theme: Option<String> },
    /// Reads a grid's own characters, and finds the pixel that is written `at` a place.
    Read { grid: GridName, at: Option<TextPosition> },
    /// Edits a grid, unless it is no longer at the `revision` that the page read.
    Edit { grid: GridName, revision: String, edit: Edit },
    /// Colours a grid's inks, and draws some of its frames as the display will show them.
    Show { grid: GridName, theme: Option<String>, skin: Option<String>, frames: Vec<usize> },
}

impl Action {
    pub fn answer(self, workspace: &Workspace<'_>) -> Answer {
        match self {
            Self::List { theme } => catalog::list(workspace, theme.as_deref()),
            Self::Read { grid, at } => with_grid(workspace, &grid, |grid| Ok(grid.describe(at))),
            Self::Edit { grid, revision, edit } => {
                with_grid(workspace, &grid, |grid| edit.answer(workspace, grid, &revision))
            }
            Self::Show { grid, theme, skin, frames } => {
                preview::show(workspace, &grid, theme.as_deref(), skin.as_deref(), &frames)
            }
        }
    }
}

fn with_grid(
    workspace: &Workspace<'_>,
    name: &GridName,
    answer: impl FnOnce(&Grid<'_>) -> Answer,
) -> Answer {
    let files = &*workspace.files;
    let manifest = attempt(|found| pipeline::read_manifest(files, workspace.manifest, found))?;
    let table = Table::find(&manifest, &name.group)?;
    answer(&Grid::read(files, &table, &table.find_file(files, &name.file)?)?)
}
