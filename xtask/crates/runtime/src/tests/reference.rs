//! A random frame in a random pose, the colour that each of its pixels must have, and a target
//! that holds its caller to every rule.

use std::fmt;

use embedded_graphics::pixelcolor::Rgb565;
use embedded_graphics::pixelcolor::raw::RawU16;
use embedded_graphics::prelude::*;
use embedded_graphics::primitives::Rectangle;
use fastrand::Rng;

use crate::image::SpriteImage;
use gridsprite_model::color::Rgb;
use gridsprite_model::compress::Compress;
use gridsprite_model::depth::ColorDepth;
use gridsprite_model::display::Display;
use gridsprite_model::encode::compress::compress;
use gridsprite_model::encode::encoding::Encoding;
use gridsprite_model::encode::frame::{Container, EncodedFrame};
use gridsprite_model::encode::recipe::Recipe;
use gridsprite_model::pixmap::{self, Pixmap};
use gridsprite_model::sprite::Pixels;

#[derive(Clone, Copy, Debug)]
pub enum Step {
    FlipX,
    FlipY,
    Turn(i32),
    Scale(u16),
}

pub type Rows<T> = Vec<Vec<T>>;

pub struct Case {
    plain: EncodedFrame,
    stored: EncodedFrame,
    encoding: Encoding,
    has_clear: bool,
    inks: Vec<Rgb565>,
    steps: Vec<Step>,
    pivot: (i16, i16),
    /// Each pixel after the steps, and whether it is the pivot.
    expected: Rows<(Option<Rgb565>, bool)>,
}

fn ink(value: u8) -> u16 {
    u16::from(value).wrapping_mul(0x3B35).wrapping_add(0x1021)
}

/// Tiles, odd little frames, frames larger than the window, and rows longer than it.
pub fn size(rng: &mut Rng) -> pixmap::Size {
    let (width, height) = match rng.u8(..20) {
        0..=3 => (8 * rng.usize(1..=2), 4 * rng.usize(1..=4)),
        4..=15 => (rng.usize(1..=21), rng.usize(1..=9)),
        16..=18 => (rng.usize(30..=130), rng.usize(15..=40)),
        _ => (rng.usize(400..=1100), rng.usize(2..=8)),
    };
    pixmap::Size { width, height }
}

/// Runs, copies of the row above and noise, so that every kind of token occurs.
pub fn values(rng: &mut Rng, size: pixmap::Size, highest: u8) -> Vec<u8> {
    let mut values: Vec<u8> = Vec::new();
    while values.len() < size.area() {
        let near_above = (size.width + rng.usize(..3)).saturating_sub(1).max(1);
        let distance = [1, near_above, rng.usize(1..40), rng.usize(1..1200)][rng.usize(..4)];
        values.push(if rng.u8(..3) == 0 { 0 } else { rng.u8(..=highest) });
        let longest = [0, 3, 12, size.width][rng.usize(..4)];
        for _ in 0..rng.usize(..=longest) {
            values.push(values[values.len().saturating_sub(distance)]);
        }
    }
    values.truncate(size.area());
    values
}

pub fn after<T: Copy>(mut rows: Rows<T>, step: Step) -> Rows<T> {
    match step {
        Step::FlipX => rows.iter_mut().for_each(|row| row.reverse()),
        Step::FlipY => rows.reverse(),
        Step::Turn(quarters) => {
            for _ in 0..(quarters + 8) % 4 {
                rows = (0..rows[0].len())
                    .map(|x| rows.iter().rev().map(|row| row[x]).collect())
                    .collect();
            }
        }
        Step::Scale(factor) => {
            let factor = usize::from(factor);
            let widened = |row: &Vec<T>| (0..row.len() * factor).map(|x| row[x / factor]).collect();
            rows = (0..rows.len() * factor).map(|y| widened(&rows[y / factor])).collect();
        }
    }
    rows
}

pub fn steps(rng: &mut Rng, size: pixmap::Size) -> Vec<Step> {
    let largest = if size.area() > 300 { 2 } else { 3 };
    let steps =
        [Step::FlipX, Step::Turn(rng.i32(-5..=5)), Step::FlipY, Step::Scale(rng.u16(2..=largest))];
    let mut steps: Vec<Step> = steps.into_iter().filter(|_| rng.u8(..4) == 0).collect();
    rng.shuffle(&mut steps);
    steps
}

pub fn posed<'a>(image: SpriteImage<'a, Rgb565>, steps: &[Step]) -> SpriteImage<'a, Rgb565> {
    steps.iter().fold(image, |image, step| match *step {
        Step::FlipX => image.flipped_x(),
        Step::FlipY => image.flipped_y(),
        Step::Turn(quarters) => image.turned(quarters),
        Step::Scale(factor) => image.scaled(factor),
    })
}

impl Case {
    pub fn new(rng: &mut Rng) -> Self {
        let size = size(rng);
        Self::of_size(size.width, size.height, rng)
    }

    pub fn of_size(width: usize, height: usize, rng: &mut Rng) -> Self {
        let depth = ColorDepth::from_bits([1, 2, 4, 8, 16][rng.usize(..5)]).unwrap();
        let size = pixmap::Size { width, height };
        let highest = rng.u8(1..=(u16::MAX >> (16 - depth.bits().min(8))) as u8);
        let values = values(rng, size, highest);
        let is_zero_clear = rng.bool();
        let color = |value: u8| (value != 0 || !is_zero_clear).then_some(ink(value));
        let pixels = if depth == ColorDepth::Direct {
            let rgba = |packed: u16| {
                let Rgb([red, green, blue]) = Rgb::from_rgb565(packed);
                [red, green, blue, 255]
            };
            let colors = values.iter().map(|&value| color(value).map_or([0; 4], rgba));
            Pixels::Direct(Pixmap::new(size, colors.collect()))
        } else {
            Pixels::Inks(Pixmap::new(size, values.clone()))
        };
        let encoding = Encoding::plain(depth);
        let plain = EncodedFrame::new(&pixels, &Recipe::new(encoding, Display::RGB565)).unwrap();
        let choice = [Compress::None, Compress::None, Compress::Rle, Compress::Lz][rng.usize(..4)];
        let stored = compress(&plain, encoding, choice, Container::Joined).unwrap();

        let pivot = (rng.usize(..size.width), rng.usize(..size.height));
        let rgb565 = |packed: u16| Rgb565::from(RawU16::new(packed));
        let pixel = |x, y| (color(values[y * size.width + x]).map(rgb565), (x, y) == pivot);
        let rows = (0..size.height).map(|y| (0..size.width).map(|x| pixel(x, y)).collect());
        let steps = steps(rng, size);
        Self {
            plain,
            stored,
            encoding,
            has_clear: pixels.has_clear(is_zero_clear),
            inks: (0..=highest).map(ink).map(rgb565).collect(),
            expected: steps.iter().copied().fold(rows.collect(), after),
            steps,
            pivot: (pivot.0 as i16, pivot.1 as i16),
        }
    }

    pub fn image(&self) -> SpriteImage<'_, Rgb565> {
        let bitmap = super::bitmap_of(&self.stored, self.encoding, self.has_clear);
        posed(SpriteImage::new(bitmap, &self.inks, self.pivot), &self.steps)
    }

    pub fn is_upright(&self) -> bool {
        self.steps.is_empty()
    }

    pub fn plain_bytes(&self) -> &[u8] {
        &self.plain.bytes
    }

    pub fn size(&self) -> Size {
        Size::new(self.expected[0].len() as u32, self.expected.len() as u32)
    }

    pub fn pixel(&self, point: Point) -> Option<Rgb565> {
        self.expected.get(point.y as usize)?.get(point.x as usize)?.0
    }

    /// The first pixel that the pivot has become.
    pub fn pivot(&self) -> Point {
        let mut points = Rectangle::new(Point::zero(), self.size()).points();
        points.find(|point| self.expected[point.y as usize][point.x as usize].1).unwrap()
    }
}

impl fmt::Display for Case {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{:?} after {:?}", self.image().bitmap.layout, self.steps)
    }
}

/// Takes only `fill_contiguous`, inside its area, with just enough colours, and no pixel twice.
pub struct Panel {
    pub area: Rectangle,
    pub pixels: Vec<Option<Rgb565>>,
    pub calls: Vec<Rectangle>,
    pub fails: bool,
}

impl Panel {
    pub fn new(area: Rectangle) -> Self {
        Self { area, pixels: vec![None; area.points().count()], calls: Vec::new(), fails: false }
    }
}

impl Dimensions for Panel {
    fn bounding_box(&self) -> Rectangle {
        self.area
    }
}

impl DrawTarget for Panel {
    type Color = Rgb565;
    type Error = ();

    fn draw_iter<I>(&mut self, _: I) -> Result<(), ()> {
        panic!("single pixels cost a panel an address window each")
    }

    fn fill_contiguous<I: IntoIterator<Item = Rgb565>>(
        &mut self,
        area: &Rectangle,
        colors: I,
    ) -> Result<(), ()> {
        assert!(!area.is_zero_sized() && self.area.intersection(area) == *area, "{area:?}");
        self.calls.push(*area);
        let mut colors = colors.into_iter();
        for point in area.points() {
            let Point { x, y } = point - self.area.top_left;
            let pixel = &mut self.pixels[(y * self.area.size.width as i32 + x) as usize];
            assert!(pixel.replace(colors.next().unwrap()).is_none(), "{point} is drawn twice");
        }
        assert_eq!((colors.next(), colors.next()), (None, None));
        if self.fails { Err(()) } else { Ok(()) }
    }
}
