//! Gathers a file's stylesheets, and lists the declarations that apply to an element.

use std::cell::Cell;
use std::cmp::Reverse;
use std::collections::HashMap;

use cssparser::Parser;
use gridsprite_model::diagnostic::Diagnostic;
use roxmltree::{Node, NodeId};

use super::matching::{MAX_STEPS, SelectorMatcher, classes};
use super::rules::{CssText, Declaration, Nesting, RuleList, StyleRule};
use super::selector::{Selector, SimpleSelector};
use super::value::CssValue;
use super::{condition, properties};
use crate::css::syntax::{self, CssItem};
use crate::svg::file::{SvgFile, XHTML, external_link_error, href, name_of, plain_attribute};

pub(crate) struct Stylesheet<'a> {
    file: &'a SvgFile<'a>,
    rules: RuleList,
    /// Every selector, as the index of its rule and its index in that rule, filed under an id or
    /// class that an element needs to match it. This way a file with thousands of classes tries
    /// only a few rules on each element.
    index: HashMap<SelectorKey, Vec<(usize, usize)>>,
    matching_steps: Cell<u64>,
}

#[derive(PartialEq, Eq, Hash)]
enum SelectorKey {
    Id(String),
    Class(String),
    Any,
}

/// The declarations of one rule or one attribute, in the order in which they are written.
pub(super) type DeclarationBlock = Vec<Declaration>;

impl<'a> Stylesheet<'a> {
    pub fn of(file: &'a SvgFile<'a>) -> Result<Self, Diagnostic> {
        let mut rules = RuleList::default();
        for node in file.root.document().descendants() {
            check_not_linked(file, node)?;
            if name_of(node) == "style" || node.has_tag_name((XHTML, "style")) {
                add_element(&mut rules, file, node)?;
            }
        }
        let mut index: HashMap<SelectorKey, Vec<(usize, usize)>> = HashMap::new();
        for (rule_number, rule) in rules.list.iter().enumerate() {
            for (number, selector) in rule.selectors.iter().enumerate() {
                index.entry(key_of(selector)).or_default().push((rule_number, number));
            }
        }
        Ok(Self { file, rules, index, matching_steps: Cell::new(0) })
    }

    pub fn has_animation(&self, name: &str) -> bool {
        self.rules.animations.contains(name)
    }

    /// Lists the blocks that apply to an element, in cascade order: a later block wins. `use_root`
    /// is the element that a `<use>` is copying, if this element is part of a copy.
    pub(super) fn blocks(
        &self,
        element: Node<'_, '_>,
        use_root: Option<NodeId>,
    ) -> Result<Vec<DeclarationBlock>, Diagnostic> {
        let matcher = SelectorMatcher { steps: &self.matching_steps, use_root };
        let mut rules = self.matching_rules(element, &matcher)?;
        let inline = self.inline(element)?;
        let part = |declarations: &[Declaration], is_important: bool| -> DeclarationBlock {
            declarations.iter().filter(|it| it.is_important == is_important).cloned().collect()
        };

        let mut blocks = vec![self.attributes(element)];
        rules.sort_by_key(|rule| &rule.layer);
        blocks.extend(rules.iter().map(|rule| part(&rule.declarations, false)));
        blocks.push(part(&inline, false));
        // `!important` reverses the order of layers.
        rules.sort_by_key(|rule| Reverse(&rule.layer));
        blocks.extend(rules.iter().map(|rule| part(&rule.declarations, true)));
        blocks.push(part(&inline, true));
        Ok(blocks)
    }

    /// Finds the rules that match, sorted by specificity and then by their order in the file.
    fn matching_rules(
        &self,
        element: Node<'_, '_>,
        matcher: &SelectorMatcher<'_>,
    ) -> Result<Vec<&StyleRule>, Diagnostic> {
        let id = plain_attribute(element, "id").map(|id| SelectorKey::Id(id.value().to_owned()));
        let classes = classes(element).map(|class| SelectorKey::Class(class.to_owned()));
        let keys = classes.chain(id).chain([SelectorKey::Any]);
        let mut found = Vec::new();
        for &(rule, number) in keys.filter_map(|key| self.index.get(&key)).flatten() {
            let selector = &self.rules.list[rule].selectors[number];
            if matcher.matches(selector, element) {
                found.push((selector.specificity, rule));
            }
            if matcher.is_over_limit() {
                let millions = MAX_STEPS / 1_000_000;
                let message = format!("matching its selectors takes over {millions} million steps");
                return Err(self.file.error(self.file.root, message).help("use classes instead"));
            }
        }
        found.sort_unstable();
        Ok(found.into_iter().map(|(_, rule)| &self.rules.list[rule]).collect())
    }

    /// Reads the attributes that set properties, such as `fill="red"`.
    fn attributes(&self, element: Node<'_, '_>) -> DeclarationBlock {
        let plain = element.attributes().filter(|attribute| attribute.namespace().is_none());
        let declarations = plain.filter_map(|attribute| {
            let property = properties::of_attribute(name_of(element), attribute.name())?;
            let value = CssValue::of_attribute(self.file, attribute)?;
            Some(Declaration { property: Some(property), value, is_important: false })
        });
        declarations.collect()
    }

    /// Reads the `style` attribute.
    fn inline(&self, element: Node<'_, '_>) -> Result<DeclarationBlock, Diagnostic> {
        let Some(style) = plain_attribute(element, "style") else { return Ok(Vec::new()) };
        let css =
            CssText { text: style.value(), source: self.file.source, range: style.range_value() };
        let mut block = Vec::new();
        for item in syntax::block(&mut Parser::new(css.text)) {
            if let CssItem::Malformed(text) = item {
                css.check_malformed(text)?;
            }
            block.extend(css.declarations(&item));
        }
        Ok(block)
    }
}

fn add_element(
    rules: &mut RuleList,
    file: &SvgFile<'_>,
    style: Node<'_, '_>,
) -> Result<(), Diagnostic> {
    if CssValue::of(file, style, "type").is_some_and(|language| !language.is("text/css")) {
        return Ok(());
    }
    if let Some(media) = CssValue::of(file, style, "media") {
        let undecided = || media.error("cannot tell whether to apply a style with");
        if !condition::media(&media.text).ok_or_else(undecided)? {
            return Ok(());
        }
    }
    let text: String = style.children().filter(Node::is_text).filter_map(|it| it.text()).collect();
    let (text, whole) = (text.trim(), style.range());
    let range = match file.source.text[whole.clone()].find(text) {
        Some(at) => whole.start + at..whole.start + at + text.len(),
        None => whole.start..whole.start + "<style".len(),
    };
    rules.add(
        &CssText { text, source: file.source, range },
        &syntax::stylesheet(text),
        Nesting::default(),
    )
}

/// Reports a link to an outside stylesheet, by `<?xml-stylesheet?>` or HTML's `<link>`.
fn check_not_linked(file: &SvgFile<'_>, node: Node<'_, '_>) -> Result<(), Diagnostic> {
    let address = match node.pi() {
        Some(instruction) if instruction.target == "xml-stylesheet" => instruction.value,
        _ if node.has_tag_name((XHTML, "link")) && node.attribute("rel") == Some("stylesheet") => {
            href(node)
        }
        _ => None,
    };
    address.map_or(Ok(()), |it| Err(external_link_error(it, &file.source.span(node.range()))))
}

fn key_of(selector: &Selector) -> SelectorKey {
    let mut tests = selector.compounds.last().into_iter().flat_map(|compound| &compound.tests);
    let key = tests.find_map(|test| match test {
        SimpleSelector::Id(id) => Some(SelectorKey::Id(id.clone())),
        SimpleSelector::Class(class) => Some(SelectorKey::Class(class.clone())),
        _ => None,
    });
    key.unwrap_or(SelectorKey::Any)
}
