//! Tests project.
