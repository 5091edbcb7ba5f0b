//! Tests `preview --all`, which draws every theme side by side.

use super::{Picture, WHITE, board};
use crate::project::{Project, places};

/// Finds the corners at which `whole` shows every opaque pixel of `part`.
fn corners(whole: &Picture, part: &Picture) -> Vec<(usize, usize)> {
    let height = |picture: &Picture| picture.pixels.len() / picture.width;
    let shows_at = |&(x, y): &(usize, usize)| {
        let mut drawn = part.pixels.iter().enumerate().filter(|(_, pixel)| **pixel != 0);
        drawn.all(|(at, pixel)| whole.at(x + at % part.width, y + at / part.width) == *pixel)
    };
    let rows = 0..=height(whole) - height(part);
    rows.flat_map(|y| (0..=whole.width - part.width).map(move |x| (x, y)))
        .filter(shows_at)
        .collect()
}

#[test]
fn each_theme_is_drawn_as_its_own_preview_is_under_its_name() {
    let project = board();
    project.append("palettes/night.toml", "[roles]\nrim = 3\n");
    let screen = "[[screens]]\nname = 's'\nsize = [9, 5]\nbackground = 'sky'\n";
    project.append("assets.toml", screen);
    for flags in [
        "",
        "--fen 8/8/8/8/8/8/8/K6p --flip --scale 2",
        "--screen s --vision tritanopia",
        "--sprite things/kite --skin black --scale 3",
    ] {
        let all = Picture::of(&project, &format!("--all {flags}"));
        let [day, night] = ["Day", "Night"]
            .map(|theme| corners(&all, &Picture::of(&project, &format!("{theme} {flags}"))));
        let ([(left, top)], [(right, level)]) = (&day[..], &night[..]) else {
            panic!("{flags}: Day is at {day:?}, and Night at {night:?}");
        };
        assert!(left < right && top == level, "{flags}");
        let lettering = |from: usize, to: usize| {
            let above = (0..*top).flat_map(|y| (from..to).map(move |x| (x, y)));
            above.filter(|&(x, y)| all.at(x, y) == WHITE).count()
        };
        let (short, long) = (lettering(*left, *right), lettering(*right, all.width));
        assert!(0 < short && short < long, "{flags}");
    }
}

#[test]
fn many_themes_wrap_into_rows() {
    let project = Project::chess();
    project.run("preview p.png --all").exits(0).says("(9 themes, 752 x 791)");
}

#[test]
fn a_broken_theme_is_left_out_and_a_failing_one_is_drawn() {
    let project = board();
    project.edit("palettes/night.toml", "#000084", "#000000");
    project.write("palettes/dawn.toml", "extends = 'Noon'");
    let run = project.run("preview p.png --all").exits(0);
    run.says("(2 themes,").says("warning[contrast]").says("dawn.toml");
}

#[test]
fn a_theme_cannot_be_named_too_and_the_limit_holds() {
    let project = board();
    project.run("preview p.png Day --all").exits(2);
    assert_eq!(
        places(&project.findings("preview p.png --all --scale 250", 1)),
        ["limit p.png:1:1"]
    );
}
