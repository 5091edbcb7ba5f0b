//! Tests that the preview of one sprite reads no other group.

use super::{BLACK, Picture, WHITE};
use crate::project::Project;

const OTHERS: &str = "groups = ['things', 'photos', 'body']
[[sprites]]
name = 'photos'
files = 'photo.png'
[[maps]]
name = 'levels'
files = 'level.txt'
tiles = 'photos'
legend = { x = 'photo' }
[[fonts]]
name = 'body'
file = 'body.bdf'
[[strings]]
name = 'words'
files = 'words.csv'
[[screens]]
name = 'home'
size = [8, 8]
background = 'sky'
items = [{ sprite = 'photos/photo', at = [0, 0] }]
[[contrast]]
sprites = 'photos'
on = 'sky'
";

#[test]
fn faults_in_the_other_art_do_not_stop_it_and_its_own_rules_are_still_checked() {
    let project = Project::small();
    project.append("assets.toml", OTHERS);
    project.edit("assets.toml", "on = [\"sky\"]", "on = ['sky', 'photos', 'levels/level']");
    for name in ["photo.png", "level.txt", "body.bdf", "words.csv"] {
        project.write(name, "?");
    }
    project.run("preview p.png").exits(1).says("photo.png").says("body.bdf");

    let run = project.run("preview p.png --sprite Things/kite").exits(0);
    assert_eq!(run.stderr.trim(), "Wrote p.png (Day, 3 x 2)");
    assert_eq!(Picture::read(&project, "p.png").pixels, [0, BLACK, 0, BLACK, WHITE, BLACK]);

    project.edit("palettes/night.toml", "#000084", "#000008");
    project.run("preview p.png Night --sprite things/kite").exits(0).says("warning[contrast]");
    project.run("preview p.png --sprite photos/photo").exits(1).says("photo.png");
}

#[test]
fn an_unknown_group_is_compared_with_all_the_others() {
    let project = Project::small();
    project.run("preview p.png --sprite thing/kite").exits(1).says("did you mean `things`?");
}
