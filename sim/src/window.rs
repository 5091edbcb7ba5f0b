//! Plays the game in a desktop window.

mod keyboard;
mod memory;
mod room;
mod sidebar;

use std::io::{self, Write};
use std::thread::sleep;
use std::time::{Duration, Instant};

use anyhow::{Context, Result};
use client::{Session, Tickets};
use embedded_graphics::prelude::*;
use game::{App, Event, Layout, Opponent, Settings, Setup};
use minifb::{Key, KeyRepeat, MouseButton, MouseMode, Window, WindowOptions};
use sim::Panel;

use self::memory::Memory;
use self::room::Room;
use crate::options::Options;
use crate::speaker::Speaker;
use crate::touch_options::TouchOptions;

const FRAME: Duration = Duration::from_millis(16);
/// How often the mouse is polled. The window reports the button's state, not its clicks, and a
/// touchpad's tap is shorter than a frame.
const POLL: Duration = Duration::from_millis(2);
/// A still screen is presented this often, in case another window has covered it.
const REFRESH: Duration = Duration::from_millis(200);

/// The nodes that the computer searches in a frame.
const SLICE: u32 = 2_000;

const NO_DISPLAY: &str = "there is no display for a window; `--script FILE` runs without one";

/// How many half-moves each key steps through the game. Home and End go past either end.
const BROWSING_KEYS: [(Key, isize); 4] =
    [(Key::Left, -1), (Key::Right, 1), (Key::Home, isize::MIN), (Key::End, isize::MAX)];

pub fn run(options: &Options, touch: &TouchOptions) -> Result<()> {
    // Faulty flags and a missing display are found first, so that they take no seat and touch no
    // file.
    let size = setup(options, touch, Settings::default())?.layout.size();
    let is_online = options.online.is_wanted();
    let panel = Panel::new(if is_online { sidebar::window_size(size) } else { size });
    let scale = touch.scale.unwrap_or(2).into();
    let window = open(&panel, scale)?;

    let mut memory = Memory::of_this_user();
    let mut app = start(options, touch, &mut memory)?;
    let room = is_online.then(|| enter(options, &mut app)).transpose()?;

    let played = play(window, panel, scale, &mut app, room, &mut memory);
    memory.store_game(&app);
    played
}

/// Sets the game up as it was left, but for what the flags say. A flag that chooses a game starts a
/// new one.
fn start(options: &Options, touch: &TouchOptions, memory: &mut Memory) -> Result<App> {
    let usual = memory.recall_settings();
    if options.online.is_wanted() {
        return Ok(App::online(setup(options, touch, usual)?));
    }
    let Some(game) = memory.recall_game().filter(|_| !options.chooses_a_game()) else {
        return Ok(App::new(setup(options, touch, usual)?));
    };
    let mut app = App::new(setup(options, touch, game.applied_to(usual))?);
    memory.resume(&game, &mut app);
    Ok(app)
}

/// Applies the flags to the `usual` settings.
fn setup(options: &Options, touch: &TouchOptions, usual: Settings) -> Result<Setup> {
    Ok(touch.apply(Setup { layout: &Layout::WIDE, ..options.random_setup(usual)? }))
}

/// Enters the room that the flags name, or creates one.
fn enter(options: &Options, app: &mut App) -> Result<Room> {
    let online = &options.online;
    let new_room = || crate::online::new_room(online.name.clone(), app.settings().clock);
    let entry = online.entry().unwrap_or_else(new_room);
    let room = Room::enter(Session::open(online.server(), entry, Tickets::of_this_user()), app)?;
    writeln!(io::stdout(), "{}", room.title())?;
    Ok(room)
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
    app: &mut App,
    mut room: Option<Room>,
    memory: &mut Memory,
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
        browse(&window, app);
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
            events.extend(room.as_mut().and_then(|room| room.sync(app)));
        }
        if app.settings().has_sound {
            events.iter().for_each(|event| speaker.react(event));
        }
        memory.follow(&events, app);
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
            // Presenting reads input too.
            browse(&window, app);
            presented = updated;
        }
    }
    Ok(())
}

/// Steps through the game with the keys, and scrolls its moves with the wheel.
fn browse(window: &Window, app: &mut App) {
    for (key, plies) in BROWSING_KEYS {
        if window.is_key_pressed(key, KeyRepeat::Yes) {
            app.browse(plies);
        }
    }
    if let Some((_, up)) = window.get_scroll_wheel().filter(|(_, up)| *up != 0.0) {
        app.scroll_moves(if up > 0.0 { -1 } else { 1 });
    }
}
