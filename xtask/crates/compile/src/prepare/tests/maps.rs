//! Tests cutting maps into tiles and planes.

use embedded_graphics::geometry::Point;
use gridsprite_model::limits::CellCount;
use gridsprite_model::map::{Flips, PlacedTile};
use gridsprite_model::source::Span;

use crate::prepare::map::planes::{TileInCell, stack};
use crate::resolve::tests::project::{TestProject, draw};

#[test]
fn a_picture_becomes_tiles_without_blanks_repeats_or_mirror_images() {
    let project = TestProject::new("[[maps]]\nname = 'm'\nfiles = 'm.bmp'\ncell = [2, 1]")
        .image("m.bmp", "..122112..3")
        .resolve();
    let group = &project.groups[0];
    assert_eq!(draw(&project, 0, &group.sprites[0].frames), "12 | 3.");

    let plane = &group.maps.as_ref().unwrap().maps[0].planes[0];
    let cells: Vec<_> =
        plane.placed().map(|(at, cell)| (at.x, cell.tile(), cell.flips().x)).collect();
    assert_eq!(cells, [(2, 0, false), (4, 0, true), (6, 0, false), (10, 1, false)]);
}

#[test]
fn stacked_tiles_make_planes_and_an_opaque_one_hides_those_below() {
    let tile = |x: i32, tile: u32, is_opaque: bool| TileInCell {
        cell: Point::new(x, 0),
        tile: PlacedTile { tile, flips: Flips::default() },
        is_opaque,
    };
    // Column 3 has tile 1. Column 5 has tile 2, then the opaque tile 3, and then tile 4.
    let tiles = vec![tile(5, 2, false), tile(3, 1, true), tile(5, 3, true), tile(5, 4, false)];
    let layer = Span::argument("layer", "").with(String::new());
    let mut planes = Vec::new();
    for (corner, grid) in stack(tiles, &layer, &mut CellCount::default()).ok().unwrap() {
        planes.push((
            corner.x,
            Vec::from_iter(grid.pixels().iter().map(|cell| cell.map(|it| it.tile))),
        ));
    }
    assert_eq!(planes, [(3, vec![Some(1), None, Some(3)]), (5, vec![Some(4)])]);
}

#[cfg(feature = "map-editors")]
mod tiled {
    use embedded_graphics::primitives::Rectangle;
    use gridsprite_model::property::{Type, Value};

    use super::*;

    /// Makes a map of 2 x 2 cells, each 2 x 1 pixels. Its only tile is two cells tall, and has these
    /// collision objects. `layer` holds the layer's attributes, and `cell` is its bottom left cell.
    fn map(colliders: &str, layer: &str, cell: u32) -> TestProject {
        let tmx = format!(
            "<map version='1.10' orientation='orthogonal' width='2' height='2' tilewidth='2' tileheight='1'>
              <tileset firstgid='1' name='t' tilewidth='2' tileheight='2' tilecount='1' columns='1'>
                <image source='t.bmp' width='2' height='2'/>
                <tile id='0'><objectgroup>{colliders}</objectgroup></tile>
              </tileset>
              <layer name='ground' width='2' height='2' {layer}><data encoding='csv'>0,0,{cell},0</data></layer>
            </map>"
        );
        TestProject::new("[[maps]]\nname = 'm'\nfiles = 'm.tmx'\nalpha = 'cut'")
            .file("m.tmx", &tmx)
            .image("t.bmp", "01 23")
    }

    /// Tiled sets this bit of a cell to mirror its tile from left to right.
    const MIRRORED: u32 = 1 << 31;

    #[test]
    fn a_tall_tile_is_cut_into_cells() {
        assert_eq!(map("", "", 1).drawn(), "01 | 23");
        assert_eq!(map("", "", 1 | MIRRORED).drawn(), "10 | 32");
    }

    #[test]
    fn each_fragment_gets_the_tiles_collision_box_from_its_own_corner() {
        // Lists the box of each fragment, from the top down, as (x, y, width, height).
        let boxes = |cell: u32| {
            let project =
                map("<object id='1' x='0' y='0' width='1' height='2'/>", "", cell).resolve();
            let mut boxes = Vec::new();
            for tile in &project.groups[0].maps.as_ref().unwrap().tiles {
                let collision =
                    tile.properties.iter().find(|it| it.name.value == "collision").unwrap();
                let [Value::Area(area)] = collision.value.items() else { panic!("it has one box") };
                boxes.push((area.top_left.x, area.top_left.y, area.size.width, area.size.height));
            }
            boxes
        };
        assert_eq!(boxes(1), [(0, 0, 1, 2), (0, -1, 1, 2)]);
        assert_eq!(boxes(1 | MIRRORED), [(1, 0, 1, 2), (1, -1, 1, 2)]);
    }

    #[test]
    fn a_rotated_shape_gets_its_bounding_box() {
        // A quarter turn about its top left corner swings the 4 x 2 box down and to the left.
        let turned = "<object id='1' x='2' y='0' width='4' height='2' rotation='90'/>";
        let project = map(turned, "", 1).resolve();
        let properties = &project.groups[0].maps.as_ref().unwrap().tiles[0].properties;
        let collision = properties.iter().find(|it| it.name.value == "collision").unwrap();
        let expected = Rectangle::new(Point::zero(), (2, 4).into());
        assert!(collision.value.items() == [Value::Area(expected)]);
    }

    #[test]
    fn a_property_takes_the_one_type_that_holds_all_its_values() {
        let shape = |id: u32, kind: &str, value: &str| {
            let property = format!("<property name='p' type='{kind}' value='{value}'/>");
            format!(
                "<object id='{id}' width='1' height='1'><properties>{property}</properties></object>"
            )
        };
        let project = map(&(shape(1, "int", "1") + &shape(2, "float", "0.5")), "", 1).resolve();
        let record = &project.groups[0].maps.as_ref().unwrap().schema.records[0];
        assert!(record.properties.iter().any(|it| it.name.value == "p" && it.kind == Type::Float));

        let shapes = shape(1, "int", "1") + &shape(2, "object", "0");
        map(&shapes, "", 1).reports("Error map at m.tmx <p>: property `p` is");
    }

    #[test]
    fn a_translucent_layer_is_drawn_opaque_or_refused() {
        assert_eq!(map("", "opacity='0.6'", 1).drawn(), "01 | 23");
        map("", "opacity='0.4'", 1)
            .reports("Error blank at m.tmx <ground>: layer `ground` has an opacity of 40%");
    }

    #[test]
    fn a_tile_that_the_tileset_lacks_is_located() {
        map("", "", 2).reports("Error map at m.tmx <2>: tileset `t` has no tile 1");
    }
}
