//! Tests export.
