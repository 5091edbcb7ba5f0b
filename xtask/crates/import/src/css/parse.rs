//! Holds the helpers that every parser of CSS values uses.

use cssparser::{ParseError, Parser};
use gridsprite_model::diagnostic::Diagnostic;

/// The result of a CSS parser. The error holds a diagnostic if the cause lies in another value,
/// such as an unreadable `font-size` behind an `em`.
pub(crate) type ParseResult<T> = Result<T, ParseError<Diagnostic>>;

pub(crate) fn invalid<T>() -> ParseResult<T> {
    Err(ParseError::unexpected_token())
}

/// Consumes a comma if one comes next, and returns whether it did.
pub(crate) fn take_comma(input: &mut Parser<'_>) -> bool {
    input.try_parse(Parser::expect_comma).is_ok()
}

/// Consumes the rest of the input, and returns its text.
pub(crate) fn take_rest<'i>(input: &mut Parser<'i>) -> &'i str {
    let start = input.position();
    while input.next().is_ok() {}
    input.slice_from(start).trim()
}
