//! Tests that the commands besides `gen`, and the library, use the cache too.

use std::env;
use std::fs;
use std::process::Command;

use super::{command, count_misses, entries_in, with_photo};
use crate::project::Run;

#[test]
fn each_command_that_reads_a_photo_keeps_it_and_finds_it_again() {
    let project = with_photo("bpp = 16");
    let identity = "-c user.name=a -c user.email=a@example.com -c commit.gpgsign=false";
    for arguments in ["init -q", "add .", &format!("{identity} commit -qm first")] {
        Run::of(Command::new("git").args(arguments.split(' ')).current_dir(project.path("")))
            .exits(0);
    }
    for arguments in [
        "check",
        "sizes",
        "preview out/p.png --sprite photos/a",
        "diff -o out",
        "convert art/a.png --resize 40x30 -o out/a.bin",
    ] {
        let run = |flag: &str| {
            fs::remove_dir_all(project.path("out")).ok();
            fs::create_dir(project.path("out")).unwrap();
            let run = Run::of(&mut command(&project, &format!("{arguments} {flag}"))).exits(0);
            (run.stdout, run.stderr, project.files("out"))
        };
        fs::remove_dir_all(project.path("cache")).ok();
        let expected = run("--no-cache");
        for misses in [2, 0] {
            let found = count_misses(&project, || assert!(run("") == expected, "{arguments}"));
            assert_eq!(found, misses, "{arguments}");
        }
    }
}

/// The library reads the environment, so this test runs itself again as its caller.
#[test]
fn the_library_caches_only_in_out_dir_unless_it_is_given_a_folder() {
    const FUNCTION: &str = "LIBRARY_FUNCTION";
    match env::var(FUNCTION).as_deref() {
        Ok("build") => return gridsprite::build("assets.toml").unwrap(),
        Ok(_) => return drop(gridsprite::generate("assets.toml").unwrap()),
        Err(_) => {}
    }
    for (function, variable, folder) in [
        ("build", "", Some("built")),
        ("build", "cache", Some("cache")),
        ("generate", "", None),
        ("generate", "cache", Some("cache")),
    ] {
        let project = with_photo("bpp = 16");
        let mut caller = Command::new(env::current_exe().unwrap());
        caller.arg("cache::commands::the_library_caches").current_dir(project.path(""));
        caller.envs([(FUNCTION, function), ("GRIDSPRITE_CACHE", variable), ("OUT_DIR", "built")]);
        caller.env("HOME", project.path("home")).env_remove("XDG_CACHE_HOME");
        Run::of(&mut caller).exits(0).says("1 passed");
        for place in ["built", "cache"] {
            let found = entries_in(&project.path(place).join(".gridsprite-cache")).len();
            assert_eq!(found, if folder == Some(place) { 2 } else { 0 }, "{function} {variable}");
        }
        assert!(!project.path("home").exists());
    }
}
