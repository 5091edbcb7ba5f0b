//! One file's pixels in, and its sprites out: cut into cells, timed, and one more for each tag.

use crate::config::group::GroupConfig;
use crate::config::value::{Bounded, List};
use crate::diagnostic::{Code, Diagnostic, Diagnostics, count};
use crate::import::image::Tag;
use crate::limits::{self, Extent, OutOfMemory};
use crate::model::pixmap::Size;
use crate::model::sprite::{Frame, Pivot, Pixels, Sprite};
use crate::name::Name;
use crate::source::Spanned;
use crate::transform::cut;

const DEFAULT_FRAME_MS: u16 = 100;

/// What a file says of how its frames play. Only an image does, and its frames are all one size.
#[derive(Default)]
pub(super) struct Timeline {
    /// Empty if it does not say.
    pub frame_ms: Vec<u16>,
    pub tags: Vec<Tag>,
    /// Empty if it has none.
    pub pivots: Vec<Option<Pivot>>,
}

/// A sprite whose file has a fault keeps its name, so that nothing else reports it as missing.
pub(super) fn faulty(name: Name) -> Sprite {
    Sprite { name, frames: Vec::new() }
}

/// The sprite with all of a file's frames, then one named `FILE-TAG` for each tag.
pub(super) fn sprites(
    name: &Name,
    sheets: Vec<Pixels>,
    timeline: &Timeline,
    config: &GroupConfig,
) -> Result<Vec<Sprite>, Diagnostic> {
    let takes_tags = config.frames.only.is_none() && !config.frames.skips_tags;
    let tags: &[Tag] = if takes_tags { &timeline.tags } else { &[] };
    let sheet_count = sheets.len();
    let cells: Vec<Pixels> = match &config.cell {
        Some(cell) => cut_up(name, sheets, tags, cell)?,
        None => sheets,
    };
    let cells_per_sheet = cells.len() / sheet_count;

    let lengths: Vec<u16> = match &config.frame_ms {
        Some(given) => given_lengths(given, name, cells.len())?,
        None if timeline.frame_ms.is_empty() => vec![DEFAULT_FRAME_MS; cells.len()],
        None => (0..cells.len()).map(|cell| timeline.frame_ms[cell / cells_per_sheet]).collect(),
    };
    // A file's pivots are places on its whole canvas, which say nothing of a cell.
    let own_pivots: &[Option<Pivot>] = if cells_per_sheet == 1 { &timeline.pivots } else { &[] };
    let mut whole = Sprite { name: name.clone(), frames: Vec::with_capacity(cells.len()) };
    for (index, (pixels, ms)) in cells.into_iter().zip(lengths).enumerate() {
        let pivot = match config.pivot {
            Some(given) => Some(given.in_frame(pixels.size())),
            None => own_pivots.get(index).copied().flatten(),
        };
        whole.frames.push(Frame { pixels, ms, pivot });
    }
    if let Some(index) = &config.frames.only {
        check_frame(&whole, index, name)?;
        whole.frames = vec![whole.frames.swap_remove(index.value)];
    }
    check_size(&whole, config)?;

    let mut sprites: Vec<Sprite> = Vec::new();
    for tag in tags {
        let cells_of = |sheet: &usize| &whole.frames[sheet * cells_per_sheet..][..cells_per_sheet];
        let frames = tag.frames.iter().flat_map(cells_of).cloned().collect();
        sprites.push(Sprite { name: name.span.with(format!("{name}-{}", tag.name)), frames });
    }
    sprites.insert(0, whole);
    Ok(sprites)
}

/// Gives each sprite that `pivots` names its own.
pub(super) fn set_pivots(
    sprites: &mut [Sprite],
    config: &GroupConfig,
    diagnostics: &mut Diagnostics,
) {
    let Some(pivots) = &config.pivots else { return };
    for (name, given) in pivots.iter() {
        let found = name.find("sprite", sprites.iter().map(|sprite| &sprite.name));
        let Some(index) = diagnostics.ok(found) else { continue };
        for frame in &mut sprites[index].frames {
            frame.pivot = Some(given.in_frame(frame.size()));
        }
    }
}

/// Refuses a frame that a sprite does not have. `called` is how the user named the sprite.
pub(crate) fn check_frame(
    sprite: &Sprite,
    index: &Spanned<usize>,
    called: &str,
) -> Result<(), Diagnostic> {
    if index.value < sprite.frames.len() {
        return Ok(());
    }
    let frames = count(sprite.frames.len(), "frame");
    let message = format!("there is no frame {index}: `{called}` has {frames}");
    Err(Diagnostic::error(Code::Value, &index.span, message).help("frames count from 0"))
}

fn cut_up(
    name: &Name,
    sheets: Vec<Pixels>,
    tags: &[Tag],
    cell: &Spanned<Size>,
) -> Result<Vec<Pixels>, Diagnostic> {
    let tagged = tags.iter().flat_map(|tag| &tag.frames).map(|&sheet| &sheets[sheet]);
    let mut extent = Extent::default();
    for sheet in sheets.iter().chain(tagged) {
        extent.add(Extent { sprites: 0, frames: 1, pixels: sheet.size().area() as u64 });
    }
    extent.cut(cell.area()).check(&format!("cut into these cells, `{name}`"), &cell.span)?;

    let mut cells: Vec<Pixels> = Vec::new();
    for sheet in sheets {
        let size = sheet.size();
        if !size.width.is_multiple_of(cell.width) || !size.height.is_multiple_of(cell.height) {
            let message = format!("`{name}` is {size}, which does not divide into cells of {cell}");
            let error = Diagnostic::error(Code::Value, &name.span, message);
            return Err(error.also(&cell.span, "the cell size"));
        }
        cells.extend(cells_of(&sheet, cell.value).map_err(|_| limits::no_room(&name.span))?);
    }
    Ok(cells)
}

fn cells_of(sheet: &Pixels, cell: Size) -> Result<Vec<Pixels>, OutOfMemory> {
    Ok(match sheet {
        Pixels::Inks(values) => cut::cells(values, cell)?.into_iter().map(Pixels::Inks).collect(),
        Pixels::Direct(colors) => {
            cut::cells(colors, cell)?.into_iter().map(Pixels::Direct).collect()
        }
    })
}

fn given_lengths(
    given: &Spanned<List<Bounded<u16, 1, 65535>>>,
    sprite: &Name,
    frames: usize,
) -> Result<Vec<u16>, Diagnostic> {
    if given.len() == frames {
        return Ok(given.iter().map(|ms| ms.0).collect());
    }
    if given.len() == 1 || frames == 1 {
        return Ok(vec![given[0].0; frames]);
    }
    let listed = count(given.len(), "length");
    let drawn = count(frames, "frame");
    let message = format!("`frame_ms` lists {listed}, but sprite `{sprite}` has {drawn}");
    Err(Diagnostic::error(Code::Value, &given.span, message)
        .help("give one length for each frame, or a single number for all of them"))
}

/// The first frame speaks for all: an image's are of one size, and a grid's were each measured as
/// it was read.
fn check_size(sprite: &Sprite, config: &GroupConfig) -> Result<(), Diagnostic> {
    let size = sprite.frames[0].size();
    let Some(wanted) = config.size.as_ref().filter(|wanted| wanted.value != size) else {
        return Ok(());
    };
    let message = format!("`{}` is {size}, not {wanted}", sprite.name);
    Err(Diagnostic::error(Code::Value, &sprite.name.span, message)
        .also(&wanted.span, "the group's size"))
}
