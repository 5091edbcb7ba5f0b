//! Tests the palette files that three projects publish on npm, against another reading of each.

use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;

use serde_json::Value;

use crate::palettes::shown;
use crate::project::{Project, Run};

/// Returns the folder in which `.ci/run` has unpacked an npm package.
fn package(variable: &str) -> PathBuf {
    std::env::var_os(variable).unwrap_or_else(|| panic!("{variable} is not set")).into()
}

fn colors(path: &Path) -> Vec<String> {
    Project::empty().colors(path.to_str().unwrap())
}

#[test]
#[ignore = "needs npm's nord: `.ci/run readers`"]
fn nords_adobe_swatches_equal_its_gimp_palette() {
    let folder = package("NORD").join("src/native");
    let expected = colors(&folder.join("nord.gpl"));
    assert_eq!((expected.len(), expected[1].as_str()), (16, "#3B4252"));
    for file in ["nord.ase", "nord.aco"] {
        assert_eq!(colors(&folder.join(file)), expected, "{file}");
    }
}

#[test]
#[ignore = "needs npm's open-color: `.ci/run readers`"]
fn open_colors_css_equals_its_json() {
    let folder = package("OPEN_COLOR");
    let json = fs::read(folder.join("open-color.json")).unwrap();
    let json: Value = serde_json::from_slice(&json).unwrap();
    let read = shown(
        Project::empty().write("p.css", fs::read(folder.join("open-color.css")).unwrap()),
        "p.css",
    );
    let slots = read["slots"].as_array().unwrap();
    assert_eq!(slots.len(), 132);
    for slot in slots {
        // `oc-gray-0` is at `/gray/0` in the JSON, and `oc-white` at `/white`.
        let name = slot["name"].as_str().unwrap();
        let pointer = name.strip_prefix("oc").unwrap().replace('-', "/");
        let expected = json.pointer(&pointer).unwrap().as_str().unwrap();
        assert_eq!(slot["color"], expected.to_uppercase(), "{name}");
    }
}

/// Prints a base16 scheme's colours, as PyYAML reads them.
const PYYAML: &str = r##"
import sys, yaml

scheme = yaml.load(open(sys.argv[1], encoding="utf-8"), yaml.BaseLoader)
for number in range(16):
    print("#" + scheme[f"base{number:02X}"].upper())
"##;

#[test]
#[ignore = "needs npm's base16-builder and Debian's PyYAML: `.ci/run readers`"]
fn base16_schemes_have_the_colours_that_pyyaml_reads() {
    let schemes = fs::read_dir(package("BASE16_BUILDER").join("db/schemes")).unwrap();
    let schemes = Vec::from_iter(schemes.map(|entry| entry.unwrap().path()));
    assert_eq!(schemes.len(), 54);
    for path in schemes {
        let mut python = Command::new("/usr/bin/python3");
        let read = Run::of(python.args(["-c", PYYAML]).arg(&path)).exits(0);
        assert_eq!(colors(&path), Vec::from_iter(read.stdout.lines()), "{}", path.display());
    }
}
