//! Defines the numbers of bits that a pixel can have.

use std::fmt;

/// A bit depth that packs evenly into bytes.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Depth {
    One,
    Two,
    Four,
    Eight,
}

impl Depth {
    pub const ALL: [Self; 4] = [Self::One, Self::Two, Self::Four, Self::Eight];

    pub fn bits(self) -> u8 {
        match self {
            Self::One => 1,
            Self::Two => 2,
            Self::Four => 4,
            Self::Eight => 8,
        }
    }

    /// Returns how many different values fit in this depth.
    pub fn values(self) -> usize {
        1 << self.bits()
    }

    pub fn from_bits(bits: u8) -> Option<Self> {
        Self::ALL.into_iter().find(|depth| depth.bits() == bits)
    }

    /// Returns the gap between neighbouring alphas, when this depth's values span 0 to 255.
    pub fn alpha_step(self) -> u8 {
        (255 / (self.values() - 1)) as u8
    }

    /// Returns the smallest depth that holds this many different values, or `None` above 256.
    pub fn least_for(values: usize) -> Option<Self> {
        Self::ALL.into_iter().find(|depth| values <= depth.values())
    }
}

/// A value of the `bpp` key. Each variant can hold everything that the earlier ones can.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum ColorDepth {
    /// A pixel is a value, which a skin maps to an ink.
    Indexed(Depth),
    /// A pixel is a colour, in RGB565.
    Direct,
    /// A pixel is a colour, in RGB888.
    True,
}

impl ColorDepth {
    pub fn from_bits(bits: u8) -> Option<Self> {
        let indexed = Depth::ALL.into_iter().map(Self::Indexed);
        indexed.chain([Self::Direct, Self::True]).find(|depth| depth.bits() == bits)
    }

    pub fn bits(self) -> u8 {
        match self {
            Self::Indexed(depth) => depth.bits(),
            Self::Direct => 16,
            Self::True => 24,
        }
    }

    pub fn is_full_color(self) -> bool {
        !matches!(self, Self::Indexed(_))
    }

    /// Returns the smallest depth that holds this many different values.
    pub fn least_for(values: usize) -> Self {
        Depth::least_for(values).map_or(Self::Direct, Self::Indexed)
    }
}

impl fmt::Display for ColorDepth {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.bits().fmt(f)
    }
}
