//! Builds a small project in memory, and shows its sprites as text.
//!
//! Art is written as rows separated by spaces, with a character for each pixel. The digits are the
//! slots of the palette `day`: 0 is black, 1 white, 2 red and 3 blue. A `.` is transparent.

use std::path::Path;

use gridsprite_model::color::{Rgba, TRANSPARENT};
use gridsprite_model::diagnostic::{Diagnostic, Diagnostics};
use gridsprite_model::sprite::Frame;

use crate::config::manifest::Manifest;
use crate::files::memory::MemoryFiles;
use crate::pipeline;
use crate::resolve::project::Project;

const MANIFEST: &str = "assets.toml";
const DAY: &str = "[slots]
0 = '#000000'
1 = '#FFFFFF'
2 = { name = 'red', color = '#FF0000' }
3 = { name = 'blue', color = '#0000FF' }";

const PIXELS: [(char, Rgba); 9] = [
    ('.', TRANSPARENT),
    ('0', [0, 0, 0, 255]),
    ('1', [255, 255, 255, 255]),
    ('2', [255, 0, 0, 255]),
    ('3', [0, 0, 255, 255]),
    // These two are not in the palette: magenta, and nearly red.
    ('m', [255, 0, 255, 255]),
    ('n', [247, 0, 0, 255]),
    // These two are translucent reds: faint, and strong.
    ('f', [255, 0, 0, 85]),
    ('s', [255, 0, 0, 170]),
];

pub(crate) struct TestProject(MemoryFiles);

impl TestProject {
    /// Starts a project with this manifest and the palette `day`.
    pub fn new(manifest: &str) -> Self {
        Self(MemoryFiles::default())
            .file(MANIFEST, &format!("version = 1\ndefault_palette = 'day'\n{manifest}"))
            .file("palettes/day.toml", DAY)
    }

    /// Starts a project whose group `art` takes the files in `art/`, and has these further keys.
    pub fn with_group(keys: &str) -> Self {
        Self::new(&format!("[[sprites]]\nname = 'art'\nfiles = 'art/*'\n{keys}"))
    }

    pub fn file(mut self, path: &str, text: &str) -> Self {
        self.0.insert(Path::new(path), text.as_bytes());
        self
    }

    /// Adds a character grid. A `|` between spaces starts a new frame.
    pub fn grid(self, path: &str, rows: &str) -> Self {
        self.file(path, &rows.replace(" | ", "\n\n").replace(' ', "\n"))
    }

    /// Adds an image, as a BMP with alpha.
    pub fn image(mut self, path: &str, rows: &str) -> Self {
        const HEADERS_LENGTH: usize = 122;
        let rows: Vec<&str> = rows.split(' ').collect();
        let (width, height) = (rows[0].len(), rows.len());
        let file_header = [HEADERS_LENGTH + 4 * width * height, 0, HEADERS_LENGTH];
        // Version 4 of the header, for one plane of 32 bits whose channels are given by masks.
        let info_header = [108, width, height, 32 << 16 | 1, 3, 0, 0, 0, 0, 0];
        let masks = [0xFF, 0xFF00, 0xFF_0000, 0xFF00_0000];
        let words = file_header.into_iter().chain(info_header).chain(masks);

        let mut bytes = b"BM".to_vec();
        bytes.extend(words.flat_map(|word| (word as u32).to_le_bytes()));
        bytes.extend(b"BGRs");
        bytes.resize(HEADERS_LENGTH, 0);
        for character in rows.iter().rev().flat_map(|row| row.chars()) {
            bytes.extend(PIXELS.iter().find(|(known, _)| *known == character).unwrap().1);
        }
        self.0.insert(Path::new(path), bytes);
        self
    }

    pub fn manifest(&self) -> Manifest {
        let mut diagnostics = Diagnostics::default();
        let manifest = pipeline::read_manifest(&self.0, Path::new(MANIFEST), &mut diagnostics);
        assert_eq!(describe_all(&diagnostics), [""; 0]);
        manifest.unwrap().value
    }

    /// Resolves the project, which must give no error and no warning.
    #[track_caller]
    pub fn resolve(&self) -> Project {
        let (project, findings) = self.open();
        assert_eq!(findings, [""; 0]);
        project.unwrap()
    }

    /// Asserts that there is exactly one finding, and that its description starts with `expected`.
    /// A description reads `Level code at FILE <text at the span>: message`.
    #[track_caller]
    pub fn reports(&self, expected: &str) {
        let (_, findings) = self.open();
        let is_expected = matches!(&findings[..], [only] if only.starts_with(expected));
        assert!(is_expected, "expected {expected:?}, found {findings:#?}");
    }

    /// Draws the first sprite of the first group, in the default theme and the first skin.
    #[track_caller]
    pub fn drawn(&self) -> String {
        let project = self.resolve();
        draw(&project, 0, &project.groups[0].sprites[0].frames)
    }

    /// Resolves the project, and describes its errors and warnings.
    pub fn open(&self) -> (Option<Project>, Vec<String>) {
        let mut diagnostics = Diagnostics::default();
        let project = pipeline::open(&self.0, Path::new(MANIFEST), &(), &mut diagnostics);
        (project, describe_all(&diagnostics))
    }
}

/// Draws frames of a group in the first theme and skin. A `?` is a colour that has no character.
pub fn draw(project: &Project, group: usize, frames: &[Frame]) -> String {
    let inks = project.themes[0].inks(&project.groups[group], 0);
    let inks: Vec<_> = inks.iter().map(|ink| Some(ink.as_ref()?.typed())).collect();
    let draw_frame = |frame: &Frame| {
        let mut text = String::new();
        for index in 0..frame.size().area() {
            if index > 0 && index % frame.size().width == 0 {
                text.push(' ');
            }
            let color = frame.pixels.rgba(index, &inks);
            let known = PIXELS.iter().find(|(_, known)| *known == color);
            text.push(known.map_or('?', |(character, _)| *character));
        }
        text
    };
    frames.iter().map(draw_frame).collect::<Vec<String>>().join(" | ")
}

fn describe_all(diagnostics: &Diagnostics) -> Vec<String> {
    diagnostics.iter().map(describe).collect()
}

pub fn describe(finding: &Diagnostic) -> String {
    let span = finding.span();
    let text = span.source.text.get(span.range.clone()).unwrap_or_default().trim_matches('\'');
    let (level, code, file) = (finding.level(), finding.code(), finding.file());
    format!("{level:?} {code} at {file} <{text}>: {}", finding.message())
}
