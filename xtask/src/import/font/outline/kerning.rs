//! A font and some of its characters in, and the kerning between those out.
//!
//! A shaper would have to be run on every pair. The tables say which glyphs are kerned at all, and
//! in a large font those are few.

use std::collections::{BTreeMap, BTreeSet};

use skrifa::raw::tables::gpos::{Gpos, PairPos, PairPosFormat2, PairSet, PositionSubtables};
use skrifa::raw::tables::kern::SubtableKind;
use skrifa::raw::tables::layout::ClassDef;
use skrifa::raw::types::GlyphId16;
use skrifa::raw::{ReadError, TableProvider};
use skrifa::{FontRef, GlyphId, Tag};

use crate::limits;
use crate::model::font::KerningPair;

const KERN: Tag = Tag::new(b"kern");
/// How often subtables may be asked, which bounds the time that a font can take.
const MOST_QUESTIONS: usize = 200_000_000;

pub(super) enum Fault {
    Damaged(ReadError),
    TooMuch,
}

impl From<ReadError> for Fault {
    fn from(error: ReadError) -> Self {
        Self::Damaged(error)
    }
}

/// The subtables of one of GPOS's lookups. The first that has a pair decides it.
type Lookup<'a> = Vec<PairPos<'a>>;

/// What one subtable says of the pairs that start with one glyph.
enum Row<'a> {
    ByGlyph(PairSet<'a>),
    ByClass { table: PairPosFormat2<'a>, class: u16, columns: ClassDef<'a> },
}

/// Collects pairs in whole pixels.
struct Pairs {
    scale: f32,
    list: Vec<KerningPair>,
    questions: usize,
}

/// `scale` is the pixels to one of the font's units.
pub(super) fn pairs(
    font: &FontRef<'_>,
    glyphs: &[(char, GlyphId)],
    scale: f32,
) -> Result<Vec<KerningPair>, Fault> {
    let mut pairs = Pairs { scale, list: Vec::new(), questions: 0 };
    let scripts = match font.gpos() {
        Err(ReadError::TableIsMissing(_)) => BTreeSet::new(),
        gpos => lookups_by_script(&gpos?)?,
    };
    if scripts.is_empty() {
        pairs.add_old_table(font, glyphs)?;
    }
    // A pair belongs to one script, and no text is kerned by two.
    for numbers in scripts {
        pairs.add_script(&lookups(&font.gpos()?, &numbers)?, glyphs)?;
        pairs.list.sort_by_key(|pair| (pair.first, pair.second));
        pairs.list.dedup_by_key(|pair| (pair.first, pair.second));
    }
    Ok(pairs.list)
}

/// The numbers of the lookups that kern each script's default language. Most scripts share theirs.
fn lookups_by_script(gpos: &Gpos<'_>) -> Result<BTreeSet<BTreeSet<u16>>, ReadError> {
    let mut all: BTreeSet<BTreeSet<u16>> = BTreeSet::new();
    let (scripts, features) = match (gpos.script_list(), gpos.feature_list()) {
        (Err(ReadError::NullOffset), _) | (_, Err(ReadError::NullOffset)) => return Ok(all),
        (scripts, features) => (scripts?, features?),
    };
    for record in scripts.script_records() {
        let Some(language) = record.script(scripts.offset_data())?.default_lang_sys() else {
            continue;
        };
        let mut numbers: BTreeSet<u16> = BTreeSet::new();
        for index in language?.feature_indices() {
            let feature = features.feature_records().get(usize::from(index.get()));
            let Some(feature) = feature.filter(|feature| feature.feature_tag() == KERN) else {
                continue;
            };
            let feature = feature.feature(features.offset_data())?;
            numbers.extend(feature.lookup_list_indices().iter().map(|number| number.get()));
        }
        if !numbers.is_empty() {
            all.insert(numbers);
        }
    }
    Ok(all)
}

/// Those that kern pairs. Any other needs more context than a device has.
fn lookups<'a>(gpos: &Gpos<'a>, numbers: &BTreeSet<u16>) -> Result<Vec<Lookup<'a>>, ReadError> {
    let list = gpos.lookup_list()?.lookups();
    let mut lookups: Vec<Lookup<'a>> = Vec::new();
    for &number in numbers {
        if let PositionSubtables::Pair(subtables) = list.get(number.into())?.subtables()? {
            lookups.push(subtables.iter().collect::<Result<_, _>>()?);
        }
    }
    Ok(lookups)
}

impl Pairs {
    fn add(&mut self, first: char, second: char, units: i32) -> Result<(), Fault> {
        let most = limits::GLYPH_SIDE;
        let amount = ((units as f32 * self.scale).round() as i32).clamp(-most, most);
        if amount != 0 {
            self.list.push(KerningPair { first, second, amount });
        }
        // One script's pairs may repeat all those before them.
        if self.list.len() > 2 * limits::KERNING_PAIRS { Err(Fault::TooMuch) } else { Ok(()) }
    }

    fn ask(&mut self, questions: usize) -> Result<(), Fault> {
        self.questions += questions;
        if self.questions > MOST_QUESTIONS { Err(Fault::TooMuch) } else { Ok(()) }
    }

    fn add_script(
        &mut self,
        lookups: &[Lookup<'_>],
        glyphs: &[(char, GlyphId)],
    ) -> Result<(), Fault> {
        for &(first, id) in glyphs {
            let mut rows: Vec<Vec<Row<'_>>> = Vec::new();
            for lookup in lookups {
                let covering =
                    lookup.iter().filter_map(|subtable| Row::of(subtable, id).transpose());
                let covering: Vec<Row<'_>> = covering.collect::<Result<_, _>>()?;
                self.ask(lookup.len() + covering.len() * glyphs.len())?;
                if !covering.is_empty() {
                    rows.push(covering);
                }
            }
            for &(second, id) in if rows.is_empty() { &[] } else { glyphs } {
                let of_lookups =
                    rows.iter().filter_map(|rows| rows.iter().find_map(|row| row.units(id)));
                self.add(first, second, of_lookups.map(i32::from).fold(0, i32::saturating_add))?;
            }
        }
        Ok(())
    }

    /// From the `kern` table, which fonts had before GPOS. Only its lists of pairs are in use.
    fn add_old_table(
        &mut self,
        font: &FontRef<'_>,
        glyphs: &[(char, GlyphId)],
    ) -> Result<(), Fault> {
        let table = match font.kern() {
            Err(ReadError::TableIsMissing(_)) => return Ok(()),
            table => table?,
        };
        let mut characters: BTreeMap<GlyphId, Vec<char>> = BTreeMap::new();
        for &(character, id) in glyphs {
            characters.entry(id).or_default().push(character);
        }
        let of = |id: GlyphId16| characters.get(&id.into()).into_iter().flatten().copied();
        for subtable in table.subtables() {
            let subtable = subtable?;
            let is_plain =
                subtable.is_horizontal() && !subtable.is_cross_stream() && !subtable.is_variable();
            let (true, SubtableKind::Format0(list)) = (is_plain, subtable.kind()?) else {
                continue;
            };
            for pair in list.pairs() {
                for first in of(pair.left()) {
                    self.ask(of(pair.right()).count())?;
                    of(pair.right())
                        .try_for_each(|second| self.add(first, second, pair.value().into()))?;
                }
            }
        }
        Ok(())
    }
}

impl<'a> Row<'a> {
    fn of(subtable: &PairPos<'a>, first: GlyphId) -> Result<Option<Self>, ReadError> {
        Ok(match subtable {
            PairPos::Format1(table) => match table.coverage()?.get(first) {
                Some(index) => Some(Self::ByGlyph(table.pair_sets().get(index as usize)?)),
                None => None,
            },
            PairPos::Format2(table) if table.coverage()?.get(first).is_some() => {
                Some(Self::ByClass {
                    table: table.clone(),
                    class: table.class_def1()?.get(first) as u16,
                    columns: table.class_def2()?,
                })
            }
            // The other formats are for fonts of over 65,535 glyphs.
            _ => None,
        })
    }

    fn units(&self, second: GlyphId) -> Option<i16> {
        let advance = match self {
            Self::ByGlyph(set) => {
                set.find_pair_value_record(second.try_into().ok()?)?.value_record1().x_advance()
            }
            Self::ByClass { table, class, columns } => {
                table.value_record_refs(*class, columns.get(second) as u16)?[0].x_advance()
            }
        };
        Some(advance.unwrap_or(0))
    }
}
