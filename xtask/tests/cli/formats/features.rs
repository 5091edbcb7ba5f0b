//! Makes the manual's table from what each output declares, and holds the outputs to it.

use gridsprite_compile::emit::features;
use gridsprite_compile::emit::features::{Feature, Support};

use crate::image_files::rgba_png;
use crate::project::{Project, repository};

/// The part of the manual's page that the declarations make.
fn table() -> String {
    let outputs = features();
    let row = |first: &str, cells: Vec<String>| format!("| {first} | {} |\n", cells.join(" | "));
    let mut text = row("", outputs.iter().map(|output| output.title.to_owned()).collect());
    text += &row("---", vec!["---".to_owned(); outputs.len()]);
    let mut reasons = String::new();
    for (feature, name) in Feature::ALL {
        let cells = outputs.iter().map(|output| match (output.support)(feature) {
            Support::Yes(link) => format!("[Yes]({link})"),
            Support::Data(link) => format!("[Data]({link})"),
            Support::ThroughC(link) => format!("[With C]({link})"),
            Support::Cannot(reason) => {
                reasons += &format!("- {name}, for {}: {reason}.\n", output.title);
                String::new()
            }
        });
        text += &row(name, cells.collect());
    }
    format!("{text}\nAn empty cell is something that the output cannot do:\n\n{reasons}")
}

#[test]
fn the_manual_has_the_table_that_the_outputs_declare() {
    let page = std::fs::read_to_string(repository().join("docs/reference/outputs.md")).unwrap();
    let table = table();
    assert!(page.contains(&format!("\n\n{table}\n")), "outputs.md should have:\n\n{table}");
}

/// The keys that select the output with this title.
pub fn output_keys(title: &str) -> String {
    match title {
        "Arduboy" => "format = 'c'\nlayout = 'arduboy'".to_owned(),
        "Raw" => "format = 'bin'\npack_cells = true".to_owned(),
        other => format!("format = '{}'", other.to_lowercase()),
    }
}

const SPRITE: &str = "[[sprites]]\nname = 'art'\nfiles = ['tile.png']\n";
const MAP: &str = "[[maps]]\nname = 'art'\nfiles = ['tile.png']\ncell = [8, 8]\n";
const FONT: &str = "[[fonts]]\nname = 'art'\nfile = 'font.txt'\nglyphs = 'H'\n";

/// Manifests that need one feature each, and that an output without it must refuse.
fn needs() -> [(Feature, String); 8] {
    [
        (
            Feature::SoftAlpha,
            "[[sprites]]\nname = 'art'\nfiles = ['soft.png']\nalpha = 'keep'\n".to_owned(),
        ),
        (Feature::Compression, format!("{SPRITE}compress = 'rle'\n")),
        (Feature::Deltas, format!("{SPRITE}deltas = true\n")),
        (Feature::Jpeg, format!("{SPRITE}compress = 'jpeg'\n")),
        (Feature::Maps, MAP.to_owned()),
        (Feature::CellCompression, format!("{MAP}compress = 'auto'\n")),
        (Feature::Text, FONT.to_owned()),
        (Feature::Strings, "[[strings]]\nname = 'ui'\nfiles = ['en.json']\n".to_owned()),
    ]
}

fn project() -> Project {
    let project = Project::small();
    project.write("tile.png", rgba_png(8, &[0xFFFF_FFFF; 64]));
    project.write("soft.png", rgba_png(2, &[0xFFFF_FF80, 0xFF00_00FF]));
    project.write("font.txt", "#.#\n###\n").write("en.json", r#"{ "hello": "H" }"#);
    project
}

fn manifest(assets: &str, title: &str) -> String {
    let output = output_keys(title);
    format!("version = 1\ndefault_palette = 'Day'\n{assets}[[outputs]]\npath = 'out'\n{output}\n")
}

#[test]
fn an_output_refuses_exactly_what_it_does_not_declare() {
    let project = project();
    for output in features() {
        for (feature, assets) in needs() {
            println!("{feature:?} for {}", output.title);
            project.write("assets.toml", manifest(&assets, output.title));
            let run = project.run("sizes");
            if output.has(feature) {
                run.exits(0);
            } else {
                run.exits(1).says("error[value]");
            }
        }
    }
}

/// The outputs' own tests run this code. Here it is enough that each declared feature has some.
#[test]
fn an_output_writes_code_for_exactly_what_it_declares() {
    let words = [
        (Feature::Animation, "frame_at"),
        (Feature::Fades, "fade"),
        (Feature::Pivots, "pivot"),
        (Feature::HitBoxes, "box"),
        (Feature::Overlap, "overlap"),
        (Feature::NineSlices, "nine"),
        (Feature::Maps, "camera"),
        (Feature::CellChanges, "set_value"),
    ];
    let sprite = format!("{SPRITE}boxes.body = [0, 0, 2, 2]\nnine_slice = [1, 1, 1, 1]\n");
    let assets = sprite + &MAP.replace("'art'", "'level'");
    for output in features() {
        let project = project();
        project.write("assets.toml", manifest(&assets, output.title)).run("gen").exits(0);
        let files = project.files("out").into_iter();
        let source = files.filter(|(name, _)| !name.ends_with(".json")).map(|(_, bytes)| bytes);
        let code = String::from_utf8_lossy(&source.collect::<Vec<_>>().concat()).to_lowercase();
        for (feature, word) in words {
            // A header that has only data may still name what the data is for.
            if output.title.starts_with("GB") && output.has(feature) {
                continue;
            }
            let is_declared = matches!((output.support)(feature), Support::Yes(_));
            assert_eq!(code.contains(word), is_declared, "{feature:?} for {}", output.title);
        }
    }
}
