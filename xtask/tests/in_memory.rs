//! The inner crates need no disk: a project in memory gives what the command gives for its files.

use std::fs;
use std::io::Cursor;
use std::path::{Path, PathBuf};
use std::process::Command;
use std::sync::Arc;

use gridsprite_compile::files::Files;
use gridsprite_compile::files::memory::MemoryFiles;
use gridsprite_compile::files::overlay::Overlay;
use gridsprite_compile::files::recorder::{Dependency, Recorder};
use gridsprite_compile::pipeline;
use gridsprite_model::diagnostic::Diagnostics;
use gridsprite_review::render::sheet;
use image::{ImageFormat, RgbImage};
use tempfile::TempDir;

/// There is no such folder on the disk.
const ROOT: &str = "only/in/memory";

const MANIFEST: &str = "version = 1
default_palette = 'day'
sprites = [
    { name = 'grids', files = ['art/**/*.txt', '!art/old/*'], legend = '.ox', skins.plain = { o = 0, x = 1 } },
    { name = 'images', files = 'art/*.png' },
]
maps = [{ name = 'levels', files = 'maps/*.tmx' }]
fonts = [{ name = 'body', file = 'fonts/body.bdf' }]
outputs = [{ format = 'rust', path = 'rust' }, { format = 'c', path = 'c' }]
";
const MAP: &str = r#"<map orientation="orthogonal" width="2" height="1" tilewidth="1" tileheight="1">
<tileset firstgid="1" source="../tiles/set.tsx"/>
<layer name="ground" width="2" height="1"><data encoding="csv">2,1</data></layer>
</map>"#;
const TILESET: &str =
    r#"<tileset name="set" tilewidth="1" tileheight="1"><image source="sheet.png"/></tileset>"#;
const FONT: &str = "STARTFONT 2.1\nFONTBOUNDINGBOX 3 3 0 0\nCHARS 1\nSTARTCHAR A\nENCODING 65\n\
    DWIDTH 4 0\nBBX 3 3 0 0\nBITMAP\n40\nE0\nA0\nENDCHAR\nENDFONT\n";

const DAY: &str = "slots = { 0 = '#000000', 1 = '#FFFFFF', 2 = '#0000FF', 3 = '#FF0000' }";
const BLACK: [u8; 3] = [0, 0, 0];
const WHITE: [u8; 3] = [255, 255, 255];
const BLUE: [u8; 3] = [0, 0, 255];
const RED: [u8; 3] = [255, 0, 0];

/// Encodes a PNG that is two pixels wide.
fn png(pixels: &[[u8; 3]]) -> Vec<u8> {
    let image = RgbImage::from_raw(2, pixels.len() as u32 / 2, pixels.concat()).unwrap();
    let mut bytes = Cursor::new(Vec::new());
    image.write_to(&mut bytes, ImageFormat::Png).unwrap();
    bytes.into_inner()
}

fn project_files() -> Vec<(&'static str, Vec<u8>)> {
    vec![
        ("assets.toml", MANIFEST.into()),
        ("palettes/day.toml", DAY.into()),
        ("palettes/night.toml", "extends = 'day'\nslots.2 = '#000084'".into()),
        ("palettes/notes.txt", "Not a palette.".into()),
        ("art/toys/kite.txt", ".o.\noxo\n".into()),
        ("art/old/sketch.txt", "?".into()),
        ("art/flag.png", png(&[RED, WHITE, BLUE, BLACK])),
        ("maps/meadow.tmx", MAP.into()),
        ("tiles/set.tsx", TILESET.into()),
        ("tiles/sheet.png", png(&[RED, BLUE])),
        ("fonts/body.bdf", FONT.into()),
    ]
}

fn path(name: &str) -> PathBuf {
    Path::new(ROOT).join(name)
}

fn names(paths: &[PathBuf]) -> Vec<String> {
    let name =
        |path: &PathBuf| path.strip_prefix(ROOT).unwrap().to_str().unwrap().replace('\\', "/");
    paths.iter().map(name).collect()
}

fn in_memory() -> MemoryFiles {
    let mut memory = MemoryFiles::default();
    for (name, bytes) in project_files() {
        memory.insert(&path(name), bytes);
    }
    memory
}

fn on_disk() -> TempDir {
    let folder = tempfile::tempdir().unwrap();
    for (name, bytes) in project_files() {
        save(&folder, name, &bytes);
    }
    folder
}

fn save(folder: &TempDir, name: &str, bytes: &[u8]) {
    let path = folder.path().join(name);
    fs::create_dir_all(path.parent().unwrap()).unwrap();
    fs::write(path, bytes).unwrap();
}

fn run(folder: &TempDir, arguments: &[&str]) {
    let mut command = Command::new(env!("CARGO_BIN_EXE_gridsprite"));
    let output = command.args(arguments).arg("--no-cache").current_dir(folder).output().unwrap();
    assert!(output.status.success(), "{}", String::from_utf8_lossy(&output.stderr));
}

/// Compiles and previews `files`, and compares every byte with what the command writes.
fn assert_same_as_the_command(files: &dyn Files, on_disk: &TempDir) {
    assert!(!Path::new(ROOT).exists());
    let diagnostics = &mut Diagnostics::default();
    let project = pipeline::open(files, &path("assets.toml"), &(), diagnostics).unwrap();
    let folders = pipeline::compile(&project, &(), diagnostics);
    let folders = folders.unwrap_or_else(|| panic!("{diagnostics}"));

    run(on_disk, &["gen"]);
    assert_eq!(folders.len(), 2);
    for (folder, name) in folders.into_iter().zip(["rust", "c"]) {
        let written = on_disk.path().join(name);
        // The command also writes its list of the files.
        assert_eq!(fs::read_dir(&written).unwrap().count(), folder.files.len() + 1);
        for file in folder.files {
            assert!(fs::read(written.join(&file.name)).unwrap() == file.bytes, "{}", file.name);
        }
    }

    run(on_disk, &["preview", "sheet.png", "--sheet"]);
    let theme = project.find_theme(None, diagnostics).unwrap();
    let preview = sheet::whole(&project, &theme).draw().and_then(|canvas| canvas.to_png(1));
    assert!(preview.is_ok_and(|png| png == fs::read(on_disk.path().join("sheet.png")).unwrap()));
}

#[test]
fn a_project_in_memory_compiles_and_previews_as_it_does_on_the_disk() {
    assert_same_as_the_command(&in_memory(), &on_disk());
}

#[test]
fn unsaved_edits_count_as_if_they_were_saved() {
    let (mut overlay, saved) = (Overlay::new(Arc::new(in_memory())), on_disk());
    for (name, bytes) in [
        ("art/toys/kite.txt", "xo".into()),
        ("art/new/star.txt", "o".into()),
        ("palettes/dawn.toml", "extends = 'day'".into()),
        ("tiles/sheet.png", png(&[WHITE, BLACK])),
    ] {
        save(&saved, name, &bytes);
        overlay.edits.insert(&path(name), bytes);
    }
    assert_same_as_the_command(&overlay, &saved);
}

const SOURCES: [&str; 9] = [
    "art/flag.png",
    "art/toys/kite.txt",
    "assets.toml",
    "fonts/body.bdf",
    "maps/../tiles/set.tsx",
    "maps/../tiles/sheet.png",
    "maps/meadow.tmx",
    "palettes/day.toml",
    "palettes/night.toml",
];

#[test]
fn a_run_depends_on_its_sources_and_on_the_folders_where_more_may_appear() {
    let memory = in_memory();
    let recorder = Recorder::new(&memory);
    pipeline::open(&recorder, &path("assets.toml"), &(), &mut Diagnostics::default()).unwrap();
    assert_eq!(names(&recorder.paths(&[Dependency::Source])), SOURCES);
    let folders = recorder.paths(&[Dependency::Folder]);
    assert_eq!(names(&folders), ["art", "art/old", "art/toys", "maps", "palettes"]);
    assert_eq!(recorder.paths(&[Dependency::Missing]), [] as [PathBuf; 0]);
}

#[test]
fn the_sources_are_found_without_loading_and_despite_errors() {
    let mut memory = in_memory();
    for name in ["art/flag.png", "fonts/body.bdf", "palettes/day.toml", "tiles/sheet.png"] {
        memory.insert(&path(name), *b"broken");
    }
    assert_eq!(names(&pipeline::source_paths(&memory, &path("assets.toml"))), SOURCES);

    memory.insert(&path("maps/meadow.tmx"), MAP.replace("set.tsx", "gone.tsx").into_bytes());
    let sources = names(&pipeline::source_paths(&memory, &path("assets.toml")));
    assert!(sources.iter().any(|name| name == "maps/../tiles/gone.tsx"), "{sources:?}");
}
