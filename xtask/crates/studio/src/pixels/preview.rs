//! Gathers all that the view shows of one grid in colour: its inks, and its real rendering in each
//! skin and theme.

use embedded_graphics::prelude::*;
use gridsprite_compile::resolve::theme::Theme;
use gridsprite_review::render::canvas::{Canvas, TooLarge};
use serde_json::{Value, json};

use super::catalog::{Catalog, GridGroup};
use super::inks::Paints;
use super::sample::Sample;
use super::table::GridName;
use crate::picture::Picture;
use crate::workspace::{Answer, Workspace};

/// The most pixels that are drawn for an animation, and for the other themes. They are drawn again
/// after each stroke, so a large grid does without them.
const PIXEL_BUDGET: usize = 2_000_000;

struct Preview<'a> {
    sample: Sample<'a>,
    theme: &'a Theme,
    skin: usize,
    /// The frames to draw. The first is drawn in every theme.
    frames: &'a [usize],
}

pub(super) fn show(
    workspace: &Workspace<'_>,
    name: &GridName,
    theme: Option<&str>,
    skin: Option<&str>,
    frames: &[usize],
) -> Answer {
    let catalog = Catalog::open(workspace)?;
    let (group, sample) = catalog.find(name)?;
    let skin = skin.and_then(|name| sample.skins().iter().position(|skin| skin.name.is(name)));
    let preview = Preview {
        sample,
        theme: catalog.theme(theme)?,
        skin: skin.unwrap_or(0),
        frames: if frames.is_empty() { &[0] } else { frames },
    };
    Ok(preview.describe(group).map_err(|error| workspace.too_large(&error))?)
}

impl Preview<'_> {
    fn describe(&self, group: &GridGroup) -> Result<Value, TooLarge> {
        let Self { sample, theme, skin, frames } = self;
        let first = self.draw_skins(theme, frames[0])?;
        let area = |canvas: &Canvas| canvas.size().width as usize * canvas.size().height as usize;
        let cost: usize = first.iter().map(area).sum();
        let can_afford = |times: usize| cost.saturating_mul(times) <= PIXEL_BUDGET;

        let mut shown = vec![json!({ "frame": frames[0], "skins": pictures(&first) })];
        for &frame in frames[1..].iter().filter(|_| can_afford(frames.len())) {
            shown.push(
                json!({ "frame": frame, "skins": pictures(&self.draw_skins(theme, frame)?) }),
            );
        }

        // No theme changes a font.
        let all = if sample.skins().is_empty() { &[] } else { &sample.project.themes[..] };
        let mut themes: Vec<Value> = Vec::new();
        for each in all {
            let skins =
                if can_afford(all.len()) { self.draw_skins(each, frames[0])? } else { vec![] };
            themes.push(json!({ "name": each.name.value, "skins": pictures(&skins) }));
        }

        let grounds = sample.grounds(theme).into_iter();
        let grounds = grounds.map(|it| json!({ "name": it.name, "color": it.color.to_string() }));
        Ok(json!({
            "theme": theme.name.value,
            "skin": skin,
            "skins": Vec::from_iter(sample.skins().iter().map(|skin| &skin.name.value)),
            "paints": Paints::new(&group.kind, sample, theme, *skin)?,
            "grounds": Vec::from_iter(grounds),
            "frameMs": sample.frame_ms(),
            "frames": shown,
            "themes": themes,
        }))
    }

    /// Draws a frame in each skin, or once if there are none.
    fn draw_skins(&self, theme: &Theme, frame: usize) -> Result<Vec<Canvas>, TooLarge> {
        let skins = 0..self.sample.skins().len().max(1);
        skins.map(|skin| self.sample.draw(theme, skin, frame)).collect()
    }
}

fn pictures(canvases: &[Canvas]) -> Vec<Picture> {
    canvases.iter().map(Picture::from).collect()
}
