//! A layer that is partly transparent in, and the same as its group can draw it out.

use std::collections::HashSet;

use crate::config::coloring::Alpha;
use crate::config::group::GroupConfig;
use crate::diagnostic::{Code, Diagnostic};
use crate::import::map::{Content, Layer};

pub(super) struct Opacity {
    /// The least that is drawn, unless the group keeps soft alpha.
    threshold: Option<u8>,
    /// Whoever has written either key knows what becomes of alpha.
    is_chosen: bool,
    /// An LDtk project has the same layers in every level, and one warning is enough.
    warned_of: HashSet<String>,
    pub warnings: Vec<Diagnostic>,
}

impl Opacity {
    pub fn new(config: &GroupConfig) -> Self {
        let is_soft = matches!(config.alpha(), Some(Alpha::Keep | Alpha::Only));
        Self {
            threshold: (!is_soft).then_some(config.alpha_threshold()),
            is_chosen: config.alpha.is_some() || config.alpha_threshold.is_some(),
            warned_of: HashSet::new(),
            warnings: Vec::new(),
        }
    }

    /// Makes a layer opaque or hidden, and each of its tiles opaque or gone.
    pub fn settle(&mut self, layer: &mut Layer) {
        let Some(threshold) = self.threshold else { return };
        let opacity = std::mem::replace(&mut layer.style.tint[3], u8::MAX);
        let mut has_faint_tiles = false;
        match &mut layer.content {
            Content::Values(_) => return,
            Content::Picture(..) => {}
            Content::Tiles { stamps, .. } => stamps.retain_mut(|stamp| {
                has_faint_tiles |= stamp.alpha < u8::MAX;
                std::mem::replace(&mut stamp.alpha, u8::MAX) >= threshold
            }),
        }
        let name = &layer.name;
        let was_visible = layer.style.is_visible;
        layer.style.is_visible &= opacity >= threshold;

        let message = if opacity < u8::MAX {
            let percent = (f64::from(opacity) / 2.55).round();
            let fate = if opacity >= threshold { "drawn fully opaque" } else { "hidden" };
            format!("layer `{name}` has an opacity of {percent}%, and is {fate}")
        } else if has_faint_tiles {
            format!("some tiles of layer `{name}` have an opacity, and are drawn fully or left out")
        } else {
            return;
        };
        if was_visible && !self.is_chosen && self.warned_of.insert(name.value.clone()) {
            let help = "`alpha = \"keep\"` blends it; `alpha = \"cut\"` says that this is meant";
            self.warnings.push(Diagnostic::warning(Code::Alpha, &name.span, message).help(help));
        }
    }
}
