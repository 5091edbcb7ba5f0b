//! Cuts maps into the backgrounds of a console, whatever their own layers and cells are.
//!
//! A background shows one or more planes. Wherever several tiles meet in one of its cells, they are
//! drawn into a new tile of 8 x 8 pixels.

mod pixel;
mod steps;
mod tile_set;

use std::collections::HashMap;

use embedded_graphics::geometry::Point;
use embedded_graphics::primitives::{PointsIter, Rectangle};

pub use self::pixel::Pixel;
pub use self::steps::Steps;
use self::steps::{MOST_STEPS, overlay};
pub use self::tile_set::TileSet;
use crate::console::{Console, SIDE, TILE};
use crate::diagnostic::{Code, Diagnostic, count};
use crate::limits::{self, CellCount};
use crate::map::{Flips, Parallax, PlacedTile, Plane, TileMap, enclosing, last_pixel, rectangle};
use crate::name::Name;
use crate::pixmap::{Pixmap, Size};
use crate::raster::Rearrange;
use crate::transform::geometry::Orient;

const PITCH: i32 = SIDE as i32;

/// One of a map's backgrounds, before it is cut.
#[derive(Clone)]
pub struct Layout {
    /// The indices of the planes that it shows, from the bottom up. A blank map's has none.
    pub planes: Vec<usize>,
    /// The position of its top left pixel on the map.
    pub origin: Point,
    /// Its size in cells.
    pub size: Size,
}

/// Sorts the visible planes of a map into backgrounds, from the bottom up. Each layer is one, unless
/// `flattens` is set or the console has only one. Then those that scroll together are one.
pub fn layouts<C: Copy>(
    map: &TileMap<C>,
    console: &Console,
    flattens: bool,
) -> Result<Vec<Layout>, Diagnostic> {
    let most = console.backgrounds.most;
    let flattens = flattens || most == 1;
    let is_drawn = |plane: &Plane<C>| plane.is_visible && plane.placed().next().is_some();
    let drawn: Vec<usize> = (0..map.planes.len()).filter(|&it| is_drawn(&map.planes[it])).collect();
    let runs = drawn.chunk_by(|&one, &next| {
        let (one, next) = (&map.planes[one], &map.planes[next]);
        one.parallax == next.parallax && (flattens || one.layer.is(&next.layer))
    });
    let mut runs: Vec<&[usize]> = runs.collect();
    if let Some(run) = runs.get(most) {
        let layer = &map.planes[run[0]].layer;
        let (name, has) = (&map.info.name, count(most, "background"));
        let message = format!(
            "map `{name}` takes {}, and {} has {most}",
            count(runs.len(), "background"),
            console.title
        );
        let help = match flattens {
            true => format!("each speed of parallax takes one; keep to {has} with `layers`"),
            false => "set `flatten = true`, to draw layers into one; or choose some with `layers`"
                .to_owned(),
        };
        return Err(Diagnostic::error(Code::Limit, &layer.span, message).help(help));
    }
    runs.resize(runs.len().max(1), &[]);
    runs.into_iter().map(|run| Layout::new(map, run)).collect()
}

impl Layout {
    fn new<C: Copy>(map: &TileMap<C>, run: &[usize]) -> Result<Self, Diagnostic> {
        let planes = || run.iter().map(|&index| &map.planes[index]);
        // A layer with parallax does not scroll with the map, so the map's edges are not its own.
        let area: Rectangle = match planes().next() {
            Some(first) if first.parallax != Parallax::NONE => {
                planes().map(area_of).fold(area_of(first), enclosing)
            }
            _ => map.info.extent,
        };
        // The lowest plane's tiles stay whole.
        let grid = planes().next().map_or(area.top_left, |plane| plane.origin);
        let first = cell_at(area.top_left - grid, TILE);
        let cells = Rectangle::with_corners(first, cell_at(last_pixel(area) - grid, TILE)).size;
        let total = u64::from(cells.width) * u64::from(cells.height);
        CellCount::default().add(total, &map.info.name.span)?;
        let size = Size { width: cells.width as usize, height: cells.height as usize };
        Ok(Self { planes: run.to_vec(), origin: grid + first * PITCH, size })
    }

    /// Returns the position on the map of the cell with this index, counting row by row.
    pub fn corner_of(&self, index: usize) -> Point {
        let at = self.size.position_of(index);
        self.origin + Point::new(at.x as i32, at.y as i32) * PITCH
    }
}

fn area_of<C: Copy>(plane: &Plane<C>) -> Rectangle {
    let Size { width, height } = plane.size();
    rectangle(
        plane.origin,
        Size { width: width * plane.cell.width, height: height * plane.cell.height },
    )
}

/// Returns the column and the row of the cell that holds a point.
fn cell_at(point: Point, cell: Size) -> Point {
    Point::new(point.x.div_euclid(cell.width as i32), point.y.div_euclid(cell.height as i32))
}

/// A map's tile, and where its top left pixel is, measured from that of a background's cell.
type Stamp = (PlacedTile, Point);

/// Cuts backgrounds, and gathers their different tiles.
pub struct Flattener<'a, P> {
    /// The maps' own tiles.
    art: &'a [Steps<P>],
    /// Each of the maps' tiles, in each way that a cell flips it.
    flipped: HashMap<PlacedTile, Steps<P>>,
    /// The tile that each pile of stamps has made.
    known: HashMap<Vec<Stamp>, PlacedTile>,
    pub tiles: TileSet<P>,
}

impl<'a, P: Pixel> Flattener<'a, P> {
    pub fn new(art: &'a [Steps<P>], merges_mirrors: bool) -> Self {
        let tiles = TileSet::new(merges_mirrors);
        Self { art, flipped: HashMap::new(), known: HashMap::new(), tiles }
    }

    /// Cuts one background of a map.
    pub fn background<C: Copy + Into<PlacedTile>>(
        &mut self,
        map: &TileMap<C>,
        layout: &Layout,
    ) -> Result<Pixmap<PlacedTile>, Diagnostic> {
        let mut cells: Vec<PlacedTile> = Vec::with_capacity(layout.size.area());
        for corner in (0..layout.size.area()).map(|index| layout.corner_of(index)) {
            let planes = layout.planes.iter().map(|&index| &map.planes[index]);
            let pile: Vec<Stamp> = planes.flat_map(|plane| stamps(plane, corner)).collect();
            let cell = match self.known.get(&pile) {
                Some(&known) => known,
                None => {
                    let steps = self.draw(&pile, &map.info.name, corner)?;
                    *self.known.entry(pile).or_insert(self.tiles.add(steps))
                }
            };
            cells.push(cell);
        }
        Ok(Pixmap::new(layout.size, cells))
    }

    /// Cuts each of these of the maps' tiles into a *block* of cells. If `keeps_order` is set, each cell
    /// has a new tile, even if an earlier one is equal.
    pub fn blocks(
        &mut self,
        tiles: &[usize],
        group: &Name,
        keeps_order: bool,
    ) -> Result<Vec<Pixmap<PlacedTile>>, Diagnostic> {
        let mut blocks: Vec<Pixmap<PlacedTile>> = Vec::new();
        for &tile in tiles {
            let Size { width, height } = self.art[tile][0].0.size();
            let tile = tile as u32;
            let size = Size { width: width.div_ceil(SIDE), height: height.div_ceil(SIDE) };
            let mut cells: Vec<PlacedTile> = Vec::new();
            for at in rectangle(Point::zero(), size).points() {
                let pile = [(PlacedTile { tile, flips: Flips::default() }, -at * PITCH)];
                let steps = self.draw(&pile, group, at * PITCH)?;
                cells.push(if keeps_order {
                    self.tiles.push(steps)
                } else {
                    self.tiles.add(steps)
                });
            }
            blocks.push(Pixmap::new(size, cells));
        }
        Ok(blocks)
    }

    /// Draws a pile of stamps into one tile. `corner` says where that is on the map `name`.
    fn draw(&mut self, pile: &[Stamp], name: &Name, corner: Point) -> Result<Steps<P>, Diagnostic> {
        for &(placed, _) in pile {
            if !self.flipped.contains_key(&placed) {
                let flip = |(picture, ms): &(Pixmap<P>, u16)| {
                    Ok((Orient::from(placed.flips).apply(picture)?, *ms))
                };
                let steps: Result<Steps<P>, _> =
                    self.art[placed.tile as usize].iter().map(flip).collect();
                let steps =
                    steps.map_err(|limits::OutOfMemory| limits::out_of_memory(&name.span))?;
                self.flipped.insert(placed, steps);
            }
        }
        let layers = pile.iter().map(|(placed, at)| (&self.flipped[placed], *at));
        overlay(&Vec::from_iter(layers)).ok_or_else(|| {
            let Point { x, y } = corner;
            let message = format!(
                "the animations at ({x}, {y}) of `{name}` take more than {MOST_STEPS} steps to repeat together"
            );
            Diagnostic::error(Code::Limit, &name.span, message)
                .help("they become one tile, so give them the same length")
        })
    }
}

/// Lists the tiles of a plane that reach into the background's cell at `corner`.
fn stamps<C: Copy + Into<PlacedTile>>(
    plane: &Plane<C>,
    corner: Point,
) -> impl Iterator<Item = Stamp> {
    let [first, last] = [corner, last_pixel(rectangle(corner, TILE))]
        .map(|it| cell_at(it - plane.origin, plane.cell));
    let under =
        Rectangle::with_corners(first, last).intersection(&rectangle(Point::zero(), plane.size()));
    under.points().filter_map(move |at| {
        let index = at.y as usize * plane.size().width + at.x as usize;
        Some((plane.tiles()?.pixels()[index]?.into(), plane.corner_of(index) - corner))
    })
}
