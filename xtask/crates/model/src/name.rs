//! Compares and looks up the names that users give to things. Names match in any letter case.

use std::collections::HashMap;
use std::collections::hash_map::Entry;

use crate::diagnostic::{Code, Diagnostic, Diagnostics};
use crate::source::{Span, Spanned, composed};

pub type Name = Spanned<String>;

/// The most choices that an error for an unknown name lists.
const MOST_LISTED: usize = 24;

pub fn same_name(one: &str, other: &str) -> bool {
    // Most comparisons fail at the first letter, and a run makes thousands.
    if let ([a, ..], [b, ..]) = (one.as_bytes(), other.as_bytes())
        && a.is_ascii()
        && b.is_ascii()
        && !a.eq_ignore_ascii_case(b)
    {
        return false;
    }
    one.eq_ignore_ascii_case(other)
        || (!other.is_ascii() && one.to_lowercase() == other.to_lowercase())
}

impl Name {
    /// Makes a name that was typed after `flag` on the command line.
    pub fn argument(flag: &str, text: &str) -> Self {
        Span::argument(flag, text).with(composed(text.to_owned()))
    }

    pub fn is(&self, other: &str) -> bool {
        same_name(self, other)
    }

    /// Returns this name's position in `known`. `kind` is the noun for the error, such as "skin".
    pub fn find<'a>(
        &self,
        kind: &str,
        known: impl Iterator<Item = &'a Name> + Clone,
    ) -> Result<usize, Diagnostic> {
        let position = known.clone().position(|name| self.is(name));
        position.ok_or_else(|| self.unknown(kind, known.map(|name| name.as_str())))
    }

    /// Reports that this name is not in `known`, and suggests the most similar one.
    pub fn unknown<'a>(&self, kind: &str, known: impl IntoIterator<Item = &'a str>) -> Diagnostic {
        let known: Vec<&str> = known.into_iter().collect();
        let mut listed = known[..known.len().min(MOST_LISTED)].join(", ");
        if known.len() > MOST_LISTED {
            listed += &format!(" and {} more", known.len() - MOST_LISTED);
        }
        let help = match self.nearest(&known) {
            Some(nearest) => format!("did you mean `{nearest}`? The choices are: {listed}"),
            None if known.is_empty() => "there are none to choose from".to_owned(),
            None => format!("the choices are: {listed}"),
        };
        Diagnostic::error(Code::UnknownName, &self.span, format!("unknown {kind} `{self}`"))
            .help(help)
    }

    /// Returns the known name with the highest Jaro similarity, if it is close enough to be a typo.
    fn nearest<'a>(&self, known: &[&'a str]) -> Option<&'a str> {
        let typed: String = self.chars().take(64).flat_map(char::to_lowercase).collect();
        let scored = known.iter().map(|name| (strsim::jaro(&typed, &name.to_lowercase()), *name));
        let (score, name) = scored.max_by(|a, b| a.0.total_cmp(&b.0))?;
        (score > 0.7).then_some(name)
    }
}

/// Reports every name that repeats an earlier one.
pub fn refuse_duplicates<'a>(
    kind: &str,
    names: impl IntoIterator<Item = &'a Name>,
    diagnostics: &mut Diagnostics,
) {
    let mut seen: HashMap<String, &Name> = HashMap::new();
    for name in names {
        let first = match seen.entry(name.to_lowercase()) {
            Entry::Occupied(entry) => *entry.get(),
            Entry::Vacant(entry) => {
                entry.insert(name);
                continue;
            }
        };
        let message = format!("duplicate {kind} `{name}`");
        diagnostics.push(
            Diagnostic::error(Code::Duplicate, &name.span, message)
                .also(&first.span, format!("`{first}` is already here"))
                .help("rename one of them; letter case does not tell names apart"),
        );
    }
}
