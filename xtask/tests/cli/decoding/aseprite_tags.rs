//! Tests the order in which an Aseprite file's tags play.

use crate::decoding::{GREEN, assert_damaged, played, shown};
use crate::image_files::ase::{Header, LAYER, RGBA, Tag, on, tags};
use crate::preview::{BLUE, RED, WHITE};

const FORWARD: usize = 0;
const REVERSE: usize = 1;
const PING_PONG: usize = 2;
const PING_PONG_REVERSE: usize = 3;

/// Makes a file with the tag `t` and four one-pixel frames. As a grid, each frame is its own
/// number.
fn tagged(first: usize, last: usize, direction: usize, repeat: usize) -> Vec<u8> {
    let mut frames = [RED, GREEN, BLUE, WHITE].map(|color| vec![on(0).colors(&[color])]);
    let tag = Tag { name: "t", first, last, direction, repeat };
    frames[0].splice(..0, [LAYER.chunk(), tags(&[tag])]);
    Header { width: 1, ..RGBA }.animation(&frames)
}

#[test]
fn tags_play_in_four_directions_as_often_as_they_repeat() {
    for (direction, by_repeat_count) in [
        (FORWARD, ["123", "123", "123123", "123123123"]),
        (REVERSE, ["321", "321", "321321", "321321321"]),
        (PING_PONG, ["1232", "123", "12321", "1232123"]),
        (PING_PONG_REVERSE, ["3212", "321", "32123", "3212321"]),
    ] {
        for (repeat, expected) in by_repeat_count.into_iter().enumerate() {
            assert_eq!(played(&tagged(1, 3, direction, repeat), "t"), expected);
        }
    }
    assert_eq!(shown(&tagged(1, 3, PING_PONG_REVERSE, 3)), "RGBW");
}

#[test]
fn a_ping_pong_of_one_or_two_frames_still_plays() {
    assert_eq!(played(&tagged(0, 1, PING_PONG_REVERSE, 0), "t"), "10");
    assert_eq!(played(&tagged(0, 1, PING_PONG, 3), "t"), "0101");
    assert_eq!(played(&tagged(2, 2, PING_PONG, 0), "t"), "2");
    assert_eq!(played(&tagged(2, 2, PING_PONG, 2), "t"), "22");
}

#[test]
fn a_tag_must_name_frames_of_the_file() {
    assert_damaged("tag \"t\" names frames that it does not have", &tagged(2, 4, FORWARD, 0));
    assert_damaged("a tag is malformed", &tagged(2, 1, FORWARD, 0));
}
