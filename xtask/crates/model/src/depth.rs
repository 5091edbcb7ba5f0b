//! How many bits a pixel has.

use std::fmt;

/// A number of bits that divides a byte.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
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

    /// How many values it can tell apart.
    pub fn values(self) -> usize {
        1 << self.bits()
    }

    pub fn from_bits(bits: u8) -> Option<Self> {
        Self::ALL.into_iter().find(|depth| depth.bits() == bits)
    }

    /// How far apart its values are, when they stand for alphas from 0 to 255.
    pub fn alpha_step(self) -> u8 {
        (255 / (self.values() - 1)) as u8
    }

    /// The least that tells this many values apart, if any does.
    pub fn least_for(values: usize) -> Option<Self> {
        Self::ALL.into_iter().find(|depth| values <= depth.values())
    }
}

/// What `bpp` chooses between. Each holds all that a lesser one does.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum ColorDepth {
    /// A pixel is a value, which a skin gives an ink.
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

    /// The least that tells this many values apart.
    pub fn least_for(values: usize) -> Self {
        Depth::least_for(values).map_or(Self::Direct, Self::Indexed)
    }
}

impl fmt::Display for ColorDepth {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.bits().fmt(f)
    }
}
