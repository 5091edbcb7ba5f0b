// Follows the pages on drawing, compression, fonts and maps. The crate `released` is the output
// that has `crate = true`.

use embedded_graphics::image::{GetPixel, Image};
use embedded_graphics::mock_display::MockDisplay;
use embedded_graphics::prelude::*;
use embedded_graphics::primitives::Rectangle;
use embedded_graphics::text::{Baseline, Text};
use released::{Color, Inks, PixelBuffer, Role, Theme, blend_colors, fonts, fruit, icons, lights, photos, scenes};

mod converted { include!("convert/rust-font/body.rs"); }

const SKY: Color = Theme::Day.color(Role::Sky);

fn print_rows(name: &str, width: usize, pixels: impl IntoIterator<Item = Option<Color>>) {
    print!("{name}");
    for (index, pixel) in pixels.into_iter().enumerate() {
        print!("{}", if index % width == 0 { " / " } else { " " });
        print!("{}", pixel.map_or(".".into(), |color| format!("{:x}", color.into_storage())));
    }
    println!();
}

fn panel(name: &str, drawable: &impl Drawable<Color = Color>) {
    let mut display = MockDisplay::new();
    display.set_allow_overdraw(true);
    drawable.draw(&mut display).unwrap();
    let area = display.affected_area();
    print_rows(&format!("{name} at {}", area.top_left), area.size.width as usize, area.points().map(|at| display.get_pixel(at)));
}

// Prints a buffer of sky, in which what is still sky is a dot.
fn buffer(name: &str, width: usize, height: usize, draw: impl FnOnce(&mut [Color])) {
    let mut pixels = vec![SKY; width * height];
    draw(&mut pixels);
    print_rows(name, width, pixels.into_iter().map(|color| (color != SKY).then_some(color)));
}

fn sprites() {
    let skin = fruit::Skin::Default;
    let apple = fruit::APPLE.image(skin, Theme::Day);
    panel("turned", &Image::new(&apple.turned(1), Point::new(9, 9) - apple.turned(1).pivot()));
    println!("{} {}", fruit::APPLE.pivot(), fruit::APPLE.frame_once_at(1000) == fruit::APPLE.frame(1));
    println!("{:?}", [(3, 1), (4, 3)].map(|at| apple.overlaps(Point::zero(), &apple, at.into())));

    let mut bytes = [0; 2 * 4 * 3];
    let mut frame = PixelBuffer::big_endian(&mut bytes, 4);
    frame.clear(SKY).unwrap();
    apple.flipped_y().draw_into(&mut frame.within(Rectangle::new(Point::new(0, 1), Size::new(3, 2))), Point::new(-1, 0));
    println!("{bytes:02x?}");

    let layout = fruit::APPLE.layout();
    let mut row = [0; 8];
    println!("{:?}", (layout.width, layout.bpp, layout.stride(), layout.transparent));
    println!("{:02x?} {:02x?}", fruit::APPLE.bytes(), apple.rows().read_row(2, &mut row));

    let day = skin.to_inks(Theme::Day);
    let Inks(dusk) = day.blended(skin.to_inks(Theme::Dusk), 128);
    panel("dusk", &Image::new(&apple.with_inks(&dusk), Point::zero()));
    for inks in [day.faded(Color::BLACK, 100), day.tinted(Color::RED), day.flashed(Color::WHITE), day.cycled(2..=4, 1)] {
        print_rows("inks", 8, inks.iter().copied().skip(1).map(Some));
    }
}

fn compressed() {
    let hill = scenes::HILL.image(scenes::Skin::Default, Theme::Dusk);
    let mut rows = hill.rows();
    for top in [0, 4, 8] {
        buffer("strip", 12, 4, |pixels| rows.draw_into(&mut PixelBuffer::new(pixels, 12).at(Point::new(0, top)), Point::new(-4, 1)));
    }
    let photo = photos::PHOTO.image(photos::Skin::Default, Theme::Day);
    panel("photo", &Image::new(&photo.flipped_x(), Point::new(1, 1)));
    println!("{:?} {:?}", photo.pixel(Point::new(23, 0)), photos::PHOTO.bytes());
}

fn soft_alpha() {
    let glow = lights::GLOW.image(lights::Skin::Default, Theme::Day);
    panel("cut", &Image::new(&glow, Point::zero()));
    panel("over", &Image::new(&glow.over(SKY), Point::new(2, 2)));
    buffer("blended", 4, 3, |pixels| glow.draw_into(&mut PixelBuffer::new(pixels, 4), Point::zero()));

    let dot = icons::DOT_4.image(icons::Skin::Default, Theme::Dusk);
    buffer("tinted", 4, 4, |pixels| dot.with_inks(&[Color::RED]).draw_into(&mut PixelBuffer::new(pixels, 4), Point::zero()));
    let (tint, alpha) = dot.pixel_with_alpha(Point::new(0, 1)).unwrap();
    println!("{alpha} {:x}", blend_colors(SKY, tint, alpha).into_storage());
}

fn text() {
    let ink = Theme::Day.color(Role::Text);
    let body = fonts::BODY.style(ink);
    println!("{:?}", (fonts::BODY.line_height(), fonts::BODY.ascent(), fonts::BODY.contains('ä'), body.width("Tä j")));
    panel("plain", &Text::new("Tä\njo?", Point::new(2, 8), body));
    panel("over", &Text::with_baseline("Hi", Point::zero(), fonts::TINY.style(ink).scaled(2).over(SKY), Baseline::Top));
    panel("underlined", &Text::new("To", Point::new(0, 8), body.underlined().struck_through()));
    panel("kerned", &Text::new("AVA", Point::new(0, 8), fonts::KERNED.style(Color::WHITE).over(Color::BLACK)));
    buffer("blended", 8, 3, |pixels| {
        let text = Text::with_baseline("Do", Point::zero(), fonts::SMOOTH.style(ink).blended(), Baseline::Top);
        text.draw(&mut PixelBuffer::new(pixels, 8).blending()).unwrap();
    });
    println!("{}", converted::fonts::BODY.style(ink).width("To"));
}

fn maps() {
    use released::levels::{self, Class, Layer, TileClass, YARD};
    use released::{rooms, screens};

    let view = YARD.view(levels::Skin::Default, Theme::Day);
    panel("yard", &view);
    let camera = YARD.camera_on(Point::new(9, 5), Size::new(6, 4));
    let front = view.camera(camera).at_ms(150).layer(Layer::Front);
    buffer("front", 8, 4, |pixels| front.draw_into(&mut PixelBuffer::new(pixels, 8)));
    buffer("over", 4, 6, |pixels| view.over(Color::BLUE).draw(&mut PixelBuffer::new(pixels, 4)).unwrap());

    let wall = YARD.tile_at(Layer::Ground, Point::new(3, 5)).unwrap();
    println!("{camera} {} {} {}", wall.id, wall.solid, wall.class == Some(TileClass::Wall));
    println!("{} {}", YARD.tile_at(Layer::Ground, Point::zero()).is_none(), YARD.properties.title);
    println!("{} {}", levels::ALL.len(), levels::yard::PLAYER.position);
    for object in YARD.objects() {
        if let Class::Door { locked, key } = object.class {
            println!("{} {} {locked} {key}", object.name, object.position);
        }
    }

    panel("title", &screens::TITLE.view(screens::Skin::Default, Theme::Day));
    panel("pond", &rooms::POND.view(rooms::Skin::Default, Theme::Dusk).at_ms(100));
    let water = rooms::POND.tile_at(rooms::Layer::Layer0, Point::new(4, 2));
    println!("{} {}", water.is_some_and(|tile| tile.class == rooms::TileClass::Water), rooms::pond::PLAYER.position);
}

fn main() {
    sprites();
    compressed();
    soft_alpha();
    text();
    maps();
}
