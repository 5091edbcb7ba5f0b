//! A `[[sprites]]` table in, and its keys that do not fit together out.

use gridsprite_model::color::Rgb;
use gridsprite_model::depth::Depth;
use gridsprite_model::diagnostic::{Code, Diagnostic, Diagnostics};
use gridsprite_model::limits;
use gridsprite_model::name::{Name, refuse_duplicates};
use gridsprite_model::source::Spanned;
use gridsprite_model::value::color::{AnyColor, NO_LITERAL, USE_A_SLOT};

use super::coloring::Alpha;
use super::group::{Characters, GroupConfig, SkinConfig, Written};

impl GroupConfig {
    /// Reports keys that do not fit together.
    pub fn validate(&self, diagnostics: &mut Diagnostics) {
        self.refuse_keys_without_their_own(diagnostics);
        self.refuse_keys_that_others_rule_out(diagnostics);
        if let Some(legend) = &self.legend
            && diagnostics.ok(check_legend(legend)).is_some()
        {
            for (name, inks) in self.skins() {
                self.check_skin(&legend.0, name, inks, diagnostics);
            }
        }
        if self.recolors_images() {
            self.skins().iter().for_each(|(_, inks)| check_image_skin(inks, diagnostics));
        }
        refuse_duplicates("skin", self.skins().iter().map(|(name, _)| name), diagnostics);
        diagnostics.ok(self.check_legend_has_skins());
    }

    fn refuse_keys_without_their_own(&self, diagnostics: &mut Diagnostics) {
        let keys = [
            ("margin", Spanned::place(&self.margin), "cell", self.cell.is_some()),
            ("spacing", Spanned::place(&self.spacing), "cell", self.cell.is_some()),
            ("fit", Spanned::place(&self.fit), "resize", self.resizes()),
            ("filter", Spanned::place(&self.filter), "resize", self.resizes()),
        ];
        for (key, place, needed, is_there) in keys {
            if let Some(span) = place.filter(|_| !is_there) {
                let message =
                    format!("{} has no meaning without {}", span.key(key), span.key(needed));
                diagnostics.push(Diagnostic::error(Code::Value, span, message));
            }
        }
        if let (Some(_), Some(Spanned { span, .. })) = (&self.resize, &self.sizes) {
            let message =
                format!("{} and {} both give a size", span.key("resize"), span.key("sizes"));
            diagnostics
                .push(Diagnostic::error(Code::Value, span, message).help("remove one of them"));
        }
    }

    fn refuse_keys_that_others_rule_out(&self, diagnostics: &mut Diagnostics) {
        let mut refuse = |keys: &[Written<'_>], cause: String| {
            for (key, place) in keys {
                let Some(span) = place else { continue };
                let message = format!("{} has no meaning {cause}", span.key(key));
                diagnostics.push(Diagnostic::error(Code::Value, span, message));
            }
        };
        let of_palettes = self.keys_of_palettes();
        let skins = [("skins", Spanned::place(&self.skins).filter(|_| self.legend.is_none()))];
        let tint = [("tint", Spanned::place(&self.tint))];
        let alpha_bpp = [("alpha_bpp", Spanned::place(&self.alpha_bpp))];
        let alpha_threshold = [("alpha_threshold", Spanned::place(&self.alpha_threshold))];
        let reducing = self.keys_that_reduce();
        let place = &self.name.span;

        if self.alpha() == Some(Alpha::Only) {
            let matte = ("matte", Spanned::place(&self.matte));
            let others = [matte, ("dither", Spanned::place(&self.dither))];
            // `palette` and `follows` say where its tint is looked up.
            let [colors, threshold, invert] = reducing;
            let keys = [&of_palettes[..3], &skins, &[colors, invert], &others].concat();
            let makes_coverage = match self.alpha {
                Some(_) => place.setting("alpha", "\"only\""),
                None => place.key("tint"),
            };
            refuse(&keys, format!("with {makes_coverage}"));
            let cause = format!("with {makes_coverage}, whose depth is {}", place.key("alpha_bpp"));
            refuse(&[("bpp", Spanned::place(&self.bpp))], cause);
            if self.alpha_bpp.is_some() && self.alpha_depth() != Depth::One {
                let cause = format!("for coverage without {}", place.setting("alpha_bpp", 1));
                refuse(&[threshold, alpha_threshold[0]], cause);
            } else if self.alpha_threshold.is_some() {
                refuse(&[threshold], format!("beside {}", place.key("alpha_threshold")));
            }
            return;
        }
        let only = place.setting("alpha", "\"only\"");
        refuse(
            &tint,
            format!("without {only}, which it implies if {} is left out", place.key("alpha")),
        );
        match self.alpha() {
            Some(Alpha::Keep) => {
                refuse(&alpha_threshold, format!("with {}", place.setting("alpha", "\"keep\"")));
            }
            Some(Alpha::Cut) => {
                refuse(&alpha_bpp, format!("with {}", place.setting("alpha", "\"cut\"")));
            }
            Some(Alpha::Only) | None => {}
        }
        if let Some(bpp) = self.bpp.as_ref().filter(|bpp| bpp.is_full_color()) {
            let keys = [&of_palettes[..], &skins].concat();
            refuse(&keys, format!("at {}", bpp.span.setting("bpp", bpp)));
        } else if self.recolors_images() {
            refuse(&of_palettes[..3], "with skins that recolour images".to_owned());
        } else if let Some((key, _)) = reducing.iter().find(|(_, place)| place.is_some()) {
            let cause =
                format!("with {}, which gives the group colours of its own", place.key(key));
            refuse(&of_palettes, cause);
        }
        if self.palette.is_some() {
            refuse(&[("follows", Spanned::place(&self.follows))], "with `palette`".to_owned());
        }
    }

    fn check_legend_has_skins(&self) -> Result<(), Diagnostic> {
        let skins = self.skins.as_ref().filter(|skins| !skins.is_empty());
        match (&self.legend, skins, &self.indices) {
            (Some(legend), None, _) => {
                let message = "a group with a legend needs a skin to colour it";
                let help = "give each character a colour, as in `skins.default = { o = 1, b = 2 }`";
                Err(Diagnostic::error(Code::Missing, &legend.span, message).help(help))
            }
            (None, Some(skins), _) if !self.recolors_images() => {
                let help = "without one, a hex digit in a grid is a slot already, and an image's skin has colours such as \"#00A800\" for keys";
                Err(Diagnostic::error(Code::Value, &skins.span, "skins need a `legend`").help(help))
            }
            (Some(_), _, Some(indices)) => {
                let message = "`indices` is for groups without a legend";
                let help = "with a legend, a pixel's value is its character's position there";
                Err(Diagnostic::error(Code::Value, &indices.span, message).help(help))
            }
            _ => Ok(()),
        }
    }

    /// A skin colours each character that is drawn, and no other.
    fn check_skin(
        &self,
        legend: &[char],
        name: &Name,
        inks: &SkinConfig,
        diagnostics: &mut Diagnostics,
    ) {
        let characters: Vec<String> = legend.iter().map(char::to_string).collect();
        let drawn = &characters[usize::from(self.opaque().is_none())..];
        for key in inks.keys().filter(|key| !drawn.contains(key)) {
            diagnostics.push(if key.value == characters[0] {
                let message = format!("`{key}` is transparent, as it comes first in the legend");
                Diagnostic::error(Code::Value, &key.span, message)
                    .help("set `transparent = false` to draw it")
            } else {
                key.unknown("ink", drawn.iter().map(String::as_str))
            });
        }
        for (_, color) in inks.iter().filter(|(_, color)| matches!(**color, AnyColor::Literal(_))) {
            let message = format!("expected {NO_LITERAL}, found a colour");
            diagnostics.push(Diagnostic::error(Code::Value, &color.span, message).help(USE_A_SLOT));
        }
        for character in drawn {
            if inks.keys().all(|key| key.value != *character) {
                let message = format!("skin `{name}` has no colour for `{character}`");
                diagnostics.push(Diagnostic::error(Code::Missing, &name.span, message));
            }
        }
    }
}

/// Each key is a colour of the art.
fn check_image_skin(inks: &SkinConfig, diagnostics: &mut Diagnostics) {
    let mut seen: Vec<Rgb> = Vec::new();
    for key in inks.keys() {
        let (code, message) = match Rgb::parse(key) {
            None => (Code::Value, format!("expected a colour of the art, found `{key}`")),
            Some(color) if seen.contains(&color) => {
                (Code::Duplicate, format!("the skin recolours {color} twice"))
            }
            Some(color) => {
                seen.push(color);
                continue;
            }
        };
        diagnostics.push(Diagnostic::error(code, &key.span, message));
    }
}

pub(super) fn check_legend(legend: &Spanned<Characters>) -> Result<(), Diagnostic> {
    let characters = &legend.0;
    if !(1..=limits::SLOTS).contains(&characters.len()) {
        let message = format!("a legend has 1 to 256 characters, not {}", characters.len());
        return Err(Diagnostic::error(Code::Value, &legend.span, message));
    }
    for (at, &character) in characters.iter().enumerate() {
        if character.is_whitespace() || character.is_control() || character == '/' {
            let message = format!("a legend cannot hold {character:?}");
            return Err(Diagnostic::error(Code::Value, &legend.span, message)
                .help("in a grid, white space is layout and `/` starts a comment"));
        }
        if characters[..at].contains(&character) {
            let message = format!("the legend has `{character}` twice");
            return Err(Diagnostic::error(Code::Duplicate, &legend.span, message));
        }
    }
    Ok(())
}
