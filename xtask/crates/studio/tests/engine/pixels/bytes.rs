//! Holds edits to changing only the edited characters, on files as people really save them.
//!
//! A file is made up as a list of pieces, of which the test knows the pixels. So the bytes that a
//! stroke must give are worked out with no parser.

use fastrand::Rng;
use serde_json::json;

use super::{FILE, edit, grid, paint, project, read};
use crate::client::{Client, bytes};

const FILES: u64 = 150;

/// A group's keys, and the ways to spell each of its inks.
struct Legend {
    keys: &'static str,
    inks: &'static [(usize, &'static [&'static str])],
}

const LEGENDS: [Legend; 3] = [
    Legend { keys: "", inks: &[(0, &["."]), (2, &["1"]), (11, &["a", "A"]), (16, &["f", "F"])] },
    Legend {
        keys: "legend = '.#o'\nskins.one = { '#' = 1, o = 2 }",
        inks: &[(0, &["."]), (1, &["#"]), (2, &["o"])],
    },
    Legend {
        keys: "legend = '·eéệ😀한'
            skins.one = { e = 1, 'é' = 2, 'ệ' = 3, '😀' = 4, '한' = 5 }",
        inks: &[
            (0, &["·"]),
            (1, &["e"]),
            (2, &["é", "e\u{301}"]),
            (3, &["ệ", "e\u{323}\u{302}", "ê\u{323}"]),
            (4, &["😀"]),
            (5, &["한", "\u{1112}\u{1161}\u{11AB}"]),
        ],
    },
];

#[derive(Clone, Copy)]
enum Encoding {
    Utf8,
    Utf8WithMark,
    Utf16Le,
    Utf16Be,
}

#[derive(Clone)]
enum Piece {
    Text(&'static str),
    /// Bytes that are not valid in the file's encoding.
    Invalid,
    Pixel {
        frame: usize,
        index: usize,
        ink: usize,
        spelling: &'static str,
    },
}

struct MadeUpFile {
    legend: &'static Legend,
    encoding: Encoding,
    pieces: Vec<Piece>,
    frames: usize,
    area: usize,
}

fn one_of<T: Copy>(rng: &mut Rng, choices: &[T]) -> T {
    choices[rng.usize(..choices.len())]
}

impl Encoding {
    fn encode(self, text: &str) -> Vec<u8> {
        match self {
            Self::Utf8 | Self::Utf8WithMark => text.into(),
            Self::Utf16Le => text.encode_utf16().flat_map(u16::to_le_bytes).collect(),
            Self::Utf16Be => text.encode_utf16().flat_map(u16::to_be_bytes).collect(),
        }
    }

    fn bytes_of(self, piece: &Piece) -> Vec<u8> {
        match (piece, self) {
            (Piece::Text(text) | Piece::Pixel { spelling: text, .. }, _) => self.encode(text),
            (Piece::Invalid, Self::Utf8 | Self::Utf8WithMark) => vec![0xE9, 0xFF, 0xC3],
            (Piece::Invalid, Self::Utf16Le) => vec![0x00, 0xD8],
            (Piece::Invalid, Self::Utf16Be) => vec![0xD8, 0x00],
        }
    }
}

impl MadeUpFile {
    fn new(rng: &mut Rng) -> Self {
        use Encoding::{Utf8, Utf8WithMark, Utf16Be, Utf16Le};

        let (width, height) = (rng.usize(1..6), rng.usize(1..4));
        let mut file = Self {
            legend: &LEGENDS[rng.usize(..LEGENDS.len())],
            encoding: one_of(rng, &[Utf8, Utf8WithMark, Utf16Le, Utf16Be]),
            pieces: Vec::new(),
            frames: rng.usize(1..4),
            area: width * height,
        };
        if !matches!(file.encoding, Utf8) {
            file.pieces.push(Piece::Text("\u{FEFF}"));
        }
        let ends: &[&str] =
            one_of(rng, &[&["\n"][..], &["\r\n"], &["\r"], &["\n", "\r\n"], &["\r", "\r\n"]]);
        for frame in 0..file.frames {
            for _ in 0..rng.usize(usize::from(frame > 0)..3) {
                let blank = one_of(rng, &["", "", " \t"]);
                file.pieces.extend([blank, one_of(rng, ends)].map(Piece::Text));
            }
            let indent = one_of(rng, &["", "  ", "\t", "\u{2000}"]);
            for y in 0..height {
                if rng.u8(..4) == 0 {
                    file.add_comment(rng);
                    file.pieces.push(Piece::Text(one_of(rng, ends)));
                }
                file.pieces.push(Piece::Text(indent));
                for index in y * width..(y + 1) * width {
                    let (ink, spellings) = one_of(rng, file.legend.inks);
                    let spelling = one_of(rng, spellings);
                    file.pieces.push(Piece::Pixel { frame, index, ink, spelling });
                }
                file.pieces.push(Piece::Text(one_of(rng, &["", "", "  "])));
                if rng.u8(..4) == 0 {
                    file.add_comment(rng);
                }
                file.pieces.push(Piece::Text(one_of(rng, ends)));
            }
        }
        if rng.bool() {
            file.pieces.pop();
        }
        file
    }

    fn add_comment(&mut self, rng: &mut Rng) {
        let text = one_of(rng, &["//", "// a.#1 // f", " // cafe\u{301}, ਊഊ 😀"]);
        self.pieces.push(Piece::Text(text));
        if rng.bool() {
            self.pieces.push(Piece::Invalid);
        }
    }

    fn client(&self) -> Client {
        let pieces = self.pieces.iter().flat_map(|piece| self.encoding.bytes_of(piece));
        project(self.legend.keys, Vec::from_iter(pieces))
    }

    fn inks(&self, of_frame: usize) -> Vec<u8> {
        let ink = |piece: &Piece| match *piece {
            Piece::Pixel { frame, ink, .. } if frame == of_frame => Some(ink as u8),
            _ => None,
        };
        self.pieces.iter().filter_map(ink).collect()
    }

    /// Returns true if `bytes` are this file's, but for a spelling of each of the `painted` inks.
    fn matches(&self, mut bytes: &[u8], painted_frame: usize, painted: &[u8]) -> bool {
        for piece in &self.pieces {
            let allowed: Vec<Vec<u8>> = match *piece {
                Piece::Pixel { frame, index, ink, .. }
                    if frame == painted_frame && usize::from(painted[index]) != ink =>
                {
                    let inks = self.legend.inks.iter();
                    let new = inks.filter(|(ink, _)| *ink == usize::from(painted[index]));
                    new.flat_map(|(_, all)| *all).map(|it| self.encoding.encode(it)).collect()
                }
                _ => vec![self.encoding.bytes_of(piece)],
            };
            match allowed.iter().find_map(|start| bytes.strip_prefix(&start[..])) {
                Some(rest) => bytes = rest,
                None => return false,
            }
        }
        bytes.is_empty()
    }
}

fn frames_of(client: &Client) -> Vec<Vec<u8>> {
    let answer = read(client, &grid("art", FILE));
    answer["frames"].as_array().unwrap().iter().map(|frame| bytes(&frame["inks"])).collect()
}

#[test]
fn a_stroke_changes_only_its_own_characters() {
    for seed in 0..FILES {
        let rng = &mut Rng::with_seed(seed);
        let file = MadeUpFile::new(rng);
        let frame = rng.usize(..file.frames);
        let mut painted = file.inks(frame);
        let mut runs: Vec<[usize; 3]> = Vec::new();
        for _ in 0..rng.usize(1..4) {
            let start = rng.usize(..file.area);
            let (length, ink) = (rng.usize(1..=file.area - start), one_of(rng, file.legend.inks).0);
            painted[start..start + length].fill(ink as u8);
            runs.push([start, length, ink]);
        }
        let mut client = file.client();
        edit(&mut client, paint(frame, &runs));
        assert!(file.matches(&client.files[FILE], frame, &painted), "seed {seed}");
    }
}

#[test]
fn adding_a_frame_and_removing_it_gives_the_same_bytes() {
    for seed in 0..FILES {
        let rng = &mut Rng::with_seed(seed);
        let file = MadeUpFile::new(rng);
        let (frame, mut client) = (rng.usize(..file.frames), file.client());
        edit(&mut client, json!({ "kind": "duplicate", "frame": frame }));
        assert_eq!(frames_of(&client)[frame + 1], file.inks(frame), "seed {seed}");
        edit(&mut client, json!({ "kind": "remove", "frame": frame + 1 }));
        assert_eq!(client.files[FILE], file.client().files[FILE], "seed {seed}");
    }
}

#[test]
fn moving_or_removing_a_frame_loses_no_comment() {
    for seed in 0..FILES {
        let rng = &mut Rng::with_seed(seed);
        let file = MadeUpFile::new(rng);
        let mut client = file.client();
        let marks = [Piece::Text("//"), Piece::Text("cafe\u{301}"), Piece::Invalid];
        let count_marks = |client: &Client| {
            marks.each_ref().map(|mark| {
                let mark = file.encoding.bytes_of(mark);
                let windows = client.files[FILE].windows(mark.len());
                windows.step_by(file.encoding.encode(" ").len()).filter(|it| *it == mark).count()
            })
        };
        let before = count_marks(&client);

        let mut expected: Vec<Vec<u8>> = (0..file.frames).map(|frame| file.inks(frame)).collect();
        let [frame, to, gone] = [(); 3].map(|()| rng.usize(..file.frames));
        edit(&mut client, json!({ "kind": "move", "frame": frame, "to": to }));
        let moved = expected.remove(frame);
        expected.insert(to, moved);
        if file.frames > 1 {
            edit(&mut client, json!({ "kind": "remove", "frame": gone }));
            expected.remove(gone);
        }
        assert_eq!(frames_of(&client), expected, "seed {seed}");
        assert_eq!(count_marks(&client), before, "seed {seed}");
    }
}

#[test]
fn a_new_character_is_spelt_as_the_file_spells_it() {
    let painted = |keys: &str, text: &str, ink: usize| {
        let mut client = project(keys, text);
        edit(&mut client, paint(0, &[[0, 1, ink]]));
        client.text(FILE).to_owned()
    };
    assert_eq!(painted("", ".B", 11), "AB");
    assert_eq!(painted("", ".b", 11), "ab");
    assert_eq!(painted(LEGENDS[2].keys, "·e\u{301}", 2), "e\u{301}e\u{301}");
}
