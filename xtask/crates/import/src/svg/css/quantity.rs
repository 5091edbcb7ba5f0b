//! Parses lengths, angles and numbers, with their units and `calc()`.

use cssparser::{Parser, Token};
use gridsprite_model::diagnostic::Diagnostic;

use super::value::{ParseResult, invalid, take_comma};

/// The font sizes that `em` and `rem` stand for. An unreadable size is an error only if it is used.
#[derive(Clone)]
pub(crate) struct FontSizes {
    pub own: Result<f32, Diagnostic>,
    pub root: Result<f32, Diagnostic>,
}

/// What a value measures, which decides the units that it may have.
#[derive(Clone, Copy)]
pub(crate) enum Quantity<'a> {
    /// A length in pixels. `percent_base` is the length that 100% stands for.
    Length { fonts: &'a FontSizes, percent_base: f32 },
    /// An angle in degrees.
    Angle,
    /// A plain number, or a percentage of 1.
    Number,
}

impl Quantity<'_> {
    pub fn parse(self, input: &mut Parser<'_>) -> ParseResult<f32> {
        let value = match input.next()?.clone() {
            Token::Number { value, .. } => value,
            Token::Percentage { unit_value, .. } => match self {
                Self::Length { percent_base, .. } => unit_value * percent_base,
                Self::Number => unit_value,
                Self::Angle => return invalid(),
            },
            Token::Dimension { value, unit, .. } => {
                value * self.unit(&unit.to_ascii_lowercase())?
            }
            Token::Function(name) => input
                .parse_nested_block(|input| self.function(&name.to_ascii_lowercase(), input))?,
            _ => return invalid(),
        };
        if value.is_finite() { Ok(value) } else { invalid() }
    }

    /// Parses a value that must have a unit unless it is 0, as in a CSS transform.
    pub fn parse_with_unit(self, input: &mut Parser<'_>) -> ParseResult<f32> {
        match input.try_parse(Parser::expect_number) {
            Ok(0.0) => Ok(0.0),
            Ok(_) => invalid(),
            Err(_) => self.parse(input),
        }
    }

    /// Parses values with commas or spaces between them.
    pub fn parse_list(self, input: &mut Parser<'_>) -> ParseResult<Vec<f32>> {
        let mut values = Vec::new();
        while !input.is_exhausted() {
            values.push(self.parse(input)?);
            take_comma(input);
        }
        Ok(values)
    }

    fn unit(self, unit: &str) -> ParseResult<f32> {
        const INCH: f32 = 96.0;
        let font =
            |size: &Result<f32, Diagnostic>| size.clone().map_err(cssparser::ParseError::custom);
        Ok(match (self, unit) {
            (Self::Length { .. }, "px") | (Self::Angle, "deg") => 1.0,
            (Self::Length { .. }, "in") => INCH,
            (Self::Length { .. }, "cm") => INCH / 2.54,
            (Self::Length { .. }, "mm") => INCH / 25.4,
            (Self::Length { .. }, "q") => INCH / 101.6,
            (Self::Length { .. }, "pt") => INCH / 72.0,
            (Self::Length { .. }, "pc") => INCH / 6.0,
            (Self::Length { fonts, .. }, "em") => font(&fonts.own)?,
            (Self::Length { fonts, .. }, "rem") => font(&fonts.root)?,
            // CSS makes it half an em where there is no font to measure. MathJax gives sizes in it.
            (Self::Length { fonts, .. }, "ex") => font(&fonts.own)? / 2.0,
            (Self::Angle, "grad") => 0.9,
            (Self::Angle, "rad") => 1f32.to_degrees(),
            (Self::Angle, "turn") => 360.0,
            _ => return invalid(),
        })
    }

    fn function(self, name: &str, input: &mut Parser<'_>) -> ParseResult<f32> {
        let arguments = input.parse_comma_separated(|input| self.sum(input))?;
        match (name, &arguments[..]) {
            ("calc", &[value]) => Ok(value),
            ("clamp", &[least, value, most]) => Ok(value.min(most).max(least)),
            ("min", _) => Ok(arguments.into_iter().fold(f32::INFINITY, f32::min)),
            ("max", _) => Ok(arguments.into_iter().fold(f32::NEG_INFINITY, f32::max)),
            _ => invalid(),
        }
    }

    fn sum(self, input: &mut Parser<'_>) -> ParseResult<f32> {
        let mut sum = self.product(input)?;
        loop {
            if take_operator(input, '+') {
                sum += self.product(input)?;
            } else if take_operator(input, '-') {
                sum -= self.product(input)?;
            } else {
                return Ok(sum);
            }
        }
    }

    fn product(self, input: &mut Parser<'_>) -> ParseResult<f32> {
        let mut product = self.factor(input)?;
        loop {
            if take_operator(input, '*') {
                product *= self.factor(input)?;
            } else if take_operator(input, '/') {
                product /= self.factor(input)?;
            } else {
                return Ok(product);
            }
        }
    }

    fn factor(self, input: &mut Parser<'_>) -> ParseResult<f32> {
        if input.try_parse(Parser::expect_parenthesis_block).is_ok() {
            return input.parse_nested_block(|input| self.sum(input));
        }
        self.parse(input)
    }
}

fn take_operator(input: &mut Parser<'_>, operator: char) -> bool {
    input.try_parse(|input| input.expect_delim(operator)).is_ok()
}
