//! Describes the colour that the picker works on, and shades the colours that it offers.

use std::collections::HashMap;
use std::path::Path;

use gridsprite_compile::files::memory::normalize;
use gridsprite_compile::resolve::color::ResolvedColor;
use gridsprite_compile::resolve::project::Project;
use gridsprite_compile::resolve::theme::Theme;
use gridsprite_compile::suggest::edit::Edit;
use gridsprite_model::color::Rgb;
use serde::Serialize;
use serde_json::{Value, json};

use super::chart::{self, Position};
use super::edit::{self, Target};
use super::shading::Shading;
use super::subject::{find_theme, is_a_roles_color};
use crate::draft::check_inside;
use crate::workspace::{Answer, Workspace};

/// Stands for a cell with no colour, and for a colour that breaks no rule.
const NONE: i32 = -1;

/// Colours as `0xRRGGBB`, and for each the index of the breach that it would cause.
#[derive(Default, Serialize)]
struct Cells {
    colors: Vec<i32>,
    breaches: Vec<i32>,
}

impl Cells {
    fn judged(colors: impl IntoIterator<Item = Option<Rgb>>, shading: &mut Shading<'_>) -> Self {
        // A panel has far fewer colours than a chart has cells.
        let mut verdicts: HashMap<Rgb, Option<usize>> = HashMap::new();
        let mut cells = Self::default();
        for color in colors {
            let breach =
                color.and_then(|it| *verdicts.entry(it).or_insert_with(|| shading.judge(it)));
            cells
                .colors
                .push(color.map_or(NONE, |Rgb([r, g, b])| i32::from_be_bytes([0, r, g, b])));
            cells.breaches.push(breach.map_or(NONE, |index| index as i32));
        }
        cells
    }
}

pub(super) fn shade(
    workspace: &Workspace<'_>,
    target: &Target,
    at: Option<Position>,
    with_plane: bool,
) -> Answer {
    let project = workspace.open()?;
    let theme = find_theme(&project, &target.theme)?;
    let color = target.color(&project)?;
    let edit = target.edit(&color, &project)?;
    check_inside(&normalize(Path::new(edit.file())))?;
    let mut shading = Shading::new(&project, &edit, &target.theme);
    let display = project.display;
    let at = at.unwrap_or_else(|| Position::of(color.typed()));

    let mut reply = reach(&edit, &project, theme);
    if with_plane {
        reply["heldBy"] = json!(edit::image_that_holds(workspace, &edit, &project));
    }
    reply["color"] = json!(color.typed().to_string());
    reply["shown"] = json!(color.shown.to_string());
    reply["breach"] = json!(shading.judge(color.typed()));
    reply["display"] = json!(display.name);
    reply["canGoAlone"] = json!(edit::can_go_alone(&color, &project));
    reply["slots"] = slots(&color, &project, theme);
    if let Some(listed) = display.listed_colors() {
        let swatches = listed.into_iter().map(|color| {
            let shown = display.show(color).to_string();
            json!({ "color": color.to_string(), "shown": shown, "breach": shading.judge(color) })
        });
        reply["swatches"] = swatches.collect();
    } else {
        reply["chart"] = json!({
            "at": at,
            "nearest": display.nominal(at.nearest()).to_string(),
            "columns": chart::COLUMNS,
            "rows": chart::ROWS,
            "mostChroma": at.most_chroma(),
            "plane": with_plane.then(|| Cells::judged(at.plane(display), &mut shading)),
            "strip": Cells::judged(at.strip(display), &mut shading),
        });
    }
    reply["breaches"] = json!(shading.breaches);
    Ok(reply)
}

/// Says which file an edit changes, and which other roles and themes change with it.
fn reach(edit: &Edit<'_>, project: &Project, theme: &Theme) -> Value {
    let is_reached = |other: &&Theme| {
        !other.name.is(&theme.name) && other.all_colors().any(|color| edit.moves(color))
    };
    let roles =
        theme.roles.iter().filter(|role| edit.moves(role) && role.label != edit.target.label);
    json!({
        "file": edit.file(),
        "slot": edit.target.palette_slot().map(|slot| edit.target.palette.describe(slot)),
        "otherRoles": Vec::from_iter(roles.map(ResolvedColor::name)),
        "otherThemes": Vec::from_iter(project.themes.iter().filter(is_reached).map(|it| &*it.name)),
    })
}

/// Lists the slots that a role could be pointed at, each with the breach that it would cause.
fn slots(color: &ResolvedColor, project: &Project, theme: &Theme) -> Value {
    let Ok(edit) = edit::repoint(color) else { return json!([]) };
    let shading = Shading::new(project, &edit, &theme.name);
    let palette = edit.palette();
    if palette.slots.iter().any(|entry| is_a_roles_color(entry, theme)) {
        return json!([]);
    }
    let slots = palette.numbered().map(|(slot, entry)| {
        json!({
            "slot": slot.0,
            "name": palette.describe(slot),
            "shown": project.display.show(*entry.color).to_string(),
            "isTaken": color.is(palette, slot),
            "breach": shading.judge_slot(slot),
        })
    });
    slots.collect()
}
