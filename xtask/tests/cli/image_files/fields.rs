//! Numbers in, the bytes of a binary header out.

/// Each pair is a little-endian field's length in bytes, up to 16, and its value.
pub fn fields(numbers: &[(usize, usize)]) -> Vec<u8> {
    numbers
        .iter()
        .flat_map(|&(size, number)| (number as u128).to_le_bytes().into_iter().take(size))
        .collect()
}
