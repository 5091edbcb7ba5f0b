//! Finds how far a bishop, rook or queen can slide along one line, with kindergarten bitboards: a
//! multiplication gathers the line's pieces into one byte, which is then looked up in a table as if
//! it were a rank.

use crate::square::Square;
use crate::square_set::SquareSet;

/// The a-file within one 32-bit half of the board.
const A_FILE: u32 = 0x0101_0101;

/// The squares that a slider reaches on a line of eight, indexed `[its place][occupancy of the
/// inner six squares]`.
static REACH: [[u8; 64]; 8] = {
    let mut table = [[0; 64]; 8];
    let mut entry = 0;
    while entry < 8 * 64 {
        let (place, inner) = (entry / 64, entry % 64);
        let occupied = (inner << 1) as u8;
        let mut up: u8 = (1 << place) << 1;
        let mut down: u8 = (1 << place) >> 1;
        while up | down != 0 {
            table[place][inner] |= up | down;
            up = (up & !occupied) << 1;
            down = (down & !occupied) >> 1;
        }
        entry += 1;
    }
    table
};

fn reach(place: u8, occupied: u32) -> u32 {
    REACH[usize::from(place % 8)][(occupied >> 1) as usize % 64].into()
}

/// Returns the squares attacked along a rank or a diagonal, which has at most one square on each
/// file.
#[inline(always)]
pub(crate) fn across(from: Square, line: SquareSet, occupied: SquareSet) -> SquareSet {
    let [low, high] = (line & occupied).halves();
    let by_file = (low | high).wrapping_mul(A_FILE) >> 24;
    SquareSet::of_halves([reach(from.file(), by_file) * A_FILE; 2]) & line
}

#[inline(always)]
pub(crate) fn along_file(from: Square, occupied: SquareSet) -> SquareSet {
    /// Moves the bits of the first file, from both halves, into the top byte in the ranks' order.
    const GATHER: u32 = 0x0102_0408;
    /// Moves four bits back to the first file.
    const SCATTER: u32 = 0x0020_4081;
    let [low, high] = occupied.halves().map(|half| half >> from.file() & A_FILE);
    let by_rank = (low | high << 4).wrapping_mul(GATHER) >> 24;
    let reached = reach(from.rank(), by_rank);
    let halves = [reached & 0xF, reached >> 4];
    SquareSet::of_halves(halves.map(|ranks| ((ranks * SCATTER) & A_FILE) << from.file()))
}
