//! Holds a glyph's outline, in pixels from the pen with `y` upwards.

use gridsprite_model::limits;
use gridsprite_model::pixmap::{Pixmap, Size};
use skrifa::outline::OutlinePen;
use zeno::{Command, Mask, Point, Transform};

/// The number of straight lines that approximate a curve in a one-bit glyph.
const LINES_PER_CURVE: u8 = 16;
/// How far a point may be from a pixel's corner and still count as on it. Font units seldom scale
/// to exact pixels.
const GRID_TOLERANCE: f32 = 1.0 / 16.0;

/// A straight part of an outline, from one `[x, y]` to another.
pub(super) type Edge = [[f32; 2]; 2];

/// A closed loop of edges.
pub(super) type Contour = Vec<Edge>;

#[derive(Default)]
pub(super) struct GlyphPath(Vec<Command>);

/// The edges of the pixels that an outline touches.
#[derive(Clone, Copy)]
pub(super) struct PixelBounds {
    pub left: i32,
    pub top: i32,
    right: i32,
    bottom: i32,
}

impl PixelBounds {
    pub fn is_near_pen(self) -> bool {
        let reach = -limits::GLYPH_SIDE..=limits::GLYPH_SIDE;
        [self.left, self.top, self.right, self.bottom].iter().all(|edge| reach.contains(edge))
    }

    pub fn size(self) -> Size {
        Size { width: (self.right - self.left) as usize, height: (self.top - self.bottom) as usize }
    }

    /// Returns the transform from outline coordinates to bitmap coordinates, in which `y` runs
    /// down.
    fn transform(self) -> Transform {
        Transform::new(1.0, 0.0, 0.0, -1.0, -self.left as f32, self.top as f32)
    }
}

impl GlyphPath {
    /// Returns true if all its points are corners of pixels.
    pub fn is_on_grid(&self) -> bool {
        let is_whole = |number: f32| (number - number.round()).abs() <= GRID_TOLERANCE;
        points(&self.0).all(|point| is_whole(point.x) && is_whole(point.y))
    }

    /// Moves each corner to the nearest corner of a pixel.
    pub fn snapped(&self) -> Self {
        let round = |to: Point| Point::new(to.x.round(), to.y.round());
        let commands = self.0.iter().map(|&command| match command {
            Command::MoveTo(to) => Command::MoveTo(round(to)),
            Command::LineTo(to) => Command::LineTo(round(to)),
            other => other,
        });
        Self(commands.collect())
    }

    /// Returns true unless each contour is a point or a line, as anchors and placeholders are.
    pub fn has_area(&self) -> bool {
        self.0.split_inclusive(|command| *command == Command::Close).any(|contour| {
            let corners: Vec<Point> = points(contour).collect();
            corners.windows(2).any(|pair| {
                let (one, other) = (pair[0] - corners[0], pair[1] - corners[0]);
                one.x * other.y != one.y * other.x
            })
        })
    }

    /// Returns the pixels that the outline touches, or `None` if it touches none.
    pub fn bounds(&self) -> Option<PixelBounds> {
        let bounds = PixelBounds {
            left: points(&self.0).map(|point| point.x.floor() as i32).min()?,
            right: points(&self.0).map(|point| point.x.ceil() as i32).max()?,
            bottom: points(&self.0).map(|point| point.y.floor() as i32).min()?,
            top: points(&self.0).map(|point| point.y.ceil() as i32).max()?,
        };
        (bounds.left < bounds.right && bounds.bottom < bounds.top).then_some(bounds)
    }

    /// Rasterizes the outline with anti-aliasing, as the coverage of each pixel.
    pub fn smooth(&self, bounds: PixelBounds) -> Pixmap<u8> {
        let size = bounds.size();
        let mut alphas: Vec<u8> = vec![0; size.area()];
        Mask::new(&self.0[..])
            .transform(Some(bounds.transform()))
            .size(size.width as u32, size.height as u32)
            .render_into(&mut alphas, None);
        Pixmap::new(size, alphas)
    }

    /// Flattens the outline to straight lines, in bitmap coordinates.
    pub fn contours(&self, bounds: PixelBounds) -> Vec<Contour> {
        let transform = bounds.transform();
        let mut contours: Vec<Contour> = Vec::new();
        let mut edges = Contour::new();
        let mut start = Point::ZERO;
        let mut pen = Point::ZERO;
        for command in self.0.iter().map(|command| command.transform(&transform)) {
            let corners: Vec<Point> = match command {
                Command::MoveTo(to) => {
                    (start, pen) = (to, to);
                    continue;
                }
                Command::LineTo(to) => vec![to],
                Command::QuadTo(control, to) => flatten_curve([pen, control, to]),
                Command::CurveTo(first, second, to) => flatten_curve([pen, first, second, to]),
                Command::Close => vec![start],
            };
            for corner in corners {
                edges.push([[pen.x, pen.y], [corner.x, corner.y]]);
                pen = corner;
            }
            if command == Command::Close {
                contours.push(std::mem::take(&mut edges));
            }
        }
        // A contour of two edges is a line there and back, and encloses nothing.
        contours.retain(|edges| edges.len() > 2);
        contours
    }
}

/// Lists the corners and the control points of some commands.
fn points(commands: &[Command]) -> impl Iterator<Item = Point> {
    let of_each = commands.iter().flat_map(|command| match *command {
        Command::MoveTo(to) | Command::LineTo(to) => [Some(to), None, None],
        Command::QuadTo(control, to) => [Some(control), Some(to), None],
        Command::CurveTo(first, second, to) => [Some(first), Some(second), Some(to)],
        Command::Close => [None; 3],
    });
    of_each.flatten()
}

/// Samples a Bézier curve up to its end, by de Casteljau's method.
fn flatten_curve<const N: usize>(controls: [Point; N]) -> Vec<Point> {
    let at = |share: f32| {
        let mut points = controls;
        for count in (1..N).rev() {
            for index in 0..count {
                points[index] = points[index] * (1.0 - share) + points[index + 1] * share;
            }
        }
        points[0]
    };
    (1..=LINES_PER_CURVE).map(|step| at(f32::from(step) / f32::from(LINES_PER_CURVE))).collect()
}

impl OutlinePen for GlyphPath {
    fn move_to(&mut self, x: f32, y: f32) {
        self.0.push(Command::MoveTo(Point::new(x, y)));
    }

    fn line_to(&mut self, x: f32, y: f32) {
        self.0.push(Command::LineTo(Point::new(x, y)));
    }

    fn quad_to(&mut self, cx: f32, cy: f32, x: f32, y: f32) {
        self.0.push(Command::QuadTo(Point::new(cx, cy), Point::new(x, y)));
    }

    fn curve_to(&mut self, cx0: f32, cy0: f32, cx1: f32, cy1: f32, x: f32, y: f32) {
        self.0.push(Command::CurveTo(Point::new(cx0, cy0), Point::new(cx1, cy1), Point::new(x, y)));
    }

    fn close(&mut self) {
        self.0.push(Command::Close);
    }
}
