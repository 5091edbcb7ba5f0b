//! Tests convert.
