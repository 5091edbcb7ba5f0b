//! Tests that an interrupted run leaves no file half written, and that the next run finishes the
//! job.

use std::process::Stdio;

use crate::project::Project;

/// Returns a project whose outputs are out of date. The new sprite takes 4 KiB as bytes, so only the
/// second output, which is source code, is larger than the limit on file size that these tests set.
fn outdated() -> Project {
    let project = Project::small();
    project.edit(
        "assets.toml",
        "[[outputs]]",
        "[[outputs]]\nformat = 'bin'\npath = 'out'\n[[outputs]]",
    );
    project.run("gen").exits(0);
    project.write("art/new.txt", format!("{}\n", "ox".repeat(64)).repeat(128));
    project
}

fn assert_next_run_recovers(project: &Project) {
    project.run("gen").exits(0);
    project.run("gen --check").exits(0);
    let names: Vec<String> = project.files("out").into_keys().collect();
    assert_eq!(
        names,
        [".gridsprite-files", "assets.rs", "gridsprite_runtime.rs", "index.json", "things.bin"]
    );
}

#[test]
fn a_kill_in_the_middle_of_a_write_changes_no_output() {
    let project = outdated();
    let before = project.files("out");
    // Exceeding the limit on file size kills the process, and does so at a known byte.
    project.run_in_shell("ulimit -c 0; ulimit -f 16; \"$0\" gen; test $? -gt 128").exits(0);
    let after = project.files("out");
    assert!(after.len() > before.len(), "it was not killed while writing");
    assert!(before.iter().all(|(name, bytes)| after[name] == *bytes));
    assert_next_run_recovers(&project);
}

#[test]
fn what_any_killed_command_staged_is_cleared_by_the_next() {
    let project = Project::chess();
    project.run("preview big.png --scale 4").exits(0);
    for command in
        ["convert big.png -o o/ --format c", "preview o/p.png --scale 8", "report o/r.html"]
    {
        project.write("o/mine", "");
        let staged = || {
            project
                .files("o")
                .into_keys()
                .filter(|name| name.starts_with(".gridsprite-tmp"))
                .count()
        };
        project
            .run_in_shell(&format!("ulimit -c 0; ulimit -f 16; \"$0\" {command}; test $? -gt 128"))
            .exits(0);
        assert_eq!(staged(), 1, "{command}");
        project.run("palette Slate -o o/slate.hex").exits(0);
        assert_eq!(staged(), 0, "{command}");
    }
}

#[test]
fn a_live_run_keeps_what_it_staged() {
    let project = Project::small();
    project.write("o/.gridsprite-tmp-1-0", "staged");
    let folder = std::fs::File::open(project.path("o")).unwrap();
    folder.lock_shared().unwrap();
    project.run("preview o/p.png").exits(0);
    assert_eq!(project.read("o/.gridsprite-tmp-1-0"), "staged");
}

#[test]
fn a_full_disk_is_an_error_that_leaves_no_trace() {
    let project = outdated();
    let before = project.files("out");
    project
        .run_in_shell("trap '' XFSZ; ulimit -f 16; \"$0\" gen")
        .exits(1)
        .says("cannot write `out/assets.rs`");
    assert_eq!(project.files("out"), before);
    assert_next_run_recovers(&project);
}

#[test]
fn runs_at_once_all_succeed() {
    let project = outdated();
    for _ in 0..3 {
        std::fs::remove_dir_all(project.path("out")).unwrap();
        let runs =
            [(); 6].map(|()| project.command("").arg("gen").stderr(Stdio::null()).spawn().unwrap());
        assert!(runs.map(|mut run| run.wait().unwrap().success()) == [true; 6]);
        project.run("gen --check").exits(0);
    }
}

#[test]
fn a_closed_pipe_is_no_failure() {
    let project = outdated();
    for arguments in ["gen", "check --table", "preview -", "palette --json", "completions bash"] {
        let (reader, writer) = std::io::pipe().unwrap();
        drop(reader);
        let mut command = project.command("");
        command.args(arguments.split(' ')).stdout(writer.try_clone().unwrap()).stderr(writer);
        assert_eq!(command.status().unwrap().code(), Some(0), "{arguments}");
    }
}

#[test]
fn a_leftover_is_removed_only_if_gridsprite_wrote_it() {
    let project = outdated();
    project.write("out/assets.rs", "// Mine now.").write("out/things.bin", "mine");
    project.edit("assets.toml", "format = \"rust\"\npath = \"out\"", "format = 'c'\npath = 'out'");
    project
        .edit("assets.toml", "'bin'", "'bin'\nprefix = 'a'")
        .run("gen")
        .exits(0)
        .says("Kept out/assets.rs");
    project.edit("assets.toml", "prefix = 'a'", "prefix = 'b'").run("gen").exits(0);
    let names: Vec<String> = project.files("out").into_keys().skip(1).collect();
    assert_eq!(
        names,
        [
            "assets.h",
            "assets.rs",
            "b_index.json",
            "b_things.bin",
            "gridsprite-runtime.h",
            "things.bin"
        ]
    );
    assert_eq!(
        [project.read("out/assets.rs"), project.read("out/things.bin")],
        ["// Mine now.", "mine"]
    );
}
