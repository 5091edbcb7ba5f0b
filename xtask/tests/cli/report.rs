//! Tests `report`, which writes a page about a project.

use crate::project::Project;

#[test]
fn the_page_holds_every_theme_and_needs_nothing_else() {
    let project = Project::chess();
    project.run("report r.html").exits(0);
    let page = project.read("r.html");
    assert_eq!(
        (page.matches("<h2>").count(), page.matches("The starting position").count()),
        (9, 9)
    );
    assert_eq!(page.matches("<figure>").count(), 9 * (6 + 2) * 2);
    assert_eq!(
        page.matches(" src=\"").count(),
        page.matches(" src=\"data:image/png;base64,iVBOR").count()
    );
    assert!(!page.contains("http") && !page.contains("<script"));
    for text in ["#C4CEDA<br>#C5CEDE", "<td>566</td>", "<td>61.6</td>", "id=\"as-tritanopia\""] {
        assert!(page.contains(text), "{text}");
    }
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
    project.edit(
        "palettes/day.toml",
        "1 = \"#FFFFFF\"",
        &format!("1 = {{ name = '{name}', color = '#FFF' }}"),
    );
    project.run("report r.html").exits(0).says("warning[contrast]");
    let page = project.read("r.html");
    assert!(!page.contains("<img src=x") && page.contains("&#60;img src=x"));
    for text in ["Failing pairs: 1.", "25.000% { translate: -50.000000% }", "400ms step-end"] {
        assert!(page.contains(text), "{text}");
    }
    project.run("report assets.toml").exits(2);
}

#[test]
fn a_sprite_on_the_page_has_the_pixels_of_its_preview() {
    use base64::prelude::{BASE64_STANDARD, Engine};

    use crate::preview::{BLACK, Picture, RED};

    let project = Project::small();
    project.write("art/kite.txt", ".ox").write("g.txt", "03\n\n3\n3");
    project
        .append("assets.toml", "[[sprites]]\nname = 'g'\nfiles = 'g.txt'\n")
        .run("report r.html")
        .exits(0);
    let page = project.read("r.html");
    let pictures = page.split("base64,").skip(1).map(|rest| {
        project.write("x.png", BASE64_STANDARD.decode(rest.split('"').next().unwrap()).unwrap());
        project.run("convert x.png -o y.png").exits(0);
        Picture::read(&project, "y.png").pixels
    });
    let pictures: Vec<_> = pictures.take(2).collect();
    assert_eq!(pictures[0], Picture::of(&project, "--sprite things/kite").pixels);
    assert_eq!(pictures[1], [BLACK, RED, RED, 0, 0, 0, RED, 0]);
}
