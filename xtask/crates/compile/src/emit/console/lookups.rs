//! Writes the tables that tell a console's program what is where on its maps: the values and the
//! tiles of layers, the objects, and those properties that are one number.

use gridsprite_model::asset::SpriteGroup;
use gridsprite_model::diagnostic::{Code, Diagnostic, Level};
use gridsprite_model::map::{Cells, ID, Maps, ObjectFacts, ObjectShape, Plane, TILESET, TileMap};
use gridsprite_model::property::{Property, Type, Value};
use gridsprite_runtime::cell::Cell;

use super::integer::Integer;
use super::section::SectionWriter;
use crate::emit::context::OutputContext;
use crate::emit::scope::Stem;

fn is_number(property: &&Property) -> bool {
    let is_list = matches!(property.kind, Type::List(_));
    !is_list && matches!(property.kind.inner(), Type::Bool | Type::Int | Type::Enum(_))
}

/// Returns the number for a property among the `own` ones of something. An enum's variants count
/// from 1, so that 0 can stand for none.
fn number(maps: &Maps, property: &Property, own: &[Property]) -> i64 {
    match (property.kind.inner(), property.value_in(own)) {
        (_, Value::Bool(flag)) => flag.into(),
        (_, Value::Int(whole)) => whole.into(),
        (Type::Enum(name), Value::Variant(variant)) => {
            let known = maps.schema.enums.iter().filter(|each| each.name.value == *name);
            let mut variants = known.flat_map(|each| &each.variants);
            variants.position(|each| each.value == variant).map_or(0, |index| index as i64 + 1)
        }
        _ => 0,
    }
}

/// Lists the properties of tiles that get a table. If tiles have only their IDs, a program has
/// nothing to ask about them, and none does.
fn of_tiles(maps: &Maps) -> Vec<&Property> {
    let all: Vec<&Property> = maps.schema.tile.iter().filter(is_number).collect();
    let is_automatic = |property: &&Property| [ID, TILESET].contains(&property.name.as_str());
    if all.iter().all(is_automatic) && !maps.tiling.keeps_unused { Vec::new() } else { all }
}

/// Writes what all the maps of a group share.
pub(super) fn of_group<'a>(writer: &mut SectionWriter<'a, '_, '_>, maps: &'a Maps) {
    let (stem, schema) = (writer.stem.clone(), &maps.schema);
    let tile_properties = of_tiles(maps);
    let of_classes = schema.classes.iter().flat_map(|class| &class.properties);
    let written = Vec::from_iter(
        of_classes.chain(&schema.map).filter(is_number).chain(tile_properties.clone()),
    );
    for each in &schema.enums {
        if written.iter().any(|it| *it.kind.inner() == Type::Enum(each.name.value.clone())) {
            for (number, variant) in (1..).zip(&each.variants) {
                writer.constant(&stem.name(&each.name).name(variant), "", number);
            }
        }
    }
    for (number, class) in schema.classes.iter().enumerate() {
        writer.constant(&stem.word("class").name(&class.name), "", number);
    }
    for named in &maps.values {
        writer.constant(&stem.name(&named.layer).name(&named.name), "", named.value);
    }
    let own = maps.own_tiles();
    if maps.tiling.keeps_unused {
        for (name, cell) in maps.named_tiles() {
            writer.constant(
                &stem.word("block").name(name),
                "",
                own.partition_point(|&it| it < cell.tile()),
            );
        }
    }
    for property in tile_properties {
        // The first entry is for a cell with no tile.
        let numbers = own.iter().map(|&tile| number(maps, property, &maps.tiles[tile].properties));
        writer.numbers(&stem.word("tile").name(&property.name), "", [0].into_iter().chain(numbers));
    }
}

pub(super) fn of_map<'a>(
    writer: &mut SectionWriter<'a, '_, '_>,
    stem: &Stem<'a>,
    maps: &'a Maps,
    map: &'a TileMap<Cell>,
) {
    for property in maps.schema.map.iter().filter(is_number) {
        writer.constant(
            &stem.word("property").name(&property.name),
            "",
            number(maps, property, &map.info.properties),
        );
    }
    if let Some(color) = map.info.background {
        writer.constant(stem, "background", format!("0x{:X}", writer.console.display.code(color)));
    }
    let has_tile_tables = !of_tiles(maps).is_empty();
    let tells_something = |plane: &&Plane<Cell>| match plane.cells {
        Cells::Values(_) => true,
        Cells::Tiles(_) => {
            has_tile_tables
                && plane.placed().any(|(_, it)| !maps.tiles[it.tile()].properties.is_empty())
        }
    };
    let planes: Vec<&Plane<Cell>> = map.planes.iter().filter(tells_something).collect();
    for (index, plane) in planes.iter().enumerate() {
        let below = planes[..index].iter().filter(|other| other.layer.is(&plane.layer)).count();
        let level = if below == 0 { String::new() } else { below.to_string() };
        grid(writer, &stem.word("layer").name(&plane.layer).word(&level), maps, plane);
    }
    objects(writer, &stem.word("object"), maps, map);
}

fn grid<'a>(
    writer: &mut SectionWriter<'a, '_, '_>,
    stem: &Stem<'a>,
    maps: &Maps,
    plane: &Plane<Cell>,
) {
    writer.constant(stem, "x", plane.origin.x);
    writer.constant(stem, "y", plane.origin.y);
    writer.constant(stem, "columns", plane.size().width);
    writer.constant(stem, "rows", plane.size().height);
    writer.constant(stem, "cell_width", plane.cell.width);
    writer.constant(stem, "cell_height", plane.cell.height);
    // A layer has one type in all maps, so that one function can read it.
    match &plane.cells {
        Cells::Values(values) => {
            let of_layer = maps.planes().filter(|other| other.layer.is(&plane.layer));
            let all = of_layer.flat_map(|other| match &other.cells {
                Cells::Values(values) => values.pixels(),
                Cells::Tiles(_) => &[],
            });
            let widen = |&value: &u16| i64::from(value);
            writer.numbers_as(
                Integer::holding(all.map(widen)),
                stem,
                "",
                values.pixels().iter().map(widen),
            );
        }
        Cells::Tiles(tiles) => {
            let own = maps.own_tiles();
            let number = |cell: &Option<Cell>| {
                Some(own.binary_search(&cell.as_ref()?.tile()).ok()? as i64 + 1)
            };
            let numbers = tiles.pixels().iter().map(|cell| number(cell).unwrap_or(0));
            writer.numbers_as(Integer::holding([own.len() as i64].into_iter()), stem, "", numbers);
        }
    }
}

fn objects<'a>(
    writer: &mut SectionWriter<'a, '_, '_>,
    stem: &Stem<'a>,
    maps: &'a Maps,
    map: &'a TileMap<Cell>,
) {
    if maps.schema.classes.is_empty() {
        return;
    }
    writer.constant(stem, "count", map.objects.len());
    // A table has one type in all maps, so that one function can read it.
    let mut table = |stem: &Stem<'a>, field: &dyn Fn(&ObjectFacts) -> i64| {
        let of = |map: &'a TileMap<Cell>| map.objects.iter().map(|object| field(&object.facts));
        writer.numbers_as(Integer::holding(maps.maps.iter().flat_map(of)), stem, "", of(map));
    };
    table(&stem.word("class"), &|it| maps.class_number(it) as i64);
    table(&stem.word("x"), &|it| it.area.top_left.x.into());
    table(&stem.word("y"), &|it| it.area.top_left.y.into());
    table(&stem.word("width"), &|it| it.area.size.width.into());
    table(&stem.word("height"), &|it| it.area.size.height.into());
    for (index, class) in maps.schema.classes.iter().enumerate() {
        let is_of_class = |facts: &ObjectFacts| maps.class_number(facts) == index;
        if !map.objects.iter().any(|object| is_of_class(&object.facts)) {
            continue;
        }
        for property in class.properties.iter().filter(is_number) {
            let value = |it: &ObjectFacts| {
                if is_of_class(it) { number(maps, property, &it.properties) } else { 0 }
            };
            table(&stem.name(&class.name).name(&property.name), &value);
        }
    }
}

/// Names what the maps have and the output does not.
pub(super) fn left_out(
    context: &OutputContext<'_>,
    group: &SpriteGroup,
    maps: &Maps,
) -> Option<Diagnostic> {
    let schema = &maps.schema;
    let of_classes = schema.classes.iter().flat_map(|class| &class.properties);
    let others =
        schema.tile.iter().chain(&schema.map).chain(of_classes).filter(|it| !is_number(it));
    let mut missing: Vec<String> =
        others.map(|property| format!("property `{}`", property.name)).collect();
    missing.sort();
    missing.dedup();
    let objects = || maps.maps.iter().flat_map(|map| &map.objects);
    let is_plain = |it: &ObjectFacts| {
        matches!(it.shape, ObjectShape::Rectangle | ObjectShape::Point) && it.rotation == 0
    };
    let is_hidden = |plane: &Plane<Cell>| !plane.is_visible && plane.placed().next().is_some();
    let kinds = [
        (objects().any(|object| object.tile.is_some()), "the pictures of tile objects"),
        (objects().any(|object| !object.facts.name.is_empty()), "the names of objects"),
        (!objects().all(|object| is_plain(&object.facts)), "the shapes and rotations of objects"),
        // Layers that were repainted as one background are hidden too.
        (
            maps.tiling.reduced_to.is_empty() && maps.planes().any(is_hidden),
            "the pictures of hidden layers",
        ),
    ];
    missing
        .extend(kinds.iter().filter(|(is_there, _)| *is_there).map(|(_, kind)| (*kind).to_owned()));
    let message = format!(
        "the `{}` format leaves out of {}: {}",
        context.output.format.name,
        group.title(),
        missing.join(", ")
    );
    let note = Diagnostic::error(Code::Map, &group.name.span, message).at_level(Level::Note);
    (!missing.is_empty())
        .then(|| note.help("it holds backgrounds and numbers; a `c` output has the rest"))
}
