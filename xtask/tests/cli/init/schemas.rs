//! Tests the JSON Schemas, as an editor finds and applies them.

use std::path::Path;
use std::process::Command;

use super::{TEMPLATES, started};
use crate::project::{Project, Run, repository};

#[test]
fn each_manifest_and_palette_points_at_what_schema_prints() {
    for template in TEMPLATES {
        let project = started(template);
        for name in project.files("").into_keys() {
            let kind = match name.as_str() {
                "assets.toml" => "manifest",
                _ if name.starts_with("palettes/") => "palette",
                _ => continue,
            };
            let text = project.read(&name);
            let link = text.lines().next().unwrap().strip_prefix("#:schema ").expect(&name);
            let schema = Path::new(&name).with_file_name(link);
            let printed = project.run(&format!("schema {kind}")).exits(0).stdout;
            assert_eq!(project.read(schema.to_str().unwrap()), printed);
        }
    }
}

/// Checks a project with Taplo, the checker behind VS Code's Even Better TOML.
fn taplo(project: &Project) -> Run {
    let mut command = Command::new("taplo");
    command.args(["check", "--colors", "never", "assets.toml", "palettes/*.toml"]);
    Run::of(command.current_dir(project.path("")))
}

#[test]
#[ignore = "needs Taplo: `.ci/run templates`"]
fn an_editor_accepts_the_templates_and_this_repository() {
    for template in TEMPLATES {
        taplo(&started(template)).exits(0);
    }
    let project = started("sprites");
    let own = |name: &str| std::fs::read_to_string(repository().join(name)).unwrap();
    project.write("assets.toml", format!("#:schema schemas/manifest.json\n{}", own("assets.toml")));
    for name in ["pr32", "slate", "gb"].map(|name| format!("palettes/{name}.toml")) {
        project.write(&name, format!("#:schema ../schemas/palette.json\n{}", own(&name)));
    }
    taplo(&project).exits(0);
}

#[test]
#[ignore = "needs Taplo: `.ci/run templates`"]
fn an_editor_refuses_what_gridsprite_would() {
    for (file, right, wrong) in [
        ("assets.toml", "version = 1", "version = 2"),
        ("assets.toml", "legend =", "legends ="),
        ("assets.toml", "frame_ms = 120", "frame_ms = 0"),
        ("assets.toml", "frame_ms = 120", "dither = 'floyd'"),
        ("assets.toml", "size = [96, 54]", "size = [96]"),
        ("assets.toml", "at = [3, 3]", "on = [3, 3]"),
        ("assets.toml", "sky = \"sky\"", "sky = 256"),
        ("assets.toml", "path = \"generated\"", ""),
        ("palettes/day.toml", "#211C31", "#211C3"),
        ("palettes/night.toml", "extends", "extend"),
    ] {
        let project = started("sprites");
        project.edit(file, right, wrong).run("check").exits(1);
        taplo(&project).exits(1).says(file);
    }
}
