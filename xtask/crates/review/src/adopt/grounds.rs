//! Finds the large grounds: the flat colours that fill much of the board or of a screen.

use embedded_graphics::prelude::*;
use gridsprite_compile::resolve::color::ResolvedColor;
use gridsprite_compile::resolve::project::Project;
use gridsprite_compile::resolve::screen::{Item, Screen, ScreenColor};
use gridsprite_compile::resolve::theme::Theme;

use super::uses::ColorUses;

/// A screen is sampled at this many points across, and as many down.
const SAMPLES: u32 = 32;
/// A colour is a large ground if it is at this many of a screen's samples, which is a fifth.
const LARGE: u32 = SAMPLES * SAMPLES / 5;

/// Lists the uses that are large grounds in each picture: the board if there is one, and then each
/// screen.
pub(super) fn by_picture(project: &Project, theme: &Theme, uses: &ColorUses) -> Vec<Vec<usize>> {
    let mut pictures: Vec<Vec<usize>> = Vec::new();
    if project.board.is_some() {
        pictures.push(theme.squares.iter().filter_map(|square| uses.free_use_of(square)).collect());
    }
    for screen in &project.screens.all {
        let mut samples = vec![0; uses.free()];
        for ground in sample_points(screen).filter_map(|point| ground_at(point, screen, theme)) {
            if let Some(index) = uses.free_use_of(ground) {
                samples[index] += 1;
            }
        }
        pictures.push((0..uses.free()).filter(|&index| samples[index] >= LARGE).collect());
    }
    pictures
}

/// Lists the middles of the cells of a grid that covers the screen.
fn sample_points(screen: &Screen) -> impl Iterator<Item = Point> {
    let middle = |cell: u32, side: u32| ((2 * cell + 1) * side / (2 * SAMPLES)) as i32;
    let Size { width, height } = screen.size;
    (0..SAMPLES * SAMPLES)
        .map(move |cell| Point::new(middle(cell % SAMPLES, width), middle(cell / SAMPLES, height)))
}

/// Returns the colour of the topmost filled rectangle at a point, or else of the background. Returns
/// `None` if no theme changes that colour.
fn ground_at<'a>(point: Point, screen: &Screen, theme: &'a Theme) -> Option<&'a ResolvedColor> {
    let topmost = screen.items.iter().rev().find_map(|item| match item {
        Item::Rect(rect) if rect.border.is_none() && rect.area.contains(point) => Some(rect.color),
        _ => None,
    });
    match topmost.or(screen.background)? {
        ScreenColor::Named(index) => Some(&theme.screen_colors[index]),
        ScreenColor::Literal(_) => None,
    }
}
