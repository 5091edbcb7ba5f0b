//! Turns the pixels of a modelled glyph into yes-or-no questions, and their answers into pixels.
//!
//! A glyph is cut into upright strips, so that decoding takes the same little memory at any size.
//! A strip is a list of bands, each of which is a row and the number of times that it shows. A
//! pixel's level is found by a binary search, which starts at a guess from the pixels around it.
//!
//! The decoder, the encoder and the code that learns a model all go through [`Strip::code_band`].
//! They differ only in their [`Answers`].

/// The columns in a strip. A glyph's last strip has those that are left.
pub const STRIP_WIDTH: usize = 64;
/// The most trees in a model. A pixel's first question uses the first tree, and so on. The last
/// tree takes all further questions.
pub const TREES: usize = 4;
/// The number of kinds of [`Flag`].
pub const FLAGS: usize = 3;
/// How many of a pixel's first questions are about the guess. Later ones halve what is left.
const GUESSED_QUESTIONS: usize = 2;

/// What a model's trees may know of a question. `Strip::inputs` lists them.
pub type Inputs = [u8; 16];
/// How many of the first inputs are levels. The others are places and lengths.
pub const LEVEL_INPUTS: usize = 11;
/// The input that holds the level that a question asks about.
const PIVOT: usize = 1;
/// The input that holds the guess.
const GUESS: usize = 2;

/// A question that has one chance throughout a font.
#[derive(Clone, Copy)]
pub enum Flag {
    /// Does the band have a second row?
    SecondRow,
    /// Does a band of several rows have one more?
    FurtherRow,
    /// Does a pixel whose neighbours all have one level have that level too?
    StaysFlat,
}

/// Answers the questions about a glyph. An encoder is told each `answer`, and returns it. A decoder
/// ignores `answer`, and returns the one that it reads.
pub trait Answers {
    /// Answers a question that needs no tree.
    fn flag(&mut self, flag: Flag, answer: bool) -> bool;

    /// Answers whether a pixel's level is above the pivot in `inputs`.
    fn is_above_pivot(&mut self, tree: usize, inputs: &Inputs, answer: bool) -> bool;
}

/// The levels around a pixel, named as on a compass. North is the band above, and anything outside
/// the strip is 0.
#[derive(Clone, Copy, Default)]
struct Neighbors {
    west: u8,
    west_west: u8,
    north_west: u8,
    north: u8,
    north_east: u8,
    north_north: u8,
    north_north_east: u8,
}

impl Neighbors {
    #[inline(always)]
    fn are_flat(self) -> bool {
        let level = self.north;
        self.west == level
            && self.north_east == level
            && self.north_west == level
            && self.north_north == level
    }
}

/// A strip of a glyph, as far down as it has been coded.
pub struct Strip {
    /// The alphas of the latest band. One more column, which stays 0, is east of the last.
    latest: [u8; STRIP_WIDTH + 1],
    /// The alphas of the band above that.
    earlier: [u8; STRIP_WIDTH + 1],
    width: usize,
    height: u32,
    /// The first row of the next band.
    y: u32,
    /// The rows in the latest band.
    latest_height: u32,
    bpp: u8,
}

impl Strip {
    /// Starts a strip at its top. `columns` is how many the glyph has from the strip's first on.
    #[inline(always)]
    pub fn new(columns: u32, height: u32, bpp: u8) -> Self {
        let width = columns.min(STRIP_WIDTH as u32) as usize;
        let blank = [0; STRIP_WIDTH + 1];
        Self { latest: blank, earlier: blank, width, height, y: 0, latest_height: 0, bpp }
    }

    /// Returns the alphas of the latest band.
    #[inline(always)]
    pub fn alphas(&self) -> &[u8] {
        &self.latest[..self.width.min(STRIP_WIDTH)]
    }

    /// Codes the next band, and returns the number of its rows. An encoder passes that number and
    /// the row's levels. A decoder passes 0 and no levels.
    #[inline(always)]
    pub fn code_band(
        &mut self,
        answers: &mut (impl Answers + ?Sized),
        rows: u32,
        levels: &[u8],
    ) -> u32 {
        let mut height = 1;
        let mut flag = Flag::SecondRow;
        while self.y + height < self.height && answers.flag(flag, height < rows) {
            height += 1;
            flag = Flag::FurtherRow;
        }

        // An alpha is its level's bits repeated, so its high bits are that level.
        let shift = (8 - self.bpp) % 8;
        let top_level = u8::MAX >> shift;
        let gain = u8::MAX / top_level;
        let mut around = Neighbors {
            north: self.latest[0] >> shift,
            north_north: self.earlier[0] >> shift,
            ..Neighbors::default()
        };
        for x in 0..self.width.min(STRIP_WIDTH) {
            around.north_east = self.latest[x + 1] >> shift;
            around.north_north_east = self.earlier[x + 1] >> shift;
            let actual = levels.get(x).copied().unwrap_or(0);
            // Most of a large glyph is flat, and takes one question with no tree.
            let is_flat =
                around.are_flat() && answers.flag(Flag::StaysFlat, actual == around.north);
            let level = if is_flat {
                around.north
            } else {
                search(answers, self.inputs(around, x, height, top_level), top_level, actual)
            };
            self.earlier[x] = self.latest[x];
            self.latest[x] = level * gain;
            around = Neighbors {
                west: level,
                west_west: around.west,
                north_west: around.north,
                north: around.north_east,
                north_north: around.north_north_east,
                ..around
            };
        }
        self.y += height;
        self.latest_height = height;
        height
    }

    /// Lists what is known of the pixel in column `x` of a band of `height` rows.
    #[inline(always)]
    fn inputs(&self, around: Neighbors, x: usize, height: u32, top_level: u8) -> Inputs {
        // Goes on from a level by as much as the level changes between two other pixels.
        let extrapolate = |level: u8, from: u8, to: u8| {
            (i32::from(level) + i32::from(to) - i32::from(from)).clamp(0, top_level.into()) as u8
        };
        let byte = |number: u32| number.min(u8::MAX.into()) as u8;
        [
            0,
            0, // The pivot, which each question sets.
            extrapolate(around.west, around.north_west, around.north), // The guess.
            extrapolate(around.north, around.north_north, around.north),
            around.west,
            around.west_west,
            around.north_west,
            around.north,
            around.north_east,
            around.north_north,
            around.north_north_east,
            x as u8,
            (self.width - 1 - x) as u8,
            byte(self.y),
            byte(height),
            byte(self.latest_height),
        ]
    }
}

/// Finds a pixel's level by binary search. An encoder passes that level as `actual`.
#[inline(always)]
fn search(
    answers: &mut (impl Answers + ?Sized),
    mut inputs: Inputs,
    top_level: u8,
    actual: u8,
) -> u8 {
    let mut low = 0;
    let mut high = top_level;
    let mut asked = 0;
    while low < high {
        let pivot = if asked < GUESSED_QUESTIONS {
            inputs[GUESS].max(low).min(high - 1)
        } else {
            low + (high - low) / 2
        };
        inputs[PIVOT] = pivot;
        if answers.is_above_pivot(asked.min(TREES - 1), &inputs, actual > pivot) {
            low = pivot + 1;
        } else {
            high = pivot;
        }
        asked += 1;
    }
    low
}
