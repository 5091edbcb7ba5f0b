//! Lists the CSS properties that can change how shapes look.
//!
//! Any other property is for text, for the layout of a web page or for a pointer, or is an editor's
//! own, and a browser draws the same shapes with it as without it.

/// Properties that children inherit. Each may also be written as an attribute.
#[rustfmt::skip]
const INHERITED: &[&str] = &[
    "clip-rule", "color-interpolation", "color-interpolation-filters", "fill", "fill-opacity",
    "fill-rule", "image-rendering", "marker-end", "marker-mid", "marker-start", "paint-order",
    "shape-rendering", "stroke", "stroke-dasharray", "stroke-dashoffset", "stroke-linecap",
    "stroke-linejoin", "stroke-miterlimit", "stroke-opacity", "stroke-width", "visibility",
];

/// The other properties that may be written as attributes. `color` and `font-size` are inherited
/// too, but as computed values.
#[rustfmt::skip]
const ATTRIBUTES: &[&str] = &[
    "clip", "clip-path", "color", "display", "filter", "flood-color", "flood-opacity", "font-size",
    "lighting-color", "mask", "mask-type", "opacity", "overflow", "stop-color", "stop-opacity",
    "transform", "transform-origin", "vector-effect",
    // Geometry
    "cx", "cy", "height", "r", "rx", "ry", "width", "x", "y",
];

#[rustfmt::skip]
const CSS_ONLY: &[&str] = &[
    "animation-name", "background-color", "background-image", "color-scheme", "d", "isolation",
    "mix-blend-mode", "rotate", "scale", "transform-box", "translate",
];

/// A property that browsers draw and resvg cannot, with the values at which it has no effect.
pub(crate) type Unsupported = (&'static str, &'static [&'static str]);

const NOTHING: &[&str] = &["none", "0", "0px"];

pub(crate) const UNSUPPORTED: &[Unsupported] = &[
    ("all", &[]),
    ("backdrop-filter", NOTHING),
    ("backface-visibility", &["visible"]),
    ("clip", &["auto"]),
    ("content-visibility", &["visible", "auto"]),
    ("mask-border", NOTHING),
    ("mask-clip", &["border-box"]),
    ("mask-composite", &["add"]),
    ("mask-mode", &["match-source"]),
    ("offset", NOTHING),
    ("offset-path", NOTHING),
    ("outline", NOTHING),
    ("outline-style", NOTHING),
    ("perspective", NOTHING),
    ("zoom", &["1", "100%", "normal"]),
    // Inkscape's hairline.
    ("-inkscape-stroke", NOTHING),
];

/// Unsupported properties that affect only the outermost `<svg>`, which is a box as in a web page.
pub(crate) const UNSUPPORTED_ON_ROOT: &[Unsupported] = &[
    ("border", NOTHING),
    ("border-radius", NOTHING),
    ("box-reflect", NOTHING),
    ("box-shadow", NOTHING),
    ("margin", &["0", "0px", "auto", "0 auto", "0px auto"]),
    ("padding", NOTHING),
];

pub(super) fn is_inherited(property: &str) -> bool {
    INHERITED.contains(&property)
}

/// Returns the property that an attribute of this element sets.
pub(super) fn of_attribute(element: &str, attribute: &str) -> Option<&'static str> {
    match (element, attribute) {
        ("linearGradient" | "radialGradient", "gradientTransform")
        | ("pattern", "patternTransform") => Some("transform"),
        ("linearGradient" | "radialGradient" | "pattern", "transform") => None,
        _ => INHERITED.iter().chain(ATTRIBUTES).find(|name| **name == attribute).copied(),
    }
}

/// Lists the properties that a declaration sets. The list is empty if it cannot change a shape.
pub(super) fn of_declaration(name: &str) -> Vec<&'static str> {
    let name = name.strip_prefix("-webkit-").filter(|it| !is_inherited(it)).unwrap_or(name);
    match name {
        "animation" => vec!["animation-name"],
        "background" => vec!["background-color", "background-image"],
        "font" => vec!["font-size"],
        "marker" => vec!["marker-start", "marker-mid", "marker-end"],
        "mask-image" => vec!["mask"],
        "overflow-x" => vec!["overflow"],
        "border-top" | "border-right" | "border-bottom" | "border-left" => {
            vec!["border"]
        }
        _ if name.starts_with("border-") && name.ends_with("-style") => vec!["border"],
        _ if name.starts_with("border-") && name.ends_with("-radius") => vec!["border-radius"],
        "margin-top" | "margin-left" => vec!["margin"],
        _ if name.starts_with("padding-") => vec!["padding"],
        _ => {
            let drawn = INHERITED.iter().chain(ATTRIBUTES).chain(CSS_ONLY).copied();
            let refused = UNSUPPORTED.iter().chain(UNSUPPORTED_ON_ROOT).map(|(name, _)| *name);
            drawn.chain(refused).find(|known| *known == name).into_iter().collect()
        }
    }
}
