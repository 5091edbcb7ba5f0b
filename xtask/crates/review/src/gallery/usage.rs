//! Works out how a project uses the two colours of a pair: as text, in a sprite, or as a shape.

use std::collections::HashMap;

use gridsprite_compile::resolve::color::{Label, ResolvedColor};
use gridsprite_compile::resolve::pair::{Pair, Reason};
use gridsprite_compile::resolve::project::Project;
use gridsprite_compile::resolve::screen::{Item, Rect, ScreenColor, Text};
use gridsprite_compile::resolve::theme::Theme;
use gridsprite_model::source::Span;

/// WCAG's least ratio for body text. A rule that asks for this much is taken to be about text.
const TEXT_RATIO: f64 = 4.5;
const LARGEST_SPECK: u32 = 4;

/// One pixel value of one skin. All three are indices.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(super) struct InkPlace {
    pub group: usize,
    pub skin: usize,
    pub value: usize,
}

/// What shows a pair's subject against its other colour.
#[derive(Clone, Copy)]
pub(super) enum Usage<'a> {
    /// The two colours are the board's squares.
    Squares,
    /// The subject is written on the other colour, in these texts of the screens if there are any.
    Text(&'a [&'a Text]),
    /// A sprite that has the subject as an ink stands on the other colour.
    Sprite(InkPlace),
    /// Both colours are inks of one sprite.
    Inks([InkPlace; 2]),
    /// The colours tell two skins of a sprite apart.
    Skins([InkPlace; 2]),
    Shape(Shape),
}

/// The kind of rectangle that a colour paints.
#[derive(Clone, Copy)]
pub(super) enum Shape {
    Fill,
    Outline,
    /// Particles of a few pixels.
    Specks,
}

impl Shape {
    fn of(rect: &Rect) -> Self {
        match rect.border {
            Some(_) => Self::Outline,
            None if rect.area.size.width.max(rect.area.size.height) <= LARGEST_SPECK => {
                Self::Specks
            }
            None => Self::Fill,
        }
    }

    /// Returns the CSS class that draws the shape.
    pub fn class(self) -> &'static str {
        match self {
            Self::Fill => "fill",
            Self::Outline => "outline",
            Self::Specks => "specks",
        }
    }
}

/// An index of where a project draws each colour. Themes differ only in what the colours are, so
/// one index serves them all.
#[derive(Default)]
pub(super) struct Uses<'a> {
    /// The inks of every skin, by the place that names each and by its label.
    inks: HashMap<(&'a Span, &'a Label), InkPlace>,
    /// The first ink that takes each role.
    ink_of_role: HashMap<&'a Label, InkPlace>,
    texts: HashMap<&'a Label, Vec<&'a Text>>,
    /// The colours that paint a screen, a rectangle or a square, each with its first shape.
    shapes: HashMap<&'a Label, Shape>,
    squares: Vec<&'a Label>,
}

impl<'a> Uses<'a> {
    pub fn of(project: &'a Project, theme: &'a Theme) -> Self {
        let mut uses = Self::default();
        for group in &project.groups {
            for skin in 0..group.skins().len() {
                for (value, ink) in theme.inks(group, skin).iter().enumerate() {
                    let Some(ink) = ink else { continue };
                    let place = InkPlace { group: group.index, skin, value };
                    uses.inks.entry(identity(ink)).or_insert(place);
                    if group.maps.is_none() {
                        uses.ink_of_role.entry(&ink.label).or_insert(place);
                    }
                }
            }
        }
        let label = |color: ScreenColor| match color {
            ScreenColor::Named(index) => Some(&theme.screen_colors[index].label),
            ScreenColor::Literal(_) => None,
        };
        for screen in &project.screens.all {
            uses.add_shape(screen.background.and_then(label), Shape::Fill);
            for item in &screen.items {
                if let Item::Rect(rect) = item {
                    uses.add_shape(label(rect.color), Shape::of(rect));
                }
            }
            for text in screen.texts() {
                let Some(label) = label(text.color) else { continue };
                uses.texts.entry(label).or_default().push(text);
            }
        }
        uses.squares = theme.squares.iter().map(|square| &square.label).collect();
        uses.shapes.extend(uses.squares.iter().map(|&square| (square, Shape::Fill)));
        uses
    }

    fn add_shape(&mut self, color: Option<&'a Label>, shape: Shape) {
        if let Some(color) = color {
            self.shapes.entry(color).or_insert(shape);
        }
    }

    /// Finds the ink that a colour is, if a rule took it from a group and did not name it.
    pub fn ink(&self, color: &ResolvedColor) -> Option<InkPlace> {
        self.inks.get(&identity(color)).copied()
    }

    pub fn usage(&self, pair: &Pair<'_>) -> Usage<'_> {
        match (self.ink(pair.subject), self.ink(pair.other)) {
            (Some(one), Some(other)) if matches!(pair.reason, Reason::Skins(_)) => {
                Usage::Skins([one, other])
            }
            (Some(one), Some(other)) if (one.group, one.skin) == (other.group, other.skin) => {
                Usage::Inks([one, other])
            }
            (Some(ink), _) => Usage::Sprite(ink),
            (None, _) => self.usage_of_role(pair),
        }
    }

    fn usage_of_role<'s>(&'s self, pair: &Pair<'_>) -> Usage<'s> {
        if pair.both().iter().all(|color| self.squares.contains(&&color.label)) {
            return Usage::Squares;
        }
        let role = &pair.subject.label;
        let shape = self.shapes.get(role).copied();
        let is_held_to_text = pair.least.ratio.is_some_and(|least| least >= TEXT_RATIO);
        match (self.texts.get(role), self.ink_of_role.get(role)) {
            (Some(texts), _) if is_held_to_text || shape.is_none() => Usage::Text(texts),
            _ if pair.subject.name().to_lowercase().contains("text") => Usage::Text(&[]),
            (_, Some(ink)) if shape.is_none() => Usage::Sprite(*ink),
            _ if is_held_to_text => Usage::Text(&[]),
            _ => Usage::Shape(shape.unwrap_or(Shape::Fill)),
        }
    }
}

/// Returns what tells a colour from the same role asked for elsewhere.
fn identity(color: &ResolvedColor) -> (&Span, &Label) {
    let asked = color.lookup_steps().next().unwrap_or(color.last_step());
    (&asked.span, &color.label)
}
