//! Ties each of a conversion's findings to controls: those at fault, and those that it recommends.

use gridsprite_model::diagnostic::{Diagnostic, Diagnostics};
use gridsprite_review::convert::flags::Flag;
use serde::Serialize;

use super::command::Command;
use super::form::label;
use crate::finding::Finding;

#[derive(Serialize)]
pub(super) struct Remark {
    #[serde(flatten)]
    finding: Finding,
    /// The names of the flags at fault.
    blames: Vec<&'static str>,
    advice: Vec<Advice>,
}

/// A flag that a finding mentions, with the value that it recommends, if any.
#[derive(PartialEq, Serialize)]
struct Advice {
    flag: &'static str,
    label: String,
    value: Option<String>,
}

impl Remark {
    pub fn all(diagnostics: &Diagnostics, command: &Command) -> Vec<Self> {
        diagnostics.abridged().iter().map(|diagnostic| Self::new(diagnostic, command)).collect()
    }

    fn new(diagnostic: &Diagnostic, command: &Command) -> Self {
        let pointed_at = command.offered.iter().filter(|flag| diagnostic.involves(flag.spelling()));
        let mut blames: Vec<&str> = pointed_at.map(|flag| flag.name()).collect();
        if blames.is_empty() {
            // The finding points at the input, and its message may name the flag.
            blames.extend(mentions(diagnostic.message(), command).map(|(flag, _)| flag.name()));
        }
        let mut advice: Vec<Advice> = Vec::new();
        for (flag, value) in diagnostic.helps().iter().flat_map(|help| mentions(help, command)) {
            let is_set =
                |value: &str| command.find(flag.name()).is_some_and(|it| it.values == [value]);
            let value = value.filter(|value| flag.check(value).is_ok() && !is_set(value));
            let new =
                Advice { flag: flag.name(), label: label(flag), value: value.map(str::to_owned) };
            if !advice.contains(&new) {
                advice.push(new);
            }
        }
        Self { finding: Finding::new(diagnostic), blames, advice }
    }
}

/// Finds the offered flags that a sentence has between backticks, each with any value after it.
fn mentions<'a>(
    sentence: &'a str,
    command: &'a Command,
) -> impl Iterator<Item = (&'static Flag, Option<&'a str>)> {
    sentence.split('`').skip(1).step_by(2).filter_map(|code| {
        let (spelling, value) = code.split_once(' ').map_or((code, None), |(a, b)| (a, Some(b)));
        Some((*command.offered.iter().find(|flag| flag.spelling() == spelling)?, value))
    })
}
