//! Gives a [`Spanned`] value the place where it was written.
//!
//! serde has no way to hand a `Deserialize` type anything but the value, and `toml::Spanned` holds
//! a range without its file. So the deserializer leaves the place here, just before each value is
//! read, and `Spanned` picks it up before it reads anything.

use std::cell::RefCell;

use serde::de::{Deserialize, Deserializer, Error};

use crate::source::{Span, Spanned};

thread_local!(static PLACE: RefCell<Option<Span>> = const { RefCell::new(None) });

/// Runs `read`, which reads the value that was written at `span`.
pub fn at<T>(span: Span, read: impl FnOnce() -> T) -> T {
    let outer = PLACE.replace(Some(span));
    let value = read();
    PLACE.set(outer);
    value
}

impl<'de, T: Deserialize<'de>> Deserialize<'de> for Spanned<T> {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let span = PLACE.with_borrow(Option::clone);
        let span = span.ok_or_else(|| Error::custom("only a document gives its values places"))?;
        Ok(Self { value: T::deserialize(deserializer)?, span })
    }
}
