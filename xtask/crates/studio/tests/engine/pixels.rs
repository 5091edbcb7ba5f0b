//! Tests pixels.
