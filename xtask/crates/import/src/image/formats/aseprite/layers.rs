//! Reads the layers, and works out which are shown, how each is blended and which group it is in.

use aseprite_loader::binary::blend_mode::BlendMode;
use aseprite_loader::binary::chunks::layer::{LayerType, parse_layer_chunk};
use gridsprite_model::name::Name;
use gridsprite_model::source::composed;

use crate::image::error::DecodeError;
use crate::image::formats::aseprite::blend::BlendStyle;
use crate::image::formats::aseprite::chunks::parsed;

// The flags of the file's header.
const OPACITY_IS_VALID: u32 = 1;
const GROUPS_ARE_COMPOSED: u32 = 2;

// The flags of a layer. aseprite-loader's constant for a reference layer has the wrong value.
const VISIBLE: u16 = 1;
const BACKGROUND: u16 = 8;
const REFERENCE: u16 = 64;

/// The deepest nesting of composed groups. They are drawn by recursion, so a file must not be able
/// to overflow the stack.
const MAX_GROUP_DEPTH: usize = 100;

pub(super) struct AsepriteLayer<'a> {
    pub name: &'a str,
    pub kind: LayerType,
    /// True if the layer is drawn. As in an export, it and its groups must be visible, and it must
    /// not be a reference layer. If layers are chosen by name, only they and their visible children
    /// are drawn.
    pub is_shown: bool,
    pub is_background: bool,
    pub style: BlendStyle,
    pub tileset: Option<u32>,
    /// The layers in this group, from the bottom, if the file composes each group separately.
    pub children: Vec<usize>,
}

pub(super) struct LayerTree<'a> {
    /// Every layer in the order of the file, which is how cels refer to them.
    pub all: Vec<AsepriteLayer<'a>>,
    /// The layers that are drawn straight onto the frame, from the bottom. That is every layer,
    /// unless the file composes each group separately.
    pub top_level: Vec<usize>,
    header_flags: u32,
    chosen: &'a [Name],
    /// The groups that the next layer may be in, from the outermost.
    open_groups: Vec<usize>,
}

impl<'a> LayerTree<'a> {
    pub fn new(header_flags: u32, chosen: &'a [Name]) -> Self {
        Self {
            all: Vec::new(),
            top_level: Vec::new(),
            header_flags,
            chosen,
            open_groups: Vec::new(),
        }
    }

    pub fn add(&mut self, body: &'a [u8]) -> Result<(), DecodeError> {
        let chunk = parsed("a layer", parse_layer_chunk(body))?;
        let depth = usize::from(chunk.child_level);
        if depth > self.open_groups.len() {
            let cause = format!("layer {:?} is in a group that it does not have", chunk.name);
            return Err(DecodeError::Damaged(cause));
        }
        self.open_groups.truncate(depth);
        let group = self.open_groups.last().copied();

        let index = self.all.len();
        match group {
            Some(group) if self.header_flags & GROUPS_ARE_COMPOSED != 0 => {
                if depth > MAX_GROUP_DEPTH {
                    let cause = format!("its groups pass the limit of {MAX_GROUP_DEPTH} deep");
                    return Err(DecodeError::Limit(cause));
                }
                self.all[group].children.push(index);
            }
            _ => self.top_level.push(index),
        }
        // An unknown type of layer may contain other layers too.
        if matches!(chunk.layer_type, LayerType::Group | LayerType::Unknown(_)) {
            self.open_groups.push(index);
        }

        let flags = chunk.flags.bits();
        let is_background = flags & BACKGROUND != 0;
        let is_group_shown = match group {
            Some(group) => self.all[group].is_shown,
            None => self.chosen.is_empty(),
        };
        let is_chosen = self.chosen.iter().any(|name| name.is(&composed(chunk.name.to_owned())));
        let mut style = BlendStyle { mode: chunk.blend_mode, opacity: chunk.opacity };
        if is_background {
            style.mode = BlendMode::Normal;
        }
        if is_background || self.header_flags & OPACITY_IS_VALID == 0 {
            style.opacity = u8::MAX;
        }
        self.all.push(AsepriteLayer {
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
