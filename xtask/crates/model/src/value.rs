//! The shapes of value that many keys share.

pub mod color;
pub mod display;
pub mod place;
#[cfg(feature = "schema")]
pub mod schema;

use std::fmt;
use std::marker::PhantomData;
use std::ops::{Deref, RangeInclusive};

use serde::de::{Deserialize, Deserializer, Error, MapAccess, SeqAccess, Unexpected, Visitor};

use crate::depth::{ColorDepth, Depth};
use crate::limits;
use crate::name::Name;
use crate::pixmap::{Area, Position, Size};
use crate::transform::orient::Orient;

/// A whole number from `MIN` to `MAX`.
#[derive(Clone, Copy)]
pub struct Bounded<T, const MIN: i64, const MAX: i64>(pub T);

/// The pixels along one side of a frame.
pub type Side = Bounded<usize, 1, { limits::SIDE as i64 }>;

/// A distance along one axis, either way.
pub type Coordinate = Bounded<i16, { i16::MIN as i64 }, { i16::MAX as i64 }>;

/// The most bytes that something may take.
pub type MaxBytes = Bounded<u64, 0, { u32::MAX as i64 }>;

impl<'de, T: TryFrom<i64>, const MIN: i64, const MAX: i64> Deserialize<'de>
    for Bounded<T, MIN, MAX>
{
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        whole(deserializer, &format!("a whole number from {MIN} to {MAX}"), |whole| {
            T::try_from(whole).ok().filter(|_| (MIN..=MAX).contains(&whole)).map(Self)
        })
    }
}

/// A whole number that `convert` accepts. `what` says which those are.
pub fn whole<'de, T, D: Deserializer<'de>>(
    deserializer: D,
    what: &str,
    convert: impl FnOnce(i64) -> Option<T>,
) -> Result<T, D::Error> {
    let Scalar::Whole(whole) = Scalar::read(deserializer, what)? else {
        return Err(expected(what));
    };
    convert(whole).ok_or_else(|| expected(what))
}

/// A finite number that is not negative.
#[derive(Clone, Copy)]
pub struct Amount(pub f64);

impl<'de> Deserialize<'de> for Amount {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let visitor =
            NumberVisitor { range: 0.0..=f64::MAX, what: "a number of 0 or more".to_owned() };
        deserializer.deserialize_f64(visitor).map(Self)
    }
}

/// A number from `MIN` to `MAX`, whole or not.
#[derive(Clone, Copy)]
pub struct Number<const MIN: i32, const MAX: i32>(pub f64);

impl<'de, const MIN: i32, const MAX: i32> Deserialize<'de> for Number<MIN, MAX> {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let what = format!("a number from {MIN} to {MAX}");
        deserializer
            .deserialize_f64(NumberVisitor { range: MIN.into()..=MAX.into(), what })
            .map(Self)
    }
}

struct NumberVisitor {
    range: RangeInclusive<f64>,
    what: String,
}

impl Visitor<'_> for NumberVisitor {
    type Value = f64;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.what)
    }

    fn visit_f64<E: Error>(self, number: f64) -> Result<f64, E> {
        if self.range.contains(&number) { Ok(number) } else { Err(expected(&self.what)) }
    }

    fn visit_i64<E: Error>(self, whole: i64) -> Result<f64, E> {
        self.visit_f64(whole as f64)
    }
}

/// Two numbers that place something, from the top left.
#[derive(Clone, Copy, Default)]
pub struct Coordinates(pub [i16; 2]);

impl<'de> Deserialize<'de> for Coordinates {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let numbers: [Coordinate; 2] = deserializer.deserialize_any(Tuple::shaped("`[x, y]`"))?;
        Ok(Self(numbers.map(|number| number.0)))
    }
}

impl<'de> Deserialize<'de> for ColorDepth {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        whole(deserializer, "1, 2, 4, 8, 16 or 24", |bits| Self::from_bits(bits.try_into().ok()?))
    }
}

impl<'de> Deserialize<'de> for Depth {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        whole(deserializer, "1, 2, 4 or 8", |bits| Self::from_bits(bits.try_into().ok()?))
    }
}

impl<'de> Deserialize<'de> for Size {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let [width, height]: [Side; 2] =
            deserializer.deserialize_any(Tuple::shaped("`[width, height]`"))?;
        Ok(Self { width: width.0, height: height.0 })
    }
}

/// Reads a list of exactly `N` items.
pub struct Tuple<T, const N: usize> {
    shape: &'static str,
    item: PhantomData<T>,
}

impl<T, const N: usize> Tuple<T, N> {
    pub fn shaped(shape: &'static str) -> Self {
        Self { shape, item: PhantomData }
    }
}

impl<'de, T: Deserialize<'de>, const N: usize> Visitor<'de> for Tuple<T, N> {
    type Value = [T; N];

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self.shape)
    }

    fn visit_seq<A: SeqAccess<'de>>(self, items: A) -> Result<[T; N], A::Error> {
        if items.size_hint() != Some(N) {
            return Err(expected(self.shape));
        }
        every_item(items)?.try_into().map_err(|_| expected(self.shape))
    }
}

/// Goes on past a faulty item, so that one pass reports them all.
fn every_item<'de, T: Deserialize<'de>, A: SeqAccess<'de>>(
    mut items: A,
) -> Result<Vec<T>, A::Error> {
    let results: Vec<Result<T, A::Error>> =
        std::iter::from_fn(|| items.next_element().transpose()).collect();
    results.into_iter().collect()
}

/// One or more values.
#[derive(Clone)]
pub struct List<T>(pub Vec<T>);

impl<T> Deref for List<T> {
    type Target = [T];

    fn deref(&self) -> &[T] {
        &self.0
    }
}

impl<'de, T: Deserialize<'de>> Deserialize<'de> for List<T> {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        struct ListVisitor<T>(PhantomData<T>);

        impl<'de, T: Deserialize<'de>> Visitor<'de> for ListVisitor<T> {
            type Value = List<T>;

            fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
                f.write_str("a list")
            }

            fn visit_seq<A: SeqAccess<'de>>(self, items: A) -> Result<List<T>, A::Error> {
                let items: Vec<T> = every_item(items)?;
                if items.is_empty() {
                    return Err(Error::custom("this list is empty\nit takes at least one item"));
                }
                Ok(List(items))
            }
        }

        deserializer.deserialize_seq(ListVisitor(PhantomData))
    }
}

/// Reads an array of tables. Those with a fault, which has been reported, are left out, so that
/// the others are still checked.
pub fn tables<'de, T: Deserialize<'de>, D: Deserializer<'de>>(
    deserializer: D,
) -> Result<Vec<T>, D::Error> {
    struct TablesVisitor<T>(PhantomData<T>);

    impl<'de, T: Deserialize<'de>> Visitor<'de> for TablesVisitor<T> {
        type Value = Vec<T>;

        fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
            f.write_str("a list of tables")
        }

        fn visit_seq<A: SeqAccess<'de>>(self, mut items: A) -> Result<Vec<T>, A::Error> {
            Ok(std::iter::from_fn(|| items.next_element().transpose()).flatten().collect())
        }
    }

    deserializer.deserialize_seq(TablesVisitor(PhantomData))
}

/// A table whose keys are the user's own, in the order written.
#[derive(Clone)]
pub struct Entries<T>(pub Vec<(Name, T)>);

impl<T> Entries<T> {
    pub fn keys(&self) -> impl Iterator<Item = &Name> {
        self.0.iter().map(|(key, _)| key)
    }
}

impl<T> Default for Entries<T> {
    fn default() -> Self {
        Self(Vec::new())
    }
}

impl<T> Deref for Entries<T> {
    type Target = [(Name, T)];

    fn deref(&self) -> &[(Name, T)] {
        &self.0
    }
}

impl<'de, T: Deserialize<'de>> Deserialize<'de> for Entries<T> {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        struct EntriesVisitor<T>(PhantomData<T>);

        impl<'de, T: Deserialize<'de>> Visitor<'de> for EntriesVisitor<T> {
            type Value = Entries<T>;

            fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
                f.write_str("a table")
            }

            fn visit_map<A: MapAccess<'de>>(self, mut table: A) -> Result<Entries<T>, A::Error> {
                // All are read before any fault is given, so that one pass reports them all.
                let results: Vec<Result<(Name, T), A::Error>> =
                    std::iter::from_fn(|| table.next_entry().transpose()).collect();
                results.into_iter().collect::<Result<_, _>>().map(Entries)
            }
        }

        deserializer.deserialize_map(EntriesVisitor(PhantomData))
    }
}

/// A value of a key that takes a word or a number.
pub enum Scalar {
    Text(String),
    Whole(i64),
}

impl Scalar {
    /// `what` says what the key takes, for when it has neither.
    pub fn read<'de, D: Deserializer<'de>>(deserializer: D, what: &str) -> Result<Self, D::Error> {
        struct ScalarVisitor<'a>(&'a str);

        impl Visitor<'_> for ScalarVisitor<'_> {
            type Value = Scalar;

            fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
                f.write_str(self.0)
            }

            fn visit_str<E: Error>(self, text: &str) -> Result<Scalar, E> {
                Ok(Scalar::Text(text.to_owned()))
            }

            fn visit_i64<E: Error>(self, whole: i64) -> Result<Scalar, E> {
                Ok(Scalar::Whole(whole))
            }
        }

        deserializer.deserialize_any(ScalarVisitor(what))
    }
}

/// The error for a value that is not `what`. The deserializer adds what it is instead.
pub fn expected<E: Error>(what: &str) -> E {
    E::invalid_value(Unexpected::Other("something else"), &what)
}

impl<'de> Deserialize<'de> for Orient {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        whole(deserializer, "90, 180 or 270", turn)
    }
}

impl<'de> Deserialize<'de> for Area {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let numbers: [Bounded<usize, 0, { limits::PIXELS as i64 }>; 4] =
            deserializer.deserialize_any(Tuple::shaped("`[x, y, width, height]`"))?;
        area(numbers.map(|number| number.0)).ok_or_else(|| {
            expected("`[x, y, width, height]`, with a width and a height of 1 or more")
        })
    }
}

/// A turn by so many degrees, clockwise.
pub fn turn(degrees: i64) -> Option<Orient> {
    match degrees {
        90 => Some(Orient::CLOCKWISE),
        180 => Some(Orient::HALF_TURN),
        270 => Some(Orient::ANTICLOCKWISE),
        _ => None,
    }
}

/// Gives nothing for one with no pixels.
pub fn area([x, y, width, height]: [usize; 4]) -> Option<Area> {
    (width > 0 && height > 0)
        .then_some(Area { corner: Position { x, y }, size: Size { width, height } })
}

/// A number of pixels that may be none.
pub type Gap = Bounded<usize, 0, { limits::SIDE as i64 }>;
