//! Decides whether a selector matches an element.

use std::cell::Cell;
use std::iter::successors;

use roxmltree::{Node, NodeId};

use super::selector::{AttributeComparison, Combinator, Compound, Selector, SimpleSelector};
use crate::svg::file::plain_attribute;

/// The most elements that one file's selectors may visit. Some selectors backtrack almost for ever.
pub(super) const MAX_STEPS: u64 = 20_000_000;

pub(super) struct SelectorMatcher<'a> {
    /// The steps that the file has taken so far.
    pub steps: &'a Cell<u64>,
    /// The element that a `<use>` is copying. In the copy, it has no parent and no siblings.
    pub use_root: Option<NodeId>,
}

impl SelectorMatcher<'_> {
    /// Returns true once the limit on steps is passed. After that, `matches` cannot be trusted.
    pub fn is_over_limit(&self) -> bool {
        self.steps.get() > MAX_STEPS
    }

    pub fn matches(&self, selector: &Selector, element: Node<'_, '_>) -> bool {
        self.chain(&selector.compounds, element, None)
    }

    /// Counts a step, and returns true if it is within the limit.
    fn step(&self) -> bool {
        self.steps.set(self.steps.get() + 1);
        !self.is_over_limit()
    }

    /// Lists an element's ancestors or siblings, nearest first.
    fn relatives<'a>(
        &self,
        element: Node<'a, 'a>,
        next: fn(&Node<'a, 'a>) -> Option<Node<'a, 'a>>,
    ) -> impl Iterator<Item = Node<'a, 'a>> {
        let next =
            move |node: &Node<'a, 'a>| next(node).filter(|_| Some(node.id()) != self.use_root);
        successors(next(&element), next)
    }

    /// Matches compound selectors from right to left. `anchor` is the element that an enclosing
    /// `:has()` is being tested on.
    fn chain<'a>(
        &self,
        compounds: &[Compound],
        element: Node<'a, 'a>,
        anchor: Option<Node<'a, 'a>>,
    ) -> bool {
        let Some((last, earlier)) = compounds.split_last() else { return true };
        if !self.step() || !last.tests.iter().all(|test| self.passes(test, element, anchor)) {
            return false;
        }
        if earlier.is_empty() {
            return true;
        }
        let (next, most): (fn(&Node<'a, 'a>) -> _, usize) = match last.combinator {
            Combinator::Child => (Node::parent_element, 1),
            Combinator::Descendant => (Node::parent_element, usize::MAX),
            Combinator::NextSibling => (Node::prev_sibling_element, 1),
            Combinator::LaterSibling => (Node::prev_sibling_element, usize::MAX),
        };
        self.relatives(element, next).take(most).any(|other| self.chain(earlier, other, anchor))
    }

    fn passes<'a>(
        &self,
        test: &SimpleSelector,
        element: Node<'a, 'a>,
        anchor: Option<Node<'a, 'a>>,
    ) -> bool {
        let any = |list: &[Selector]| list.iter().any(|selector| self.matches(selector, element));
        let attribute = |name: &str| plain_attribute(element, name).map(|it| it.value());
        match test {
            SimpleSelector::Name(name) => element.tag_name().name() == name,
            SimpleSelector::Id(id) => attribute("id") == Some(id),
            SimpleSelector::Class(class) => classes(element).any(|own| own == class),
            SimpleSelector::Attribute { name, comparison } => attribute(name)
                .is_some_and(|own| comparison.as_ref().is_none_or(|it| compares(own, it))),
            &SimpleSelector::Nth { step, offset, from_end, of_type } => {
                let distance = self.position(element, from_end, of_type) - i64::from(offset);
                match i64::from(step) {
                    0 => distance == 0,
                    step => distance % step == 0 && distance / step >= 0,
                }
            }
            SimpleSelector::Root => element.parent_element().is_none(),
            SimpleSelector::Empty => {
                !element.children().any(|child| child.is_element() || child.is_text())
            }
            SimpleSelector::Is(list) | SimpleSelector::Where(list) => any(list),
            SimpleSelector::Not(list) => !any(list),
            SimpleSelector::Has(list) => list.iter().any(|selector| self.has(selector, element)),
            SimpleSelector::Anchor => anchor == Some(element),
            SimpleSelector::Never => false,
        }
    }

    /// Returns an element's position among its siblings, from 1.
    fn position<'a>(&self, element: Node<'a, 'a>, from_end: bool, of_type: bool) -> i64 {
        let next = if from_end { Node::next_sibling_element } else { Node::prev_sibling_element };
        let siblings = self.relatives(element, next).take_while(|_| self.step());
        siblings.filter(|it| !of_type || it.tag_name() == element.tag_name()).count() as i64 + 1
    }

    fn has<'a>(&self, relative: &Selector, anchor: Node<'a, 'a>) -> bool {
        let looks_inside = relative.compounds.get(1).is_some_and(|first| {
            matches!(first.combinator, Combinator::Child | Combinator::Descendant)
        });
        let scope = if looks_inside { anchor } else { anchor.parent().unwrap_or(anchor) };
        let mut candidates =
            scope.descendants().filter(Node::is_element).take_while(|_| self.step());
        candidates.any(|candidate| self.chain(&relative.compounds, candidate, Some(anchor)))
    }
}

pub(super) fn classes<'a>(element: Node<'a, 'a>) -> impl Iterator<Item = &'a str> {
    plain_attribute(element, "class").map_or("", |it| it.value()).split_ascii_whitespace()
}

fn compares(
    own: &str,
    AttributeComparison { holds, value, ignores_case }: &AttributeComparison,
) -> bool {
    if *ignores_case {
        return holds(&own.to_ascii_lowercase(), &value.to_ascii_lowercase());
    }
    holds(own, value)
}
