//! Tests the fixes that findings suggest, by following their text as a user would.

use std::collections::{BTreeMap, BTreeSet, HashSet};

use fastrand::Rng;

use crate::project::{Project, places};

/// Makes a project with three palettes that inherit from each other, a mixed theme, an alias, pins
/// and overrides. Some have a lock, an adjustment, or a role that is a colour.
pub fn random_project(rng: &mut Rng) -> Project {
    let color = |rng: &mut Rng| [(); 3].map(|()| rng.u8(..));
    let slots: String = (0..10)
        .map(|slot| match color(rng) {
            [r, g, b] if slot % 2 == 0 => {
                let level = |channel: u8, most: u16| (u16::from(channel) * most + 127) / 255;
                let pin = level(r, 31) << 11 | level(g, 63) << 5 | level(b, 31);
                format!("{slot} = {{ color = \"#{r:02X}{g:02X}{b:02X}\", rgb565 = 0x{pin:04X} }}\n")
            }
            [r, g, b] => format!("{slot} = \"#{r:02X}{g:02X}{b:02X}\"\n"),
        })
        .collect();
    let project = Project::empty();
    project
        .write("palettes/base.toml", format!("[slots]\n{slots}[roles]\n"))
        .write("art.txt", "ox");
    for (name, base) in [("child", "base"), ("grandchild", "child")] {
        let ([r, g, b], slot, role) =
            (color(rng), rng.u8(..6), rng.choice(["sky", "rim"]).unwrap());
        let slots = format!("{slot} = \"#{r:02X}{g:02X}{b:02X}\"");
        let [r, g, b] = color(rng);
        let roles = match rng.u8(..3) {
            0 => format!("{role} = \"#{r:02X}{g:02X}{b:02X}\""),
            _ => format!("{role} = {}", rng.u8(..10)),
        };
        let more = ["", "", "adjust.lightness = 0.8", "locked = ['mark']", "locked = [1, 3]"];
        let more = rng.choice(more).unwrap();
        project.write(
            &format!("palettes/{name}.toml"),
            format!("extends = '{base}'\n{more}\n[slots]\n{slots}\n[roles]\n{roles}\n"),
        );
    }
    let [sky, mark, rim, body] = [(); 4].map(|()| rng.u8(..6));
    let manifest = format!(
        "version = 1\ndefault_palette = 'base'\nthemes = ['*', 'child+base']\n\
         [roles.background]\nsky = {sky}\nmark = {mark}\nground = \"sky\"\n\
         [roles.sprite]\nrim = {rim}\n\
         [[sprites]]\nname = 'g'\nfiles = 'art.txt'\nlegend = '.ox'\nskins.a = {{ o = \"rim\", x = {body} }}\n\
         [[contrast]]\nsprites = 'g'\non = [\"sky\"]\nmin_distance = 70\n\
         [[contrast]]\nroles = [\"mark\"]\non = [\"ground\"]\nmin_delta_e = 12\n"
    );
    project.write("assets.toml", manifest);
    project
}

/// What `check --table` says of each theme, by the theme's name.
pub struct Themes(BTreeMap<String, String>);

impl Themes {
    pub fn of(project: &Project) -> Self {
        let table = project.run("check --table").stdout;
        let sections = table.split("theme ").filter_map(|section| section.split_once('\n'));
        Self(sections.map(|(name, text)| (name.to_owned(), text.trim().to_owned())).collect())
    }

    /// Lists the failing pairs, each as its theme and its two colours.
    fn failures(&self) -> BTreeSet<String> {
        let mut failures = BTreeSet::new();
        for (theme, text) in &self.0 {
            for row in text.lines().filter(|row| row.ends_with("FAILS")) {
                let cells = row.split("  ").map(str::trim).filter(|cell| !cell.is_empty());
                failures.insert(format!("{theme}: {:?}", cells.take(2).collect::<Vec<_>>()));
            }
        }
        failures
    }

    /// Returns the colour that the display shows for a role or a numbered slot.
    pub fn shown(&self, theme: &str, name: &str) -> &str {
        let mut rows = self.0[theme].lines();
        let row = rows.find(|row| row.split_whitespace().next() == Some(name)).unwrap();
        row.split_whitespace().last().unwrap()
    }

    /// Asserts that each theme that passed, and each thing that was locked, is as it was before.
    #[track_caller]
    pub fn assert_kept(&self, before: &Self, project: &Project, context: &str) {
        assert_eq!(self.0.len(), before.0.len(), "{context}");
        for (theme, text) in before.0.iter().filter(|(_, text)| !text.contains("FAILS")) {
            assert_eq!(self.0[theme], *text, "{context} changed {theme}");
        }
        for (owner, heir) in
            [("child", "child"), ("child", "grandchild"), ("grandchild", "grandchild")]
        {
            let file = project.read(&format!("palettes/{owner}.toml"));
            let locks = [("'mark']", "mark"), ("[1, 3]", "1"), ("[1, 3]", "3")];
            for (_, name) in locks.into_iter().filter(|(text, _)| file.contains(text)) {
                let colors = [self, before].map(|themes| themes.shown(heir, name));
                assert_eq!(colors[0], colors[1], "{context} changed {name} of {heir}");
            }
        }
    }
}

/// Carries a suggestion out, and says which kinds of edit it took.
fn apply(project: &Project, help: &str) -> Vec<&'static str> {
    let Some(suggestion) = help.strip_prefix("the nearest ") else { return Vec::new() };
    let actions = suggestion.split_once(": ").unwrap().1;
    let (action, shields) = actions.split_once("; ").unwrap_or((actions, ""));
    let mut kinds =
        vec![if action.starts_with("add") { add(project, action) } else { write(project, action) }];
    for shield in shields.split(", and ").filter(|shield| !shield.is_empty()) {
        add(project, shield);
        kinds.push("a shield");
    }
    kinds
}

/// Follows "add `ENTRY` to [TABLE] in FILE".
fn add(project: &Project, action: &str) -> &'static str {
    let parts: Vec<&str> = action.split('`').collect();
    let (table, file) = parts[2].strip_prefix(" to ").unwrap().split_once(" in ").unwrap();
    project.edit(file, &format!("{table}\n"), &format!("{table}\n{}\n", parts[1]));
    if table == "[roles]" { "a role override" } else { "a slot override" }
}

/// Follows "write `VALUE` at FILE:LINE:COLUMN", which may go on to give a pin.
fn write(project: &Project, action: &str) -> &'static str {
    let parts: Vec<&str> = action.split('`').collect();
    let place: Vec<&str> = parts[2].split(' ').nth(2).unwrap().split(':').collect();
    let [line, column] = [1, 2].map(|at| place[at].parse::<usize>().unwrap() - 1);
    let mut lines: Vec<String> =
        project.read(place[0]).lines().map(|line| format!("{line}\n")).collect();
    let text = &mut lines[line];
    let length = text[column..].find([',', ' ', ']', '\n']).unwrap();
    text.replace_range(column..column + length, parts[1]);
    if let Some(pin) = parts.get(3) {
        let at = text.find("0x").unwrap();
        text.replace_range(at..at + 6, pin);
    }
    project.write(place[0], lines.concat());
    match (parts.len(), parts[1].contains('#')) {
        (5, _) => "a pinned colour",
        (_, true) => "a colour",
        _ => "a slot",
    }
}

#[test]
fn every_suggestion_fixes_a_pair_breaks_none_and_keeps_what_passes_or_is_locked() {
    let (mut rng, mut met) = (Rng::with_seed(11), HashSet::new());
    for case in 0..32 {
        let project = random_project(&mut rng);
        let (clean, before) = (project.files(""), Themes::of(&project));
        let findings = project.findings("check", i32::from(!before.failures().is_empty()));
        for finding in findings.iter().filter(|finding| finding["level"] == "error") {
            for help in finding["help"].as_str().unwrap().lines() {
                let kinds = apply(&project, help);
                if kinds.is_empty() {
                    continue;
                }
                let (after, context) = (Themes::of(&project), format!("case {case}: {help}"));
                assert!(after.failures().is_subset(&before.failures()), "{context}");
                assert_ne!(after.failures(), before.failures(), "{context}");
                after.assert_kept(&before, &project, &context);
                met.extend(kinds);
                clean.iter().for_each(|(name, bytes)| _ = project.write(name, bytes));
            }
        }
    }
    for kind in
        ["a slot", "a role override", "a slot override", "a colour", "a pinned colour", "a shield"]
    {
        assert!(met.contains(kind), "the seeds never reached {kind}");
    }
}

#[test]
fn an_inherited_colour_that_cannot_suit_every_palette_is_overridden() {
    let project = Project::empty();
    project.write("palettes/light.toml", "slots = { 0 = '#000', 1 = '#FFF' }");
    project.write("palettes/dark.toml", "extends = 'light'\n[slots]\n1 = '#000'");
    let rule = |ink| format!("[[contrast]]\nroles = {ink}\non = 1\nmin_distance = 400\n");
    // Slot 1 must also stay dark there, which leaves only slot 0 to change.
    project.append("palettes/dark.toml", "\n2 = '#FFF'").edit(
        "palettes/light.toml",
        " }",
        ", 2 = '#000' }",
    );
    project.write(
        "assets.toml",
        format!("version = 1\ndefault_palette = 'dark'\n{}{}", rule(0), rule(2)),
    );
    let findings = project.findings("check", 1);
    let help = findings[0]["help"].as_str().unwrap().lines().last().unwrap();
    assert_eq!(apply(&project, help), ["a slot override"]);
    project.run("check").exits(0);
}

#[test]
fn it_says_when_nothing_passes() {
    let project = Project::small();
    project.edit("assets.toml", "on = [", "min_distance = 450\non = [");
    project.run("check").exits(1).says("no other slot").says("no new colour");
}

#[test]
fn hopeless_searches_are_not_repeated_without_end() {
    let project = Project::small();
    let rule =
        |slot| format!("[[contrast]]\nroles = {slot}\non = {}\nmin_distance = 450\n", slot + 1);
    project.append("assets.toml", &[0, 2, 4, 6, 8].map(rule).concat());
    project.append(
        "palettes/day.toml",
        &String::from_iter((4..10).map(|slot| format!("{slot} = '#00FF00'\n"))),
    );
    project.run("check").exits(1).says("no new colour").says("mend the errors above");
}

#[test]
fn two_uses_of_one_role_are_parted_where_they_are_used() {
    let project = Project::small();
    project.edit("assets.toml", "o = \"rim\"", "o = \"sky\"");
    let findings = project.findings("check", 1);
    assert_eq!(places(&findings), ["contrast assets.toml:14:21"]);
    apply(&project, findings[0]["help"].as_str().unwrap().lines().next().unwrap());
    project.run("check").exits(0);
}

#[test]
fn art_without_a_legend_is_told_which_digit_to_draw() {
    let project = Project::small();
    project.append("assets.toml", "[[sprites]]\nname = 'g'\nfiles = 's.txt'\nindices = 'slots'\n[[contrast]]\nsprites = 'g'\non = 2");
    // Slot 0 is the nearest, but would vanish in this group.
    project.write("s.txt", ".2").run("check").exits(1).says("pixels like s.txt:1:2 with `1`");
}
