//! Asks the terminal whether it can show real pixels, and how.
//!
//! Every question is a control sequence that a terminal ignores if it does not know it. The last is
//! always for the device attributes, which all terminals answer, so a run seldom waits for silence.
//! The sequences are those of xterm's "ctlseqs".

use std::env;
use std::fs::File;
use std::io::{self, Read, Write};
use std::sync::OnceLock;
use std::time::{Duration, Instant};

use embedded_graphics::prelude::Size;
use rustix::termios::{self, LocalModes, OptionalActions, SpecialCodeIndex, Termios};

use super::graphics::{Graphics, Protocol};

/// The environment variable that overrides what the terminal says.
const OVERRIDE: &str = "GRIDSPRITE_GRAPHICS";
/// How long a terminal has to answer.
const PATIENCE: Duration = Duration::from_secs(1);

const NAME_AND_CELL_SIZE: &str = "\x1B[>0q\x1B[16t";
/// A terminal without sixel may take these for an order to scroll.
const SIXEL_COLORS_AND_SIZE: &str = "\x1B[?1;1;0S\x1B[?2;4;0S";
const DEVICE_ATTRIBUTES: &str = "\x1B[c";
const HAS_SIXEL: u32 = 4;
const MOST_SIXEL_COLORS: u32 = 256;

/// What a terminal has said of itself.
#[derive(Default)]
struct Answers(String);

/// The terminal, set to pass on its answers at once and without showing them.
struct Conversation {
    device: File,
    settings_before: Termios,
}

/// Finds out how standard output can show real pixels. The terminal is asked only once.
pub(super) fn graphics() -> Option<Graphics> {
    static ANSWERS: OnceLock<Answers> = OnceLock::new();
    let answers = || ANSWERS.get_or_init(|| ask().unwrap_or_default());

    let term = env::var("TERM").unwrap_or_default();
    let protocol = match env::var(OVERRIDE).unwrap_or_default().as_str() {
        "blocks" => return None,
        "kitty" => Protocol::Kitty,
        "iterm2" => Protocol::Iterm2,
        "sixel" => answers().sixel(),
        _ if is_multiplexer(&term) || term == "linux" => return None,
        _ if term == "xterm-kitty" || term == "xterm-ghostty" => Protocol::Kitty,
        _ => answers().protocol()?,
    };
    let cell = cell_of_window().or_else(|| answers().size("[6;", 't').map(transposed))?;
    let largest = match protocol {
        Protocol::Sixel { .. } => answers().size("[?2;0;", 'S'),
        Protocol::Kitty | Protocol::Iterm2 => None,
    };
    Some(Graphics { protocol, cell, largest })
}

/// Returns true for tmux and the like, which claim sixel whether or not their own terminal has it.
fn is_multiplexer(name: &str) -> bool {
    ["tmux", "screen", "zellij"].iter().any(|known| name.starts_with(known))
}

/// Returns the pixels of one character, if the system knows the window's.
fn cell_of_window() -> Option<Size> {
    let window = termios::tcgetwinsize(io::stdout()).ok()?;
    let width = window.ws_xpixel.checked_div(window.ws_col)?;
    let height = window.ws_ypixel.checked_div(window.ws_row)?;
    (width > 0 && height > 0).then(|| Size::new(width.into(), height.into()))
}

fn transposed(size: Size) -> Size {
    Size::new(size.height, size.width)
}

fn ask() -> Option<Answers> {
    let mut conversation = Conversation::start()?;
    let mut answers = conversation.ask(NAME_AND_CELL_SIZE)?;
    if answers.has_sixel() {
        answers.0 += &conversation.ask(SIXEL_COLORS_AND_SIZE).unwrap_or_default().0;
    }
    Some(answers)
}

impl Answers {
    fn protocol(&self) -> Option<Protocol> {
        let name = self.0.split('\x1B').find_map(|answer| answer.strip_prefix("P>|"));
        let name = name.unwrap_or_default().to_lowercase();
        let is_any = |known: &[&str]| known.iter().any(|known| name.starts_with(known));
        if is_any(&["kitty", "ghostty"]) {
            Some(Protocol::Kitty)
        } else if is_any(&["iterm2", "wezterm", "mintty"]) {
            Some(Protocol::Iterm2)
        } else {
            (self.has_sixel() && !is_multiplexer(&name)).then(|| self.sixel())
        }
    }

    fn sixel(&self) -> Protocol {
        let colors = self.numbers("[?1;0;", 'S').and_then(|numbers| numbers.first().copied());
        Protocol::Sixel { colors: colors.unwrap_or(MOST_SIXEL_COLORS).clamp(2, MOST_SIXEL_COLORS) }
    }

    fn attributes(&self) -> Option<Vec<u32>> {
        self.numbers("[?", 'c')
    }

    fn has_sixel(&self) -> bool {
        // The first attribute is the terminal's class, and not a feature.
        self.attributes().is_some_and(|all| all.iter().skip(1).any(|&it| it == HAS_SIXEL))
    }

    /// Reads an answer that has two lengths in pixels.
    fn size(&self, start: &str, end: char) -> Option<Size> {
        let [first, second] = self.numbers(start, end)?[..] else { return None };
        let is_sane = |length: u32| (1..=u32::from(u16::MAX)).contains(&length);
        (is_sane(first) && is_sane(second)).then(|| Size::new(first, second))
    }

    /// Reads the numbers of the answer that starts and ends so.
    fn numbers(&self, start: &str, end: char) -> Option<Vec<u32>> {
        self.0.split('\x1B').find_map(|answer| {
            let (numbers, _) = answer.strip_prefix(start)?.split_once(end)?;
            numbers.split_terminator(';').map(|number| number.parse().ok()).collect()
        })
    }
}

impl Conversation {
    /// Returns `None` if asking would disturb something: the system stops a background job that
    /// reads its terminal, and keys that were typed ahead would be read with the answers.
    fn start() -> Option<Self> {
        if termios::tcgetpgrp(io::stdout()).ok()? != rustix::process::getpgrp() {
            return None;
        }
        let device = File::options().read(true).write(true).open("/dev/tty").ok()?;
        let settings_before = termios::tcgetattr(&device).ok()?;
        let mut settings = settings_before.clone();
        // Without signals, Ctrl-C cannot end the run before the settings are put back.
        settings.local_modes -= LocalModes::ICANON | LocalModes::ECHO | LocalModes::ISIG;
        // A read returns what there is, or nothing after a tenth of a second.
        settings.special_codes[SpecialCodeIndex::VMIN] = 0;
        settings.special_codes[SpecialCodeIndex::VTIME] = 1;
        termios::tcsetattr(&device, OptionalActions::Now, &settings).ok()?;
        let conversation = Self { device, settings_before };
        (rustix::io::ioctl_fionread(&conversation.device).ok()? == 0).then_some(conversation)
    }

    /// Returns `None` if the terminal does not finish answering in time.
    fn ask(&mut self, questions: &str) -> Option<Answers> {
        self.device.write_all(format!("{questions}{DEVICE_ATTRIBUTES}").as_bytes()).ok()?;
        let (start, mut answers) = (Instant::now(), Answers::default());
        while answers.attributes().is_none() {
            if start.elapsed() > PATIENCE {
                return None;
            }
            let mut buffer = [0; 256];
            let length = self.device.read(&mut buffer).ok()?;
            answers.0 += &String::from_utf8_lossy(&buffer[..length]);
        }
        Some(answers)
    }
}

impl Drop for Conversation {
    fn drop(&mut self) {
        // Nothing more can be done for a terminal that has gone.
        let _ = termios::tcsetattr(&self.device, OptionalActions::Now, &self.settings_before);
    }
}
