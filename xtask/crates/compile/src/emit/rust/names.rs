//! Users' names in, and the variants of an enum out, with the words that Rust keeps for itself.

use gridsprite_model::diagnostic::Diagnostics;
use gridsprite_model::name::Name;
use heck::ToUpperCamelCase;

use crate::emit::identifier::identifiers;

/// Those of every edition.
pub(super) const KEYWORDS: &str = "abstract as async await become box break const continue crate do \
    dyn else enum extern false final fn for gen if impl in let loop macro match mod move mut \
    override priv pub ref return self static struct super trait true try type typeof unsafe \
    unsized use virtual where while yield";

pub(super) struct Variant {
    pub identifier: String,
    pub doc: String,
}

pub(super) fn variants<'a>(
    names: impl IntoIterator<Item = &'a Name>,
    diagnostics: &mut Diagnostics,
) -> std::vec::IntoIter<String> {
    identifiers(names, str::to_upper_camel_case, &["Self", "ALL", "DEFAULT"], diagnostics)
        .into_iter()
}
