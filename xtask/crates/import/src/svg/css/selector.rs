//! Parses the selectors of Selectors 4, and the `&` of nested rules.

use std::rc::Rc;

use cssparser::{Parser, Token, parse_nth};

use super::value::{ParseResult, invalid, take_keyword, take_rest};

/// The most compounds in one selector. Matching recurses once for each.
const MAX_COMPOUNDS: usize = 32;

/// Selectors that never match: states that need a user, a link or a form, and the pseudo-elements
/// that may be written with one colon.
#[rustfmt::skip]
const NEVER_TRUE: &[&str] = &[
    "active", "after", "before", "checked", "disabled", "enabled", "first-letter", "first-line",
    "focus", "focus-visible", "focus-within", "fullscreen", "host", "hover", "target", "visited",
];

pub(super) type Selectors = Rc<[Selector]>;

pub(super) struct Selector {
    /// The compounds, from left to right. The last one matches the element that is styled.
    pub compounds: Vec<Compound>,
    pub specificity: Specificity,
}

/// Counts of ids, classes and element names, which compare in that order.
pub(super) type Specificity = [u32; 3];

/// A compound selector: simple selectors that one element must all match, such as `path.dark`.
pub(super) struct Compound {
    /// How this compound's element relates to the previous compound's.
    pub combinator: Combinator,
    pub tests: Vec<SimpleSelector>,
}

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Combinator {
    Descendant,
    Child,
    NextSibling,
    LaterSibling,
}

pub(super) enum SimpleSelector {
    Name(String),
    Id(String),
    Class(String),
    Attribute {
        name: String,
        comparison: Option<AttributeComparison>,
    },
    /// Matches an element whose position among its siblings, from 1, is `step * n + offset`.
    Nth {
        step: i32,
        offset: i32,
        from_end: bool,
        of_type: bool,
    },
    Root,
    Empty,
    Is(Selectors),
    Where(Selectors),
    Not(Selectors),
    Has(Selectors),
    /// Matches the element that the enclosing `:has()` is being tested on.
    Anchor,
    Never,
}

pub(super) struct AttributeComparison {
    /// Compares the attribute's value, which comes first, with the selector's.
    pub holds: fn(&str, &str) -> bool,
    pub value: String,
    pub ignores_case: bool,
}

/// Parses a rule's selector list. `parent` is the list of the rule that it is nested in, if any.
pub(super) fn parse(input: &mut Parser<'_>, parent: Option<&Selectors>) -> ParseResult<Selectors> {
    let selectors = input.parse_comma_separated(|input| {
        let start = input.state();
        let names_parent = take_rest(input).contains('&');
        input.reset(&start);
        let is_relative = !names_parent || combinator(input).is_some();
        input.reset(&start);
        let implied =
            parent.filter(|_| is_relative).map(|parent| SimpleSelector::Is(Rc::clone(parent)));
        selector(input, implied, parent)
    })?;
    Ok(selectors.into())
}

/// Parses one selector. `implied` is an unwritten first compound, such as the parent of a nested
/// rule.
fn selector(
    input: &mut Parser<'_>,
    implied: Option<SimpleSelector>,
    parent: Option<&Selectors>,
) -> ParseResult<Selector> {
    let first = |test| Compound { combinator: Combinator::Descendant, tests: vec![test] };
    let mut compounds = Vec::from_iter(implied.map(first));
    loop {
        let written = if compounds.is_empty() { None } else { combinator(input) };
        let combinator = written.unwrap_or(Combinator::Descendant);
        compounds.push(Compound { combinator, tests: compound(input, parent)? });
        if compounds.len() > MAX_COMPOUNDS {
            return invalid();
        }
        if input.is_exhausted() {
            break;
        }
    }
    let mut specificity: Specificity = [0; 3];
    for test in compounds.iter().flat_map(|compound| &compound.tests) {
        for (sum, count) in specificity.iter_mut().zip(test.specificity()) {
            *sum = sum.saturating_add(count);
        }
    }
    Ok(Selector { compounds, specificity })
}

fn combinator(input: &mut Parser<'_>) -> Option<Combinator> {
    let parsed = input.try_parse(|input| match input.next()? {
        Token::Delim('>') => Ok(Combinator::Child),
        Token::Delim('+') => Ok(Combinator::NextSibling),
        Token::Delim('~') => Ok(Combinator::LaterSibling),
        _ => invalid(),
    });
    parsed.ok()
}

fn compound(
    input: &mut Parser<'_>,
    parent: Option<&Selectors>,
) -> ParseResult<Vec<SimpleSelector>> {
    input.skip_whitespace();
    let (start, mut tests) = (input.position(), Vec::new());
    loop {
        let before = input.state();
        let is_first = input.position() == start;
        match input.next_including_whitespace().cloned() {
            Ok(Token::Delim('*')) if is_first => {}
            Ok(Token::Ident(name)) if is_first => {
                tests.push(SimpleSelector::Name(name.to_string()))
            }
            Ok(Token::IDHash(id)) => tests.push(SimpleSelector::Id(id.to_string())),
            Ok(Token::Delim('.')) => {
                tests.push(SimpleSelector::Class(input.expect_ident()?.to_string()))
            }
            Ok(Token::Delim('&')) => {
                tests.push(parent.cloned().map_or(SimpleSelector::Root, SimpleSelector::Is))
            }
            Ok(Token::SquareBracketBlock) => tests.push(input.parse_nested_block(attribute)?),
            Ok(Token::Colon) => tests.extend(pseudo_class(input, parent)?),
            _ if is_first => return invalid(),
            Ok(Token::WhiteSpace(_) | Token::Delim('>' | '+' | '~')) | Err(_) => {
                input.reset(&before);
                return Ok(tests);
            }
            Ok(_) => return invalid(),
        }
    }
}

fn attribute(input: &mut Parser<'_>) -> ParseResult<SimpleSelector> {
    let name = input.expect_ident()?.to_string();
    let holds: fn(&str, &str) -> bool = match input.next() {
        Err(_) => return Ok(SimpleSelector::Attribute { name, comparison: None }),
        Ok(Token::Delim('=')) => |own, asked| own == asked,
        Ok(Token::IncludeMatch) => |own, asked| own.split_whitespace().any(|word| word == asked),
        Ok(Token::DashMatch) => |own, asked| own == asked || own.starts_with(&format!("{asked}-")),
        Ok(Token::PrefixMatch) => |own, asked| !asked.is_empty() && own.starts_with(asked),
        Ok(Token::SuffixMatch) => |own, asked| !asked.is_empty() && own.ends_with(asked),
        Ok(Token::SubstringMatch) => |own, asked| !asked.is_empty() && own.contains(asked),
        Ok(_) => return invalid(),
    };
    let value = input.expect_ident_or_string()?.to_string();
    let comparison = AttributeComparison { holds, value, ignores_case: take_keyword(input, "i") };
    Ok(SimpleSelector::Attribute { name, comparison: Some(comparison) })
}

/// Parses what follows a colon.
fn pseudo_class(
    input: &mut Parser<'_>,
    parent: Option<&Selectors>,
) -> ParseResult<Vec<SimpleSelector>> {
    let nth = |name: &str, (step, offset): (i32, i32)| SimpleSelector::Nth {
        step,
        offset,
        from_end: name.contains("last"),
        of_type: name.ends_with("type"),
    };
    let test = match input.next_including_whitespace()?.clone() {
        // No pseudo-element has a shape.
        Token::Colon => input.expect_ident().map(|_| SimpleSelector::Never)?,
        Token::Ident(name) => match name.to_ascii_lowercase().as_str() {
            "root" | "scope" => SimpleSelector::Root,
            "empty" => SimpleSelector::Empty,
            name @ ("first-child" | "last-child" | "first-of-type" | "last-of-type") => {
                nth(name, (0, 1))
            }
            name @ ("only-child" | "only-of-type") => {
                return Ok(vec![nth(name, (0, 1)), nth(&name.replace("only", "last"), (0, 1))]);
            }
            name if NEVER_TRUE.contains(&name) => SimpleSelector::Never,
            _ => return invalid(),
        },
        Token::Function(name) => input.parse_nested_block(|input| {
            let mut list = |implied: fn() -> Option<SimpleSelector>| -> ParseResult<Selectors> {
                Ok(input.parse_comma_separated(|input| selector(input, implied(), parent))?.into())
            };
            match name.to_ascii_lowercase().as_str() {
                "is" => list(|| None).map(SimpleSelector::Is),
                "where" => list(|| None).map(SimpleSelector::Where),
                "not" => list(|| None).map(SimpleSelector::Not),
                "has" => list(|| Some(SimpleSelector::Anchor)).map(SimpleSelector::Has),
                name @ ("nth-child" | "nth-last-child" | "nth-of-type" | "nth-last-of-type") => {
                    Ok(nth(name, parse_nth(input)?))
                }
                _ => invalid(),
            }
        })?,
        _ => return invalid(),
    };
    Ok(vec![test])
}

impl SimpleSelector {
    fn specificity(&self) -> Specificity {
        match self {
            Self::Id(_) => [1, 0, 0],
            Self::Name(_) => [0, 0, 1],
            Self::Where(_) | Self::Anchor => [0; 3],
            Self::Is(list) | Self::Not(list) | Self::Has(list) => {
                list.iter().map(|selector| selector.specificity).max().unwrap_or_default()
            }
            _ => [0, 1, 0],
        }
    }
}
