//! Finds the rectangles in which a frame differs from the one before, by recursive XY cut.

use std::ops::Range;

use crate::pixmap::Pixmap;

/// A rectangle is cut in two at a band of at least this many unchanged pixels. A smaller band costs
/// less than the header of another rectangle.
const LEAST_GAP: usize = 1024;

/// A rectangle of a frame that must be stored.
#[derive(Clone)]
pub(super) struct Change<'a> {
    pub columns: Range<usize>,
    pub rows: Range<usize>,
    /// `None` for the first frame.
    before: Option<&'a Pixmap<u32>>,
    now: &'a Pixmap<u32>,
}

/// Lists rectangles that do not overlap, and that hold every pixel that has changed.
pub(super) fn find<'a>(before: Option<&'a Pixmap<u32>>, now: &'a Pixmap<u32>) -> Vec<Change<'a>> {
    let whole = Change { columns: 0..now.size().width, rows: 0..now.size().height, before, now };
    let mut found: Vec<Change<'a>> = Vec::new();
    let mut uncut: Vec<Change<'a>> = vec![whole];
    while let Some(change) = uncut.pop() {
        let pieces = change.cut();
        match &pieces[..] {
            [only] => found.push(only.clone()),
            _ => uncut.extend(pieces.into_iter().rev()),
        }
    }
    found
}

impl<'a> Change<'a> {
    /// Lists one row's values. If `skips_unchanged` is set, those that have not changed are `None`.
    pub fn row(&self, y: usize, skips_unchanged: bool) -> impl Iterator<Item = Option<u32>> + 'a {
        let before = self.before.filter(|_| skips_unchanged).map(|it| self.part_of(it, y));
        let values = self.part_of(self.now, y).iter().enumerate();
        values.map(move |(x, &value)| before.is_none_or(|row| row[x] != value).then_some(value))
    }

    /// Lists the values of all the rows.
    pub fn values(&self, skips_unchanged: bool) -> impl Iterator<Item = Option<u32>> {
        self.rows.clone().flat_map(move |y| self.row(y, skips_unchanged))
    }

    fn part_of(&self, frame: &'a Pixmap<u32>, y: usize) -> &'a [u32] {
        &frame.pixels()[y * frame.size().width..][self.columns.clone()]
    }

    /// Trims unchanged edges, and cuts at each large gap between rows or, failing that, columns.
    fn cut(&self) -> Vec<Self> {
        let Some(before) = self.before else { return vec![self.clone()] };
        let mut changed_rows: Vec<usize> = Vec::new();
        let mut is_column_changed: Vec<bool> = vec![false; self.columns.len()];
        for y in self.rows.clone() {
            let (before, now) = (self.part_of(before, y), self.part_of(self.now, y));
            if before != now {
                changed_rows.push(y);
                for x in 0..now.len() {
                    is_column_changed[x] |= before[x] != now[x];
                }
            }
        }
        let columns = self.columns.clone().zip(is_column_changed);
        let changed_columns: Vec<usize> = columns.filter(|it| it.1).map(|it| it.0).collect();
        if changed_rows.is_empty() {
            return Vec::new();
        }

        let (columns, rows) = (span(&changed_columns), span(&changed_rows));
        let bands = between_gaps(&changed_rows, columns.len());
        if bands.len() > 1 {
            let piece = |rows| Self { columns: columns.clone(), rows, ..*self };
            return bands.into_iter().map(piece).collect();
        }
        let piece = |columns| Self { columns, rows: rows.clone(), ..*self };
        between_gaps(&changed_columns, rows.len()).into_iter().map(piece).collect()
    }
}

fn span(lines: &[usize]) -> Range<usize> {
    lines[0]..lines[lines.len() - 1] + 1
}

/// Joins changed lines of this length into bands, except across a gap that is worth leaving out.
fn between_gaps(lines: &[usize], length: usize) -> Vec<Range<usize>> {
    lines.chunk_by(|line, next| (next - line - 1) * length < LEAST_GAP).map(span).collect()
}
