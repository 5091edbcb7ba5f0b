//! Gathers a file's stylesheets, and lists the declarations that apply to an element.

use std::cell::Cell;
use std::cmp::Reverse;
use std::collections::HashMap;

use cssparser::Parser;
use gridsprite_model::diagnostic::Diagnostic;
use roxmltree::{Node, NodeId};

use super::matching::{MOST_STEPS, Matcher, classes};
use super::rules::{Css, Declaration, Nesting, Rule, Rules};
use super::selector::{Selector, Test};
use super::syntax::{self, Item};
use super::value::Value;
use super::{condition, properties};
use crate::svg::file::{File, XHTML, href, name_of, outside_link, plain_attribute};

pub struct Stylesheet<'a> {
    file: &'a File<'a>,
    rules: Rules,
    /// Each selector, as its rule's number and its own, under something that an element must have
    /// to match it. So a file with thousands of classes tries only a few rules on each element.
    index: HashMap<Key, Vec<(usize, usize)>>,
    matching_steps: Cell<u64>,
}

#[derive(PartialEq, Eq, Hash)]
enum Key {
    Id(String),
    Class(String),
    Any,
}

/// The declarations of one rule or one attribute, in the order in which they are written.
pub(super) type Block = Vec<Declaration>;

impl<'a> Stylesheet<'a> {
    pub fn of(file: &'a File<'a>) -> Result<Self, Diagnostic> {
        let mut rules = Rules::default();
        for node in file.root.document().descendants() {
            check_not_linked(file, node)?;
            if name_of(node) == "style" || node.has_tag_name((XHTML, "style")) {
                add_element(&mut rules, file, node)?;
            }
        }
        let mut index: HashMap<Key, Vec<(usize, usize)>> = HashMap::new();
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

    /// Lists what applies to an element in the order of the cascade: a later block wins.
    /// `top` is the element that a `<use>` is copying, if this is part of a copy.
    pub(super) fn blocks(
        &self,
        element: Node<'_, '_>,
        top: Option<NodeId>,
    ) -> Result<Vec<Block>, Diagnostic> {
        let matcher = Matcher { steps: &self.matching_steps, top };
        let mut rules = self.matching_rules(element, &matcher)?;
        let inline = self.inline(element)?;
        let part = |declarations: &[Declaration], is_important: bool| -> Block {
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

    /// Finds the rules that match, ordered by specificity and then as the file has them.
    fn matching_rules(
        &self,
        element: Node<'_, '_>,
        matcher: &Matcher<'_>,
    ) -> Result<Vec<&Rule>, Diagnostic> {
        let id = plain_attribute(element, "id").map(|id| Key::Id(id.value().to_owned()));
        let classes = classes(element).map(|class| Key::Class(class.to_owned()));
        let keys = classes.chain(id).chain([Key::Any]);
        let mut found = Vec::new();
        for &(rule, number) in keys.filter_map(|key| self.index.get(&key)).flatten() {
            let selector = &self.rules.list[rule].selectors[number];
            if matcher.matches(selector, element) {
                found.push((selector.specificity, rule));
            }
            if matcher.has_given_up() {
                let millions = MOST_STEPS / 1_000_000;
                let message = format!("matching its selectors takes over {millions} million steps");
                return Err(self.file.error(self.file.root, message).help("use classes instead"));
            }
        }
        found.sort_unstable();
        Ok(found.into_iter().map(|(_, rule)| &self.rules.list[rule]).collect())
    }

    /// Reads the attributes that set properties, such as `fill="red"`.
    fn attributes(&self, element: Node<'_, '_>) -> Block {
        let plain = element.attributes().filter(|attribute| attribute.namespace().is_none());
        let declarations = plain.filter_map(|attribute| {
            let property = properties::of_attribute(name_of(element), attribute.name())?;
            let value = Value::of_attribute(self.file, attribute)?;
            Some(Declaration { property: Some(property), value, is_important: false })
        });
        declarations.collect()
    }

    /// Reads the `style` attribute.
    fn inline(&self, element: Node<'_, '_>) -> Result<Block, Diagnostic> {
        let Some(style) = plain_attribute(element, "style") else { return Ok(Vec::new()) };
        let css = Css { text: style.value(), source: self.file.source, range: style.range_value() };
        let mut block = Vec::new();
        for item in syntax::block(&mut Parser::new(css.text)) {
            if let Item::Malformed(text) = item {
                css.check_malformed(text)?;
            }
            block.extend(css.declarations(&item));
        }
        Ok(block)
    }
}

fn add_element(rules: &mut Rules, file: &File<'_>, style: Node<'_, '_>) -> Result<(), Diagnostic> {
    if Value::of(file, style, "type").is_some_and(|language| !language.is("text/css")) {
        return Ok(());
    }
    if let Some(media) = Value::of(file, style, "media") {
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
        &Css { text, source: file.source, range },
        &syntax::stylesheet(text),
        Nesting::default(),
    )
}

/// Refuses `<?xml-stylesheet?>` and HTML's `<link>`.
fn check_not_linked(file: &File<'_>, node: Node<'_, '_>) -> Result<(), Diagnostic> {
    let address = match node.pi() {
        Some(instruction) if instruction.target == "xml-stylesheet" => instruction.value,
        _ if node.has_tag_name((XHTML, "link")) && node.attribute("rel") == Some("stylesheet") => {
            href(node)
        }
        _ => None,
    };
    address.map_or(Ok(()), |it| Err(outside_link(it, &file.source.span(node.range()))))
}

fn key_of(selector: &Selector) -> Key {
    let mut tests = selector.compounds.last().into_iter().flat_map(|compound| &compound.tests);
    let key = tests.find_map(|test| match test {
        Test::Id(id) => Some(Key::Id(id.clone())),
        Test::Class(class) => Some(Key::Class(class.clone())),
        _ => None,
    });
    key.unwrap_or(Key::Any)
}
