//! Tests the findings for maps that cannot be used as they are.

use fastrand::Rng;

use super::*;
use crate::project::places;

#[test]
fn what_cannot_be_held_is_named_and_located() {
    for (from, to, status, (code, culprit), words) in [
        ("orthogonal", "isometric", 1, ("map", "isometric"), "the map is isometric"),
        (
            "1,2",
            "1,4",
            1,
            ("map", "4<"),
            "has no tile 3: its picture is 6 x 2, which makes 3 tiles",
        ),
        ("1,2", "1", 1, ("map", "<data"), "makes 2 cells, and it has 1"),
        ("1,2", "1,x", 1, ("map", "x<"), "expected a whole number"),
        ("sheet.png", "gone.png", 1, ("missing", "gone"), "the picture `gone.png` is not there"),
        (
            "name=\"set\"",
            "source=\"gone.tsx\"",
            1,
            ("missing", "gone"),
            "the tileset `gone.tsx` is not there",
        ),
        ("name=\"a\"", "mode=\"multiply\"", 1, ("map", "multiply"), "the blend mode `multiply`"),
        ("name=\"a\"", "shear=\"2\"", 1, ("map", "shear"), "does not know what `shear` changes"),
        ("name=\"a\"", "tintcolor=\"123456\"", 1, ("map", "123456"), "a colour as `#RRGGBB`"),
        ("</map>", "<fog/></map>", 1, ("map", "<fog"), "does not know what `fog` changes"),
        (
            "\"a\" width=\"2\" height=\"1\"",
            "\"a\" width=\"60000\" height=\"60000\"",
            1,
            ("limit", "<layer"),
            "more than 4000000 cells",
        ),
        ("</map>", "", 1, ("syntax", "<map"), "as a Tiled map"),
    ] {
        let project = tiled(2, &layer("a", "", &[1, 2]));
        project.edit("m.tmx", from, to).run("check").says(words);
        let text = project.read("m.tmx");
        let (line, column) = (1..)
            .zip(text.lines())
            .find_map(|(number, line)| Some((number, line.find(culprit)? + 1)))
            .unwrap();
        assert_eq!(
            places(&project.findings("check", status)),
            [format!("{code} m.tmx:{line}:{column}")]
        );
    }
}

#[test]
fn a_map_with_none_of_the_groups_layers_is_named() {
    let project = tiled(1, &layer("World", "", &[1]));
    project.write("b.tmx", project.read("m.tmx").replace("World", "Map"));
    project.edit("assets.toml", "'m.tmx'", "'*.tmx'").append("assets.toml", "layers = ['World']");
    project.run("check").exits(1).says("map `b` has none of the group's `layers`").says("`Map`");
}

#[test]
fn a_colour_that_the_palette_lacks_is_placed_on_the_tilesets_picture() {
    let project = tiled(1, &layer("a", "", &[3]));
    project.edit("assets.toml", "colors = 15", "").write("palettes/p.hex", "000000\nFFFFFF");
    project.run("gen").exits(1).says("sheet.png").says("(4, 0)");
}

#[test]
fn tiles_far_apart_are_refused_before_their_plane_is_made() {
    let chunk = |at: i32| format!("<chunk x='{at}' y='{at}' width='1' height='1'>1</chunk>");
    let project = tiled(
        1,
        &format!("<layer><data encoding='csv'>{}{}</data></layer>", chunk(0), chunk(900_000)),
    );
    project
        .edit("m.tmx", "<map ", "<map infinite='1' ")
        .run("gen")
        .exits(1)
        .says("more than 4000000 cells");
}

#[test]
fn damaged_files_give_errors_and_never_a_panic() {
    const PIECES: [&str; 10] =
        ["0", "-1", "65535", "99999999999", "1e30", "\"", "null", "[]", "é", ""];
    let mut rng = Rng::with_seed(1);
    let every_output = "outputs = [{ format = 'rust', path = 'r' }, { format = 'c', path = 'c' }, ";
    let mut outcomes = [0; 2];
    for (project, files) in [
        (editors::objects(), &["m.tmx", "door.tx", "game.tiled-project"][..]),
        (properties::chest(), &["m.tmx", "game.tiled-project"]),
        (ldtk::world(), &["w.ldtk", "w/Cave.ldtkl"]),
    ] {
        project.edit("assets.toml", "outputs = [", every_output);
        for _ in 0..std::env::var("MUTATIONS").map_or(120, |runs| runs.parse().unwrap()) {
            let file = files[rng.usize(..files.len())];
            let sound = project.read(file);
            let mut words: Vec<&str> =
                sound.split_inclusive(|c: char| !c.is_ascii_alphanumeric()).collect();
            let at = rng.usize(..words.len());
            let piece = if rng.bool() {
                PIECES[rng.usize(..PIECES.len())]
            } else {
                words[rng.usize(..words.len())]
                    .trim_end_matches(|c: char| !c.is_ascii_alphanumeric())
            };
            let changed = piece.to_owned()
                + words[at].trim_start_matches(|c: char| c.is_ascii_alphanumeric());
            words[at] = &changed;
            let run = project.write(file, words.concat()).run("check");
            assert!(!run.stderr.contains("panicked"), "{}\n{}", words.concat(), run.stderr);
            outcomes[usize::from(run.stderr.contains("error"))] += 1;
            project.write(file, &sound);
        }
    }
    assert!(outcomes.iter().all(|&count| count > 20), "{outcomes:?}");
}

#[test]
fn a_tileset_that_is_an_svg_is_refused_as_one() {
    let project = tiled(1, &layer("a", "", &[1]));
    project.edit("m.tmx", "sheet.png", "sheet.svg").write("sheet.svg", "<svg/>");
    project.run("check").exits(1).says("`sheet.svg` is an SVG").says("m.tmx:2:");
}
