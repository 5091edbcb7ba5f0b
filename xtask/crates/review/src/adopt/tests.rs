//! Tests the cost model, the search and the choice of file, on palettes of a few colours.

use std::path::Path;
use std::sync::Arc;

use fastrand::Rng;
use gridsprite_compile::files::memory::MemoryFiles;
use gridsprite_compile::resolve::project::Project;
use gridsprite_model::color::Rgb;
use gridsprite_model::diagnostic::Diagnostics;
use gridsprite_model::name::Name;
use gridsprite_model::vision::oklab;

use super::anneal::{Annealer, solve};
use super::art::ArtUsage;
use super::color::OklabColor;
use super::constraints::constraints;
use super::cost::HOPELESS;
use super::cost_model::{CostModel, NewColors};
use super::destination::Destination;
use super::placing::Placing;
use super::uses::ColorUses;
use crate::autofix::pending::PendingEdits;
use crate::test_project::{MANIFEST, project_files};

const BLACK: Rgb = Rgb([0; 3]);
const WHITE: Rgb = Rgb([255; 3]);
const BLACK_WHITE: &str = "000000\nFFFFFF\n";
const ONE_ON_ZERO: &str = "contrast = { roles = 1, on = 0 }";
const INK_ON_PAPER: &str =
    "roles.background = { ink = 1, paper = 0 }\ncontrast = { roles = 'ink', on = 'paper' }";

fn project(keys: &str, palette: &str) -> Project {
    let mut diagnostics = Diagnostics::default();
    let edits = PendingEdits::new(project_files(keys, &[("old.hex", palette)]));
    let project = edits.open(Path::new(MANIFEST), &(), &mut diagnostics);
    assert_eq!(diagnostics.errors(), 0);
    project.unwrap()
}

fn model(keys: &str, palette: &str, new_colors: &[Rgb]) -> CostModel {
    let project = project(keys, palette);
    let held = vec![None; project.roles.len()];
    let new = NewColors { shown: new_colors.to_vec(), open: new_colors.len(), held };
    CostModel::new(&project, &project.themes[0], &new)
}

fn best_passing(model: &CostModel, start: &Placing) -> Placing {
    solve(model, start).passing.unwrap()
}

fn placing(colors: &[usize], slots: &[usize]) -> Placing {
    Placing { colors: colors.to_vec(), slots: slots.to_vec() }
}

#[track_caller]
fn assert_near(millionths: i64, expected: f64) {
    let actual = millionths as f64 / 1e6;
    assert!((actual - expected).abs() < 0.001, "{actual} is not {expected}");
}

#[test]
fn an_unchanged_palette_costs_nothing() {
    let cost = model(ONE_ON_ZERO, BLACK_WHITE, &[BLACK, WHITE]).cost(&placing(&[0, 1], &[]));
    assert_eq!((cost.look, cost.shortfall), (0, 0));
}

#[test]
fn swapping_black_and_white_costs_both_moves_and_a_flip() {
    let cost = model(ONE_ON_ZERO, BLACK_WHITE, &[BLACK, WHITE]).cost(&placing(&[1, 0], &[]));
    // Each colour loses 1. The background weighs 2.5, and the other colour 1.
    assert_near(cost.look, 2.5 + 1.0 + 2.5 * 0.3 * 0.3);
    assert_eq!(cost.shortfall, 0);
}

#[test]
fn making_white_black_costs_a_move_a_merge_and_a_colour_left_out() {
    let cost = model(ONE_ON_ZERO, BLACK_WHITE, &[BLACK, WHITE]).cost(&placing(&[0, 0], &[]));
    assert_near(cost.look, 1.0 + 2.5 * 1.5 * 0.05 + 0.2);
    assert_near(cost.shortfall, 0.2 + 1.0);
}

#[test]
fn a_rule_that_is_half_met_falls_short_by_half_and_the_cost_of_failing() {
    // The colours are 30 apart, and the rule asks for 60.
    let model = model(ONE_ON_ZERO, BLACK_WHITE, &[BLACK, Rgb([30, 0, 0])]);
    assert_near(model.cost(&placing(&[0, 1], &[])).shortfall, 0.2 + 0.5);
}

#[test]
fn a_role_moved_onto_its_backgrounds_slot_is_an_override_and_hopeless() {
    let model = model(INK_ON_PAPER, BLACK_WHITE, &[BLACK, WHITE]);
    let both_in_slot_0 = placing(&[0, 1], &[0, 0]);
    assert_near(model.shared_cost(&both_in_slot_0).look, 0.005);
    assert_eq!(model.cost(&both_in_slot_0).shortfall, HOPELESS);
}

#[test]
fn a_red_is_nearer_to_a_dark_red_than_to_an_orange() {
    let loss = |color| OklabColor::of(Rgb([220, 0, 0])).loss(OklabColor::of(Rgb(color)));
    assert!(loss([160, 0, 0]) < loss([220, 120, 0]));
}

#[test]
fn oklab_agrees_with_the_library() {
    let mut rng = Rng::with_seed(3);
    for _ in 0..200 {
        let [one, other] = [(); 2].map(|()| Rgb::from_hex(rng.u32(..1 << 24)));
        let (first, second) = (oklab(one), oklab(other));
        let expected = (first.a - second.a).hypot(first.b - second.b);
        let gap = OklabColor::of(one).tint_gap(OklabColor::of(other));
        assert!((gap - expected).abs() < 1e-4, "{one} {other}");
    }
    let lightness = |level: u8| OklabColor::of(Rgb([level; 3])).lightness;
    // CIE's middle grey, whose L* is 50, is also the middle of Lr.
    for (level, expected) in [(0, 0.0), (119, 0.5), (255, 1.0)] {
        assert!((lightness(level) - expected).abs() < 0.005, "{level}");
    }
}

#[test]
fn the_art_says_which_values_fill_a_sprite_and_which_touch() {
    let mut files = MemoryFiles::default();
    let manifest = "version = 1
        sprites = { name = 'a', files = 'a.txt', legend = '.obs', skins.x = { o = 0, b = 1, s = 1 } }";
    files.insert(Path::new(MANIFEST), manifest.as_bytes());
    files.insert(Path::new("palettes/old.hex"), BLACK_WHITE.as_bytes());
    files.insert(Path::new("a.txt"), ".oooo.\nobbbso\n.oooo.\n".as_bytes());
    let mut diagnostics = Diagnostics::default();
    let project =
        PendingEdits::new(Arc::new(files)).open(Path::new(MANIFEST), &(), &mut diagnostics);
    assert_eq!(diagnostics.errors(), 0, "{diagnostics}");

    let art = ArtUsage::of(&project.unwrap().groups[0]);
    assert_eq!(art.body, [0.0, 0.0, 0.75, 0.25]);
    let borders: Vec<_> = art.borders.iter().map(|it| (it.values, it.share)).collect();
    assert_eq!(borders, [([2, 1], 7.0 / 8.0), ([3, 1], 3.0 / 4.0), ([3, 2], 1.0 / 4.0)]);
}

#[test]
fn rules_become_pairs_of_uses_that_share_equal_thresholds() {
    let keys = "roles.background = { ink = 1 }
        contrast = [
            { roles = 'ink', on = 0 },
            { roles = 2, on = 0 },
            { roles = 2, on = 1, min_ratio = 3 },
        ]";
    let project = project(keys, "000000\nFFFFFF\n808080\n");
    let theme = &project.themes[0];
    let (constraints, thresholds) = constraints(theme, &ColorUses::new(&project, theme));
    let found: Vec<_> = constraints.iter().map(|it| (it.pairs.clone(), it.thresholds)).collect();
    // Uses 0 to 2 are the slots, and use 3 is the role.
    assert_eq!(found, [(vec![[3, 0]], 0), (vec![[2, 0]], 0), (vec![[2, 1]], 1)]);
    assert_eq!(thresholds.len(), 2);
}

#[test]
fn the_incremental_cost_equals_the_full_cost_after_every_step() {
    let colors = [BLACK, WHITE, Rgb([30, 0, 0]), Rgb([0, 90, 200])];
    let keys = "roles.background = { ink = 1, paper = 0, echo = 'ink', mark = '#FF0000' }
        contrast = { roles = ['ink', 'mark'], on = 'paper' }";
    let mut model = model(keys, "000000\nFFFFFF\nFF0000\n", &colors);
    let start = model.start();
    let earlier_choice = model.colors_of(&start);
    model.variety.add(&earlier_choice);
    let mut annealer = Annealer::new(&model, &start);
    let mut rng = Rng::with_seed(7);
    let mut kept = 0;
    for _ in 0..500 {
        if annealer.step(1.0, 500_000, &mut rng) {
            kept += 1;
        }
        assert_eq!(annealer.cost, model.cost(&annealer.placing));
    }
    assert!((1..500).contains(&kept), "some steps are kept and some undone, but {kept} were kept");
}

#[test]
fn annealing_undoes_a_shuffle() {
    let shuffled = [Rgb([255, 0, 0]), WHITE, Rgb([0, 0, 255]), BLACK];
    let model = model(INK_ON_PAPER, "000000\nFFFFFF\nFF0000\n0000FF\n", &shuffled);
    assert_eq!(best_passing(&model, &placing(&[0; 4], &[2, 2])), placing(&[3, 1, 0, 2], &[1, 0]));
}

#[test]
fn annealing_prefers_passing_to_looking_alike() {
    // The dark grey is an exact match for slot 1, but only white is far enough from black.
    let model = model(ONE_ON_ZERO, "000000\n202020\n", &[BLACK, Rgb([32; 3]), WHITE]);
    assert_eq!(best_passing(&model, &placing(&[0, 1], &[])), placing(&[0, 2], &[]));
}

#[test]
fn annealing_picks_the_same_of_many_equal_answers_every_time() {
    let model = model(ONE_ON_ZERO, BLACK_WHITE, &[BLACK, WHITE].repeat(8));
    let start = placing(&[1, 0], &[]);
    let first = best_passing(&model, &start);
    assert_eq!(model.cost(&first).look, 0);
    assert_eq!(best_passing(&model, &start), first);
}

/// Finds the destination in a project whose palette folder holds `old.hex` and `new.hex`.
fn destination(file: &str, name: &str) -> Option<Destination> {
    let files = project_files("", &[("old.hex", BLACK_WHITE), ("new.hex", BLACK_WHITE)]);
    let name = Name::argument("--name", name);
    let (manifest, file) = (Path::new(MANIFEST), Path::new(file));
    Destination::find(&*files, manifest, file, &name, &mut Diagnostics::default())
}

#[test]
fn a_palette_goes_in_the_folder_under_a_plain_name_that_is_free() {
    assert_eq!(destination("x.hex", "Dusk").unwrap().path, Path::new("palettes/Dusk.toml"));
    for name in ["old", "new", "a+b", "../up", "!x"] {
        assert!(destination("x.hex", name).is_none(), "{name}");
    }
}

#[test]
fn a_file_in_the_folder_is_replaced_and_the_other_palette_becomes_the_default() {
    let destination = destination("palettes/new.hex", "new").unwrap();
    let text = destination.text(&project("", BLACK_WHITE).themes[0].palettes.background);
    assert!(text.contains("\nreplaces = \"new.hex\""), "{text}");

    let mut edits = destination.pending(project_files("", &[]));
    assert!(destination.complete(&mut edits).is_ok());
    let (_, manifest) = edits.overlay.edits.iter().next().unwrap();
    assert!(manifest.starts_with(b"version = 1\ndefault_palette = \"old\"\n"));
}
