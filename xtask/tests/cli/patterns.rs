//! Tests that file patterns find all the art, and nothing else.

use crate::image_files::rgba_png;
use crate::preview::RED;
use crate::project::Project;

fn sprites(project: &Project, pattern: &str) -> Vec<String> {
    let manifest = format!(
        "version = 1\npalettes = 'palettes/day.toml'\nsprites = [{{ name = 'g', files = '{pattern}' }}]\n\
         outputs = [{{ format = 'bin', path = 'out' }}]"
    );
    project.write("assets.toml", manifest).run("gen").exits(0);
    let index: serde_json::Value = serde_json::from_str(&project.read("out/index.json")).unwrap();
    let sprites = index["groups"][0]["sprites"].as_array().unwrap();
    sprites.iter().map(|sprite| sprite["name"].as_str().unwrap().to_owned()).collect()
}

#[test]
fn stars_take_every_glyph_and_no_clutter() {
    let project = Project::small();
    for name in ["a.txt", "~.txt", "é.txt", "deep/b.txt"] {
        project.write(&format!("font/{name}"), "1");
    }
    for name in ["desktop.ini", "Thumbs.db", ".DS_Store", "~$a.txt", "a.txt~", ".git/c.txt"] {
        project.write(&format!("font/{name}"), "[not art]");
    }
    for pattern in ["font/**", "font/**/*.txt", "font\\**\\?.TXT"] {
        assert_eq!(sprites(&project, pattern), ["a", "b", "~", "é"], "{pattern}");
    }
    assert_eq!(sprites(&project, "font/*"), ["a", "~", "é"]);
}

#[test]
#[cfg(unix)]
fn a_linked_folder_is_searched() {
    let project = Project::small();
    project.write("font/a.txt", "1").write("shared/more/b.txt", "1");
    std::os::unix::fs::symlink("../shared", project.path("font/linked")).unwrap();
    assert_eq!(sprites(&project, "font/**/*.txt"), ["a", "b"]);
}

#[test]
fn backslashes_that_toml_takes_as_escapes_get_a_hint() {
    for pattern in [r"art\items\*.txt", r"art\tiles.txt"] {
        Project::small()
            .edit("assets.toml", "art/*.txt", pattern)
            .run("gen")
            .exits(1)
            .says("write `/`");
    }
}

#[test]
fn convert_expands_a_pattern_that_the_shell_did_not() {
    let project = Project::empty();
    for name in ["art/a.png", "art/b.PNG", "art/[c].png"] {
        project.write(name, rgba_png(1, &[RED]));
    }
    project.run("convert art/?.png -o out --format bin").exits(0);
    assert_eq!(Vec::from_iter(project.files("out").into_keys()), ["a.bin", "b.bin"]);
    project.run("convert art/[c].png -o c.bin").exits(0);
    project.run("convert art/*.png -o one.bin").exits(2).says("several inputs");
    project
        .run("convert art/*.gif -o out/ --format bin")
        .exits(1)
        .says("no file matches `art/*.gif`");
}
