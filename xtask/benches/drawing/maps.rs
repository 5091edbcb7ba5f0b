//! Measures the cost of scrolling maps on a panel of 240 x 320.

use std::fs::{self, File};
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
/// How many recolourings the tinted city has. It is also the most sub-palettes that a map may take.
const TINTS: usize = 16;

pub fn bench(samples: &Path) -> Outcome<()> {
    let dungeon = samples.join("assets/tiled/dungeon/Tiled/sampleMap.tmx");
    let table = format!("files = [{dungeon:?}]\ncolors = 255\nlayers = ['Dungeon', 'Objects']");
    let title = "The dungeon: tiles of 16 x 16 at 8 bits, many flipped or turned";
    with_and_without_subpalettes(title, "sampleMap", &table)?;
    for (title, shift) in [("in step", 0), ("out of step, as with parallax", 3)] {
        write_crowd(samples, shift)?;
        let title = format!("A city under a crowd: tiles of 8 x 8 at 4 bits, {title}");
        with_and_without_subpalettes(&title, "crowd", "files = ['crowd.tmx']\ncolors = 15")?;
    }
    write_tinted_city(samples)?;
    let title = format!("The city in {TINTS} tints: one layer of 8 x 8 at 8 bits");
    let table = "files = ['tinted.png']\ncell = [8, 8]\ncolors = 255";
    with_and_without_subpalettes(&title, "tinted", table)
}

/// Scrolls a map as it is, and then with its tiles in sub-palettes of 4 bits.
fn with_and_without_subpalettes(title: &str, name: &str, table: &str) -> Outcome<()> {
    let plain = scroll(title, name, table)?;
    let table = format!("{table}\nsubpalettes = {TINTS}\nbpp = 4");
    let packed = scroll("That map in sub-palettes of 4 bits", name, &table)?;
    for ((way, packed), (_, plain)) in packed.iter().zip(plain) {
        let times = ratio(packed.instructions, plain.instructions);
        report(&format!("{way}, times plain"), times, "x", Goal::AtMost(1.10));
    }
    Ok(())
}

/// Writes the city twice, one above the other, with each cell in another tint than its neighbours.
fn write_tinted_city(samples: &Path) -> Outcome<()> {
    let (frame, city) = decode(&samples.join("assets/screens/city.png"))?;
    let mut pixels: Vec<u8> = Vec::new();
    for (y, row) in city.repeat(2).chunks(frame.line_size).enumerate() {
        for (x, pixel) in row.chunks(frame.color_type.samples()).enumerate() {
            let tint = ((x / 8 + 5 * (y / 8)) % TINTS) as u8;
            pixels.extend([pixel[0] ^ (tint << 4), pixel[1], pixel[2]]);
        }
    }
    let file = File::create(Path::new(FOLDER).join("tinted.png"))?;
    let mut encoder = png::Encoder::new(file, frame.width, 2 * frame.height);
    encoder.set_color(png::ColorType::Rgb);
    Ok(encoder.write_header()?.write_image_data(&pixels)?)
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

/// Returns the name and the cost of each way to draw a map.
fn scroll(title: &str, name: &str, table: &str) -> Outcome<Vec<(String, Cost)>> {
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

    let mut costs = vec![("draw_into".to_owned(), strips), ("Drawable".to_owned(), panel)];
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
        costs.push((format!("C {level}"), cost));
    }
    Ok(costs)
}
