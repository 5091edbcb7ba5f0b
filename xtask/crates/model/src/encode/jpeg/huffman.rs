//! Builds a Huffman table that fits how often each symbol occurs, within JPEG's rules: no code is
//! longer than 16 bits, and none is all ones.

const LONGEST: usize = 16;

pub(super) struct HuffmanTable {
    /// How many codes there are of each length, from 1 bit up.
    pub counts: [u8; LONGEST],
    /// The symbols that occur, in the order of their codes.
    pub symbols: Vec<u8>,
    /// Each symbol's code, and the bits in it.
    pub codes: [(u32, u8); 256],
}

impl HuffmanTable {
    pub fn new(frequencies: &[u64; 256]) -> Self {
        // One more symbol, which never occurs, takes the code that is all ones.
        let mut weights: Vec<u64> = frequencies.iter().map(|&count| 2 * count).chain([1]).collect();
        let mut lengths = code_lengths(&weights);
        // Evening out the weights makes the tree shallower.
        while lengths.iter().any(|&length| length > LONGEST) {
            for weight in weights[..256].iter_mut().filter(|weight| **weight > 0) {
                *weight = *weight / 2 + 2;
            }
            lengths = code_lengths(&weights);
        }

        let mut table = Self { counts: [0; LONGEST], symbols: Vec::new(), codes: [(0, 0); 256] };
        let mut code = 0;
        for length in 1..=LONGEST {
            for symbol in (0..256).filter(|&symbol| lengths[symbol] == length) {
                table.counts[length - 1] += 1;
                table.symbols.push(symbol as u8);
                table.codes[symbol] = (code, length as u8);
                code += 1;
            }
            code *= 2;
        }
        table
    }
}

/// Runs Huffman's algorithm, and returns each symbol's depth in the tree. A weight of 0 gives 0.
fn code_lengths(weights: &[u64]) -> Vec<usize> {
    let mut lengths: Vec<usize> = vec![0; weights.len()];
    let occurring = weights.iter().enumerate().filter(|(_, weight)| **weight > 0);
    let mut trees: Vec<(u64, Vec<usize>)> = occurring.map(|(at, &it)| (it, vec![at])).collect();
    let take_lightest = |trees: &mut Vec<(u64, Vec<usize>)>| {
        let lightest = (0..trees.len()).min_by_key(|&at| trees[at].0).expect("there are two trees");
        trees.remove(lightest)
    };
    while trees.len() > 1 {
        let (one, other) = (take_lightest(&mut trees), take_lightest(&mut trees));
        let symbols = [one.1, other.1].concat();
        symbols.iter().for_each(|&symbol| lengths[symbol] += 1);
        trees.push((one.0 + other.0, symbols));
    }
    lengths
}
