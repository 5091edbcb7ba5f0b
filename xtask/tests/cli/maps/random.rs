//! Makes seeded Tiled maps that use everything that changes a picture: tiles of any size, flips,
//! offsets and image layers.

use std::fmt::Write;

use fastrand::Rng;

use crate::image_files::rgba_png;
use crate::preview::{BLACK, BLUE, RED, WHITE};
use crate::project::Project;

pub struct RandomMap<'a> {
    pub project: &'a Project,
    pub rng: Rng,
    /// The prefix of the map's file names.
    pub name: String,
    /// How many colours the art has: black, and up to three more.
    pub colors: usize,
    /// Whether nothing may lie left of the origin, or above it.
    pub starts_at_origin: bool,
}

impl RandomMap<'_> {
    /// Writes `NAME.tmx` and its pictures.
    pub fn write(&mut self) {
        let cell = [(8, 8), (16, 16), (6, 4), (5, 5)][self.rng.usize(..4)];
        let (tilesets, tiles) = self.tilesets(cell);
        let (columns, rows) = (self.rng.usize(3..9), self.rng.usize(3..7));
        let mut layers = String::new();
        for number in 0..self.rng.usize(1..5) {
            let mut attributes =
                format!("name='l{number}' visible='{}'", u8::from(self.rng.u8(..8) > 0));
            if self.rng.u8(..3) == 0 {
                let least = if self.starts_at_origin { 0 } else { -9 };
                write!(
                    attributes,
                    " offsetx='{}' offsety='{}'",
                    self.rng.i32(least..9),
                    self.rng.i32(least..9)
                )
                .unwrap();
            }
            if self.rng.u8(..6) == 0 {
                let size = (self.rng.usize(3..30), self.rng.usize(3..30));
                let image = self.image(&format!("l{number}"), size);
                write!(
                    layers,
                    "<imagelayer {attributes} repeatx='{}'>{image}</imagelayer>",
                    self.rng.u8(..2)
                )
                .unwrap();
                continue;
            }
            let mut pick = |_| match self.rng.u8(..4) {
                0 => "0".to_owned(),
                _ => (tiles[self.rng.usize(..tiles.len())] | self.rng.u32(..8) << 29).to_string(),
            };
            let cells: Vec<String> = (0..columns * rows).map(&mut pick).collect();
            let data = format!("<data encoding='csv'>{}</data>", cells.join(","));
            write!(layers, "<layer {attributes} width='{columns}' height='{rows}'>{data}</layer>")
                .unwrap();
        }
        let order = ["right-down", "right-up", "left-down", "left-up"][self.rng.usize(..4)];
        let size = format!(
            "width='{columns}' height='{rows}' tilewidth='{}' tileheight='{}'",
            cell.0, cell.1
        );
        let map = format!(
            "<map orientation='orthogonal' renderorder='{order}' {size}>{tilesets}{layers}</map>"
        );
        self.project.write(&format!("{}.tmx", self.name), map);
    }

    /// Writes the tilesets' pictures, and returns the tilesets' XML and the global ID of each tile.
    /// Only the first tileset is sure to fit the cells.
    fn tilesets(&mut self, cell: (usize, usize)) -> (String, Vec<u32>) {
        let (mut text, mut tiles) = (String::new(), Vec::new());
        for number in 0..self.rng.u32(1..4) {
            let is_odd = number > 0 && self.rng.u8(..3) == 0;
            let (width, height) =
                if is_odd { (self.rng.usize(2..20), self.rng.usize(2..20)) } else { cell };
            let offset = if is_odd { self.rng.i32(-4..4) } else { 0 };
            let (margin, spacing) = (self.rng.usize(..3), self.rng.usize(..3));
            let image = self.image(
                &format!("t{number}"),
                (2 * margin + 3 * width + 2 * spacing, 2 * margin + height),
            );
            let steps = "<frame tileid='2' duration='100'/><frame tileid='0' duration='50'/>";
            let first = 1 + 10 * number;
            write!(
                text,
                "<tileset firstgid='{first}' tilewidth='{width}' tileheight='{height}' margin='{margin}' spacing='{spacing}'>\
                 <tileoffset x='{offset}' y='{offset}'/>{image}<tile id='1'><animation>{steps}</animation></tile></tileset>"
            )
            .unwrap();
            tiles.extend(first..first + 3);
        }
        (text, tiles)
    }

    fn image(&mut self, name: &str, (width, height): (usize, usize)) -> String {
        let choices = &[0, BLACK, WHITE, RED, BLUE][self.rng.usize(..2)..=self.colors];
        let pixels: Vec<u32> =
            (0..width * height).map(|_| choices[self.rng.usize(..choices.len())]).collect();
        let file = format!("{}-{name}.png", self.name);
        self.project.write(&file, rgba_png(width as u32, &pixels));
        format!("<image source='{file}' width='{width}' height='{height}'/>")
    }
}
