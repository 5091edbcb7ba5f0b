//! Codes a font's glyphs with a range coder, and with a model that is learned from those glyphs.

use std::convert::Infallible;

use gridsprite_runtime::glyph_model::ModelCoder;
use gridsprite_runtime::glyph_strip::{Answers, FLAGS, Flag, Inputs, STRIP_WIDTH, Strip, TREES};

use super::trees::{self, Sample, Tally};
use crate::depth::Depth;
use crate::encode::range_encoder::RangeEncoder;
use crate::font::Glyph;
use crate::host::Host;

/// The most bytes that a decoder reads past the end of a glyph's stream.
pub(super) const READ_AHEAD: usize = 3;
/// About the most questions that a model is learned from, which bounds the time and the memory.
const MOST_SAMPLES: usize = 1 << 19;

/// Returns the model for the glyphs that have no colours. It is learned, unless the cache has it.
pub fn model(glyphs: &[&Glyph], depth: Depth, host: &Host) -> Vec<u8> {
    let plain: Vec<&Glyph> = glyphs.iter().copied().filter(|it| it.colors.is_none()).collect();
    let pictures = plain.iter().filter_map(|glyph| glyph.alpha.as_ref());
    let inputs: Vec<(usize, &[u8])> = pictures.map(|it| (it.size().width, it.pixels())).collect();
    let pixels = plain.iter().map(|glyph| glyph.size().area()).sum();
    let entry = host.entry(pixels, ("font model", depth.bits(), inputs));
    let Ok(model) = entry.get_or_make(|| Ok::<_, Infallible>(learn(&plain, depth)));
    model
}

fn learn(glyphs: &[&Glyph], depth: Depth) -> Vec<u8> {
    let survey = |stride: usize| {
        let mut survey = Survey { stride, ..Survey::default() };
        for glyph in glyphs {
            ask(glyph, depth, &mut survey);
        }
        survey
    };
    let questions = survey(usize::MAX).questions;
    let Survey { flags, mut samples, .. } = survey(questions / MOST_SAMPLES + 1);
    // One question settles a pixel of one bit.
    let tree_count = if depth == Depth::One { 1 } else { TREES };
    let mut model = flags.map(Tally::chance_code).to_vec();
    model.extend(trees::grow(&mut samples[..tree_count]));
    model
}

/// Returns a glyph's stream, which any bytes may follow.
pub fn stream(glyph: &Glyph, depth: Depth, model: &[u8]) -> Vec<u8> {
    let mut answers = ModelCoder::new(model, RangeEncoder::new());
    ask(glyph, depth, &mut answers);
    answers.coder.finish_before_any_bytes()
}

/// Puts every question about a glyph to `answers`, along with its true answer.
fn ask(glyph: &Glyph, depth: Depth, answers: &mut dyn Answers) {
    let levels = glyph.levels(depth);
    let width = glyph.size().width;
    for left in (0..width).step_by(STRIP_WIDTH) {
        let columns = left..width.min(left + STRIP_WIDTH);
        let mut strip = Strip::new(columns.len() as u32, glyph.height() as u32, depth.bits());
        let rows: Vec<&[u8]> = levels.chunks(width).map(|row| &row[columns.clone()]).collect();
        for band in rows.chunk_by(|above, below| above == below) {
            strip.code_band(answers, band.len() as u32, band[0]);
        }
    }
}

/// Counts the answers to the flags, and keeps an even sample of the questions to each tree.
#[derive(Default)]
struct Survey {
    flags: [Tally; FLAGS],
    samples: [Vec<Sample>; TREES],
    /// One question in this many is kept.
    stride: usize,
    /// The number of questions that have been put to the trees.
    questions: usize,
}

impl Answers for Survey {
    fn flag(&mut self, flag: Flag, answer: bool) -> bool {
        self.flags[flag as usize].count(answer);
        answer
    }

    fn is_above_pivot(&mut self, tree: usize, inputs: &Inputs, answer: bool) -> bool {
        if self.questions.is_multiple_of(self.stride) {
            self.samples[tree].push(Sample { inputs: *inputs, answer });
        }
        self.questions += 1;
        answer
    }
}
