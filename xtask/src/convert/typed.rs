//! Parses what is typed after a flag, and gives the value a place that names the flag.

use std::fmt;
use std::num::NonZeroU16;
use std::str::FromStr;

use clap::ValueEnum;
use gridsprite_compile::config::art::Key;
use gridsprite_compile::config::chars::Chars;
use gridsprite_compile::config::coloring::Colors;
use gridsprite_compile::config::pivot::PivotConfig;
use gridsprite_model::color::Rgb;
use gridsprite_model::depth::Depth;
use gridsprite_model::limits;
use gridsprite_model::pixmap::{Area, Size};
use gridsprite_model::source::{Span, Spanned};
use gridsprite_model::sprite::Pivot;
use gridsprite_model::transform::orient::Orient;
use gridsprite_model::value::{Bounded, List};

/// What clap says if it is an error.
type Parsed<T> = Result<T, &'static str>;

/// A value, and the text that it was read from.
#[derive(Clone)]
pub(super) struct Typed<T> {
    value: T,
    text: String,
}

#[derive(Clone)]
pub(super) struct Animation {
    pub name: String,
    pub cells: Vec<usize>,
    pub ms: Option<NonZeroU16>,
}

impl<T: Clone> Typed<T> {
    fn new(text: &str, value: Option<T>, expected: &'static str) -> Parsed<Self> {
        Ok(Self { value: value.ok_or(expected)?, text: text.to_owned() })
    }

    pub fn at(&self, flag: &str) -> Spanned<T> {
        Span::argument(flag, &self.text).with(self.value.clone())
    }
}

pub(super) fn switch(flag: &str, is_given: bool) -> Option<Spanned<bool>> {
    is_given.then(|| Span::argument(flag, "").with(true))
}

pub(super) fn number<T: fmt::Display>(flag: &str, value: T) -> Spanned<T> {
    Span::argument(flag, &value.to_string()).with(value)
}

pub(super) fn word<T: ValueEnum>(flag: &str, value: T) -> Spanned<T> {
    let typed = value.to_possible_value();
    Span::argument(flag, typed.as_ref().map_or("", |typed| typed.get_name())).with(value)
}

/// A flag that takes several numbers, if it was given.
pub(super) fn numbers<T: Copy + ToString, const MIN: i64, const MAX: i64>(
    flag: &str,
    values: &[T],
) -> Option<Spanned<List<Bounded<T, MIN, MAX>>>> {
    let typed: Vec<String> = values.iter().map(T::to_string).collect();
    let list = List(values.iter().copied().map(Bounded).collect());
    (!typed.is_empty()).then(|| Span::argument(flag, &typed.join(",")).with(list))
}

pub(super) fn size(text: &str) -> Parsed<Typed<Size>> {
    let side =
        |text: &str| text.trim().parse().ok().filter(|side| (1..=limits::SIDE).contains(side));
    let (width, height) = text.split_once(['x', 'X', ',']).unwrap_or((text, text));
    let size = side(width).zip(side(height)).map(|(width, height)| Size { width, height });
    Typed::new(text, size, "expected a size such as 16x16, with sides from 1 to 8192")
}

pub(super) fn area(text: &str) -> Parsed<Typed<Area>> {
    Typed::new(text, area_of(text), "expected x, y, width and height, such as 0,0,64,32")
}

pub(super) fn region(text: &str) -> Parsed<Typed<(String, Area)>> {
    let region = named(text).and_then(|(name, area)| Some((name, area_of(area)?)));
    Typed::new(text, region, "expected a name and x, y, width and height, such as hero=0,0,16,16")
}

pub(super) fn animation(text: &str) -> Parsed<Typed<Animation>> {
    let animation = named(text).and_then(|(name, rest)| {
        let Some((cells, ms)) = rest.split_once('@') else {
            return Some(Animation { name, cells: list_of(rest)?, ms: None });
        };
        Some(Animation { name, cells: list_of(cells)?, ms: Some(ms.trim().parse().ok()?) })
    });
    Typed::new(text, animation, "expected a name and cells, such as walk=0,1,2, or walk=0,1,2@80")
}

pub(super) fn key(text: &str) -> Parsed<Typed<Key>> {
    Typed::new(text, Key::parse(text), "expected a colour such as '#FF00FF', or corner")
}

pub(super) fn color(text: &str) -> Parsed<Typed<Rgb>> {
    Typed::new(text, Rgb::parse(text), "expected a colour such as '#FFFFFF'")
}

pub(super) fn colors(text: &str) -> Parsed<Typed<Colors>> {
    Typed::new(text, Colors::parse(text), "expected a number from 1 to 256, or display")
}

pub(super) fn chars(text: &str) -> Parsed<Typed<Chars>> {
    Ok(Typed { value: Chars::parse(text)?, text: text.to_owned() })
}

/// The place of the first of these flags that was given.
pub(super) fn first_given(flags: &[(&str, bool)]) -> Option<Span> {
    flags.iter().find(|(_, is_given)| *is_given).map(|(flag, _)| Span::argument(flag, ""))
}

pub(super) fn depth(text: &str) -> Parsed<Typed<Depth>> {
    Typed::new(text, text.parse().ok().and_then(Depth::from_bits), "expected 1, 2, 4 or 8")
}

pub(super) fn turn(text: &str) -> Parsed<Orient> {
    text.parse().ok().and_then(gridsprite_model::value::turn).ok_or("expected 90, 180 or 270")
}

pub(super) fn pivot(text: &str) -> Parsed<PivotConfig> {
    let at = || {
        let (x, y) = text.split_once(',')?;
        Some(PivotConfig::At(Pivot { x: x.trim().parse().ok()?, y: y.trim().parse().ok()? }))
    };
    PivotConfig::named(text)
        .or_else(at)
        .ok_or("expected a pixel such as 8,15, or center, or bottom")
}

fn named(text: &str) -> Option<(String, &str)> {
    let (name, rest) = text.rsplit_once('=')?;
    let is_a_name = !name.trim().is_empty() && !name.contains(char::is_control);
    is_a_name.then(|| (name.trim().to_owned(), rest))
}

fn area_of(text: &str) -> Option<Area> {
    let numbers: [usize; 4] = list_of(text)?.try_into().ok()?;
    gridsprite_model::value::area(numbers)
        .filter(|_| numbers.iter().all(|&number| number as u64 <= limits::PIXELS))
}

fn list_of<T: FromStr>(text: &str) -> Option<Vec<T>> {
    text.split(',').map(|item| item.trim().parse().ok()).collect()
}
