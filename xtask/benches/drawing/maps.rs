//! Measures the cost of scrolling maps of two layers on a panel of 240 x 320.

use std::fs;
use std::path::Path;

use crate::case::{gridsprite, write_empty};
use crate::goal::{Goal, report};
use crate::machine::{self, Cost};
use crate::picture::{PANEL_HEIGHT, PANEL_WIDTH, checksum, decode, pack};
use crate::{FOLDER, Outcome};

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

/// Generates a map's code, and returns the checksum of the last picture that its program should
/// draw. `table` has the keys of the map's group.
fn write(name: &str, table: &str) -> Outcome<u32> {
    let folder = Path::new(FOLDER);
    let output = "[[outputs]]\nformat = 'rust'\npath = 'map'";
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

    let (frame, samples) = decode(&folder.join("map.png"))?;
    let (left, top) = CAMERAS[CAMERAS.len() - 1];
    let mut panel: Vec<u16> = vec![0; WIDTH * HEIGHT];
    for (out, row) in panel.chunks_mut(WIDTH).zip(samples.chunks(frame.line_size).skip(top)) {
        for (pixel, &[r, g, b, _]) in out.iter_mut().zip(&row.as_chunks().0[left..]) {
            *pixel = pack([r, g, b]);
        }
    }
    Ok(checksum(&panel))
}

fn scroll(title: &str, name: &str, table: &str) -> Outcome<()> {
    let folder = Path::new(FOLDER);
    write_empty(WIDTH, HEIGHT, folder)?;
    let expected = write(name, table)?;

    crate::print_heading(title, "a pixel");
    let nothing = machine::run("nothing", folder)?;
    for (label, program) in [("draw_into, in strips", "map_strips"), ("Drawable", "map")] {
        let cost = machine::run(program, folder)?;
        if cost.checksum != expected {
            return Err(format!("{label} drew the wrong picture").into());
        }
        let cost = Cost { calls: cost.calls / CAMERAS.len() as u32, ..cost.beyond(nothing) };
        let per_pixel = f64::from(cost.instructions) / (CAMERAS.len() * WIDTH * HEIGHT) as f64;
        crate::print_row(label, per_pixel, cost);
        report("  instructions a pixel", per_pixel, "", Goal::AtMost(20.0));
    }
    Ok(())
}
