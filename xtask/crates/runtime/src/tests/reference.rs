//! Makes random frames in random poses, works out the colour that each pixel must have, and
//! supplies a strict `DrawTarget` to draw them on.

use std::fmt;

use embedded_graphics::pixelcolor::Rgb565;
use embedded_graphics::pixelcolor::raw::RawU16;
use embedded_graphics::prelude::*;
use embedded_graphics::primitives::Rectangle;
use fastrand::Rng;

use super::packer::PackedFrame;
use crate::image::SpriteImage;
use crate::layout::{Alpha, Compression, FrameLayout};

#[derive(Clone, Copy, Debug)]
pub enum Step {
    FlipX,
    FlipY,
    Turn(i32),
    Scale(u16),
}

pub type Rows<T> = Vec<Vec<T>>;

pub struct Case {
    pub frame: PackedFrame,
    inks: Vec<Rgb565>,
    steps: Vec<Step>,
    pivot: (i16, i16),
    /// Each pixel after the steps, and whether it is the pivot.
    expected: Rows<(Option<Rgb565>, bool)>,
}

fn ink(value: u8) -> u16 {
    u16::from(value).wrapping_mul(0x3B35).wrapping_add(0x1021)
}

/// Picks a size: a tile, a small odd frame, one larger than the window, or one whose rows are
/// longer than the window.
pub fn size(rng: &mut Rng) -> Size {
    let (width, height) = match rng.u8(..20) {
        0..=3 => (8 * rng.u32(1..=2), 4 * rng.u32(1..=4)),
        4..=15 => (rng.u32(1..=21), rng.u32(1..=9)),
        16..=18 => (rng.u32(30..=130), rng.u32(15..=40)),
        _ => (rng.u32(400..=1100), rng.u32(2..=8)),
    };
    Size { width, height }
}

/// Makes values that mix runs, copies of the row above and noise, so that every kind of token
/// occurs.
pub fn values(rng: &mut Rng, size: Size, highest: u8) -> Vec<u8> {
    let (width, area) = (size.width as usize, (size.width * size.height) as usize);
    let mut values: Vec<u8> = Vec::new();
    while values.len() < area {
        let near_above = (width + rng.usize(..3)).saturating_sub(1).max(1);
        let distance = [1, near_above, rng.usize(1..40), rng.usize(1..1200)][rng.usize(..4)];
        values.push(if rng.u8(..3) == 0 { 0 } else { rng.u8(..=highest) });
        let longest = [0, 3, 12, width][rng.usize(..4)];
        for _ in 0..rng.usize(..=longest) {
            values.push(values[values.len().saturating_sub(distance)]);
        }
    }
    values.truncate(area);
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

pub fn steps(rng: &mut Rng, size: Size) -> Vec<Step> {
    let largest = if size.width * size.height > 300 { 2 } else { 3 };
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
        Self::of_size(size(rng), rng)
    }

    pub fn of_size(size: Size, rng: &mut Rng) -> Self {
        let bpp: u8 = [1, 2, 4, 8, 16][rng.usize(..5)];
        let highest = rng.u8(1..=u8::MAX >> (8 - bpp.min(8)));
        let values = values(rng, size, highest);
        let is_zero_clear = rng.bool();
        let color = |value: u8| (value != 0 || !is_zero_clear).then_some(ink(value));

        let stored = |&value: &u8| if bpp == 16 { ink(value).into() } else { value.into() };
        let pixels: Vec<u32> = values.iter().map(stored).collect();
        let mask: Vec<u32> = values.iter().map(|&value| color(value).is_some().into()).collect();
        let methods = [Compression::None, Compression::None, Compression::Rle, Compression::Lz];
        let layout =
            FrameLayout::new(size, bpp, mask.contains(&0), Alpha::Cut, methods[rng.usize(..4)]);
        let frame = PackedFrame::new(layout, &pixels, &mask, rng);

        let (width, height) = (size.width as usize, size.height as usize);
        let pivot = (rng.usize(..width), rng.usize(..height));
        let rgb565 = |packed: u16| Rgb565::from(RawU16::new(packed));
        let pixel = |x, y| (color(values[y * width + x]).map(rgb565), (x, y) == pivot);
        let rows = (0..height).map(|y| (0..width).map(|x| pixel(x, y)).collect());
        let steps = steps(rng, size);
        Self {
            frame,
            inks: (0..=highest).map(ink).map(rgb565).collect(),
            expected: steps.iter().copied().fold(rows.collect(), after),
            steps,
            pivot: (pivot.0 as i16, pivot.1 as i16),
        }
    }

    pub fn image(&self) -> SpriteImage<'_, Rgb565> {
        posed(SpriteImage::new(self.frame.bitmap(), &self.inks, self.pivot), &self.steps)
    }

    pub fn is_upright(&self) -> bool {
        self.steps.is_empty()
    }

    pub fn size(&self) -> Size {
        Size::new(self.expected[0].len() as u32, self.expected.len() as u32)
    }

    pub fn pixel(&self, point: Point) -> Option<Rgb565> {
        self.expected.get(point.y as usize)?.get(point.x as usize)?.0
    }

    /// Returns the first of the pixels that the pivot has become.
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

/// A target that accepts only `fill_contiguous`, inside its area, with exactly enough colours, and
/// no pixel twice.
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
