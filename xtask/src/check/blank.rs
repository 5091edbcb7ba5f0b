//! A display with few colours leaves a sprite with nothing to see.

use super::subject::Subject;
use crate::config::output::is_on;
use crate::diagnostic::{Code, Diagnostic, Diagnostics, Level};
use crate::model::asset::{Asset, Origin, Softness, SpriteGroup};
use crate::model::color::Rgb;
use crate::model::display::{Channels, Display};
use crate::model::pixmap::values_in;
use crate::model::sprite::{Pixels, Sprite};
use crate::resolve::theme::Theme;

pub(super) fn check(subject: &Subject<'_>, diagnostics: &mut Diagnostics) {
    // At full depth only colours that look alike anyway become one, and `collapse` reports those.
    if subject.project.display.bits() >= Display::RGB565.bits() {
        return;
    }
    for asset in subject.project.assets() {
        match asset {
            Asset::Sprites(group) => check_group(subject, group, diagnostics),
            // All its tiles are one sprite, so that is blank only if the whole map is.
            Asset::Maps(tiles, _) => check_group(subject, tiles, diagnostics),
            // A font has no colours.
            Asset::Font(_) => {}
        }
    }
}

fn check_group(subject: &Subject<'_>, group: &SpriteGroup, diagnostics: &mut Diagnostics) {
    let display = subject.project.display;
    let is_baked = subject.project.outputs.iter().any(|output| is_on(&output.config.bake));
    for sprite in &group.sprites {
        let is_coverage = matches!(group.softness, Softness::Coverage(_));
        let values = if is_coverage { vec![0] } else { values_in(sprite.values()) };
        // Where alpha is apart from the values, none of them says that there is an outline.
        let has_soft_edge = group.softness != Softness::Cut
            && sprite.frames.iter().any(|frame| frame.pixels.has_clear(false));
        // One warning for a sprite is enough, however many skins and themes lose it.
        let mut versions = subject
            .themes
            .iter()
            .flat_map(|theme| (0..group.skins().len()).map(move |skin| (theme, skin)));
        let warning = versions.find_map(|(theme, skin)| {
            let inks = theme.inks(group, skin);
            let colors =
                values.iter().map(|&value| Some(inks.get(usize::from(value))?.as_ref()?.typed()));
            let flat = Flat::of(
                colors.chain(own_colors(sprite)).chain(has_soft_edge.then_some(None)),
                display,
            )?;
            // A contrast rule says what it is drawn on, but baking makes that black.
            let has_known_ground = theme.has_ground_for(group, skin) && !is_baked;
            flat.is_lost(display, has_known_ground)
                .then(|| flat.warning(sprite, group, theme, display))
        });
        diagnostics.extend(warning);
    }
}

/// The pixels of a sprite in full colour.
fn own_colors(sprite: &Sprite) -> impl Iterator<Item = Option<Rgb>> + Clone {
    let frames = sprite.frames.iter().filter_map(|frame| match &frame.pixels {
        Pixels::Direct(colors) => Some(colors.pixels()),
        Pixels::Inks(_) | Pixels::SoftInks { .. } | Pixels::Coverage(_) => None,
    });
    frames.flatten().map(|&color| Rgb::if_drawn(color))
}

/// A sprite whose drawn pixels all show as one colour.
struct Flat {
    shown: Rgb,
    has_outline: bool,
    /// Whether the artist used more than one colour.
    had_detail: bool,
    /// Whether the artist used any but that of an unlit pixel.
    had_color: bool,
}

impl Flat {
    fn of(colors: impl Iterator<Item = Option<Rgb>> + Clone, display: Display) -> Option<Self> {
        let mut drawn = colors.clone().flatten();
        let first = drawn.clone().next()?;
        let shown = display.show(first);
        if drawn.clone().any(|color| display.show(color) != shown) {
            return None;
        }
        let had_detail = drawn.any(|color| color != first);
        let has_outline = colors.clone().any(|color| color.is_none());
        Some(Self {
            shown,
            has_outline,
            had_detail,
            had_color: had_detail || first != display.blank(),
        })
    }

    fn is_lost(&self, display: Display, has_known_ground: bool) -> bool {
        let is_unlit = self.shown == display.show(display.blank());
        if !self.has_outline {
            return self.had_detail || (is_unlit && self.had_color);
        }
        // Black is a colour like any other on a colour panel, and on a grey one it is "off".
        let is_gray = matches!(display.channels, Channels::Gray(_));
        is_unlit && !has_known_ground && (is_gray || self.had_color)
    }

    fn warning(
        &self,
        sprite: &Sprite,
        group: &SpriteGroup,
        theme: &Theme,
        display: Display,
    ) -> Diagnostic {
        let place = match group.values.origin {
            Origin::Image(_) => String::new(),
            Origin::Legend | Origin::Slots(_) | Origin::Own(_) => format!("in {}, ", theme.name),
        };
        let message = format!(
            "{place}{} leaves `{}` blank: every pixel that it draws shows as {}",
            display.name, sprite.name, self.shown
        );
        let help = match group.softness {
            _ if !self.has_outline => {
                "move its colours further apart in lightness, or set `dither`"
            }
            Softness::Coverage(_) => "that is the colour of a blank panel; set `tint` to another",
            _ if display.pigments().is_some() => "that is bare paper; draw it in a dark colour",
            _ => "that is an unlit pixel, as a baked transparent one is; draw it in a light colour",
        };
        Diagnostic::error(Code::Blank, &sprite.name.span, message)
            .at_level(Level::Warning)
            .help(help)
    }
}
