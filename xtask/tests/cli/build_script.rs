//! Runs the library from a `build.rs`, under cargo itself.

use std::process::Command;

use crate::project::{Project, Run, repository};

#[test]
#[ignore = "builds the library again, without its default features: `.ci/run install`"]
fn cargo_builds_watches_and_shows_the_diagnostics() {
    let project = Project::small();
    project.edit("assets.toml", "[[outputs]]\nformat = \"rust\"\npath = \"out\"\n", "");
    let manifest = format!(
        "[package]\nname = 'scripted'\nedition = '2024'\n[workspace]\n[dependencies]\nembedded-graphics = '0.8'\n\
         [build-dependencies]\ngridsprite = {{ path = {:?}, default-features = false }}\n",
        repository().join("xtask")
    );
    project
        .write("Cargo.toml", manifest)
        .write("Cargo.lock", std::fs::read(repository().join("Cargo.lock")).unwrap());
    project.write(
        "build.rs",
        "fn main() -> Result<(), gridsprite::Diagnostics> { gridsprite::build(\"assets.toml\") }",
    );
    project.write(
        "src/main.rs",
        "mod assets { include!(concat!(env!(\"OUT_DIR\"), \"/assets.rs\")); }
        fn main() { print!(\"{}\", include_str!(concat!(env!(\"OUT_DIR\"), \"/assets.rs\")).matches(\"Sprite<Skin> =\").count()); }",
    );
    let cargo = |arguments: &[&str]| {
        let mut cargo = Command::new(env!("CARGO"));
        cargo.args(arguments).arg("--offline").current_dir(project.path(""));
        Run::of(cargo.env("CARGO_TARGET_DIR", env!("CARGO_TARGET_TMPDIR")))
    };
    assert_eq!(cargo(&["run"]).exits(0).stdout, "1");
    assert!(!cargo(&["run"]).exits(0).stderr.contains("Compiling"));
    let tree = cargo(&["tree"]).exits(0).says("askama").stdout;
    assert!(!["clap", "anstream", "indicatif"].iter().any(|name| tree.contains(name)), "{tree}");

    project.write("art/new.txt", "o\n\noo\n");
    assert_eq!(
        cargo(&["run"]).exits(0).says("warning[frame-size]").says("art/new.txt:3:1").stdout,
        "2"
    );
    project.append("palettes/night.toml", "blue = 1");
    cargo(&["run"]).exits(101).says("error[syntax]").says("palettes/night.toml:5:1");
}
