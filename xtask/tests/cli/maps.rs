//! Tests tile maps, from each kind of source file to each output.

mod changes;
mod collision;
mod editors;
mod faults;
mod grids;
mod layers;
mod ldtk;
mod markers;
mod objects;
mod outputs;
mod programs;
mod properties;
mod random;
mod references;
mod replacement;
mod review;
mod subpalettes;
mod worlds;

use serde_json::Value;

use crate::art::{letters, png};
use crate::preview::Picture;
use crate::project::Project;

/// Previews a map, and spells the picture as rows of letters.
fn drawn(project: &Project, arguments: &str) -> String {
    letters(&Picture::of(project, &format!("--map {arguments}")))
}

/// Three tiles of 2 x 2: one with no symmetry, a blue one, and one that is nearly all transparent.
const SHEET: &str = "KWBBR. RBBB..";
const TILESET: &str = r#"<tileset firstgid="1" name="set" tilewidth="2" tileheight="2"><image source="sheet.png"/></tileset>"#;

/// Makes a project with one group of maps, `g`, and a `bin` output.
fn project_of(files: &str) -> Project {
    let project = Project::empty();
    let manifest = format!(
        "version = 1\noutputs = [{{ format = 'bin', path = 'out' }}]\n\
         [[maps]]\nname = 'g'\nfiles = '{files}'\ncolors = 15\n"
    );
    project.write("assets.toml", manifest).write("sheet.png", png(SHEET));
    project
}

/// Makes a project with a Tiled map `m`, which is this many cells wide and one high.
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

/// Runs `gen`, and returns the last group's entry in `index.json`.
fn index(project: &Project) -> Value {
    project.run("gen").exits(0);
    let whole: Value = serde_json::from_str(&project.read("out/index.json")).unwrap();
    whole["groups"].as_array().unwrap().last().unwrap().clone()
}
