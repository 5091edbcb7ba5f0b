//! A group's encoded maps in, and their types and tables in C out.

use gridsprite_model::encode::group::EncodedGroup;
use gridsprite_model::encode::map::{EncodedGrid, EncodedMaps, content};
use gridsprite_model::encode::size::MapBytes;
use gridsprite_model::map::{Maps, Object, Plane, TileMap};
use gridsprite_runtime::cell::Cell;
use gridsprite_runtime::plane::Content;
use heck::ToShoutySnakeCase;

use super::helpers::function_stem;
use super::literal::{self, Record, Referent, Speller};
use crate::emit::context::OutputContext;
use crate::emit::listing::{Listing, inline};
use crate::emit::record::{Referents, Widths};
use crate::emit::scope::{Scope, Stem};
use crate::emit::target::POINTER_BYTES;

const WORDS_PER_LINE: usize = 8;

// The structs of `templates/c/map.h.txt`, on a 32-bit target.
const PLANE_BYTES: usize = 44;
const OBJECT_BYTES: usize = 52;
const MAP_BYTES: usize = 44;

#[derive(Default)]
pub(super) struct MapsItem<'a> {
    /// The constants of each: its layers, its classes, and then the editor's own.
    pub enums: Vec<Vec<String>>,
    pub constants: Vec<(String, usize)>,
    pub layers: Vec<String>,
    /// The types of the items of lists. They may point to each other.
    pub items: Vec<Record<'a>>,
    pub tile: Option<Record<'a>>,
    pub properties: Option<Record<'a>>,
    /// Each with its constant, and the name of the function that gives an object's properties.
    pub classes: Vec<(String, Option<(Record<'a>, String)>)>,
    pub arrays: Vec<(String, Listing<'a>)>,
    pub referents: Vec<Referent>,
    /// The properties of each tile.
    pub tiles: Vec<String>,
    /// For each animated tile, its frames and how long each shows.
    pub animations: Vec<Vec<(usize, u16)>>,
    pub maps: Vec<MapItem>,
    pub all: String,
}

pub(super) struct MapItem {
    pub name: String,
    pub planes: (String, Vec<String>),
    pub objects: (String, Vec<String>),
    /// The rest of its members.
    pub members: String,
}

struct Builder<'a, 's, 'd> {
    maps: &'a Maps,
    /// What the names that are the header's own business start with.
    own: String,
    scope: &'s mut Scope<'a, 'd>,
    speller: Speller<'a>,
    item: MapsItem<'a>,
}

impl<'a> MapsItem<'a> {
    pub fn new(
        context: &'a OutputContext<'a>,
        group: &'a EncodedGroup<'a>,
        encoded: &'a EncodedMaps<'a>,
        scope: &mut Scope<'a, '_>,
    ) -> Self {
        let maps = encoded.source;
        let stem = context.group_stem(group.group);
        let own = function_stem(stem.lower());
        let speller = Speller::new(context, maps, &stem, own.clone(), scope);
        let mut builder = Builder { maps, own, scope, speller, item: Self::default() };
        builder.add_types(&stem);
        for (number, legend) in encoded.legends.iter().enumerate() {
            builder.add_words(format!("{}_Legend{number}", builder.own), legend);
        }
        for (map, grids) in encoded.iter() {
            builder.add_map(&stem.name(&map.outline.name), map, grids);
        }

        let Builder { scope, mut speller, mut item, .. } = builder;
        if let Some(record) = &item.tile {
            item.tiles =
                maps.tiles.iter().map(|tile| speller.instance(record, &tile.properties)).collect();
        }
        item.animations = maps.animated().iter().map(|tile| tile.frames.clone()).collect();
        item.constants.push((scope.upper(&stem, "maps"), maps.maps.len()));
        item.all = scope.lower(&stem, "maps");
        item.enums = vec![
            item.layers.clone(),
            item.classes.iter().map(|(constant, _)| constant.clone()).collect(),
        ];
        item.enums.extend(speller.enums);
        item.enums.retain(|constants| !constants.is_empty());
        Self { referents: speller.referents, items: speller.records, ..item }
    }

    pub fn records(&self) -> impl Iterator<Item = &Record<'a>> {
        let of_classes = self.classes.iter().filter_map(|(_, class)| Some(&class.as_ref()?.0));
        self.tile.iter().chain(&self.properties).chain(of_classes)
    }

    /// Where each animation starts among the steps of all, and then where the last one ends.
    pub fn animation_starts(&self) -> Vec<usize> {
        let mut starts = vec![0];
        for steps in &self.animations {
            starts.push(starts[starts.len() - 1] + steps.len());
        }
        starts
    }
}

impl<'a> Builder<'a, '_, '_> {
    fn add_types(&mut self, stem: &Stem<'a>) {
        let Self { maps, scope, speller, item, .. } = self;
        item.layers = maps
            .layers
            .iter()
            .map(|layer| scope.upper(&stem.word("layer").name(layer), ""))
            .collect();
        item.tile = speller.record(&stem.word("tile"), &maps.schema.tile, scope);
        item.properties = speller.record(&stem.word("properties"), &maps.schema.map, scope);
        for class in &maps.schema.classes {
            let named = stem.word("class").name(&class.name);
            let record = speller.record(&named, &class.properties, scope);
            let function = function_stem(stem.word("as").name(&class.name).lower());
            item.classes.push((scope.upper(&named, ""), record.map(|record| (record, function))));
        }
        for each in &maps.values {
            item.constants.push((
                scope.upper(&stem.word("value").name(&each.layer).name(&each.name), ""),
                each.value.into(),
            ));
        }
    }

    fn add_words(&mut self, name: String, words: &[u16]) {
        self.item.arrays.push((name, Listing::of_words(words.iter().copied(), WORDS_PER_LINE)));
    }

    fn add_map(&mut self, stem: &Stem<'a>, map: &TileMap<Cell>, grids: &'a [EncodedGrid]) {
        let outline = &map.outline;
        let planes =
            map.planes.iter().zip(grids).map(|(plane, grid)| self.plane(plane, grid)).collect();
        let objects = map.objects.iter().map(|object| self.object(object)).collect();
        let members = inline([
            self.speller.pointer(self.item.properties.as_ref(), &outline.properties),
            literal::rectangle(outline.bounds),
            inline([map.planes.len(), map.objects.len(), outline.cell.width, outline.cell.height]),
            self.speller.of_color(outline.background.unwrap_or_default()),
            u8::from(outline.background.is_some()).to_string(),
        ]);
        let number = self.item.maps.len();
        self.item.maps.push(MapItem {
            name: self.scope.lower(stem, ""),
            planes: (format!("{}_Planes{number}", self.own), planes),
            objects: (format!("{}_Objects{number}", self.own), objects),
            members,
        });
    }

    fn plane(&mut self, plane: &Plane<Cell>, grid: &'a EncodedGrid) -> String {
        let number = self.item.arrays.len();
        let cells = format!("{}_Cells{number}", self.own);
        self.item.arrays.push((cells.clone(), Listing::bytes(&grid.cells, grid.stride())));
        let mut blocks = "NULL".to_owned();
        if !grid.blocks.is_empty() {
            blocks = format!("{}_Blocks{number}", self.own);
            self.add_words(blocks.clone(), &grid.blocks);
        }
        let kind = match content(plane) {
            Content::Tiles => "GRIDSPRITE_TILES",
            Content::HiddenTiles => "GRIDSPRITE_HIDDEN_TILES",
            Content::Values => "GRIDSPRITE_VALUES",
        };
        inline([
            cells,
            grid.legend.map_or("NULL".to_owned(), |legend| format!("{}_Legend{legend}", self.own)),
            blocks,
            literal::point(plane.origin),
            inline([grid.size.width, grid.size.height, plane.cell.width, plane.cell.height]),
            inline(plane.parallax.factors),
            grid.shift.to_string(),
            self.item.layers[self.maps.layer_number(&plane.layer)].clone(),
            kind.to_owned(),
            literal::point(
                self.scope.diagnostics.ok(self.maps.parallax_offset(plane)).unwrap_or_default(),
            ),
        ])
    }

    fn object(&mut self, Object { facts, tile }: &Object<Cell>) -> String {
        let (class, record) = &self.item.classes[self.maps.class_number(facts)];
        let corners: Vec<String> =
            facts.shape.corners().iter().copied().map(literal::point).collect();
        inline([
            self.speller.text(&facts.name),
            self.speller.text(facts.shape.text()),
            self.speller.pointer(record.as_ref().map(|(record, _)| record), &facts.properties),
            self.speller.array("gridsprite_point", &corners),
            literal::point(facts.position),
            literal::rectangle(facts.area),
            corners.len().min(u16::MAX.into()).to_string(),
            class.clone(),
            format!("0x{:04X}", tile.map_or(0, Cell::word)),
            facts.rotation.to_string(),
            self.item.layers[self.maps.layer_number(&facts.layer)].clone(),
            format!("GRIDSPRITE_{}", facts.shape.name().to_shouty_snake_case()),
            u8::from(facts.is_visible).to_string(),
        ])
    }
}

pub(super) fn bytes(encoded: &EncodedMaps<'_>) -> MapBytes {
    let maps = encoded.source;
    let schema = &maps.schema;
    let widths = Widths { text: POINTER_BYTES, text_end: 1, color: 2, variant: 2, reorders: false };
    let mut referents = Referents::new(schema, widths);
    let mut shared = encoded.legend_bytes();
    shared += maps
        .tiles
        .iter()
        .map(|tile| {
            widths.of_record(&schema.tile) + referents.of_record(&schema.tile, &tile.properties)
        })
        .sum::<usize>();
    shared += maps
        .animated()
        .iter()
        .map(|tile| size_of::<u32>() + size_of::<(u16, u16)>() * tile.frames.len())
        .sum::<usize>();

    let mut each: Vec<usize> = Vec::new();
    for (map, grids) in encoded.iter() {
        let mut bytes = POINTER_BYTES
            + MAP_BYTES
            + widths.of_record(&schema.map)
            + referents.of_record(&schema.map, &map.outline.properties);
        bytes += grids.iter().map(|grid| PLANE_BYTES + grid.bytes()).sum::<usize>();
        for Object { facts, .. } in &map.objects {
            let fields = &schema.classes[maps.class_number(facts)].properties;
            bytes += OBJECT_BYTES + size_of_val(facts.shape.corners()) + widths.of_record(fields);
            bytes += referents.of_text(&facts.name)
                + referents.of_text(facts.shape.text())
                + referents.of_record(fields, &facts.properties);
        }
        each.push(bytes);
    }
    MapBytes { shared, each }
}
