//! Tests that the cache is used, and that it never changes what a run writes or says.
//!
//! A miss always writes its entry. So a run that leaves every entry's time alone has only had hits.

mod commands;
mod folder;
mod keys;

use std::collections::BTreeMap;
use std::fs::{self, File};
use std::path::{Path, PathBuf};
use std::process::Command;
use std::time::{Duration, SystemTime};

use crate::image_files::rgba_png;
use crate::project::{Project, Run};

/// Where the entries are, in a project whose commands come from [`command`].
const ENTRIES: &str = "cache/.gridsprite-cache";
/// The size of a photo: just large enough to be cached.
const WIDTH: u32 = 520;
const HEIGHT: u32 = 490;
/// This leaves enough pixels for their reduction to be cached too.
const RESIZE: &str = "resize = [250, 200]\nfit = 'stretch'\nfilter = 'nearest'";
const PALETTE: &str = "000000\nFFFFFF\nC03020\n2040C0\n";

/// Makes the pixels of a photo, which are smooth gradients. Each `number` gives another.
fn photo_pixels(number: u32) -> Vec<u32> {
    let pixel = |index: u32| {
        let (x, y) = (index % WIDTH, index / WIDTH);
        u32::from_be_bytes([x / 24 * 11, y / 24 * 12, 20 + number * 40, 255].map(|it| it as u8))
    };
    (0..WIDTH * HEIGHT).map(pixel).collect()
}

pub fn photo(number: u32) -> Vec<u8> {
    rgba_png(WIDTH, &photo_pixels(number))
}

/// Makes a project with one photo, in a group that is resized and has these further keys.
pub fn with_photo(keys: &str) -> Project {
    let project = Project::empty();
    project.write("art/a.png", photo(0)).write("palettes/day.hex", PALETTE);
    set_keys(&project, &format!("{RESIZE}\n{keys}"));
    project
}

fn set_keys(project: &Project, keys: &str) {
    let output = "outputs = [{ format = 'rust', path = 'out' }]";
    let group = format!("[[sprites]]\nname = 'photos'\nfiles = 'art/*'\n{keys}\n");
    project.write("assets.toml", format!("version = 1\n{output}\n{group}"));
}

/// Makes a command whose cache is the project's own.
pub fn command(project: &Project, arguments: &str) -> Command {
    let mut command = project.command("");
    command.args(arguments.split_whitespace()).env("GRIDSPRITE_CACHE", "cache");
    command
}

/// All that a user sees of a `gen`.
#[derive(PartialEq)]
struct Outcome {
    is_success: bool,
    messages: String,
    files: BTreeMap<String, Vec<u8>>,
}

impl Outcome {
    /// Runs a command that generates into `out`, which it empties first.
    fn of(project: &Project, command: &mut Command) -> Self {
        fs::remove_dir_all(project.path("out")).ok();
        fs::create_dir(project.path("out")).unwrap();
        let output = command.output().unwrap();
        let messages = String::from_utf8([output.stdout, output.stderr].concat()).unwrap();
        Self { is_success: output.status.success(), messages, files: project.files("out") }
    }

    fn cached(project: &Project) -> Self {
        Self::of(project, &mut command(project, "gen"))
    }

    fn uncached(project: &Project) -> Self {
        Self::of(project, &mut command(project, "gen --no-cache"))
    }

    #[track_caller]
    fn succeeds(self) -> Self {
        assert!(self.is_success && !self.files.is_empty(), "{}", self.messages);
        self
    }

    #[track_caller]
    fn assert_is(&self, expected: &Self, case: &str) {
        assert_eq!(self.messages, expected.messages, "{case}");
        assert!(self == expected, "the outputs differ: {case}");
    }
}

/// Lists the entries in a cache's folder, each with its modification time.
fn entries_in(folder: &Path) -> BTreeMap<PathBuf, SystemTime> {
    let paths = fs::read_dir(folder).into_iter().flatten().map(|file| file.unwrap().path());
    let entries = paths.filter(|path| path.extension().is_some_and(|it| it == "gridsprite"));
    entries.map(|path| (path.clone(), path.metadata().unwrap().modified().unwrap())).collect()
}

pub fn entries(project: &Project) -> BTreeMap<PathBuf, SystemTime> {
    entries_in(&project.path(ENTRIES))
}

fn set_age(path: &Path, age: Duration) {
    let file = File::options().write(true).open(path).unwrap();
    file.set_modified(SystemTime::now() - age).unwrap();
}

/// Counts the entries that `run` writes or replaces.
pub fn count_misses(project: &Project, run: impl FnOnce()) -> usize {
    // Some file systems keep times in whole seconds.
    entries(project).keys().for_each(|path| set_age(path, Duration::from_secs(10)));
    let before = entries(project);
    run();
    entries(project).iter().filter(|&(path, time)| before.get(path) != Some(time)).count()
}

/// Asserts that `gen` does what it does with no cache, and counts the entries that it writes.
#[track_caller]
fn misses_of_gen(project: &Project, case: &str) -> usize {
    let expected = Outcome::uncached(project).succeeds();
    count_misses(project, || Outcome::cached(project).assert_is(&expected, case))
}

#[test]
fn an_edit_to_a_palette_redoes_only_what_is_matched_to_it() {
    // A photo has two entries, and its choice of colours has a third.
    for (keys, at_first, after_edit) in [
        ("bpp = 16", 2, 0),
        ("bpp = 16\ncompress = 'rle'", 4, 0),
        ("colors = 8", 3, 0),
        ("colors = 8\ndither = 'atkinson'", 3, 0),
        ("dither = 'floyd-steinberg'", 3, 0),
        ("match = 'nearest'", 3, 1),
        ("match = 'nearest'\ndither = 'bayer'", 3, 1),
    ] {
        let project = with_photo(keys);
        assert_eq!(misses_of_gen(&project, keys), at_first, "{keys}");
        assert_eq!(misses_of_gen(&project, keys), 0, "{keys}");
        project.edit("palettes/day.hex", "C03020", "20C030");
        assert_eq!(misses_of_gen(&project, keys), after_edit, "{keys}");
    }
}

#[test]
fn warnings_and_errors_are_the_same_in_every_run() {
    let mut soft = photo_pixels(0);
    soft[..2 * WIDTH as usize].fill(0x1020_3080);
    for (keys, file, finding) in [
        ("bpp = 16\nkey = '#FF00FF'", photo(0), "warning[alpha]"),
        ("bpp = 16\ntransparent = true", photo(0), "warning[alpha]"),
        ("bpp = 16\ntransparent = false", rgba_png(WIDTH, &soft), "is partly transparent"),
        ("", photo(0), "first at (0, 0) once resized"),
        ("bpp = 16\nsize = [9, 9]", photo(0), "is 250 x 200, not 9 x 9"),
    ] {
        let project = with_photo(keys);
        let expected = Outcome::uncached(project.write("art/a.png", file));
        assert!(expected.messages.contains(finding), "{}", expected.messages);
        for _ in 0..2 {
            Outcome::cached(&project).assert_is(&expected, keys);
        }
    }
}

#[test]
fn a_small_project_and_no_cache_leave_nothing_behind() {
    for project in [Project::chess(), Project::starter()] {
        Run::of(&mut command(&project, "gen")).exits(0);
        assert!(!project.path("cache").exists());
    }
    let project = with_photo("colors = 4");
    Outcome::uncached(&project).succeeds();
    assert!(!project.path("cache").exists());
}
