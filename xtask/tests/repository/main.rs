//! Checks this repository's own assets: `generated/` is fresh, and each theme matches its snapshots.
//!
//! The themes come from the manifest, so a new palette gets its three tests by itself.

mod copy;
mod screens;
#[path = "../cli/guides/seal.rs"]
mod seal;
mod small_diffs;

use std::path::Path;
use std::process::{Command, ExitCode, Output};

use libtest_mimic::{Arguments, Trial};

fn main() -> ExitCode {
    let mut trials = vec![Trial::test("generated_is_fresh", || {
        gridsprite::verify(root().join("assets.toml"))?;
        Ok(())
    })];
    trials.extend(small_diffs::trials(root()));
    trials.push(Trial::test("every_role_shows_on_a_screen", || {
        assert_eq!(screens::unseen_roles(root()), [""; 0], "add these to a screen in assets.toml");
        Ok(())
    }));
    // The tables are printed even when a check fails, so that the review shows by how much.
    let checked = gridsprite(&["check", "--table"]);
    let tables = format!("\n{}", String::from_utf8(checked.stdout).unwrap());
    let tables: Vec<String> = tables.split("\ntheme ").skip(1).map(str::to_owned).collect();
    assert!(!tables.is_empty(), "no themes:\n{}", String::from_utf8_lossy(&checked.stderr));
    for table in tables {
        let theme = table.lines().next().unwrap().to_owned();
        trials.push(trial(&theme, "table", move |name| {
            insta::assert_snapshot!(name, table, "table");
        }));
        let shown = theme.clone();
        trials.push(trial(&theme, "screens", move |name| {
            let picture = screens::side_by_side(root(), &shown);
            insta::assert_binary_snapshot!(&format!("{name}.png"), picture, "screens");
        }));
        trials.push(trial(&theme.clone(), "board", move |name| {
            insta::assert_binary_snapshot!(&format!("{name}.png"), board(&theme), "board");
        }));
    }
    libtest_mimic::run(&Arguments::from_args(), trials).exit_code()
}

fn trial(theme: &str, kind: &str, assert: impl FnOnce(&str) + Send + 'static) -> Trial {
    let name = format!("{theme}-{kind}");
    Trial::test(name.clone(), move || {
        insta::with_settings!({ prepend_module_to_snapshot => false }, { assert(&name) });
        Ok(())
    })
}

fn board(theme: &str) -> Vec<u8> {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("board.png");
    let drawn = gridsprite(&["preview", path.to_str().unwrap(), theme]);
    assert!(drawn.status.success(), "{}", String::from_utf8_lossy(&drawn.stderr));
    seal::without_seal(&std::fs::read(path).unwrap())
}

fn root() -> &'static Path {
    Path::new(env!("CARGO_MANIFEST_DIR")).parent().unwrap()
}

fn gridsprite(arguments: &[&str]) -> Output {
    Command::new(env!("CARGO_BIN_EXE_gridsprite"))
        .args(arguments)
        .arg("--no-cache")
        .current_dir(root())
        .output()
        .unwrap()
}
