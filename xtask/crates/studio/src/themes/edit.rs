//! Turns the colour that the picker works on into an edit of one line, and makes that edit.
//!
//! The edit is always in the file of the theme's own palette. What the palette inherits gets an
//! override there, so its base and its siblings stay as they are.

use std::sync::Arc;

use gridsprite_compile::resolve::color::ResolvedColor;
use gridsprite_compile::resolve::project::Project;
use gridsprite_compile::suggest::edit::{Edit, EditKind};
use gridsprite_compile::suggest::fix::{Fix, NewValue};
use gridsprite_model::asset::{SpriteGroup, ValueSource};
use gridsprite_model::color::Rgb;
use gridsprite_model::diagnostic::{Code, Diagnostic, Diagnostics, Level};
use gridsprite_model::palette::Slot;
use gridsprite_model::source::Span;
use gridsprite_review::autofix::pending::PendingEdits;
use serde::Deserialize;

use super::subject::{Subject, find_theme};
use crate::workspace::{Answer, Workspace};

/// What the picker changes.
#[derive(Deserialize)]
pub(crate) struct Target {
    pub theme: String,
    pub subject: Subject,
    /// If true, a role gets a colour of its own. Otherwise the slot that it leads to changes, for
    /// everything that uses the slot.
    pub alone: bool,
}

#[derive(Deserialize)]
#[serde(rename_all = "kebab-case")]
pub(crate) enum NewColor {
    /// Any spelling that a palette file takes.
    Color(String),
    /// Points a role at this slot.
    Slot(u8),
}

impl Target {
    pub fn color(&self, project: &Project) -> Result<ResolvedColor, Diagnostic> {
        self.subject.resolve(project, find_theme(project, &self.theme)?)
    }

    /// Returns the edit that gives the target a new colour. `color` is from [`Self::color`].
    pub fn edit<'a>(
        &self,
        color: &'a ResolvedColor,
        project: &Project,
    ) -> Result<Edit<'a>, Diagnostic> {
        if self.alone && can_go_alone(color, project) {
            return repoint(color);
        }
        Edit::in_own_palette(color, EditKind::Recolor).ok_or_else(|| foreign(color))
    }
}

/// Returns true if a colour is a role that now takes its value from elsewhere, and need not.
pub(super) fn can_go_alone(color: &ResolvedColor, project: &Project) -> bool {
    let own_step = color.lookup_steps().find(|step| step.role.is_some());
    own_step.is_some_and(|step| step.span != *color.defined_at()) && !project.draws_only_slots()
}

/// Returns the edit that points a role elsewhere.
pub(super) fn repoint(color: &ResolvedColor) -> Result<Edit<'_>, Diagnostic> {
    let Some(step) = color.lookup_steps().find(|step| step.role.is_some()) else {
        let message = "only a role can be pointed at a slot";
        return Err(Diagnostic::error(Code::Value, color.defined_at(), message));
    };
    Edit::in_own_palette(color, EditKind::Repoint(step)).ok_or_else(|| foreign(color))
}

pub(super) fn foreign(color: &ResolvedColor) -> Diagnostic {
    let message =
        format!("`{}` is another tool's file, which is never edited", color.palette.file());
    Diagnostic::error(Code::Overwrite, &color.palette.name.span, message)
        .help("make a new theme from this one, and change that")
}

fn parse_color(text: &str) -> Result<Rgb, Diagnostic> {
    Rgb::parse(text).ok_or_else(|| {
        let message = format!("`{text}` is not a colour");
        Diagnostic::error(Code::Value, &Span::argument("COLOR", text), message)
            .help("write #RRGGBB, #RGB or an opaque CSS colour such as oklch(60% 0.1 250)")
    })
}

pub(super) fn recolor(workspace: &Workspace<'_>, target: &Target, to: &NewColor) -> Answer {
    let project = workspace.open()?;
    let color = target.color(&project)?;
    let fix = match *to {
        NewColor::Color(ref text) => {
            Fix { edit: target.edit(&color, &project)?, value: NewValue::Color(parse_color(text)?) }
        }
        NewColor::Slot(slot) => {
            let edit = repoint(&color)?;
            if usize::from(slot) >= edit.palette().slots.len() {
                let message = format!("palette `{}` has no slot {slot}", edit.palette().name);
                return Err(Diagnostic::error(Code::Missing, edit.line(), message).into());
            }
            Fix { edit, value: NewValue::Slot(Slot(slot)) }
        }
    };
    let mut pending = PendingEdits::new(Arc::clone(&workspace.files));
    pending.apply(&fix, &project)?;
    workspace.answer_edit(&pending.overlay)
}

/// Names an image that is matched to the very colour which an edit would change. No other colour
/// can then take its place, until the image is redrawn.
pub(super) fn image_that_holds(
    workspace: &Workspace<'_>,
    edit: &Edit<'_>,
    project: &Project,
) -> Option<String> {
    let is_matched = |group: &SpriteGroup| {
        let mut frames = group.sprites.iter().flat_map(|sprite| &sprite.frames);
        matches!(group.values.origin, ValueSource::Legend | ValueSource::Slots(_))
            && frames.any(|frame| frame.source.is_some())
    };
    project.groups.iter().find(|group| is_matched(group))?;
    // Many keys decide what an image is matched to, so the surest way to know is to try.
    let Rgb([red, green, blue]) = edit.target.typed();
    let other = NewValue::Color(Rgb([red ^ 0x55, green ^ 0x55, blue ^ 0x55]));
    let mut pending = PendingEdits::new(Arc::clone(&workspace.files));
    pending.apply(&Fix { edit: edit.clone(), value: other }, project).ok()?;
    let mut diagnostics = Diagnostics::default();
    pending.open(workspace.manifest, workspace.progress, &mut diagnostics);
    let is_unmatched = |it: &&Diagnostic| it.code() == "color" && it.level() == Level::Error;
    Some(diagnostics.iter().find(is_unmatched)?.file().to_owned())
}
