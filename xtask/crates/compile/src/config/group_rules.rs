//! Reports the keys of a `[[sprites]]` table that do not fit together.

use gridsprite_model::color::Rgb;
use gridsprite_model::compress::Compress;
use gridsprite_model::depth::Depth;
use gridsprite_model::diagnostic::{Code, Diagnostic, Diagnostics};
use gridsprite_model::limits;
use gridsprite_model::name::{Name, refuse_duplicates};
use gridsprite_model::palette::AnyColor;
use gridsprite_model::source::Spanned;
use gridsprite_model::value::color::{NO_LITERAL, USE_A_SLOT};
use gridsprite_model::value::key::KeyTag;
use gridsprite_model::value::table::{KeySpan, KeyTable};

use super::coloring::Alpha;
use super::group::{Characters, GroupConfig, SkinConfig};

impl GroupConfig {
    /// Reports keys that do not fit together.
    pub fn validate(&self, diagnostics: &mut Diagnostics) {
        self.check_shaping(self, diagnostics);
        for (_, each) in self.each() {
            each.keys().check_shaping(self, diagnostics);
        }
        if self.jpeg().is_none() {
            let cause = format!("without {}", self.name.span.setting("compress", "\"jpeg\""));
            refuse_keys(&[self.key_named("quality")], &cause, diagnostics);
        }
        if self.jpeg().is_some() {
            self.refuse_keys_for_jpeg(diagnostics);
        } else if self.alpha() == Some(Alpha::Only) {
            self.refuse_keys_for_coverage(diagnostics);
        } else {
            self.refuse_unused_alpha_keys(diagnostics);
            self.refuse_unused_palette_keys(diagnostics);
        }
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

    /// Checks the keys that cut and shape art. `self` is the `group`, or an item of its `each`.
    fn check_shaping(&self, group: &Self, diagnostics: &mut Diagnostics) {
        let has_cell = group.or_each(|keys| keys.cell.is_some());
        let resizes = group.or_each(Self::resizes);
        let needs = [
            ("margin", "cell", has_cell),
            ("spacing", "cell", has_cell),
            ("fit", "resize", resizes),
            ("filter", "resize", resizes),
        ];
        if let Some(stroke) = self.stroke.as_ref().filter(|stroke| stroke.0 == 0.0) {
            let message = "a line cannot be 0 pixels wide";
            diagnostics.push(Diagnostic::error(Code::Value, &stroke.span, message));
        }
        if let Some(boxes) = &self.boxes {
            refuse_duplicates("hit box", boxes.keys(), diagnostics);
        }
        for (key, needed, is_there) in needs {
            if !is_there {
                let cause = format!("without {}", group.name.span.key(needed));
                refuse_keys(&[self.key_named(key)], &cause, diagnostics);
            }
        }
        if let (Some(_), Some(Spanned { span, .. })) = (&self.resize, &self.sizes) {
            let message =
                format!("{} and {} both give a size", span.key("resize"), span.key("sizes"));
            diagnostics
                .push(Diagnostic::error(Code::Value, span, message).help("remove one of them"));
        }
    }

    /// Refuses the keys that mean nothing for a JPEG, which is opaque and in full colour.
    fn refuse_keys_for_jpeg(&self, diagnostics: &mut Diagnostics) {
        let mut keys = self.keys_tagged(KeyTag::MatchesPalette);
        keys.extend(self.keys_tagged(KeyTag::ChoosesPalette));
        let others =
            ["colors", "dither", "threshold", "tint", "alpha", "alpha_bpp", "alpha_threshold"];
        keys.extend(others.map(|key| self.key_named(key)));
        let indexed = self.bpp.as_ref().filter(|bpp| !bpp.is_full_color());
        let deltas = self.deltas.as_ref().filter(|deltas| deltas.value);
        keys.extend([
            self.image_skins_key(),
            ("invert", self.inversion()),
            ("bpp", indexed.map(|bpp| &bpp.span)),
            ("deltas", deltas.map(|deltas| &deltas.span)),
        ]);
        let cause = format!("with {}", self.name.span.setting("compress", "\"jpeg\""));
        refuse_keys(&keys, &cause, diagnostics);
    }

    /// Refuses the keys that mean nothing for coverage, which has alpha and no colours.
    fn refuse_keys_for_coverage(&self, diagnostics: &mut Diagnostics) {
        let table = &self.name.span;
        let coverage_key = match self.alpha {
            Some(_) => table.setting("alpha", "\"only\""),
            None => table.key("tint"),
        };
        // `palette` and `follows` are allowed, since they say where the tint is looked up.
        let mut color_keys = self.keys_tagged(KeyTag::MatchesPalette);
        color_keys.extend([
            self.image_skins_key(),
            self.key_named("colors"),
            ("invert", self.inversion()),
            self.key_named("matte"),
            self.key_named("dither"),
        ]);
        refuse_keys(&color_keys, &format!("with {coverage_key}"), diagnostics);
        let cause = format!("with {coverage_key}, whose depth is {}", table.key("alpha_bpp"));
        refuse_keys(&[self.key_named("bpp")], &cause, diagnostics);

        let threshold = self.key_named("threshold");
        if self.alpha_bpp.is_some() && self.alpha_depth() != Depth::One {
            let cause = format!("for coverage without {}", table.setting("alpha_bpp", 1));
            refuse_keys(&[threshold, self.key_named("alpha_threshold")], &cause, diagnostics);
        } else if self.alpha_threshold.is_some() {
            let cause = format!("beside {}", table.key("alpha_threshold"));
            refuse_keys(&[threshold], &cause, diagnostics);
        }
    }

    /// Refuses the keys that are for another value of `alpha`.
    fn refuse_unused_alpha_keys(&self, diagnostics: &mut Diagnostics) {
        let table = &self.name.span;
        let only = table.setting("alpha", "\"only\"");
        let cause =
            format!("without {only}, which it implies if {} is left out", table.key("alpha"));
        refuse_keys(&[self.key_named("tint")], &cause, diagnostics);

        let (alpha, unused) = match self.alpha() {
            Some(Alpha::Keep) => ("\"keep\"", "alpha_threshold"),
            Some(Alpha::Cut) => ("\"cut\"", "alpha_bpp"),
            Some(Alpha::Only) | None => return,
        };
        let cause = format!("with {}", table.setting("alpha", alpha));
        refuse_keys(&[self.key_named(unused)], &cause, diagnostics);
    }

    /// Refuses the keys about palettes, if other keys give the group colours of its own.
    fn refuse_unused_palette_keys(&self, diagnostics: &mut Diagnostics) {
        let matching_keys = self.keys_tagged(KeyTag::MatchesPalette);
        let mut palette_keys = matching_keys.clone();
        palette_keys.extend(self.keys_tagged(KeyTag::ChoosesPalette));
        if self.adjustment().is_some() {
            // `follows` then says which of a mixed theme's palettes does the adjusting.
            palette_keys.retain(|(key, _)| *key != "follows");
        }
        let reducing_keys =
            [self.key_named("colors"), self.key_named("threshold"), ("invert", self.inversion())];

        if let Some(bpp) = self.bpp.as_ref().filter(|bpp| bpp.is_full_color()) {
            palette_keys.push(self.image_skins_key());
            let cause = format!("at {}", bpp.span.setting("bpp", bpp));
            refuse_keys(&palette_keys, &cause, diagnostics);
        } else if self.recolors_images() {
            refuse_keys(&matching_keys, "with skins that recolour images", diagnostics);
        } else if let Some((key, _)) = reducing_keys.iter().find(|(_, span)| span.is_some()) {
            let key = self.name.span.key(key);
            let cause = format!("with {key}, which gives the group colours of its own");
            refuse_keys(&palette_keys, &cause, diagnostics);
        }
        if self.palette.is_some() {
            refuse_keys(&[self.key_named("follows")], "with `palette`", diagnostics);
        }
    }

    /// Returns `skins`, unless there is a legend: refusing the legend then says enough.
    fn image_skins_key(&self) -> KeySpan<'_> {
        ("skins", Spanned::place(&self.skins).filter(|_| self.legend.is_none()))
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

    /// Checks that a skin colours each character that is drawn, and no other.
    fn check_skin(
        &self,
        legend: &[char],
        name: &Name,
        inks: &SkinConfig,
        diagnostics: &mut Diagnostics,
    ) {
        let characters: Vec<String> = legend.iter().map(char::to_string).collect();
        let drawn = if self.opaque().is_some() { &characters[..] } else { &characters[1..] };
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

/// Reports each of these keys that is written. `cause` ends the sentence "KEY has no meaning ...".
pub(super) fn refuse_keys(keys: &[KeySpan<'_>], cause: &str, diagnostics: &mut Diagnostics) {
    for &(key, span) in keys {
        let Some(span) = span else { continue };
        let message = format!("{} has no meaning {cause}", span.key(key));
        diagnostics.push(Diagnostic::error(Code::Value, span, message));
    }
}

/// Refuses `compress = "jpeg"` in a table that is not a group of sprites. `cause` says why.
pub(super) fn refuse_jpeg(
    compress: Option<&Spanned<Compress>>,
    cause: &str,
    diagnostics: &mut Diagnostics,
) {
    let Some(Spanned { value: Compress::Jpeg, span }) = compress else { return };
    let message =
        format!("{} is for a group of photos: {cause}", span.setting("compress", "\"jpeg\""));
    let help = format!(
        "for the least bytes with no loss, set {}",
        span.setting("compress", "\"smallest\"")
    );
    diagnostics.push(Diagnostic::error(Code::Value, span, message).help(help));
}

/// Checks that each key of a skin is a colour, and that no colour is there twice.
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
