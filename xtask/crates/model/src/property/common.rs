//! Finds one type for values that an editor lets differ in type, such that none of them is lost.

use super::{Type, Value};

impl Type {
    /// Returns the type that holds all these values, which may be lists of it.
    ///
    /// Ints beside floats are floats. Text that spells the others' type has that type, since Tiled
    /// once had only text, and empty text is a value that was never set. Any other mix of plain values is text.
    pub fn common(samples: &[(&Self, &Value)]) -> Option<Self> {
        let kinds = || samples.iter().map(|(kind, _)| kind.inner());
        let first = kinds().next().unwrap_or(&Self::Text);
        if kinds().all(|kind| kind == first) {
            return Some(first.clone());
        }
        let holds_all = |candidate: &Self| {
            samples.iter().all(|(kind, value)| {
                kind.inner().converts_to(candidate) && value.converted(candidate).is_some()
            })
        };
        [Self::Bool, Self::Int, Self::Float, Self::Text].into_iter().find(holds_all)
    }

    fn converts_to(&self, other: &Self) -> bool {
        let is_plain =
            matches!(self, Self::Bool | Self::Int | Self::Float | Self::Color | Self::Enum(_));
        self == other
            || *self == Self::Text
            || (*self == Self::Int && *other == Self::Float)
            || (is_plain && *other == Self::Text)
    }
}

impl Value {
    /// Converts it, or each of its items, to a type that [`Type::common`] has chosen. Returns
    /// `None` for text that does not spell such a value.
    pub fn converted(&self, to: &Type) -> Option<Self> {
        Some(match (self, to) {
            (Self::List(items), _) => {
                Self::List(items.iter().map(|item| item.converted(to)).collect::<Option<_>>()?)
            }
            (Self::Text(text), Type::Bool | Type::Int | Type::Float) if text.is_empty() => {
                to.default_value()?
            }
            (Self::Int(whole), Type::Float) => Self::float(*whole as f32),
            (Self::Text(text), Type::Bool) => Self::Bool(text.parse().ok()?),
            (Self::Text(text), Type::Int) => Self::Int(text.parse().ok()?),
            (Self::Text(text), Type::Float) => {
                Self::float(text.parse().ok().filter(|number: &f32| number.is_finite())?)
            }
            (Self::Bool(flag), Type::Text) => Self::Text(flag.to_string()),
            (Self::Int(whole), Type::Text) => Self::Text(whole.to_string()),
            (Self::Float(bits), Type::Text) => Self::Text(f32::from_bits(*bits).to_string()),
            (Self::Color(color), Type::Text) => Self::Text(color.to_string()),
            (Self::Variant(name), Type::Text) => Self::Text(name.clone()),
            _ => self.clone(),
        })
    }
}
