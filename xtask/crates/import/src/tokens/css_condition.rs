//! Works out which modes a CSS selector or at-rule stands for.
//!
//! A class, an id or an attribute's value names a mode, so `.dark` and `[data-theme="dark"]` are
//! both the mode `dark`, and so is `prefers-color-scheme: dark`. The page's root is the default.
//! Anything else, such as `button` or `@media print`, applies in no mode.

use cssparser::{Parser, Token};

use super::file::Condition;
use crate::css::parse::{ParseResult, take_rest};

/// The most modes that one list of selectors can name. A longer list is not choosing a theme.
const MAX_MODES: usize = 16;

pub(super) fn of_selectors(selectors: &str) -> Condition {
    any_of(&mut Parser::new(selectors), selector_part).unwrap_or_default()
}

pub(super) fn of_at_rule(name: &str, prelude: &str) -> Condition {
    match name {
        "layer" | "theme" => Condition::always(),
        // Tailwind's `@variant dark`.
        "variant" => Condition::in_mode(prelude),
        "media" => any_of(&mut Parser::new(prelude), media_part).unwrap_or_default(),
        _ => Condition::never(),
    }
}

/// Parses alternatives that commas separate, each of which is parts that must all hold.
fn any_of(
    input: &mut Parser<'_>,
    part: fn(&mut Parser<'_>) -> ParseResult<Condition>,
) -> ParseResult<Condition> {
    let alternatives = input.parse_comma_separated(|input| {
        let mut all = Condition::always();
        while !input.is_exhausted() {
            all = all.and(&part(input)?);
        }
        Ok(all)
    })?;
    let mut any = alternatives.into_iter().fold(Condition::never(), Condition::or);
    if any.modes.len() > MAX_MODES {
        any.modes.clear();
    }
    Ok(any)
}

fn selector_part(input: &mut Parser<'_>) -> ParseResult<Condition> {
    Ok(match input.next()?.clone() {
        Token::Delim('.') => Condition::in_mode(input.expect_ident()?),
        Token::IDHash(id) => Condition::in_mode(&id),
        Token::SquareBracketBlock => input.parse_nested_block(attribute)?,
        Token::Colon => pseudo_class(input)?,
        Token::Delim('*' | '&' | '>') => Condition::always(),
        Token::Ident(element) if is_one_of(&element, &["html", "body"]) => Condition::always(),
        _ => Condition::never(),
    })
}

/// Takes the mode from an attribute's value, or from its name if no value is given.
fn attribute(input: &mut Parser<'_>) -> ParseResult<Condition> {
    let name = input.expect_ident_cloned()?;
    if input.is_exhausted() {
        return Ok(Condition::in_mode(&name));
    }
    let _operator = input.next()?;
    let value = input.expect_ident_or_string()?.clone();
    take_rest(input);
    // In `[data-dark="true"]`, the name says more.
    Ok(Condition::in_mode(if value == "true" { &name } else { &value }))
}

fn pseudo_class(input: &mut Parser<'_>) -> ParseResult<Condition> {
    Ok(match input.next()?.clone() {
        Token::Ident(name) if is_one_of(&name, &["root", "host"]) => Condition::always(),
        Token::Function(name) if is_one_of(&name, &["is", "where", "host"]) => {
            input.parse_nested_block(|input| any_of(input, selector_part))?
        }
        // `:not(.light)` gives way to a mode, whose own definitions come first anyway.
        Token::Function(name) if name.eq_ignore_ascii_case("not") => Condition::always(),
        _ => Condition::never(),
    })
}

fn media_part(input: &mut Parser<'_>) -> ParseResult<Condition> {
    Ok(match input.next()?.clone() {
        Token::Ident(word) if is_one_of(&word, &["only", "all", "screen", "and"]) => {
            Condition::always()
        }
        Token::ParenthesisBlock => input.parse_nested_block(color_scheme).unwrap_or_default(),
        _ => Condition::never(),
    })
}

fn color_scheme(input: &mut Parser<'_>) -> ParseResult<Condition> {
    input.expect_ident_matching("prefers-color-scheme")?;
    input.expect_colon()?;
    Ok(Condition::in_mode(input.expect_ident()?))
}

fn is_one_of(word: &str, words: &[&str]) -> bool {
    words.iter().any(|known| known.eq_ignore_ascii_case(word))
}
