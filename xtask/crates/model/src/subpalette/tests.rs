//! Tests packing, arranging and reducing on tiles that are known to fit.

use fastrand::Rng;

use super::reduce::{Unit, reduce_colors, reduce_values};
use super::{ColorSet, Fitted, Room, Savings, Tenant, fit, pack};
use crate::color::{Rgb, Rgba};
use crate::depth::Depth;
use crate::display::Display;
use crate::host::Host;
use crate::pixmap::{Pixmap, Size};
use crate::source::Span;
use crate::transform::dither::Dither;

const GAME_BOY: Room = Room { depth: Depth::Two, most: 8, reserves_zero: false };
const FEWEST: Savings = Savings { flips: true, spare_palettes: false };

/// Draws `palettes` sets of `capacity` colours, and tiles that each use some of one set.
fn planted(
    seed: u64,
    palettes: usize,
    capacity: usize,
    colors: u8,
    sizes: [u32; 2],
) -> Vec<ColorSet> {
    let mut rng = Rng::with_seed(seed);
    let palettes: Vec<Vec<u8>> =
        (0..palettes).map(|_| rng.choose_multiple(0..colors, capacity)).collect();
    let tile = |_| {
        let (palette, size) = (rng.choice(&palettes).unwrap(), rng.u32(sizes[0]..=sizes[1]));
        rng.choose_multiple(palette.iter().copied(), size as usize).into_iter().collect()
    };
    (0..100).map(tile).collect()
}

/// Makes a tile of one row, in which a digit is a value and `.` is transparent.
fn tenant(row: &str) -> Tenant {
    let pixels = Vec::from_iter(row.chars().map(|it| it.to_digit(36).map(|value| value as u8)));
    Tenant { pixels: Pixmap::new(Size { width: row.len(), height: 1 }, pixels), can_share: true }
}

/// Gives each value a red that is darker than the one before.
fn reds() -> Vec<Rgb> {
    (0..=u8::MAX)
        .map(|value| Rgb([u8::MAX.saturating_sub(value.saturating_mul(8)), 0, 0]))
        .collect()
}

/// Returns each tile's slots, having checked that they stand for its values.
fn slots(tiles: &[Tenant], fitted: &Fitted) -> Vec<Vec<u8>> {
    let of_tile = |(tile, &palette): (&Tenant, &usize)| {
        let slots = fitted.slots(&tile.pixels, palette).pixels().to_vec();
        let shown = slots.iter().map(|&slot| fitted.palettes[palette][usize::from(slot)]);
        assert!(shown.eq(tile.pixels.pixels().iter().copied()));
        slots
    };
    tiles.iter().zip(&fitted.of_tiles).map(of_tile).collect()
}

#[test]
fn every_planted_picture_fits() {
    let of_game_boy = (0..20).map(|seed| (planted(seed, 8, 4, 20, [2, 3]), 4, 8));
    let of_advance = (0..2).map(|seed| (planted(seed, 16, 15, 120, [4, 9]), 15, 16));
    for (tiles, capacity, most) in of_game_boy.chain(of_advance) {
        let palettes = pack(&tiles, capacity, most, &[]);
        assert!(palettes.len() <= most && palettes.iter().all(|it| it.len() <= capacity));
        assert!(tiles.iter().all(|tile| tile.is_within_any(&palettes)));
    }
}

/// Any change to this answer changes users' files, and it must be the same on every system.
#[test]
fn a_packing_is_always_the_same() {
    let tiles =
        (0..40_u8).map(|it| ColorSet::from_iter([it % 7, it % 5 + 7, it % 3 * (it % 2) + 7]));
    let palettes = pack(&Vec::from_iter(tiles), 6, 16, &[]);
    let listed = Vec::from_iter(palettes.iter().map(|palette| Vec::from_iter(palette.iter())));
    assert_eq!(
        format!("{listed:?}"),
        "[[2, 3, 5, 7, 9, 10], [2, 4, 6, 7, 8, 11], [0, 1, 7, 8, 9, 10], [4, 6, 7, 8, 9, 10], \
         [0, 3, 5, 7, 8, 11], [1, 2, 8, 9, 11]]"
    );
}

#[test]
fn tiles_that_differ_only_in_colours_get_the_same_slots() {
    // By lightness alone, the second would have the first's slots reversed, and the third others.
    let tiles = ["01123", "76654", "a889b", "fdcce"].map(tenant);
    let fitted = fit(&tiles, GAME_BOY, FEWEST, &reds(), &[]).ok().unwrap();
    let mut slots = slots(&tiles, &fitted);
    slots[3].reverse();
    assert_eq!(fitted.palettes.len(), 4);
    assert!(slots.iter().all(|each| *each == slots[0]), "{slots:?}");
}

#[test]
fn a_spare_palette_is_taken_only_if_allowed_and_if_it_saves_bytes() {
    let wide = |row: &str| tenant(&row.repeat(16));
    for (tiles, spare_palettes, palettes) in [
        (["0112", "1002"].map(wide), false, 1),
        (["0112", "1002"].map(wide), true, 2),
        (["0112", "1002"].map(tenant), true, 1),
    ] {
        let fitted = fit(&tiles, GAME_BOY, Savings { flips: false, spare_palettes }, &reds(), &[])
            .ok()
            .unwrap();
        let slots = slots(&tiles, &fitted);
        assert_eq!((fitted.palettes.len(), slots[0] == slots[1]), (palettes, palettes == 2));
    }
}

#[test]
fn random_tiles_keep_their_pixels_and_slot_0_stays_transparent() {
    for seed in 0..10 {
        let mut rng = Rng::with_seed(seed);
        let tile = |colors: ColorSet| {
            let choices = Vec::from_iter(colors.iter().map(Some).chain([None]));
            let pixels = (0..4).map(|_| *rng.choice(&choices).unwrap()).collect();
            Tenant { pixels: Pixmap::new(Size { width: 2, height: 2 }, pixels), can_share: true }
        };
        let tiles = Vec::from_iter(planted(seed, 6, 3, 12, [1, 3]).into_iter().map(tile));
        let (room, savings) = (
            Room { reserves_zero: true, ..GAME_BOY },
            Savings { flips: true, spare_palettes: true },
        );
        let fitted = fit(&tiles, room, savings, &reds(), &[]).ok().unwrap();
        assert_eq!(slots(&tiles, &fitted).len(), tiles.len());
        assert!(fitted.palettes.len() <= 8 && fitted.palettes.iter().all(|it| it[0].is_none()));
    }
}

#[test]
fn a_misfit_draws_the_tile_and_names_the_cheapest_merge() {
    let tiles = ["0189", "0gg899g1"].map(tenant);
    let misfit = fit(&tiles, Room { most: 2, ..GAME_BOY }, FEWEST, &reds(), &[]).err().unwrap();
    let error =
        misfit.explain(&Span::argument("INPUT", ""), "it", "tile", &|tile| format!("at {tile}"));
    assert_eq!(
        error.message(),
        "it has up to 5 colours in one tile, and a palette holds 4 colours"
    );
    assert_eq!(error.picture_lines()[1], "abbcddbe");
    assert!(error.notes()[1].starts_with("tile 1, at 1: 1 pixel of "), "{:?}", error.notes());
    assert_eq!(error.notes()[1].matches(" into ").count(), 1);

    let tiles = ["0123", "4567", "89ab"].map(tenant);
    let misfit = fit(&tiles, Room { most: 2, ..GAME_BOY }, FEWEST, &reds(), &[]).err().unwrap();
    assert_eq!(misfit.needed, Some(3));
}

fn unit<P: Copy>(pixels: Vec<P>) -> Unit<P> {
    Unit { pictures: vec![Pixmap::new(Size { width: pixels.len(), height: 1 }, pixels)], uses: 1 }
}

#[test]
fn reducing_finds_the_palettes_behind_noisy_tiles() {
    let mut rng = Rng::with_seed(3);
    let mut color = || Rgb([(); 3].map(|()| rng.u8(16..240)));
    let palettes: Vec<[Rgb; 4]> = (0..4).map(|_| [(); 4].map(|()| color())).collect();
    let mut noisy = |Rgb(levels): Rgb| Rgb(levels.map(|level| level + rng.u8(..5) - 2)).opaque();
    let tile =
        |number: usize| unit(Vec::from_iter((0..16).map(|at| noisy(palettes[number % 4][at % 4]))));
    let mut units: Vec<Unit<Rgba>> = (0..24).map(tile).collect();

    let room = Room { most: 4, ..GAME_BOY };
    reduce_colors(&mut units, room, &Display::RGB888, Dither::None, &Host::default()).unwrap();
    for (number, unit) in units.iter().enumerate() {
        for (at, &pixel) in unit.pictures[0].pixels().iter().enumerate() {
            assert!(Rgb::without_alpha(pixel).widest_difference(palettes[number % 4][at % 4]) <= 1);
        }
    }
}

#[test]
fn reducing_values_changes_the_fewest_pixels_the_least_and_keeps_alpha() {
    let pixels = |values: &[u8]| {
        unit(Vec::from_iter(values.iter().map(|&value| [value, 9]).chain([[0, 0]])))
    };
    let mut units = [pixels(&[0, 0, 10, 10, 20, 20, 30, 30]), pixels(&[0, 11, 30])];
    reduce_values(&mut units, Room { most: 1, ..GAME_BOY }, &reds());
    assert_eq!(units[0].pictures, pixels(&[0, 0, 10, 10, 20, 20, 30, 30]).pictures);
    assert_eq!(units[1].pictures, pixels(&[0, 10, 30]).pictures);
}
