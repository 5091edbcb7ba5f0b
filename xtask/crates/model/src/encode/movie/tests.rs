use super::*;
use crate::depth::{ColorDepth, Depth};
use crate::display::Display;
use crate::encode::encoding::Encoding;
use crate::encode::recipe::Recipe;
use crate::pixmap::{Position, Size};
use crate::sprite::Pixels;

const SIZE: Size = Size { width: 100, height: 80 };

/// Makes a frame of zeros, with ones at these points.
fn dots(points: &[(usize, usize)]) -> Pixmap<u8> {
    let is_dot = |index: usize| points.contains(&(index % SIZE.width, index / SIZE.width));
    Pixmap::new(SIZE, (0..SIZE.area()).map(|index| is_dot(index).into()).collect())
}

#[test]
fn changes_are_cut_apart_only_where_the_gap_is_worth_a_header() {
    let found = |points: &[(usize, usize)]| {
        let [before, now] = [dots(&[]), dots(points)].map(|frame| frame.map(u32::from).unwrap());
        let changes = changes::find(Some(&before), &now).into_iter();
        Vec::from_iter(changes.map(|change| (change.columns, change.rows)))
    };
    assert_eq!(found(&[]), []);
    assert_eq!(found(&[(3, 4), (9, 6)]), [(3..10, 4..7)]);
    assert_eq!(found(&[(0, 0), (99, 0), (99, 79)]), [(0..100, 0..1), (99..100, 79..80)]);
    assert_eq!(
        found(&[(0, 0), (0, 9), (0, 18), (99, 0), (99, 9), (99, 18)]),
        [(0..1, 0..19), (99..100, 0..19)]
    );
}

#[test]
fn playing_back_locates_a_wrong_pixel_or_duration() {
    let frames =
        [dots(&[]), dots(&[(3, 4)]), dots(&[(3, 4)]), dots(&[(3, 4), (7, 9)])].map(Pixels::Inks);
    let recipe = Recipe::new(Encoding::plain(ColorDepth::Indexed(Depth::One)), Display::RGB565);
    let footage = |frames: [(usize, u16); 3], all| Footage {
        frames: Vec::from(frames.map(|(number, ms)| (&(all as &[Pixels])[number], ms))),
        recipe: &recipe,
        is_zero_clear: false,
    };
    let movie =
        EncodedMovie::new(&footage([(0, 5), (1, 5), (2, 5)], &frames), Compress::Auto).unwrap();
    let fault = |shown| first_wrong_pixel(&movie.bytes, &footage(shown, &frames)).unwrap();
    assert_eq!(fault([(0, 5), (1, 5), (2, 5)]), None);
    assert_eq!(fault([(0, 5), (1, 5), (3, 5)]), Some((2, Position { x: 7, y: 9 })));
    assert_eq!(fault([(0, 5), (0, 5), (2, 5)]), Some((1, Position { x: 3, y: 4 })));
    assert_eq!(fault([(0, 5), (1, 6), (2, 5)]), Some((1, Position { x: 0, y: 0 })));
}
