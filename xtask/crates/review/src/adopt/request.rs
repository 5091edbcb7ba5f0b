//! Holds what the user asked to adopt, and opens the project that it is for.

use std::path::Path;
use std::sync::Arc;

use gridsprite_compile::files::Files;
use gridsprite_compile::pipeline::Progress;
use gridsprite_compile::resolve::project::Project;
use gridsprite_compile::resolve::theme::Theme;
use gridsprite_compile::resolve::theme_palettes::ThemePalettes;
use gridsprite_model::diagnostic::{Code, Diagnostic, Diagnostics};
use gridsprite_model::name::Name;
use gridsprite_model::palette::Palette;

use super::destination::Destination;
use super::held::HeldRole;

pub struct AdoptRequest<'a> {
    pub files: Arc<dyn Files>,
    pub manifest: &'a Path,
    /// The path of the palette to adopt. `source` is its content.
    pub file: &'a Path,
    pub source: &'a Palette,
    /// The palette whose look to keep. `None` means the project's default palette.
    pub like: Option<Name>,
    pub name: Name,
    pub held: Vec<HeldRole>,
    /// Allows colours to change, if they cannot pass as they are or would look much worse.
    pub may_nudge: bool,
}

impl AdoptRequest<'_> {
    /// Opens the project as it is before the palette is added, and resolves the model theme.
    pub(super) fn open(
        &self,
        destination: &Destination,
        progress: &dyn Progress,
        diagnostics: &mut Diagnostics,
    ) -> Option<(Project, Theme)> {
        let pending = destination.pending(self.files.clone());
        // Errors in other themes are ignored. The adopted file often has some itself, if it is
        // already in the palette folder.
        let mut faults = Diagnostics::default();
        let project = pending.open(self.manifest, progress, &mut faults);
        let like = project.as_ref().and_then(|project| self.model_theme(project, &mut faults));
        let opened = project.filter(|project| project.can_be_shown(&faults)).zip(like);
        if opened.is_none() {
            diagnostics.extend(faults.iter().cloned());
        }
        opened
    }

    /// Resolves the theme whose look is to be kept.
    fn model_theme(&self, project: &Project, diagnostics: &mut Diagnostics) -> Option<Theme> {
        if !project.has_palettes {
            let message = "this project has no palette, so there is no look to keep";
            let help = "put the file in its palette folder as it is";
            diagnostics.push(Diagnostic::error(Code::Missing, &project.span, message).help(help));
            return None;
        }
        let palette: Arc<Palette> = match &self.like {
            Some(name) => project.palettes.find(name, diagnostics)?,
            None => project.default_palette.clone()?,
        };
        project.theme_of(ThemePalettes::single(&palette), diagnostics)
    }
}
