//! Takes a project's snapshots, and draws how they differ from those that are stored.

use gridsprite_compile::output_file::OutputFile;
use gridsprite_compile::resolve::theme::Theme;
use gridsprite_model::raster::Raster;

use super::album::Album;
use super::stems::Stems;
use super::subject::Subject;
use crate::render::canvas::{Canvas, TooLarge};
use crate::render::sheet;

/// What was stored under a file's name, if anything was.
pub type Stored<'a> = &'a dyn Fn(&str) -> Option<StoredFile>;

pub struct StoredFile {
    pub bytes: Vec<u8>,
    /// Its pixels, if it is a picture that can be read.
    pub picture: Option<Raster>,
}

pub struct Snapshots {
    pub files: Vec<OutputFile>,
    /// Before, after and difference, of those that are not as they were stored, if asked for.
    pub changes: Vec<OutputFile>,
}

struct Camera<'a> {
    stored: Stored<'a>,
    stems: Stems,
    files: Vec<OutputFile>,
    /// Where changes go, if they are to be shown.
    album: Option<Album>,
}

/// Each theme has its `table`, its sheet, and a picture of the board and of each screen.
pub fn take(
    subject: &Subject<'_>,
    table: impl Fn(&Theme) -> String,
    stored: Stored<'_>,
    shows_changes: bool,
) -> Result<Snapshots, TooLarge> {
    let mut camera = Camera {
        stored,
        stems: Stems::default(),
        files: Vec::new(),
        album: shows_changes.then(Album::default),
    };
    for theme in &subject.project.themes {
        let name = &theme.name;
        camera.text(&format!("{name}-table"), table(theme));
        camera.picture(&format!("{name}-sheet"), sheet::whole(subject.project, theme).draw()?)?;
        if let Some(board) = subject.board(theme)? {
            camera.picture(&format!("{name}-board"), board)?;
        }
        for screen in subject.screens(theme) {
            let title = screen.title().replace(", ", "-");
            camera.picture(&format!("{name}-screen-{title}"), screen.draw()?)?;
        }
    }
    Ok(Snapshots { files: camera.files, changes: camera.album.unwrap_or_default().files })
}

impl Camera<'_> {
    fn text(&mut self, name: &str, text: String) {
        let stem = self.stems.add(name);
        let file = |name: String, bytes: Vec<u8>| OutputFile {
            is_text: true,
            ..OutputFile::binary(name, bytes)
        };
        let name = format!("{stem}.txt");
        if let Some(album) = &mut self.album {
            let before = (self.stored)(&name).map(|stored| stored.bytes).unwrap_or_default();
            if !str::from_utf8(&before).is_ok_and(|before| before.lines().eq(text.lines())) {
                album.files.push(file(format!("{stem}-after.txt"), text.clone().into_bytes()));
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
            // The same pixels can be compressed in many ways, so a file that has them stays.
            Some(stored) if before.as_ref() == Some(&after) => stored.bytes,
            _ => {
                let bytes = after.to_png(1)?;
                if let Some(album) = &mut self.album {
                    album.illustrate(&stem, || Ok([before, Some(after)]));
                }
                bytes
            }
        };
        self.files.push(OutputFile::binary(name, bytes));
        Ok(())
    }
}
