//! A rule and a theme's colours in, and the pairs of them that it holds apart out.

use gridsprite_model::asset::SpriteGroup;
use gridsprite_model::contrast::Thresholds;
use gridsprite_model::source::Span;

use super::color::{Inks, ResolvedColor};
use super::pair::{Pair, Reason};
use super::rule::{Rule, RuleSprites};

/// Colours that must stand apart from some others.
pub(super) struct Comparison {
    /// The group and skins whose inks are the subjects, if they are inks.
    pub skins: Vec<(usize, usize)>,
    pub subjects: Vec<ResolvedColor>,
    pub others: Vec<ResolvedColor>,
    pub scope: Scope,
    least: Thresholds,
    rule: Span,
    reason: Reason,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Scope {
    /// Each subject, from each of the others.
    Across,
    /// The same, and from the other subjects too.
    AcrossAndAmong,
    /// At least one subject, from the other at its own position.
    AnyOne,
}

/// What a rule asks for: that at least one of these pairs pass. Most have only the one.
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

    /// The pair that decides it, since it passes if any does.
    pub fn best(&self) -> Option<Pair<'a>> {
        let wider = |best: Pair<'a>, next: Pair<'a>| {
            if next.margin() > best.margin() { next } else { best }
        };
        self.pairs().iter().copied().reduce(wider)
    }
}

impl Comparison {
    /// `roles` and `on` are the rule's, and `inks` are the project's, by group and then by skin.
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
            let scope = if rule.between_inks { Scope::AcrossAndAmong } else { Scope::Across };
            match &sprites.outline {
                Some(outline) => {
                    all.push(of_values(outline, on.to_vec()));
                    all.push(Self { scope, ..of_values(&sprites.values, Vec::new()) });
                }
                None => {
                    let reason = Reason::EveryInk;
                    all.push(Self { scope, reason, ..of_values(&sprites.values, on.to_vec()) });
                }
            }
        }
        if rule.between_skins {
            all.extend(Self::between_skins(rule, sprites, &groups[sprites.group], inks));
        }
        all
    }

    fn new(rule: &Rule, subjects: Vec<ResolvedColor>, others: Vec<ResolvedColor>) -> Self {
        let (scope, reason) = (Scope::Across, Reason::Named);
        Self {
            skins: Vec::new(),
            subjects,
            others,
            scope,
            least: rule.least,
            rule: rule.span.clone(),
            reason,
        }
    }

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
                    scope: Scope::AnyOne,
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
        if self.scope == Scope::AnyOne {
            let pairs = self.subjects.iter().zip(&self.others);
            return vec![Constraint::AnyOf(
                pairs.map(|(subject, other)| pair(subject, other)).collect(),
            )];
        }
        let mut constraints: Vec<Constraint<'_>> = Vec::new();
        for (at, subject) in self.subjects.iter().enumerate() {
            let siblings =
                if self.scope == Scope::AcrossAndAmong { &self.subjects[at + 1..] } else { &[] };
            let others = self.others.iter().chain(siblings);
            constraints.extend(others.map(|other| Constraint::One(pair(subject, other))));
        }
        constraints
    }
}
