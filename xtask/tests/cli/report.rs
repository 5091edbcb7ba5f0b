//! Tests `report`, which writes a page about a project. How the page behaves in a browser is tested
//! by `xtask/tests/browser/report.py`.

use base64::prelude::{BASE64_STANDARD, Engine};

use crate::preview::{BLACK, Picture, RED};
use crate::project::Project;

fn report(project: &Project) -> String {
    project.run("report r.html").exits(0);
    project.read("r.html")
}

/// Lists the texts that stand between `start` and the next `end`.
fn between<'a>(text: &'a str, start: &str, end: &str) -> Vec<&'a str> {
    text.split(start).skip(1).map(|rest| rest.split_once(end).unwrap().0).collect()
}

fn sections(page: &str) -> Vec<&str> {
    between(page, "<section id=\"", "\"")
}

fn section<'a>(page: &'a str, id: &str) -> &'a str {
    between(page, &format!("<section id=\"{id}\">"), "</section>")[0]
}

/// Returns the cells of the row of pairs or colours that has this title.
fn row<'a>(page: &'a str, title: &str) -> Vec<&'a str> {
    let mut rows = between(page, "<div class=\"row\">", "</ul>").into_iter();
    let found = rows.find(|row| row.contains(&format!(">{title}</h"))).expect(title);
    between(found, "<li", "</li>")
}

fn pictures(project: &Project, part: &str) -> Vec<Picture> {
    let decode = |rest: &str| {
        let data = rest.split(['"', ')']).next().unwrap();
        project.write("x.png", BASE64_STANDARD.decode(data).unwrap());
        project.run("convert x.png -o y.png").exits(0);
        Picture::read(project, "y.png")
    };
    part.split("base64,").skip(1).map(decode).collect()
}

/// Decodes the pictures of a pair's sample, which the style sheet holds.
fn sampled(project: &Project, page: &str, cell: &str) -> Vec<Picture> {
    let classes = between(cell, "<i class=\"p", "\"").into_iter();
    let rules = classes.map(|class| between(page, &format!("\n.p{class} {{"), "}")[0]);
    rules.flat_map(|rule| pictures(project, rule)).collect()
}

#[test]
fn the_page_opens_on_every_theme_ends_on_sizes_and_needs_nothing_else() {
    let project = Project::chess();
    let page = report(&project);
    assert_eq!(sections(&page), ["themes", "colours", "contrast", "sprites", "sizes"]);
    let themes = section(&page, "themes");
    let names = between(themes, "<figcaption>", "<");
    assert_eq!(names.len(), 9);
    for (name, picture) in names.iter().zip(pictures(&project, themes)) {
        assert!(picture == Picture::of(&project, name), "{name}");
    }
    assert_eq!(
        page.matches(" src=\"").count(),
        page.matches(" src=\"data:image/png;base64,iVBOR").count()
    );
    assert!(!page.contains("http") && !page.contains("<script"));
    for text in ["<td>566</td>", "distance 61.6", "id=\"as-tritanopia\""] {
        assert!(page.contains(text), "{text}");
    }
}

#[test]
fn colours_go_by_role_and_never_by_a_slots_name() {
    let project = Project::chess();
    project.append("palettes/wood.toml", "light_square = '#F0D9B5'\n");
    let page = report(&project);
    let squares = row(&page, "light_square");
    assert!(squares[5].contains("<code class=\"quiet\">#C5CEDE</code>"));
    assert!(squares[5].contains(">Slate<") && squares[5].contains("<code>#C4CEDA</code>"));
    assert!(squares[6].contains(">Wood<") && squares[6].contains("<code>#F0D9B5</code>"));
    assert!(project.read("palettes/pr32.toml").contains("magenta") && !page.contains("magenta"));
}

#[test]
fn each_pair_is_drawn_as_it_is_used() {
    let project = Project::small();
    project.write("font.txt", "#.\n.#\n").edit(
        "assets.toml",
        "rim =",
        "rim = 0\nmark = 3\nring = 3\nlabel = 1\n#",
    );
    project.append(
        "assets.toml",
        "[[fonts]]\nname = 'f'\nfile = 'font.txt'\nglyphs = 'a'\n
        [[screens]]\nname = 's'\nsize = [9, 9]\nitems = [{ text = 'aa', font = 'f', color = 'label' }, { rect = [0, 0, 9, 9], border = 1, color = 'ring' }]
        [[contrast]]\nroles = ['mark', 'ring', 'label']\non = ['sky']\n",
    );
    let page = report(&project);
    let on_night = |title: &str| {
        let cell = row(&page, title)[1];
        assert!(cell.contains("--ground: #000084") && cell.contains("passes"), "{cell}");
        cell
    };
    let [sprite, text] =
        ["rim on sky", "label on sky"].map(|it| sampled(&project, &page, on_night(it)));
    assert!(sprite == [Picture::of(&project, "--sprite things/kite")]);
    assert!(text == [Picture::of(&project, "--font f --text aa")]);
    assert!(on_night("label on sky").contains("<b>15.75:1</b>"));
    assert!(on_night("mark on sky").contains("--ink: #FF0000"));
    assert!(on_night("mark on sky").contains("class=\"fill\""));
    assert!(on_night("ring on sky").contains("class=\"outline\""));
}

#[test]
fn two_skins_stand_side_by_side_and_every_set_has_a_board() {
    let project = Project::chess();
    let page = report(&project);
    let sides = sampled(&project, &page, row(&page, "white and black of pieces")[0]);
    assert!(sides.len() == 2 && sides[0] != sides[1]);

    let project = crate::screens::board::two_sets();
    let page = report(&project);
    assert_eq!(
        between(section(&page, "themes"), "<h3>", "<"),
        ["Board with small", "Board with large"]
    );
    assert!(
        pictures(&project, section(&page, "themes"))[3]
            == Picture::of(&project, "Night --pieces large")
    );
}

#[test]
fn failures_are_marked_animations_keep_time_and_names_stay_text() {
    let project = Project::small();
    let name = "</style><img src=x onerror=alert(1)>";
    project.edit("palettes/night.toml", "Night", name).edit(
        "palettes/night.toml",
        "#000084",
        "#000020",
    );
    project.edit("assets.toml", "skins.plain", &format!("frame_ms = [100, 300]\nskins.'{name}'"));
    project.edit("assets.toml", "sky =", &format!("'{name}' = 1\nsky ="));
    project.run("report r.html").exits(0).says("warning[contrast]");
    let page = project.read("r.html");
    assert!(!page.contains("<img src=x") && page.contains("&#60;img src=x"));
    for text in [
        "1 of 6 pairs of colours is too close.",
        "href=\"#failures-0\">1 failing<",
        "The distance is 33.0, and needs 60.",
        "sky is <code>#000020</code>, from palettes/night.toml:4",
        "25.000% { translate: -50.000000% }",
        "400ms step-end",
    ] {
        assert!(page.contains(text), "{text}");
    }
    assert_eq!(page.matches("<li class=\"fails\"").count(), 1);
    project.run("report assets.toml").exits(2);
}

#[test]
fn a_sprite_on_the_page_has_the_pixels_of_its_preview() {
    let project = Project::small();
    project.write("art/kite.txt", ".ox").write("g.txt", "03\n\n3\n3");
    project.append("assets.toml", "[[sprites]]\nname = 'g'\nfiles = 'g.txt'\n");
    let page = report(&project);
    // Both themes give these the same inks, so each is there once.
    let [kite, frames] = &pictures(&project, section(&page, "sprites"))[..] else { panic!() };
    assert_eq!(kite.pixels, Picture::of(&project, "--sprite things/kite").pixels);
    assert_eq!(frames.pixels, [BLACK, RED, RED, 0, 0, 0, RED, 0]);
}

#[test]
fn a_section_with_nothing_to_show_is_left_out() {
    let project = Project::empty();
    project.write("a.png", crate::image_files::rgba_png(2, &[0xFF0000FF, 0]));
    project
        .write("assets.toml", "version = 1\n[[sprites]]\nname = 'g'\nfiles = 'a.png'\nbpp = 16\n");
    assert_eq!(sections(&report(&project)), ["sprites", "sizes"]);

    // With no roles, slots have only their names to go by.
    project.write("palettes/day.toml", crate::project::DAY);
    assert!(section(&report(&project), "colours").contains("<b>2</b> blue"));
}

#[test]
fn a_large_project_has_a_page_of_bounded_size_that_says_what_it_leaves_out() {
    let project = Project::empty();
    for theme in 0..8 {
        let slots: String =
            (0..16).map(|slot| format!("{slot} = '#{slot:X}{theme}{slot:X}'\n")).collect();
        project.write(&format!("palettes/p{theme}.toml"), format!("[slots]\n{slots}"));
    }
    for sprite in 0..300 {
        project.write(&format!("art/s{sprite}.txt"), "123456789abcdef");
    }
    let manifest =
        "version = 1\ndefault_palette = 'p0'\n[[sprites]]\nname = 'g'\nfiles = 'art/*.txt'
        [[contrast]]\nsprites = 'g'\non = [0]\n";
    let page = report(project.write("assets.toml", manifest));
    assert_eq!(section(&page, "sprites").matches("<figure>").count(), 300 + 7 * 100);
    assert_eq!(page.matches("These are the first 100 of 300.").count(), 7);
    assert_eq!(section(&page, "contrast").matches("<div class=\"row\">").count(), 48);
    assert!(page.contains("lists 72 more pairs") && page.contains("These are the worst 24."));
    assert!(page.len() < 1_000_000);
}
