//! Compiles and runs the C examples in the manual, on the projects that their pages set up.

use crate::fonts::BDF;
use crate::formats::compiler::{self, Language};
use crate::generated_rust::run_as_crate;
use crate::project::{Project, repository};

/// Starts a project, and makes a page's edits to its manifest. Returns it with the page's C.
fn follow(page: &str, init: &str) -> (Project, String) {
    let page = std::fs::read_to_string(repository().join("docs/reference").join(page)).unwrap();
    let blocks =
        |label: &'static str| page.split("```").filter_map(move |it| it.strip_prefix(label));
    let project = Project::empty();
    project.run(init).exits(0);
    for diff in blocks("diff file=assets.toml\n") {
        let [before, after] = ['+', '-'].map(|other| {
            let lines = diff.lines().filter(|line| !line.starts_with(other));
            Vec::from_iter(lines.map(|line| &line[1..])).join("\n")
        });
        project.edit("assets.toml", &before, &after);
    }
    (project, blocks("c\n").collect())
}

const INCLUDES: &str = "#include <assert.h>\n#include <stdio.h>\n";

#[test]
fn the_examples_of_drawing_run() {
    let (project, main) = follow("c-drawing.md", "init");
    let font = "font_format = 'buffer'\n[[fonts]]\nname = 'body'\nfile = 'body.bdf'\n";
    project.write("body.bdf", BDF).append("assets.toml", font).run("gen").exits(0);
    let includes = format!("{INCLUDES}#include \"assets_fonts.h\"");
    assert_eq!(compiler::run(&project, Language::C, &includes, &main), ["coin", "heart"]);
}

#[test]
fn the_examples_of_maps_run() {
    let (project, main) = follow("c-maps.md", "init --template tiles");
    project.run("gen").exits(0);
    let printed = compiler::run(&project, Language::C, INCLUDES, &main);
    assert_eq!(printed, ["meadow: back", "meadow: front"]);
}

#[test]
fn the_example_of_a_movie_runs_in_c_and_in_rust() {
    let (project, main) = follow("movies.md", "init");
    project.append("assets.toml", "[[outputs]]\nformat = 'c'\npath = 'out'\n").run("gen").exits(0);
    let panel = "static int sent;
        static void push_image(int x, int y, int w, int h, const uint16_t *p) { sent += w * h; (void)x, (void)y, (void)p; }
        static void wait(unsigned ms) { printf(\"%d %u\\n\", sent, ms); sent = 0; }";
    let in_c = compiler::run(&project, Language::C, &format!("{INCLUDES}{panel}"), &main);
    assert_eq!((in_c.len(), in_c[0].as_str()), (4, "64 100"));

    let page = std::fs::read_to_string(repository().join("docs/reference/movies.md")).unwrap();
    let example = page.split("```").find_map(|block| block.strip_prefix("rust\n")).unwrap();
    let program = format!(
        "use embedded_graphics::{{mock_display::MockDisplay, prelude::*}};
        include!(\"../generated/assets.rs\");
        fn wait(ms: u16) {{ println!(\"{{ms}}\"); }}
        fn main() -> Result<(), core::convert::Infallible> {{
            let display = &mut MockDisplay::new();
            display.set_allow_overdraw(true);
            {example}
            assert_eq!(display.affected_area().size, Size::new(8, 8));
            Ok(())
        }}"
    );
    assert_eq!(run_as_crate(&project, "movie_example", &program).stdout, "100\n".repeat(4));
}
