//! A measure that fails, as a message gives it.

/// A figure to one decimal, or to more where rounding would make it look like a pass.
pub(super) fn below(figure: f64, minimum: f64) -> String {
    let decimals = if minimum - figure < 0.05 { 3 } else { 1 };
    format!("{figure:.decimals$}")
}
