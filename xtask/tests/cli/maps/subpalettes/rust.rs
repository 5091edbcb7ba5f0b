//! Draws tiles in sub-palettes with generated Rust, in every way that it has.

use std::fmt::Write;

use super::scene::{HEIGHT, MOMENTS, UNDRAWN, VARIANTS, WIDTH, previews, with_variants};
use crate::generated_rust::run_as_crate;

const DRAWS: &str = r#"
use embedded_graphics::{image::{GetPixel, Image}, pixelcolor::raw::RawU16, prelude::*};
include!("../out/assets.rs");

struct Panel(Vec<u16>);

impl OriginDimensions for Panel {
    fn size(&self) -> Size { Size::new(WIDTH as u32, HEIGHT as u32) }
}

impl DrawTarget for Panel {
    type Color = Color;
    type Error = ();
    fn draw_iter<I: IntoIterator<Item = Pixel<Color>>>(&mut self, pixels: I) -> Result<(), ()> {
        for Pixel(at, color) in pixels {
            self.0[at.y as usize * WIDTH + at.x as usize] = color.into_storage();
        }
        Ok(())
    }
}

fn on_panel(draw: impl FnOnce(&mut Panel) -> Result<(), ()>) -> Vec<u16> {
    let mut panel = Panel(vec![UNDRAWN; WIDTH * HEIGHT]);
    draw(&mut panel).unwrap();
    panel.0
}

fn in_buffer(draw: impl FnOnce(&mut PixelBuffer<'_, pixel_format::Words<false>>)) -> Vec<u16> {
    let mut words = vec![UNDRAWN; WIDTH * HEIGHT];
    draw(&mut PixelBuffer::words(&mut words, WIDTH));
    words
}

/// Draws a map and its tiles in every way. The first picture is the whole map in a buffer.
fn pictures<S>(map: &Map<S>, tiles: &Sprite<S>, theme: Theme, ms: u32, faded: &[Color]) -> Vec<Vec<u16>>
where
    S: Tileset<Color = Color, Theme = Theme> + Default,
{
    let background: Color = RawU16::new(UNDRAWN).into();
    let whole = map.view(S::default(), theme).at_ms(ms);
    let mut all = Vec::new();
    let mut images = Vec::new();
    for view in [whole, whole.with_inks(faded), whole.camera(Point::new(3, 1))] {
        all.push(in_buffer(|buffer| view.draw_into(buffer)));
        all.push(on_panel(|panel| view.draw(panel)));
        all.push(on_panel(|panel| view.over(background).draw(panel)));
        images.push(view.image_of(&map.objects()[0]).unwrap());
    }
    assert_ne!(all[0], all[3], "the fade changes the picture");
    let seen = map.seen_from(Point::zero()).at_ms(ms);
    all.push(on_panel(|panel| Scene::on_panel(panel, theme).faded(Color::BLUE, 90).draw_map(seen)));

    images.extend((0..tiles.frame_count()).map(|frame| tiles.frame(frame).image(S::default(), theme)));
    for &plain in &images {
        assert!(plain.with_inks(plain.inks()) == plain);
        for image in [plain, plain.with_inks(faded).flipped_x(), plain.turned(1).scaled(2)] {
            all.push(in_buffer(|buffer| image.draw_into(buffer, Point::new(-1, 0))));
            all.push(on_panel(|panel| Image::new(&image, Point::zero()).draw(panel)));
            all.push(on_panel(|panel| Image::new(&image.over(background), Point::zero()).draw(panel)));
            let points = || image.bounding_box().points();
            all.push(points().map(|at| image.pixel(at).unwrap_or(background).into_storage()).collect());
            all.push(points().map(|at| image.overlaps(Point::zero(), &images[0], at).into()).collect());
        }
    }
    all
}

macro_rules! check {
    ($packed:ident, $plain:ident, $previews:expr) => {
        let previews: &[[u16; WIDTH * HEIGHT]] = $previews;
        let cases = [Theme::Day, Theme::Night].into_iter().flat_map(|theme| MOMENTS.map(|ms| (theme, ms)));
        for (case, (theme, ms)) in cases.enumerate() {
            let faded = $packed::Skin::Default.to_inks(theme).faded(Color::WHITE, 100);
            let packed = pictures(&$packed::M, &$packed::TILES, theme, ms, &faded);
            let faded = $plain::Skin::Default.to_inks(theme).faded(Color::WHITE, 100);
            let plain = pictures(&$plain::M, &$plain::TILES, theme, ms, &faded);
            let name = stringify!($packed);
            assert_eq!(packed.len(), plain.len());
            assert_eq!(packed.iter().zip(&plain).position(|(ours, theirs)| ours != theirs), None, "{name}");
            assert!(previews.is_empty() || packed[0] == previews[case], "{name}");
        }
    };
}
"#;

#[test]
fn every_way_to_draw_shows_what_plain_tiles_and_previews_show() {
    let project = with_variants("format = 'rust'");
    project.run("gen").exits(0);
    let mut main = String::new();
    for (n, variant) in VARIANTS.iter().enumerate() {
        let previews = if variant.is_soft { "&[]" } else { "&PREVIEWS" };
        writeln!(main, "check!(s{n}, p{n}, {previews});").unwrap();
    }
    let constants = format!(
        "const WIDTH: usize = {WIDTH}; const HEIGHT: usize = {HEIGHT};
        const UNDRAWN: u16 = {UNDRAWN}; const MOMENTS: [u32; 2] = {MOMENTS:?};
        static PREVIEWS: [[u16; WIDTH * HEIGHT]; 4] = {:?};",
        previews(&project)
    );
    run_as_crate(&project, "subpalettes", &format!("{DRAWS}{constants}fn main() {{ {main} }}"));
}
