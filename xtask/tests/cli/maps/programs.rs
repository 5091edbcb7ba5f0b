//! Tests programs in Rust and C that draw generated maps and look things up in them.

use std::fmt::Write;

use fastrand::Rng;

use super::random::RandomMap;
use super::*;
use crate::generated_rust::run_as_crate;
use crate::project::repository;

/// For each group, its keys and the colours of its art.
const GROUPS: [(&str, usize); 9] = [
    ("colors = 4", 1),
    ("colors = 4", 3),
    ("colors = 4\nbpp = 4", 4),
    ("colors = 4\nbpp = 4", 4),
    ("colors = 4\nbpp = 8", 4),
    ("bpp = 16", 4),
    ("colors = 4\ncompress = 'lz'", 4),
    ("bpp = 16\ncompress = 'auto'", 4),
    ("colors = 4\nalpha = 'keep'", 4),
];
const MOMENT: u32 = 120;
/// A colour in RGB565 that no preview has, which marks the pixels that were not drawn.
const UNDRAWN: u16 = 0x1234;

/// Makes a project with a group `gN` and a random map `mN` for each of `GROUPS`. It also returns
/// the width and the pixels of each map's preview.
fn seeded(output: &str, seed: u64) -> (Project, Vec<(usize, Vec<u16>)>) {
    let project = Project::empty();
    project.write("assets.toml", format!("version = 1\n[[outputs]]\n{output}\n"));
    for (number, (keys, colors)) in GROUPS.into_iter().enumerate() {
        let rng = Rng::with_seed(seed + number as u64);
        RandomMap {
            project: &project,
            rng,
            name: format!("m{number}"),
            colors,
            starts_at_origin: true,
        }
        .write();
        project.append(
            "assets.toml",
            &format!("[[maps]]\nname = 'g{number}'\nfiles = 'm{number}.tmx'\n{keys}\n"),
        );
    }
    project.run("gen").exits(0);
    let previews = (0..GROUPS.len()).map(|number| {
        let picture = Picture::of(&project, &format!("--map g{number}/m{number} --at-ms {MOMENT}"));
        let packed = picture.pixels.iter().map(|pixel| match pixel.to_be_bytes().map(u16::from) {
            [.., 0] => UNDRAWN,
            [r, g, b, _] => (r >> 3) << 11 | (g >> 2) << 5 | b >> 3,
        });
        (picture.width, packed.collect())
    });
    let previews = previews.collect();
    (project, previews)
}

const DRAWS: &str = r#"
use embedded_graphics::{pixelcolor::raw::RawU16, prelude::*, primitives::Rectangle};
include!("assets.rs");

/// A display that counts how often each pixel is drawn, and refuses any pixel outside it.
struct Panel(Rectangle, Vec<(u16, u8)>);

impl Dimensions for Panel {
    fn bounding_box(&self) -> Rectangle { self.0 }
}

impl DrawTarget for Panel {
    type Color = Color;
    type Error = ();
    fn draw_iter<I: IntoIterator<Item = Pixel<Color>>>(&mut self, pixels: I) -> Result<(), ()> {
        for Pixel(at, color) in pixels {
            assert!(self.0.contains(at));
            let Point { x, y } = at - self.0.top_left;
            let pixel = &mut self.1[(y * self.0.size.width as i32 + x) as usize];
            *pixel = (color.into_storage(), pixel.1 + 1);
        }
        Ok(())
    }
}

fn check<S: Tileset<Color = Color>>(view: MapView<'_, S>, width: usize, preview: &[u16]) {
    let whole = Rectangle::new(Point::zero(), Size::new(width as u32, (preview.len() / width) as u32));
    for (camera, corner) in [((0, 0), (0, 0)), ((3, 5), (0, 0)), ((-7, 9), (9, -8)), ((i32::MAX, i32::MIN), (0, 0))] {
        let (camera, corner) = (Point::from(camera), Point::from(corner));
        let view = view.camera(camera).at_ms(MOMENT);
        let area = Rectangle::new(corner, whole.size - Size::new(3, 5));
        let expected: Vec<u16> = area.points().map(|at| match camera.x {
            i32::MAX => UNDRAWN,
            _ => preview[(at.y + camera.y) as usize * width + (at.x + camera.x) as usize],
        }).collect();

        let columns = area.size.width as usize;
        let mut words = vec![UNDRAWN; expected.len()];
        for (top, strip) in (0..).step_by(7).zip(words.chunks_mut(7 * columns)) {
            view.draw_into(&mut PixelBuffer::words(strip, columns).at(corner + Point::new(0, top)));
        }
        assert!(words == expected, "strips, {camera}");

        let mut panel = Panel(area, vec![(UNDRAWN, 0); expected.len()]);
        view.draw(&mut panel).unwrap();
        assert!(panel.1.iter().map(|pixel| pixel.0).eq(expected.iter().copied()), "panel, {camera}");

        let mut panel = Panel(area, vec![(0, 0); expected.len()]);
        view.over(RawU16::new(UNDRAWN).into()).draw(&mut panel).unwrap();
        assert!(panel.1.into_iter().eq(expected.iter().map(|&color| (color, 1))), "once, {camera}");
    }
}
"#;

#[test]
fn rust_draws_what_previews_show_and_each_pixel_once() {
    let (project, previews) = seeded("format = 'rust'\npath = 'src'", 100);
    let mut main = String::new();
    for (n, (width, pixels)) in previews.iter().enumerate() {
        writeln!(
            main,
            "check(g{n}::M{n}.view(g{n}::Skin::Default, Theme::DEFAULT), {width}, &{pixels:?});"
        )
        .unwrap();
    }
    let constants = format!("const MOMENT: u32 = {MOMENT}; const UNDRAWN: u16 = {UNDRAWN};");
    run_as_crate(&project, "map_drawing", &format!("{DRAWS}{constants}fn main() {{ {main} }}"));
}

const ASKS: &str = r#"
use embedded_graphics::{mock_display::MockDisplay, prelude::*, primitives::Rectangle};
include!("assets.rs");
mod cave { include!("cave/assets.rs"); }
mod chest { include!("chest/assets.rs"); }

fn main() {
    use g::{Class, Layer, M, Metal, TileClass};
    let wall = M.tile_at(Layer::Ground, Point::new(3, 1)).unwrap();
    assert_eq!((wall.solid, wall.class, wall.damage, wall.area.top_left), (true, Some(TileClass::Wall), 0, Point::new(2, 0)));
    assert!(!M.tile_at(Layer::Ground, Point::zero()).unwrap().solid);
    for outside in [(-1, 0), (4, 0), (0, 2), (i32::MIN, i32::MAX)] {
        assert!(M.tile_at(Layer::Ground, outside.into()).is_none());
    }
    let Class::Door { locked: true, key: Some(Metal::Gold), to: Some(to), note } = g::m::FRONT_DOOR.class else { panic!() };
    assert_eq!((note, g::m::FRONT_DOOR.area()), ("a \"b\" ??/ ö", Rectangle::new(Point::new(1, 0), Size::new(2, 2))));
    assert_eq!(g::ALL[to.map].objects()[to.object].class, Class::Path { speed: 0.1, type_: -3, glow: Some(Color::RED) });
    assert!(matches!(g::m::PATH.shape, Shape::Polyline([_, Point { x: -1, y: 3 }])));

    let mut display = MockDisplay::new();
    let view = M.view(g::Skin::Default, Theme::DEFAULT);
    view.camera(Point::new(2, -2)).draw(&mut display).unwrap();
    display.assert_pattern(&["     ", "     ", " KWBB", " RBBB"]);
    assert!(view.image_of(g::m::FRONT_DOOR).unwrap().is_opaque(Point::zero()));
    assert_eq!(g::m::FRONT_DOOR.tile().map(|tile| tile.id), Some(2));

    use cave::g::{CAVE, Item, values};
    assert_eq!([0, 2, 4].map(|x| CAVE.value_at(cave::g::Layer::Walls, Point::new(x, 0))), [0, values::WALLS_ICE, 1]);
    assert!(CAVE.tile_at(cave::g::Layer::Walls, Point::new(2, 0)).is_some_and(|top| top.slippery && top.flips.y));
    assert!(matches!(CAVE.objects()[0].class, cave::g::Class::Bat { loot: [Item::Gem], life: None, .. }));
    assert_eq!((CAVE.background(), CAVE.camera_on(Point::new(9, 9), Size::new(4, 4))), (Some(Color::BLUE), Point::new(2, 0)));

    let chest::g::Class::Chest { loot: [coins, gem] } = chest::g::M.objects()[0].class else { panic!() };
    assert_eq!([(coins.count, coins.what), (gem.count, gem.what)], [(3, "coin"), (1, "gem")]);
    let slope = chest::g::M.tile_at(chest::g::Layer::Ground, Point::new(2, 0)).unwrap();
    let shape = slope.collision_shapes[0];
    assert_eq!((shape.kind, slope.point_on_map(shape.corners[0])), (chest::g::CollisionKind::Polygon, Point::new(4, 2)));
    assert_eq!(slope.area_on_map(slope.collision[0]), Rectangle::new(Point::new(3, 0), Size::new(1, 2)));
}
"#;

#[test]
fn rust_has_typed_tiles_objects_and_values() {
    let (project, cave) = (editors::objects(), ldtk::world());
    with_parallax(&project);
    let chest = properties::chest();
    for each in [&project, &cave, &chest] {
        each.edit("assets.toml", "'bin', path = 'out'", "'rust', path = 'src'").run("gen").exits(0);
    }
    for file in ["assets.rs", "gridsprite_runtime.rs"] {
        project.write(&format!("src/cave/{file}"), cave.read(&format!("src/{file}")));
        project.write(&format!("src/chest/{file}"), chest.read(&format!("src/{file}")));
    }
    run_as_crate(&project, "map_types", ASKS);
}

/// Makes the ground scroll at half speed. Tiled shifts it by half of the way from the origin to the
/// screen's middle, which comes to 3 pixels with the camera at 2.
fn with_parallax(project: &Project) {
    project.edit("m.tmx", "name=\"ground\"", "name='ground' parallaxx='0.5'");
    project.edit("m.tmx", "<map ", "<map parallaxoriginx='-2' ");
    project.append("assets.toml", "screen = [4, 4]\n");
}

#[test]
fn the_manuals_examples_run() {
    let page = std::fs::read_to_string(repository().join("docs/reference/maps.md")).unwrap();
    let blocks: Vec<&str> =
        page.split("```rust").skip(1).map(|rest| rest.split("```").next().unwrap()).collect();
    assert!(blocks.len() >= 2);
    let project = Project::empty();
    project.run("init --template tiles").exits(0);
    std::fs::remove_file(project.path("src/lib.rs")).unwrap();
    let setting = "let mut display = embedded_graphics::mock_display::MockDisplay::new(); let (ms, hero) = (0, Point::new(16, 72));";
    let main = format!(
        "use embedded_graphics::prelude::*; mod assets; fn main() -> Result<(), core::convert::Infallible> {{ {setting} {} Ok(()) }}",
        blocks.concat()
    );
    run_as_crate(&project, "map_manual", &main);
}

#[cfg(unix)]
mod c {
    use super::*;
    use crate::formats::avr;
    use crate::formats::compiler::{self, Language};

    fn draws_what_previews_show(language: Language, options: &str, seed: u64) {
        let (project, previews) = seeded(&format!("format = 'c'\npath = 'out'\n{options}"), seed);
        let (mut main, mut expected) = (String::new(), Vec::new());
        for (n, (width, pixels)) in previews.iter().enumerate() {
            let is_indexed = !GROUPS[n].0.contains("bpp = 16") && !options.contains("bake");
            let inks = if is_indexed { format!("assets_g{n}_inks[0]") } else { "NULL".to_owned() };
            // Each strip is one row, and leaves out the map's first three columns.
            let (columns, rows) = (width - 3, pixels.len() / width);
            writeln!(
                main,
                "for (int y = 0; y < {rows}; ++y) {{
                    uint16_t row[{columns}];
                    for (int x = 0; x < {columns}; ++x) row[x] = {UNDRAWN};
                    gridsprite_buffer to = {{ row, {columns}, 1, 5, y + 4 }};
                    gridsprite_assets_g{n}_draw_map(&to, &assets_g{n}_m{n}, GRIDSPRITE_ALL_LAYERS, {inks}, -2, -4, {MOMENT});
                    for (int x = 0; x < {columns}; ++x) printf(\"%d\\n\", row[x]);
                }}"
            )
            .unwrap();
            expected.extend(pixels.chunks(*width).flat_map(|row| &row[3..]).map(u16::to_string));
        }
        assert!(
            compiler::run(&project, language, "#include <stdio.h>", &main) == expected,
            "{options}"
        );
    }

    fn has_typed_tiles_and_objects(language: Language) {
        let project = editors::objects();
        project.edit("assets.toml", "'bin'", "'c'").run("gen").exits(0);
        let main = r#"const assets_g_tile *wall = gridsprite_assets_g_tile_at(&assets_g_m, ASSETS_G_LAYER_GROUND, 3, 1);
            const assets_g_class_door *door = gridsprite_assets_g_as_door(&assets_g_m.objects[0]);
            const gridsprite_object *path = &assets_g_maps[door->to.map]->objects[door->to.object];
            printf("%d %d %d\n", wall->solid, wall->class_ == ASSETS_G_TILE_CLASS_WALL, !gridsprite_assets_g_tile_at(&assets_g_m, 0, 4, 0));
            printf("%s %d %d\n", door->note, door->key == ASSETS_G_METAL_GOLD, !gridsprite_assets_g_as_door(path));
            printf("%.1f %d\n", gridsprite_assets_g_as_path(path)->speed, (int)path->corners[1].y);"#;
        assert_eq!(
            compiler::run(&project, language, "#include <stdio.h>", main),
            ["1 1 1", "a \"b\" ??/ ö 1 1", "0.1 3"]
        );

        let project = ldtk::world();
        project.edit("assets.toml", "'bin'", "'c', progmem = true").run("gen").exits(0);
        let main = r#"const assets_g_class_bat *bat = gridsprite_assets_g_as_bat(assets_g_cave.objects);
            int value = gridsprite_assets_value_at(&assets_g_cave, ASSETS_G_LAYER_WALLS, 2, 0);
            printf("%d %d %d\n", value == ASSETS_G_VALUE_WALLS_ICE, bat->loot[bat->loot_count - 1] == ASSETS_G_ITEM_GEM, bat->has_life);"#;
        assert_eq!(compiler::run(&project, language, "#include <stdio.h>", main), ["1 1 0"]);

        let project = properties::chest();
        with_parallax(&project);
        project.edit("assets.toml", "'bin'", "'c'").run("gen").exits(0);
        let main = r#"const assets_g_class_chest *chest = gridsprite_assets_g_as_chest(assets_g_m.objects);
            const assets_g_tile *slope = gridsprite_assets_g_tile_at(&assets_g_m, ASSETS_G_LAYER_GROUND, 2, 0);
            printf("%d %d %s\n", (int)chest->loot_count, (int)chest->loot[0].count, chest->loot[1].what);
            printf("%d %d\n", slope->collision_shapes[0].kind == ASSETS_G_COLLISION_KIND_POLYGON, (int)slope->collision_shapes[0].corners[1].x);
            uint16_t row[5] = { 7, 7, 7, 7, 7 };
            gridsprite_buffer to = { row, 5, 1, 0, 0 };
            gridsprite_assets_g_draw_map(&to, &assets_g_m, GRIDSPRITE_ALL_LAYERS, assets_g_inks[0], 2, 0, 0);
            printf("%x %x %x\n", row[2], row[3], row[4]);"#;
        assert_eq!(
            compiler::run(&project, language, "#include <stdio.h>", main),
            ["2 3 gem", "1 1", "7 ffff 0"]
        );
    }

    fn works_with_each_option(language: Language) {
        for (options, seed) in [("", 200), ("progmem = true", 300), ("bake = true", 400)] {
            draws_what_previews_show(language, options, seed);
        }
        has_typed_tiles_and_objects(language);
    }

    #[test]
    fn the_header_works_in_c() {
        works_with_each_option(Language::C);
    }

    #[test]
    #[ignore = "needs a C compiler with sanitizers: `.ci/run sanitizers`"]
    fn the_header_works_when_sanitized() {
        works_with_each_option(Language::SanitizedC);
    }

    #[test]
    #[ignore = "needs avr-gcc and simavr: `.ci/run avr`"]
    fn an_avr_keeps_maps_and_their_objects_in_flash() {
        for project in [editors::objects(), ldtk::world(), properties::chest()] {
            project.edit("assets.toml", "'bin'", "'c', progmem = true").run("gen").exits(0);
            avr::assert_takes_no_ram(&project, "#include \"assets.h\"");
        }
        let (project, _) = seeded("format = 'c'\npath = 'out'\nprogmem = true", 600);
        let mut main = "static uint16_t pixels[24 * 16];
            gridsprite_buffer to = { pixels, 24, 16, 0, 0 };\n"
            .to_owned();
        for (n, (keys, _)) in GROUPS.into_iter().enumerate() {
            let inks =
                if keys.contains("bpp = 16") { "NULL" } else { &format!("assets_g{n}_inks[0]") };
            main += &format!(
                "gridsprite_assets_g{n}_draw_map(&to, &assets_g{n}_m{n}, GRIDSPRITE_ALL_LAYERS, {inks}, 1, 2, {MOMENT});
                report(pixels, 24 * 16);\n"
            );
        }
        avr::assert_runs_as_on_a_desktop(&project, &main);
    }

    #[test]
    #[ignore = "needs a C++ compiler: `.ci/run cpp`"]
    fn the_header_works_in_cpp() {
        draws_what_previews_show(Language::Cpp, "", 500);
        has_typed_tiles_and_objects(Language::Cpp);
    }

    #[test]
    #[ignore = "needs a C++ compiler: `.ci/run cpp`"]
    fn pixelroot32_has_a_picture_for_each_flip_and_frame_in_cpp() {
        let project = tiled(3, &layer("a", "", &[0, 1 << 31 | 1, 2]));
        let steps = "<frame tileid='1' duration='200'/><frame tileid='2' duration='100'/>";
        project.edit(
            "m.tmx",
            "</tileset>",
            &format!("<tile id='1'><animation>{steps}</animation></tile></tileset>"),
        );
        project.write("sheet.png", png(".WBBR. RBBB.."));
        project.edit("assets.toml", "'bin'", "'pixelroot32'").run("gen").exits(0);
        let main = r#"palette = ASSETS_G_SKIN_PALETTES[0];
            const TileMap4bpp &map = ASSETS_G_M_A_MAP;
            const TileAnimation &steps = ASSETS_G_ANIMATIONS[0];
            printf("%d %d %d %d %d\n", ASSETS_G_M_A_X, map.width, steps.baseTileIndex == map.indices[1], steps.frameCount, steps.frameDuration);
            show(map.tiles[map.indices[0]]);
            show(map.tiles[map.indices[1] + 2]);"#;
        let line = |pixels: [Option<u16>; 4]| crate::formats::specimens::line(&pixels, 2);
        let expected = [
            "2 2 1 3 6".to_owned(),
            line([Some(0xFFFF), None, Some(0x001F), Some(0xF800)]),
            line([Some(0xF800), None, None, None]),
        ];
        assert_eq!(
            compiler::run(&project, Language::Cpp, "#include \"read_pixelroot32.h\"", main),
            expected
        );
    }
}
