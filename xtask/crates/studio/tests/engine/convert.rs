//! Tests the Convert view's actions. The browser's tests compare its files with the command line's.

mod add;
mod form;
mod run;

use serde_json::{Value, json};

use crate::client::Client;

/// Includes one of the files that the tests of released behaviour convert.
macro_rules! sample {
    ($path:literal) => {
        include_bytes!(concat!(env!("CARGO_MANIFEST_DIR"), "/../../tests/release/", $path))
    };
}

const FLAME: &[u8] = sample!("d9ebb7b/convert/inputs/flame.gif");
const WALK: &[u8] = sample!("d9ebb7b/convert/inputs/walk.aseprite");
const ATLAS: &[u8] = sample!("4dcc567/convert/inputs/atlas.json");
const SHEET: &[u8] = sample!("4dcc567/convert/inputs/sheet.png");
const BDF: &[u8] = sample!("4dcc567/convert/inputs/body.bdf");
const BMFONT: &[u8] = sample!("4dcc567/projects/orchard/fonts/kerned.fnt");
const BMFONT_PAGE: &[u8] = sample!("4dcc567/projects/orchard/fonts/kerned.png");

/// An icon with soft edges and a thin stroke.
const RING: &str = r##"<svg xmlns="http://www.w3.org/2000/svg" width="16" height="16" fill="none">
<circle cx="8" cy="8" r="6" stroke="#C04020" stroke-width="0.4"/>
<circle cx="8" cy="8" r="3" fill="#2060C0"/></svg>"##;

fn png(width: u32, height: u32, pixel: impl Fn(u32, u32) -> [u8; 4]) -> Vec<u8> {
    let places = (0..height).flat_map(|y| (0..width).map(move |x| (x, y)));
    let pixels: Vec<u8> = places.flat_map(|(x, y)| pixel(x, y)).collect();
    let mut bytes = Vec::new();
    let mut encoder = png::Encoder::new(&mut bytes, width, height);
    encoder.set_color(png::ColorType::Rgba);
    encoder.write_header().unwrap().write_image_data(&pixels).unwrap();
    bytes
}

/// Makes a picture of 16 x 8 in three colours that no palette has, with a transparent corner.
fn flag() -> Vec<u8> {
    let stripes = [[201, 30, 31, 255], [250, 251, 240, 255], [20, 41, 160, 255]];
    png(16, 8, |x, y| if x + y == 0 { [0; 4] } else { stripes[y as usize % 3] })
}

/// Makes a picture of 32 x 24 with too many colours for a palette.
fn photo() -> Vec<u8> {
    png(32, 24, |x, y| [x as u8 * 8, y as u8 * 10, (x * y / 3) as u8, 255])
}

fn dropping(mut client: Client, files: &[(&str, &[u8])]) -> Client {
    client.dropped.extend(files.iter().map(|&(name, bytes)| (name.to_owned(), bytes.to_vec())));
    client
}

/// Makes the arguments of any action that takes settings.
fn about(input: &str, library: &str, flags: Value) -> Value {
    let settings = json!({ "input": input, "library": library, "flags": flags });
    json!({ "settings": settings, "text": "", "inFull": false })
}

fn on(display: &str, mut arguments: Value) -> Value {
    arguments["settings"]["display"] = json!(display);
    arguments
}

fn each<'a>(list: &'a Value, key: &str) -> Vec<&'a str> {
    list.as_array().unwrap().iter().map(|item| item[key].as_str().unwrap()).collect()
}
