//! Computes an element's style by the cascade.
//!
//! A value is parsed only when something that is drawn needs it, so a mistake in an unused value is
//! not an error.

use std::collections::BTreeMap;
use std::rc::Rc;

use cssparser::Parser;
use gridsprite_model::diagnostic::Diagnostic;
use roxmltree::{Node, NodeId};

use super::color::InheritedColors;
use super::properties::{self, Unsupported};
use super::quantity::{FontSizes, Quantity};
use super::sheet::Stylesheet;
use super::value::{CssValue, ParseResult, invalid, keyword, take_keyword};
use super::variables::Variables;

/// A browser's `font-size: medium`.
const MEDIUM: f32 = 16.0;

#[derive(Clone)]
pub(crate) struct ComputedStyle {
    entries: BTreeMap<&'static str, Rc<CascadedValue>>,
    variables: Rc<Variables>,
    pub fonts: FontSizes,
    pub colors: InheritedColors,
}

/// What the cascade chose for one property.
struct CascadedValue {
    /// The value that won, followed by its fallbacks, which are the earlier values in the same
    /// block.
    values: Result<Vec<CssValue>, Diagnostic>,
    /// The font sizes of the element that set it. An inherited `em` keeps referring to them.
    fonts: FontSizes,
}

impl ComputedStyle {
    /// Returns the style that the outermost element inherits.
    pub fn initial() -> Self {
        Self {
            entries: BTreeMap::new(),
            variables: Rc::default(),
            fonts: FontSizes { own: Ok(MEDIUM), root: Ok(MEDIUM) },
            colors: InheritedColors::initial(false),
        }
    }

    /// Computes the style of an element that inherits from this style. `use_root` is the element
    /// that a `<use>` is copying, if this element is part of a copy.
    pub fn child(
        &self,
        element: Node<'_, '_>,
        use_root: Option<NodeId>,
        sheet: &Stylesheet<'_>,
    ) -> Result<Self, Diagnostic> {
        let blocks = sheet.blocks(element, use_root)?;
        let custom = blocks.iter().flatten().filter(|it| it.property.is_none());
        let variables = self.variables.with(&Vec::from_iter(custom.map(|it| &it.value)));

        let mut chosen: BTreeMap<&'static str, Vec<&CssValue>> = BTreeMap::new();
        for block in &blocks {
            let mut own: BTreeMap<&'static str, Vec<&CssValue>> = BTreeMap::new();
            for declaration in block.iter().rev() {
                if let Some(property) = declaration.property {
                    own.entry(property).or_default().push(&declaration.value);
                }
            }
            chosen.extend(own);
        }

        let mut style = Self { variables, ..self.clone() };
        style.entries.retain(|property, _| properties::is_inherited(property));
        let is_root = element.parent_element().is_none();
        // Other values depend on these three, in this order.
        for property in ["font-size", "color-scheme", "color"] {
            if let Some(values) = chosen.remove(property) {
                style.set(property, &values, self);
                style.compute(property, is_root);
            }
        }
        for (property, values) in chosen {
            style.set(property, &values, self);
        }
        Ok(style)
    }

    /// Sets a property from its `declared` values, winner first, and applies `inherit`, `initial`,
    /// `unset` and `revert`.
    fn set(&mut self, property: &'static str, declared: &[&CssValue], parent: &Self) {
        let values = self.variables.substitute(declared[0]).map(|winner| {
            // A browser never falls back from a value that has `var()`. Nor would it from a value
            // that it understands and this reader does not.
            let is_final =
                declared.len() > 1 && (winner.text != declared[0].text || winner.needs_browser());
            let earlier = if is_final { &[] } else { &declared[1..] };
            let fallbacks = earlier.iter().flat_map(|it| self.variables.substitute(it));
            Vec::from_iter([winner].into_iter().chain(fallbacks))
        });
        let is = |keyword: &str| values.as_ref().is_ok_and(|values| values[0].is(keyword));
        let is_unset = is("unset") || is("revert");
        // An unset `overflow` means one thing on a viewport and another on its parent.
        let is_inherit = is("inherit") && (property != "overflow" || parent.has(property));
        let entry = if is_inherit || (is_unset && properties::is_inherited(property)) {
            parent.entries.get(property).cloned()
        } else if is_unset || (is("initial") && !matches!(property, "color" | "font-size")) {
            None
        } else {
            Some(Rc::new(CascadedValue { values, fonts: self.fonts.clone() }))
        };
        match entry {
            Some(entry) => self.entries.insert(property, entry),
            None => self.entries.remove(property),
        };
    }

    /// Computes `font-size`, `color` or `color-scheme`, which children inherit as computed values.
    fn compute(&mut self, property: &str, is_root: bool) {
        if property == "font-size" {
            let size = self.read_value(property, |value| font_size(value, &self.fonts));
            if let Some(size) = size.transpose() {
                self.fonts.own = size;
            }
            if is_root {
                self.fonts.root = self.fonts.own.clone();
            }
        } else if property == "color" {
            let color = self.read(property, |input| {
                if take_keyword(input, "initial") {
                    self.colors.parse(&mut Parser::new("canvastext"))
                } else {
                    self.colors.parse(input)
                }
            });
            if let Some(color) = color.transpose() {
                self.colors.current = color;
            }
        } else if let Some(schemes) = self.value(property).map(|it| it.text.to_ascii_lowercase()) {
            self.colors.is_dark = schemes.contains("dark") && !schemes.contains("light");
            if is_root {
                self.colors = InheritedColors::initial(self.colors.is_dark);
            }
        }
        self.entries.remove(property);
    }

    pub fn has(&self, property: &str) -> bool {
        self.entries.contains_key(property)
    }

    /// Returns the value that won, unless it names a variable that has no value.
    pub fn value(&self, property: &str) -> Option<&CssValue> {
        self.entries.get(property)?.values.as_ref().ok()?.first()
    }

    /// Reads a property with `reader`. If that fails, the first fallback that can be read is used.
    /// Returns `None` if the property is unset.
    pub fn read_value<T>(
        &self,
        property: &str,
        reader: impl Fn(&CssValue) -> Result<T, Diagnostic>,
    ) -> Result<Option<T>, Diagnostic> {
        let Some(entry) = self.entries.get(property) else { return Ok(None) };
        let values = entry.values.as_ref().map_err(Diagnostic::clone)?;
        let fallback = |error| values[1..].iter().find_map(|it| reader(it).ok()).ok_or(error);
        reader(&values[0]).or_else(fallback).map(Some)
    }

    pub fn read<T>(
        &self,
        property: &str,
        parser: impl Fn(&mut Parser<'_>) -> ParseResult<T>,
    ) -> Result<Option<T>, Diagnostic> {
        self.read_value(property, |value| value.parse(&parser))
    }

    /// Reads one of these keywords. The first is the default.
    pub fn keyword(
        &self,
        property: &str,
        keywords: &[&'static str],
    ) -> Result<&'static str, Diagnostic> {
        Ok(self.read(property, |input| keyword(input, keywords))?.unwrap_or(keywords[0]))
    }

    pub fn opacity(&self, property: &str) -> Result<f32, Diagnostic> {
        let opacity = self.read(property, |input| Quantity::Number.parse(input))?;
        Ok(opacity.map_or(1.0, |opacity| opacity.clamp(0.0, 1.0)))
    }

    /// Reads a colour as `#RRGGBBAA`.
    pub fn color(&self, property: &str) -> Result<Option<String>, Diagnostic> {
        self.read(property, |input| self.colors.parse_to_hex(input))
    }

    /// Reads a length in pixels, where 100% is `percent_base`. Returns `None` if it is unset or
    /// `auto`.
    pub fn length(&self, property: &str, percent_base: f32) -> Result<Option<f32>, Diagnostic> {
        let length = self.read(property, |input| {
            if take_keyword(input, "auto") {
                Ok(None)
            } else {
                self.lengths(property, percent_base).parse(input).map(Some)
            }
        });
        length.map(Option::flatten)
    }

    /// Returns the parser for a property's lengths, with the font sizes that apply to it.
    pub fn lengths(&self, property: &str, percent_base: f32) -> Quantity<'_> {
        let fonts = self.entries.get(property).map_or(&self.fonts, |entry| &entry.fonts);
        Quantity::Length { fonts, percent_base }
    }

    /// Reports the first of these unsupported properties that is set to a value that has an effect.
    pub fn check_supported(&self, unsupported: &[Unsupported]) -> Result<(), Diagnostic> {
        for (property, harmless) in unsupported {
            let Some(entry) = self.entries.get(property) else { continue };
            let winner = &entry.values.as_ref().map_err(Diagnostic::clone)?[0];
            if !harmless.iter().any(|it| winner.is(it)) {
                return Err(winner.unsupported());
            }
        }
        Ok(())
    }
}

/// Reads `font-size`, or the size in `font`, given the parent's sizes.
fn font_size(value: &CssValue, parent: &FontSizes) -> Result<f32, Diagnostic> {
    let mut size = value.clone();
    if &*value.name == "font" {
        let font =
            svgtypes::FontShorthand::from_str(&value.text).map_err(|_| value.unreadable())?;
        size.text = font.font_size.into();
    }
    let inherited = parent.own.clone()?;
    size.parse(|input| {
        let Ok(name) = input.try_parse(Parser::expect_ident_cloned) else {
            return Quantity::Length { fonts: parent, percent_base: inherited }.parse(input);
        };
        Ok(match name.to_ascii_lowercase().as_str() {
            "xx-small" => 9.0,
            "x-small" => 10.0,
            "small" => 13.0,
            "medium" | "initial" => MEDIUM,
            "large" => 18.0,
            "x-large" => 24.0,
            "xx-large" => 32.0,
            "xxx-large" => 48.0,
            "smaller" => inherited / 1.2,
            "larger" => inherited * 1.2,
            _ => return invalid(),
        })
    })
}
