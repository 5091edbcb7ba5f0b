//! The game in a window.

use embedded_graphics::pixelcolor::Rgb888;
use embedded_graphics::prelude::*;
use meadow::assets::{Color, PixelBuffer, Theme};
use meadow::{Buttons, Game, HEIGHT, STEPS_PER_SECOND, WIDTH};
use minifb::{Key, KeyRepeat, Scale, Window, WindowOptions};

fn main() -> Result<(), minifb::Error> {
    let options = WindowOptions { scale: Scale::X4, ..WindowOptions::default() };
    let mut window = Window::new("Meadow", WIDTH, HEIGHT, options)?;
    window.set_target_fps(STEPS_PER_SECOND as usize);

    let mut game = Game::default();
    let mut theme = Theme::DEFAULT;
    let mut screen: Vec<Color> = vec![Color::BLACK; WIDTH * HEIGHT];
    while window.is_open() && !window.is_key_down(Key::Escape) {
        if window.is_key_pressed(Key::T, KeyRepeat::No) {
            theme = Theme::ALL[(theme as usize + 1) % Theme::ALL.len()];
        }
        if game.has_won && window.is_key_pressed(Key::Space, KeyRepeat::No) {
            game = Game::default();
        }
        game.step(Buttons {
            left: window.is_key_down(Key::Left),
            right: window.is_key_down(Key::Right),
            jump: window.is_key_down(Key::Space) || window.is_key_down(Key::Up),
        });
        game.draw(theme, &mut PixelBuffer::new(&mut screen, WIDTH));
        let pixels: Vec<u32> =
            screen.iter().map(|&color| Rgb888::from(color).into_storage()).collect();
        window.update_with_buffer(&pixels, WIDTH, HEIGHT)?;
    }
    Ok(())
}
