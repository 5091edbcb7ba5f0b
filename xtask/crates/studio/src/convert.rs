//! Answers the Convert view: what was dropped, which controls apply to it, what it converts to,
//! and how it joins the project.
//!
//! The page sends its [`Settings`]. They become a [`Command`], which holds exactly what
//! would be typed after `gridsprite convert`. The result, the line to copy and the table for the
//! manifest are all made from that one value, so they cannot disagree.

mod add;
mod command;
mod dropped;
mod form;
mod library;
pub(crate) mod palette;
mod preview;
mod remark;
mod result;
mod settings;
mod source;

use std::path::PathBuf;

use serde::Deserialize;

use self::command::Command;
use self::settings::Settings;
use crate::workspace::{Answer, Workspace};

#[derive(Deserialize)]
#[serde(tag = "action", rename_all = "kebab-case", rename_all_fields = "camelCase")]
pub(crate) enum Action {
    /// Says what each dropped file is for.
    Sort,
    /// Says whether the dropped files have a font, or a picture that is no palette.
    HasArt,
    /// Draws an input as it was saved, and suggests the flags to start it with.
    Source { input: PathBuf },
    /// Lists the displays, the libraries, and a control for each flag that applies.
    Form { settings: Settings },
    /// Converts. A font writes `text`. Large files come only if they are asked for `in_full`.
    Run { settings: Settings, text: String, in_full: bool },
    /// Puts the input in the project, with a table in the manifest.
    Add { settings: Settings },
}

impl Action {
    pub fn answer(self, workspace: &Workspace<'_>) -> Answer {
        match self {
            Self::Sort => Ok(dropped::sort(&workspace.dropped)),
            Self::HasArt => Ok(dropped::has_art(workspace).into()),
            Self::Source { input } => source::show(workspace, &input),
            Self::Form { settings } => {
                Ok(form::of(workspace, &Command::new(workspace, &settings)?))
            }
            Self::Run { settings, text, in_full } => {
                result::run(workspace, &Command::new(workspace, &settings)?, &text, in_full)
            }
            Self::Add { settings } => add::run(workspace, &Command::new(workspace, &settings)?),
        }
    }
}
