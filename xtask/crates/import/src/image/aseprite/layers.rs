//! Works out which layers show, in what style, and in which group.

use aseprite_loader::binary::blend_mode::BlendMode;
use aseprite_loader::binary::chunks::layer::{LayerType, parse_layer_chunk};
use gridsprite_model::name::Name;
use gridsprite_model::source::composed;

use crate::image::aseprite::blend::Style;
use crate::image::aseprite::chunks::parsed;
use crate::image::fault::Fault;

// The flags of the file's header.
const OPACITY_IS_VALID: u32 = 1;
const GROUPS_ARE_COMPOSED: u32 = 2;

// The flags of a layer. aseprite-loader's constant for a reference layer has the wrong value.
const VISIBLE: u16 = 1;
const BACKGROUND: u16 = 8;
const REFERENCE: u16 = 64;

/// Composed groups are drawn by recursion, so their depth must not be the file's to choose.
const DEEPEST_GROUP: usize = 100;

pub(super) struct Layer<'a> {
    pub name: &'a str,
    pub kind: LayerType,
    /// Whether it is drawn. As in an export, it and its groups must be visible, and it must be no
    /// reference layer. If any layers are chosen, those stand in for the whole file.
    pub is_shown: bool,
    pub is_background: bool,
    pub style: Style,
    pub tileset: Option<u32>,
    /// The layers of a group that is composed on its own, from the bottom.
    pub children: Vec<usize>,
}

pub(super) struct Layers<'a> {
    /// In the order of the file, by which cels number them.
    pub all: Vec<Layer<'a>>,
    /// Those that are drawn straight on the frame, from the bottom. Unless the file composes its
    /// groups, that is every layer.
    pub top_level: Vec<usize>,
    header_flags: u32,
    chosen: &'a [Name],
    /// The groups that the next layer may be in, from the outermost.
    open_groups: Vec<usize>,
}

impl<'a> Layers<'a> {
    pub fn new(header_flags: u32, chosen: &'a [Name]) -> Self {
        Self {
            all: Vec::new(),
            top_level: Vec::new(),
            header_flags,
            chosen,
            open_groups: Vec::new(),
        }
    }

    pub fn add(&mut self, body: &'a [u8]) -> Result<(), Fault> {
        let chunk = parsed("a layer", parse_layer_chunk(body))?;
        let depth = usize::from(chunk.child_level);
        if depth > self.open_groups.len() {
            let cause = format!("layer {:?} is in a group that it does not have", chunk.name);
            return Err(Fault::Damaged(cause));
        }
        self.open_groups.truncate(depth);
        let group = self.open_groups.last().copied();

        let index = self.all.len();
        match group {
            Some(group) if self.header_flags & GROUPS_ARE_COMPOSED != 0 => {
                if depth > DEEPEST_GROUP {
                    let cause = format!("its groups pass the limit of {DEEPEST_GROUP} deep");
                    return Err(Fault::Limit(cause));
                }
                self.all[group].children.push(index);
            }
            _ => self.top_level.push(index),
        }
        // A type of layer that is newer than this code may hold others too.
        if matches!(chunk.layer_type, LayerType::Group | LayerType::Unknown(_)) {
            self.open_groups.push(index);
        }

        let flags = chunk.flags.bits();
        let is_background = flags & BACKGROUND != 0;
        let is_group_shown = group.map_or(self.chosen.is_empty(), |group| self.all[group].is_shown);
        let is_chosen = self.chosen.iter().any(|name| name.is(&composed(chunk.name.to_owned())));
        let mut style = Style { mode: chunk.blend_mode, opacity: chunk.opacity };
        if is_background {
            style.mode = BlendMode::Normal;
        }
        if is_background || self.header_flags & OPACITY_IS_VALID == 0 {
            style.opacity = u8::MAX;
        }
        self.all.push(Layer {
            name: chunk.name,
            kind: chunk.layer_type,
            is_shown: is_chosen
                || (is_group_shown && flags & VISIBLE != 0 && flags & REFERENCE == 0),
            is_background,
            style,
            tileset: chunk.tileset_index,
            children: Vec::new(),
        });
        Ok(())
    }
}
