//! Works out whether a panel shows anything of some frames.

use gridsprite_model::color::Rgb;
use gridsprite_model::diagnostic::Level;
use gridsprite_model::display::{Channels, Display};
use gridsprite_model::source_art::SourceArt;
use gridsprite_model::sprite::Frame;

/// A display, and how a group's art reaches it.
#[derive(Clone, Copy)]
pub(super) struct Panel {
    pub display: Display,
    /// True if baked bytes are copied to the panel, so that a transparent pixel becomes a blank
    /// one.
    pub is_copied: bool,
    /// True if a contrast rule says what the art is drawn on.
    pub has_known_background: bool,
    /// True if the outputs hold only the art's shape, and the program chooses its colour.
    pub takes_any_color: bool,
}

impl Panel {
    pub fn of(display: Display) -> Self {
        Self { display, is_copied: false, has_known_background: false, takes_any_color: false }
    }

    /// Returns false at full depth. There only near-identical colours merge, and the `collapse`
    /// check reports those.
    pub fn merges_colors(&self) -> bool {
        self.display.bits() < Display::RGB565.bits()
    }
}

/// Whether the frames being checked are a whole sprite or map, or one part of it.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Portion {
    Whole,
    /// A frame or a layer, which may well be a plain fill.
    OneOfSeveral,
}

/// Why nothing of some frames can be seen.
#[derive(Clone, Copy)]
pub(super) enum Loss {
    /// All the alpha was cut or rounded away.
    TooFaint,
    /// The art is opaque, and every pixel shows as this colour.
    Flat(Rgb),
    /// The art has a shape, but in the colour of a blank panel. This is only a warning if the
    /// program gets the shape, since it can then draw it on another background.
    Unlit(Rgb, Level),
}

impl Loss {
    /// Returns why the frames are invisible, or `None` if they show. `inks` holds the typed colour
    /// of each pixel value.
    pub fn find(
        frames: &[&Frame],
        portion: Portion,
        inks: &[Option<Rgb>],
        panel: Panel,
    ) -> Option<Self> {
        let display = panel.display;
        let mut sources = frames.iter().filter_map(|frame| frame.source);
        let mut drawn = colors(frames, inks).flatten();
        let Some(first) = drawn.next() else { return sources.next().map(|_| Self::TooFaint) };
        if !panel.merges_colors() {
            return None;
        }

        let shown = display.show(first);
        let mut has_several_colors = false;
        for color in drawn.filter(|&color| color != first) {
            if display.show(color) != shown {
                return None;
            }
            has_several_colors = true;
        }
        // An image's colours may have been reduced by now, so ask its source whether it had detail.
        let is_image = sources.clone().next().is_some();
        let had_detail = match is_image {
            true => sources.clone().any(|source| source == SourceArt::Detailed),
            false => has_several_colors,
        };
        let blank = display.blank();
        let had_color =
            had_detail || first != blank || sources.any(|source| source.shows_on(blank));
        let is_unlit = shown == display.show(blank);

        if colors(frames, inks).any(|color| color.is_none()) {
            return unlit_shape(had_color, panel)
                .filter(|_| is_unlit)
                .map(|level| Self::Unlit(shown, level));
        }
        let is_lost = match portion {
            Portion::Whole => had_detail || (is_unlit && had_color),
            Portion::OneOfSeveral => had_detail && is_unlit,
        };
        is_lost.then_some(Self::Flat(shown))
    }

    pub fn level(self) -> Level {
        match self {
            Self::TooFaint | Self::Flat(_) => Level::Error,
            Self::Unlit(_, level) => level,
        }
    }
}

/// Decides how serious it is that a shape shows in the colour of a blank panel. `had_color` is true
/// if the artist drew it in any other colour.
fn unlit_shape(had_color: bool, panel: Panel) -> Option<Level> {
    let Panel { display, is_copied, has_known_background, takes_any_color } = panel;
    if has_known_background {
        return is_copied.then_some(Level::Warning);
    }
    // Black is a colour like any other on a colour panel, and on a grey one it is "off".
    let is_gray = matches!(display.channels, Channels::Gray(_));
    let is_off = is_gray || display.pigments().is_some();
    if (had_color && !takes_any_color) || (is_copied && is_off) {
        return Some(Level::Error);
    }
    is_gray.then_some(Level::Warning)
}

/// Lists each pixel's colour, or `None` for one that is not drawn.
fn colors(frames: &[&Frame], inks: &[Option<Rgb>]) -> impl Iterator<Item = Option<Rgb>> {
    frames.iter().flat_map(move |frame| {
        (0..frame.size().area()).map(move |index| Rgb::if_drawn(frame.pixels.rgba(index, inks)))
    })
}
