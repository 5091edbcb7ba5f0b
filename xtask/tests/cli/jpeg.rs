//! Tests `compress = "jpeg"`, with the reader of JPEG files as a decoder that is not the encoder's.

use serde_json::Value;

use crate::image_files::rgba_png;
use crate::preview::{Picture, RED};
use crate::project::{Project, places};
use crate::sizes::{bytes, sizes};

/// Makes a picture with soft hills of colour, some grain, and a hard edge of light.
pub fn photo(width: usize, height: usize) -> Vec<u8> {
    let mut rng = fastrand::Rng::with_seed(1);
    let pixel = |at: usize| {
        let (x, y) = ((at % width) as f32, (at / width) as f32);
        let light = if x > 2.0 * y { 50.0 } else { 0.0 } + 12.0 * rng.f32();
        let hill =
            |across: f32, down: f32| (110.0 + light + 70.0 * (x / across + y / down).sin()) as u8;
        u32::from_be_bytes([hill(30.0, 41.0), hill(47.0, -29.0), hill(-37.0, 53.0), 255])
    };
    rgba_png(width as u32, &Vec::from_iter((0..width * height).map(pixel)))
}

/// Makes a project whose group `photos` has `hills`, and these keys. It ends in this output's table.
pub fn album(size: [usize; 2], keys: &str, output: &str) -> Project {
    let project = Project::empty();
    project.write("hills.png", photo(size[0], size[1])).write("palettes/day.hex", "000000\n");
    let group = format!("[[sprites]]\nname = 'photos'\nfiles = 'hills.png'\n{keys}\n");
    project
        .write("assets.toml", format!("version = 1\n{group}[[outputs]]\npath = 'out'\n{output}\n"));
    project
}

#[test]
fn the_preview_is_what_another_decoder_makes_of_the_file() {
    // Below 90 the chroma is halved, and this decoder interpolates it where a chip's repeats it.
    for (quality, levels) in [(100, 3), (90, 3), (89, 9), (30, 14), (1, 60)] {
        for size in [[1, 1], [16, 16], [17, 9], [75, 50]] {
            let keys = format!("compress = 'jpeg'\nquality = {quality}");
            let project = album(size, &keys, "format = 'bin'");
            project.edit("assets.toml", "version = 1", "version = 1\ndisplay = 'rgb888'");
            let preview =
                Picture::of_screen(&project, size, "#000000", "{ sprite = 'photos/hills' }");
            project.write("file.jpg", &project.files("out")["photos.bin"]);
            project.run("convert file.jpg --display rgb888 --bpp 24 -o decoded.png").exits(0);
            Picture::read(&project, "decoded.png").assert_within(
                levels,
                &preview,
                &format!("{keys} {size:?}"),
            );
        }
    }
}

#[test]
fn every_output_holds_the_same_file_and_counts_it() {
    let project = album([75, 50], "compress = 'jpeg'", "format = 'bin'");
    project.append(
        "assets.toml",
        "[[outputs]]\nformat = 'lvgl'\npath = 'lvgl'\nbinary = true\ncompress = 'lz'\n",
    );
    project.run("gen").exits(0);
    let file = &project.files("out")["photos.bin"];
    let index: Value = serde_json::from_str(&project.read("out/index.json")).unwrap();
    let frame = &index["groups"][0]["sprites"][0]["frames"][0];
    assert_eq!((&frame["compression"], &frame["size"]), (&"jpeg".into(), &file.len().into()));
    assert_eq!(bytes(&sizes(&project)), file.len());
    assert!(file.len() < 75 * 50 * 2 / 6);
    assert_eq!(&project.files("lvgl")["assets_photos_hills.jpg"], file);
    assert!(project.read("lvgl/assets.c").contains("\"assets_photos_hills.jpg\""));

    project
        .run("convert hills.png --compress jpeg -o alone.bin")
        .exits(0)
        .says("compression: jpeg");
    assert_eq!(&std::fs::read(project.path("alone.bin")).unwrap(), file);
}

#[test]
#[cfg(unix)]
fn c_has_the_file_with_its_size() {
    use crate::formats::compiler::{self, Language};
    let project = album([20, 10], "compress = 'jpeg'", "format = 'c'");
    project
        .append("assets.toml", "[[outputs]]\nformat = 'bin'\npath = 'raw'\n")
        .run("gen")
        .exits(0);
    let main =
        "const assets_jpeg *frame = gridsprite_assets_photos_frame(&assets_photos_hills_info, 0);
        printf(\"%d x %d\\n\", frame->width, frame->height);
        for (uint32_t at = 0; at < frame->size; ++at) printf(\"%d\\n\", frame->data[at]);";
    let lines = compiler::run(&project, Language::C, "#include <stdio.h>", main);
    assert_eq!(lines[0], "20 x 10");
    assert_eq!(
        lines[1..],
        Vec::from_iter(project.files("raw")["photos.bin"].iter().map(u8::to_string))
    );
}

#[test]
fn an_output_with_no_decoder_can_take_the_decoded_pixels() {
    let project = album([20, 10], "compress = 'jpeg'\nquality = 5", "format = 'rust'");
    assert_eq!(places(&project.findings("gen", 1)), ["value assets.toml:5:12"]);
    project.run("gen").says("has no decoder for JPEG").says("`compress = \"none\"`");
    project.edit("assets.toml", "'rust'", "'bin'\ncompress = 'none'");
    let preview = Picture::of_screen(&project, [20, 10], "#000000", "{ sprite = 'photos/hills' }");
    let words = &project.files("out")["photos.bin"];
    let pixels = words
        .as_chunks()
        .0
        .iter()
        .map(|word| crate::formats::specimens::rgb(u16::from_be_bytes(*word)) << 8 | 255);
    assert!(pixels.eq(preview.pixels));
}

#[test]
fn what_a_jpeg_cannot_be_is_refused() {
    for (keys, output, message) in [
        ("bpp = 16\nquality = 50", "", "`quality` has no meaning without `compress = \"jpeg\"`"),
        ("compress = 'jpeg'\nquality = 0", "", "1 to 100"),
        ("compress = 'jpeg'\ncolors = 16", "", "`colors` has no meaning with"),
        ("compress = 'jpeg'\nbpp = 8", "", "`bpp` has no meaning with"),
        ("compress = 'jpeg'\ndeltas = true", "", "`deltas` has no meaning with"),
        ("compress = 'jpeg'\nnine_slice = [1, 1, 1, 1]", "", "is a nine-slice"),
        ("bpp = 16", "compress = 'jpeg'", "is for a group of photos"),
        (
            "bpp = 16",
            "[[maps]]\nname = 'm'\nfiles = 'hills.png'\ncompress = 'jpeg'",
            "tiles must meet",
        ),
    ] {
        album([8, 8], keys, &format!("format = 'bin'\n{output}")).run("gen").exits(1).says(message);
    }
    let project = album([8, 8], "compress = 'jpeg'", "format = 'bin'");
    let convert =
        |flags: &str| project.run(&format!("convert hills.png -o a.bin --compress jpeg {flags}"));
    convert("--resize 8x4").exits(1).says("`--fit cover`");
    convert("--display mono").exits(1).says("which mono cannot show");
    project.write("hills.png", rgba_png(2, &[RED, 0xFF00_0080]));
    convert("").exits(1).says("which a JPEG cannot hold");
    project
        .write("hills.png", rgba_png(2, &[RED, 0]))
        .run("gen")
        .exits(1)
        .says("transparent pixels")
        .says("`matte`");
    project.edit("assets.toml", "compress", "matte = '#FFFFFF'\ncompress").run("gen").exits(0);
    project
        .write("grid.txt", "00\n")
        .edit("assets.toml", "hills.png", "grid.txt")
        .run("gen")
        .exits(1)
        .says("jpeg");
}
