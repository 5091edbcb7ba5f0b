//! Prepares a generated PNG to be kept as a snapshot. The `repository` tests include this file too.

/// Drops the seal: the text chunk after the header, which holds a checksum and is no part of the
/// picture.
pub fn without_seal(png: &[u8]) -> Vec<u8> {
    let (header, rest) = png.split_at(33);
    assert_eq!(&rest[4..8], b"tEXt");
    let length = u32::from_be_bytes(rest[..4].try_into().unwrap()) as usize;
    [header, &rest[12 + length..]].concat()
}
