//! Tests themes.
