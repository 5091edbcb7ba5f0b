//! Turns the generated themes and piece sets into files for the page: a sprite sheet for each set
//! in each theme, an icon, and `art/index.json`, which lists the sheets and the themes' colours.

use assets::board::{Kind, PieceSet, Shade, Side};
use assets::{Color, Role, Theme};
use embedded_graphics::pixelcolor::Rgb888;
use embedded_graphics::prelude::*;
use serde_json::{Map, Value, json};

/// A sheet's columns and rows, in the order that the page's `board.css` expects.
const COLUMNS: [Kind; 6] =
    [Kind::Pawn, Kind::Knight, Kind::Bishop, Kind::Rook, Kind::Queen, Kind::King];
const ROWS: [Side; 2] = [Side::White, Side::Black];
/// The clear pixels around each piece, which keep its neighbours out when a browser scales a sheet.
const GUTTER: u32 = 1;

/// The roles that the page's style sheets use, by the names of their custom properties.
const ROLES: [(&str, Role); 13] = [
    ("selected", Role::Selected),
    ("move-dot", Role::MoveDot),
    ("move-dot-rim", Role::MoveDotRim),
    ("capture-ring", Role::CaptureRing),
    ("last-move", Role::LastMove),
    ("check", Role::Check),
    ("panel", Role::Panel),
    ("panel-text", Role::PanelText),
    ("button", Role::Button),
    ("button-text", Role::ButtonText),
    ("low-time", Role::LowTime),
    ("low-time-text", Role::LowTimeText),
    ("tray", Role::Tray),
];

/// Returns each file's path and contents.
pub(super) fn files() -> Vec<(String, Vec<u8>)> {
    let mut files = vec![("art/index.json".to_owned(), index().to_string().into_bytes())];
    let mut add = |path: String, drawn| match drawn {
        Ok(png) => files.push((path, png)),
        Err(error) => tracing::error!("cannot draw {path}: {error}"),
    };
    let icon = sheet(PieceSet::DEFAULT, Theme::DEFAULT, &[Kind::Knight], &[Side::White]);
    add("art/icon.png".to_owned(), icon);
    for &set in PieceSet::ALL {
        for &theme in Theme::ALL {
            add(sheet_path(set, theme), sheet(set, theme, &COLUMNS, &ROWS));
        }
    }
    files
}

fn index() -> Value {
    let describe_theme = |&theme: &Theme| json!({"name": theme.name(), "colors": colors(theme)});
    let describe_set = |&set: &PieceSet| {
        let entry = |&theme: &Theme| (theme.name().to_owned(), sheet_path(set, theme).into());
        let sheets: Map<String, Value> = Theme::ALL.iter().map(entry).collect();
        json!({"name": set.name(), "size": set.size(), "cell": cell(set), "sheets": sheets})
    };
    json!({
        "default_theme": Theme::DEFAULT.name(),
        "themes": Theme::ALL.iter().map(describe_theme).collect::<Value>(),
        "sets": PieceSet::ALL.iter().map(describe_set).collect::<Value>(),
    })
}

fn colors(theme: Theme) -> Map<String, Value> {
    let shades = [("light-square", Shade::Light), ("dark-square", Shade::Dark)];
    let shades = shades.map(|(name, shade)| (name, shade.color(theme)));
    let roles = ROLES.map(|(name, role)| (name, theme.color(role)));
    let entry = |(name, color): (&str, Color)| {
        (name.to_owned(), format!("#{:06x}", Rgb888::from(color).into_storage()).into())
    };
    shades.into_iter().chain(roles).map(entry).collect()
}

/// Names a sheet by numbers, since a theme's name may hold characters that a URL cannot.
fn sheet_path(set: PieceSet, theme: Theme) -> String {
    format!("art/pieces-{}-{}.png", set as usize, theme as usize)
}

/// Returns the side of the square that a sheet gives each piece, in pixels.
fn cell(set: PieceSet) -> u32 {
    set.size() + 2 * GUTTER
}

/// Draws pieces as a PNG, with a column for each kind and a row for each side.
fn sheet(
    set: PieceSet,
    theme: Theme,
    kinds: &[Kind],
    sides: &[Side],
) -> Result<Vec<u8>, png::EncodingError> {
    let cell = cell(set);
    let (width, height) = (cell * kinds.len() as u32, cell * sides.len() as u32);
    let mut rgba = Vec::new();
    for y in 0..height {
        for x in 0..width {
            let image = set.image(kinds[(x / cell) as usize], sides[(y / cell) as usize], theme);
            let margin = Size::new_equal(cell).saturating_sub(image.size()) / 2;
            let point = Point::new((x % cell) as i32, (y % cell) as i32) - margin;
            let (color, alpha) = image.pixel_with_alpha(point).unwrap_or_default();
            let color = Rgb888::from(color);
            rgba.extend([color.r(), color.g(), color.b(), alpha]);
        }
    }

    let mut png = Vec::new();
    let mut encoder = png::Encoder::new(&mut png, width, height);
    encoder.set_color(png::ColorType::Rgba);
    let mut writer = encoder.write_header()?;
    writer.write_image_data(&rgba)?;
    writer.finish()?;
    Ok(png)
}
