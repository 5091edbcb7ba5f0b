//! Builds palettes from their files. A palette that `extends` another inherits its slots and role
//! overrides, applies `[adjust]` to those, and then sets its own.
//!
//! It also inherits token files. If it adds to them or changes the mode, the tokens in its bases are
//! looked up again, so a dark theme need only name the dark tokens.

mod colors;
mod slots;

use std::collections::HashSet;
use std::sync::Arc;

use gridsprite_model::diagnostic::{Code, Diagnostic, Diagnostics};
use gridsprite_model::name::{Name, refuse_duplicates};
use gridsprite_model::palette::Palette;
use gridsprite_model::source::Span;

use self::colors::{Colors, TokenSources};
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
            let palette = self.build_on(base.as_deref(), index, body, files, diagnostics)?;
            base = Some(Arc::new(palette));
            self.resolved[index].clone_from(&base);
        }
        Some(())
    }

    /// Builds a palette on its base, with the tokens of its whole chain.
    fn build_on(
        &self,
        base: Option<&Palette>,
        index: usize,
        body: &PaletteBody,
        files: &[PaletteFile],
        diagnostics: &mut Diagnostics,
    ) -> Option<Palette> {
        let base_with_tokens = base.filter(|base| !base.token_files.is_empty());
        let inherited = base_with_tokens.map(|_| self.base_bodies(body, files)).unwrap_or_default();
        let bodies = inherited.iter().copied().chain([body]);
        let sources = bodies.fold(TokenSources::default(), TokenSources::with);
        let colors = &mut diagnostics.ok(sources.colors())?;

        let changes_tokens = !body.token_files.is_empty() || body.mode.is_some();
        let name = &self.names[index];
        let mut palette = build(name, body, base, colors, diagnostics)?;
        if let Some(base) = base_with_tokens.filter(|_| changes_tokens) {
            // What the palette has replaced need not have a value among the new tokens.
            colors.skip(replaced_colors(&inherited, &palette));
            let mut faults = Diagnostics::default();
            let rebuilt = rebuild(base, &inherited, colors, &mut faults);
            let why = format!("as `{name}` inherits it, with the tokens that it adds");
            diagnostics.extend(faults.iter().map(|it| it.clone().also(&name.span, &why)));
            palette = build(name, body, Some(&rebuilt?), colors, diagnostics)?;
        }
        Some(Palette { token_files: sources.paths(), ..palette })
    }

    /// Lists the files of the palettes that one extends, from the root down. They must be resolved.
    fn base_bodies<'a>(
        &self,
        body: &PaletteBody,
        files: &'a [PaletteFile],
    ) -> Vec<&'a PaletteBody> {
        let base_of =
            |body: &PaletteBody| files[self.position(body.extends.as_ref()?).ok()?].body.as_ref();
        let mut bodies = Vec::from_iter(std::iter::successors(base_of(body), |base| base_of(base)));
        bodies.reverse();
        bodies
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

/// Builds a base again from its files, with the tokens of a palette that extends it.
fn rebuild(
    base: &Palette,
    bodies: &[&PaletteBody],
    colors: &mut Colors<'_>,
    diagnostics: &mut Diagnostics,
) -> Option<Palette> {
    let names = base.bases.iter().rev().chain([&base.name]);
    let mut rebuilt: Option<Palette> = None;
    for (name, body) in names.zip(bodies) {
        rebuilt = Some(build(name, body, rebuilt.as_ref(), colors, diagnostics)?);
    }
    let mut rebuilt = rebuilt?;
    // Editing the base's line to change such a slot would change the base too.
    for (entry, old) in rebuilt.slots.iter_mut().zip(&base.slots) {
        entry.is_derived = old.is_derived || entry.color.value != old.color.value;
    }
    Some(rebuilt)
}

/// Finds the slots and roles that these bases write, and that `palette` does not end up with.
fn replaced_colors(bases: &[&PaletteBody], palette: &Palette) -> HashSet<Span> {
    let mut replaced: HashSet<Span> = HashSet::new();
    for base in bases {
        replaced.extend(base.slots.iter().map(|(_, slot)| slot.color.span.clone()));
        replaced.extend(base.roles.iter().map(|(_, color)| color.span.clone()));
    }
    let of_roles = palette.overrides.iter().map(|role| &role.color.span);
    for kept in palette.slots.iter().map(|entry| &entry.color.span).chain(of_roles) {
        replaced.remove(kept);
    }
    replaced
}

fn build(
    name: &Name,
    body: &PaletteBody,
    base: Option<&Palette>,
    colors: &mut Colors<'_>,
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
    if let Some(adjust) = &body.adjust {
        let mix =
            diagnostics.ok(adjust.mix_color().map(|color| colors.color(color)).transpose())?;
        palette.adjust(adjust.with_mix_color(mix.map(|color| color.value)));
        palette.adjust_table = Some(adjust.span.clone());
    }

    let has_slots = slots::set(&mut palette, body, colors, diagnostics);
    let roles = body.roles.iter().map(|(role, color)| Ok((role.clone(), colors.role(color)?)));
    let (roles, ()) = diagnostics.all(roles).zip(has_slots)?;
    if palette.slots.is_empty() {
        palette.slots = slots_of_roles(&roles);
    }
    if palette.slots.is_empty() {
        let message = format!("palette `{name}` is empty: it has no slots");
        let help = "add a `[slots]` table with lines such as `0 = \"#000000\"`";
        diagnostics.push(Diagnostic::error(Code::Missing, &name.span, message).help(help));
    }
    let names = palette.slots.iter().filter_map(|entry| entry.name.as_ref());
    refuse_duplicates("slot name", names, diagnostics);

    for (role, color) in roles {
        palette.set_override(role, color);
    }
    palette.locked.extend(body.locked.iter().cloned());
    (diagnostics.errors() == errors).then_some(palette)
}
