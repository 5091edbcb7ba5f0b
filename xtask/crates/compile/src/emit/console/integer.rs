//! Chooses the C type of a table of numbers.

#[derive(Clone, Copy)]
pub(super) struct Integer {
    pub c_type: &'static str,
    pub bytes: usize,
    least: i64,
    most: i64,
}

impl Integer {
    pub const U16: Self = Self::new("uint16_t", 2, 0, 0xFFFF);
    const I32: Self = Self::new("int32_t", 4, i32::MIN as i64, i32::MAX as i64);
    const SMALLER: [Self; 4] = [
        Self::new("uint8_t", 1, 0, 0xFF),
        Self::new("int8_t", 1, -0x80, 0x7F),
        Self::U16,
        Self::new("int16_t", 2, -0x8000, 0x7FFF),
    ];

    const fn new(c_type: &'static str, bytes: usize, least: i64, most: i64) -> Self {
        Self { c_type, bytes, least, most }
    }

    /// Returns the smallest type that holds all these numbers.
    pub fn holding(numbers: impl Iterator<Item = i64>) -> Self {
        let (least, most) =
            numbers.fold((0, 0), |(least, most), next| (next.min(least), next.max(most)));
        Self::SMALLER
            .into_iter()
            .find(|it| it.least <= least && most <= it.most)
            .unwrap_or(Self::I32)
    }
}
