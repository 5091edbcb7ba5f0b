//! Tests that a command replaces only files that it wrote and that nobody has edited, even if the
//! user names another.

use std::fs;

use super::{refused, with_images};
use crate::image_files::rgba_png;
use crate::preview::{BLUE, Picture, RED};
use crate::project::Project;

/// Each command, and a file that it writes.
const WRITES: [(&str, &str); 26] = [
    ("convert player.png -o hero.h", "hero.h"),
    ("convert player.png -o hero.h --format pixelroot32 --bpp 2", "hero.h"),
    ("convert player.png -o main.c", "main.c"),
    ("convert player.png -o main.py", "main.py"),
    ("convert player.png -o main.rs", "main.rs"),
    ("convert player.png -o main.c --format bin", "main.c"),
    ("convert player.png -o photo.jpg --format bin", "photo.jpg"),
    ("convert player.png -o Makefile --format bin", "Makefile"),
    ("convert player.png -o firmware.bin --format c", "firmware.bin"),
    ("convert player.png -o photos/ --format png", "photos/player.png"),
    ("convert player.png -o few.png --colors 4", "few.png"),
    ("convert player.png -o grid.txt", "grid.txt"),
    ("convert player.png -o grid.txt", "grid.palette.toml"),
    ("convert player.png -o grid.txt", "grid.assets.toml"),
    ("extract player.png -o Cargo.toml", "Cargo.toml"),
    ("extract player.png -o mine.gpl", "mine.gpl"),
    ("extract player.png -o firmware.hex", "firmware.hex"),
    ("palette Night -o Cargo.toml", "Cargo.toml"),
    ("palette Night -o mine.gpl", "mine.gpl"),
    ("palette Night -o firmware.hex", "firmware.hex"),
    ("preview board.png", "board.png"),
    ("report index.html", "index.html"),
    ("gen --depfile Makefile", "Makefile"),
    ("gen --stamp NOTES", "NOTES"),
    ("gen", "out/assets.rs"),
    ("snapshot", "snapshots/Day-sheet.png"),
];

/// Edits the art, so that every command in `WRITES` would write something new.
fn redraw(project: &Project) {
    project.write("player.png", rgba_png(3, &[BLUE, RED, 0x00FF00FF])).write("art/new.txt", "ox");
    project.edit("palettes/day.toml", "#FF0000", "#F80800");
    project.append("assets.toml", "crate = true\n");
}

fn bytes(project: &Project, name: &str) -> Vec<u8> {
    fs::read(project.path(name)).unwrap()
}

#[test]
fn a_users_file_is_replaced_only_by_force() {
    for (command, name) in WRITES {
        let project = with_images();
        project.write(name, "written by hand\n");
        refused(&project, command, &format!("`{name}` exists"));
        project.run(&format!("{command} --force")).exits(0);
        assert_ne!(bytes(&project, name), b"written by hand\n", "{command}");
    }
}

#[test]
fn an_empty_file_is_replaced_and_so_is_unedited_work_even_from_a_crlf_checkout() {
    for (command, name) in WRITES {
        let project = with_images();
        project.write(name, "").run(command).exits(0);
        let first = bytes(&project, name);
        for (name, bytes) in project.files("") {
            let is_input = name == "assets.toml" || name.starts_with("art/");
            if let Ok(text) = String::from_utf8(bytes)
                && !is_input
            {
                project.write(&name, text.replace('\n', "\r\n"));
            }
        }
        redraw(&project);
        project.run(command).exits(0);
        let second = bytes(&project, name);
        assert!(!first.is_empty() && second != first, "{command}");
    }
}

#[test]
fn edited_work_is_kept_whatever_its_first_line_and_its_date_say() {
    for (command, name) in WRITES {
        let project = with_images();
        project.run(command).exits(0);
        project.write(name, [bytes(&project, name), b"# Mine.\n".to_vec()].concat());
        let file = fs::File::options().write(true).open(project.path(name)).unwrap();
        file.set_modified(std::time::UNIX_EPOCH).unwrap();
        redraw(&project);
        refused(&project, command, &format!("`{name}`"));
    }
}

#[test]
fn a_picture_that_an_editor_saved_with_our_text_chunk_is_not_ours() {
    let project = Project::small();
    let preview = "preview p.png --sprite things/kite";
    project.run(preview).exits(0);
    let ours = std::io::Cursor::new(bytes(&project, "p.png"));
    let mut reader = png::Decoder::new(ours).read_info().unwrap();
    let mut pixels = vec![0; reader.output_buffer_size().unwrap()];
    reader.next_frame(&mut pixels).unwrap();
    let [comment] = &reader.info().uncompressed_latin1_text[..] else { panic!("no text chunk") };
    pixels[..4].copy_from_slice(&RED.to_be_bytes());

    let mut edited = Vec::new();
    let mut encoder = png::Encoder::new(&mut edited, 3, 2);
    encoder.set_color(png::ColorType::Rgba);
    encoder.add_text_chunk(comment.keyword.clone(), comment.text.clone()).unwrap();
    encoder.write_header().unwrap().write_image_data(&pixels).unwrap();
    project.write("p.png", edited);
    refused(&project, preview, "has been edited since gridsprite wrote it");
    assert_eq!(Picture::read(&project, "p.png").pixels[0], RED);
}

#[test]
fn raw_bytes_replace_a_bin_file() {
    let project = with_images();
    for (out, name) in
        [("o/ --format bin", "o/player.bin"), ("x.BIN", "x.BIN"), ("l.bin --format lvgl", "l.bin")]
    {
        project.write(name, "earlier").run(&format!("convert player.png -o {out}")).exits(0);
        assert_ne!(bytes(&project, name), b"earlier");
    }
    assert!(project.files("").keys().all(|name| !name.contains(".gridsprite")));
}

#[test]
#[cfg(unix)]
fn a_link_does_not_lend_its_name_to_a_users_file() {
    let project = with_images();
    project.write("main.c", "int main;").write("out/keep", "");
    std::os::unix::fs::symlink("main.c", project.path("a.bin")).unwrap();
    refused(&project, "convert player.png -o a.bin", "`a.bin` exists");
    std::os::unix::fs::symlink("../main.c", project.path("out/.gridsprite-files")).unwrap();
    refused(&project, "gen", "`out/.gridsprite-files` exists");
}

#[test]
#[cfg(unix)]
fn a_file_made_through_a_link_that_led_nowhere_can_be_made_again() {
    let project = with_images();
    std::os::unix::fs::symlink("player.dat", project.path("a.bin")).unwrap();
    project.run("convert player.png -o a.bin").exits(0);
    let first = bytes(&project, "player.dat");
    redraw(&project);
    project.run("convert player.png -o a.bin").exits(0);
    assert_ne!(bytes(&project, "player.dat"), first);
}

#[test]
fn art_and_palettes_are_made_again_among_the_sources_until_they_are_edited() {
    for (command, name) in [
        ("extract player.png -o palettes/art.toml", "palettes/art.toml"),
        ("extract player.png -o palettes/art.hex", "palettes/art.hex"),
        ("convert player.png -o art/made.png", "art/made.png"),
    ] {
        let project = with_images();
        project.run(command).exits(0);
        let first = bytes(&project, name);
        redraw(&project);
        project.run(command).exits(0);
        assert_ne!(bytes(&project, name), first);

        project.write(name, [first, b"\n".to_vec()].concat());
        refused(&project, &format!("{command} --force"), "is a source of the project");
    }
}

#[test]
fn a_preview_replaces_no_art_even_if_convert_made_it() {
    let project = with_images();
    project.run("convert art/hero.png -o art/made.png").exits(0);
    refused(&project, "preview art/made.png --force", "is a source of the project");
}

#[test]
fn a_hex_palette_holds_nothing_but_colours() {
    let project = with_images();
    project.run("extract player.png -o p.hex").exits(0);
    assert_eq!(project.read("p.hex"), "0000ff\nff0000\n");
}

#[test]
fn init_and_adopt_overwrite_only_by_force() {
    let project = Project::empty();
    project.write("assets.toml", "mine");
    refused(&project, "init", "--force");
    project.run("init --force").exits(0);
    project.run("check").exits(0);

    let project = Project::small();
    project.write("new.hex", "101010\nf0f0f0\n2060ff\nff2020\n");
    project.run("adopt new.hex").exits(0);
    let adopted = project.read("palettes/new.toml");
    project.append("palettes/new.toml", "# Mine.\n");
    refused(&project, "adopt new.hex", "--force");
    refused(&project, "adopt palettes/new.toml --force", "is an input");
    project.run("adopt new.hex --force").exits(0);
    assert_eq!(project.read("palettes/new.toml"), adopted);
}
