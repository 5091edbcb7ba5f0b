//! The game in a desktop window.

use std::thread::sleep;
use std::time::{Duration, Instant};

use anyhow::{Context, Result};
use embedded_graphics::prelude::*;
use game::{App, Opponent, SCREEN, Setup};
use minifb::{Key, MouseButton, MouseMode, Window, WindowOptions};
use sim::Panel;

use crate::speaker::Speaker;

const FRAME: Duration = Duration::from_millis(16);
/// The window gives the button's state, not its clicks, and a touchpad's tap is shorter than a frame.
const POLL: Duration = Duration::from_millis(2);
/// A still screen is presented this often, in case another window has covered it.
const REFRESH: Duration = Duration::from_millis(200);

/// The nodes that the computer searches in a frame.
const SLICE: u32 = 2_000;

const NO_DISPLAY: &str = "there is no display for a window; `--script FILE` runs without one";

pub fn run(setup: Setup, scale: usize) -> Result<()> {
    let (width, height) = (SCREEN.size.width as usize * scale, SCREEN.size.height as usize * scale);
    let mut window = Window::new("gridsprite chess", width, height, WindowOptions::default())
        .context(NO_DISPLAY)?;
    window.set_target_fps(0);

    let (mut app, mut panel, speaker) = (App::new(setup), Panel::default(), Speaker::open());
    let mut opponent = Opponent::new(SLICE);
    let start = Instant::now();
    let (mut updated, mut presented, mut was_down) = (start, start, false);
    while window.is_open() && !window.is_key_down(Key::Escape) {
        sleep(POLL);
        window.update();
        let is_down = window.get_mouse_down(MouseButton::Left);
        if is_down == was_down && updated.elapsed() < FRAME {
            continue;
        }
        updated = Instant::now();
        let pointer = window
            .get_mouse_pos(MouseMode::Pass)
            .map(|(x, y)| Point::from([x, y].map(|at| (at / scale as f32).floor() as i32)));
        // A release counts where the pointer is now, not where the last frame saw it.
        let released = (was_down && !is_down).then_some(pointer);
        for finger in released.into_iter().chain([pointer.filter(|_| is_down)]) {
            if let Some(event) =
                app.update(start.elapsed().as_millis() as u32, finger, &mut opponent)
                && app.settings().has_sound
            {
                speaker.react(&event);
            }
        }
        was_down = is_down;

        let sent = panel.bytes_sent();
        app.draw(&mut panel)?;
        if panel.bytes_sent() != sent || presented.elapsed() > REFRESH {
            let pixels = panel.enlarged(scale, |[r, g, b]| u32::from_be_bytes([0, r, g, b]));
            window.update_with_buffer(&pixels, width, height)?;
            presented = updated;
        }
    }
    Ok(())
}
