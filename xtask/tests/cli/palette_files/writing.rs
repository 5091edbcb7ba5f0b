//! Tests the files that `palette -o` writes.

use std::process::Command;

use crate::palettes::shown;
use crate::project::{Project, Run};

const FILES: [&str; 8] =
    ["p.toml", "p.gpl", "p.hex", "p.pal", "p.png", "p.css", "p.tokens.json", "p.tokens"];

/// Makes palettes that are awkward to write: one colour, runs of one colour, odd names, and every
/// level in 256 slots.
fn awkward_palettes() -> [String; 4] {
    let list = |colors: &[u32]| -> String {
        let lines =
            colors.iter().enumerate().map(|(slot, color)| format!("{slot} = '{color:06X}'\n"));
        format!("[slots]\n{}", lines.collect::<String>())
    };
    let odd_names = r##"name = "*/ \" <b>"
        [slots]
        "deep sea" = "#001"
        "deep.sea" = "#002"
        "$root" = "#003"
        "{}; */ \\ \"" = "#004"
        "grün" = "#005"
        "#12" = "#006"
        slot-3 = "#007""##;
    let levels =
        Vec::from_iter((0..256).map(|level| level << 16 | (255 - level) << 8 | (level * 7 % 256)));
    [list(&[0x123456]), list(&[1, 1, 1, 1, 2, 2, 1, 1]), odd_names.to_owned(), list(&levels)]
}

#[test]
fn every_format_reads_back_the_same() {
    for text in awkward_palettes() {
        let project = Project::empty();
        let colors = project.write("from.toml", &text).colors("from.toml");
        for file in FILES {
            project.run(&format!("palette from.toml -o {file}")).exits(0);
            assert_eq!(project.colors(file), colors, "{file} of {text}");
        }
    }
}

#[test]
fn tokens_get_names_that_need_no_escaping() {
    let project = Project::empty();
    project.write("from.toml", &awkward_palettes()[2]);
    for file in ["p.css", "p.tokens.json"] {
        project.run(&format!("palette from.toml -o {file}")).exits(0);
        let palette = shown(&project, file);
        let slots = palette["slots"].as_array().unwrap();
        assert_eq!(palette["name"], "p");
        assert_eq!(
            Vec::from_iter(slots.iter().map(|slot| slot["name"].as_str().unwrap())),
            ["deep-sea", "deep-sea-1", "root", "slot-3", "grün", "slot-5", "slot-3-6"]
        );
    }
}

#[test]
fn a_file_is_written_again_only_until_it_is_edited() {
    let project = Project::small();
    for file in ["p.css", "p.tokens.json", "p.png"] {
        for palette in ["Day", "Night"] {
            project.run(&format!("palette {palette} -o {file}")).exits(0);
        }
        project.write(file, [project.files("")[file].as_slice(), b" "].concat());
        project.run(&format!("palette Day -o {file}")).exits(1).says("has been edited");
    }
}

/// Prints a file's colours, as tinycss2, Pillow or Python's own JSON parser reads them.
const OTHER_READERS: &str = r##"
import json, sys
import tinycss2, tinycss2.color3
from PIL import Image

path = sys.argv[1]
if path.endswith(".css"):
    [rule] = tinycss2.parse_stylesheet(open(path, encoding="utf-8").read(), True, True)
    lines = tinycss2.parse_declaration_list(rule.content, True, True)
    assert len({line.name for line in lines}) == len(lines)
    colors = [tinycss2.color3.parse_color(tinycss2.serialize(line.value))[:3] for line in lines]
elif path.endswith(".json"):
    tokens = json.load(open(path, encoding="utf-8"))
    colors = [token["$value"]["components"] for name, token in tokens.items() if name[0] != "$"]
else:
    picture = Image.open(path).convert("RGB")
    colors = [[level / 255 for level in picture.getpixel((x, 0))] for x in range(picture.width)]
for color in colors:
    print("#" + "".join(f"{round(level * 255):02X}" for level in color))
"##;

#[test]
#[ignore = "needs Debian's tinycss2 and Pillow: `.ci/run readers`"]
fn other_readers_see_the_same_colours() {
    for text in awkward_palettes() {
        let project = Project::empty();
        let colors = project.write("from.toml", &text).colors("from.toml");
        for file in ["p.css", "p.tokens.json", "p.png"] {
            project.run(&format!("palette from.toml -o {file}")).exits(0);
            let mut python = Command::new("/usr/bin/python3");
            let read = Run::of(python.args(["-c", OTHER_READERS]).arg(project.path(file))).exits(0);
            assert_eq!(Vec::from_iter(read.stdout.lines()), colors, "{file} of {text}");
        }
    }
}
