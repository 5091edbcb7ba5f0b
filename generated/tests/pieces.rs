//! The generated crate, used as a game uses it.

use assets::{Color, Role, Theme, pieces};
use embedded_graphics::image::{GetPixel, Image};
use embedded_graphics::mock_display::MockDisplay;
use embedded_graphics::prelude::*;

#[test]
fn a_build_selects_its_theme_at_compile_time() {
    const THEME: Theme = Theme::from_name("nes+pr32").unwrap();
    const SQUARE: Color = THEME.color(Role::DarkSquare);
    assert_eq!(THEME.name(), "NES+PR32");
    assert_eq!(SQUARE, Theme::Nes.color(Role::DarkSquare));
    assert_eq!(THEME.sprite_palette(), Theme::Pr32.sprite_palette());
}

#[test]
fn both_sides_and_sizes_draw_the_grid_in_their_roles() {
    let grid = include_str!("../../art/pieces/knight.txt");
    for &theme in Theme::ALL {
        for (skin, outline, body) in [
            (pieces::Skin::White, Role::WhiteOutline, Role::WhiteBody),
            (pieces::Skin::Black, Role::BlackOutline, Role::BlackBody),
        ] {
            let small = pieces::KNIGHT.image(skin, theme);
            let mut large = MockDisplay::new();
            Image::new(&small.scaled(2), Point::zero()).draw(&mut large).unwrap();
            let pixels = grid.lines().flat_map(str::chars);
            for (point, pixel) in small.bounding_box().points().zip(pixels) {
                let role = "obs".find(pixel).map(|ink| [outline, body, Role::Accent][ink]);
                let color = role.map(|role| theme.color(role));
                assert_eq!((small.pixel(point), large.get_pixel(point * 2)), (color, color));
            }
        }
    }
}
