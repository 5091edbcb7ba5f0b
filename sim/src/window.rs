//! Plays the game in a desktop window.

mod keyboard;
mod room;
mod sidebar;

use std::io::{self, Write};
use std::thread::sleep;
use std::time::{Duration, Instant};

use anyhow::{Context, Result};
use client::{Session, Tickets};
use embedded_graphics::prelude::*;
use game::{App, Event, Opponent, Setup};
use minifb::{Key, MouseButton, MouseMode, Window, WindowOptions};
use sim::Panel;

use self::room::Room;
use crate::options::Options;
use crate::speaker::Speaker;

const FRAME: Duration = Duration::from_millis(16);
/// How often the mouse is polled. The window reports the button's state, not its clicks, and a
/// touchpad's tap is shorter than a frame.
const POLL: Duration = Duration::from_millis(2);
/// A still screen is presented this often, in case another window has covered it.
const REFRESH: Duration = Duration::from_millis(200);

/// The nodes that the computer searches in a frame.
const SLICE: u32 = 2_000;

const NO_DISPLAY: &str = "there is no display for a window; `--script FILE` runs without one";

pub fn run(setup: Setup, scale: usize) -> Result<()> {
    let panel = Panel::default();
    let window = open(&panel, scale)?;
    play(window, panel, scale, App::new(setup), None)
}

pub fn run_online(options: &Options, scale: usize) -> Result<()> {
    let settings = options.setup()?.settings;
    let online = &options.online;
    let new_room = || crate::online::new_room(online.name.clone(), settings.clock);
    let entry = online.entry().unwrap_or_else(new_room);

    // The window opens first, so that no seat is taken which cannot be played.
    let panel = Panel::new(sidebar::WINDOW_SIZE);
    let window = open(&panel, scale)?;
    let mut app = App::online(settings);
    let session = Session::open(online.server(), entry, Tickets::of_this_user());
    let room = Room::enter(session, &mut app)?;
    writeln!(io::stdout(), "{}", room.title())?;
    play(window, panel, scale, app, Some(room))
}

fn open(panel: &Panel, scale: usize) -> Result<Window> {
    let Size { width, height } = panel.size() * scale as u32;
    let options = WindowOptions::default();
    let mut window = Window::new("gridsprite chess", width as usize, height as usize, options)
        .context(NO_DISPLAY)?;
    window.set_target_fps(0);
    Ok(window)
}

fn play(
    mut window: Window,
    mut panel: Panel,
    scale: usize,
    mut app: App,
    mut room: Option<Room>,
) -> Result<()> {
    let Size { width, height } = panel.size() * scale as u32;
    let typed = room.is_some().then(|| keyboard::listen(&mut window));
    let speaker = Speaker::open();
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
        let mut events: Vec<Event> = Vec::new();
        for finger in released.into_iter().chain([pointer.filter(|_| is_down)]) {
            events.extend(app.update(start.elapsed().as_millis() as u32, finger, &mut opponent));
            events.extend(room.as_mut().and_then(|room| room.sync(&mut app)));
        }
        if app.settings().has_sound {
            events.iter().for_each(|event| speaker.react(event));
        }
        was_down = is_down;

        let sent = panel.bytes_sent();
        app.draw(&mut panel)?;
        if let (Some(room), Some(typed)) = (&mut room, &typed) {
            typed.try_iter().for_each(|key| room.type_key(key));
            room.draw(app.settings().theme, &mut panel);
        }
        if panel.bytes_sent() != sent || presented.elapsed() > REFRESH {
            let pixels = panel.enlarged(scale, |[r, g, b]| u32::from_be_bytes([0, r, g, b]));
            window.update_with_buffer(&pixels, width as usize, height as usize)?;
            presented = updated;
        }
    }
    Ok(())
}
