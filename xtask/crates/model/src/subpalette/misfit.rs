//! Explains why some tiles have no sub-palette: draws them, and finds the cheapest colours to
//! repaint so that they would have one.

use std::collections::HashMap;

use super::color_set::ColorSet;
use super::pack::pack;
use super::problem::{MOST, Room, Tenant, TilePixels};
use crate::color::Rgb;
use crate::diagnostic::{Code, Diagnostic, count};
use crate::source::Span;
use crate::vision::oklab_distance_from;

/// The characters that stand for colours in the picture, and the one for any more.
const LETTERS: &[u8] = b"abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789";
const ANY_OTHER: char = '?';
/// The picture's width in characters, and the most rows or columns that it shows of a tile.
const WIDTH: usize = 72;
const LARGEST_TILE: usize = 32;
/// Advice is worked out for this many tiles. With more, the art needs reducing anyway.
const MOST_ADVISED: usize = 100;

/// The tiles that have no sub-palette.
pub struct Misfit {
    room: Room,
    colors: Vec<Rgb>,
    /// How many tiles are at fault, which may be more than `faults` lists.
    count: usize,
    faults: Vec<Fault>,
    /// The most colours in one tile.
    most_colors: usize,
    /// How many sub-palettes would do, if that is a number that can be asked for.
    pub needed: Option<usize>,
}

struct Fault {
    tile: usize,
    pixels: TilePixels,
    repaints: Vec<Repaint>,
}

/// A colour of a tile that is to become another.
#[derive(Clone, Copy)]
struct Repaint {
    from: u8,
    to: u8,
    pixels: usize,
    /// The pixels times the square of how far they move in Oklab.
    cost: f64,
}

impl Misfit {
    /// `sets` has each tile's colours, and `palettes` are the nearest that they came to fitting.
    pub(super) fn new(
        tiles: &[Tenant],
        sets: &[ColorSet],
        mut palettes: Vec<ColorSet>,
        room: Room,
        colors: &[Rgb],
    ) -> Self {
        let capacity = room.capacity();
        let most_colors = sets.iter().map(|set| set.len()).max().unwrap_or(0);
        let at_fault = (0..tiles.len()).filter(|&tile| !sets[tile].is_within_any(&palettes));
        // A tile with too many colours is the plainer fault, so those come first.
        let (mut at_fault, others): (Vec<usize>, Vec<usize>) =
            at_fault.partition(|&tile| sets[tile].len() > capacity);
        at_fault.extend(others);

        let mut faults: Vec<Fault> = Vec::new();
        for &tile in at_fault.iter().take(MOST_ADVISED) {
            if palettes.len() < room.most && palettes.iter().all(|it| !it.is_empty()) {
                palettes.push(ColorSet::default());
            }
            let repaints = move_in(&tiles[tile], &mut palettes, capacity, colors);
            faults.push(Fault { tile, pixels: tiles[tile].pixels.clone(), repaints });
        }

        let ample = (most_colors <= capacity).then(|| pack(sets, capacity, MOST, &[]));
        let ample = ample.filter(|ample| sets.iter().all(|set| set.is_within_any(ample)));
        let needed = ample.map(|ample| ample.len());
        Self { room, colors: colors.to_vec(), count: at_fault.len(), faults, most_colors, needed }
    }

    /// Returns true if some tile has more colours than any sub-palette holds.
    pub fn has_crowded_tile(&self) -> bool {
        self.most_colors > self.room.capacity()
    }

    /// Returns the index of the first tile at fault.
    pub fn first_tile(&self) -> usize {
        self.faults[0].tile
    }

    /// Builds the error. `subject` names the art, `noun` is what its tiles are called, and `place`
    /// says where a tile is, as in "at (8, 16)".
    pub fn explain(
        &self,
        span: &Span,
        subject: &str,
        noun: &str,
        place: &dyn Fn(usize) -> String,
    ) -> Diagnostic {
        let Room { most, .. } = self.room;
        let capacity = count(self.room.capacity(), "colour");
        let message = match self.needed {
            _ if self.has_crowded_tile() => format!(
                "{subject} has up to {} colours in one {noun}, and a palette holds {capacity}",
                self.most_colors
            ),
            Some(needed) if needed > most => {
                format!("{subject} takes {needed} palettes of {capacity}, and may have {most}")
            }
            _ => format!("{subject} does not fit in {} of {capacity}", count(most, "palette")),
        };

        let mut key = Key::default();
        let mut error = Diagnostic::error(Code::Palettes, span, message);
        error = error.picture(self.picture(&mut key));
        let at_fault = count(self.count, noun);
        error = error.note(match self.count > self.faults.len() {
            true => format!("{at_fault} must change; the cheapest merges for the first are:"),
            false => format!("{at_fault} must change; the cheapest merges that make it fit are:"),
        });
        let name = |value: u8| match key.letters.get(&value) {
            Some(letter) => format!("{} ({letter})", self.colors[usize::from(value)]),
            None => self.colors[usize::from(value)].to_string(),
        };
        for (number, Fault { tile, repaints, .. }) in self.faults.iter().enumerate() {
            let each = repaints.iter().map(|&Repaint { from, to, pixels, .. }| {
                format!("{} of {} into {}", count(pixels, "pixel"), name(from), name(to))
            });
            let merges = Vec::from_iter(each).join(", ");
            let merges = if merges.is_empty() { "none, after those above" } else { &merges };
            error = error.note(format!("{noun} {}, {}: {merges}", number + 1, place(*tile)));
        }
        error
    }

    /// Says which keys would make the tiles of a map fit, if it may have `most` sub-palettes.
    pub fn advice(&self, span: &Span, most: usize) -> String {
        let reduce = format!("repaint them, or let {} merge colours", span.setting("reduce", true));
        match self.needed.filter(|&needed| needed <= most) {
            Some(needed) => format!("{reduce}; or set {}", span.setting("subpalettes", needed)),
            None => reduce,
        }
    }

    /// Draws as many of the tiles as fit side by side, as character grids, above a key.
    fn picture(&self, key: &mut Key) -> Vec<String> {
        let mut lines: Vec<String> = vec![String::new()];
        let mut left = 0;
        for (number, Fault { pixels, .. }) in self.faults.iter().enumerate() {
            let width = pixels.size().width.min(LARGEST_TILE);
            if left + width > WIDTH {
                break;
            }
            let rows = pixels.rows().take(LARGEST_TILE).map(|row| key.spell(&row[..width]));
            for (y, text) in [(number + 1).to_string()].into_iter().chain(rows).enumerate() {
                lines.resize(lines.len().max(y + 1), String::new());
                lines[y] = format!("{:left$}{text}", lines[y]);
            }
            left += width + 2;
        }

        let entry =
            |value: &u8| format!("{} {}", key.letters[value], self.colors[usize::from(*value)]);
        let entries: Vec<String> = key.order.iter().map(entry).collect();
        lines.extend(entries.chunks(WIDTH / "a #RRGGBB  ".len()).map(|line| line.join("  ")));
        lines
    }
}

/// The letters that the picture's colours have been given.
#[derive(Default)]
struct Key {
    letters: HashMap<u8, char>,
    order: Vec<u8>,
}

impl Key {
    fn spell(&mut self, row: &[Option<u8>]) -> String {
        row.iter().map(|pixel| pixel.map_or('.', |value| self.letter(value))).collect()
    }

    fn letter(&mut self, value: u8) -> char {
        if let (false, Some(&next)) =
            (self.letters.contains_key(&value), LETTERS.get(self.order.len()))
        {
            self.letters.insert(value, next.into());
            self.order.push(value);
        }
        self.letters.get(&value).copied().unwrap_or(ANY_OTHER)
    }
}

/// Puts a tile in the sub-palette where that costs least, and returns what must be repainted.
fn move_in(
    tile: &Tenant,
    palettes: &mut [ColorSet],
    capacity: usize,
    colors: &[Rgb],
) -> Vec<Repaint> {
    let cost = |repaints: &[Repaint]| repaints.iter().map(|it| it.cost).sum::<f64>();
    let ways =
        palettes.iter_mut().map(|palette| (squeeze(tile, *palette, capacity, colors), palette));
    let best = ways.min_by(|((one, _), _), ((other, _), _)| cost(one).total_cmp(&cost(other)));
    let ((repaints, grown), palette) = best.expect("a packing has a palette");
    *palette = grown;
    repaints
}

/// Merges a tile's cheapest colour into its nearest, until the rest fit in a sub-palette. Returns
/// the merges, and the sub-palette with the rest added.
fn squeeze(
    tile: &Tenant,
    palette: ColorSet,
    capacity: usize,
    colors: &[Rgb],
) -> (Vec<Repaint>, ColorSet) {
    let mut pixels = [0; 256];
    for &value in tile.pixels.pixels().iter().flatten() {
        pixels[usize::from(value)] += 1;
    }
    let nearest = |from: u8, among: ColorSet| {
        let away = oklab_distance_from(colors[usize::from(from)]);
        let pixels = pixels[usize::from(from)];
        let repaint = |to: u8| {
            let distance = f64::from(away(colors[usize::from(to)]));
            Repaint { from, to, pixels, cost: pixels as f64 * distance * distance }
        };
        let others = among.iter().filter(|&to| to != from).map(repaint);
        others.min_by(|one, other| one.cost.total_cmp(&other.cost))
    };

    let own = ColorSet::of_tile(&tile.pixels);
    let mut kept = palette | own;
    let mut costs: Vec<Repaint> =
        (own - palette).iter().filter_map(|it| nearest(it, kept)).collect();
    while kept.len() > capacity {
        let cheapest = (0..costs.len()).min_by(|&a, &b| costs[a].cost.total_cmp(&costs[b].cost));
        let gone = costs.swap_remove(cheapest.expect("the sub-palette fits without the tile")).from;
        kept = kept - ColorSet::from_iter([gone]);
        for repaint in costs.iter_mut().filter(|repaint| repaint.to == gone) {
            *repaint = nearest(repaint.from, kept).unwrap_or(*repaint);
        }
    }
    ((own - kept).iter().filter_map(|from| nearest(from, kept)).collect(), kept)
}
