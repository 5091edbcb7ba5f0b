//! Tests `extract`, which makes a palette from the colours of some art.

use crate::image_files::rgba_png;
use crate::project::Project;

#[test]
fn art_with_few_colours_gives_exactly_those_from_dark_to_light() {
    let project = Project::empty();
    project.write("a.png", rgba_png(3, &[0xFAFBFCFF, 0x09090900, 0xC90203FF]));
    project.write("b.png", rgba_png(2, &[0xC90203FF, 0x010203FF]));
    project.write("c.svg", "<svg xmlns='http://www.w3.org/2000/svg' width='2' height='2'><path d='M0 0h2v2h-2z' fill='#00FF01'/></svg>");
    for out in ["p.toml", "p.gpl", "p.hex"] {
        project
            .run(&format!("extract a.png b.png c.svg -o {out}"))
            .exits(0)
            .says("4 colours, as drawn");
        assert_eq!(project.colors(out), ["#010203", "#C90203", "#00FF01", "#FAFBFC"]);
    }
}

#[test]
fn art_with_more_is_quantised_to_the_middles_of_its_clusters() {
    let shades =
        (0..5).flat_map(|step| [(198 + 4 * step) << 24 | 0xFF, (98 + 4 * step) << 8 | 0xFF]);
    let project = Project::empty();
    project.write("a.png", rgba_png(10, &shades.collect::<Vec<_>>()));
    project.run("extract a.png --colors 2 -o p.hex").exits(0).says("2 colours, quantised");
    assert_eq!(project.colors("p.hex"), ["#00006A", "#CE0000"]);
}

#[test]
fn it_writes_nothing_for_bad_input_and_keeps_a_projects_palettes() {
    let project = Project::small();
    project.write("clear.png", rgba_png(1, &[0])).write("dot.png", rgba_png(1, &[u32::MAX]));
    let before = project.files("");
    project.run("extract clear.png -o p.hex").exits(1).says("every pixel is transparent");
    project.run("extract dot.png art/kite.txt -o p.hex").exits(1).says("no image at all");
    project.run("extract dot.png -o palettes/day.toml").exits(1).says("would be lost");
    project.run("extract dot.png --colors 0 -o p.hex").exits(2);
    project.run("extract dot.png -o p.gif").exits(2);
    assert_eq!(project.files(""), before);
}
