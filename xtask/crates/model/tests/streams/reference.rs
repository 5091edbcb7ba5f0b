//! Decodes streams and movies as `docs/reference/streams.md` words them, plainly and with the whole
//! picture in memory. It shares no code with the runtime.

use std::collections::HashMap;

struct Bits<'a> {
    bytes: std::slice::Iter<'a, u8>,
    range: u32,
    offset: u32,
}

impl Bits<'_> {
    fn bit(&mut self, chance: u32) -> u32 {
        while self.range < 1 << 24 {
            self.range *= 256;
            self.offset = self.offset * 256 + self.bytes.next().map_or(0, |&byte| byte.into());
        }
        let split = (self.range >> 14) * chance;
        if self.offset < split {
            self.range = split;
            return 1;
        }
        self.range -= split;
        self.offset -= split;
        0
    }
}

/// Names one probability.
#[derive(PartialEq, Eq, Hash)]
enum Question {
    IsGuess(u32, u32, bool),
    IsCandidate(u32, usize, bool),
    Literal(u32),
}

#[derive(Default)]
pub struct Model {
    /// The estimate and the uses of each probability.
    probabilities: HashMap<Question, (u32, u32)>,
    /// The guess, the check and the confidence in each slot.
    slots: HashMap<u32, (u32, u32, u32)>,
    surprises: HashMap<u32, u32>,
}

/// W, N, NE and NW.
type Near = [u32; 4];

fn pattern([w, n, ne, nw]: Near) -> u32 {
    [w == n, n == ne, w == nw, n == nw].into_iter().rfold(0, |sum, it| 2 * sum + u32::from(it))
}

impl Model {
    fn ask(&mut self, bits: &mut Bits<'_>, question: Question) -> u32 {
        let (estimate, uses) = self.probabilities.entry(question).or_insert((4096, 0));
        let answer = bits.bit(2 * *estimate + 1);
        let divisor = 2_u32.pow((*uses + 3) / 2);
        match answer {
            1 => *estimate += (8191 - *estimate).div_ceil(divisor),
            _ => *estimate -= estimate.div_ceil(divisor),
        }
        *uses = (*uses + 1).min(7);
        answer
    }

    fn tried(
        &mut self,
        bits: &mut Bits<'_>,
        near: Near,
        guess: Option<u32>,
        list: &[u32],
    ) -> Option<u32> {
        let is_it = |&place: &usize| {
            let is_skipped = guess == Some(list[place]) || list[..place].contains(&list[place]);
            let question = Question::IsCandidate(pattern(near), place, guess.is_some());
            !is_skipped && self.ask(bits, question) == 1
        };
        (0..list.len()).find(is_it).map(|place| list[place])
    }

    fn symbol(&mut self, bits: &mut Bits<'_>, near: Near, depth: u32) -> u32 {
        let [w, n, ne, nw] = near;
        let hash = |key: u32| key.wrapping_mul(0x9E37_79B1);
        let hashed = hash(w + (n << 8) + (ne << 16) + (nw << 24));
        let (slot, check, other) = (hashed >> 24, hashed >> 18 & 63, hash(w + (n << 8)) >> 24);
        let (held, held_check, confidence) = self.slots.get(&slot).copied().unwrap_or_default();
        let guess = (held_check == check && confidence > 0).then_some(held);
        if let Some(guess) = guess {
            let equals = u32::from(guess == w) + 2 * u32::from(guess == n);
            if self.ask(bits, Question::IsGuess(pattern(near), equals, confidence > 1)) == 1 {
                self.slots.insert(slot, (held, check, (confidence + 1).min(3)));
                return guess;
            }
        }
        let surprise = self.surprises.get(&other).copied().unwrap_or(0);
        let symbol =
            self.tried(bits, near, guess, &[w, n, ne, surprise, nw]).unwrap_or_else(|| {
                let tree = if depth <= 4 { 16 * (w % 16) } else { 0 };
                let step = |node: u32, _| 2 * node + self.ask(bits, Question::Literal(tree + node));
                (0..depth).fold(1, step) - (1 << depth)
            });
        let kept =
            if confidence > 1 { (held, held_check, confidence - 1) } else { (symbol, check, 1) };
        self.slots.insert(slot, kept);
        if symbol != w && symbol != n {
            self.surprises.insert(other, symbol);
        }
        symbol
    }

    fn color(&mut self, bits: &mut Bits<'_>, near: Near, is_888: bool, has_alpha: bool) -> u32 {
        if let Some(color) = self.tried(bits, near, None, &near[..3]) {
            return color;
        }
        let fields = if is_888 { [(8, 8), (16, 8), (0, 8)] } else { [(5, 6), (11, 5), (0, 5)] };
        let colors = fields.map(|(shift, width)| (shift + 8 * u32::from(has_alpha), width));
        let channels = colors.into_iter().chain(has_alpha.then_some((0, 8)));
        let (mut color, mut error) = (0, 0);
        for (index, (shift, width)) in channels.enumerate() {
            let [w, n, ne, nw] = near.map(|pixel| ((pixel >> shift) % (1 << width)) as i32);
            let activity = (w - nw).abs() + (n - nw).abs() + (n - ne).abs();
            let mut context = [1, 2, 4, 8, 16].iter().filter(|&&it| it <= activity).count() as u32;
            let mut expected = (w + n + 1) / 2;
            if index == 1 || index == 2 {
                context += 6;
                expected += error;
            }
            let first = 17 * context;
            let mut length = 0;
            while length < width && self.ask(bits, Question::Literal(first + length)) == 1 {
                length += 1;
            }
            let mut number = 1;
            if length > 0 {
                number = 2 + self.ask(bits, Question::Literal(first + 8 + length));
            }
            let number = (1..length).fold(number, |number, _| 2 * number + bits.bit(8192)) as i32;
            let residual = if number % 2 == 1 { number / 2 } else { -(number / 2) };
            let channel = (expected + residual).rem_euclid(1 << width);
            if index == 0 {
                error = (channel - expected) / if is_888 { 1 } else { 2 };
            }
            color += (channel as u32) << shift;
        }
        color
    }

    /// Decodes a stream of the context coder to `length` bytes.
    pub fn decode(&mut self, stream: &[u8], stride: usize, length: usize) -> Vec<u8> {
        let header = usize::from(stream[0]);
        let has = |bit: usize| header >> bit & 1 == 1;
        let depth = 1 << (header & 3);
        let entry = Some(header >> 5 & 3).filter(|&code| code > 0).map(|code| code + 1);
        let palette_end = entry.map_or(1, |entry| 2 + (usize::from(stream[1]) + 1) * entry);
        let mut bits = Bits { bytes: stream[palette_end..].iter(), range: 1, offset: 0 };
        let color_bytes = 2 + usize::from(has(0)) + usize::from(has(1));
        let pixel_bits = if has(2) { 8 * color_bytes } else { entry.map_or(depth, |it| 8 * it) };
        let width = if has(4) { 8 } else { 8 * stride / pixel_bits };

        let mut pixels: Vec<u32> = Vec::new();
        for at in 0..8 * length / pixel_bits {
            let x = at % width;
            let above = |x: usize| if at < width { 0 } else { pixels[at - at % width - width + x] };
            let w = if x > 0 { pixels[at - 1] } else { above(x) };
            let near = [w, above(x), above((x + 1).min(width - 1)), above(x.max(1) - 1)];
            pixels.push(match has(2) {
                true => self.color(&mut bits, near, has(0), has(1)),
                false => self.symbol(&mut bits, near, depth as u32),
            });
        }

        let mut bytes: Vec<u8> = Vec::new();
        for group in pixels.chunks((8 / pixel_bits).max(1)) {
            let pack = |byte: u32, symbol: &u32| byte << depth | symbol;
            if has(2) {
                let mut color = group[0].to_be_bytes()[4 - color_bytes..].to_vec();
                if has(3) && !has(0) {
                    color.swap(0, 1);
                }
                bytes.extend(color);
            } else if let Some(entry) = entry {
                bytes.extend(&stream[2 + group[0] as usize * entry..][..entry]);
            } else if has(3) {
                bytes.push(group.iter().rfold(0, pack) as u8);
            } else {
                bytes.push(group.iter().fold(0, pack) as u8);
            }
        }
        bytes
    }
}

fn rle(mut stream: &[u8], unit: usize) -> Vec<u8> {
    let mut bytes: Vec<u8> = Vec::new();
    while let [control, rest @ ..] = stream {
        let count = usize::from(control % 128);
        let (units, repeats) = if *control < 128 { (1, count) } else { (count, 1) };
        bytes.extend(rest[..units * unit].repeat(repeats));
        stream = &rest[units * unit..];
    }
    bytes
}

/// Reads numbers of any width, high bits first.
fn bits_of(bytes: &[u8]) -> impl FnMut(usize) -> usize {
    let mut bits = bytes.iter().flat_map(|byte| (0..8).rev().map(move |bit| byte >> bit & 1));
    move |count| (0..count).fold(0, |number, _| number << 1 | usize::from(bits.next().unwrap()))
}

fn lz(stream: &[u8], unit: usize, stride: usize, length: usize) -> Vec<u8> {
    let mut take = bits_of(stream);
    let literal_bits = take(4) + 1;
    let mut bytes: Vec<u8> = Vec::new();
    while bytes.len() < length {
        let distance = match take(2) {
            0b00 => {
                bytes.extend(&(take(literal_bits) as u16).to_be_bytes()[2 - unit..]);
                continue;
            }
            0b01 => stride,
            0b10 if take(1) == 0 => unit,
            0b10 => (take(5) + 2) * unit,
            _ if take(1) == 0 => (take(10) + 1) * unit,
            _ if take(1) == 0 => stride + unit,
            _ => stride - unit,
        };
        assert!((1..=816).contains(&distance));
        let zeros = (0..).find(|_| take(1) == 1).unwrap();
        for _ in 0..((4 << zeros | take(zeros + 2)) - 3) * unit {
            bytes.push(bytes.len().checked_sub(distance).map_or(0, |from| bytes[from]));
        }
    }
    bytes
}

/// A movie's format, and each frame's duration and values.
pub type Played = (u8, Vec<(usize, Vec<u32>)>);

pub fn play(movie: &[u8]) -> Played {
    let mut bytes = movie.iter().copied();
    let number = |bytes: &mut dyn Iterator<Item = u8>| {
        let mut number = 0;
        for (index, byte) in bytes.enumerate() {
            number += usize::from(byte % 128) << (7 * index);
            if byte < 128 {
                break;
            }
        }
        number
    };
    let format = bytes.next().unwrap();
    let value_bytes = usize::from(format % 4 + (format >> 2 & 1));
    let [width, height, count] = [(); 3].map(|()| number(&mut bytes));
    let (mut screen, mut palette, mut model) =
        (vec![u32::MAX; width * height], vec![], Model::default());
    let mut methods: Vec<u8> = Vec::new();
    let mut frames: Vec<(usize, Vec<u32>)> = Vec::new();
    for _ in 0..count {
        let ms = number(&mut bytes);
        for _ in 0..number(&mut bytes) {
            let flags = bytes.next().unwrap();
            let has = |bit: u8| flags >> bit & 1 == 1;
            let [left, top, columns, rows] = [(); 4].map(|()| number(&mut bytes));
            let key = has(5).then(|| number(&mut bytes));
            if has(6) {
                let entries = 0..=bytes.next().unwrap();
                let value = |_| {
                    bytes.by_ref().take(value_bytes).fold(0, |it, byte| it << 8 | usize::from(byte))
                };
                palette = entries.map(value).collect();
            }
            let length = number(&mut bytes);
            let stream: Vec<u8> = bytes.by_ref().take(length).collect();

            let bits = if has(4) { 8 * value_bytes } else { 1 << (flags >> 2 & 3) };
            let stride = (columns * bits).div_ceil(8);
            methods.push(flags % 4);
            let decoded = match flags % 4 {
                0 => stream,
                1 => rle(&stream, bits.div_ceil(8)),
                2 => lz(&stream, if bits == 16 { 2 } else { 1 }, stride, stride * rows),
                _ => model.decode(&stream, stride, stride * rows),
            };
            assert_eq!(decoded.len(), stride * rows);
            for (y, row) in decoded.chunks(stride).enumerate() {
                let mut take = bits_of(row);
                for (x, stored) in
                    (0..columns).map(|x| (x, take(bits))).filter(|it| Some(it.1) != key)
                {
                    let value = if has(4) || palette.is_empty() { stored } else { palette[stored] };
                    screen[(top + y) * width + left + x] = value as u32;
                }
            }
        }
        frames.push((ms, screen.clone()));
    }
    assert!(bytes.next().is_none() && !(methods.contains(&2) && methods.contains(&3)));
    (format, frames)
}
