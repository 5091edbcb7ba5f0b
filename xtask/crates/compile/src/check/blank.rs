//! Finds a sprite, frame, layer or map that has ink in its source and none on the panel.
//!
//! Glyphs get the same check when their font is assembled. The `packing` check then proves that
//! each output holds exactly these pixels.

mod loss;

use std::collections::BTreeSet;

use gridsprite_model::asset::{Asset, Softness, SpriteGroup, ValueSource};
use gridsprite_model::color::Rgb;
use gridsprite_model::diagnostic::{Code, Diagnostic, Diagnostics, Level};
use gridsprite_model::display::Display;
use gridsprite_model::map::{Cells, Maps};
use gridsprite_model::name::Name;
use gridsprite_model::source::Span;
use gridsprite_model::sprite::Frame;

use self::loss::{Loss, Panel, Portion};
use super::input::CheckInput;
use crate::config::output::Layout;
use crate::resolve::color::ResolvedColor;
use crate::resolve::output::baked_for;
use crate::resolve::project::Project;
use crate::resolve::theme::Theme;

pub(super) fn check(input: &CheckInput<'_>, diagnostics: &mut Diagnostics) {
    check_as_if(input.project, input.themes, &ResolvedColor::typed, diagnostics);
}

/// Lists the displays that some of a project's art goes to, and that have few enough colours for a
/// choice of inks to leave it blank.
pub fn displays_at_risk(project: &Project) -> Vec<Display> {
    let mut displays: Vec<Display> = Vec::new();
    for panel in project.groups.iter().flat_map(|group| panels(project, group)) {
        if panel.merges_colors() && !displays.contains(&panel.display) {
            displays.push(panel.display);
        }
    }
    displays
}

/// Runs the check as if each ink had the colour that `typed` gives it.
pub fn check_as_if(
    project: &Project,
    themes: &[Theme],
    typed: &dyn Fn(&ResolvedColor) -> Rgb,
    diagnostics: &mut Diagnostics,
) {
    for asset in project.assets() {
        let (group, families) = match asset {
            Asset::Sprites(group) => (group, sprites_and_frames(group)),
            Asset::Maps(tiles, maps) => (tiles, maps_and_layers(tiles, maps)),
            Asset::Font(_) | Asset::Strings(_) => continue,
        };
        let appearances = appearances(project, themes, typed, group);
        for family in families {
            // Report each sprite or map once, however many of its frames or layers are blank.
            let mut findings =
                family.iter().filter_map(|set| worst_finding(set, group, &appearances));
            diagnostics.extend(findings.next());
        }
    }
}

/// A set of frames, at least one of which must show something.
struct FrameSet<'a> {
    name: &'a Name,
    scope: FrameScope<'a>,
    frames: Vec<&'a Frame>,
}

/// The part of a sprite or map that a [`FrameSet`] covers.
#[derive(Clone, Copy)]
enum FrameScope<'a> {
    Whole,
    Frame(usize),
    Layer(&'a Name),
}

/// Lists each sprite, followed by its frames if it has several.
fn sprites_and_frames(group: &SpriteGroup) -> Vec<Vec<FrameSet<'_>>> {
    let mut families: Vec<Vec<FrameSet<'_>>> = Vec::new();
    for sprite in &group.sprites {
        let name = &sprite.name;
        let mut family = vec![FrameSet {
            name,
            scope: FrameScope::Whole,
            frames: sprite.frames.iter().collect(),
        }];
        if sprite.frames.len() > 1 {
            for (number, frame) in sprite.frames.iter().enumerate() {
                family.push(FrameSet {
                    name,
                    scope: FrameScope::Frame(number),
                    frames: vec![frame],
                });
            }
        }
        families.push(family);
    }
    families
}

/// Lists each map, followed by its visible layers, as the tiles that they show.
fn maps_and_layers<'a>(group: &'a SpriteGroup, maps: &'a Maps) -> Vec<Vec<FrameSet<'a>>> {
    let pictures = |tiles: &BTreeSet<usize>| -> Vec<&'a Frame> {
        let steps = tiles.iter().flat_map(|&tile| &maps.tiles[tile].frames);
        steps.map(|&(frame, _)| &group.sprites[0].frames[frame]).collect()
    };
    let mut families: Vec<Vec<FrameSet<'a>>> = Vec::new();
    for map in &maps.maps {
        let name = &map.info.name;
        let mut family: Vec<FrameSet<'a>> = Vec::new();
        let mut of_map: BTreeSet<usize> = BTreeSet::new();
        for planes in map.planes.chunk_by(|one, next| one.layer.is(&next.layer)) {
            let mut of_layer: BTreeSet<usize> = BTreeSet::new();
            for plane in planes.iter().filter(|plane| plane.is_visible) {
                if let Cells::Tiles(cells) = &plane.cells {
                    of_layer.extend(cells.pixels().iter().flatten().map(|cell| cell.tile()));
                }
            }
            family.push(FrameSet {
                name,
                scope: FrameScope::Layer(&planes[0].layer),
                frames: pictures(&of_layer),
            });
            of_map.extend(of_layer);
        }
        family.insert(0, FrameSet { name, scope: FrameScope::Whole, frames: pictures(&of_map) });
        families.push(family);
    }
    families
}

/// How a group looks in one skin and one theme, on one panel.
struct GroupOnPanel<'a> {
    theme: &'a Theme,
    inks: Vec<Option<Rgb>>,
    panel: Panel,
}

fn appearances<'a>(
    project: &Project,
    themes: &'a [Theme],
    typed: &dyn Fn(&ResolvedColor) -> Rgb,
    group: &SpriteGroup,
) -> Vec<GroupOnPanel<'a>> {
    let distinct = if group.follows_theme() { themes.len() } else { 1 };
    let mut appearances: Vec<GroupOnPanel<'a>> = Vec::new();
    for panel in panels(project, group) {
        for theme in themes.iter().take(distinct) {
            for skin in 0..group.skins().len() {
                let inks = theme.inks(group, skin).iter().map(|ink| ink.as_ref().map(typed));
                let has_known_background = theme.has_background_for(group, skin);
                let panel = Panel { has_known_background, ..panel };
                appearances.push(GroupOnPanel { theme, inks: inks.collect(), panel });
            }
        }
    }
    appearances
}

/// Lists the panels that a group appears on: the project's, and a one-bit panel if an output's
/// layout is always for one.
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
        // Arduboy2 draws through the mask. Other baked bytes are copied straight to the panel.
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

/// Returns the first error in any appearance of these frames, or else the first warning.
fn worst_finding(
    set: &FrameSet<'_>,
    group: &SpriteGroup,
    appearances: &[GroupOnPanel<'_>],
) -> Option<Diagnostic> {
    let portion =
        if matches!(set.scope, FrameScope::Whole) { Portion::Whole } else { Portion::OneOfSeveral };
    let mut warning: Option<Diagnostic> = None;
    for appearance in appearances {
        let Some(loss) = Loss::find(&set.frames, portion, &appearance.inks, appearance.panel)
        else {
            continue;
        };
        if loss.level() == Level::Error {
            return Some(report(loss, set, group, appearance));
        }
        warning.get_or_insert_with(|| report(loss, set, group, appearance));
    }
    warning
}

fn report(
    loss: Loss,
    set: &FrameSet<'_>,
    group: &SpriteGroup,
    appearance: &GroupOnPanel<'_>,
) -> Diagnostic {
    let name = set.name;
    let (what, span): (String, &Span) = match set.scope {
        FrameScope::Whole => (format!("`{name}`"), &name.span),
        FrameScope::Frame(number) => (format!("frame {number} of `{name}`"), &name.span),
        FrameScope::Layer(layer) => (format!("layer `{layer}` of `{name}`"), &layer.span),
    };
    let display = appearance.panel.display;
    let message = match loss {
        Loss::TooFaint => {
            format!("{what} is too faint for the alpha that is kept, so nothing is left of it")
        }
        Loss::Flat(shown) | Loss::Unlit(shown, _) => {
            let theme = match group.values.origin {
                ValueSource::Image(_) => String::new(),
                ValueSource::Legend | ValueSource::Slots(_) | ValueSource::Own(_) => {
                    format!("in {}, ", appearance.theme.name)
                }
            };
            format!(
                "{theme}{} leaves {what} blank: every pixel that it draws shows as {shown}",
                display.name
            )
        }
    };
    let mut help = advice(loss, group, display);
    if display == Display::MONO && matches!(loss, Loss::Unlit(..)) {
        let setting = group.name.span.setting("display", "\"bw\"");
        help += &format!(". For e-paper, whose blank is white, set {setting}");
    }
    Diagnostic::error(Code::Blank, span, message).at_level(loss.level()).help(help)
}

fn advice(loss: Loss, group: &SpriteGroup, display: Display) -> String {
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
            let blank = match display.pigments() {
                Some(_) if display == Display::DMG => "the lightest shade",
                Some(_) => "bare paper",
                None => "an unlit pixel",
            };
            let or_invert = if is_one_bit { format!(", {invert}") } else { String::new() };
            format!(
                "that is {blank}, as a baked transparent one is; draw it in another colour, or set {tint}{or_invert} or {matte}. In a manifest, a contrast rule's `on` can say what it is drawn on"
            )
        }
    }
}
