//! Splits CSS into declarations, rules and at-rules, and recovers from errors as a browser does.

use cssparser::{
    AtRuleParser, CowRcStr, DeclarationParser, Delimiter, ParseError, Parser, ParserState,
    QualifiedRuleParser, RuleBodyItemParser, RuleBodyParser, StyleSheetParser, Token,
    parse_important,
};
use gridsprite_model::diagnostic::Diagnostic;

use super::parse::{ParseResult, invalid, take_rest};

/// A part of a stylesheet. Each `&str` is a slice of the text that was parsed.
pub(crate) enum CssItem<'i> {
    Declaration {
        name: CowRcStr<'i>,
        value: &'i str,
        is_important: bool,
        whole: &'i str,
    },
    Rule {
        selectors: &'i str,
        body: Vec<Self>,
    },
    AtRule {
        name: String,
        prelude: &'i str,
        body: Option<Vec<Self>>,
    },
    /// Text that is not CSS, which a browser skips.
    Malformed(&'i str),
}

pub(crate) fn stylesheet(text: &str) -> Vec<CssItem<'_>> {
    let (mut input, mut items) = (Parser::new(text), ItemParser);
    let parsed = StyleSheetParser::new(&mut input, &mut items);
    parsed.map(|item| item.unwrap_or_else(|(_, text, _)| CssItem::Malformed(text))).collect()
}

/// Parses a `style` attribute, or what is between a rule's braces.
pub(crate) fn block<'i>(input: &mut Parser<'i>) -> Vec<CssItem<'i>> {
    let mut items = ItemParser;
    let parsed = RuleBodyParser::new(input, &mut items);
    parsed.map(|item| item.unwrap_or_else(|(_, text, _)| CssItem::Malformed(text))).collect()
}

struct ItemParser;

impl<'i> DeclarationParser<'i> for ItemParser {
    type Declaration = CssItem<'i>;
    type Error = Diagnostic;

    fn parse_value(
        &mut self,
        name: CowRcStr<'i>,
        input: &mut Parser<'i>,
        start: &ParserState,
    ) -> ParseResult<CssItem<'i>> {
        let value = input.parse_until_before(Delimiter::Bang, |input| {
            let start = input.position();
            while let Ok(token) = input.next() {
                // Braces show that this is a nested rule, such as `g:hover { ... }`.
                if *token == Token::CurlyBracketBlock && !name.starts_with("--") {
                    return invalid();
                }
            }
            Ok(input.slice_from(start).trim())
        })?;
        let is_important = input.try_parse(parse_important).is_ok();
        let whole = input.slice_from(start.position());
        Ok(CssItem::Declaration { name, value, is_important, whole })
    }
}

impl<'i> QualifiedRuleParser<'i> for ItemParser {
    type Prelude = &'i str;
    type QualifiedRule = CssItem<'i>;
    type Error = Diagnostic;

    fn parse_prelude(&mut self, input: &mut Parser<'i>) -> ParseResult<&'i str> {
        Ok(take_rest(input))
    }

    fn parse_block(
        &mut self,
        selectors: &'i str,
        _: &ParserState,
        input: &mut Parser<'i>,
    ) -> ParseResult<CssItem<'i>> {
        Ok(CssItem::Rule { selectors, body: block(input) })
    }
}

impl<'i> AtRuleParser<'i> for ItemParser {
    type Prelude = (String, &'i str);
    type AtRule = CssItem<'i>;
    type Error = Diagnostic;

    fn parse_prelude(
        &mut self,
        name: CowRcStr<'i>,
        input: &mut Parser<'i>,
    ) -> ParseResult<Self::Prelude> {
        Ok((name.to_ascii_lowercase(), take_rest(input)))
    }

    fn rule_without_block(
        &mut self,
        (name, prelude): Self::Prelude,
        _: &ParserState,
    ) -> Result<CssItem<'i>, ()> {
        Ok(CssItem::AtRule { name, prelude, body: None })
    }

    fn parse_block(
        &mut self,
        (name, prelude): Self::Prelude,
        _: &ParserState,
        input: &mut Parser<'i>,
    ) -> Result<CssItem<'i>, ParseError<Diagnostic>> {
        Ok(CssItem::AtRule { name, prelude, body: Some(block(input)) })
    }
}

impl<'i> RuleBodyItemParser<'i, CssItem<'i>, Diagnostic> for ItemParser {
    fn parse_declarations(&self) -> bool {
        true
    }

    fn parse_qualified(&self) -> bool {
        true
    }
}
