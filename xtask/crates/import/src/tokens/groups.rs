//! Follows what W3C tokens inherit from their groups: a `$type`, and the tokens of a group that
//! theirs `$extends`.
//!
//! Nothing is copied. If `a` extends `b`, then a token `a.x` that no file defines is looked for at
//! `b.x`. So a group may extend one in another file.

use std::cell::Cell;
use std::collections::HashSet;
use std::sync::Arc;

use gridsprite_model::diagnostic::{Code, Diagnostic};
use gridsprite_model::name::Name;
use gridsprite_model::source::Span;

use super::errors::{MAX_CHAIN, chain_too_long, cycle, unknown};
use super::file::{Group, TokenFile};
use super::w3c::join;

/// The most steps through `$extends` for one palette. Groups that each extend two others double
/// the work at every level.
const MAX_INHERITED: usize = 200_000;

/// The groups of some token files.
pub(super) struct Groups<'a> {
    files: &'a [Arc<TokenFile>],
    inherited: Cell<usize>,
}

impl<'a> Groups<'a> {
    pub fn new(files: &'a [Arc<TokenFile>]) -> Self {
        Self { files, inherited: Cell::new(0) }
    }

    pub fn contains(&self, path: &str) -> bool {
        self.at(path).next().is_some()
    }

    /// Reports a group around this token that extends a group which does not exist.
    pub fn missing_base(&self, token: &str) -> Option<Diagnostic> {
        let mut bases = ancestors(token).filter_map(|group| self.base_of(group));
        bases.find(|base| !self.contains(base)).map(|base| self.unknown_group(base))
    }

    /// Returns the `$type` of the nearest group around a token that has one.
    pub fn kind_around(&self, token: &str) -> Result<Option<Name>, Diagnostic> {
        for group in ancestors(token) {
            let kind_of = |path: &str| Ok(self.at(path).find_map(|group| group.kind.clone()));
            if let Some(kind) = self.inherit(group, &mut Vec::new(), &kind_of)? {
                return Ok(Some(kind));
            }
        }
        Ok(None)
    }

    /// Lists every token in the order written, and then those that groups inherit.
    pub fn names(&self) -> Result<Vec<Name>, Diagnostic> {
        let mut names: Vec<Name> =
            self.files.iter().flat_map(|file| &file.order).cloned().collect();
        for (path, group) in self.files.iter().flat_map(|file| &file.groups) {
            let Some(base) = &group.extends else { continue };
            let inherited =
                self.following(base, &mut Vec::new(), |chain| self.members(base, chain))?;
            if inherited.is_empty() && !self.contains(base) {
                return Err(self.unknown_group(base));
            }
            names.extend(inherited.iter().map(|name| base.span.with(join(path, name))));
        }
        let mut seen: HashSet<String> = HashSet::new();
        names.retain(|name| seen.insert(name.value.clone()));
        Ok(names)
    }

    fn unknown_group(&self, base: &Name) -> Diagnostic {
        unknown("group", base, self.files.iter().flat_map(|file| file.groups.keys()))
    }

    /// Lists what each file says of a group, last file first.
    fn at(&self, path: &str) -> impl Iterator<Item = &'a Group> {
        self.files.iter().rev().filter_map(move |file| file.groups.get(path))
    }

    fn base_of(&self, group: &str) -> Option<&'a Name> {
        self.at(group).find_map(|group| group.extends.as_ref())
    }

    /// Lists the paths that `path` inherits from, nearest first, each with the `$extends` that
    /// leads there.
    fn bases(&self, path: &str) -> Vec<(&'a Name, String)> {
        let groups = std::iter::once(path).chain(ancestors(path));
        let moved = groups.filter_map(|group| {
            let base = self.base_of(group)?;
            let rest = path[group.len()..].trim_start_matches('.');
            Some((base, if rest.is_empty() { base.value.clone() } else { join(base, rest) }))
        });
        moved.collect()
    }

    /// Tries `look` at a path, and then at each path that it inherits from.
    pub fn inherit<T>(
        &self,
        path: &str,
        chain: &mut Vec<&'a Name>,
        look: &dyn Fn(&str) -> Result<Option<T>, Diagnostic>,
    ) -> Result<Option<T>, Diagnostic> {
        if let Some(found) = look(path)? {
            return Ok(Some(found));
        }
        for (base, moved) in self.bases(path) {
            if let Some(found) =
                self.following(base, chain, |chain| self.inherit(&moved, chain, look))?
            {
                return Ok(Some(found));
            }
        }
        Ok(None)
    }

    /// Lists the tokens in a group, inherited ones included, by their paths from that group.
    pub fn members(
        &self,
        group: &str,
        chain: &mut Vec<&'a Name>,
    ) -> Result<Vec<String>, Diagnostic> {
        let prefix = join(group, "");
        let mut members: Vec<String> = Vec::new();
        for file in self.files {
            let paths = file.tokens.range(prefix.clone()..).map(|(path, _)| path);
            members.extend(paths.map_while(|path| Some(path.strip_prefix(&prefix)?.to_owned())));
            for (path, inner) in file.groups.range(prefix.clone()..) {
                let Some(name) = path.strip_prefix(&prefix) else { break };
                let Some(base) = &inner.extends else { continue };
                let inherited = self.following(base, chain, |chain| self.members(base, chain))?;
                members.extend(inherited.iter().map(|member| join(name, member)));
            }
        }
        for (base, moved) in self.bases(group) {
            members.extend(self.following(base, chain, |chain| self.members(&moved, chain))?);
        }
        if let Some(base) = chain.last() {
            self.count_inherited(members.len(), &base.span)?;
        }
        Ok(members)
    }

    /// Runs `step` with one more `$extends` on the chain, unless that closes a cycle.
    fn following<T>(
        &self,
        base: &'a Name,
        chain: &mut Vec<&'a Name>,
        step: impl FnOnce(&mut Vec<&'a Name>) -> Result<T, Diagnostic>,
    ) -> Result<T, Diagnostic> {
        self.count_inherited(1, &base.span)?;
        if let Some(start) = chain.iter().position(|earlier| earlier.span == base.span) {
            return Err(cycle("`$extends`", chain[start..].iter().copied(), base));
        }
        if chain.len() == MAX_CHAIN {
            return Err(chain_too_long("`$extends`", &base.span));
        }
        chain.push(base);
        let result = step(chain);
        chain.pop();
        result
    }

    fn count_inherited(&self, more: usize, span: &Span) -> Result<(), Diagnostic> {
        self.inherited.set(self.inherited.get() + more);
        if self.inherited.get() <= MAX_INHERITED {
            return Ok(());
        }
        let message =
            format!("groups inherit more than {MAX_INHERITED} tokens, which is the limit");
        Err(Diagnostic::error(Code::Limit, span, message))
    }
}

/// Lists the paths of the groups around a token, from the nearest to the root.
fn ancestors(path: &str) -> impl Iterator<Item = &str> {
    let groups = path.rmatch_indices('.').map(|(dot, _)| &path[..dot]);
    groups.chain((!path.is_empty()).then_some(""))
}
