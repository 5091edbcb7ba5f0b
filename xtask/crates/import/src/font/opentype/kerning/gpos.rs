//! Reads the pairs of the `kern` feature in `GPOS`.

use std::collections::BTreeSet;

use skrifa::instance::{Location, NormalizedCoord};
use skrifa::raw::tables::gpos::{
    Gpos, PairPos, PairPosFormat2, PairSet, PositionSubtables, ValueRecord,
};
use skrifa::raw::tables::layout::{ClassDef, DeviceOrVariationIndex};
use skrifa::raw::tables::variations::ItemVariationStore;
use skrifa::raw::{ReadError, TableProvider};
use skrifa::{FontRef, GlyphId, Tag};

use super::pairs::{KerningError, PairCollector};

const KERN: Tag = Tag::new(b"kern");

/// The subtables of one lookup. The first subtable that has a pair gives its value.
type Lookup<'a> = Vec<PairPos<'a>>;

/// One subtable's data for the pairs that start with one glyph.
enum PairRow<'a> {
    ByGlyph(PairSet<'a>),
    ByClass { table: PairPosFormat2<'a>, class: u16, columns: ClassDef<'a> },
}

/// Turns a pair's values into pixels, for one size and weight.
struct ValueScaler<'a> {
    size: u16,
    scale: f32,
    variations: Option<ItemVariationStore<'a>>,
    coords: &'a [NormalizedCoord],
}

/// Adds the pairs of the `kern` feature, and returns whether the font has that feature.
pub(super) fn add(
    font: &FontRef<'_>,
    glyphs: &[(char, GlyphId)],
    size: u16,
    location: &Location,
    pairs: &mut PairCollector,
) -> Result<bool, KerningError> {
    let gpos = match font.gpos() {
        Err(ReadError::TableIsMissing(_)) => return Ok(false),
        gpos => gpos?,
    };
    let variations = font.gdef().ok().and_then(|gdef| gdef.item_var_store()).transpose()?;
    let scaler = ValueScaler { size, scale: pairs.scale, variations, coords: location.coords() };
    let scripts = lookups_by_script(&gpos)?;
    // Text is kerned by one script only, so a pair that several scripts have is not summed.
    for numbers in &scripts {
        add_script(&lookups(&gpos, numbers)?, glyphs, &scaler, pairs)?;
        pairs.remove_duplicates();
    }
    Ok(!scripts.is_empty())
}

/// Lists, for each script, the indices of the lookups that kern its default language. Most scripts
/// share the same lookups, and each distinct set is listed once.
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

/// Reads the lookups that adjust pairs. Other kinds need more context than a device has.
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

fn add_script(
    lookups: &[Lookup<'_>],
    glyphs: &[(char, GlyphId)],
    scaler: &ValueScaler<'_>,
    pairs: &mut PairCollector,
) -> Result<(), KerningError> {
    for &(first, id) in glyphs {
        let mut rows: Vec<Vec<PairRow<'_>>> = Vec::new();
        for lookup in lookups {
            let covering =
                lookup.iter().filter_map(|subtable| PairRow::of(subtable, id).transpose());
            let covering: Vec<PairRow<'_>> = covering.collect::<Result<_, _>>()?;
            pairs.count_queries(lookup.len() + covering.len() * glyphs.len())?;
            if !covering.is_empty() {
                rows.push(covering);
            }
        }
        if rows.is_empty() {
            continue;
        }
        for &(second, id) in glyphs {
            let values = rows.iter().filter_map(|rows| rows.iter().find_map(|row| row.values(id)));
            pairs.add(first, second, values.map(|values| scaler.gap(&values)).sum())?;
        }
    }
    Ok(())
}

impl<'a> PairRow<'a> {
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

    /// Finds the adjustments to the first glyph and to the second.
    fn values(&self, second: GlyphId) -> Option<[ValueRecord<'a>; 2]> {
        match self {
            Self::ByGlyph(set) => {
                let record = set.find_pair_value_record(second.try_into().ok()?)?;
                Some([*record.value_record1(), *record.value_record2()])
            }
            Self::ByClass { table, class, columns } => {
                table.value_record_refs(*class, columns.get(second) as u16)
            }
        }
    }
}

impl ValueScaler<'_> {
    /// Measures how far a pair's values move its glyphs apart.
    fn gap(&self, [first, second]: &[ValueRecord<'_>; 2]) -> f32 {
        self.pixels(first.x_advance(), first.x_advance_device())
            - self.pixels(first.x_placement(), first.x_placement_device())
            + self.pixels(second.x_placement(), second.x_placement_device())
    }

    /// Scales a value, and applies its correction for this size or this weight.
    fn pixels(
        &self,
        units: Option<i16>,
        correction: Option<Result<DeviceOrVariationIndex<'_>, ReadError>>,
    ) -> f32 {
        let correction = match correction.and_then(Result::ok) {
            Some(DeviceOrVariationIndex::Device(device)) => device.delta_for_ppem(self.size) as f32,
            Some(DeviceOrVariationIndex::VariationIndex(index)) => {
                let store = self.variations.as_ref();
                let delta = store.and_then(|store| store.compute_delta(index.into(), self.coords));
                delta.map_or(0.0, |delta| delta.to_f64() as f32 * self.scale)
            }
            None => 0.0,
        };
        f32::from(units.unwrap_or(0)) * self.scale + correction
    }
}
