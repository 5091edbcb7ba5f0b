//! Builds palettes from their files. A palette that `extends` another inherits its slots and role
//! overrides, applies `[adjust]` to the inherited slots, and then sets its own.

use std::collections::BTreeMap;
use std::sync::Arc;

use gridsprite_model::diagnostic::{Code, Diagnostic, Diagnostics};
use gridsprite_model::name::{Name, refuse_duplicates};
use gridsprite_model::palette::{ColorName, Palette, RoleOverride, Slot, SlotEntry};
use gridsprite_model::source::Span;

use crate::config::palette::{PaletteBody, PaletteFile, slots_of_roles};

/// A set of palettes that may extend each other.
pub struct Palettes {
    names: Vec<Name>,
    /// `None` for a palette with an error, which was reported.
    resolved: Vec<Option<Arc<Palette>>>,
}

impl Palettes {
    pub fn resolve(files: &[PaletteFile], diagnostics: &mut Diagnostics) -> Self {
        let mut palettes = Self::unresolved(files);
        let mut visited = vec![false; files.len()];
        for index in 0..files.len() {
            palettes.resolve_chain(index, files, &mut visited, diagnostics);
        }
        palettes
    }

    /// Wraps a palette that is already resolved, or makes an empty set.
    pub fn of(palette: Option<Arc<Palette>>) -> Self {
        let names = palette.iter().map(|palette| palette.name.clone()).collect();
        Self { names, resolved: palette.into_iter().map(Some).collect() }
    }

    /// Resolves the first file alone, with the others as possible bases.
    pub fn resolve_first(
        files: &[PaletteFile],
        diagnostics: &mut Diagnostics,
    ) -> Option<Arc<Palette>> {
        let mut palettes = Self::unresolved(files);
        palettes.resolve_chain(0, files, &mut vec![false; files.len()], diagnostics);
        palettes.resolved.swap_remove(0)
    }

    fn unresolved(files: &[PaletteFile]) -> Self {
        let names = files.iter().map(|file| file.name.clone()).collect();
        Self { names, resolved: vec![None; files.len()] }
    }

    /// Follows `extends` from one palette until it reaches a root or a visited palette, and then
    /// builds the chain from the base down. Returns `None` if any palette in the chain has an
    /// error.
    fn resolve_chain(
        &mut self,
        start: usize,
        files: &[PaletteFile],
        visited: &mut [bool],
        diagnostics: &mut Diagnostics,
    ) -> Option<()> {
        let mut chain: Vec<(usize, &PaletteBody)> = Vec::new();
        let mut at = start;
        let mut base = loop {
            if visited[at] {
                break Some(self.resolved[at].clone()?);
            }
            visited[at] = true;
            let body = files[at].body.as_ref()?;
            chain.push((at, body));
            let Some(extends) = &body.extends else { break None };
            at = diagnostics.ok(self.position(extends))?;
            if let Some(first) = chain.iter().position(|(index, _)| *index == at) {
                let cycle = chain[first..].iter().map(|(index, _)| *index).chain([at]);
                let names: Vec<&str> = cycle.map(|index| self.names[index].as_str()).collect();
                let message = format!("a cycle of `extends`: {}", names.join(" -> "));
                diagnostics.push(Diagnostic::error(Code::Value, &extends.span, message));
                return None;
            }
        };
        for (index, body) in chain.into_iter().rev() {
            let palette = build(&self.names[index], body, base.as_deref(), diagnostics)?;
            base = Some(Arc::new(palette));
            self.resolved[index].clone_from(&base);
        }
        Some(())
    }

    pub fn names(&self) -> &[Name] {
        &self.names
    }

    pub fn iter(&self) -> impl Iterator<Item = &Arc<Palette>> {
        self.resolved.iter().flatten()
    }

    /// Lists the names of the palettes that have errors.
    pub fn faulty(&self) -> impl Iterator<Item = &Name> {
        let all = self.names.iter().zip(&self.resolved);
        all.filter(|(_, resolved)| resolved.is_none()).map(|(name, _)| name)
    }

    pub fn holds(&self, palette: &Arc<Palette>) -> bool {
        self.iter().any(|own| Arc::ptr_eq(own, palette))
    }

    pub fn find(&self, name: &Name, diagnostics: &mut Diagnostics) -> Option<Arc<Palette>> {
        self.resolved[diagnostics.ok(self.position(name))?].clone()
    }

    /// Finds a palette by its name, or else by the name of its file.
    fn position(&self, name: &Name) -> Result<usize, Diagnostic> {
        let is_its_file = |known: &Name| {
            known.span.source.name.rsplit('/').next().is_some_and(|file| name.is(file))
        };
        name.find("palette", self.names.iter())
            .or_else(|error| self.names.iter().position(is_its_file).ok_or(error))
    }
}

fn build(
    name: &Name,
    body: &PaletteBody,
    base: Option<&Palette>,
    diagnostics: &mut Diagnostics,
) -> Option<Palette> {
    let errors = diagnostics.errors();
    let mut palette = Palette::new(name.clone(), Vec::new());
    if let Some(base) = base {
        palette.bases = [std::slice::from_ref(&base.name), &base.bases].concat();
        palette.slots.clone_from(&base.slots);
        palette.overrides.clone_from(&base.overrides);
        palette.adjustments.clone_from(&base.adjustments);
        palette.locked.clone_from(&base.locked);
    }
    if let Some(adjust) = body.adjust {
        palette.adjust(adjust);
    }

    let slots = &mut palette.slots;
    for (slot, (key, entry)) in own_slots(body, base, diagnostics)? {
        let next = slots.len();
        if let Some(old) = slots.get_mut(slot.index()) {
            *old = SlotEntry { name: entry.name.clone().or(old.name.take()), ..entry.clone() };
        } else if slot.index() == next {
            slots.push(entry.clone());
        } else {
            let message = format!("gap in the slots of `{name}`: {next} is missing before {slot}");
            let help = "slots are numbered from 0 without gaps";
            diagnostics.push(Diagnostic::error(Code::Missing, key, message).help(help));
            slots.resize(slot.index() + 1, SlotEntry { name: None, ..entry.clone() });
        }
    }
    if slots.is_empty() {
        *slots = slots_of_roles(&body.roles);
    }
    if slots.is_empty() {
        let message = format!("palette `{name}` is empty: it has no slots");
        let help = "add a `[slots]` table with lines such as `0 = \"#000000\"`";
        diagnostics.push(Diagnostic::error(Code::Missing, &name.span, message).help(help));
    }
    let names = slots.iter().filter_map(|entry| entry.name.as_ref());
    refuse_duplicates("slot name", names, diagnostics);

    for (role, color) in &body.roles {
        palette.overrides.retain(|inherited| !inherited.role.is(role));
        palette.overrides.push(RoleOverride::new(role.clone(), color.clone()));
    }
    palette.locked.extend(body.locked.iter().cloned());
    (diagnostics.errors() == errors).then_some(palette)
}

/// Lists the slots that a file sets, in order, each with the span of its key.
fn own_slots<'a>(
    body: &'a PaletteBody,
    base: Option<&Palette>,
    diagnostics: &mut Diagnostics,
) -> Option<BTreeMap<Slot, (&'a Span, &'a SlotEntry)>> {
    let mut own: BTreeMap<Slot, (&Span, &SlotEntry)> = BTreeMap::new();
    diagnostics.all(body.slots.iter().map(|(key, entry)| {
        let slot = match (&key.value, base) {
            (ColorName::Slot(slot), _) => *slot,
            (ColorName::Word(word), Some(base)) => base.slot_named(word).ok_or_else(|| {
                key.span.with(word.clone()).unknown("inherited slot", base.slot_names())
            })?,
            (ColorName::Word(word), None) => {
                let message = format!("`{word}` is not a slot number");
                let help = format!("name a slot like this: `0 = {{ name = {word:?}, color = … }}`");
                return Err(Diagnostic::error(Code::Value, &key.span, message).help(help));
            }
        };
        if let Some((first, _)) = own.insert(slot, (&key.span, entry)) {
            let message = format!("slot {slot} is set twice");
            return Err(Diagnostic::error(Code::Duplicate, &key.span, message)
                .also(first, "first set here"));
        }
        Ok(())
    }))?;
    Some(own)
}
