//! Splits CSS into declarations, rules and at-rules, and recovers from errors as a browser does.

use cssparser::{
    AtRuleParser, CowRcStr, DeclarationParser, Delimiter, ParseError, Parser, ParserState,
    QualifiedRuleParser, RuleBodyItemParser, RuleBodyParser, StyleSheetParser, Token,
    parse_important,
};
use gridsprite_model::diagnostic::Diagnostic;

use super::value::{Parsed, invalid, rest};

/// A part of a stylesheet. Each `&str` is a slice of the text that was parsed.
pub(super) enum Item<'i> {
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

pub(super) fn stylesheet(text: &str) -> Vec<Item<'_>> {
    let (mut input, mut items) = (Parser::new(text), Items);
    let parsed = StyleSheetParser::new(&mut input, &mut items);
    parsed.map(|item| item.unwrap_or_else(|(_, text, _)| Item::Malformed(text))).collect()
}

/// Parses a `style` attribute, or what is between a rule's braces.
pub(super) fn block<'i>(input: &mut Parser<'i>) -> Vec<Item<'i>> {
    let mut items = Items;
    let parsed = RuleBodyParser::new(input, &mut items);
    parsed.map(|item| item.unwrap_or_else(|(_, text, _)| Item::Malformed(text))).collect()
}

struct Items;

impl<'i> DeclarationParser<'i> for Items {
    type Declaration = Item<'i>;
    type Error = Diagnostic;

    fn parse_value(
        &mut self,
        name: CowRcStr<'i>,
        input: &mut Parser<'i>,
        start: &ParserState,
    ) -> Parsed<Item<'i>> {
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
        Ok(Item::Declaration { name, value, is_important, whole })
    }
}

impl<'i> QualifiedRuleParser<'i> for Items {
    type Prelude = &'i str;
    type QualifiedRule = Item<'i>;
    type Error = Diagnostic;

    fn parse_prelude(&mut self, input: &mut Parser<'i>) -> Parsed<&'i str> {
        Ok(rest(input))
    }

    fn parse_block(
        &mut self,
        selectors: &'i str,
        _: &ParserState,
        input: &mut Parser<'i>,
    ) -> Parsed<Item<'i>> {
        Ok(Item::Rule { selectors, body: block(input) })
    }
}

impl<'i> AtRuleParser<'i> for Items {
    type Prelude = (String, &'i str);
    type AtRule = Item<'i>;
    type Error = Diagnostic;

    fn parse_prelude(
        &mut self,
        name: CowRcStr<'i>,
        input: &mut Parser<'i>,
    ) -> Parsed<Self::Prelude> {
        Ok((name.to_ascii_lowercase(), rest(input)))
    }

    fn rule_without_block(
        &mut self,
        (name, prelude): Self::Prelude,
        _: &ParserState,
    ) -> Result<Item<'i>, ()> {
        Ok(Item::AtRule { name, prelude, body: None })
    }

    fn parse_block(
        &mut self,
        (name, prelude): Self::Prelude,
        _: &ParserState,
        input: &mut Parser<'i>,
    ) -> Result<Item<'i>, ParseError<Diagnostic>> {
        Ok(Item::AtRule { name, prelude, body: Some(block(input)) })
    }
}

impl<'i> RuleBodyItemParser<'i, Item<'i>, Diagnostic> for Items {
    fn parse_declarations(&self) -> bool {
        true
    }

    fn parse_qualified(&self) -> bool {
        true
    }
}
