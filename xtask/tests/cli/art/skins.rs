//! Tests skins that recolour an image, which has no legend.

use super::{refused, with_group};
use crate::image_files::rgba_png;
use crate::preview::{BLUE, Picture, RED, WHITE};

const TUNIC: u32 = 0x00A800FF;
const TUNIC_SHOWN: u32 = 0x00AA00FF;
const NIGHT_BLUE: u32 = 0x000084FF;

fn hero() -> Vec<u8> {
    rgba_png(3, &[TUNIC, BLUE, 0])
}

#[test]
fn a_skin_changes_its_colours_and_the_rest_follow_the_theme_where_they_can() {
    let project = with_group(
        &hero(),
        "skins.red = { '#00A800' = 3 }\nskins.odd = { '#00a800' = 'sky', '#00F' = '#FFFFFF' }",
    );
    project.run("gen").exits(0);
    let shown =
        |arguments: &str| Picture::of(&project, &format!("{arguments} --sprite g/s")).pixels;
    assert_eq!(shown("Day"), [TUNIC_SHOWN, BLUE, 0]);
    assert_eq!(shown("Night --skin red"), [RED, NIGHT_BLUE, 0]);
    assert_eq!(shown("Night --skin odd"), [NIGHT_BLUE, WHITE, 0]);
    project.append("assets.toml", "colors = 2");
    assert_eq!(shown("Night --skin red"), [RED, BLUE, 0]);
}

#[test]
fn a_key_that_is_no_colour_of_the_art_is_located() {
    for (skin, code, says) in [
        ("'#00A900' = 3", "color", "the nearest colour that it has is #00A800"),
        ("'#00A800' = 3, x = 1", "value", "expected a colour of the art"),
        ("'#00A800' = 3, '00a800' = 1", "duplicate", "twice"),
        ("x = 1", "value", "skins need a `legend`"),
    ] {
        let project = with_group(&hero(), &format!("skins.red = {{ {skin} }}"));
        refused(&project, &format!("{code} assets.toml:26"), says);
    }
}
