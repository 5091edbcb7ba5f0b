//! Parses the text of a script into commands.

use core::fmt;

use chess::Move;
use embedded_graphics::prelude::Point;

const LONGEST_WAIT_MS: u32 = 3_600_000;
/// How much of a faulty line an error repeats, in characters.
const QUOTED: usize = 60;

/// One line of a script.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Command<'a> {
    /// Drags a piece or taps its two squares, as the settings say, then taps the picker if the move
    /// names a promotion.
    Move(Move),
    /// Presses, lifting the finger first if it is down.
    Down(Point),
    /// Takes the finger here in one frame, if it is down.
    Drag(Point),
    /// Lifts the finger.
    Up,
    /// Waits until a new question or screen takes presses, then presses and lifts.
    Tap(Point),
    /// Lets this many milliseconds pass.
    Wait(u32),
    /// Saves the screen to this path.
    Shot(&'a str),
}

/// A line that is not a command.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct ScriptError<'a> {
    /// The line's number, from 1.
    pub line: usize,
    text: &'a str,
    expected: &'static str,
}

impl fmt::Display for ScriptError<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "expected {}, found `", self.expected)?;
        let printable = self.text.chars().map(|c| if c.is_control() { ' ' } else { c });
        printable.take(QUOTED).try_for_each(|character| write!(f, "{character}"))?;
        f.write_str("`")
    }
}

impl core::error::Error for ScriptError<'_> {}

/// The commands of a script, in order. Blank lines and `//` comments are passed over.
pub fn parse(script: &str) -> impl Iterator<Item = Result<Command<'_>, ScriptError<'_>>> {
    let lines = script.trim_start_matches('\u{FEFF}').lines().flat_map(|line| line.split('\r'));
    (1..)
        .zip(lines.map(without_comment))
        .filter(|(_, text)| !text.is_empty())
        .map(|(line, text)| command(text).map_err(|expected| ScriptError { line, text, expected }))
}

/// Strips a comment, which starts a line or follows white space. A path may therefore contain `//`.
fn without_comment(line: &str) -> &str {
    let starts_word = |at: &usize| line[..*at].chars().next_back().is_none_or(char::is_whitespace);
    let comment = line.match_indices("//").map(|(at, _)| at).find(starts_word);
    line[..comment.unwrap_or(line.len())].trim()
}

fn command(text: &str) -> Result<Command<'_>, &'static str> {
    let (word, rest) = text.split_once(char::is_whitespace).unwrap_or((text, ""));
    let (is, rest) = (|name: &str| word.eq_ignore_ascii_case(name), rest.trim());
    if is("move") {
        rest.parse().map(Command::Move).map_err(|_| "a move such as `move e2e4` or `move e7e8q`")
    } else if is("down") {
        point(rest).map(Command::Down).ok_or("`down X Y`, in whole pixels")
    } else if is("drag") {
        point(rest).map(Command::Drag).ok_or("`drag X Y`, in whole pixels")
    } else if is("tap") {
        point(rest).map(Command::Tap).ok_or("`tap X Y`, in whole pixels")
    } else if is("up") {
        rest.is_empty().then_some(Command::Up).ok_or("`up` alone")
    } else if is("wait") {
        let ms = rest.parse().ok().filter(|ms| *ms <= LONGEST_WAIT_MS);
        ms.map(Command::Wait).ok_or("`wait MILLISECONDS`, from 0 to 3600000")
    } else if is("shot") {
        (!rest.is_empty()).then_some(Command::Shot(rest)).ok_or("`shot FILE.png`")
    } else {
        Err("one of move, down, drag, up, tap, wait and shot")
    }
}

fn point(text: &str) -> Option<Point> {
    let (x, y) = text.split_once(char::is_whitespace)?;
    Some(Point::new(x.parse().ok()?, y.trim_start().parse().ok()?))
}

#[cfg(test)]
mod tests {
    extern crate std;

    use std::string::{String, ToString};
    use std::vec::Vec;

    use super::*;

    #[test]
    fn mutated_scripts_give_commands_or_name_a_line() {
        let good =
            "move e7e8n // a\ndown 15 195\ndrag -2 170\nup\ntap 60 304\nwait 500\nshot a//b.png\n";
        let (mut rng, mut refused) = (fastrand::Rng::with_seed(1), 0);
        for _ in 0..2000 {
            let mut letters: Vec<char> = good.chars().collect();
            for _ in 0..rng.usize(1..4) {
                let at = rng.usize(..letters.len());
                letters[at] =
                    rng.choice("\r\n /-9eé\u{FEFF}\u{1B}".chars().collect::<Vec<_>>()).unwrap();
            }
            let script = String::from_iter(letters);
            for error in parse(&script).filter_map(Result::err) {
                assert!(error.line <= script.split(['\r', '\n']).count(), "{script:?}");
                assert!(!error.to_string().contains(char::is_control), "{script:?}");
                refused += 1;
            }
        }
        assert!(refused > 1000);
    }
}
