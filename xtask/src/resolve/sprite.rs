//! One file's art as sprites: cut into cells, timed, and with a sprite for each of its tags.

use crate::diagnostic::{Code, Diagnostic, count};
use crate::limits::Extent;
use crate::load::art::{Art, Frame, extent_of};
use crate::name::Name;
use crate::source::Spanned;

const DEFAULT_FRAME_MS: u16 = 100;

pub(crate) struct Sprite {
    pub name: Name,
    pub frames: Vec<Frame>,
    /// How long each frame shows.
    pub frame_ms: Vec<u16>,
}

impl Sprite {
    /// What messages call it. The one that `convert` makes may have no name.
    pub fn title(&self) -> String {
        format!(
            "`{}`",
            if self.name.is_empty() { &self.name.span.source.name } else { &self.name.value }
        )
    }

    /// Refuses a frame that it does not have. `called` is how the user named it.
    pub fn check_frame(&self, index: usize, called: &Name) -> Result<(), Diagnostic> {
        if index < self.frames.len() {
            return Ok(());
        }
        let message = format!(
            "there is no frame {index}: `{called}` has {}",
            count(self.frames.len(), "frame")
        );
        Err(Diagnostic::error(Code::Value, &called.span, message).help("frames count from 0"))
    }
}

/// The sprite with all of a file's frames, then one named `FILE-TAG` for each tag.
pub(crate) fn sprites(
    art: Art,
    cell: Option<&Spanned<[usize; 2]>>,
    given_ms: Option<&Spanned<Vec<u16>>>,
) -> Result<Vec<Sprite>, Diagnostic> {
    let Art { name, mut frames, frame_ms, tags, .. } = art;
    let drawn = frames.len();
    if let Some(cell) = cell {
        let sheets = (0..drawn).chain(tags.iter().flat_map(|tag| tag.frames.iter().copied()));
        let mut extent = Extent::default();
        sheets.for_each(|sheet| extent.add(extent_of(&frames[sheet..=sheet])));
        extent
            .cut(Some(cell.value))
            .check(&format!("cut into these cells, `{name}`"), &cell.span)?;
        let cells = frames.into_iter().map(|frame| cut(&frame, cell, &name));
        frames = cells.collect::<Result<Vec<_>, _>>()?.into_iter().flatten().collect();
    }
    // Only an image has tags or timing, and its frames are all one size.
    let cells = frames.len() / drawn.max(1);
    let frame_ms = match given_ms {
        Some(given) => timing(given, &name, frames.len())?,
        None if frame_ms.is_empty() => vec![DEFAULT_FRAME_MS; frames.len()],
        None => frame_ms.iter().flat_map(|&ms| std::iter::repeat_n(ms, cells)).collect(),
    };
    let tagged = tags.iter().map(|tag| {
        let played = tag.frames.iter().flat_map(|frame| frame * cells..(frame + 1) * cells);
        let (frames, frame_ms) = played.map(|at| (frames[at].clone(), frame_ms[at])).unzip();
        Sprite { name: name.span.holding(format!("{name}-{}", tag.name)), frames, frame_ms }
    });
    let mut sprites: Vec<Sprite> = tagged.collect();
    sprites.insert(0, Sprite { name, frames, frame_ms });
    Ok(sprites)
}

/// A sheet's cells, row by row.
fn cut(sheet: &Frame, cell: &Spanned<[usize; 2]>, name: &Name) -> Result<Vec<Frame>, Diagnostic> {
    let [width, height] = cell.value;
    if !sheet.width.is_multiple_of(width) || !sheet.height.is_multiple_of(height) {
        let message = format!(
            "`{name}` is {} x {}, which does not divide into cells of {width} x {height}",
            sheet.width, sheet.height
        );
        return Err(
            Diagnostic::error(Code::Value, &name.span, message).also(&cell.span, "the cell size")
        );
    }
    fn crop<T: Copy>(all: &[T], stride: usize, [x, y, width, height]: [usize; 4]) -> Vec<T> {
        let rows: Vec<&[T]> =
            all.chunks(stride).skip(y).take(height).map(|row| &row[x..x + width]).collect();
        rows.concat()
    }
    let corners = (0..sheet.height)
        .step_by(height)
        .flat_map(|y| (0..sheet.width).step_by(width).map(move |x| [x, y, width, height]));
    let cells = corners.map(|area| Frame {
        width,
        height,
        pixels: crop(&sheet.pixels, sheet.width, area),
        colors: crop(&sheet.colors, sheet.width, area),
    });
    Ok(cells.collect())
}

fn timing(given: &Spanned<Vec<u16>>, sprite: &Name, frames: usize) -> Result<Vec<u16>, Diagnostic> {
    if given.len() == frames {
        Ok(given.value.clone())
    } else if given.len() == 1 || frames <= 1 {
        Ok(vec![given[0]; frames])
    } else {
        let (listed, drawn) = (count(given.len(), "length"), count(frames, "frame"));
        let message = format!("`frame_ms` lists {listed}, but sprite `{sprite}` has {drawn}");
        Err(Diagnostic::error(Code::Value, &given.span, message)
            .help("give one length for each frame, or a single number for all of them"))
    }
}
