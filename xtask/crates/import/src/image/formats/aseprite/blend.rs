//! Blends one colour over another, by a blend mode and an opacity.
//!
//! The modes are those of the W3C's "Compositing and Blending", and three more. Every step rounds
//! as Aseprite's does, since a colour that is off by one would no longer match its palette.
//! aseprite-loader has these formulas too, but keeps them private.

use aseprite_loader::binary::blend_mode::BlendMode;
use gridsprite_model::color::Rgba;

/// How a layer is blended over those below it.
#[derive(Clone, Copy, PartialEq)]
pub(super) struct BlendStyle {
    pub mode: BlendMode,
    pub opacity: u8,
}

impl BlendStyle {
    /// Multiplies the opacity by a cel's own.
    pub fn faded(self, opacity: u8) -> Self {
        Self { opacity: multiply(self.opacity.into(), opacity.into()) as u8, ..self }
    }
}

/// How the hue and saturation modes treat a colour that has two equal channels.
#[derive(Clone, Copy)]
pub(super) enum SaturationRule {
    /// The channels stay equal, as the W3C specifies. Aseprite has done so since 1.3.15.1.
    Standard,
    /// The channels are ranked as in earlier versions, which can give one channel two ranks.
    Legacy,
}

pub(super) fn blend(
    backdrop: Rgba,
    source: Rgba,
    style: BlendStyle,
    saturation_rule: SaturationRule,
) -> Rgba {
    let alpha = multiply(source[3].into(), style.opacity.into());
    if alpha == 0 {
        return backdrop;
    }
    let plain = over(backdrop, [source[0], source[1], source[2]], alpha);
    if style.mode == BlendMode::Normal || backdrop[3] == 0 {
        return plain;
    }
    // A mode takes effect only as far as there is a backdrop to mix with.
    let mixed = over(backdrop, mix(backdrop, source, style.mode, saturation_rule), alpha);
    let coverage = i32::from(backdrop[3]);
    let partly_mixed = interpolate(plain, mixed, coverage);
    interpolate(partly_mixed, mixed, multiply(coverage, alpha))
}

/// Composites a colour over a backdrop, with no blend mode. `alpha` must not be 0.
fn over(backdrop: Rgba, [r, g, b]: [u8; 3], alpha: i32) -> Rgba {
    if backdrop[3] == 0 || alpha == 255 {
        return [r, g, b, alpha as u8];
    }
    let total_alpha = screen(backdrop[3].into(), alpha);
    let channel = |below: u8, above: u8| {
        let below = i32::from(below);
        (below + (i32::from(above) - below) * alpha / total_alpha) as u8
    };
    [channel(backdrop[0], r), channel(backdrop[1], g), channel(backdrop[2], b), total_alpha as u8]
}

fn interpolate(from: Rgba, to: Rgba, amount: i32) -> Rgba {
    std::array::from_fn(|channel| {
        let start = i32::from(from[channel]);
        (start + multiply(i32::from(to[channel]) - start, amount)) as u8
    })
}

/// Applies a blend mode's formula to two colours, ignoring their alpha.
fn mix(backdrop: Rgba, source: Rgba, mode: BlendMode, saturation_rule: SaturationRule) -> [u8; 3] {
    let saturate = match saturation_rule {
        SaturationRule::Standard => with_saturation,
        SaturationRule::Legacy => with_saturation_by_rank,
    };
    let by_channel = |formula: fn(i32, i32) -> i32| -> [u8; 3] {
        std::array::from_fn(|nth| formula(backdrop[nth].into(), source[nth].into()) as u8)
    };
    let as_a_whole = |formula: &dyn Fn(Fractions, Fractions) -> Fractions| -> [u8; 3] {
        formula(fractions(backdrop), fractions(source)).map(|level| (255.0 * level) as u8)
    };
    match mode {
        BlendMode::Normal | BlendMode::Unknown(_) => by_channel(|_, above| above),
        BlendMode::Multiply => by_channel(multiply),
        BlendMode::Screen => by_channel(screen),
        BlendMode::Overlay => by_channel(|below, above| hard_light(above, below)),
        BlendMode::Darken => by_channel(i32::min),
        BlendMode::Lighten => by_channel(i32::max),
        BlendMode::ColorDodge => by_channel(|below, above| divide(below, 255 - above)),
        BlendMode::ColorBurn => by_channel(|below, above| 255 - divide(255 - below, above)),
        BlendMode::HardLight => by_channel(hard_light),
        BlendMode::SoftLight => by_channel(soft_light),
        BlendMode::Difference => by_channel(|below, above| (below - above).abs()),
        BlendMode::Exclusion => {
            by_channel(|below, above| below + above - 2 * multiply(below, above))
        }
        BlendMode::Addition => by_channel(|below, above| (below + above).min(255)),
        BlendMode::Subtract => by_channel(|below, above| (below - above).max(0)),
        BlendMode::Divide => by_channel(divide),
        BlendMode::Hue => as_a_whole(&|below, above| {
            with_luminosity(saturate(above, saturation(below)), luminosity(below))
        }),
        BlendMode::Saturation => as_a_whole(&|below, above| {
            with_luminosity(saturate(below, saturation(above)), luminosity(below))
        }),
        BlendMode::Color => as_a_whole(&|below, above| with_luminosity(above, luminosity(below))),
        BlendMode::Luminosity => {
            as_a_whole(&|below, above| with_luminosity(below, luminosity(above)))
        }
    }
}

/// Computes `a * b / 255`, rounded. It shifts as Aseprite does, since dividing would round some
/// negative products differently.
fn multiply(a: i32, b: i32) -> i32 {
    let product = a * b + 128;
    (product + (product >> 8)) >> 8
}

/// Computes `a * 255 / b`, rounded and capped at 255.
fn divide(a: i32, b: i32) -> i32 {
    match a {
        0 => 0,
        _ if a >= b => 255,
        _ => (a * 255 + b / 2) / b,
    }
}

fn screen(below: i32, above: i32) -> i32 {
    below + above - multiply(below, above)
}

fn hard_light(below: i32, above: i32) -> i32 {
    if above < 128 { multiply(below, 2 * above) } else { screen(below, 2 * above - 255) }
}

fn soft_light(below: i32, above: i32) -> i32 {
    let below = f64::from(below) / 255.0;
    let above = f64::from(above) / 255.0;
    let level = if above <= 0.5 {
        below - (1.0 - 2.0 * above) * below * (1.0 - below)
    } else {
        let lightest = if below <= 0.25 {
            ((16.0 * below - 12.0) * below + 4.0) * below
        } else {
            below.sqrt()
        };
        below + (2.0 * above - 1.0) * (lightest - below)
    };
    (level * 255.0 + 0.5) as i32
}

/// Red, green and blue, from 0 to 1.
type Fractions = [f64; 3];

fn fractions([r, g, b, _]: Rgba) -> Fractions {
    [r, g, b].map(|level| f64::from(level) / 255.0)
}

fn lowest([r, g, b]: Fractions) -> f64 {
    r.min(g).min(b)
}

fn highest([r, g, b]: Fractions) -> f64 {
    r.max(g).max(b)
}

fn luminosity([r, g, b]: Fractions) -> f64 {
    0.3 * r + 0.59 * g + 0.11 * b
}

fn saturation(color: Fractions) -> f64 {
    highest(color) - lowest(color)
}

fn with_saturation(color: Fractions, wanted: f64) -> Fractions {
    let present = saturation(color);
    if present == 0.0 {
        return [0.0; 3];
    }
    color.map(|level| (level - lowest(color)) * wanted / present)
}

/// Sets a colour's saturation by ranking its channels, as Aseprite did before 1.3.13. If two
/// channels are equal, one channel can get two ranks and another none. The unranked channel keeps
/// its level.
fn with_saturation_by_rank(mut color: Fractions, wanted: f64) -> Fractions {
    const RED: usize = 0;
    const GREEN: usize = 1;
    const BLUE: usize = 2;
    let lower = |a: usize, b: usize| if color[a] < color[b] { a } else { b };
    let higher = |a: usize, b: usize| if color[a] > color[b] { a } else { b };
    let low = lower(RED, lower(GREEN, BLUE));
    let high = higher(RED, higher(GREEN, BLUE));
    let middle = match (color[RED] > color[GREEN], color[GREEN] > color[BLUE]) {
        (true, true) | (false, false) => GREEN,
        (true, false) => lower(BLUE, RED),
        (false, true) => higher(BLUE, RED),
    };
    if color[high] > color[low] {
        color[middle] = (color[middle] - color[low]) * wanted / (color[high] - color[low]);
        color[high] = wanted;
    } else {
        color[middle] = 0.0;
        color[high] = 0.0;
    }
    color[low] = 0.0;
    color
}

fn with_luminosity(color: Fractions, wanted: f64) -> Fractions {
    let shift = wanted - luminosity(color);
    let mut color = color.map(|level| level + shift);
    // Channels that left the range are drawn towards grey, which keeps the luminosity.
    let grey = luminosity(color);
    let low = lowest(color);
    let high = highest(color);
    if low < 0.0 {
        color = color.map(|level| grey + (level - grey) * grey / (grey - low));
    }
    if high > 1.0 {
        color = color.map(|level| grey + (level - grey) * (1.0 - grey) / (high - grey));
    }
    color
}
