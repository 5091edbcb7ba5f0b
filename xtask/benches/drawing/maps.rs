//! Measures the cost of scrolling maps of two layers on a panel of 240 x 320.

use std::fs;
use std::path::Path;

use crate::c_case::{CCase, FOR_SPEED, LEVELS};
use crate::case::{gridsprite, write_empty};
use crate::goal::{Goal, report};
use crate::machine::{self, Cost};
use crate::picture::{PANEL_HEIGHT, PANEL_WIDTH, Picture, checksum, decode, pack};
use crate::{FOLDER, Outcome, ratio};

/// The panel stands upright.
const WIDTH: usize = PANEL_HEIGHT;
const HEIGHT: usize = PANEL_WIDTH;
/// Camera positions that together cover each kind of alignment within a cell and within a byte.
const CAMERAS: [(usize, usize); 4] = [(0, 0), (37, 1), (74, 2), (111, 3)];

pub fn bench(samples: &Path) -> Outcome<()> {
    let dungeon = samples.join("assets/tiled/dungeon/Tiled/sampleMap.tmx");
    let table = format!("files = [{dungeon:?}]\ncolors = 255\nlayers = ['Dungeon', 'Objects']");
    scroll("The dungeon: tiles of 16 x 16 at 8 bits, many flipped or turned", "sampleMap", &table)?;
    for (title, shift) in [("in step", 0), ("out of step, as with parallax", 3)] {
        write_crowd(samples, shift)?;
        let title = format!("A city under a crowd: tiles of 8 x 8 at 4 bits, {title}");
        scroll(&title, "crowd", "files = ['crowd.tmx']\ncolors = 15")?;
    }
    Ok(())
}

/// Writes a map that both layers fill. The upper one is transparent here and there.
fn write_crowd(samples: &Path, shift: i32) -> Outcome<()> {
    let layer = |name: &str, shift: i32, file: &str| {
        let path = samples.join(file);
        format!(
            "<imagelayer name='{name}' repeatx='1' repeaty='1' offsetx='{shift}' offsety='{shift}'>\
             <image source='{}' trans='ff00ff'/></imagelayer>",
            path.display()
        )
    };
    let layers = layer("city", 0, "assets/screens/city.png")
        + &layer("crowd", shift, "assets/sheets/enemies_magenta.png");
    let map = format!(
        "<map orientation='orthogonal' width='64' height='48' tilewidth='8' tileheight='8'>{layers}</map>"
    );
    Ok(fs::write(Path::new(FOLDER).join("crowd.tmx"), map)?)
}

/// The checksums of what the panel should show, once it has been drawn from every camera.
struct Expected {
    /// Rust's programs fill with black where the map does not reach.
    rust: u32,
    /// C has no background, so what an earlier camera drew stays there.
    c: u32,
}

/// Generates a map's code. `table` has the keys of the map's group.
fn write(name: &str, table: &str) -> Outcome<Expected> {
    let folder = Path::new(FOLDER);
    let output = "[[outputs]]\nformat = 'rust'\npath = 'map'
        [[outputs]]\nformat = 'c'\npath = 'c_map'";
    fs::write(
        folder.join("assets.toml"),
        format!("version = 1\n[[maps]]\nname = 'maps'\n{table}\n{output}"),
    )?;
    gridsprite(&["gen"], folder)?;
    gridsprite(&["preview", "map.png", "--map", &format!("maps/{name}")], folder)?;
    let source = format!(
        "include!(\"map/assets.rs\");
        /// The optimiser cannot see which map it is, or where the camera goes.
        fn views() -> impl Iterator<Item = MapView<'static, maps::Skin>> {{
            {CAMERAS:?}.into_iter().map(|at| {{
                let (map, at) = core::hint::black_box((maps::ALL[0], at));
                map.view(maps::Skin::Default, Theme::DEFAULT).camera(at.into()).over(Color::BLACK)
            }})
        }}"
    );
    fs::write(folder.join("map.rs"), source)?;
    let cameras = CAMERAS.map(|(x, y)| format!("{{{x}, {y}}}")).join(", ");
    fs::write(folder.join("cameras.h"), format!("static const int CAMERAS[][2] = {{{cameras}}};"))?;

    let (frame, samples) = decode(&folder.join("map.png"))?;
    let seen_from = |cameras: &[(usize, usize)]| {
        let mut panel: Vec<u16> = vec![0; WIDTH * HEIGHT];
        for &(left, top) in cameras {
            let rows = samples.chunks(frame.line_size).skip(top);
            for (out, row) in panel.chunks_mut(WIDTH).zip(rows) {
                for (pixel, &[r, g, b, _]) in out.iter_mut().zip(&row.as_chunks().0[left..]) {
                    *pixel = pack([r, g, b]);
                }
            }
        }
        checksum(&panel)
    };
    Ok(Expected { rust: seen_from(&CAMERAS[CAMERAS.len() - 1..]), c: seen_from(&CAMERAS) })
}

fn scroll(title: &str, name: &str, table: &str) -> Outcome<()> {
    let folder = Path::new(FOLDER);
    write_empty(WIDTH, HEIGHT, folder)?;
    let expected = write(name, table)?;

    crate::print_heading(title, "a pixel");
    let row = |label: &str, cost: Cost, checksum: u32| -> Outcome<f64> {
        if cost.checksum != checksum {
            return Err(format!("{label} drew the wrong picture").into());
        }
        let per_pixel = f64::from(cost.instructions) / (CAMERAS.len() * WIDTH * HEIGHT) as f64;
        crate::print_row(
            label,
            per_pixel,
            Cost { calls: cost.calls / CAMERAS.len() as u32, ..cost },
        );
        Ok(per_pixel)
    };

    let nothing = machine::run("nothing", folder)?;
    let strips = machine::run("map_strips", folder)?.beyond(nothing);
    let per_pixel = row("draw_into, in strips", strips, expected.rust)?;
    report("  instructions a pixel", per_pixel, "", Goal::AtMost(20.0));
    let panel = machine::run("map", folder)?.beyond(nothing);
    let per_pixel = row("Drawable", panel, expected.rust)?;
    report("  instructions a pixel", per_pixel, "", Goal::AtMost(22.0));

    CCase::plain("", "map_strips").write(&Picture::default(), folder)?;
    for level in LEVELS {
        let nothing = machine::run_c("nothing", level, folder)?;
        let cost = machine::run_c("map_strips", level, folder)?.beyond(nothing);
        row(&format!("C {level}: draw_map, in strips"), cost, expected.c)?;
        // The Rust is built for speed, so only that level has a goal.
        if level == FOR_SPEED {
            let times = ratio(cost.instructions, strips.instructions);
            report("  times draw_into", times, "x", Goal::AtMost(1.25));
        }
    }
    Ok(())
}
