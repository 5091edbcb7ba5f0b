//! Plans the sprites that a file makes, from the sizes of its sheets and its group's keys. It looks
//! at no pixel, so whatever is wrong or too large is refused before any memory goes to it.

use std::collections::HashMap;

use gridsprite_import::image::{Tag, Timeline};
use gridsprite_model::diagnostic::{Code, Diagnostic, count};
use gridsprite_model::limits::{self, Extent};
use gridsprite_model::name::Name;
use gridsprite_model::pixmap::{Area, Size};
use gridsprite_model::source::Spanned;
use gridsprite_model::sprite::Pivot;

use super::shape::Shape;
use super::sheet::{Layout, Part};
use super::timing::Timing;
use crate::config::art::AnimationConfig;
use crate::config::group::GroupConfig;

pub struct Plan {
    /// What is still to be made of the sheets. With none, the sheets are the pieces.
    pub pieces: Option<Vec<Piece>>,
    /// At least one.
    pub sprites: Vec<PlannedSprite>,
    /// That of all its sprites.
    pub extent: Extent,
}

/// One picture, which any number of frames may show.
pub struct Piece {
    pub sheet: usize,
    pub area: Area,
    pub(super) shape: Shape,
}

pub struct PlannedSprite {
    pub name: Name,
    pub frames: Vec<PlannedFrame>,
}

#[derive(Clone, Copy)]
pub struct PlannedFrame {
    pub piece: usize,
    pub ms: u16,
    pub pivot: Option<Pivot>,
}

impl Piece {
    pub(super) fn size(&self) -> Size {
        self.shape.size(self.area.size)
    }
}

/// What a frame shows, before it is shaped.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
enum Source {
    Cell(usize),
    Region { region: usize, sheet: usize },
}

struct Planner<'a> {
    name: &'a Name,
    timeline: &'a Timeline,
    config: &'a GroupConfig,
    layout: Layout<'a>,
    shapes: Vec<(String, Shape)>,
    /// The piece for each source in each shape, by the shape's number.
    known: HashMap<(Source, usize), usize>,
    pieces: Vec<Piece>,
    sprites: Vec<PlannedSprite>,
    extent: Extent,
}

/// One frame of a sprite that is being planned.
#[derive(Clone, Copy)]
struct Wanted {
    source: Source,
    part: Part,
    ms: u16,
}

impl Plan {
    pub fn new(
        name: &Name,
        sizes: &[Size],
        timeline: &Timeline,
        config: &GroupConfig,
    ) -> Result<Self, Diagnostic> {
        let mut planner = Planner {
            name,
            timeline,
            config,
            layout: Layout::new(name, sizes, config)?,
            shapes: Shape::all(config),
            known: HashMap::new(),
            pieces: Vec::new(),
            sprites: Vec::new(),
            extent: Extent::default(),
        };
        let has_cells = config.regions.is_none() || config.cell.is_some();
        match &config.animations {
            Some(animations) => {
                animations.iter().try_for_each(|(name, each)| planner.add_animation(name, each))?
            }
            None if has_cells => planner.add_the_files_own()?,
            None => {}
        }
        for (number, (name, area)) in
            config.regions.iter().flat_map(|regions| regions.iter()).enumerate()
        {
            planner.add_region(number, name, area)?;
        }
        planner.finish()
    }

    /// One sprite, with a frame for each of so many sheets.
    pub fn of_sheets(name: &Name, count: usize) -> Self {
        let frames = (0..count).map(|piece| PlannedFrame { piece, ms: 0, pivot: None }).collect();
        let sprites = vec![PlannedSprite { name: name.clone(), frames }];
        Self { pieces: None, sprites, extent: Extent::default() }
    }
}

impl Planner<'_> {
    /// The whole file, its tags as `FILE-TAG`, and an atlas's frames.
    fn add_the_files_own(&mut self) -> Result<(), Diagnostic> {
        let Self { name, timeline, config, .. } = *self;
        let is_animation = timeline.named.is_empty() || !timeline.frame_ms.is_empty();
        let tags: &[Tag] = timeline.tags.as_deref().unwrap_or_default();
        let chosen = config.tags.as_ref().filter(|_| timeline.tags.is_some());
        // A list of lengths is for the whole file's frames, which its tags share.
        let cells = self.layout.count();
        let given = config.frame_ms.as_ref().filter(|given| is_animation || given.len() == 1);
        let timing = Timing::new(given, &timeline.frame_ms, name, cells)?;

        let tag_name = |tag: &Tag| name.span.with(format!("{name}-{}", tag.name));
        if let Some(chosen) = chosen {
            for wanted in chosen.iter() {
                let tag = tags.iter().find(|tag| wanted.is(&tag.name));
                let tag = tag.ok_or_else(|| {
                    wanted
                        .unknown("tag", tags.iter().map(|tag| tag.name.as_str()))
                        .also(&name.span, "in this file")
                })?;
                self.add_sheets(tag_name(tag), tag.frames.iter().copied(), Some(timing))?;
            }
            return Ok(());
        }
        if is_animation {
            self.add_sheets(name.clone(), 0..self.layout.cropped.len(), Some(timing))?;
        }
        // Each of the rest only repeats some of the whole.
        if is_animation && (config.frame.is_some() || config.skips_tags) {
            return Ok(());
        }
        for tag in tags {
            self.add_sheets(tag_name(tag), tag.frames.iter().copied(), Some(timing))?;
        }
        for Tag { name: own, frames } in &timeline.named {
            // An atlas of one frame often has that frame's name.
            if !(is_animation && name.is(own)) {
                self.add_sheets(
                    name.span.with(own.clone()),
                    frames.iter().copied(),
                    is_animation.then_some(timing),
                )?;
            }
        }
        Ok(())
    }

    /// A sprite of all the cells of some sheets. `of_cells` times the whole file's cells.
    fn add_sheets(
        &mut self,
        name: Name,
        sheets: impl Iterator<Item = usize> + Clone,
        of_cells: Option<Timing<'_>>,
    ) -> Result<(), Diagnostic> {
        let frames: usize = sheets.clone().map(|sheet| self.layout.cells_of(sheet).len()).sum();
        self.check(Extent { frames: frames as u64, ..Extent::default() })?;
        let own = Timing::new(
            self.config.frame_ms.as_ref().filter(|_| of_cells.is_none()),
            &[],
            &name,
            frames,
        )?;
        let cells = sheets.flat_map(|sheet| self.layout.cells_of(sheet));
        let wanted = cells.enumerate().map(|(frame, cell)| {
            let part = self.layout.cell(cell);
            let ms = of_cells
                .map_or_else(|| own.ms(frame, part.sheet), |timing| timing.ms(cell, part.sheet));
            Wanted { source: Source::Cell(cell), part, ms }
        });
        self.add(&name, &wanted.collect::<Vec<Wanted>>())
    }

    fn add_animation(
        &mut self,
        name: &Name,
        animation: &AnimationConfig,
    ) -> Result<(), Diagnostic> {
        let given = animation.frame_ms.as_ref().or(self.config.frame_ms.as_ref());
        let timing = Timing::new(given, &self.timeline.frame_ms, name, animation.cells.len())?;
        let mut wanted: Vec<Wanted> = Vec::new();
        for (frame, cell) in animation.cells.iter().enumerate() {
            if cell.0 >= self.layout.count() {
                let has = count(self.layout.count(), "cell");
                let message = format!("there is no cell {}: `{}` has {has}", cell.0, self.name);
                let help = format!(
                    "cells count from 0, row by row, and {} gives their size",
                    cell.span.key("cell")
                );
                return Err(Diagnostic::error(Code::Value, &cell.span, message).help(help));
            }
            let part = self.layout.cell(cell.0);
            wanted.push(Wanted {
                source: Source::Cell(cell.0),
                part,
                ms: timing.ms(frame, part.sheet),
            });
        }
        self.add(name, &wanted)
    }

    /// It has a frame for each of the file's.
    fn add_region(
        &mut self,
        region: usize,
        name: &Name,
        area: &Spanned<Area>,
    ) -> Result<(), Diagnostic> {
        let sheets = self.layout.cropped.len();
        let timing =
            Timing::new(self.config.frame_ms.as_ref(), &self.timeline.frame_ms, name, sheets)?;
        let mut wanted: Vec<Wanted> = Vec::new();
        for sheet in 0..sheets {
            let part = self.layout.region(sheet, name, area, self.config.crop.is_some())?;
            wanted.push(Wanted {
                source: Source::Region { region, sheet },
                part,
                ms: timing.ms(sheet, sheet),
            });
        }
        self.add(name, &wanted)
    }

    /// A sprite in each shape.
    fn add(&mut self, name: &Name, wanted: &[Wanted]) -> Result<(), Diagnostic> {
        for number in 0..self.shapes.len() {
            let (suffix, shape) = &self.shapes[number];
            let mut sprite = PlannedSprite {
                name: name.span.with(format!("{name}{suffix}")),
                frames: Vec::new(),
            };
            let shape = *shape;
            wanted
                .iter()
                .try_for_each(|frame| self.check_sides(shape.size(frame.part.area.size)))?;
            let pixels =
                wanted.iter().map(|frame| shape.size(frame.part.area.size).area() as u64).sum();
            let more = Extent { sprites: 1, frames: wanted.len() as u64, pixels };
            self.check(more)?;
            self.extent.add(more);

            for &Wanted { source, part, ms } in wanted {
                let piece = *self.known.entry((source, number)).or_insert(self.pieces.len());
                if piece == self.pieces.len() {
                    self.pieces.push(Piece { sheet: part.sheet, area: part.area, shape });
                }
                sprite.frames.push(PlannedFrame {
                    piece,
                    ms,
                    pivot: self.pivot(source, part, shape),
                });
            }
            self.sprites.push(sprite);
        }
        Ok(())
    }

    fn pivot(&self, source: Source, part: Part, shape: Shape) -> Option<Pivot> {
        if let Some(given) = self.config.pivot {
            return Some(given.in_frame(shape.size(part.area.size)));
        }
        // A file's pivot is a place on its whole canvas, which says nothing of one part of several.
        let is_only_part =
            matches!(source, Source::Cell(_)) && self.layout.cells_of(part.sheet).len() == 1;
        let own =
            self.timeline.pivots.get(part.sheet).copied().flatten().filter(|_| is_only_part)?;
        shape.pivot(own, part.area)
    }

    /// Refuses a finished frame that is longer than the outputs can hold.
    fn check_sides(&self, size: Size) -> Result<(), Diagnostic> {
        let Self { name, config, .. } = *self;
        let most = limits::SIDE;
        if size.longer_side() <= most {
            return Ok(());
        }
        let message = format!("a frame of `{name}` is {size}, and the limit is {most} x {most}");
        let [resize, crop, cell] = ["resize", "crop", "cell"].map(|key| config.name.span.key(key));
        let help = format!("make it smaller with {resize}, or cut it with {crop} or {cell}");
        Err(Diagnostic::error(Code::Limit, &name.span, message).help(help))
    }

    /// Refuses so much more, if that would pass a limit. It points at the key that makes the most.
    fn check(&self, mut more: Extent) -> Result<(), Diagnostic> {
        let Self { name, config, .. } = *self;
        more.add(self.extent);
        let resized = Spanned::place(&config.resize).or(Spanned::place(&config.sizes));
        match (resized, &config.cell) {
            (Some(span), _) => more.check(&format!("at this size, `{name}`"), span),
            (None, Some(cell)) => {
                more.check(&format!("cut into these cells, `{name}`"), &cell.span)
            }
            (None, None) => more.check(&format!("`{name}`"), &name.span),
        }
    }

    fn finish(mut self) -> Result<Plan, Diagnostic> {
        let Some(first) = self.sprites.first() else {
            let message = format!(
                "nothing is taken of `{}`: its group names no region and no animation",
                self.name
            );
            return Err(Diagnostic::error(Code::Missing, &self.name.span, message));
        };
        if let Some(index) = &self.config.frame {
            check_frame(first.frames.len(), index, &first.name)?;
            self.sprites.truncate(1);
            self.sprites[0].frames = vec![self.sprites[0].frames[index.value]];
        }
        // The first sprites have taken every sheet in turn, so the pieces are the sheets.
        let is_uncut = self.config.cell.is_none()
            && !self.config.reshapes()
            && self.pieces.iter().map(|piece| piece.sheet).eq(0..self.layout.count());
        Ok(Plan {
            pieces: (!is_uncut).then_some(self.pieces),
            sprites: self.sprites,
            extent: self.extent,
        })
    }
}

/// Refuses a frame that a sprite does not have. `called` is how the user named the sprite.
pub fn check_frame(frames: usize, index: &Spanned<usize>, called: &str) -> Result<(), Diagnostic> {
    if index.value < frames {
        return Ok(());
    }
    let message = format!("there is no frame {index}: `{called}` has {}", count(frames, "frame"));
    Err(Diagnostic::error(Code::Value, &index.span, message).help("frames count from 0"))
}
