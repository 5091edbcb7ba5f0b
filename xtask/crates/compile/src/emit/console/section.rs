//! Collects one asset's part of a console's output: its constants, its arrays and its files.

use std::fmt::Display;
use std::mem;

use gridsprite_model::console::{Console, tile_bytes, tile_extension};
use gridsprite_model::depth::Depth;
use gridsprite_model::diagnostic::count;
use gridsprite_model::encode::console::bytes::TileBytes;
use gridsprite_model::encode::size::ByteCounts;
use gridsprite_model::name::Name;
use heck::ToSnakeCase;

use super::integer::Integer;
use crate::emit::c::data::Data;
use crate::emit::context::OutputContext;
use crate::emit::identifier::transliterate;
use crate::emit::listing::{self, Listing};
use crate::emit::scope::{Scope, Stem};
use crate::output_file::OutputFile;

pub(super) struct Section {
    /// What the names of its identifiers, and of its source file, start with.
    pub stem: String,
    /// The lines of the comment above it.
    pub comment: Vec<String>,
    pub constants: Vec<(String, String)>,
    pub data: Vec<Data<'static>>,
    pub files: Vec<OutputFile>,
    pub depth: Depth,
    /// The size of each sprite or map.
    pub parts: Vec<ByteCounts>,
    /// The size of the rest.
    pub bytes: ByteCounts,
}

pub(super) struct SectionWriter<'a, 'w, 'd> {
    pub context: &'w OutputContext<'a>,
    pub console: &'static Console,
    pub stem: Stem<'a>,
    /// What the names of its files of data start with.
    file_stem: String,
    pub scope: &'w mut Scope<'a, 'd>,
    pub section: Section,
}

pub(super) fn console_of(context: &OutputContext<'_>) -> &'static Console {
    let console = context.output.format.console(context.project.display);
    console.expect("any other display has been refused")
}

/// Returns what the names of the files start with if `convert` writes them, and otherwise `None`.
pub(super) fn converted_stem<'a>(context: &OutputContext<'a>) -> Option<&'a str> {
    let config = context.config();
    config.prefix.as_ref().filter(|_| config.is_standalone).map(|prefix| prefix.as_str())
}

/// Spells a user's name as a part of a file's name.
pub(super) fn in_file_name(name: &str) -> String {
    transliterate(name, str::to_snake_case)
}

impl<'a, 'w, 'd> SectionWriter<'a, 'w, 'd> {
    pub fn new(
        context: &'w OutputContext<'a>,
        stem: Stem<'a>,
        name: &Name,
        scope: &'w mut Scope<'a, 'd>,
    ) -> Self {
        let console = console_of(context);
        let file_stem = converted_stem(context).map_or_else(|| in_file_name(name), str::to_owned);
        let section = Section {
            stem: stem.lower().to_owned(),
            comment: Vec::new(),
            constants: Vec::new(),
            data: Vec::new(),
            files: Vec::new(),
            depth: console.depths[0],
            parts: Vec::new(),
            bytes: ByteCounts::default(),
        };
        Self { context, console, stem, file_stem, scope, section }
    }

    /// Adds the comment that says what a group holds. `kind` starts it.
    pub fn describe(&mut self, kind: &str, tiles: &TileBytes, palettes: usize) {
        let bits = tiles.depth.bits();
        let (tiles, palettes) = (count(tiles.count(), "tile"), count(palettes, "palette"));
        self.section
            .comment
            .push(format!("{kind}: {tiles} of {bits} bits a pixel, in {palettes}."));
    }

    pub fn constant(&mut self, stem: &Stem<'a>, suffix: &str, value: impl Display) {
        let value = value.to_string();
        let value = if value.starts_with('-') { format!("({value})") } else { value };
        self.section.constants.push((self.scope.upper(stem, suffix), value));
    }

    /// Adds a file, whose name is the asset's and then these words, with dots between them.
    pub fn file(&mut self, words: &[String], bytes: Vec<u8>) {
        let name = format!("{}.{}", self.file_stem, words.join("."));
        self.section.files.push(OutputFile::binary(name, bytes));
    }

    /// Adds the asset's tiles as an array and as a file. `word` tells other tiles from its main ones.
    pub fn tiles(&mut self, word: Option<&str>, tiles: &TileBytes) {
        let stem = self.stem.word(word.unwrap_or_default());
        self.constant(&stem, "tile_count", tiles.count());
        let listing = Listing::bytes(tiles.bytes.clone(), tile_bytes(tiles.depth));
        self.section.data.push(Data::numbers(self.scope.lower(&stem, "tiles"), listing));
        let words = word.map(str::to_owned).into_iter().chain([tile_extension(tiles.depth)]);
        self.file(&Vec::from_iter(words), tiles.bytes.clone());
        self.section.depth = tiles.depth;
        self.section.bytes.pixels += tiles.bytes.len();
    }

    /// Adds an array of the smallest type that holds these numbers.
    pub fn numbers(
        &mut self,
        stem: &Stem<'a>,
        suffix: &str,
        numbers: impl IntoIterator<Item = i64>,
    ) {
        let numbers: Vec<i64> = numbers.into_iter().collect();
        self.numbers_as(Integer::holding(numbers.iter().copied()), stem, suffix, numbers);
    }

    /// Adds an array of some type, unless it would be empty, which C forbids.
    pub fn numbers_as(
        &mut self,
        Integer { c_type, bytes, .. }: Integer,
        stem: &Stem<'a>,
        suffix: &str,
        numbers: impl IntoIterator<Item = i64>,
    ) {
        let numbers: Vec<i64> = numbers.into_iter().collect();
        if numbers.is_empty() {
            return;
        }
        let lines = listing::lines(&numbers).into_iter().map(|line| line + ",").collect();
        let (name, dimensions) = (self.scope.lower(stem, suffix), format!("[{}]", numbers.len()));
        self.table(Data::lines(c_type, name, dimensions, lines), bytes * numbers.len());
    }

    pub fn table(&mut self, data: Data<'static>, bytes: usize) {
        self.section.data.push(data);
        self.section.bytes.tables += bytes;
    }

    /// Writes one sprite or map, and measures it on its own.
    pub fn part(&mut self, write: impl FnOnce(&mut Self)) {
        let shared = mem::take(&mut self.section.bytes);
        write(self);
        let own = mem::replace(&mut self.section.bytes, shared);
        self.section.parts.push(own);
    }
}
