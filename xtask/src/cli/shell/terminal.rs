//! Finds out what the terminal can show, and fits pictures to it.

use std::io::{self, IsTerminal};

use embedded_graphics::prelude::*;
use gridsprite_review::render::canvas::{Canvas, TooLarge};
use gridsprite_review::render::grid::{self, Labelled};
use gridsprite_review::render::terminal::TerminalColors;
use gridsprite_review::render::zoom::Zoom;
use termprofile::{DetectorSettings, TermProfile};

use super::graphics::Graphics;
use super::text;

/// The pixels of one character, when a picture is made of half blocks.
const HALF_BLOCKS: Size = Size::new(1, 2);
/// The rows that are left free below a picture, for a status line and the prompt.
const ROWS_BELOW: u32 = 2;
/// Real pixels are tiny, so a picture is enlarged towards this many rows unless a scale is given.
const COMFORTABLE_ROWS: u32 = 36;
/// The columns between the pictures of a grid.
const GAP: u32 = 2;

/// The room for a picture on standard output, and the means to draw it there.
pub(crate) struct Terminal {
    /// `None` sets no limit, as in a pipe.
    pub columns: Option<u32>,
    pub rows: Option<u32>,
    colors: TerminalColors,
    graphics: Option<Graphics>,
}

/// Returns the columns and the rows of standard output's terminal, if it is one.
pub(crate) fn window() -> Option<Size> {
    let (columns, rows) = terminal_size::terminal_size_of(io::stdout())?;
    Some(Size::new(columns.0.into(), rows.0.into()))
}

pub(crate) fn terminal() -> Terminal {
    let (window, colors) = (window(), terminal_colors());
    let may_have_pixels = window.is_some() && colors != TerminalColors::None;
    Terminal {
        columns: window.map(|window| window.width),
        rows: window.map(|window| window.height.saturating_sub(ROWS_BELOW).max(1)),
        colors,
        graphics: may_have_pixels.then(graphics).flatten(),
    }
}

#[cfg(unix)]
fn graphics() -> Option<Graphics> {
    super::probe::graphics()
}

/// A Windows console does not tell the size of its characters, so no picture can be fitted to it.
#[cfg(not(unix))]
fn graphics() -> Option<Graphics> {
    None
}

impl Terminal {
    /// Draws a picture `scale` times larger or, if that does not fit, as large as does. With no
    /// scale, it picks one that suits the terminal.
    pub fn draw(&self, canvas: &Canvas, scale: Option<u32>) -> Result<(String, Zoom), TooLarge> {
        let most = scale.unwrap_or_else(|| self.comfortable_scale(canvas.size()));
        let zoom = Zoom::to_fit(canvas.size(), self.pixels_in(self.cells(), 1), most);
        Ok((self.encode(&zoom.apply(canvas)?)?, zoom))
    }

    /// Draws pictures as [`Self::draw`] does, in the grid that shows them largest. Their labels are
    /// text, which stays legible however small the pictures get.
    pub fn draw_grid(
        &self,
        tiles: &[Labelled],
        scale: Option<u32>,
    ) -> Result<(String, Zoom), TooLarge> {
        let sizes = tiles.iter().map(|tile| tile.picture.size());
        let largest = sizes.fold(Size::new_equal(1), Size::component_max);
        let most = scale.unwrap_or_else(|| self.comfortable_scale(largest));
        let (across, zoom) = self.best_grid(tiles.len() as u32, largest, most);

        let pictures = tiles.iter().map(|tile| zoom.apply(&tile.picture));
        let pictures: Vec<Canvas> = pictures.collect::<Result<_, _>>()?;
        let size = pictures.iter().map(Canvas::size).fold(Size::zero(), Size::component_max);
        let labels: Vec<String> = tiles.iter().map(|tile| text::plain(&tile.label)).collect();
        let cell = self.cell();
        // A long label widens the grid's columns, as far as there is room.
        let widest_label = labels.iter().map(|label| text::width(label)).fold(0, u32::max);
        let label_room =
            self.grid_cell(across, 1).width.min(self.largest().width / across / cell.width);
        let pitch = size.width.div_ceil(cell.width).max(widest_label.min(label_room)) + GAP;

        let mut drawn = String::new();
        for (labels, row) in labels.chunks(across as usize).zip(pictures.chunks(across as usize)) {
            let padded =
                labels.iter().map(|label| text::padded(&text::cut(label, pitch - GAP), pitch));
            drawn += padded.collect::<String>().trim_end();
            drawn.push('\n');
            let step = pitch * cell.width;
            let mut strip = Canvas::new(size + Size::new((row.len() as u32 - 1) * step, 0))?;
            for (index, picture) in (0..).zip(row) {
                strip.overlay(picture, Point::new((index * step) as i32, 0), 1);
            }
            drawn += &self.encode(&strip)?;
        }
        Ok((drawn, zoom))
    }

    /// Chooses how many of `count` pictures go in a row, and their zoom. Of the grids that show
    /// them equally large, the one with the fewest rows wins.
    fn best_grid(&self, count: u32, picture: Size, most: u32) -> (u32, Zoom) {
        let with = |across: u32| {
            let cells = self.grid_cell(across, count.div_ceil(across).max(1));
            (across, Zoom::to_fit(picture, self.pixels_in(cells, across), most))
        };
        if self.rows.is_none() {
            return with(grid::columns_for(count, picture));
        }
        let grids = (1..=count).rev().map(|rows| with(count.div_ceil(rows)));
        grids.max_by(|(_, a), (_, b)| a.factor().total_cmp(&b.factor())).unwrap_or(with(1))
    }

    /// Returns the columns and the rows for each picture of a grid, without its label and gap.
    fn grid_cell(&self, across: u32, down: u32) -> Size {
        let Size { width, height } = self.cells();
        Size::new(width.saturating_add(GAP) / across, height / down)
            .saturating_sub(Size::new(GAP, 1))
    }

    /// Returns the pixels that these columns and rows hold, where `across` pictures are sent as one.
    fn pixels_in(&self, cells: Size, across: u32) -> Size {
        let cell = self.cell();
        let pixels = Size::new(
            cells.width.saturating_mul(cell.width),
            cells.height.saturating_mul(cell.height),
        );
        let gaps = Size::new((across - 1) * (GAP + 1) * cell.width, 0);
        pixels
            .component_min(self.largest().saturating_sub(gaps).component_div(Size::new(across, 1)))
    }

    fn cells(&self) -> Size {
        Size::new(self.columns.unwrap_or(u32::MAX), self.rows.unwrap_or(u32::MAX))
    }

    /// Returns the pixels of one character.
    fn cell(&self) -> Size {
        self.graphics.map_or(HALF_BLOCKS, |graphics| graphics.cell)
    }

    /// Returns the size of the largest picture that the terminal accepts.
    fn largest(&self) -> Size {
        self.graphics.and_then(|graphics| graphics.largest).unwrap_or(Size::new_equal(u32::MAX))
    }

    /// Returns the default scale. It never makes a pixel wider than a character.
    fn comfortable_scale(&self, picture: Size) -> u32 {
        let cell = self.cell();
        (COMFORTABLE_ROWS * cell.height / picture.height.max(1)).clamp(1, cell.width)
    }

    fn encode(&self, canvas: &Canvas) -> Result<String, TooLarge> {
        match self.graphics {
            Some(graphics) => graphics.draw(canvas),
            None => self.colors.half_blocks(canvas),
        }
    }
}

/// Finds out which colours a picture on standard output may use.
pub(crate) fn terminal_colors() -> TerminalColors {
    if anstyle_query::no_color() {
        return TerminalColors::None;
    }
    // What goes into a pipe is shown somewhere else, so it does not depend on this terminal.
    if !io::stdout().is_terminal() || anstyle_query::truecolor() {
        return TerminalColors::Rgb;
    }
    match anstyle_query::windows::enable_ansi_colors() {
        Some(true) => return TerminalColors::Rgb,
        // `AutoStream` turns these colours into calls that an old console has.
        Some(false) if !anstyle_query::term_supports_ansi_color() => return TerminalColors::Ansi16,
        _ => {}
    }
    // Asking tmux would start a process.
    match TermProfile::detect(&io::stdout(), DetectorSettings::new().enable_tmux_info(false)) {
        TermProfile::TrueColor => TerminalColors::Rgb,
        TermProfile::Ansi256 => TerminalColors::Ansi256,
        TermProfile::Ansi16 => TerminalColors::Ansi16,
        TermProfile::NoColor | TermProfile::NoTty => TerminalColors::None,
    }
}
