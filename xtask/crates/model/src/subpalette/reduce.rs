//! Repaints tiles so that they fit their sub-palettes, with as little error as it can find. Tiles
//! that fit already are left as they are.

use std::collections::{HashMap, HashSet};
use std::hash::Hash;

use super::color_set::ColorSet;
use super::lloyd::{Histogram, Point, Problem, nearest};
use super::pack::pack;
use super::problem::Room;
use crate::color::{Rgb, Rgba};
use crate::display::Display;
use crate::host::Host;
use crate::limits::{self, OutOfMemory};
use crate::pixmap::Pixmap;
use crate::transform::dither::{Dither, dither};

/// What an error in red, green and blue counts for: the roots of 2.4, 4 and 1.4. That lies between
/// what the eye sees and what PSNR measures.
const SCALES: [f32; 3] = [1.549, 2.0, 1.183];
/// How far apart two values count as, if they look alike in the default theme but not in all.
const TWIN_GAP: f32 = 24.0;
/// With more colours than this, the search takes close ones as one point, which bounds its work.
const MOST_EXACT_POINTS: usize = 4096;
/// A tile that no cell shows counts for this share of one that is shown once.
const UNSHOWN: f32 = 0.01;

/// Some pictures that must share a sub-palette, such as the frames of an animated tile.
#[derive(Hash)]
pub struct Unit<P> {
    pub pictures: Vec<Pixmap<P>>,
    /// How often the tile is shown.
    pub uses: usize,
}

/// Repaints tiles in colours that the display can show. Returns each one's sub-palette.
pub fn reduce_colors(
    units: &mut [Unit<Rgba>],
    room: Room,
    display: &Display,
    method: Dither,
    host: &Host,
) -> Result<Vec<usize>, OutOfMemory> {
    let as_shown = |pixel: Rgba| Some(display.nominal(Rgb::if_drawn(pixel)?));
    let (shown, histograms) = histograms_by(units, as_shown);
    let mut seed: Option<Vec<Vec<Point>>> = None;
    if shown.len() < limits::SLOTS {
        let (palettes, of_tiles) = pack_exactly(&histograms, room);
        // Art that fits only because the display merges its colours is what dithering is for.
        let is_whole = || histograms_by(units, Rgb::if_drawn).0.len() == shown.len();
        if let Some(of_tiles) = of_tiles.filter(|_| method == Dither::None || is_whole()) {
            for pixel in units.iter_mut().flat_map(Unit::pixels_mut) {
                *pixel = as_shown(*pixel).map_or(*pixel, |color| color.with_alpha(pixel[3]));
            }
            return Ok(of_tiles);
        }
        let points: Vec<Point> = shown.iter().map(|&color| point(color)).collect();
        seed = Some(as_points(&palettes, &points, room));
    }

    let pixels = units.iter().flat_map(|unit| &unit.pictures).map(|it| it.size().area());
    // The search takes as long as other steps do on a far larger picture.
    let entry = host.entry(100 * pixels.sum::<usize>(), ("subpalettes", &*units, room, display));
    let (palettes, of_tiles): (Vec<Vec<Rgb>>, Vec<usize>) =
        entry.get_or_make(|| Ok(choose_colors(units, room, display, seed)))?;

    for (unit, &palette) in units.iter_mut().zip(&of_tiles) {
        let colors = &palettes[palette];
        if method != Dither::None {
            dither(&mut unit.pictures, Some(colors), display, method, host);
            continue;
        }
        let points: Vec<Point> = colors.iter().map(|&color| point(color)).collect();
        for pixel in unit.pixels_mut() {
            let Some(color) = Rgb::if_drawn(*pixel) else { continue };
            *pixel = colors[nearest(&points, point(color)).0].with_alpha(pixel[3]);
        }
    }
    Ok(of_tiles)
}

/// Repaints tiles in values that their group has. A pixel is its value and its alpha, and `colors`
/// has the colour of each value. Returns each tile's sub-palette.
pub fn reduce_values(units: &mut [Unit<[u8; 2]>], room: Room, colors: &[Rgb]) -> Vec<usize> {
    let (values, tiles) = histograms_by(units, |[value, alpha]| (alpha > 0).then_some(value));
    let (palettes, of_tiles) = pack_exactly(&tiles, room);
    if let Some(of_tiles) = of_tiles {
        return of_tiles;
    }

    let mut points: Vec<Point> = Vec::new();
    for &value in &values {
        let [red, green, blue, _] = point(colors[usize::from(value)]);
        let twins = points.iter().filter(|other| other[..3] == [red, green, blue]).count();
        points.push([red, green, blue, TWIN_GAP * twins as f32]);
    }
    let snap = |mean: Point| points[nearest(&points, mean).0];
    let (most, capacity) = (room.most, room.capacity());
    let problem = Problem { points: &points, tiles: &tiles, palettes: most, capacity, snap: &snap };
    let palettes = problem.solve(Some(as_points(&palettes, &points, room)));
    let of_tiles = problem.assign(palettes.clone());

    for (unit, &palette) in units.iter_mut().zip(&of_tiles) {
        let palette = &palettes[palette];
        let mut repainted = [0; 256];
        for (&value, &point) in values.iter().zip(&points) {
            let color = palette[nearest(palette, point).0];
            repainted[usize::from(value)] = values[nearest(&points, color).0];
        }
        for [value, _] in unit.pixels_mut().filter(|[_, alpha]| *alpha > 0) {
            *value = repainted[usize::from(*value)];
        }
    }
    of_tiles
}

impl<P: Copy> Unit<P> {
    fn pixels(&self) -> impl Iterator<Item = P> {
        self.pictures.iter().flat_map(Pixmap::pixels).copied()
    }

    fn pixels_mut(&mut self) -> impl Iterator<Item = &mut P> {
        self.pictures.iter_mut().flat_map(Pixmap::pixels_mut)
    }
}

fn point(Rgb([red, green, blue]): Rgb) -> Point {
    [f32::from(red) * SCALES[0], f32::from(green) * SCALES[1], f32::from(blue) * SCALES[2], 0.0]
}

/// Counts each tile's pixels by their key. Returns the different keys, and each tile's histogram of
/// indices into those.
fn histograms_by<P: Copy, K: Copy + Eq + Hash>(
    units: &[Unit<P>],
    key: impl Fn(P) -> Option<K>,
) -> (Vec<K>, Vec<Histogram>) {
    let mut keys: Vec<K> = Vec::new();
    let mut indices: HashMap<K, usize> = HashMap::new();
    // For each key, the last tile that had it, and its place in that tile's histogram.
    let mut latest: Vec<(usize, usize)> = Vec::new();
    let mut histograms: Vec<Histogram> = Vec::new();
    for (number, unit) in units.iter().enumerate() {
        let weight = (unit.uses as f32).max(UNSHOWN) / unit.pictures.len() as f32;
        let mut histogram = Histogram::new();
        for key in unit.pixels().filter_map(&key) {
            let index = *indices.entry(key).or_insert(keys.len());
            if index == keys.len() {
                keys.push(key);
                latest.push((usize::MAX, 0));
            }
            if latest[index].0 != number {
                latest[index] = (number, histogram.len());
                histogram.push((index, 0.0));
            }
            histogram[latest[index].1].1 += weight;
        }
        histograms.push(histogram);
    }
    (keys, histograms)
}

/// Packs tiles of at most 256 colours with no change. Returns the sub-palettes that came nearest,
/// and if they fit, which of them each tile takes.
fn pack_exactly(tiles: &[Histogram], room: Room) -> (Vec<ColorSet>, Option<Vec<usize>>) {
    let set = |tile: &Histogram| tile.iter().map(|&(index, _)| index as u8).collect();
    let sets: Vec<ColorSet> = tiles.iter().map(set).collect();
    let palettes = pack(&sets, room.capacity(), room.most, &[]);
    let home = |set: &ColorSet| palettes.iter().position(|&palette| set.is_within(palette));
    let of_tiles = sets.iter().map(home).collect();
    (palettes, of_tiles)
}

/// Turns sub-palettes of indices into points, and fills those that are short or missing.
fn as_points(palettes: &[ColorSet], points: &[Point], room: Room) -> Vec<Vec<Point>> {
    let filled = |number: usize| {
        let indices = palettes.get(number).into_iter().flat_map(|palette| palette.iter());
        let mut palette: Vec<Point> = indices.map(|index| points[usize::from(index)]).collect();
        palette.resize(room.capacity(), points[number % points.len()]);
        palette
    };
    (0..room.most).map(filled).collect()
}

/// Chooses sub-palettes of the display's colours, and one of them for each tile.
fn choose_colors(
    units: &[Unit<Rgba>],
    room: Room,
    display: &Display,
    seed: Option<Vec<Vec<Point>>>,
) -> (Vec<Vec<Rgb>>, Vec<usize>) {
    let (colors, exact) = histograms_by(units, Rgb::if_drawn);
    let exact_points: Vec<Point> = colors.iter().map(|&color| point(color)).collect();
    let (points, tiles) = coarsened(units, &exact_points, &colors, &exact);

    let usable = Usable::of(display);
    let snap = |mean: Point| point(usable.nearest(mean));
    let capacity = room.capacity();
    // A pixel value is a byte, and one value may be needed for transparency.
    let most = room.most.min((limits::SLOTS - usize::from(room.reserves_zero)) / capacity);
    let problem = Problem { points: &points, tiles: &tiles, palettes: most, capacity, snap: &snap };
    let palettes = problem.solve(seed.filter(|seed| seed.len() == most));

    let as_colors = |palette: &Vec<Point>| palette.iter().map(|&it| usable.nearest(it)).collect();
    let chosen: Vec<Vec<Rgb>> = palettes.iter().map(as_colors).collect();
    (chosen, Problem { points: &exact_points, tiles: &exact, ..problem }.assign(palettes))
}

/// Drops the low bits of the colours until few enough are left, and puts a point at the mean of
/// those that have become one.
fn coarsened(
    units: &[Unit<Rgba>],
    points: &[Point],
    colors: &[Rgb],
    exact: &[Histogram],
) -> (Vec<Point>, Vec<Histogram>) {
    let bin = |Rgb(levels): Rgb, bits: u8| Rgb(levels.map(|level| level >> bits));
    let is_few = |&bits: &u8| {
        let bins: HashSet<Rgb> = colors.iter().map(|&it| bin(it, bits)).collect();
        bins.len() <= MOST_EXACT_POINTS
    };
    // Losing more than three bits would be coarser than the displays themselves.
    let bits = (0..3).find(is_few).unwrap_or(3);
    let (bins, tiles) = histograms_by(units, |pixel| Some(bin(Rgb::if_drawn(pixel)?, bits)));

    let indices: HashMap<Rgb, usize> = bins.iter().copied().zip(0..).collect();
    let mut sums: Vec<([f64; 4], f64)> = vec![([0.0; 4], 0.0); bins.len()];
    for &(index, weight) in exact.iter().flatten() {
        let (sum, total) = &mut sums[indices[&bin(colors[index], bits)]];
        *sum = std::array::from_fn(|axis| sum[axis] + f64::from(weight * points[index][axis]));
        *total += f64::from(weight);
    }
    (sums.into_iter().map(|(sum, total)| sum.map(|it| (it / total) as f32)).collect(), tiles)
}

/// The colours that a display can be asked for.
enum Usable {
    /// The levels of red, green and blue, which combine freely.
    Levels([Vec<u8>; 3]),
    Listed(Vec<Rgb>, Vec<Point>),
}

impl Usable {
    fn of(display: &Display) -> Self {
        display.channel_levels().map(Self::Levels).unwrap_or_else(|| {
            let colors = display.listed_colors().unwrap_or_default();
            let points = colors.iter().map(|&color| point(color)).collect();
            Self::Listed(colors, points)
        })
    }

    fn nearest(&self, wanted: Point) -> Rgb {
        match self {
            Self::Listed(colors, points) => colors[nearest(points, wanted).0],
            Self::Levels(levels) => Rgb(std::array::from_fn(|channel| {
                let (levels, wanted) = (&levels[channel], wanted[channel] / SCALES[channel]);
                let above = levels.partition_point(|&level| f32::from(level) < wanted);
                let [below, above] =
                    [above.saturating_sub(1), above.min(levels.len() - 1)].map(|it| levels[it]);
                if wanted - f32::from(below) <= f32::from(above) - wanted { below } else { above }
            })),
        }
    }
}
