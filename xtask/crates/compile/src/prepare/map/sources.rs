//! Opens each picture that a group's maps use once, and applies its colour key and colour profile.

use std::collections::HashMap;
use std::path::PathBuf;

use gridsprite_import::map::{ImageRef, Stretch};
use gridsprite_model::color::Rgb;
use gridsprite_model::diagnostic::{Code, Diagnostic};
use gridsprite_model::name::Name;
use gridsprite_model::pixmap::{Area, Size};
use gridsprite_model::raster::Raster;
use gridsprite_model::source::{Span, Spanned, path_name};
use gridsprite_model::transform::alpha::key;

use crate::config::group::GroupConfig;
use crate::files::Files;
use crate::prepare::profile::{FoundProfile, PaletteColors};
use crate::prepare::remove_key;

/// Decodes a picture without converting its colours, and finds its colour profile.
type Decode<'a> = dyn Fn(&Spanned<PathBuf>) -> Result<(Raster, FoundProfile), Diagnostic> + 'a;

/// How a picture's file is read.
pub struct OpenPicture<'a> {
    pub files: &'a dyn Files,
    pub decode: &'a Decode<'a>,
    pub palette: &'a PaletteColors,
}

/// A rectangle of an opened picture.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(super) struct PictureArea {
    pub picture: usize,
    pub area: Area,
    pub stretch: Option<Stretch>,
}

impl PictureArea {
    /// Returns the size at which it is drawn.
    pub fn size(self) -> Size {
        self.stretch.map_or(self.area.size, |stretch| stretch.size)
    }

    pub fn scaled_to(self, size: Size, keeps_aspect: bool) -> Self {
        if self.size() == size {
            return self;
        }
        Self { stretch: Some(Stretch::fitting(self.size(), size, keeps_aspect)), ..self }
    }
}

pub(super) struct PictureCache<'a> {
    config: &'a GroupConfig,
    open: OpenPicture<'a>,
    numbers: HashMap<(PathBuf, Option<Rgb>), usize>,
    /// The pictures, named by path, since two folders may hold files of the same name.
    pub opened: Vec<(Name, Raster)>,
    pub warnings: Vec<Diagnostic>,
}

impl<'a> PictureCache<'a> {
    pub fn new(config: &'a GroupConfig, open: OpenPicture<'a>) -> Self {
        Self { config, open, numbers: HashMap::new(), opened: Vec::new(), warnings: Vec::new() }
    }

    pub fn part(&mut self, picture: &ImageRef) -> Result<PictureArea, Diagnostic> {
        let number = self.number(picture)?;
        let (name, raster) = &self.opened[number];
        let area = picture.area.unwrap_or(Area::whole(raster.size()));
        if !area.fits_in(raster.size()) {
            let message = format!("`{name}` is {}, so it has no {area}", raster.size());
            return Err(Diagnostic::error(Code::Map, &picture.path.span, message));
        }
        Ok(PictureArea { picture: number, area, stretch: picture.stretch })
    }

    /// Returns a picture's index in `opened`, and opens it if it is new.
    fn number(&mut self, picture: &ImageRef) -> Result<usize, Diagnostic> {
        // Two maps can reach one picture by different paths.
        let path =
            self.open.files.real_path(&picture.path).unwrap_or_else(|_| picture.path.value.clone());
        if let Some(&known) = self.numbers.get(&(path.clone(), picture.key)) {
            return Ok(known);
        }
        let name = Span::file(&picture.path).with(path_name(&picture.path));
        let (mut raster, profile) = (self.open.decode)(&picture.path)?;
        match (picture.key, &self.config.key) {
            (Some(color), _) => key(&mut raster, color),
            (None, Some(asked)) => {
                self.warnings.extend(remove_key(&name, std::slice::from_mut(&mut raster), asked))
            }
            (None, None) => {}
        }
        let used = [(0, Area::whole(raster.size()))];
        self.open.palette.convert_others(std::slice::from_mut(&mut raster), &used, profile)?;
        self.numbers.insert((path, picture.key), self.opened.len());
        self.opened.push((name, raster));
        Ok(self.opened.len() - 1)
    }
}
