//! Takes a project's snapshots, and draws how they differ from those that are stored.

use gridsprite_compile::output_file::OutputFile;
use gridsprite_compile::resolve::theme::Theme;
use gridsprite_model::raster::Raster;

use super::comparison::{ComparisonImages, FileStems};
use super::measured::MeasuredProject;
use crate::render::board::BoardFigure;
use crate::render::canvas::{Canvas, TooLarge};
use crate::render::sheet;

/// Looks up the stored snapshot that has a file name.
pub(crate) type Stored<'a> = &'a dyn Fn(&str) -> Option<StoredFile>;

pub struct StoredFile {
    pub bytes: Vec<u8>,
    /// The decoded pixels, if the file is a readable picture.
    pub picture: Option<Raster>,
}

pub struct Snapshots {
    pub files: Vec<OutputFile>,
    /// Before, after and difference files for the snapshots that changed, if they were asked for.
    pub changes: Vec<OutputFile>,
}

struct Collector<'a> {
    stored: Stored<'a>,
    stems: FileStems,
    files: Vec<OutputFile>,
    /// Collects the changes, if they are to be shown.
    changes: Option<ComparisonImages>,
}

/// Takes each theme's snapshots: its `table`, its contact sheet, the board in each set of pieces,
/// and each screen.
pub fn take(
    measured: &MeasuredProject<'_>,
    table: impl Fn(&Theme) -> String,
    stored: Stored<'_>,
    shows_changes: bool,
) -> Result<Snapshots, TooLarge> {
    let mut collector = Collector {
        stored,
        stems: FileStems::default(),
        files: Vec::new(),
        changes: shows_changes.then(ComparisonImages::default),
    };
    for theme in &measured.project.themes {
        let name = &theme.name;
        collector.text(&format!("{name}-table"), table(theme));
        collector
            .picture(&format!("{name}-sheet"), sheet::whole(measured.project, theme).draw()?)?;
        for board in BoardFigure::all(measured.project, measured.view(theme)) {
            let set = if board.has_default_set() { "" } else { &format!("-{}", board.set.name) };
            collector.picture(&format!("{name}-board{set}"), board.draw()?)?;
        }
        for screen in measured.screens(theme) {
            let title = screen.title().replace(", ", "-");
            collector.picture(&format!("{name}-screen-{title}"), screen.draw()?)?;
        }
    }
    Ok(Snapshots { files: collector.files, changes: collector.changes.unwrap_or_default().files })
}

impl Collector<'_> {
    fn text(&mut self, name: &str, text: String) {
        let stem = self.stems.add(name);
        let file = |name: String, bytes: Vec<u8>| OutputFile {
            is_text: true,
            ..OutputFile::binary(name, bytes)
        };
        let name = format!("{stem}.txt");
        if let Some(changes) = &mut self.changes {
            let before = (self.stored)(&name).map(|stored| stored.bytes).unwrap_or_default();
            if !str::from_utf8(&before).is_ok_and(|before| before.lines().eq(text.lines())) {
                changes.files.push(file(format!("{stem}-after.txt"), text.clone().into_bytes()));
            }
        }
        self.files.push(file(name, text.into_bytes()));
    }

    fn picture(&mut self, name: &str, after: Canvas) -> Result<(), TooLarge> {
        let stem = self.stems.add(name);
        let name = format!("{stem}.png");
        let stored = (self.stored)(&name);
        let before =
            stored.as_ref().and_then(|stored| stored.picture.as_ref()).map(Canvas::of_raster);
        let bytes = match stored {
            // The same pixels can be compressed in many ways, so keep a stored file that matches.
            Some(stored) if before.as_ref() == Some(&after) => stored.bytes,
            _ => {
                let bytes = after.to_png(1)?;
                if let Some(changes) = &mut self.changes {
                    changes.illustrate(&stem, || Ok([before, Some(after)]));
                }
                bytes
            }
        };
        self.files.push(OutputFile::binary(name, bytes));
        Ok(())
    }
}
