//! Finds what would make a drawing change while it is shown: SMIL, CSS animations and scripts.

use std::collections::HashSet;

use cssparser::{Parser, Token};
use gridsprite_model::diagnostic::Diagnostic;
use roxmltree::{Node, NodeId};

use super::css::sheet::Stylesheet;
use super::css::style::ComputedStyle;
use super::css::value::CssValue;
use super::file::{SvgFile, XHTML, href, name_of};

const SMIL: &[&str] = &["animate", "animateColor", "animateMotion", "animateTransform", "set"];
/// Values of `begin` that make an animation wait for a user or a script.
const TRIGGERS: &[&str] = &["indefinite", "click", "mouse", "focus", "activate", "accessKey"];

/// Returns an error that names the CSS animation that an element plays, if it plays one.
pub(super) fn in_style(style: &ComputedStyle, sheet: &Stylesheet<'_>) -> Option<Diagnostic> {
    let value = style.value("animation-name")?;
    let mut input = Parser::new(&value.text);
    while let Ok(token) = input.next() {
        if let Token::Ident(name) | Token::QuotedString(name) = token
            && sheet.has_animation(name)
        {
            return Some(value.error("this SVG is animated, by"));
        }
    }
    None
}

/// Returns an error that names the first script, or SMIL animation of a `reached` element.
pub(super) fn in_elements(file: &SvgFile<'_>, reached: &HashSet<NodeId>) -> Option<Diagnostic> {
    file.root.descendants().find_map(|element| {
        let name = name_of(element);
        if SMIL.contains(&name) {
            let target = file.linked(element).ok().flatten().or(element.parent())?;
            let plays = reached.contains(&target.id()) && begins_by_itself(file, element);
            let message = format!("this SVG is animated, by `<{name}>`");
            return plays.then(|| file.error(element, message));
        }
        if name == "script" || element.has_tag_name((XHTML, "script")) {
            let has_code = element.text().is_some_and(|code| !code.trim().is_empty());
            let runs = has_code || href(element).is_some() || element.has_attribute("src");
            return runs.then(|| file.error(element, "this SVG may be animated, by `<script>`"));
        }
        Some(CssValue::of(file, element, "onload")?.error("this SVG may be animated, by"))
    })
}

fn begins_by_itself(file: &SvgFile<'_>, animation: Node<'_, '_>) -> bool {
    let Some(begin) = CssValue::of(file, animation, "begin") else { return true };
    begin.text.split(';').any(|time| {
        // An event may follow an element's id, as in `button.click`.
        let event = time.split_once('.').map_or(time, |(_, event)| event);
        !TRIGGERS.iter().any(|wait| event.contains(wait))
    })
}
