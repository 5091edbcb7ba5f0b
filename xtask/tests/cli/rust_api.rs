//! Runs programs that use generated Rust: the manual's examples, and one for every way that frames
//! are stored.

use std::fmt::Write;

use fastrand::Rng;

use crate::generated_rust::run_as_crate;
use crate::project::{Project, repository};

#[test]
fn the_manuals_examples_run_with_and_without_compression() {
    let page = std::fs::read_to_string(repository().join("docs/reference/drawing.md")).unwrap();
    let blocks: Vec<&str> =
        page.split("```rust").skip(1).map(|rest| rest.split("```").next().unwrap()).collect();
    let [imports, examples @ ..] = &blocks[..] else { panic!("no examples") };
    assert!(examples.len() >= 10);

    let project = Project::empty();
    project.run("init").exits(0);
    project.edit(
        "assets.toml",
        "frame_ms = 120",
        "frame_ms = 120\npivots.heart = 'bottom'\n\
         each.heart = { boxes.lobe = [0, 0, 4, 3], nine_slice = [4, 2, 4, 5] }",
    );
    let dot = "<svg viewBox='0 0 8 8'><circle cx='4' cy='4' r='3.6'/></svg>";
    project.write("dot.svg", dot);
    project.append(
        "assets.toml",
        "[[sprites]]\nname = 'icons'\nfiles = 'dot.svg'\ntint = 'outline'\n",
    );
    project.append(
        "assets.toml",
        "[[outputs]]\nformat = 'rust'\npath = 'compressed'\ncompress = 'lz'\n",
    );
    project.run("gen").exits(0);

    let mut program = String::new();
    for folder in ["generated", "compressed"] {
        writeln!(
            program,
            "mod {folder} {{ mod assets {{ include!(\"../{folder}/assets.rs\"); }} {imports}"
        )
        .unwrap();
        program += "pub fn run() -> Result<(), core::convert::Infallible> {
            let display = &mut embedded_graphics::mock_display::MockDisplay::<Color>::new();
            display.set_allow_overdraw(true);";
        examples.iter().for_each(|example| writeln!(program, "{{ {example} }}").unwrap());
        program += "Ok(()) } }\n";
    }
    program += "fn main() { generated::run().unwrap(); compressed::run().unwrap(); }";
    run_as_crate(&project, "manual", &program);
}

/// Prints each frame's length, pivot and values.
const SHOW: &str = r#"
use embedded_graphics::{image::GetPixel, prelude::*};

macro_rules! show {
    ($root:ident, $group:ident, $($name:ident),*) => {$(
        let sprite = $root::$group::$name;
        let mut start = 0;
        for index in 0..sprite.frame_count() {
            let frame = sprite.frame(index);
            let end = start + frame.duration_ms();
            assert!([start, end - 1].iter().all(|&ms| sprite.frame_once_at(ms) == frame && sprite.frame_at(ms + sprite.duration_ms()) == frame));
            assert!(frame.frame_count() == 1 && frame.frame(3) == frame && frame.frame_at(7) == frame);
            start = end;

            let image = frame.image($root::$group::Skin::Default, $root::Theme::Day);
            let mut pixels = vec![$root::Color::CYAN; image.bounding_box().points().count()];
            image.draw_into(&mut $root::PixelBuffer::new(&mut pixels, image.size().width as usize), Point::zero());
            let letter = |color: &$root::Color| match color.into_storage() { 0 => 'o', 0xFFFF => 'x', _ => '.' };
            assert_eq!(image.pixel(Point::zero()).is_some(), frame.is_opaque(Point::zero()));
            println!("{} {} {}", frame.duration_ms(), frame.pivot(), String::from_iter(pixels.iter().map(letter)));
        }
        assert_eq!((start, sprite.frame_once_at(u32::MAX)), (sprite.duration_ms(), sprite.frame(sprite.frame_count() - 1)));
    )*};
}
"#;

fn frame(rng: &mut Rng, width: usize, height: usize) -> String {
    let letters = [&['o', 'x'][..], &['.', 'o', 'x', 'x']][rng.usize(..2)];
    let mut row =
        || String::from_iter((0..width).map(|_| letters[rng.usize(..letters.len())])) + "\n";
    (0..height).map(|_| row()).collect()
}

#[test]
fn every_frame_is_found_however_its_sprite_shares_repeats_and_times_them() {
    let mut rng = Rng::with_seed(1);
    let shared: Vec<String> = (0..8).map(|number| frame(&mut rng, 8 + number / 6, 3)).collect();
    let project = Project::small();
    let mut calls = String::new();
    let mut expected = String::new();
    // The last group's frames pass the 64 KiB that an offset can reach.
    for (group, lengths, sprites) in
        [("even", [40; 5], 12), ("uneven", [10, 20, 10, 65535, 1], 12), ("large", [5; 5], 1)]
    {
        project.append("assets.toml", &format!(
            "[[sprites]]\nname = '{group}'\nfiles = '{group}/*'\nlegend = '.ox'\nskins.default = {{ o = 0, x = 1 }}\n\
             frame_ms = {lengths:?}\npivots.s0 = [2, -1]\n"
        ));
        let mut previous: Vec<String> = Vec::new();
        for number in 0..sprites {
            let mut pick = |_| match (group, number % 4) {
                ("large", _) => frame(&mut rng, 400, 200),
                (_, 0) => "ox.xo.".to_owned() + &frame(&mut rng, 12, 1),
                _ => shared[rng.usize(..shared.len())].clone(),
            };
            let frames: Vec<String> = match number {
                3 => previous,
                5 | 6 => vec![pick(0)],
                _ => (0..5).map(pick).collect(),
            };
            project.write(&format!("{group}/s{number}.txt"), frames.join("\n"));
            writeln!(calls, "show!(ROOT, {group}, S{number});").unwrap();
            for (frame, ms) in frames.iter().zip(lengths) {
                let pivot = if number == 0 { "2, -1" } else { "0, 0" };
                writeln!(expected, "{ms} {pivot} {}", frame.replace('\n', "")).unwrap();
            }
            previous = frames;
        }
    }

    let mut program = SHOW.to_owned();
    let mut main = String::new();
    let choices = ["none", "rle", "lz", "auto", "smallest"];
    for choice in choices {
        project.append(
            "assets.toml",
            &format!(
                "[[outputs]]\nformat = 'rust'\npath = 'src/{choice}'\ncompress = '{choice}'\n"
            ),
        );
        writeln!(program, "mod {choice} {{ include!(\"{choice}/assets.rs\"); }}").unwrap();
        main += &calls.replace("ROOT", choice);
    }
    project.run("gen").exits(0);
    let printed =
        run_as_crate(&project, "tables", &format!("{program}fn main() {{ {main} }}")).stdout;
    assert!(printed == expected.repeat(choices.len()));
}
