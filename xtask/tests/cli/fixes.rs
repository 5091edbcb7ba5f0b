//! Tests the fixes that findings suggest, by following their text as a user would.

use std::collections::{BTreeSet, HashSet};

use fastrand::Rng;
use serde_json::Value;

use crate::project::{Project, places};

/// Makes a project with three palettes that inherit from each other, a mixed theme, an alias, pins
/// and overrides.
pub fn random_project(rng: &mut Rng) -> Project {
    let color = |rng: &mut Rng| [(); 3].map(|()| rng.u8(..));
    let slots: String = (0..10)
        .map(|slot| match color(rng) {
            [r, ..] if slot == 2 => {
                let level = u16::from(r >> 3);
                format!(
                    "2 = {{ color = \"#{:02X}0000\", rgb565 = 0x{:04X} }}\n",
                    (level * 255 + 15) / 31,
                    level << 11
                )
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
        let (slots, roles) =
            (format!("{slot} = \"#{r:02X}{g:02X}{b:02X}\""), format!("{role} = {}", rng.u8(..10)));
        project.write(
            &format!("palettes/{name}.toml"),
            format!("extends = '{base}'\n[slots]\n{slots}\n[roles]\n{roles}\n"),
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

/// Runs `check`, and returns each finding's `identity` and the findings themselves.
fn faults(project: &Project) -> (BTreeSet<String>, Vec<Value>) {
    let run = project.run("check --message-format json");
    let findings: Vec<Value> =
        run.stdout.lines().map(|line| serde_json::from_str(line).unwrap()).collect();
    (findings.iter().map(identity).collect(), findings)
}

/// Names a finding by its code and message, without the colours and figures that a fix changes.
fn identity(finding: &Value) -> String {
    let words = finding["message"].as_str().unwrap().split(' ');
    let names = words
        .take_while(|word| !["are", "have"].contains(word))
        .filter(|word| !word.starts_with('#'));
    format!("{} {}", finding["code"], names.collect::<Vec<_>>().join(" "))
}

/// Carries a suggestion out, and says which kind it was.
fn apply(project: &Project, help: &str) -> Option<&'static str> {
    let action = help.strip_prefix("the nearest ")?.split_once(": ").unwrap().1;
    let parts: Vec<&str> = action.split('`').collect();
    if let Some((table, file)) =
        parts[2].strip_prefix(" to ").and_then(|rest| rest.split_once(" in "))
    {
        project.edit(file, &format!("{table}\n"), &format!("{table}\n{}\n", parts[1]));
        return Some(if table == "[roles]" { "a role override" } else { "a slot override" });
    }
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
    Some(match (parts.len(), parts[1].starts_with('"')) {
        (5, _) => "a pinned colour",
        (_, true) => "a colour",
        _ => "a slot",
    })
}

#[test]
fn every_suggestion_removes_its_error_and_makes_no_other() {
    let (mut rng, mut met) = (Rng::with_seed(11), HashSet::new());
    for case in 0..24 {
        let project = random_project(&mut rng);
        let (clean, (before, findings)) = (project.files(""), faults(&project));
        let errors = findings.iter().filter(|finding| finding["level"] == "error");
        for finding in errors.step_by(3) {
            for help in finding["help"].as_str().unwrap().lines() {
                let Some(kind) = apply(&project, help) else { continue };
                let (after, _) = faults(&project);
                assert!(
                    !after.contains(&identity(finding)),
                    "case {case}: {help} left {}",
                    identity(finding)
                );
                assert!(
                    after.is_subset(&before),
                    "case {case}: {help} made {:?}",
                    after.difference(&before)
                );
                met.extend([kind.to_owned(), finding["code"].to_string()]);
                clean.iter().for_each(|(name, bytes)| _ = project.write(name, bytes));
            }
        }
    }
    for kind in
        ["\"contrast\"", "\"vision\"", "a slot", "a role override", "a colour", "a pinned colour"]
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
    assert_eq!(apply(&project, help), Some("a slot override"));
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
    project.append(
        "assets.toml",
        "[[contrast]]\nroles = [0, 1, 2, 3]\non = [1, 3]\nmin_distance = 450",
    );
    project.run("check").exits(1).says("no new colour").says("mend the errors above");
}

#[test]
fn two_uses_of_one_role_are_parted_where_they_are_used() {
    let project = Project::small();
    project.edit("assets.toml", "o = \"rim\"", "o = \"sky\"");
    let findings = project.findings("check", 1);
    assert_eq!(places(&findings), ["contrast assets.toml:14:21"; 2]);
    apply(&project, findings[0]["help"].as_str().unwrap().lines().next().unwrap()).unwrap();
    project.run("check").exits(0);
}

#[test]
fn art_without_a_legend_is_told_which_digit_to_draw() {
    let project = Project::small();
    project.append("assets.toml", "[[sprites]]\nname = 'g'\nfiles = 's.txt'\nindices = 'slots'\n[[contrast]]\nsprites = 'g'\non = 2");
    // Slot 0 is the nearest, but would vanish in this group.
    project.write("s.txt", ".2").run("check").exits(1).says("pixels like s.txt:1:2 with `3`");
}
