//! Tests fonts, from each kind of source file to each output.

mod bdf_output;
mod bitmaps;
mod bmfont;
mod charsets;
mod drawn;
#[cfg(unix)]
mod freetype;
#[cfg(unix)]
mod libraries;
pub mod modelled;
mod outlines;
mod outputs;
mod pcf;
mod review;
mod samples;
#[cfg(feature = "outline-fonts")]
mod sources;
mod strikes;
mod subsets;
pub mod truetype;
mod vlw;
mod wide_gfx;

use crate::preview::Picture;
use crate::project::{Project, places};

/// A font with `A`, `j`, a space and `ä`. Its lines are 4 rows high, with 3 above the baseline.
pub const BDF: &str = "STARTFONT 2.1
FONTBOUNDINGBOX 3 4 -1 -1
STARTPROPERTIES 3
FONT_ASCENT 3
FONT_DESCENT 1
COPYRIGHT \"(c) The \"\"Test\"\" foundry */ \\\"
ENDPROPERTIES
CHARS 4
STARTCHAR A
ENCODING 65
DWIDTH 4 0
BBX 3 3 0 0
BITMAP
40
E0
A0
ENDCHAR
STARTCHAR j
ENCODING 106
DWIDTH 2 0
BBX 2 3 -1 -1
BITMAP
40
40
80
ENDCHAR
STARTCHAR space
ENCODING 32
DWIDTH 1 0
BBX 0 0 0 0
BITMAP
ENDCHAR
STARTCHAR adieresis
ENCODING 228
DWIDTH 3 0
BBX 2 1 0 2
BITMAP
C0
ENDCHAR
ENDFONT
";

/// The text `Aj ä` as `BDF` draws it.
const AJ: &str = ".#.....##. ###.#..... #.#.#..... ...#......";

/// Makes a project with one font, `f`, and a `bin` output. The font's `keys` start on line 6.
fn project(file: &str, content: impl AsRef<[u8]>, keys: &str) -> Project {
    let project = Project::empty();
    let manifest = format!(
        "version = 1\noutputs = [{{ format = 'bin', path = 'out' }}]\n\
         [[fonts]]\nname = 'f'\nfile = '{file}'\n{keys}\n"
    );
    project.write("assets.toml", manifest).write(file, content);
    project
}

fn preview(project: &Project, text: &str) -> Picture {
    project.run_in("", &["preview", "p.png", "--font", "f", "--text", text]).exits(0);
    Picture::read(project, "p.png")
}

/// Previews a text, and spells it as rows with spaces between them: `.` is no ink, `#` is full ink,
/// and a hexadecimal digit is that many fifteenths.
fn written(project: &Project, text: &str) -> String {
    let picture = preview(project, text);
    let letter = |pixel: &u32| b".123456789abcde#"[((pixel & 0xFF) as usize + 8) / 17] as char;
    let rows = picture.pixels.chunks(picture.width).map(|row| row.iter().map(letter).collect());
    rows.collect::<Vec<String>>().join(" ")
}

/// Generates the font, and returns its entry in `index.json`.
fn indexed(project: &Project) -> serde_json::Value {
    project.run("gen").exits(0);
    let index: serde_json::Value = serde_json::from_str(&project.read("out/index.json")).unwrap();
    index["fonts"][0].clone()
}

/// Asserts that `check` finds one fault, at this place and in these words.
#[track_caller]
fn refuses(project: &Project, place: &str, words: &str) {
    let findings = project.findings("check", 1);
    assert_eq!(places(&findings), [place], "{findings:#?}");
    let rendered = findings[0]["rendered"].as_str().unwrap();
    assert!(rendered.contains(words), "{rendered}");
}

/// Checks 300 fonts, each with a few bytes changed, and counts the errors. A panic fails the test.
fn errors_after_damage(extension: &str, keys: &str, make: impl Fn(usize) -> Vec<u8>) -> usize {
    let mut rng = fastrand::Rng::with_seed(8);
    let project = Project::empty();
    let mut manifest = "version = 1\n".to_owned();
    for number in 0..300 {
        let mut font = make(number);
        for _ in 0..rng.usize(1..4) {
            let at = rng.usize(..font.len());
            font[at] = [0, 0x7F, 0xFF, rng.u8(..)][rng.usize(..4)];
        }
        let (file, bpp) = (format!("{number}.{extension}"), 1 << (number % 4));
        project.write(&file, font);
        manifest +=
            &format!("[[fonts]]\nname = 'f{number}'\nfile = '{file}'\nbpp = {bpp}\n{keys}\n");
    }
    let findings = project.write("assets.toml", manifest).findings("check", 1);
    findings.iter().filter(|finding| finding["level"] == "error").count()
}

#[test]
fn cells_with_ink_and_no_character_are_reported() {
    let project = Project::empty();
    project.write("f.png", crate::art::png("W.W.W.W.."));
    let font = "fonts = [{ name = 'f', file = 'f.png', cell = [2, 1], glyphs = '0-3' }]";
    project.write("assets.toml", format!("version = 1\n{font}"));
    project.run("check").exits(1).says("it takes no ranges");
    project
        .edit("assets.toml", "0-3", "01")
        .run("check")
        .exits(0)
        .says("leaves out 2 cells with ink");
}
