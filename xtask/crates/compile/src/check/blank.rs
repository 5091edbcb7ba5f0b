//! Finds a sprite, frame, layer or map that has ink in its source and none on the panel.
//!
//! Glyphs are held to the same rule as their font is made, and `packing` then proves that each
//! output holds just these pixels.

mod loss;

use std::collections::BTreeSet;

use gridsprite_model::asset::{Asset, Origin, Softness, SpriteGroup};
use gridsprite_model::color::Rgb;
use gridsprite_model::diagnostic::{Code, Diagnostic, Diagnostics, Level};
use gridsprite_model::display::Display;
use gridsprite_model::map::{Cells, Maps};
use gridsprite_model::name::Name;
use gridsprite_model::source::Span;
use gridsprite_model::sprite::Frame;

use self::loss::{Loss, Panel, Part};
use super::subject::Subject;
use crate::config::output::Layout;
use crate::resolve::baking::baked_for;
use crate::resolve::project::Project;
use crate::resolve::theme::Theme;

pub(super) fn check(subject: &Subject<'_>, diagnostics: &mut Diagnostics) {
    for asset in subject.project.assets() {
        let (group, families) = match asset {
            Asset::Sprites(group) => (group, sprites_and_frames(group)),
            Asset::Maps(tiles, maps) => (tiles, maps_and_layers(tiles, maps)),
            Asset::Font(_) => continue,
        };
        let versions = versions(subject, group);
        for family in families {
            // One finding for a sprite or a map is enough, however many ways it is lost in.
            let mut findings = family.iter().filter_map(|art| worst_finding(art, group, &versions));
            diagnostics.extend(findings.next());
        }
    }
}

/// Some frames that must show something between them.
struct Art<'a> {
    name: &'a Name,
    which: Which<'a>,
    frames: Vec<&'a Frame>,
}

#[derive(Clone, Copy)]
enum Which<'a> {
    Whole,
    Frame(usize),
    Layer(&'a Name),
}

/// Lists each sprite, followed by its frames if it has several.
fn sprites_and_frames(group: &SpriteGroup) -> Vec<Vec<Art<'_>>> {
    let mut families: Vec<Vec<Art<'_>>> = Vec::new();
    for sprite in &group.sprites {
        let name = &sprite.name;
        let mut family =
            vec![Art { name, which: Which::Whole, frames: sprite.frames.iter().collect() }];
        if sprite.frames.len() > 1 {
            for (number, frame) in sprite.frames.iter().enumerate() {
                family.push(Art { name, which: Which::Frame(number), frames: vec![frame] });
            }
        }
        families.push(family);
    }
    families
}

/// Lists each map, followed by its visible layers, as the tiles that they show.
fn maps_and_layers<'a>(group: &'a SpriteGroup, maps: &'a Maps) -> Vec<Vec<Art<'a>>> {
    let pictures = |tiles: &BTreeSet<usize>| -> Vec<&'a Frame> {
        let steps = tiles.iter().flat_map(|&tile| &maps.tiles[tile].frames);
        steps.map(|&(frame, _)| &group.sprites[0].frames[frame]).collect()
    };
    let mut families: Vec<Vec<Art<'a>>> = Vec::new();
    for map in &maps.maps {
        let name = &map.outline.name;
        let mut family: Vec<Art<'a>> = Vec::new();
        let mut of_map: BTreeSet<usize> = BTreeSet::new();
        for planes in map.planes.chunk_by(|one, next| one.layer.is(&next.layer)) {
            let mut of_layer: BTreeSet<usize> = BTreeSet::new();
            for plane in planes.iter().filter(|plane| plane.is_visible) {
                if let Cells::Tiles(cells) = &plane.cells {
                    of_layer.extend(cells.pixels().iter().flatten().map(|cell| cell.tile()));
                }
            }
            family.push(Art {
                name,
                which: Which::Layer(&planes[0].layer),
                frames: pictures(&of_layer),
            });
            of_map.extend(of_layer);
        }
        family.insert(0, Art { name, which: Which::Whole, frames: pictures(&of_map) });
        families.push(family);
    }
    families
}

/// One way in which a group is seen: in one skin and theme, on one panel.
struct Version<'a> {
    theme: &'a Theme,
    inks: Vec<Option<Rgb>>,
    panel: Panel,
}

fn versions<'a>(subject: &Subject<'a>, group: &SpriteGroup) -> Vec<Version<'a>> {
    let themes = if group.follows_theme() { subject.themes.len() } else { 1 };
    let mut versions: Vec<Version<'a>> = Vec::new();
    for panel in panels(subject.project, group) {
        for theme in subject.themes.iter().take(themes) {
            for skin in 0..group.skins().len() {
                let typed = theme.inks(group, skin).iter().map(|ink| Some(ink.as_ref()?.typed()));
                let has_known_ground = theme.has_ground_for(group, skin);
                let panel = Panel { has_known_ground, ..panel };
                versions.push(Version { theme, inks: typed.collect(), panel });
            }
        }
    }
    versions
}

/// Lists the project's panel, and a one-bit one if some layout is for that whatever `display` says.
fn panels(project: &Project, group: &SpriteGroup) -> Vec<Panel> {
    let mut panels = vec![Panel::of(project.display)];
    let outputs = || {
        project
            .outputs
            .iter()
            .map(|output| &output.config)
            .filter(|output| output.takes(&group.name))
    };
    for output in outputs() {
        let Some(display) = baked_for(output, group, project.display) else { continue };
        // Arduboy2 draws through the mask, where other baked bytes are copied to the panel.
        let is_copied = output.layout() != Layout::Arduboy;
        match panels.iter_mut().find(|panel| panel.display == display) {
            Some(known) => known.is_copied |= is_copied,
            None => panels.push(Panel { is_copied, ..Panel::of(display) }),
        }
    }
    let is_shape = |output| {
        baked_for(output, group, project.display).is_none() && output.layout() == Layout::Xbm
    };
    panels[0].takes_any_color = outputs().next().is_some() && outputs().all(is_shape);
    panels
}

fn worst_finding(
    art: &Art<'_>,
    group: &SpriteGroup,
    versions: &[Version<'_>],
) -> Option<Diagnostic> {
    let part = if matches!(art.which, Which::Whole) { Part::Whole } else { Part::OneOfSeveral };
    let mut warning: Option<Diagnostic> = None;
    for version in versions {
        let Some(loss) = Loss::find(&art.frames, part, &version.inks, version.panel) else {
            continue;
        };
        if loss.level() == Level::Error {
            return Some(report(loss, art, group, version));
        }
        warning.get_or_insert_with(|| report(loss, art, group, version));
    }
    warning
}

fn report(loss: Loss, art: &Art<'_>, group: &SpriteGroup, version: &Version<'_>) -> Diagnostic {
    let name = art.name;
    let (what, span): (String, &Span) = match art.which {
        Which::Whole => (format!("`{name}`"), &name.span),
        Which::Frame(number) => (format!("frame {number} of `{name}`"), &name.span),
        Which::Layer(layer) => (format!("layer `{layer}` of `{name}`"), &layer.span),
    };
    let display = version.panel.display;
    let message = match loss {
        Loss::TooFaint => {
            format!("{what} is too faint for the alpha that is kept, so nothing is left of it")
        }
        Loss::Flat(shown) | Loss::Unlit(shown, _) => {
            let theme = match group.values.origin {
                Origin::Image(_) => String::new(),
                Origin::Legend | Origin::Slots(_) | Origin::Own(_) => {
                    format!("in {}, ", version.theme.name)
                }
            };
            format!(
                "{theme}{} leaves {what} blank: every pixel that it draws shows as {shown}",
                display.name
            )
        }
    };
    Diagnostic::error(Code::Blank, span, message)
        .at_level(loss.level())
        .help(cure(loss, group, display))
}

fn cure(loss: Loss, group: &SpriteGroup, display: Display) -> String {
    let keys = &group.name.span;
    let [tint, matte, dither, threshold, invert] =
        ["tint", "matte", "dither", "threshold", "invert"].map(|key| keys.key(key));
    let is_one_bit = display.bits() == 1;
    match (loss, group.softness) {
        (Loss::TooFaint, Softness::Cut) => {
            format!(
                "lower {}, or set {}",
                keys.key("alpha_threshold"),
                keys.setting("alpha", "\"keep\"")
            )
        }
        (Loss::TooFaint, _) => format!("raise {}, or draw it larger", keys.key("alpha_bpp")),
        (Loss::Flat(_), _) if is_one_bit => {
            format!("move its colours further apart in lightness, or set {dither} or {threshold}")
        }
        (Loss::Flat(_), _) => {
            format!("move its colours further apart in lightness, or set {dither}")
        }
        (Loss::Unlit(..), Softness::Coverage(_)) => {
            format!("that is the colour of a blank panel; set {tint} to another")
        }
        (Loss::Unlit(..), _) => {
            let blank = if display.pigments().is_some() { "bare paper" } else { "an unlit pixel" };
            let or_invert = if is_one_bit { format!(", {invert}") } else { String::new() };
            format!(
                "that is {blank}, as a baked transparent one is; draw it in another colour, or set {tint}{or_invert} or {matte}. In a manifest, a contrast rule's `on` can say what it is drawn on"
            )
        }
    }
}
