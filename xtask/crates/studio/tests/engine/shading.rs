//! Tests shading.
