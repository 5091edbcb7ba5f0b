//! Builds each sprite's arrays, and the table of a group's sprites with their timings and slices.

use embedded_graphics::geometry::Point;
use gridsprite_model::compress::Compress;
use gridsprite_model::encode::arduboy::compressed::CompressedSprite;
use gridsprite_model::encode::arduboy::{self, HEADER_BYTES};
use gridsprite_model::encode::group::{EncodedGroup, EncodedSprite};
use gridsprite_model::encode::size::ByteCounts;
use gridsprite_model::map::rectangle;
use gridsprite_model::pixmap::Size;
use gridsprite_model::sprite::{Frame, Sprite};

use super::integer::Integer;
use super::tables::{Lookup, Tables, byte_array, function_name, running_totals};
use crate::emit::c::data::Data;
use crate::emit::c::sprites::constants;
use crate::emit::compression::asked_for;
use crate::emit::context::OutputContext;
use crate::emit::listing::inline;
use crate::emit::scope::{Scope, Stem};

pub(super) struct ArduboySprite {
    pub constants: Vec<(String, isize)>,
    /// Each form of each colouring, and an animation's timings.
    pub arrays: Vec<Data<'static>>,
}

/// The table of a group's sprites.
pub(super) struct SpriteTable {
    pub tables: Tables,
    /// The name of the macro that counts the sprites.
    pub count: String,
    /// The name of each hit box's function.
    pub boxes: Vec<String>,
}

/// Measures the arrays that draw one version of a sprite exactly. The linker drops the others.
pub(super) fn bytes(version: &EncodedSprite<'_>, compress: Compress) -> ByteCounts {
    let size = version.sprite.largest_size();
    let pixels = version.frames.len() * size.width * size.height.div_ceil(8);
    let masks = if arduboy::needs_mask(version) { pixels } else { 0 };
    let plain = ByteCounts { pixels, masks, ..ByteCounts::of_tables(HEADER_BYTES) };
    if compress == Compress::None {
        return plain;
    }
    // A failure is reported when the files are written.
    let Ok(CompressedSprite { pixels, masks }) = CompressedSprite::new(version) else {
        return plain;
    };
    let compressed =
        ByteCounts { pixels: pixels.len(), masks: masks.len(), ..ByteCounts::default() };
    if compress.chooses() && plain.total() <= compressed.total() { plain } else { compressed }
}

impl ArduboySprite {
    pub fn new<'a>(
        stem: &Stem<'a>,
        versions: &[EncodedSprite<'a>],
        is_compressed: bool,
        scope: &mut Scope<'a, '_>,
    ) -> Self {
        let sprite = versions[0].sprite;
        let mut arrays: Vec<Data<'static>> = Vec::new();
        for version in versions {
            let stem = stem.coloring(&version.recipe.coloring);
            let mut forms = vec![
                ("sprite", arduboy::array(version, false)),
                ("plus_mask", arduboy::array(version, true)),
                ("external_mask", arduboy::external_mask(version)),
            ];
            if is_compressed
                && let Some(compressed) = scope.diagnostics.ok(CompressedSprite::new(version))
            {
                forms.extend([
                    ("compressed", compressed.pixels),
                    ("compressed_mask", compressed.masks),
                ]);
            }
            arrays.extend(
                forms.into_iter().map(|(word, bytes)| byte_array(scope.lower(&stem, word), bytes)),
            );
        }
        if sprite.frames.len() > 1 {
            let ms: Vec<u16> = sprite.frame_ms().collect();
            arrays.push(Data::inline("uint16_t", scope.lower(stem, "ms"), ms.len(), inline(ms)));
        }
        Self { constants: constants(stem, sprite, sprite.largest_size(), scope), arrays }
    }
}

impl SpriteTable {
    /// Returns `None` for a file of `convert` that has only pixels, and so needs no runtime.
    pub fn new<'a>(
        context: &OutputContext<'a>,
        encoded: &EncodedGroup<'a>,
        scope: &mut Scope<'a, '_>,
    ) -> Option<Self> {
        let group = encoded.group;
        let frames = || group.sprites.iter().flat_map(|sprite| &sprite.frames);
        let has_slices = group.sprites.iter().any(|it| it.has_boxes() || it.is_nine_slice());
        let needs_runtime = has_slices || asked_for(context, group).is_some();
        if group.sprites.is_empty() || !(context.writes_support_files() || needs_runtime) {
            return None;
        }

        let stem = context.group_stem(group);
        let mut tables = Tables::new(&stem);
        let constant = |sprite| scope.upper(&context.sprite_stem(group, sprite), "id");
        tables.enums.push(group.sprites.iter().map(constant).collect());
        let count = scope.upper(&stem, "sprites");
        tables.constants.push((count.clone(), group.sprites.len()));
        let mut this = Self { tables, count, boxes: Vec::new() };
        this.add_sprites(context, encoded);
        this.add_frames(&Vec::from_iter(frames()));

        let of_frame = this.frame_lookup();
        for name in group.box_names() {
            let areas = frames().map(|frame| {
                let area = frame.hit_box(name).unwrap_or_default();
                let size = Size { width: area.width.into(), height: area.height.into() };
                rectangle(Point::new(area.x.into(), area.y.into()), size)
            });
            let reading = this.tables.rectangles(areas);
            let function = function_name(&stem.word("box").name(name), scope);
            this.tables.function(format!("{function}_Area"), &of_frame, &reading, 0);
            this.tables.check(name, scope);
            this.boxes.push(function);
        }
        this.tables.check(&group.name, scope);
        Some(this)
    }

    fn frame_lookup(&self) -> Lookup {
        Lookup {
            parameters: "uint16_t sprite, uint8_t frame".to_owned(),
            is_absent: None,
            row: format!("(unsigned){}_FirstFrame(sprite) + frame", self.tables.stem),
        }
    }

    fn add_sprites<'a>(&mut self, context: &OutputContext<'a>, encoded: &EncodedGroup<'a>) {
        let (group, tables) = (encoded.group, &mut self.tables);
        let counts: Vec<usize> = group.sprites.iter().map(|it| it.frames.len()).collect();
        let sizes = group.sprites.iter().map(Sprite::largest_size);
        let fields = [
            ("FirstFrame", tables.numbers(Integer::U16, running_totals(&counts))),
            ("frame_count", tables.numbers(Integer::U16, counts)),
            ("size", tables.points(sizes.map(|it| (it.width as i32, it.height as i32)))),
            ("name", tables.texts(group.sprites.iter().map(|sprite| sprite.name.as_str()))),
        ];
        for (word, reading) in &fields {
            tables.accessor(word, "sprite", reading);
        }

        // Every sprite has the same colourings, in the same order.
        let by_sprite: Vec<&[EncodedSprite<'a>]> = encoded.by_sprite().collect();
        for first in by_sprite[0] {
            let coloring = &first.recipe.coloring;
            for form in ["sprite", "plus_mask"] {
                let array = |sprite| {
                    context
                        .sprite_stem(group, sprite)
                        .coloring(coloring)
                        .word(form)
                        .lower()
                        .to_owned()
                };
                let reading = tables.pointers(&Vec::from_iter(group.sprites.iter().map(array)));
                let name = context.group_stem(group).coloring(coloring).word(form).for_functions();
                tables.function(name, &Lookup::by("sprite"), &reading, 0);
            }
        }
    }

    fn add_frames(&mut self, frames: &[&Frame]) {
        let lookup = self.frame_lookup();
        let tables = &mut self.tables;
        let ms = tables.numbers(Integer::U16, frames.iter().map(|frame| frame.ms));
        tables.accessor("StepMs", "step", &ms);
        let pivots = frames.iter().map(|frame| frame.pivot.unwrap_or_default());
        let reading = tables.points(pivots.map(|pivot| (pivot.x.into(), pivot.y.into())));
        tables.function(format!("{}_Pivot", tables.stem), &lookup, &reading, 0);
        if frames.iter().any(|frame| frame.nine_slice.is_some()) {
            let insets = frames.iter().map(|frame| frame.nine_slice.unwrap_or_default());
            let rows = insets.map(|it| [it.left, it.top, it.right, it.bottom].map(i64::from));
            let sides = ["left", "top", "right", "bottom"];
            let reading = tables.structs("gridsprite_arduboy_insets", Integer::U8, sides, rows);
            tables.function(format!("{}_insets", tables.stem), &lookup, &reading, 0);
        }
    }
}
