//! Finds the definition of a token among several files.
//!
//! The last file that defines a token wins. Within a file, the mode chooses between definitions. A
//! token that no file defines may be inherited, by a group that `$extends` another.

use std::cell::RefCell;
use std::collections::{BTreeSet, HashMap};
use std::sync::Arc;

use gridsprite_model::diagnostic::{Code, Diagnostic};
use gridsprite_model::name::Name;

use super::errors::unknown;
use super::file::{Definition, TokenFile};
use super::groups::Groups;
use super::value::CHOOSE_A_MODE;
use super::w3c::join;

/// The mode in which only the definitions that have no condition apply.
const DEFAULT_MODE: &str = "default";

/// Some token files, and the mode in which they are read.
pub(super) struct Scope<'a> {
    files: &'a [Arc<TokenFile>],
    pub mode: Option<String>,
    pub groups: Groups<'a>,
    /// The results of [`Self::choose`]. A token may have thousands of definitions, and of users.
    chosen: RefCell<HashMap<String, Option<&'a Definition>>>,
}

/// A definition, with the path at which its file has it.
pub(super) struct Found<'a> {
    pub path: String,
    pub definition: &'a Definition,
}

impl<'a> Scope<'a> {
    pub fn new(files: &'a [Arc<TokenFile>], mode: Option<&Name>) -> Result<Self, Diagnostic> {
        let lower = mode.map(|mode| mode.to_lowercase());
        let scope =
            Self { files, mode: lower, groups: Groups::new(files), chosen: RefCell::default() };
        if let (Some(mode), Some(lower)) = (mode, &scope.mode) {
            let known = modes_of(files.iter().flat_map(|file| &file.modes));
            if !known.contains(lower.as_str()) {
                return Err(mode.unknown("mode", known));
            }
        }
        Ok(scope)
    }

    pub fn find(&self, name: &Name) -> Result<Option<Found<'a>>, Diagnostic> {
        self.groups.inherit(name, &mut Vec::new(), &|path| {
            let found = self.definition(&name.span.with(path.to_owned()))?;
            Ok(found.map(|definition| Found { path: path.to_owned(), definition }))
        })
    }

    /// Lists the definitions that a token has in any mode.
    pub fn definitions(&self, name: &str) -> impl Iterator<Item = &'a Definition> {
        self.files.iter().filter_map(move |file| file.tokens.get(name)).flatten()
    }

    /// Explains why [`Self::find`] found nothing.
    pub fn missing(&self, name: &Name) -> Diagnostic {
        if let (Some(other), Some(mode)) = (self.definitions(name).next(), &self.mode) {
            let message = format!("the token `{name}` has no value in the mode `{mode}`");
            return Diagnostic::error(Code::Missing, &name.span, message)
                .also(&other.written.span(), "this value is for something else");
        }
        if !name.is_empty() && self.groups.contains(name) {
            let message = format!("`{name}` is a group of tokens, and not a token");
            let members = self.groups.members(name, &mut Vec::new()).unwrap_or_default();
            let error = Diagnostic::error(Code::Value, &name.span, message);
            return match members.first() {
                Some(first) => error.help(format!("name one, such as `{{{}}}`", join(name, first))),
                None => error,
            };
        }
        let known = self.files.iter().flat_map(|file| file.tokens.keys());
        self.groups.missing_base(name).unwrap_or_else(|| unknown("token", name, known))
    }

    /// Finds the definition that a file has at exactly this path.
    fn definition(&self, name: &Name) -> Result<Option<&'a Definition>, Diagnostic> {
        if let Some(&known) = self.chosen.borrow().get(name.as_str()) {
            return Ok(known);
        }
        let chosen = self.choose(name)?;
        self.chosen.borrow_mut().insert(name.value.clone(), chosen);
        Ok(chosen)
    }

    fn choose(&self, name: &Name) -> Result<Option<&'a Definition>, Diagnostic> {
        for file in self.files.iter().rev() {
            let Some(all) = file.tokens.get(name.as_str()) else { continue };
            let candidates = self.candidates(all);
            let Some(&first) = candidates.first() else { continue };
            let differs = |other: &&&Definition| {
                !other.written.text().eq_ignore_ascii_case(first.written.text())
            };
            return match candidates.iter().find(differs) {
                Some(other) => Err(self.ambiguous(name, all, [first, other])),
                None => Ok(Some(first)),
            };
        }
        Ok(None)
    }

    /// Lists the definitions with the best claim to apply. Without a mode, that is all of them.
    fn candidates(&self, all: &'a [Definition]) -> Vec<&'a Definition> {
        let Some(mode) = &self.mode else { return all.iter().collect() };
        let applying = all.iter().filter(|definition| definition.condition.holds_in(mode));
        let rank = |it: &Definition| (it.is_important, it.condition.modes.contains(mode));
        let highest = applying.clone().map(rank).max();
        applying.filter(|definition| Some(rank(definition)) == highest).collect()
    }

    fn ambiguous(&self, name: &Name, all: &[Definition], pair: [&Definition; 2]) -> Diagnostic {
        let modes = modes_of(all.iter().flat_map(|definition| &definition.condition.modes));
        let help = if self.mode.is_some() {
            "remove one, or set the token again in a later file of `tokens`".to_owned()
        } else {
            let modes = Vec::from_iter(modes).join(", ");
            format!("{CHOOSE_A_MODE}: {modes}")
        };
        let message = format!("the token `{name}` has more than one value");
        Diagnostic::error(Code::Duplicate, &pair[1].written.span(), message)
            .also(&pair[0].written.span(), "it also has this one")
            .help(help)
    }
}

/// Lists the modes that a palette may ask for, given those that its files name. A file that names
/// only `dark` has its light colours as the default, and the other way round.
fn modes_of<'a>(named: impl Iterator<Item = &'a String>) -> BTreeSet<&'a str> {
    let mut modes: BTreeSet<&str> = named.map(String::as_str).collect();
    if modes.contains("light") || modes.contains("dark") {
        modes.extend(["light", "dark"]);
    }
    modes.insert(DEFAULT_MODE);
    modes
}
