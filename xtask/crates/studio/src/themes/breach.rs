//! Words what a colour would break, for the picker to show under the pointer.

use gridsprite_compile::resolve::color::ResolvedColor;
use gridsprite_compile::resolve::pair::{Pair, Reason};
use gridsprite_compile::resolve::theme::Theme;
use gridsprite_model::contrast::Thresholds;
use gridsprite_model::diagnostic::Diagnostic;
use serde::Serialize;

/// A rule as it applies to one pair of colours.
#[derive(Clone, Serialize)]
pub(super) struct Breach {
    /// Names the two colours, as in "`check` against `dark_square`".
    pub pair: String,
    /// What the rule asks of them, as in "distance 60, CIEDE2000 8".
    needs: String,
    pub themes: Vec<String>,
    file: String,
    line: usize,
}

impl Breach {
    pub fn of_pair(pair: &Pair<'_>, theme: &Theme) -> Self {
        let Thresholds { distance, ratio, delta_e } = pair.least;
        let needs = [
            distance.map(|least| format!("distance {least}")),
            ratio.map(|least| format!("ratio {least}:1")),
            delta_e.map(|least| format!("CIEDE2000 {least} to every eye")),
        ];
        Self {
            pair: match pair.reason {
                Reason::Skins(skins) => format!("Skins {skins}"),
                _ => format!("{} against {}", pair.subject.label, pair.other.label),
            },
            needs: Vec::from_iter(needs.into_iter().flatten()).join(", "),
            themes: vec![theme.name.value.clone()],
            file: pair.rule.source.name.clone(),
            line: pair.rule.position().0,
        }
    }

    pub fn of_ink(ink: &ResolvedColor, theme: &Theme) -> Self {
        Self {
            pair: format!("{} in PixelRoot32", ink.label),
            needs: "a byte other than 0 in RGB332, which is transparent".to_owned(),
            themes: vec![theme.name.value.clone()],
            file: ink.last_step().span.source.name.clone(),
            line: ink.last_step().span.position().0,
        }
    }

    /// Words the error which says that some art is blank in a theme.
    pub fn of_blank(error: &Diagnostic, theme: &Theme) -> Self {
        Self {
            pair: format!("`{}`, which would be blank", error.file()),
            needs: "an ink that the panel tells apart from the rest".to_owned(),
            themes: vec![theme.name.value.clone()],
            file: error.file().to_owned(),
            line: error.line(),
        }
    }
}
