//! Builds the errors for references that lead nowhere.

use std::cmp::Reverse;
use std::collections::BTreeSet;

use gridsprite_model::diagnostic::{Code, Diagnostic};
use gridsprite_model::name::Name;
use gridsprite_model::source::Span;

use crate::excerpt::excerpt;

/// The most aliases, or groups that extend each other, in one chain.
pub(super) const MAX_CHAIN: usize = 32;

/// Reports that no token or group has this path. An error lists only some choices, so those that
/// start most like it come first.
pub(super) fn unknown<'a>(
    kind: &str,
    wanted: &Name,
    known: impl Iterator<Item = &'a String>,
) -> Diagnostic {
    let shared = |path: &str| path.bytes().zip(wanted.bytes()).take_while(|(a, b)| a == b).count();
    let known: BTreeSet<&str> = known.map(String::as_str).filter(|path| !path.is_empty()).collect();
    let mut known = Vec::from_iter(known);
    known.sort_by_key(|path| Reverse(shared(path)));
    wanted.unknown(kind, known)
}

/// Reports that `last` leads back to the first name of `chain`.
pub(super) fn cycle<'a>(
    what: &str,
    chain: impl Iterator<Item = &'a Name>,
    last: &'a Name,
) -> Diagnostic {
    let names: Vec<String> = chain.chain([last]).map(|name| excerpt(name)).collect();
    let message = format!("a cycle of {what}: {}", names.join(" -> "));
    Diagnostic::error(Code::Value, &last.span, message)
}

pub(super) fn chain_too_long(what: &str, span: &Span) -> Diagnostic {
    let message = format!("a chain of {what} is longer than {MAX_CHAIN}, which is the limit");
    Diagnostic::error(Code::Limit, span, message)
}
