//! Expands a contrast rule, under one theme, into the pairs of colours that must differ.

use gridsprite_model::asset::SpriteGroup;
use gridsprite_model::contrast::Thresholds;
use gridsprite_model::source::Span;

use super::color::{Inks, ResolvedColor};
use super::pair::{Pair, Reason};
use super::rule::{Rule, RuleSprites};

/// A set of colours that must contrast with another set.
pub(super) struct Comparison {
    /// The `(group, skin)` indices that the subjects come from. Empty if the subjects are roles.
    pub skins: Vec<(usize, usize)>,
    pub subjects: Vec<ResolvedColor>,
    pub others: Vec<ResolvedColor>,
    pub pairing: Pairing,
    least: Thresholds,
    rule: Span,
    reason: Reason,
}

/// Which pairs a comparison forms from its subjects and its other colours.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Pairing {
    /// Every subject must differ from every other colour.
    Across,
    /// Every subject must differ from every other colour, and from every other subject.
    AcrossAndAmong,
    /// At least one subject must differ from the other colour at the same index.
    AnyOne,
}

/// One requirement of a rule. It is met if at least one of its pairs passes.
pub enum Constraint<'a> {
    One(Pair<'a>),
    AnyOf(Vec<Pair<'a>>),
}

impl<'a> Constraint<'a> {
    pub fn pairs(&self) -> &[Pair<'a>] {
        match self {
            Self::One(pair) => std::slice::from_ref(pair),
            Self::AnyOf(pairs) => pairs,
        }
    }

    /// Returns the pair with the widest margin, which decides whether the constraint is met.
    pub fn best(&self) -> Option<Pair<'a>> {
        let wider = |best: Pair<'a>, next: Pair<'a>| {
            if next.margin() > best.margin() { next } else { best }
        };
        self.pairs().iter().copied().reduce(wider)
    }
}

impl Comparison {
    /// Lists a rule's comparisons. `roles` and `on` are the rule's own colours. `inks` holds the
    /// project's, indexed `[group][skin]`.
    pub fn all(
        rule: &Rule,
        roles: Vec<ResolvedColor>,
        on: &[ResolvedColor],
        groups: &[SpriteGroup],
        inks: &[Vec<Inks>],
    ) -> Vec<Self> {
        let mut all = vec![Self::new(rule, roles, on.to_vec())];
        let Some(sprites) = &rule.sprites else { return all };
        let inks = &inks[sprites.group];
        for &skin in &sprites.skins {
            let of_values = |values: &[usize], others: Vec<ResolvedColor>| {
                let subjects = values.iter().filter_map(|&value| inks[skin][value].clone());
                let skins = vec![(sprites.group, skin)];
                Self { skins, ..Self::new(rule, subjects.collect(), others) }
            };
            let pairing = if rule.between_inks { Pairing::AcrossAndAmong } else { Pairing::Across };
            match &sprites.outline {
                Some(outline) => {
                    all.push(of_values(outline, on.to_vec()));
                    all.push(Self { pairing, ..of_values(&sprites.values, Vec::new()) });
                }
                None => {
                    let reason = Reason::EveryInk;
                    all.push(Self { pairing, reason, ..of_values(&sprites.values, on.to_vec()) });
                }
            }
        }
        if rule.between_skins {
            all.extend(Self::between_skins(rule, sprites, &groups[sprites.group], inks));
        }
        all
    }

    fn new(rule: &Rule, subjects: Vec<ResolvedColor>, others: Vec<ResolvedColor>) -> Self {
        let (pairing, reason) = (Pairing::Across, Reason::Named);
        Self {
            skins: Vec::new(),
            subjects,
            others,
            pairing,
            least: rule.least,
            rule: rule.span.clone(),
            reason,
        }
    }

    /// Requires each two of the rule's skins to differ in at least one ink.
    fn between_skins(
        rule: &Rule,
        sprites: &RuleSprites,
        group: &SpriteGroup,
        inks: &[Inks],
    ) -> Vec<Self> {
        let mut all: Vec<Self> = Vec::new();
        for (at, &one) in sprites.skins.iter().enumerate() {
            for &other in &sprites.skins[at + 1..] {
                let in_both =
                    |&value: &usize| inks[one][value].clone().zip(inks[other][value].clone());
                let (subjects, others) = sprites.values.iter().filter_map(in_both).unzip();
                let [first, second] = [one, other].map(|skin| &group.skins()[skin].name);
                all.push(Self {
                    skins: vec![(group.index, one), (group.index, other)],
                    pairing: Pairing::AnyOne,
                    reason: Reason::Skins(format!("`{first}` and `{second}` of `{}`", group.name)),
                    ..Self::new(rule, subjects, others)
                });
            }
        }
        all
    }

    pub fn constraints(&self) -> Vec<Constraint<'_>> {
        let pair = |subject, other| Pair {
            subject,
            other,
            least: self.least,
            rule: &self.rule,
            reason: &self.reason,
        };
        if self.pairing == Pairing::AnyOne {
            let pairs = self.subjects.iter().zip(&self.others);
            return vec![Constraint::AnyOf(
                pairs.map(|(subject, other)| pair(subject, other)).collect(),
            )];
        }
        let mut constraints: Vec<Constraint<'_>> = Vec::new();
        for (at, subject) in self.subjects.iter().enumerate() {
            let siblings = if self.pairing == Pairing::AcrossAndAmong {
                &self.subjects[at + 1..]
            } else {
                &[]
            };
            let others = self.others.iter().chain(siblings);
            constraints.extend(others.map(|other| Constraint::One(pair(subject, other))));
        }
        constraints
    }
}
