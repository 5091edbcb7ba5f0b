//! Answers the actions of pixels.

use serde::Deserialize;

use crate::workspace::{Answer, Workspace};

#[derive(Deserialize)]
#[serde(tag = "action", rename_all = "kebab-case")]
pub(crate) enum Action {}

impl Action {
    pub fn answer(self, _: &Workspace<'_>) -> Answer {
        match self {}
    }
}
