//! Generates unpredictable room codes and tokens.

use std::str::FromStr;

use protocol::{RoomCode, Token};

/// The letters of a code. Leaving the vowels out avoids rude words.
const LETTERS: &str = "BCDFGHJKLMNPQRSTVWXYZ";

/// The letters that this server's codes may start with. A proxy tells servers apart by them.
#[derive(Clone)]
pub(crate) struct FirstLetters(Vec<char>);

impl FirstLetters {
    pub fn random_code(&self) -> RoomCode {
        let all: Vec<char> = LETTERS.chars().collect();
        let rest = (1..RoomCode::LENGTH).map(|_| pick(&all));
        let letters: String = [pick(&self.0)].into_iter().chain(rest).collect();
        letters.parse().expect("they are four letters")
    }
}

impl FromStr for FirstLetters {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        let [first @ b'A'..=b'Z', b'-', last @ b'A'..=b'Z'] = *text.to_ascii_uppercase().as_bytes()
        else {
            return Err("expected a range of letters, such as A-M".to_owned());
        };
        let range = char::from(first)..=char::from(last);
        let letters: Vec<char> = LETTERS.chars().filter(|letter| range.contains(letter)).collect();
        if letters.is_empty() {
            return Err(format!("it must include one of {LETTERS}"));
        }
        Ok(Self(letters))
    }
}

pub(crate) fn random_token() -> Token {
    Token::from_bytes(random_bytes())
}

fn pick(letters: &[char]) -> char {
    letters[usize::from_ne_bytes(random_bytes()) % letters.len()]
}

fn random_bytes<const N: usize>() -> [u8; N] {
    let mut bytes = [0; N];
    getrandom::fill(&mut bytes).expect("the system has no source of randomness");
    bytes
}
