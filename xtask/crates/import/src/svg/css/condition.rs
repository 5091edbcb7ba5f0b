//! Decides `@media` and `@supports` as a browser would on a light, ordinary screen.
//!
//! A condition that cannot be decided, such as one on the window's width, gives `None`.

use cssparser::{Parser, Token};

use super::color::Colors;
use super::value::{Parsed, invalid, keyword, rest, take};
use super::{properties, selector};

/// Each media feature that is known, and its value.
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

/// Decides what is inside one pair of parentheses.
type Feature = fn(&mut Parser<'_>) -> Parsed<Option<bool>>;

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

fn media_query(input: &mut Parser<'_>) -> Parsed<Option<bool>> {
    if let Ok(answer) = input.try_parse(|input| condition(input, media_feature)) {
        return Ok(answer);
    }
    let is_negated = take(input, "not");
    take(input, "only");
    let medium = input.expect_ident()?.to_ascii_lowercase();
    let mut answer = Some(medium == "all" || medium == "screen");
    if take(input, "and") {
        answer = and(answer, condition(input, media_feature)?);
    }
    Ok(answer.map(|holds| holds != is_negated))
}

fn media_feature(input: &mut Parser<'_>) -> Parsed<Option<bool>> {
    let text = rest(input).to_ascii_lowercase();
    let (name, asked) = text.split_once(':').unwrap_or((&text, ""));
    let known = FEATURES.iter().find(|(known, _)| *known == name.trim());
    Ok(known.map(|&(_, value)| match asked.trim() {
        "" => value != "none" && value != "no-preference",
        asked => asked == value,
    }))
}

/// Tells whether a declaration is supported, which is certain for a variable or a colour.
fn declaration(input: &mut Parser<'_>) -> Parsed<Option<bool>> {
    let name = input.expect_ident()?.to_ascii_lowercase();
    input.expect_colon()?;
    let mut value = Parser::new(rest(input));
    let is_color = value.parse_entirely(|input| Colors::initial(false).parse(input)).is_ok();
    let is_known = !properties::of_declaration(&name).is_empty();
    Ok((name.starts_with("--") || (is_known && is_color)).then_some(true))
}

/// Parses terms that are joined by `and` or `or`, or one after `not`.
fn condition(input: &mut Parser<'_>, feature: Feature) -> Parsed<Option<bool>> {
    if take(input, "not") {
        return Ok(term(input, feature)?.map(|holds| !holds));
    }
    let mut answer = term(input, feature)?;
    while let Ok(word) = input.try_parse(|input| keyword(input, &["and", "or"])) {
        let join = if word == "and" { and } else { or };
        answer = join(answer, term(input, feature)?);
    }
    Ok(answer)
}

fn term(input: &mut Parser<'_>, feature: Feature) -> Parsed<Option<bool>> {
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

fn and(left: Option<bool>, right: Option<bool>) -> Option<bool> {
    if left == Some(false) || right == Some(false) { Some(false) } else { left.and(right) }
}

fn or(left: Option<bool>, right: Option<bool>) -> Option<bool> {
    if left == Some(true) || right == Some(true) { Some(true) } else { left.and(right) }
}
