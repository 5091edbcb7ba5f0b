//! Tests where the cache's folder is, how large it grows, and that no state of it affects a run.

use std::fs::{self, File};
use std::path::PathBuf;
use std::process::Stdio;
use std::time::Duration;

use super::{ENTRIES, Outcome, command, entries, misses_of_gen, set_age, with_photo};

const DAY: Duration = Duration::from_secs(24 * 60 * 60);

#[test]
fn a_damaged_entry_is_a_miss_and_is_replaced() {
    let project = with_photo("colors = 4");
    let expected = Outcome::cached(&project).succeeds();
    let paths: Vec<PathBuf> = entries(&project).into_keys().collect();
    let sound: Vec<Vec<u8>> = paths.iter().map(|path| fs::read(path).unwrap()).collect();
    assert_eq!(paths.len(), 3);
    for damage in ["emptied", "cut short", "longer", "flipped", "another entry"] {
        for (index, path) in paths.iter().enumerate() {
            let mut bytes = sound[index].clone();
            let middle = bytes.len() / 2;
            match damage {
                "emptied" => bytes.clear(),
                "cut short" => bytes.truncate(middle),
                "longer" => bytes.push(0),
                "flipped" => bytes[middle] ^= 1,
                _ => bytes.clone_from(&sound[(index + 1) % sound.len()]),
            }
            fs::write(path, bytes).unwrap();
        }
        Outcome::cached(&project).assert_is(&expected, damage);
        assert!(paths.iter().map(|path| fs::read(path).unwrap()).eq(sound.clone()), "{damage}");
    }

    // A sound outline leads to the pixels, which are then the only thing that is wrong.
    let (largest, bytes) = paths.iter().zip(&sound).max_by_key(|(_, bytes)| bytes.len()).unwrap();
    let (start, end) = bytes.split_at(bytes.len() / 2);
    fs::write(largest, [start, &vec![0xFF; end.len()]].concat()).unwrap();
    Outcome::cached(&project).assert_is(&expected, "half white");
}

#[test]
fn a_cache_that_cannot_be_written_fails_no_run() {
    let project = with_photo("colors = 4");
    let expected = Outcome::cached(&project).succeeds();
    let paths: Vec<PathBuf> = entries(&project).into_keys().collect();
    // Permissions would not stop root, but a folder in a file's place stops anyone.
    for path in &paths {
        fs::remove_file(path).unwrap();
        fs::create_dir(path).unwrap();
    }
    Outcome::cached(&project).assert_is(&expected, "folders as entries");
    assert_eq!(Vec::from_iter(entries(&project).into_keys()), paths, "a staged file is left");

    fs::remove_dir_all(project.path("cache")).unwrap();
    project.write("cache", "mine");
    Outcome::cached(&project).assert_is(&expected, "a file as the folder");
    assert_eq!(project.read("cache"), "mine");
}

#[test]
fn several_projects_can_share_it_at_once() {
    let projects = ["colors = 4", "colors = 4", "colors = 8", "bpp = 16"].map(with_photo);
    let shared = projects[0].path("cache");
    let runs = projects.each_ref().map(|project| {
        let mut command = command(project, "gen");
        command.env("GRIDSPRITE_CACHE", &shared).stderr(Stdio::null()).spawn().unwrap()
    });
    for (project, mut run) in projects.iter().zip(runs) {
        assert!(run.wait().unwrap().success());
        assert!(project.files("out") == Outcome::uncached(project).files);
    }
    assert_eq!(entries(&projects[0]).len(), 4);
    assert_eq!(misses_of_gen(&projects[0], "afterwards"), 0);
}

#[test]
fn past_its_limit_it_evicts_what_was_used_longest_ago_and_only_its_own_files() {
    let project = with_photo("colors = 4");
    misses_of_gen(&project, "first");
    let in_use: Vec<PathBuf> = entries(&project).into_keys().collect();
    in_use.iter().for_each(|path| set_age(path, 100 * DAY));
    // A hit makes them the newest again.
    Outcome::cached(&project).succeeds();

    // These files are sparse, so they take no room.
    let add = |name: &str, days: u32| {
        let path = project.path(name);
        File::create(&path).unwrap().set_len(30 << 20).unwrap();
        set_age(&path, days * DAY);
        path
    };
    let old = Vec::from_iter(
        (1..=20).map(|days| add(&format!("{ENTRIES}/{days:032x}.gridsprite"), days)),
    );
    let theirs = [
        format!("cache/{:032x}.gridsprite", 1),
        format!("{ENTRIES}/{:032x}.png", 1),
        format!("{ENTRIES}/notes.gridsprite"),
    ];
    let theirs = theirs.map(|name| add(&name, 200));
    Outcome::cached(project.edit("assets.toml", "= 4", "= 8")).succeeds();

    // It makes room for 64 of its 512 MiB.
    let kept: Vec<bool> = old.iter().map(|path| path.exists()).collect();
    assert_eq!(kept, [&[true; 14][..], &[false; 6]].concat());
    assert!(in_use.iter().chain(&theirs).all(|path| path.exists()));
}

#[test]
fn among_the_art_it_is_not_taken_for_art() {
    let project = with_photo("bpp = 16");
    let expected = Outcome::uncached(project.edit("assets.toml", "art/*", "art/**/*")).succeeds();
    for _ in 0..2 {
        let outcome =
            Outcome::of(&project, command(&project, "gen").env("GRIDSPRITE_CACHE", "art"));
        outcome.assert_is(&expected, "in `art`");
    }
    assert_eq!(project.read("art/.gridsprite-cache/.gitignore"), "*\n");
}

#[cfg(target_os = "linux")]
#[test]
fn by_default_it_is_with_the_users_other_caches() {
    let project = with_photo("bpp = 16");
    for (xdg, folder) in [(None, "home/.cache/gridsprite"), (Some("xdg"), "xdg/gridsprite")] {
        let mut command = command(&project, "gen");
        // An empty variable counts as none.
        command.env("GRIDSPRITE_CACHE", "").env("HOME", project.path("home"));
        command
            .env_remove("XDG_CACHE_HOME")
            .envs(xdg.map(|it| ("XDG_CACHE_HOME", project.path(it))));
        Outcome::of(&project, &mut command).succeeds();
        assert_eq!(super::entries_in(&project.path(folder)).len(), 2, "{folder}");
    }
}
