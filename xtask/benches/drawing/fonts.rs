//! Measures the flash that fonts take and the cost of drawing them, and compares both with
//! u8g2-fonts.

use std::fs;
use std::path::Path;

use embedded_graphics::pixelcolor::{IntoStorage, Rgb565, Rgb888};

use crate::case::{gridsprite, write_empty};
use crate::goal::{Goal, report};
use crate::machine::{self, Cost};
use crate::picture::{PANEL_HEIGHT, PANEL_WIDTH, checksum, decode};
use crate::{FOLDER, Outcome, ratio};

const LINES: [&str; 6] = [
    "Waltz, bad nymph, for quick jigs vex.",
    "Battery 98%, 21.7 V at 10:45",
    "Settings > Display > Brightness",
    "The update is ready. Restart now?",
    "HIGH SCORE 0012350  LEVEL 6",
    "Connected to \"Home\" (-61 dBm)",
];

/// The font of Debian's `fonts-droid-fallback`.
const CJK_FONT: &str = "/usr/share/fonts/truetype/droid/DroidSansFallbackFull.ttf";

/// The distance from one line of the sample text to the next, in pixels.
const PITCH: usize = 30;

/// A font whose files are written.
struct Written {
    /// All that the output holds: pixels, tables and header.
    bytes: f64,
    checksum: u32,
    /// Each line, with the row of its baseline.
    lines: Vec<(String, usize)>,
    /// What a program costs that draws nothing.
    nothing: Cost,
}

pub fn bench(samples: &Path) -> Outcome<()> {
    let file = |name: &str| samples.join("assets/fonts").join(name);
    let ascii =
        |name: &str| format!("file = {:?}\nchars = '0x20-0x7E'\ncompress = 'auto'", file(name));

    // The goals for size are a byte under u8g2's `_tr` fonts, which have the same characters.
    let written = Written::new("helvR12, ASCII", &ascii("helvR12.bdf"), "font", &LINES)?;
    written.race("", "helvR12_tr", false)?;
    // u8g2-fonts has no form of this font that it can draw on a background.
    written.row("Text, over a colour", "text", true)?;
    report("the font", written.bytes, "B", Goal::AtMost(1464.0));

    let written = Written::new("6x10, ASCII", &ascii("6x10.bdf"), "font", &LINES)?;
    written.race("", "6x10_tr", false)?;
    written.race(", over a colour", "6x10_mr", true)?;
    report("the font", written.bytes, "B", Goal::AtMost(978.0));

    let chars = "['0x20-0x7E', '0x410-0x44F', 'Ёё']";
    let latin_font = file("Montserrat-Medium.ttf");
    let keys =
        format!("file = {latin_font:?}\nsize = 16\nbpp = 4\nchars = {chars}\ncompress = 'auto'");
    let title = "Montserrat at 16 px and 4 bits, ASCII and Russian, kerned";
    let written = Written::new(title, &keys, "font", &LINES)?;
    for (label, program, is_over) in
        [("Text, over a colour", "text", true), ("Text, blended", "text_blended", false)]
    {
        let per_glyph = written.per_glyph(written.row(label, program, is_over)?);
        report("  instructions a glyph", per_glyph, "", Goal::AtMost(3500.0));
    }
    report("the font", written.bytes, "B", Goal::AtMost(10_000.0));
    external(&latin_font)?;
    smallest(&latin_font)
}

/// Measures fonts of 4 bits with `compress = "smallest"`, and fails if one is over its goal.
///
/// The peers' sizes are recorded, and not measured here. Each is that of lv_font_conv or of
/// mcufont, whichever is smaller.
fn smallest(latin_font: &Path) -> Outcome<()> {
    let latin = |size: u32| format!("file = {latin_font:?}\nsize = {size}\nchars = '0x20-0x7E'");
    let chinese = format!("file = '{CJK_FONT}'\nsize = 16\nchars = '{}'", common_hanzi());
    let coded = |keys: &str, compress: &str| {
        format!("{keys}\nbpp = 4\nkerning = false\ncompress = '{compress}'")
    };

    println!("\nThe smallest fonts, at 4 bits and unkerned");
    for (name, keys, peer, peer_bytes, goal) in [
        ("Montserrat, ASCII, 16 px", latin(16), "lv_font_conv", 4_180, 3_700.0),
        ("Montserrat, ASCII, 48 px", latin(48), "mcufont", 14_290, 11_500.0),
        ("Montserrat, ASCII, 96 px", latin(96), "mcufont", 31_490, 22_000.0),
        ("3,000 hanzi of Droid, 16 px", chinese, "lv_font_conv", 305_848, 275_000.0),
    ] {
        let auto = measure(&coded(&keys, "auto"), "font")?;
        let bytes = measure(&coded(&keys, "smallest"), "font")?;
        report(name, bytes, "B", Goal::AtMost(goal));
        println!("    `auto` takes {auto} B, and {peer} {peer_bytes} B");
        if bytes > goal {
            return Err(format!("{name} takes {bytes} bytes, which is over its goal").into());
        }
    }

    for (size, lines) in [(16, &LINES[..]), (48, &["Waltz, bad"])] {
        for compress in ["auto", "smallest"] {
            let title = format!("Montserrat at {size} px and 4 bits, ASCII, {compress}");
            let written = Written::new(&title, &coded(&latin(size), compress), "font", lines)?;
            written.row("Text, over a colour", "text", true)?;
            written.row("Text, blended", "text_blended", false)?;
        }
    }
    Ok(())
}

/// Lists the first 3,000 ideographs of GB 2312, which are all among its common ones.
fn common_hanzi() -> String {
    let codes = (0xB0..=0xD7).flat_map(|row| (0xA1..=0xFE).map(move |cell| [row, cell]));
    let bytes: Vec<u8> = codes.take(3000).flatten().collect();
    encoding_rs::GBK.decode(&bytes).0.into_owned()
}

/// Writes a manifest whose font has these keys, and whose output is the folder `path`. Returns all
/// the bytes that the output holds.
fn measure(keys: &str, path: &str) -> Outcome<f64> {
    let folder = Path::new(FOLDER);
    let output = format!("[[outputs]]\nformat = 'rust'\npath = '{path}'");
    let manifest = format!("version = 1\n[[fonts]]\nname = 'body'\n{keys}\n{output}");
    fs::write(folder.join("assets.toml"), manifest)?;
    let sizes: serde_json::Value =
        serde_json::from_slice(&gridsprite(&["sizes", "--json"], folder)?)?;
    Ok(sizes["outputs"][0]["bytes"].as_f64().ok_or("`sizes` gave no bytes")?)
}

/// Measures the RAM that 3,000 ideographs take when they are read from a file. The Latin font
/// gives the H that [`preview`] finds the baseline by.
fn external(latin_font: &Path) -> Outcome<()> {
    let ideographs: Vec<char> = ('\u{4E00}'..='\u{59B7}').step_by(27).collect();
    let lines: Vec<String> = ideographs.chunks(19).map(String::from_iter).collect();
    let lines: Vec<&str> = lines.iter().map(String::as_str).collect();
    for (bpp, compress) in [(1, "auto"), (4, "auto"), (4, "smallest")] {
        let keys = format!(
            "file = '{CJK_FONT}'\nfallback = [{latin_font:?}]\nsize = 16\nbpp = {bpp}
            chars = ['0x4E00-0x59B7', 'H']\nexternal = true\ncompress = '{compress}'"
        );
        let title =
            format!("3,000 ideographs of Droid Sans Fallback, external, at {bpp} bpp, {compress}");
        let written = Written::new(&title, &keys, "external", &lines)?;
        if bpp == 1 {
            written.row("Text", "external_text", false)?;
        }
        let cost = written.row("Text, over a colour", "external_text", true)?;
        println!("  the font takes {} B", written.bytes);
        report("RAM", cost.stack.into(), "B", Goal::AtMost(2047.0));
    }
    Ok(())
}

impl Written {
    /// Generates the font that has these keys into the folder `path`, and previews `text` in it.
    fn new(title: &str, keys: &str, path: &str, text: &[&str]) -> Outcome<Self> {
        let folder = Path::new(FOLDER);
        write_empty(PANEL_WIDTH, PANEL_HEIGHT, folder)?;
        let bytes = measure(keys, path)?;
        gridsprite(&["gen"], folder)?;

        let mut panel: Vec<u16> = vec![0; PANEL_WIDTH * PANEL_HEIGHT];
        let mut lines: Vec<(String, usize)> = Vec::new();
        for (line, top) in text.iter().zip((0..).step_by(PITCH)) {
            lines.push((line.to_string(), top + preview(line, &mut panel[top * PANEL_WIDTH..])?));
        }
        crate::print_heading(title, "a glyph");
        let nothing = machine::run("nothing", folder)?;
        Ok(Self { bytes, checksum: checksum(&panel), lines, nothing })
    }

    fn race(&self, label: &str, u8g2_font: &str, is_over: bool) -> Outcome<()> {
        let font = format!("u8g2_fonts::fonts::u8g2_font_{u8g2_font}");
        fs::write(Path::new(FOLDER).join("u8g2.rs"), format!("const FONT: {font} = {font};"))?;
        let ours = self.row(&format!("Text{label}"), "text", is_over)?;
        let theirs = self.row(&format!("u8g2-fonts{label}"), "u8g2_text", is_over)?;
        report(
            "  times that",
            ratio(ours.instructions, theirs.instructions),
            "x",
            Goal::AtMost(1.0),
        );
        Ok(())
    }

    fn row(&self, label: &str, program: &str, is_over: bool) -> Outcome<Cost> {
        let folder = Path::new(FOLDER);
        let Self { lines, .. } = self;
        let source =
            format!("const LINES: &[(&str, i32)] = &{lines:?};\nconst IS_OVER: bool = {is_over};");
        fs::write(folder.join("text.rs"), source)?;
        let cost = machine::run(program, folder)?.beyond(self.nothing);
        if cost.checksum != self.checksum {
            return Err(format!("{label} drew the wrong picture").into());
        }
        crate::print_row(label, self.per_glyph(cost), cost);
        Ok(cost)
    }

    fn per_glyph(&self, cost: Cost) -> f64 {
        let glyphs: usize = self.lines.iter().map(|(line, _)| line.chars().count()).sum();
        f64::from(cost.instructions) / glyphs as f64
    }
}

/// Draws a line's preview at the top of `rows`, in white on black. Returns the row of its baseline,
/// which is where an H stands.
fn preview(line: &str, rows: &mut [u16]) -> Outcome<usize> {
    let folder = Path::new(FOLDER);
    let alphas_of = |text: &str| -> Outcome<Vec<Vec<u8>>> {
        gridsprite(&["preview", "line.png", "--font", "body", "--text", text], folder)?;
        let (frame, samples) = decode(&folder.join("line.png"))?;
        let alphas = |row: &[u8]| row.as_chunks().0.iter().map(|&[_, _, _, alpha]| alpha).collect();
        Ok(samples.chunks(frame.line_size).map(alphas).collect())
    };
    for (row, alphas) in rows.chunks_mut(PANEL_WIDTH).zip(alphas_of(line)?) {
        for (pixel, alpha) in row.iter_mut().zip(alphas) {
            *pixel = Rgb565::from(Rgb888::new(alpha, alpha, alpha)).into_storage();
        }
    }
    let is_inked = |row: &Vec<u8>| row.iter().any(|&alpha| alpha > 0);
    Ok(alphas_of("H")?.iter().rposition(is_inked).ok_or("the font has no H")?)
}
