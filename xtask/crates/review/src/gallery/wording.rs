//! Puts contrast rules and their failures into words.

use gridsprite_compile::resolve::pair::{Measure, Pair, below};
use gridsprite_model::contrast::Thresholds;
use gridsprite_model::vision::Vision;

const MOST_NAMES_IN_A_TITLE: usize = 4;

/// Joins the first few different names.
pub(super) fn some_names(names: impl Iterator<Item = String>) -> String {
    let mut different: Vec<String> = Vec::new();
    for name in names {
        if different.contains(&name) {
            continue;
        }
        if different.len() == MOST_NAMES_IN_A_TITLE {
            return different.join(", ") + "…";
        }
        different.push(name);
    }
    different.join(", ")
}

/// Words a rule's thresholds, to follow "Needs".
pub(super) fn needs(least: Thresholds) -> String {
    let parts = [
        least.ratio.map(|ratio| format!("a ratio of {ratio}:1")),
        least.distance.map(|distance| format!("a distance of {distance}")),
        least.delta_e.map(|delta_e| format!("a ΔE of {delta_e} in every kind of vision")),
    ];
    parts.into_iter().flatten().collect::<Vec<String>>().join(", and ")
}

/// Writes a sentence for each measure that falls short.
pub(super) fn shortfalls(pair: &Pair<'_>) -> Vec<String> {
    let sentences = pair.shortfalls().into_iter().map(|failed| {
        let (figure, least) = (below(failed.figure, failed.least), failed.least);
        match failed.measure {
            Measure::Ratio => {
                format!("The ratio is {}, and needs {least}:1.", pair.measures().ratio)
            }
            Measure::Distance => format!("The distance is {figure}, and needs {least}."),
            Measure::DeltaE(Vision::Normal) => format!("ΔE is {figure}, and needs {least}."),
            Measure::DeltaE(vision) => {
                format!("With {}, ΔE is {figure}, and needs {least}.", vision.name())
            }
        }
    });
    sentences.collect()
}
