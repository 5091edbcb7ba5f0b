//! Defines a time control, such as 3+2, and reads and writes its name.

use core::fmt;
use core::str::FromStr;

/// Each side's time for the whole game, and the increment that each of its moves adds.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct TimeLimit {
    minutes: u8,
    increment_seconds: u8,
}

/// The text is not a [`TimeLimit`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct ParseTimeLimitError;

/// The most minutes, and the most seconds of increment.
const LONGEST: u8 = 180;
/// A game is taken to last this many moves, when its speed is named.
const USUAL_MOVES: u32 = 40;

impl TimeLimit {
    /// No clock.
    pub const NONE: Self = Self::of(0, 0);
    /// Five minutes.
    pub const BLITZ: Self = Self::of(5, 0);
    /// Fifteen minutes.
    pub const RAPID: Self = Self::of(15, 0);
    /// Thirty minutes.
    pub const CLASSICAL: Self = Self::of(30, 0);

    /// The limits that a menu offers, in its order.
    pub const CHOICES: [Self; 9] = [
        Self::NONE,
        Self::BLITZ,
        Self::RAPID,
        Self::CLASSICAL,
        Self::of(2, 1),
        Self::of(3, 2),
        Self::of(5, 3),
        Self::of(10, 5),
        Self::of(15, 10),
    ];

    /// Creates a limit. Returns `None` if either number is over 180, or if there is an increment
    /// but no time to add it to.
    pub fn new(minutes: u8, increment_seconds: u8) -> Option<Self> {
        let longest_increment = if minutes == 0 { 0 } else { LONGEST };
        let is_valid = minutes <= LONGEST && increment_seconds <= longest_increment;
        is_valid.then_some(Self::of(minutes, increment_seconds))
    }

    const fn of(minutes: u8, increment_seconds: u8) -> Self {
        Self { minutes, increment_seconds }
    }

    /// Returns the minutes on each clock, or 0 for no clock.
    pub const fn minutes(self) -> u8 {
        self.minutes
    }

    /// Returns the seconds that a move adds to its player's clock.
    pub const fn increment_seconds(self) -> u8 {
        self.increment_seconds
    }

    /// Returns the seconds on each clock, or `None` for no clock.
    pub fn seconds(self) -> Option<u32> {
        (self != Self::NONE).then(|| 60 * u32::from(self.minutes))
    }
}

/// Writes the name that a menu shows: `None`, `Blitz 5` or `Blitz 3+2`.
impl fmt::Display for TimeLimit {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Some(seconds) = self.seconds() else { return f.write_str("None") };
        let speed = match seconds + USUAL_MOVES * u32::from(self.increment_seconds) {
            0..180 => "Bullet",
            180..480 => "Blitz",
            480..1500 => "Rapid",
            1500.. => "Classical",
        };
        write!(f, "{speed} {}", self.minutes)?;
        match self.increment_seconds {
            0 => Ok(()),
            increment => write!(f, "+{increment}"),
        }
    }
}

/// Reads `MINUTES+SECONDS`, or one of the four limits that have names.
impl FromStr for TimeLimit {
    type Err = ParseTimeLimitError;

    fn from_str(text: &str) -> Result<Self, ParseTimeLimitError> {
        if let Some((minutes, increment)) = text.split_once('+') {
            let number = |digits: &str| digits.trim().parse().map_err(|_| ParseTimeLimitError);
            return Self::new(number(minutes)?, number(increment)?).ok_or(ParseTimeLimitError);
        }
        let named = [
            ("none", Self::NONE),
            ("blitz", Self::BLITZ),
            ("rapid", Self::RAPID),
            ("classical", Self::CLASSICAL),
        ];
        let is_meant = |(name, limit): &(&str, Self)| {
            name.eq_ignore_ascii_case(text) || text.parse() == Ok(limit.minutes)
        };
        named.into_iter().find(is_meant).map(|(_, limit)| limit).ok_or(ParseTimeLimitError)
    }
}

impl fmt::Display for ParseTimeLimitError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(
            f,
            "write 1 to {LONGEST} minutes and up to {LONGEST} seconds a move, such as 3+2 or 10+0; \
             or none, 5, 15, 30, blitz, rapid or classical"
        )
    }
}

impl core::error::Error for ParseTimeLimitError {}

#[cfg(test)]
mod tests {
    extern crate std;

    use std::string::ToString;

    use super::*;

    #[test]
    fn limits_are_read_and_named() {
        for (text, name) in [
            ("none", "None"),
            ("0", "None"),
            ("Blitz", "Blitz 5"),
            ("15", "Rapid 15"),
            ("classical", "Classical 30"),
            ("1+0", "Bullet 1"),
            ("2+1", "Bullet 2+1"),
            ("3 + 2", "Blitz 3+2"),
            ("5+5", "Rapid 5+5"),
            ("180+180", "Classical 180+180"),
        ] {
            assert_eq!(text.parse::<TimeLimit>().unwrap().to_string(), name);
        }
        for text in ["", "fast", "3+", "+2", "0+2", "181+0", "3+181", "3+2+1", "1.5+0", "-3+2"] {
            assert_eq!(text.parse::<TimeLimit>(), Err(ParseTimeLimitError), "{text}");
        }
    }
}
