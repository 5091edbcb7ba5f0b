//! Implements the part of CSS that decides how a drawing looks.
//!
//! usvg's CSS parser, simplecss, handles only part of CSS 2.1 and skips every at-rule. The
//! cssparser crate tokenizes today's CSS, but has no cascade. This module builds one on it:
//!
//! 1. `crate::css::syntax` splits a stylesheet into rules and declarations.
//! 2. `rules` flattens nesting and at-rules, with `selector` and `condition`.
//! 3. `sheet` finds the declarations that apply to an element, with `matching`.
//! 4. `style` runs the cascade, and `variables` substitutes `var()`.
//! 5. `value`, `color`, `quantity` and `transform` parse a value when it is needed.

pub(super) mod color;
mod condition;
mod matching;
pub(super) mod properties;
pub(super) mod quantity;
mod rules;
mod selector;
pub(super) mod sheet;
pub(super) mod style;
pub(super) mod transform;
pub(super) mod value;
mod variables;
