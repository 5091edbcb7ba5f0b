//! Parses the colours of CSS Color 4 and 5, and converts them to sRGB.

use csscolorparser::Color;
use cssparser::color::{parse_hash_color, parse_named_color};
use cssparser::{ParseError, Parser, Token};
use gridsprite_model::diagnostic::Diagnostic;

use super::value::{ParseResult, invalid, keyword, take_comma, take_keyword, take_rest};

const BLACK: Color = Color::new(0.0, 0.0, 0.0, 1.0);
const WHITE: Color = Color::new(1.0, 1.0, 1.0, 1.0);

/// The inherited state that an element's colours may depend on.
#[derive(Clone)]
pub struct InheritedColors {
    /// The value of `currentColor`. If it could not be read, that is an error only when it is used.
    pub current: Result<Color, Diagnostic>,
    /// Whether `color-scheme` allows only the dark scheme.
    pub is_dark: bool,
}

impl InheritedColors {
    /// Returns the colours of an element that inherits none.
    pub fn initial(is_dark: bool) -> Self {
        Self { current: Ok(if is_dark { WHITE } else { BLACK }), is_dark }
    }

    /// Parses a colour, and formats it as `#RRGGBBAA`. A colour outside sRGB is clipped, as in
    /// browsers.
    pub fn parse_to_hex(&self, input: &mut Parser<'_>) -> ParseResult<String> {
        let color = self.parse(input)?.clamp();
        Ok(format!("#{:08X}", u32::from_be_bytes(color.to_rgba8())))
    }

    pub fn parse(&self, input: &mut Parser<'_>) -> ParseResult<Color> {
        let color = match input.next()?.clone() {
            Token::Hash(digits) | Token::IDHash(digits) => {
                let (red, green, blue, alpha) =
                    parse_hash_color(digits.as_bytes()).or_else(|()| invalid())?;
                Color { a: alpha, ..Color::from_rgba8(red, green, blue, 255) }
            }
            Token::Ident(name) => self.named(&name.to_ascii_lowercase())?,
            Token::Function(name) => input
                .parse_nested_block(|input| self.function(&name.to_ascii_lowercase(), input))?,
            _ => return invalid(),
        };
        // SVG 1.1 lets a printer's colour follow the one that is meant for screens.
        if input.try_parse(|input| input.expect_function_matching("icc-color")).is_ok() {
            input.parse_nested_block(|input| ParseResult::Ok(take_rest(input)))?;
        }
        Ok(color)
    }

    fn named(&self, name: &str) -> ParseResult<Color> {
        match name {
            "currentcolor" => self.current.clone().map_err(ParseError::custom),
            "transparent" => Ok(Color { a: 0.0, ..BLACK }),
            "canvastext" => Ok(if self.is_dark { WHITE } else { BLACK }),
            "canvas" if !self.is_dark => Ok(WHITE),
            _ => {
                let (red, green, blue) = parse_named_color(name).or_else(|()| invalid())?;
                Ok(Color::from_rgba8(red, green, blue, 255))
            }
        }
    }

    fn function(&self, name: &str, input: &mut Parser<'_>) -> ParseResult<Color> {
        match name {
            "light-dark" => {
                let light = self.parse(input)?;
                input.expect_comma()?;
                let dark = self.parse(input)?;
                Ok(if self.is_dark { dark } else { light })
            }
            "color-mix" => self.mix(input),
            "rgb" | "rgba" | "hsl" | "hsla" | "hwb" | "lab" | "lch" | "oklab" | "oklch"
            | "color" => {
                let origin =
                    if take_keyword(input, "from") { Some(self.parse(input)?) } else { None };
                let arguments = take_rest(input);
                if name.starts_with("hsl") && has_percentage_over_100(arguments) {
                    return invalid();
                }
                // csscolorparser accepts `calc()` only in a relative colour, and only with a
                // literal origin. So the origin is rewritten as a literal, and black is supplied if
                // there is none.
                let origin = origin.or(arguments.contains("calc(").then_some(BLACK));
                let from = |Color { r, g, b, a }| format!("from color(srgb {r} {g} {b} / {a}) ");
                let text = format!("{name}({}{arguments})", origin.map(from).unwrap_or_default());
                csscolorparser::parse(&text).or_else(|_| invalid())
            }
            _ => invalid(),
        }
    }

    /// Parses the arguments of `color-mix()`.
    fn mix(&self, input: &mut Parser<'_>) -> ParseResult<Color> {
        let (mut space, mut hue_method) = (MixSpace::named("oklab")?, "shorter");
        if take_keyword(input, "in") {
            space = MixSpace::named(&input.expect_ident()?.to_ascii_lowercase())?;
            if !take_comma(input) {
                hue_method = keyword(input, &["shorter", "longer", "increasing", "decreasing"])?;
                input.expect_ident_matching("hue")?;
                input.expect_comma()?;
            }
        }
        let (first, first_share) = self.mix_component(input)?;
        input.expect_comma()?;
        let (second, second_share) = self.mix_component(input)?;

        let first_share = first_share.unwrap_or(1.0 - second_share.unwrap_or(0.5));
        let second_share = second_share.unwrap_or(1.0 - first_share);
        let total = first_share + second_share;
        if first_share < 0.0 || second_share < 0.0 || total == 0.0 {
            return invalid();
        }
        let mixed = space.interpolate(&first, &second, second_share / total, hue_method);
        // Percentages that add up to less than 100% leave the rest transparent.
        Ok(Color { a: mixed.a * total.min(1.0), ..mixed })
    }

    /// Parses one colour of `color-mix()`, with its optional percentage before or after it.
    fn mix_component(&self, input: &mut Parser<'_>) -> ParseResult<(Color, Option<f32>)> {
        let before = input.try_parse(Parser::expect_percentage).ok();
        let color = self.parse(input)?;
        Ok((color, before.or_else(|| input.try_parse(Parser::expect_percentage).ok())))
    }
}

/// A colour space to mix in.
struct MixSpace {
    components: fn(&Color) -> [f32; 4],
    color: fn(f32, f32, f32, f32) -> Color,
    hue: Option<Hue>,
}

/// How a polar colour space holds its hue.
#[derive(Clone, Copy)]
struct Hue {
    /// The index of the hue among the components.
    index: usize,
    full_turn: f32,
}

impl MixSpace {
    fn named(name: &str) -> ParseResult<Self> {
        const FIRST: Option<Hue> = Some(Hue { index: 0, full_turn: 360.0 });
        const THIRD: Option<Hue> = Some(Hue { index: 2, full_turn: std::f32::consts::TAU });
        let space = |components, color, hue| Ok(Self { components, color, hue });
        match name {
            "srgb" => space(Color::to_array, Color::new, None),
            // Mixing gives the same result in every linear space.
            "srgb-linear" | "display-p3-linear" | "xyz" | "xyz-d50" | "xyz-d65" => {
                space(Color::to_linear_rgba, Color::from_linear_rgba, None)
            }
            "display-p3" => space(Color::to_display_p3, Color::from_display_p3, None),
            "a98-rgb" => space(Color::to_a98_rgb, Color::from_a98_rgb, None),
            "prophoto-rgb" => space(Color::to_prophoto_rgb, Color::from_prophoto_rgb, None),
            "rec2020" => space(Color::to_rec2020, Color::from_rec2020, None),
            "lab" => space(Color::to_laba, Color::from_laba, None),
            "oklab" => space(Color::to_oklaba, Color::from_oklaba, None),
            "hsl" => space(Color::to_hsla, Color::from_hsla, FIRST),
            "hwb" => space(Color::to_hwba, Color::from_hwba, FIRST),
            "lch" => space(Color::to_lcha, Color::from_lcha, THIRD),
            "oklch" => space(Color::to_oklcha, Color::from_oklcha, THIRD),
            _ => invalid(),
        }
    }

    /// Interpolates with premultiplied alpha, as section 12 of CSS Color 4 describes.
    fn interpolate(&self, from: &Color, to: &Color, share: f32, hue_method: &str) -> Color {
        let (start, end) = ((self.components)(from), (self.components)(to));
        let alpha = from.a + (to.a - from.a) * share;
        let weight = if alpha > 0.0 { to.a * share / alpha } else { share };
        let mut mixed = [0, 1, 2].map(|index| start[index] + (end[index] - start[index]) * weight);
        if let Some(Hue { index, full_turn }) = self.hue {
            // A grey has no hue, and takes the other colour's.
            let start_hue = if is_grey(from) { end[index] } else { start[index] };
            let end_hue = if is_grey(to) { start_hue } else { end[index] };
            let forward = ((end_hue - start_hue) / full_turn).rem_euclid(1.0);
            let goes_forward = match hue_method {
                "shorter" => forward <= 0.5,
                "longer" => forward > 0.5,
                "decreasing" => forward == 0.0,
                _ => true,
            };
            let turns = if goes_forward { forward } else { forward - 1.0 };
            mixed[index] = (start_hue + turns * full_turn * share).rem_euclid(full_turn);
        }
        (self.color)(mixed[0], mixed[1], mixed[2], alpha)
    }
}

/// Returns true if a saturation or lightness is over 100%. Browsers clamp that in some forms of
/// `hsl()`, and csscolorparser never does, so it is rejected.
fn has_percentage_over_100(arguments: &str) -> bool {
    let mut input = Parser::new(arguments);
    std::iter::from_fn(|| input.next().ok().cloned())
        .any(|token| matches!(token, Token::Percentage { unit_value, .. } if unit_value > 1.0))
}

fn is_grey(color: &Color) -> bool {
    (color.r - color.g).abs() + (color.g - color.b).abs() < 1e-4
}
