//! Evaluates `@media` and `@supports` as a browser would on an ordinary screen in light mode.
//!
//! A condition that cannot be decided, such as one on the window's width, gives `None`.

use cssparser::{Parser, Token};

use super::color::InheritedColors;
use super::value::{ParseResult, invalid, keyword, take_keyword, take_rest};
use super::{properties, selector};

/// The media features that can be evaluated, with the value that each is taken to have.
const FEATURES: &[(&str, &str)] = &[
    ("-ms-high-contrast", "none"),
    ("color-gamut", "srgb"),
    ("dynamic-range", "standard"),
    ("forced-colors", "none"),
    ("hover", "none"),
    ("inverted-colors", "none"),
    ("prefers-color-scheme", "light"),
    ("prefers-contrast", "no-preference"),
    ("prefers-reduced-motion", "no-preference"),
    ("prefers-reduced-transparency", "no-preference"),
];

/// A function that evaluates the content of one pair of parentheses.
type Feature = fn(&mut Parser<'_>) -> ParseResult<Option<bool>>;

pub(super) fn media(queries: &str) -> Option<bool> {
    if queries.trim().is_empty() {
        return Some(true);
    }
    let answers = Parser::new(queries).parse_comma_separated(media_query).ok()?;
    answers.into_iter().fold(Some(false), or)
}

pub(super) fn supports(text: &str) -> Option<bool> {
    Parser::new(text).parse_entirely(|input| condition(input, declaration)).ok()?
}

fn media_query(input: &mut Parser<'_>) -> ParseResult<Option<bool>> {
    if let Ok(answer) = input.try_parse(|input| condition(input, media_feature)) {
        return Ok(answer);
    }
    let is_negated = take_keyword(input, "not");
    take_keyword(input, "only");
    let medium = input.expect_ident()?.to_ascii_lowercase();
    let mut answer = Some(medium == "all" || medium == "screen");
    if take_keyword(input, "and") {
        answer = and(answer, condition(input, media_feature)?);
    }
    Ok(answer.map(|holds| holds != is_negated))
}

fn media_feature(input: &mut Parser<'_>) -> ParseResult<Option<bool>> {
    let text = take_rest(input).to_ascii_lowercase();
    let (name, asked) = text.split_once(':').unwrap_or((&text, ""));
    let known = FEATURES.iter().find(|(known, _)| *known == name.trim());
    Ok(known.map(|&(_, value)| match asked.trim() {
        "" => value != "none" && value != "no-preference",
        asked => asked == value,
    }))
}

/// Evaluates a declaration in `@supports`. Only a variable or a colour is known to be supported.
fn declaration(input: &mut Parser<'_>) -> ParseResult<Option<bool>> {
    let name = input.expect_ident()?.to_ascii_lowercase();
    input.expect_colon()?;
    let mut value = Parser::new(take_rest(input));
    let is_color =
        value.parse_entirely(|input| InheritedColors::initial(false).parse(input)).is_ok();
    let is_known = !properties::of_declaration(&name).is_empty();
    Ok((name.starts_with("--") || (is_known && is_color)).then_some(true))
}

/// Parses terms that are joined by `and` or `or`, or one after `not`.
fn condition(input: &mut Parser<'_>, feature: Feature) -> ParseResult<Option<bool>> {
    if take_keyword(input, "not") {
        return Ok(term(input, feature)?.map(|holds| !holds));
    }
    let mut answer = term(input, feature)?;
    while let Ok(word) = input.try_parse(|input| keyword(input, &["and", "or"])) {
        let join = if word == "and" { and } else { or };
        answer = join(answer, term(input, feature)?);
    }
    Ok(answer)
}

fn term(input: &mut Parser<'_>, feature: Feature) -> ParseResult<Option<bool>> {
    match input.next()?.clone() {
        Token::ParenthesisBlock => input.parse_nested_block(|input| {
            input.try_parse(|input| condition(input, feature)).or_else(|_| feature(input))
        }),
        Token::Function(name) if name.eq_ignore_ascii_case("selector") => {
            input.parse_nested_block(|input| selector::parse(input, None).map(|_| Some(true)))
        }
        _ => invalid(),
    }
}

/// Combines two answers in three-valued logic, where `None` is unknown.
fn and(left: Option<bool>, right: Option<bool>) -> Option<bool> {
    if left == Some(false) || right == Some(false) { Some(false) } else { left.and(right) }
}

fn or(left: Option<bool>, right: Option<bool>) -> Option<bool> {
    if left == Some(true) || right == Some(true) { Some(true) } else { left.and(right) }
}
