//! An outline in, and its pixels at one bit out.
//!
//! Cutting a smooth glyph at half coverage breaks its thin strokes. Hints are written for
//! TrueType's own rules instead: a pixel is set if its centre is inside, and a stroke that passes
//! between two centres sets the nearer one, which is called dropout control.

use super::shape::Edge;
use crate::model::pixmap::{Pixmap, Size};

/// A stroke that is thinner than this where it is crossed is the tip of a curve or of a corner.
const THINNEST_STROKE: f32 = 0.2;

/// The indices of a point's coordinates.
const X: usize = 0;
const Y: usize = 1;

pub(super) fn fill(edges: &[Edge], size: Size) -> Pixmap<u8> {
    let mut pixels: Vec<u8> = vec![0; size.area()];
    let rows: Vec<Vec<Span>> = (0..size.height).map(|y| spans(edges, X, y)).collect();
    for (row, spans) in pixels.chunks_mut(size.width).zip(&rows) {
        for span in spans {
            row[span.centers(size.width)].fill(u8::MAX);
        }
    }
    for (y, spans) in rows.iter().enumerate() {
        mend(spans, size.width, &mut pixels, |x| y * size.width + x);
    }
    for x in 0..size.width {
        mend(&spans(edges, Y, x), size.height, &mut pixels, |y| y * size.width + x);
    }
    Pixmap::new(size, pixels)
}

/// A part of a row or a column that is inside the outline.
struct Span {
    start: f32,
    end: f32,
}

impl Span {
    /// The pixels whose centres it covers, of so many.
    fn centers(&self, count: usize) -> std::ops::Range<usize> {
        let end = ((self.end + 0.5).floor() as usize).min(count);
        ((self.start - 0.5).ceil() as usize).min(end)..end
    }
}

/// Where the line through the centres of one row or column is inside, by the non-zero rule.
fn spans(edges: &[Edge], along: usize, line: usize) -> Vec<Span> {
    let across = X + Y - along;
    let level = line as f32 + 0.5;
    let mut crossings: Vec<(f32, i32)> = Vec::new();
    for [from, to] in edges {
        let is_rising = from[across] <= level;
        if is_rising != (to[across] <= level) {
            let share = (level - from[across]) / (to[across] - from[across]);
            let place = from[along] + share * (to[along] - from[along]);
            crossings.push((place, if is_rising { 1 } else { -1 }));
        }
    }
    crossings.sort_by(|a, b| a.0.total_cmp(&b.0));

    let mut spans: Vec<Span> = Vec::new();
    let mut winding = 0;
    let mut start = 0.0;
    for (place, turn) in crossings {
        if winding == 0 {
            start = place;
        }
        winding += turn;
        if winding == 0 {
            spans.push(Span { start, end: place });
        }
    }
    spans
}

/// Sets a pixel for each stroke of one line that has none. `index` finds that line's pixels.
fn mend(spans: &[Span], count: usize, pixels: &mut [u8], index: impl Fn(usize) -> usize) {
    for span in spans.iter().filter(|span| span.end - span.start >= THINNEST_STROKE) {
        let centers = span.centers(count);
        let mut neighbours = centers.start.saturating_sub(1)..count.min(centers.start + 1);
        if centers.is_empty() && neighbours.all(|at| pixels[index(at)] == 0) {
            let nearest = span.start.midpoint(span.end) as usize;
            pixels[index(nearest.min(count - 1))] = u8::MAX;
        }
    }
}
