//! Tests which design files in the palette folder count as palettes.

use serde_json::Value;

use super::adobe::{aco, ase};
use super::tokens::{MATERIAL, base16_lines};
use crate::project::Project;

fn palette_names(project: &Project) -> Vec<String> {
    let listed: Value =
        serde_json::from_str(&project.run("palette --json").exits(0).stdout).unwrap();
    listed.as_array().unwrap().iter().map(|it| it["name"].as_str().unwrap().to_owned()).collect()
}

fn design_files() -> [(&'static str, Vec<u8>); 6] {
    [
        ("a.tokens.json", r##"{ "red": { "$type": "color", "$value": "#F00" } }"##.into()),
        ("b.json", MATERIAL.into()),
        ("c.css", ":root { color-scheme: dark; --red: #F00 }".into()),
        ("d.yaml", base16_lines(16, |key, color| format!("{key}: '{color}'")).into()),
        ("e.ase", ase(&[("red", "RGB ", &[1.0, 0.0, 0.0])])),
        ("f.aco", aco(1, &[("", [0, 0xFFFF, 0, 0, 0])])),
    ]
}

#[test]
fn each_format_is_a_palette_and_a_base() {
    let project = Project::small();
    for (name, bytes) in design_files() {
        project.write(&format!("palettes/{name}"), bytes);
    }
    project.write("palettes/heir.toml", "extends = 'a.tokens.json'\nslots.red = '#E00'");
    assert_eq!(palette_names(&project), ["a", "b", "c", "d", "Day", "e", "f", "heir", "Night"]);
    assert_eq!(project.colors("heir"), ["#EE0000"]);
    project.edit("palettes/a.tokens.json", "} }", "}, }");
    project.run("palette").exits(1).says("a.tokens.json:1:");
}

#[test]
fn files_of_other_kinds_are_ignored() {
    let project = Project::small();
    for (name, bytes) in [
        ("package.json", &br##"{ "colors": ["#FF0000"] }"##[..]),
        ("terminal.json", br##"{ "schemes": [{ "primary": "#FF0000" }] }"##),
        ("broken.json", b"{ \xFF"),
        ("sizes.tokens.json", br#"{ "gap": { "$type": "number", "$value": 4 } }"#),
        ("page.css", b":root { --red: #F00 } p { color: var(--red) }"),
        ("sizes.css", b":root { --gap: 4px }"),
        ("empty.css", b""),
        ("ci.yml", b"jobs: ["),
        ("sprite.ase", b"\x80\0\0\0\xE0\xA5\x01\0"),
        ("lexer.tokens", b"PLUS=1\n"),
    ] {
        project.write(&format!("palettes/{name}"), bytes);
    }
    assert_eq!(palette_names(&project), ["Day", "Night"]);
    project.run("gen --stamp stamp --depfile deps").exits(0);
    assert!(!project.read("deps").contains("package.json"));
}

#[test]
fn an_export_or_a_file_of_tokens_beside_its_palette_is_not_another_palette() {
    let project = Project::small();
    project.write("palettes/night.ase", ase(&[("red", "RGB ", &[1.0, 0.0, 0.0])]));
    project.run("palette Day -o palettes/day.css").exits(0);
    project.write("palettes/brand.css", ":root { --sky: #0000F0; --veil: #0008 }");
    project.write(
        "palettes/dusk.toml",
        "extends = 'Day'\ntokens = './brand.css'\nslots.blue = '{sky}'",
    );
    assert_eq!(palette_names(&project), ["Day", "dusk", "Night"]);
}
