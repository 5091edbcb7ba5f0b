//! Generates the benchmarks' inputs from fixed seeds.

use std::fs::{self, File};
use std::io::BufWriter;
use std::path::{Path, PathBuf};
use std::process::Command;

use fastrand::Rng;

use crate::Outcome;
use crate::measure::once;

const COLORS: u8 = 16;
const PALETTES: u8 = 16;
pub const SPRITE_SIDE: usize = 32;

/// Makes pixel values in short runs that often repeat the row above, which compress about as pixel
/// art does.
fn art(rng: &mut Rng, side: usize) -> Vec<u8> {
    let mut values = vec![0; side * side];
    for at in 1..values.len() {
        values[at] = match rng.u8(..8) {
            0..4 => values[at - 1],
            4..7 if at >= side => values[at - side],
            _ => rng.u8(..COLORS),
        };
    }
    values
}

/// Picks a slot's colour. Colours differ between palettes, and all stand apart from the last one.
fn color(palette: u8, slot: u8) -> [u8; 3] {
    if slot == COLORS - 1 {
        [0, 0, palette]
    } else {
        [120 + slot * 9, 255 - slot * 11, palette * 16]
    }
}

/// Writes indexed PNGs at 4 bits a pixel.
pub fn images(folder: &Path, count: usize, side: usize) -> Outcome<Vec<PathBuf>> {
    fs::create_dir_all(folder)?;
    let mut rng = Rng::with_seed(1);
    let palette: Vec<u8> = (0..COLORS).flat_map(|slot| color(0, slot)).collect();
    let write = |index: usize| -> Outcome<PathBuf> {
        let path = folder.join(format!("image{index}.png"));
        let mut encoder =
            png::Encoder::new(BufWriter::new(File::create(&path)?), side as u32, side as u32);
        encoder.set_color(png::ColorType::Indexed);
        encoder.set_depth(png::BitDepth::Four);
        encoder.set_palette(&palette);
        encoder.set_filter(png::Filter::NoFilter);
        let packed: Vec<u8> =
            art(&mut rng, side).chunks(2).map(|pair| pair[0] << 4 | pair[1]).collect();
        encoder.write_header()?.write_image_data(&packed)?;
        Ok(path)
    };
    (0..count).map(write).collect()
}

/// Writes a project of grids, with every check on and a Rust crate as its output.
pub fn project(folder: &Path, grids: usize) -> Outcome<()> {
    project_of(folder, grids, SPRITE_SIDE)
}

fn project_of(folder: &Path, grids: usize, side: usize) -> Outcome<()> {
    let mut rng = Rng::with_seed(2);
    for name in ["art", "palettes"] {
        fs::create_dir_all(folder.join(name))?;
    }
    for index in 0..grids {
        let values = art(&mut rng, side);
        let row = |row: &[u8]| -> Vec<u8> {
            row.iter()
                .map(|&value| b".0123456789abcde"[usize::from(value)])
                .chain([b'\n'])
                .collect()
        };
        let text: Vec<u8> = values.chunks(side).flat_map(row).collect();
        fs::write(folder.join(format!("art/sprite{index}.txt")), text)?;
    }
    for palette in 0..PALETTES {
        let slots = (0..COLORS).map(|slot| format!("{slot} = {:?}\n", color(palette, slot)));
        let text = format!("[slots]\n{}", slots.collect::<String>());
        fs::write(folder.join(format!("palettes/p{palette}.toml")), text)?;
    }
    fs::write(
        folder.join("assets.toml"),
        format!(
            "version = 1\ndefault_palette = 'p0'\nroles.background.ground = 15\n\
         sprites = [{{ name = 'things', files = ['art/*.txt'], size = [{side}, {side}] }}]\n\
         contrast = [{{ sprites = 'things', on = ['ground'], between_inks = false, min_delta_e = 8 }}]\n\
         outputs = [{{ format = 'rust', path = 'src', crate = true }}]\n"
        ),
    )?;
    fs::write(
        folder.join("Cargo.toml"),
        "[package]\nname = 'things'\nedition = '2024'\n[dependencies]\nembedded-graphics = '0.8'\n[workspace]\n",
    )?;
    Ok(())
}

/// Commits a project of small grids to git, and then changes one colour in every theme.
pub fn recolored(folder: &Path, grids: usize) -> Outcome<()> {
    project_of(folder, grids, 16)?;
    let identity = ["-c", "user.name=bench", "-c", "user.email=bench@example.com"];
    for arguments in ["init -q", "add .", "commit -q --no-gpg-sign -m start"] {
        once(Command::new("git").args(identity).args(arguments.split(' ')).current_dir(folder))?;
    }
    for palette in 0..PALETTES {
        let path = folder.join(format!("palettes/p{palette}.toml"));
        let was = format!("{:?}", color(palette, 3));
        fs::write(&path, fs::read_to_string(&path)?.replace(&was, "[250, 130, 10]"))?;
    }
    Ok(())
}

/// Writes a project with this many failing rules, each between two roles of its own.
pub fn failing_rules(folder: &Path, rules: usize) -> Outcome<()> {
    project_of(folder, 1, 16)?;
    // Every slot is tried as a fix, and none of these muddy colours will do.
    let mut rng = Rng::with_seed(3);
    for palette in 0..PALETTES {
        let slots =
            (0..256).map(|slot| format!("{slot} = {:?}\n", [(); 3].map(|()| rng.u8(100..130))));
        fs::write(
            folder.join(format!("palettes/p{palette}.toml")),
            format!("[slots]\n{}", String::from_iter(slots)),
        )?;
    }
    let mut manifest = "version = 1\ndefault_palette = 'p0'\n".to_owned();
    for rule in 0..rules {
        let slot = rule % 255;
        manifest += &format!(
            "roles.background.text{rule} = {slot}\nroles.background.panel{rule} = {}\n",
            slot + 1
        );
    }
    for rule in 0..rules {
        manifest += &format!("[[contrast]]\nroles = 'text{rule}'\non = 'panel{rule}'\n");
    }
    Ok(fs::write(folder.join("assets.toml"), manifest)?)
}

/// Writes a project with one large picture, whose output is 16-bit C.
pub fn large_frame(folder: &Path, side: usize) -> Outcome<()> {
    images(folder, 1, side)?;
    fs::write(folder.join("grey.hex"), "000000\nffffff\n")?;
    let manifest = "version = 1\npalettes = 'grey.hex'\n\
        sprites = [{ name = 'big', files = '*.png', bpp = 16 }]\n\
        outputs = [{ format = 'c', path = 'src' }]\n";
    Ok(fs::write(folder.join("assets.toml"), manifest)?)
}

/// Copies the sources of the repository's own assets.
pub fn copy_of(repository: &Path, folder: &Path) -> Outcome<()> {
    fn copy(from: &Path, to: &Path) -> Outcome<()> {
        if from.is_dir() {
            fs::create_dir_all(to)?;
            fs::read_dir(from)?.try_for_each(|entry| {
                let name = entry?.file_name();
                copy(&from.join(&name), &to.join(name))
            })
        } else {
            Ok(fs::copy(from, to).map(drop)?)
        }
    }
    ["art", "palettes", "assets.toml"]
        .iter()
        .try_for_each(|name| copy(&repository.join(name), &folder.join(name)))
}

/// Writes a JPEG of gradients with a little noise, which compress about as a camera's pictures do.
/// Each `seed` gives other colours.
pub fn photo(path: &Path, width: u16, height: u16, seed: u64) -> Outcome<()> {
    let mut rng = fastrand::Rng::with_seed(seed);
    let mut samples: Vec<u8> = Vec::with_capacity(3 * usize::from(width) * usize::from(height));
    for y in 0..usize::from(height) {
        for x in 0..usize::from(width) {
            let noise = rng.usize(..12) + seed as usize;
            samples.extend([x / 25, y / 17, (x + y) / 42].map(|level| (level + noise) as u8));
        }
    }
    let encoder = jpeg_encoder::Encoder::new_file(path, 90)?;
    Ok(encoder.encode(&samples, width, height, jpeg_encoder::ColorType::Rgb)?)
}
