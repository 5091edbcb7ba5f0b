// Uses every name and method that the `rust` format gives these projects and images. The crate
// `released` is the output that has `crate = true`.

#![allow(deprecated, unused)]

use std::fmt::Debug;
use std::hash::Hash;

use embedded_graphics::image::{GetPixel, Image};
use embedded_graphics::mock_display::MockDisplay;
use embedded_graphics::pixelcolor::{self, Rgb565};
use embedded_graphics::prelude::*;
use embedded_graphics::primitives::Rectangle;

mod options { include!("projects/harbour/out/options/assets.rs"); }
#[path = "projects/starter/generated/assets.rs"]
mod starter;
mod rgb332 { include!("projects/panels/out/rgb332/assets.rs"); }
mod gray4 { include!("projects/panels/out/gray4/assets.rs"); }
mod gray2 { include!("projects/panels/out/gray2/assets.rs"); }
mod mono { include!("projects/panels/out/mono/assets.rs"); }
mod converted { include!("convert/rust/boat.rs"); }
mod converted_tags { include!("convert/rust-tags/walk.rs"); }
mod converted_wide { include!("convert/rust-wide/soft.rs"); }
mod converted_grey { include!("convert/rust-grey/grey.rs"); }
mod converted_palette { include!("convert/rust-palette/strip.rs"); }

fn is_plain<T: Copy + Debug + Eq + Send + Sync>(_: T) {}
fn is_key<T: Copy + Debug + Eq + Hash>(_: T) {}

fn hex<C: IntoStorage>(color: C) -> String where C::Storage: Into<u32> {
    format!("{:x}", color.into_storage().into())
}

fn rows<C: IntoStorage>(size: Size, pixel: impl Fn(Point) -> Option<C>) -> String where C::Storage: Into<u32> {
    let mut text = String::new();
    for y in 0..size.height as i32 {
        text += " /";
        for x in 0..size.width as i32 {
            text += " ";
            text += &pixel(Point::new(x, y)).map_or(".".into(), hex);
        }
    }
    text
}

macro_rules! themes {
    ($root:ident, $color:ident, [$($theme:ident),*]) => {{
        use $root::{Color, Theme};
        const DEFAULT: Theme = Theme::from_name(Theme::DEFAULT.name()).unwrap();
        const PALETTES: [&[Color]; 2] = [DEFAULT.background_palette(), DEFAULT.sprite_palette()];
        let _: pixelcolor::$color = PALETTES[0][0];
        let all: &'static [Theme] = Theme::ALL;
        is_key(DEFAULT);
        println!("{} {all:?} {DEFAULT:?} {:?} {:?}", stringify!($root), Theme::default(), Theme::from_name("?"));
        for theme in [$(Theme::$theme),*] {
            // A program may match every variant and have no other arm.
            match theme { $(Theme::$theme => {})* }
            let found = Theme::from_name(&theme.name().to_uppercase());
            let slots = |palette: &[Color]| palette.iter().copied().map(hex).collect::<Vec<_>>().join(" ");
            println!("{} {} {found:?}: {} / {}", theme as usize, theme.name(), slots(theme.background_palette()), slots(theme.sprite_palette()));
        }
    }};
}

macro_rules! roles {
    ($root:ident, [$($role:ident),*]) => {{
        use $root::{Color, Role, Theme};
        $(
            const { Theme::DEFAULT.color(Role::$role) };
            is_key(Role::$role);
            let colors: Vec<String> = Theme::ALL.iter().map(|theme| hex(theme.color(Role::$role))).collect();
            println!("{:?}: {}", Role::$role, colors.join(" "));
        )*
    }};
}

macro_rules! group {
    ($root:ident, $group:ident, [$($skin:ident),*], [$($sprite:ident),*]) => {{
        use $root::{Color, Sprite, SpriteImage, Theme, $group};
        let skins = [$($group::Skin::$skin),*];
        is_key(skins[0]);
        let sprites: &[(&str, &'static Sprite<$group::Skin>)] = &[$((stringify!($sprite), &$group::$sprite)),*];
        for (name, sprite) in sprites {
            let (count, duration): (usize, u32) = (sprite.frame_count(), sprite.duration_ms());
            println!("{}::{name} {} {count} frames {duration}ms", stringify!($group), sprite.size());
            for index in 0..count {
                let frame = sprite.frame(index);
                for skin in skins {
                    // Later frames are shown in one theme, which keeps the record small.
                    for &theme in Theme::ALL.iter().filter(|theme| index == 0 || **theme == Theme::DEFAULT) {
                        let image: SpriteImage<'static, Color> = frame.image(skin, theme);
                        let mut display = MockDisplay::new();
                        Image::new(&image, Point::zero()).draw(&mut display).unwrap();
                        for point in image.bounding_box().points() {
                            assert_eq!(image.pixel(point), display.get_pixel(point));
                            assert_eq!(frame.is_opaque(point), image.pixel(point).is_some());
                        }
                        println!("  {index} {}ms {skin:?} {theme:?}{}", frame.duration_ms(), rows(image.size(), |point| display.get_pixel(point)));
                    }
                }
            }
        }
    }};
}

fn any_group<S>(sprite: &released::Sprite<S>, skin: S) -> released::SpriteImage<'static, Rgb565>
where
    S: released::Skin<Theme = released::Theme, Color = Rgb565>,
{
    sprite.image(skin, released::Theme::Night)
}

const fn turned(image: released::SpriteImage<'static, Rgb565>) -> released::SpriteImage<'static, Rgb565> {
    image.scaled(2).flipped_x().flipped_y()
}

fn methods() {
    use released::{crew, flags, moving};
    static SECOND: released::Sprite<crew::Skin> = crew::GULL.frame(3);
    static FACTS: (Size, usize) = (crew::GULL.size(), crew::GULL.frame_count());
    is_plain(SECOND);
    println!("{FACTS:?} {} {}", SECOND == crew::GULL.frame(1), SECOND == crew::GULL.frame(0));
    println!("{:?}", [0, 49, 50, 169, 170, 270, 569, 570].map(|ms| moving::FLAME.frame_at(ms).duration_ms()));
    println!("{:?}", [(0, 0), (-1, 0), (1, 1), (5, 0), (0, 3)].map(|point| flags::FLAG.is_opaque(point.into())));

    let flag = any_group(&flags::FLAG, flags::Skin::Default);
    is_plain(flag);
    for image in [flag.flipped_x(), flag.flipped_y(), flag.flipped_x().flipped_x(), turned(flag), flag.scaled(0)] {
        let mut display = MockDisplay::new();
        let corner = Point::new(2, 1);
        Image::new(&image, corner).draw(&mut display).unwrap();
        println!("{} {}{}", image.size(), image.is_opaque(Point::new(4, 0)), rows(image.size(), |point| display.get_pixel(point + corner)));
    }
    let mut display = MockDisplay::new();
    let large = flag.scaled(3);
    large.sub_image(&Rectangle::new(Point::new(2, 1), Size::new(6, 4))).draw(&mut display).unwrap();
    println!("part{}", rows(Size::new(7, 5), |point| display.get_pixel(point)));
}

fn main() {
    methods();

    themes!(released, Rgb565, [Day, Night, DuskNight]);
    roles!(released, [Water, LightSquare, DarkSquare, Outline, White, Accent, Trim]);
    group!(released, pieces, [White, Black], [BISHOP, KING, KNIGHT, PAWN, QUEEN, ROOK]);
    group!(released, crew, [Plain, Konig], [_2_UP, GULL]);
    group!(released, type_, [Default], [BOAT, BUOY]);
    group!(released, walls, [Default], [TILE, WALL]);
    group!(released, flags, [Default], [FLAG]);
    group!(released, marks, [Default], [MARK]);
    group!(released, moving, [Default], [FLAME, WALK, WALK_BOUNCE, WALK_BACK, WALK_STEP]);
    group!(released, cells, [Summer, Winter], [STRIP]);
    group!(released, matched, [Default], [NEAR]);
    group!(released, photos, [Default], [SOFT, TILE]);

    themes!(options, Rgb565, [Night, Gimp]);
    roles!(options, [Water, LightSquare, DarkSquare, Outline, White, Accent, Trim]);
    group!(options, ui_crew, [Plain], [_2_UP, GULL]);
    group!(options, ui_marks, [Default], [MARK]);

    themes!(starter, Rgb565, [Day, Night]);
    roles!(starter, [Sky, Outline]);
    group!(starter, creatures, [Green, Red], [SLIME]);
    group!(starter, items, [Default], [COIN, HEART]);

    themes!(rgb332, Rgb565, [Day]);
    roles!(rgb332, [Water]);
    group!(rgb332, things, [Default], [BUOY]);
    group!(rgb332, photos, [Default], [BOAT]);

    themes!(gray4, Gray4, [Day]);
    roles!(gray4, [Water]);
    group!(gray4, things, [Default], [BUOY]);
    group!(gray4, photos, [Default], [BOAT]);

    themes!(gray2, Gray2, [Day]);
    roles!(gray2, [Water]);
    group!(gray2, things, [Default], [BUOY]);
    group!(gray2, photos, [Default], [BOAT]);

    themes!(mono, BinaryColor, [Day]);
    roles!(mono, [Water]);
    group!(mono, things, [Default], [BUOY]);
    group!(mono, photos, [Default], [BOAT]);

    themes!(converted, Rgb565, [Default]);
    group!(converted, sprites, [Default], [BOAT]);

    themes!(converted_tags, Rgb565, [Default]);
    group!(converted_tags, sprites, [Default], [WALK, WALK_BOUNCE, WALK_BACK, WALK_STEP]);

    themes!(converted_wide, Rgb565, [Default]);
    group!(converted_wide, sprites, [Default], [SOFT]);

    themes!(converted_grey, Gray2, [Default]);
    group!(converted_grey, sprites, [Default], [GREY]);

    themes!(converted_palette, Rgb565, [Default]);
    group!(converted_palette, sprites, [Default], [STRIP]);
}
