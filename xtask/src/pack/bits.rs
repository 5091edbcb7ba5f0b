//! Pixel values, several to a byte.

/// Which end of a byte holds the leftmost of its pixels.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) enum BitOrder {
    #[default]
    Msb,
    Lsb,
}

/// The bytes in a row.
pub(crate) fn stride(width: usize, bpp: u8) -> usize {
    (width * usize::from(bpp)).div_ceil(8)
}

/// Rows from the top, each padded with zeros to whole bytes. Every value must fit in `bpp` bits.
pub(crate) fn rows(values: &[u8], width: usize, bpp: u8, order: BitOrder) -> Vec<u8> {
    match bpp {
        1 => rows_of::<8>(values, width, order),
        2 => rows_of::<4>(values, width, order),
        4 => rows_of::<2>(values, width, order),
        _ => values.to_vec(),
    }
}

/// With `N` pixels a byte. A constant lets the compiler unroll and vectorise this.
fn rows_of<const N: usize>(values: &[u8], width: usize, order: BitOrder) -> Vec<u8> {
    let push = |byte: u8, value: &u8| byte << (8 / N) | value;
    let pack = |pixels: &[u8; N]| match order {
        BitOrder::Msb => pixels.iter().fold(0, push),
        BitOrder::Lsb => pixels.iter().rfold(0, push),
    };
    let mut bytes = Vec::with_capacity(width.div_ceil(N) * (values.len() / width));
    for row in values.chunks(width) {
        let (whole, rest) = row.as_chunks::<N>();
        bytes.extend(whole.iter().map(pack));
        if !rest.is_empty() {
            bytes.push(pack(&std::array::from_fn(|at| rest.get(at).copied().unwrap_or(0))));
        }
    }
    bytes
}

/// Bands of eight rows, with a byte for each column and its top pixel in bit 0.
pub(crate) fn pages(values: &[u8], width: usize) -> Vec<u8> {
    let column = |page: &[u8], x: usize| {
        page[x..].iter().step_by(width).rfold(0, |byte: u8, value: &u8| byte << 1 | value)
    };
    values.chunks(8 * width).flat_map(|page| (0..width).map(move |x| column(page, x))).collect()
}
