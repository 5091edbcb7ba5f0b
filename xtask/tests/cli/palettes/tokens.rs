//! Tests palettes that take their colours from design tokens.

use crate::diff::{committed, diff};
use crate::palette_files::tokens::MATERIAL;
use crate::project::{Project, places};
use crate::watch::Watcher;

const COLORS: &str = r##"{ "$type": "color",
"white": { "$value": "#FFFFFF" },
"navy": { "$value": "#000084" },
"veil": { "$value": "#00000080" },
"broken": { "$value": "{nowhere}" },
"gap": { "$type": "number", "$value": 4 },
"page": { "$root": { "$value": "{sky}" } } }"##;

fn sky(value: &str) -> String {
    format!(r#"{{ "sky": {{ "$value": "{value}" }} }}"#)
}

/// Makes [`Project::small`] with a `Day` whose `blue` is a token, and a `Night` that only swaps it.
fn project() -> Project {
    let project = Project::small();
    project.write("design/colors.tokens", COLORS);
    project.write("design/day.json", sky("{white}")).write("design/night.json", sky("{navy}"));
    project.write(
        "palettes/day.toml",
        "name = 'Day'\ntokens = ['../design/colors.tokens', '../design/day.json']\n\
         [slots]\nblack = '#000'\nred = 'rgb(255 0 0)'\nblue = '{page.$root}'\n",
    );
    project.write(
        "palettes/night.toml",
        "name = 'Night'\nextends = 'Day'\ntokens = '../design/night.json'\n",
    );
    project
}

#[test]
fn aliases_cross_files_and_an_heirs_tokens_change_what_it_inherits() {
    let project = project();
    project
        .write("palettes/gray.toml", "extends = 'Night'\nadjust.chroma = 0\nslots.red = '{sky}'");
    project.write("palettes/noon.toml", "extends = 'gray'\ntokens = '../design/day.json'");
    assert_eq!(project.colors("Day"), ["#000000", "#FF0000", "#FFFFFF"]);
    assert_eq!(project.colors("Night"), ["#000000", "#FF0000", "#000084"]);
    assert_eq!(project.colors("gray"), ["#000000", "#000084", "#282828"]);
    assert_eq!(project.colors("noon"), ["#000000", "#FFFFFF", "#FFFFFF"]);
}

#[test]
fn an_inherited_token_that_an_heir_replaces_is_not_looked_up() {
    let project = project();
    project.write("design/night.json", sky("{veil}"));
    project.run("check").exits(1).says("is translucent").says("as `Night` inherits it");
    project.append("palettes/night.toml", "slots.blue = '{navy}'\n");
    assert_eq!(project.colors("Night"), ["#000000", "#FF0000", "#000084"]);
}

#[test]
fn token_files_are_found_in_the_projects_folder_from_anywhere() {
    let project = project();
    project.edit("palettes/day.toml", "../design", "design").run("check").exits(0);
    project.run_in("palettes", &["palette", "day.toml"]).exits(0).says("#FFFFFF");
}

#[test]
fn a_role_a_ramp_and_a_mix_may_be_tokens() {
    let project = project();
    project.append("palettes/day.toml", "[ramps]\nsea = { color = '{navy}', steps = 2 }\n");
    project.append("palettes/day.toml", "[roles]\nsky = '{sky}'\n");
    project.write(
        "palettes/fog.toml",
        "extends = 'Day'\nadjust.mix = { color = '{white}', amount = 1 }",
    );
    assert_eq!(project.colors("Day")[4], "#000084");
    assert_eq!(project.colors("fog"), ["#FFFFFF"; 5]);
    project.run("palette Night -o flat.toml").exits(0);
    assert!(project.read("flat.toml").contains("[roles]\nsky = \"#000084\""));
}

#[test]
fn each_fault_is_reported_where_it_can_be_mended() {
    for (token, place, words) in [
        ("nave", "unknown-name palettes/day.toml:6:8", "did you mean `navy`?"),
        ("page", "value palettes/day.toml:6:8", "such as `{page.$root}`"),
        ("gap", "value palettes/day.toml:6:8", "`gap` is not a colour"),
        ("veil", "alpha palettes/day.toml:6:8", "colors.tokens:4:21"),
        ("broken", "unknown-name palettes/../design/colors.tokens:5:23", "needed here"),
    ] {
        let project = project();
        project.edit("palettes/day.toml", "page.$root", token).run("check").exits(1).says(words);
        assert_eq!(places(&project.findings("check", 1)), [place]);
    }
    for (file, from, to, words) in [
        ("design/night.json", "navy", "page.$root", "aliases: page.$root -> sky -> page.$root"),
        ("palettes/night.toml", "../design", "elsewhere", "elsewhere/night.json"),
        ("palettes/night.toml", "../design/night.json", "day.toml", "name it in `extends`"),
        ("palettes/night.toml", "tokens", "mode = 'dark'\ntokens", "unknown mode `dark`"),
        ("palettes/day.toml", "tokens", "# tokens", "this palette has none"),
        ("palettes/day.toml", "tokens", "mode = 'dark'\n# tokens", "`mode` chooses between"),
    ] {
        project().edit(file, from, to).run("check").exits(1).says(words);
    }
}

/// Returns the colour of the token `primary` in this file, as a palette with these keys sees it.
fn primary(file: &str, text: &str, keys: &str) -> Result<String, String> {
    let project = Project::empty();
    project
        .write(file, text)
        .write("p.toml", format!("tokens = '{file}'\n{keys}\nslots.a = '{{primary}}'"));
    let errors = project.run("palette p.toml").stderr;
    if errors.is_empty() { Ok(project.colors("p.toml").remove(0)) } else { Err(errors) }
}

#[test]
fn a_mode_chooses_between_light_and_dark_and_nothing_else_does() {
    let (light, dark) = ("{ --primary: #000004 }", "{ --primary: #000005 }");
    for (file, text) in [
        ("t.css", format!(":root {light} .dark {dark}")),
        ("t.css", format!("html[data-theme='Dark'] {dark} :root, .light {light}")),
        ("t.css", format!(":root {dark} :where(body).light {light} @media print {{ * {dark} }}")),
        ("t.css", format!("@layer base {{ :root {{ --primary: #000004; &.dark {dark} }} }}")),
        (
            "t.css",
            format!(
                ":root {light} @media (prefers-color-scheme: dark) {{ :root:not(.light) {dark} }}"
            ),
        ),
        ("t.css", ":root { --primary: var(--a); --a: #000004 } .dark { --a: #000005 }".to_owned()),
        ("t.css", ":root { --primary: light-dark(#000004, rgb(0, 0, 5)) }".to_owned()),
        ("t.json", MATERIAL.to_owned()),
    ] {
        assert_eq!(primary(file, &text, "mode = 'light'").as_deref(), Ok("#000004"), "{text}");
        assert_eq!(primary(file, &text, "mode = 'DARK'").as_deref(), Ok("#000005"), "{text}");
        assert!(primary(file, &text, "").unwrap_err().contains("`mode`"), "{text}");
        assert!(primary(file, &text, "mode = 'drak'").unwrap_err().contains("mean `dark`?"));
    }
    let twice = format!(".dark {light} [data-theme=dark] {dark}");
    assert!(primary("t.css", &twice, "mode = 'dark'").unwrap_err().contains("more than one value"));
    assert!(
        primary("t.css", &twice, "mode = 'light'").unwrap_err().contains("no value in the mode")
    );
}

#[test]
fn token_files_are_sources() {
    let project = committed(project());
    let watcher = Watcher::start(&project, "gen --watch");
    watcher.sees("Wrote out/assets.rs");
    project.run("gen --stamp stamp --depfile deps").exits(0);
    for file in ["colors.tokens", "day.json", "night.json"] {
        assert!(project.read("deps").contains(file), "{file}");
    }
    project.run("palette Day -o design/day.json --force").exits(1).says("is an input");
    project.run("palette Day -o design/night.json --force").exits(1).says("is a source");

    project.write("design/night.json", sky("#123456"));
    watcher.sees("Wrote out/assets.rs");
    let (summary, _) = diff(&project);
    assert!(summary.contains("#000084") && summary.contains("#123456"), "{summary}");
}

#[test]
fn a_fix_changes_only_the_failing_theme_and_no_token_file() {
    for (file, failing, passing) in
        [("design/day.json", "Day", "Night"), ("design/night.json", "Night", "Day")]
    {
        for roles in ["", "[roles]\nsky = '{sky}'\n"] {
            let project = project();
            project.append("palettes/day.toml", roles).write(file, sky("#000010"));
            let flattened = |theme: &str| {
                project.run(&format!("palette {theme} -o flat.toml")).exits(0);
                project.read("flat.toml")
            };
            let (before, tokens) = ([failing, passing].map(flattened), project.files("design"));
            project.run("check").exits(1);
            project.run("check --fix").exits(0);
            assert_ne!(flattened(failing), before[0]);
            assert_eq!(flattened(passing), before[1]);
            assert_eq!(project.files("design"), tokens);
        }
    }
}
