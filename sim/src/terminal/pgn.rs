//! Writes a game in Portable Game Notation.

use chess::{Outcome, Position, Side};

use super::play::Play;

const LINE_LENGTH: usize = 79;

/// Gives the tags that every game of this date starts with.
pub fn opening_tags(date: &str) -> String {
    let tags = [("Event", "Casual game"), ("Site", "?"), ("Date", date), ("Round", "-")];
    tags.into_iter().map(|(name, value)| tag(name, value)).collect()
}

pub fn game(play: &Play, date: &str) -> String {
    let outcome = play.contest.game().outcome();
    let result = outcome.map_or("*", |outcome| {
        outcome.winner().map_or("1/2-1/2", |side| ["1-0", "0-1"][side.index()])
    });
    let [white, black] = Side::ALL.map(|side| play.name(side).unwrap_or_else(|| "?".to_owned()));
    let mut text = opening_tags(date);
    for (name, value) in [("White", &*white), ("Black", &black), ("Result", result)] {
        text += &tag(name, value);
    }
    if play.start != Position::start() {
        text += &(tag("SetUp", "1") + &tag("FEN", &play.start.to_string()));
    }
    match (play.seconds, play.increment) {
        (Some(seconds), 0) => text += &tag("TimeControl", &seconds.to_string()),
        (Some(seconds), each) => text += &tag("TimeControl", &format!("{seconds}+{each}")),
        (None, _) => {}
    }
    match outcome {
        Some(Outcome::Timeout { .. }) => text += &tag("Termination", "time forfeit"),
        Some(Outcome::Abandoned { .. }) => text += &tag("Termination", "abandoned"),
        _ => {}
    }

    let moves = play.numbered_moves().into_iter().map(|(number, pair)| {
        let number = format!("{number}{}", if pair[0].is_some() { "." } else { "..." });
        pair.into_iter().flatten().fold(number, |words, san| format!("{words} {san}"))
    });
    // Starting at a full line puts a blank one between the tags and the moves.
    let mut column = LINE_LENGTH;
    for words in moves.chain([result.to_owned()]) {
        if column + 1 + words.len() <= LINE_LENGTH {
            text.push(' ');
            column += 1;
        } else {
            text.push('\n');
            column = 0;
        }
        text += &words;
        column += words.len();
    }
    text + "\n"
}

/// Formats a tag, escaping its value so that a player's name cannot close it.
fn tag(name: &str, value: &str) -> String {
    let value = value.replace('\\', "\\\\").replace('"', "\\\"");
    format!("[{name} \"{value}\"]\n")
}
