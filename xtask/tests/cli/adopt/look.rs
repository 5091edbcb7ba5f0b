//! Tests what `adopt` prefers among the placings that pass. Each palette here offers a colour that
//! is nearer to the model's, and one that looks better.

use super::{board, channels, color_of};
use crate::project::{Project, Run};

fn adopt(project: &Project, colors: &str, flags: &str) -> Run {
    project.write("x.hex", colors.replace(' ', "\n")).run(&format!("adopt x.hex {flags}")).exits(0)
}

#[test]
fn the_one_grey_goes_to_the_shade_rather_than_to_a_square() {
    let run = adopt(&board(), "101018 303858 FFFFFF D0D0D0 F0C070 385880 48A070", "");
    assert_eq!(color_of("shade", &run), "#D0D0D0");
    assert_eq!(color_of("light", &run), "#F0C070");
}

#[test]
fn only_colours_that_touch_in_the_art_must_stay_alike() {
    // The file has a light and a dark blue, and a dark red that is nearer to slot 1 than either.
    let shade_in = |art: &str| {
        let project = Project::empty();
        project.write("assets.toml", "version = 1\nsprites = { name = 'a', files = 'a.txt' }\n");
        project.write("a.txt", art).write("palettes/base.hex", "D0D0D0\n606060\n");
        adopt(&project, "A8D0FF 305890 806058", "");
        project.colors("x")[1].clone()
    };
    assert_eq!(shade_in("0011\n0011\n"), "#305890");
    assert_eq!(shade_in("00.11\n00.11\n"), "#806058");
}

#[test]
fn the_squares_are_calm_even_if_the_models_are_not() {
    let run = adopt(&board(), "000000 1B1F3B 8D8D8D FFFFFF CECECE 088800 386858", "");
    assert_eq!(color_of("dark", &run), "#386858");
}

#[test]
fn the_models_own_vivid_square_is_kept() {
    let run = adopt(&board(), "000000 1B1F3B 8D8D8D FFFFFF CECECE 0E7A0D 386858", "");
    assert_eq!(color_of("dark", &run), "#0E7A0D");
}

#[test]
fn the_board_is_not_washed_out() {
    let run = adopt(&board(), "000000 1B1F3B 8D8D8D FFFFFF CECECE 58B070 785058", "");
    assert_eq!(color_of("dark", &run), "#785058");
}

#[test]
fn a_light_square_is_cream_rather_than_mint() {
    let run = adopt(&board(), "000000 1B1F3B 8D8D8D FFFFFF A8E0C8 E8D0A0 585858", "");
    assert_eq!(color_of("light", &run), "#E8D0A0");
}

#[test]
fn the_one_dark_colour_fills_the_dark_pieces_rather_than_their_outline() {
    let run = adopt(&board(), "282C38 5878A8 A0A0A8 FFFFFF E0D0B0 A06858", "");
    assert_eq!(color_of("black", &run), "#282C38");
}

#[test]
fn nudge_parts_two_dark_colours_if_that_looks_much_better_and_is_suggested_without_it() {
    // The two darks are 57 apart, and the rule asks for 60.
    let (project, colors) = (board(), "181820 383844 C85050 909090 FFFFFF D0D0D0 487868");
    let plain = adopt(&project, colors, "").says("`--nudge --force` keeps more of the look");
    let are_dark = |run: &Run| {
        let levels = ["rim", "black"].map(|role| channels(&color_of(role, run)));
        levels.as_flattened().iter().all(|&level| level < 80)
    };
    assert!(!are_dark(&plain));

    let nudged = adopt(&project, colors, "--nudge --force").says("nudged");
    assert!(are_dark(&nudged));
    project.run("check").exits(0);
}

#[test]
fn nudge_changes_nothing_if_the_colours_do_as_they_are() {
    let run = adopt(&board(), "080810 202850 909090 FFFFFF D0D0D0 386858 C85050", "--nudge");
    assert!(!run.stdout.contains("nudged") && !run.stderr.contains("Hint"), "{run:?}");
}

#[test]
fn a_dark_red_mark_becomes_a_bright_red_rather_than_a_dark_grey() {
    let project = Project::empty();
    project.write("assets.toml", "version = 1\nroles.background = { alarm = 0 }\n");
    project.write("palettes/base.hex", "6A040F\n");
    assert_eq!(color_of("alarm", &adopt(&project, "383840 C85050", "")), "#C85050");
}

#[test]
fn a_ground_that_fills_a_screen_does_not_turn_vivid() {
    let page_with = |card: &str| {
        let project = Project::empty();
        let items = format!("[{{ rect = {card}, color = '#202020' }}]");
        let screen =
            format!("{{ name = 's', size = [40, 40], background = 'page', items = {items} }}");
        let manifest = format!("version = 1\nroles.background.page = 0\nscreens = [{screen}]\n");
        project.write("assets.toml", manifest).write("palettes/base.hex", "EFE7DE\n");
        color_of("page", &adopt(&project, "F8E878 A8B0B8", ""))
    };
    assert_eq!(page_with("[0, 0, 40, 10]"), "#A8B0B8");
    assert_eq!(page_with("[0, 0, 40, 38]"), "#F8E878");
}
