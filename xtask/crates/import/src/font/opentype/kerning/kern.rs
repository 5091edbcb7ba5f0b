//! Reads the `kern` table, which fonts had before `GPOS`. Its subtables add up.

use std::collections::BTreeMap;

use gridsprite_model::limits;
use skrifa::GlyphId;
use skrifa::raw::tables::kern::{Kern, Subtable, SubtableKind};

use super::pairs::{Fault, Pairs};

/// Flags a subtable that holds limits for justifying text, and no kerning.
const MINIMUM: u16 = 1 << 1;
/// Flags a subtable whose values replace the sums so far.
const OVERRIDE: u16 = 1 << 3;

type Characters = BTreeMap<GlyphId, Vec<char>>;
/// The units of kerning between two glyphs.
type Units = BTreeMap<(GlyphId, GlyphId), i32>;

pub(super) fn add(
    table: &Kern<'_>,
    glyphs: &[(char, GlyphId)],
    pairs: &mut Pairs,
) -> Result<(), Fault> {
    let mut characters = Characters::new();
    for &(character, id) in glyphs {
        characters.entry(id).or_default().push(character);
    }
    let mut sums = Units::new();
    for subtable in table.subtables() {
        let subtable = subtable?;
        let flags = match &subtable {
            Subtable::Ot(subtable) => subtable.coverage(),
            Subtable::Aat(_) => 0,
        };
        let is_along_line = subtable.is_horizontal() && !subtable.is_cross_stream();
        if !is_along_line || subtable.is_variable() || flags & MINIMUM != 0 {
            continue;
        }
        for (pair, units) in read(subtable.kind()?, &characters, pairs)? {
            let sum = sums.entry(pair).or_default();
            *sum = if flags & OVERRIDE != 0 { units } else { sum.saturating_add(units) };
        }
    }
    for ((left, right), units) in sums {
        for &first in &characters[&left] {
            pairs.spend(characters[&right].len())?;
            for &second in &characters[&right] {
                pairs.add(first, second, units as f32 * pairs.scale)?;
            }
        }
    }
    Ok(())
}

/// Reads what one subtable says of the wanted glyphs.
fn read(kind: SubtableKind<'_>, wanted: &Characters, pairs: &mut Pairs) -> Result<Units, Fault> {
    match kind {
        SubtableKind::Format0(list) => {
            let all = list.pairs().iter();
            let all = all.map(|it| ((it.left().into(), it.right().into()), it.value().into()));
            let is_wanted = |id: &GlyphId| wanted.contains_key(id);
            Ok(all.filter(|((left, right), _)| is_wanted(left) && is_wanted(right)).collect())
        }
        SubtableKind::Format1(_) => Err(Fault::Unsupported("a state machine in `kern`")),
        SubtableKind::Format2(classes) => ask_each(wanted, pairs, |a, b| classes.kerning(a, b)),
        SubtableKind::Format3(classes) => ask_each(wanted, pairs, |a, b| classes.kerning(a, b)),
    }
}

/// Asks a subtable of classes about every pair.
fn ask_each(
    wanted: &Characters,
    pairs: &mut Pairs,
    kerning: impl Fn(GlyphId, GlyphId) -> Option<i32>,
) -> Result<Units, Fault> {
    pairs.spend(wanted.len().saturating_mul(wanted.len()))?;
    let mut found = Units::new();
    for &left in wanted.keys() {
        let row = wanted.keys().filter_map(|&right| Some(((left, right), kerning(left, right)?)));
        found.extend(row.filter(|(_, units)| *units != 0));
        if found.len() > limits::KERNING_PAIRS {
            return Err(Fault::TooMuch);
        }
    }
    Ok(found)
}
