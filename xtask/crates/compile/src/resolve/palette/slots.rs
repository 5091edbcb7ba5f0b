//! Puts a palette file's `[slots]` and `[ramps]` among the slots that it inherits.
//!
//! A key that is a number is that slot. A key that is a name is the inherited slot or the ramp's
//! step of that name. In a palette that extends none, any other name takes the lowest number that is
//! free. New steps of ramps come last.

use std::collections::BTreeMap;

use gridsprite_model::diagnostic::{Code, Diagnostic, Diagnostics};
use gridsprite_model::display::Display;
use gridsprite_model::limits;
use gridsprite_model::name::Name;
use gridsprite_model::palette::{ColorName, Palette, Slot, SlotEntry, check_name};
use gridsprite_model::ramp::ramp;
use gridsprite_model::source::{Span, Spanned};

use super::colors::Colors;
use crate::config::palette::{PaletteBody, RampConfig};

/// The slots that a file sets, each with the span of its key.
#[derive(Default)]
struct OwnSlots(BTreeMap<usize, (Span, SlotEntry)>);

/// Adds a file's slots and ramps to a palette that so far has only what it inherits.
pub(super) fn set(
    palette: &mut Palette,
    body: &PaletteBody,
    colors: &mut Colors<'_>,
    diagnostics: &mut Diagnostics,
) -> Option<()> {
    let written = body.slots.iter().map(|(key, slot)| Ok((key, colors.slot(slot)?)));
    let written = diagnostics.all(written);
    let new_steps = add_ramps(palette, body, colors, diagnostics);
    let (written, mut new_steps) = (written?, new_steps?);

    let (mut own, mut changed_steps) = (OwnSlots::default(), OwnSlots::default());
    let mut new_names: Vec<(Name, SlotEntry)> = Vec::new();
    diagnostics.all(written.into_iter().map(|(key, entry)| {
        let name = match &key.value {
            ColorName::Slot(slot) => return own.insert(slot.index(), &key.span, entry),
            ColorName::Word(word) => key.span.with(word.clone()),
        };
        if let Some(slot) = palette.slot_named(&name) {
            own.insert(slot.index(), &key.span, entry)
        } else if let Some(step) = new_steps.iter().position(|step| has_name(step, &name)) {
            changed_steps.insert(step, &key.span, entry)
        } else if palette.bases.is_empty() {
            new_names.push((name, entry));
            Ok(())
        } else {
            Err(not_inherited(&name, palette, &new_steps))
        }
    }))?;
    let mut number = 0;
    diagnostics.all(new_names.into_iter().map(|(name, entry)| {
        while own.0.contains_key(&number) {
            number += 1;
        }
        own.insert(number, &name.span.clone(), named(name, entry)?)
    }))?;

    own.apply(&mut palette.slots, &palette.name, diagnostics);
    changed_steps.apply(&mut new_steps, &palette.name, diagnostics);
    palette.slots.extend(new_steps);
    match palette.slots.get(limits::SLOTS) {
        Some(extra) => diagnostics.ok(Err(too_many(&extra.color.span))),
        None => Some(()),
    }
}

impl OwnSlots {
    fn insert(&mut self, number: usize, key: &Span, entry: SlotEntry) -> Result<(), Diagnostic> {
        let Some((first, _)) = self.0.insert(number, (key.clone(), entry)) else { return Ok(()) };
        Err(Diagnostic::error(Code::Duplicate, key, format!("slot {number} is set twice"))
            .also(&first, "first set here"))
    }

    /// Replaces or appends each slot. One that is replaced keeps its name, unless it gets a new one.
    fn apply(self, slots: &mut Vec<SlotEntry>, palette: &Name, diagnostics: &mut Diagnostics) {
        for (number, (key, entry)) in self.0 {
            let next = slots.len();
            if let Some(old) = slots.get_mut(number) {
                *old = SlotEntry { name: entry.name.or(old.name.take()), ..entry };
            } else if number == next {
                slots.push(entry);
            } else {
                let message =
                    format!("gap in the slots of `{palette}`: {next} is missing before {number}");
                let help = "slots are numbered from 0 without gaps";
                diagnostics.push(Diagnostic::error(Code::Missing, &key, message).help(help));
                slots.resize(number + 1, SlotEntry { name: None, ..entry });
            }
        }
    }
}

fn has_name(entry: &SlotEntry, name: &Name) -> bool {
    entry.name.as_ref().is_some_and(|own| own.is(name))
}

/// Gives a new slot the name that is its key.
fn named(key: Name, entry: SlotEntry) -> Result<SlotEntry, Diagnostic> {
    check_name(&key)?;
    if let Some(other) = entry.name.as_ref().filter(|other| !other.is(&key)) {
        let message = format!("this slot is already called `{key}`, by its key");
        return Err(Diagnostic::error(Code::Value, &other.span, message).help("remove `name`"));
    }
    Ok(SlotEntry { name: Some(key), ..entry })
}

/// Reports a name that is probably a typo. To add a slot instead would leave the one that was meant
/// as it was, in silence.
fn not_inherited(name: &Name, palette: &Palette, new_steps: &[SlotEntry]) -> Diagnostic {
    let steps = new_steps.iter().filter_map(|step| Some(step.name.as_ref()?.as_str()));
    let next = palette.slots.len();
    name.unknown("inherited slot", palette.slot_names().chain(steps)).help(format!(
        "to add a slot, give it the next number: `{next} = {{ name = {:?}, color = … }}`",
        name.value
    ))
}

fn too_many(span: &Span) -> Diagnostic {
    let message =
        format!("the palette has more than {} colours, which is the limit", limits::SLOTS);
    Diagnostic::error(Code::Limit, span, message)
}

/// Makes the file's ramps. Their steps replace inherited slots of the same names, and the rest are
/// returned.
fn add_ramps(
    palette: &mut Palette,
    body: &PaletteBody,
    colors: &mut Colors<'_>,
    diagnostics: &mut Diagnostics,
) -> Option<Vec<SlotEntry>> {
    let mut total = 0;
    for (_, config) in &body.ramps {
        total += config.steps.0;
        if total > limits::SLOTS {
            return diagnostics.ok(Err(too_many(&config.span)));
        }
    }
    let ramps = diagnostics.all(body.ramps.iter().map(|(name, config)| {
        refuse_leftover_steps(name, config, palette)?;
        steps(name, config, &body.display, colors)
    }))?;

    let mut new_steps: Vec<SlotEntry> = Vec::new();
    for step in ramps.into_iter().flatten() {
        let inherited: Option<Slot> = step.name.as_ref().and_then(|name| palette.slot_named(name));
        match inherited {
            Some(slot) => palette.slots[slot.index()] = step,
            None => new_steps.push(step),
        }
    }
    Some(new_steps)
}

fn step_name(ramp: &Name, number: usize) -> Name {
    ramp.span.with(format!("{ramp}-{number}"))
}

/// Refuses a ramp that would replace only the first steps of a longer one.
fn refuse_leftover_steps(
    name: &Name,
    config: &RampConfig,
    palette: &Palette,
) -> Result<(), Diagnostic> {
    let leftover = step_name(name, config.steps.0 + 1);
    if palette.slot_named(&leftover).is_none() {
        return Ok(());
    }
    let message =
        format!("the palette inherits `{leftover}`, which this ramp is too short to replace");
    Err(Diagnostic::error(Code::Value, &config.steps.span, message)
        .help("give it as many steps as the inherited ramp, or another name"))
}

fn steps(
    name: &Name,
    config: &Spanned<RampConfig>,
    display: &Display,
    colors: &mut Colors<'_>,
) -> Result<Vec<SlotEntry>, Diagnostic> {
    let (color, count) = (colors.color(&config.color)?.value, config.steps.0);
    let steps = ramp(color, count, display).map_err(|most| {
        let message = format!(
            "the ramp `{name}` has {count} steps, and {} can tell only {most} of them apart",
            display.name
        );
        Diagnostic::error(Code::Collapse, &config.steps.span, message)
            .help(format!("give it at most {most} steps"))
    })?;
    let entries = (1..).zip(steps).map(|(number, step)| SlotEntry {
        name: Some(step_name(name, number)),
        is_derived: true,
        ..SlotEntry::unnamed(config.span.with(step))
    });
    Ok(entries.collect())
}
