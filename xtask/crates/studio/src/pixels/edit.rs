//! Makes one edit to a grid: a stroke, or a change to its frames.
//!
//! Each edit is made twice, to the frames and to the file's bytes. The new bytes are then parsed,
//! and the edit is refused unless they give those frames.

use gridsprite_import::grid::GridSubject;
use gridsprite_model::diagnostic::{Code, Diagnostic};
use gridsprite_model::limits;
use gridsprite_model::pixmap::{Pixmap, Size};
use gridsprite_model::source::{Span, path_name};
use serde::Deserialize;
use serde_json::json;

use super::grid::Grid;
use super::rewrite::GridText;
use super::timing;
use crate::workspace::{Answer, Workspace};

#[derive(Deserialize)]
pub(crate) struct Edit {
    frame: usize,
    #[serde(flatten)]
    change: Change,
}

#[derive(Deserialize)]
#[serde(tag = "kind", rename_all = "kebab-case")]
enum Change {
    Paint {
        runs: Vec<Run>,
    },
    /// Adds a blank frame after this one.
    Add,
    Duplicate,
    Remove,
    Move {
        to: usize,
    },
    /// Adds or drops columns at the right of a glyph.
    SetWidth {
        width: usize,
    },
}

/// The index of a first pixel, counted row by row; a number of pixels; and their new ink.
#[derive(Deserialize)]
struct Run(usize, usize, u8);

impl Edit {
    pub(super) fn answer(
        &self,
        workspace: &Workspace<'_>,
        grid: &Grid<'_>,
        revision: &str,
    ) -> Answer {
        let refusal =
            |message: String| Diagnostic::error(Code::Grid, &Span::file(&grid.path), message);
        if revision != grid.revision() {
            let file = path_name(&grid.path);
            let message = format!("`{file}` has changed meanwhile, so this edit was not made");
            return Err(refusal(message).help("look at it as it is now, and draw again").into());
        }
        self.check(grid).map_err(refusal)?;

        let frames = self.edited_frames(grid);
        let edited = (self.edited_bytes(grid, &frames))
            .and_then(|bytes| Grid::parse(grid.table, &grid.path, bytes).ok())
            .filter(|edited| edited.frames == frames);
        let Some(edited) = edited else {
            let message = "this edit was not made, as the file would not read back as it was drawn";
            let help = "a combining accent in a legend joins the character before it";
            return Err(refusal(message.to_owned()).help(help).into());
        };

        let mut overlay = workspace.overlay();
        overlay.edits.insert(&grid.path, &edited.bytes[..]);
        timing::rearrange(&mut overlay, grid, |lengths| self.rearrange(lengths))?;
        Ok(json!({ "changes": workspace.changes(&overlay)?, "revision": edited.revision() }))
    }

    /// Says why the edit cannot be made to this grid, if it cannot.
    fn check(&self, grid: &Grid<'_>) -> Result<(), String> {
        let subject = grid.table.options().subject;
        let (part, count) = (subject.part(), grid.frames.len());
        let missing = |number: usize| format!("the file has no {part} {number}");
        let frame = grid.frames.get(self.frame).ok_or_else(|| missing(self.frame))?;
        match self.change {
            Change::Paint { ref runs } => {
                let (area, inks) = (frame.size().area(), grid.table.characters().len());
                if runs.iter().any(|&Run(start, length, _)| start.saturating_add(length) > area) {
                    Err(format!("the stroke leaves the {part}, which is {}", frame.size()))
                } else if runs.iter().any(|&Run(.., ink)| usize::from(ink) >= inks) {
                    Err("the stroke has an ink that the legend lacks".to_owned())
                } else {
                    Ok(())
                }
            }
            Change::SetWidth { .. } if subject != GridSubject::Font => {
                Err(format!("only a glyph has a width of its own, and this is a {part}"))
            }
            Change::SetWidth { width } if !(1..=limits::GLYPH_SIDE as usize).contains(&width) => {
                Err(format!("a glyph is 1 to {} pixels wide", limits::GLYPH_SIDE))
            }
            Change::SetWidth { .. } => Ok(()),
            _ if subject != GridSubject::Sprite => {
                Err(format!("the manifest names each {part} by its place, so they stay in order"))
            }
            Change::Remove if count == 1 => Err("a sprite needs at least one frame".to_owned()),
            Change::Move { to } if to >= count => Err(missing(to)),
            Change::Add | Change::Duplicate | Change::Remove | Change::Move { .. } => Ok(()),
        }
    }

    /// Does to a list with an item for each frame what the edit does to the frames' order. A new
    /// frame gets a copy of the item before it.
    fn rearrange<T: Clone>(&self, items: &mut Vec<T>) {
        match self.change {
            Change::Add | Change::Duplicate => {
                items.insert(self.frame + 1, items[self.frame].clone());
            }
            Change::Remove => {
                items.remove(self.frame);
            }
            Change::Move { to } => {
                let moved = items.remove(self.frame);
                items.insert(to, moved);
            }
            Change::Paint { .. } | Change::SetWidth { .. } => {}
        }
    }

    fn edited_frames(&self, grid: &Grid<'_>) -> Vec<Pixmap<u8>> {
        let mut frames = grid.frames.clone();
        self.rearrange(&mut frames);
        let blank = grid.table.blank();
        match self.change {
            Change::Paint { ref runs } => {
                for &Run(start, length, ink) in runs {
                    frames[self.frame].pixels_mut()[start..start + length].fill(ink);
                }
            }
            Change::Add => frames[self.frame + 1].pixels_mut().fill(blank),
            Change::SetWidth { width } => {
                frames[self.frame] = with_width(&frames[self.frame], width, blank);
            }
            Change::Duplicate | Change::Remove | Change::Move { .. } => {}
        }
        frames
    }

    fn edited_bytes(&self, grid: &Grid<'_>, frames: &[Pixmap<u8>]) -> Option<Vec<u8>> {
        let mut text = GridText::new(grid);
        match self.change {
            Change::Paint { .. } | Change::SetWidth { .. } => {
                text.redraw(self.frame, &frames[self.frame])?;
            }
            Change::Add | Change::Duplicate => {
                text.insert_after(self.frame, &frames[self.frame + 1])?;
            }
            Change::Remove => text.remove(self.frame)?,
            Change::Move { .. } => {
                let mut order: Vec<usize> = (0..frames.len()).collect();
                self.rearrange(&mut order);
                text.reorder(&order);
            }
        }
        Some(text.into_bytes())
    }
}

fn with_width(frame: &Pixmap<u8>, width: usize, blank: u8) -> Pixmap<u8> {
    let rows = frame.rows().map(|row| (0..width).map(|x| row.get(x).copied().unwrap_or(blank)));
    Pixmap::new(Size { width, ..frame.size() }, rows.flatten().collect())
}
