//! What is kept while a map, and the files that it names, are read.

use std::collections::HashMap;
use std::path::PathBuf;

use gridsprite_model::property::Property;

use super::draft::Draft;
use super::properties::Scope;
use crate::map::{Open, Tileset};

pub(super) struct Reader<'a> {
    pub open: Open<'a>,
    pub scope: Scope<'a>,
    pub tilesets: Vec<Tileset>,
    /// The properties of those tilesets, under the names that they have among the map's.
    pub tileset_properties: Vec<Property>,
    /// The properties that are written on each tile, by its tileset's number and its ID.
    pub tile_properties: HashMap<(u32, u32), Vec<Property>>,
    /// The number of each tileset that has a file of its own.
    pub external: HashMap<PathBuf, u32>,
    pub templates: HashMap<PathBuf, Draft>,
}

impl<'a> Reader<'a> {
    pub fn new(open: Open<'a>, scope: Scope<'a>) -> Self {
        Self {
            open,
            scope,
            tilesets: Vec::new(),
            tileset_properties: Vec::new(),
            tile_properties: HashMap::new(),
            external: HashMap::new(),
            templates: HashMap::new(),
        }
    }
}
