//! Counts instructions. Under QEMU's `-icount shift=0` the counts are exact and repeatable.

use core::fmt;

use embedded_graphics::prelude::*;
use embedded_graphics::primitives::Rectangle;

/// The longest step of the finger, along each axis, that counts as a drag frame.
const DRAG_STEP: u32 = 8;

/// Instructions retired so far. It wraps.
pub fn instructions() -> u32 {
    riscv::register::minstret::read() as u32
}

/// A display that counts the instructions spent inside it, so that they can be left out. On a board
/// they are the wait for the bus, and here they are mostly the panel's model.
pub struct Metered<D> {
    display: D,
    inside: u32,
}

impl<D> Metered<D> {
    pub fn new(display: D) -> Self {
        Self { display, inside: 0 }
    }

    /// The instructions since `start`, less those inside the display since the last call.
    pub fn cost_since(&mut self, start: u32) -> u32 {
        instructions().wrapping_sub(start) - core::mem::take(&mut self.inside)
    }

    #[inline(never)]
    fn metered<T>(&mut self, work: impl FnOnce(&mut D) -> T) -> T {
        let start = instructions();
        let result = work(&mut self.display);
        self.inside = self.inside.wrapping_add(instructions().wrapping_sub(start));
        result
    }
}

impl<D: Dimensions> Dimensions for Metered<D> {
    fn bounding_box(&self) -> Rectangle {
        self.display.bounding_box()
    }
}

impl<D: DrawTarget> DrawTarget for Metered<D> {
    type Color = D::Color;
    type Error = D::Error;

    fn draw_iter<I: IntoIterator<Item = Pixel<D::Color>>>(
        &mut self,
        pixels: I,
    ) -> Result<(), D::Error> {
        self.metered(|display| display.draw_iter(pixels))
    }

    fn fill_contiguous<I: IntoIterator<Item = D::Color>>(
        &mut self,
        area: &Rectangle,
        colors: I,
    ) -> Result<(), D::Error> {
        self.metered(|display| display.fill_contiguous(area, colors))
    }
}

/// What a script's frames cost, in instructions.
#[derive(Default)]
pub struct Figures {
    frames: u32,
    total: u64,
    /// The first frame, which is a full redraw.
    full_redraw: u32,
    largest_frame: u32,
    largest_drag_frame: u32,
    largest_sample: u32,
    nodes: u64,
    /// The total cost of the frames in which the computer searched.
    thinking: u64,
}

impl Figures {
    /// Records a frame. `path` is the finger's last and current position, if it has stayed down.
    pub fn frame(&mut self, cost: u32, path: Option<(Point, Point)>) {
        if self.frames == 0 {
            self.full_redraw = cost;
        }
        self.frames += 1;
        self.total += u64::from(cost);
        self.largest_frame = self.largest_frame.max(cost);
        let step = path.map(|(from, to)| from.x.abs_diff(to.x).max(from.y.abs_diff(to.y)));
        if step.is_some_and(|step| (1..=DRAG_STEP).contains(&step)) {
            self.largest_drag_frame = self.largest_drag_frame.max(cost);
        }
    }

    pub fn record_search(&mut self, nodes: u64, cost: u32) {
        self.nodes += nodes;
        self.thinking += if nodes > 0 { cost.into() } else { 0 };
    }

    pub fn sample(&mut self, cost: u32) {
        self.largest_sample = self.largest_sample.max(cost);
    }
}

/// Formats the figures as members of a JSON object.
impl fmt::Display for Figures {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self {
            frames,
            total,
            full_redraw,
            largest_frame,
            largest_drag_frame,
            largest_sample,
            nodes,
            thinking,
        } = *self;
        let mean_frame = total / u64::from(frames.max(1));
        write!(
            f,
            r#""frames":{frames},"nodes":{nodes},"instructions":{{"full_redraw":{full_redraw},"#
        )?;
        write!(f, r#""per_node":{},"#, thinking / nodes.max(1))?;
        write!(f, r#""mean_frame":{mean_frame},"largest_frame":{largest_frame},"#)?;
        write!(
            f,
            r#""largest_drag_frame":{largest_drag_frame},"largest_sample":{largest_sample}}}"#
        )
    }
}
