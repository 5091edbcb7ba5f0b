//! Draws an image in any pose, with one call of `fill_contiguous` for each horizontal run of drawn
//! pixels. An opaque block counts as one run.
//!
//! The frame is scanned in the order in which it is stored, whatever the pose, so a decoder never
//! has to go back.

use core::ops::Range;

use embedded_graphics::draw_target::DrawTarget;
use embedded_graphics::geometry::{Point, Size};
use embedded_graphics::pixelcolor::{PixelColor, Rgb565};
use embedded_graphics::primitives::Rectangle;

use super::block::{Block, rgb565, unrolled, value};
use super::image::Pose;
use super::reader::FrameReader;
use super::view::{Axis, View};
use super::{needs, transform};

/// The longest run whose values are buffered during the scan. A longer one is unpacked again.
const BUFFERED_RUN: usize = 32;

#[inline(never)]
pub(super) fn draw<C: PixelColor + From<Rgb565>, D: DrawTarget<Color = C>>(
    inks: &[C],
    pose: Pose,
    reader: &mut FrameReader<'_>,
    view: View,
    target: &mut D,
) -> Result<(), D::Error> {
    let (along, across) = pose.swap(&view.x, &view.y);
    let columns = along.source();
    let rows = across.source();
    let run_values = [0; BUFFERED_RUN];
    let mut runs = RunScanner {
        inks,
        pose,
        along,
        across,
        x: columns.start,
        y: rows.start,
        run_values,
        target,
    };
    while runs.y < rows.end {
        let mut block = reader.block(runs.x..columns.end, runs.y..rows.end);
        runs.draw_block(&mut block)?;
        runs.x += block.width;
        if runs.x == columns.end {
            runs.x = columns.start;
        } else {
            // A stream has given only the start of a row.
            runs.y -= 1;
        }
    }
    Ok(())
}

/// Finds the runs of drawn pixels in a frame's blocks, and sends them to a target.
struct RunScanner<'a, C, D> {
    inks: &'a [C],
    pose: Pose,
    /// The target's axes along which the frame's rows, and then its columns, run.
    along: &'a Axis,
    across: &'a Axis,
    /// The column and the row of the frame at which the block now starts.
    x: usize,
    y: usize,
    run_values: [u8; BUFFERED_RUN],
    target: &'a mut D,
}

impl<C: PixelColor + From<Rgb565>, D: DrawTarget<Color = C>> RunScanner<'_, C, D> {
    #[inline(always)]
    fn draw_block(&mut self, block: &mut Block<'_>) -> Result<(), D::Error> {
        match block.layout.bpp {
            _ if !block.layout.transparent => {
                self.send_transformed(block, 0..block.width, block.height)?;
                self.y += block.height;
                Ok(())
            }
            1 if needs::depth(1) => self.scan::<1>(block),
            2 if needs::depth(2) => self.scan::<2>(block),
            4 if needs::depth(4) => self.scan::<4>(block),
            8 if needs::depth(8) => self.scan::<8>(block),
            16 if needs::depth(16) => self.scan::<1>(block),
            _ => Ok(()),
        }
    }

    /// Finds and sends the runs in each row. It scans whole bytes, so that every shift is a
    /// constant.
    #[inline(always)]
    fn scan<const BPP: usize>(&mut self, block: &mut Block<'_>) -> Result<(), D::Error> {
        let per_byte = 8 / BPP;
        let bytes = block.first / per_byte..(block.first + block.width).div_ceil(per_byte);
        // The first and last bytes can hold pixels that are outside the block.
        let first_x = -((block.first % per_byte) as isize);
        loop {
            let mut x = first_x;
            let mut length = 0;
            for &byte in &block.values[bytes.clone()] {
                unrolled!(for index in 0..per_byte {
                    let value = value(&[byte], index, BPP);
                    if value != 0 {
                        self.run_values[length % BUFFERED_RUN] = value as u8;
                        length += 1;
                    } else if length > 0 {
                        self.send(block, x + index as isize, length)?;
                        length = 0;
                    }
                });
                x += per_byte as isize;
            }
            if length > 0 {
                self.send(block, x, length)?;
            }
            self.y += 1;
            if block.height == 1 {
                return Ok(());
            }
            block.drop_first_row();
        }
    }

    /// Sends the `length` pixels before column `end` of the block's first row.
    #[inline(never)]
    fn send(&mut self, block: &Block<'_>, end: isize, length: usize) -> Result<(), D::Error> {
        let start = end - length as isize;
        let is_inside = start >= 0 && end as usize <= block.width;
        let pose = self.pose;
        // Pixels of 16 bits are sent straight from the frame, which only works from left to right.
        let is_ready = if block.layout.is_direct() { !pose.flip_x } else { length <= BUFFERED_RUN };
        if !is_inside || !is_ready || pose.scale > 1 || pose.transposed {
            let inside = start.max(0) as usize..block.width.min(end.max(0) as usize);
            return self.send_transformed(block, inside, 1);
        }
        let run = start as usize..end as usize;
        let left = self.along.unscaled_start(self.x + run.start..self.x + run.end);
        let top = self.across.unscaled_start(self.y..self.y + 1);
        let area = Rectangle::new(Point::new(left, top), Size::new(length as u32, 1));
        if block.layout.is_direct() {
            let pairs = &block.colors.as_chunks::<2>().0[run];
            let colors = pairs.iter().map(|&pair| rgb565(pair).into());
            return self.target.fill_contiguous(&area, colors);
        }
        let values = &mut self.run_values[..length];
        if pose.flip_x {
            values.reverse();
        }
        let inks = self.inks;
        self.target.fill_contiguous(&area, values.iter().map(|&value| inks[usize::from(value)]))
    }

    /// Sends some columns of the block's first rows, in any pose.
    #[inline(never)]
    fn send_transformed(
        &mut self,
        block: &Block<'_>,
        columns: Range<usize>,
        rows: usize,
    ) -> Result<(), D::Error> {
        if columns.is_empty() {
            return Ok(());
        }
        let along = self.along.extent(self.x + columns.start..self.x + columns.end);
        let across = self.across.extent(self.y..self.y + rows);
        transform::draw(self.inks, self.pose, block, columns.start, [along, across], self.target)
    }
}
