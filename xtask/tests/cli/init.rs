//! Tests `init` and the shell completions.

#[cfg(unix)]
mod programs;
mod schemas;

use crate::project::Project;

const TEMPLATES: [&str; 6] = ["sprites", "tiles", "lvgl", "arduino", "epaper", "micropython"];

fn started(template: &str) -> Project {
    let project = Project::empty();
    project.run(&format!("init --template {template}")).exits(0);
    project
}

#[test]
fn a_new_project_works_as_it_stands() {
    let project = Project::empty();
    project.run("init my/game").exits(0);
    for arguments in
        [&["check", "--deny-warnings"][..], &["gen"], &["preview", "sheet.png", "Night"]]
    {
        project.run_in("my/game", arguments).exits(0);
    }
    assert!(project.read("my/game/generated/assets.rs").contains("14 x 12, 4 frames"));
}

#[test]
fn it_writes_nothing_if_any_file_is_in_the_way() {
    let project = Project::empty();
    project.write("art/coin.txt", "mine").run("init").exits(1).says("`art/coin.txt` exists");
    assert_eq!(Vec::from_iter(project.files("")), [("art/coin.txt".into(), b"mine".into())]);
}

#[test]
fn completions_know_the_commands_and_flags() {
    for shell in ["bash", "zsh", "fish", "powershell"] {
        Project::empty()
            .run(&format!("completions {shell}"))
            .exits(0)
            .says("convert")
            .says("deny-warnings");
    }
}

#[test]
fn every_template_passes_its_checks() {
    for template in TEMPLATES {
        started(template).run("check --deny-warnings").exits(0);
    }
}

#[test]
fn a_build_that_does_not_run_gen_finds_its_sources_there() {
    for template in ["tiles", "arduino", "epaper", "micropython"] {
        started(template).run("gen --check").exits(0);
    }
}
