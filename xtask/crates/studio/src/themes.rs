//! Answers the Themes view: its pictures and roles, the picker's shading, and edits to palettes.

mod add;
mod blanks;
mod breach;
mod chart;
mod edit;
mod fix;
mod lock;
mod overview;
mod owners;
mod picker;
mod shading;
pub(crate) mod subject;

use std::path::PathBuf;

use serde::Deserialize;

use self::chart::Position;
use self::edit::{NewColor, Target};
use self::subject::Subject;
use crate::workspace::{Answer, Workspace};

#[derive(Deserialize)]
#[serde(tag = "action", rename_all = "kebab-case", rename_all_fields = "camelCase")]
pub(crate) enum Action {
    /// Draws every scene in one theme and one scene in every theme, and lists the theme's colours.
    Show(overview::Question),
    /// Finds the role or slot that drew each pixel of a scene.
    Owners {
        theme: String,
        scene: String,
    },
    /// Shades the picker's colours around a position, or else around the target's present colour.
    Shade {
        target: Target,
        at: Option<Position>,
        with_plane: bool,
    },
    /// Gives the target another colour, or another slot.
    Recolor {
        target: Target,
        to: NewColor,
    },
    Lock {
        theme: String,
        subject: Subject,
        locked: bool,
    },
    /// Does what `check --fix` does.
    Fix,
    /// Adds a theme that starts as a copy of another.
    New {
        theme: String,
        name: String,
    },
    /// Finds ways to adopt a dropped palette, each with the edits that would.
    Placings {
        file: PathBuf,
        like: String,
        name: Option<String>,
        nudge: bool,
    },
}

impl Action {
    pub fn answer(self, workspace: &Workspace<'_>) -> Answer {
        match self {
            Self::Show(question) => overview::show(workspace, &question),
            Self::Owners { theme, scene } => owners::find(workspace, &theme, &scene),
            Self::Shade { target, at, with_plane } => {
                picker::shade(workspace, &target, at, with_plane)
            }
            Self::Recolor { target, to } => edit::recolor(workspace, &target, &to),
            Self::Lock { theme, subject, locked } => lock::set(workspace, &theme, &subject, locked),
            Self::Fix => fix::run(workspace),
            Self::New { theme, name } => add::heir(workspace, &theme, &name),
            Self::Placings { file, like, name, nudge } => {
                add::placings(workspace, &file, &like, name.as_deref(), nudge)
            }
        }
    }
}
