//! Tile maps, from each kind of file to each output.

mod collision;
mod editors;
mod faults;
mod grids;
mod ldtk;
mod objects;
mod outputs;
mod programs;
mod properties;
mod random;
mod references;
mod review;
mod worlds;

use serde_json::Value;

use crate::image_files::rgba_png;
use crate::preview::{BLACK, BLUE, Picture, RED, WHITE};
use crate::project::Project;

const LETTERS: [(char, u32); 5] = [('K', BLACK), ('W', WHITE), ('R', RED), ('B', BLUE), ('.', 0)];

/// A PNG of rows of those letters, with spaces between them.
fn png(rows: &str) -> Vec<u8> {
    let color = |letter| LETTERS.iter().find(|(known, _)| *known == letter).unwrap().1;
    let pixels: Vec<u32> = rows.chars().filter(|letter| *letter != ' ').map(color).collect();
    rgba_png(rows.split(' ').next().unwrap().len() as u32, &pixels)
}

/// A map's preview, in the same form.
fn drawn(project: &Project, arguments: &str) -> String {
    let picture = Picture::of(project, &format!("--map {arguments}"));
    let letter =
        |pixel: &u32| LETTERS.iter().find(|(_, known)| known == pixel).map_or('?', |found| found.0);
    let rows = picture.pixels.chunks(picture.width).map(|row| row.iter().map(letter).collect());
    rows.collect::<Vec<String>>().join(" ")
}

/// Three tiles of 2 x 2: one with no symmetry, a blue one, and one that is nearly all transparent.
const SHEET: &str = "KWBBR. RBBB..";
const TILESET: &str = r#"<tileset firstgid="1" name="set" tilewidth="2" tileheight="2"><image source="sheet.png"/></tileset>"#;

/// One group, `g`, of these files, with `bin` for an output.
fn project_of(files: &str) -> Project {
    let project = Project::empty();
    let manifest = format!(
        "version = 1\noutputs = [{{ format = 'bin', path = 'out' }}]\n\
         [[maps]]\nname = 'g'\nfiles = '{files}'\ncolors = 15\n"
    );
    project.write("assets.toml", manifest).write("sheet.png", png(SHEET));
    project
}

/// With a map `m` that is this many cells wide and one high.
fn tiled(width: usize, body: &str) -> Project {
    let project = project_of("m.tmx");
    let size = format!(r#"width="{width}" height="1" tilewidth="2" tileheight="2""#);
    project.write(
        "m.tmx",
        format!("<map orientation=\"orthogonal\" {size}>\n{TILESET}\n{body}\n</map>"),
    );
    project
}

fn layer(name: &str, attributes: &str, cells: &[u32]) -> String {
    let csv: Vec<String> = cells.iter().map(u32::to_string).collect();
    let size = format!(r#"width="{}" height="1""#, cells.len());
    format!(
        r#"<layer name="{name}" {size} {attributes}><data encoding="csv">{}</data></layer>"#,
        csv.join(",")
    )
}

/// Gives the tileset of the map `m` these children.
fn add_to_tileset(project: &Project, children: &str) {
    project.edit("m.tmx", "</tileset>", &format!("{children}</tileset>"));
}

/// Returns what `index.json` says of each object of the first map.
fn objects_of(project: &Project) -> Vec<Value> {
    index(project)["maps"][0]["objects"].as_array().unwrap().clone()
}

/// What `index.json` says of the last group.
fn index(project: &Project) -> Value {
    project.run("gen").exits(0);
    let whole: Value = serde_json::from_str(&project.read("out/index.json")).unwrap();
    whole["groups"].as_array().unwrap().last().unwrap().clone()
}
