//! Applies fixes to an overlay of the files, and keeps a record of each change.
//! Also remembers the files as they were, so that saving can notice a change made meanwhile.

use std::collections::HashMap;
use std::path::Path;
use std::sync::Arc;

use gridsprite_compile::files::Files;
use gridsprite_compile::files::overlay::Overlay;
use gridsprite_compile::load::palette;
use gridsprite_compile::pipeline::{self, Progress};
use gridsprite_compile::resolve::project::Project;
use gridsprite_compile::suggest::edit::{EditKind, EntryKey};
use gridsprite_compile::suggest::fix::{Fix, NewValue};
use gridsprite_compile::suggest::text::{FixText, NewEntry, TextChange};
use gridsprite_model::color::Rgb;
use gridsprite_model::diagnostic::{Diagnostic, Diagnostics};
use gridsprite_model::name::Name;
use gridsprite_model::palette::Slot;
use gridsprite_model::source::{Span, path_name};
use gridsprite_model::text;

use super::rewrite;

/// Edits that have not been saved yet.
#[derive(Clone)]
pub struct PendingEdits {
    pub overlay: Overlay,
    /// The default palette for a manifest that names none. It is not among the edits, because a new
    /// line in the manifest would move the lines that messages point to.
    pub default_palette: Option<Name>,
    /// The changes, in the order in which each was first made.
    pub changes: Vec<ChangeRecord>,
}

/// One change, worded for the table that the user sees.
#[derive(Clone)]
pub struct ChangeRecord {
    pub file: String,
    pub what: String,
    pub was: String,
    pub now: String,
}

impl PendingEdits {
    /// Starts with no edits.
    pub fn new(saved: Arc<dyn Files>) -> Self {
        Self { overlay: Overlay::new(saved), default_palette: None, changes: Vec::new() }
    }

    /// Opens the project as it would be with the edits saved.
    pub fn open(
        &self,
        manifest: &Path,
        progress: &dyn Progress,
        diagnostics: &mut Diagnostics,
    ) -> Option<Project> {
        let mut sources = pipeline::load(&self.overlay, manifest, progress, diagnostics)?;
        if sources.manifest.default_palette.is_none() {
            sources.manifest.value.default_palette.clone_from(&self.default_palette);
        }
        Some(pipeline::resolve(sources, progress, diagnostics))
    }

    /// Makes a fix in the overlay. `project` is the project as the overlay has it now.
    pub fn apply(&mut self, fix: &Fix<'_>, project: &Project) -> Result<(), Diagnostic> {
        let FixText { change, pin, shields } = FixText::of(fix, project);
        let record = ChangeRecord::of(fix);
        let what = record.what.clone();
        self.record(record);
        match change {
            TextChange::Add(entry) => self.add(&entry)?,
            TextChange::Replace(line, text) => {
                let mut values = vec![(line, text)];
                if let Some((pin, packed)) = pin {
                    values.push((&pin.span, hex(packed)));
                    self.record_pin(&pin.span, &what, pin.value, packed);
                }
                rewrite::replace(&mut self.overlay, values)?;
            }
        }
        for entry in &shields {
            self.add(entry)?;
            let (file, what) = (entry.palette.file().to_owned(), format!("keeps {what}"));
            let was = "inherited".to_owned();
            self.record(ChangeRecord { file, what, was, now: entry.text.clone() });
        }
        Ok(())
    }

    fn add(&mut self, entry: &NewEntry<'_>) -> Result<(), Diagnostic> {
        // The file is read again, since one fix may add two entries to it.
        let path = Path::new(entry.palette.file());
        let source = text::decode_own_format(path, &self.overlay.read(path)?)?;
        rewrite::add(&mut self.overlay, &source, entry.table(), &entry.text)
    }

    /// Sets each `rgb565` pin to the value that its colour packs to.
    pub(super) fn update_pins(&mut self, project: &Project) -> Result<(), Diagnostic> {
        let mut stale: Vec<(&Span, String)> = Vec::new();
        for palette in project.palettes_of(&project.themes) {
            for (slot, entry) in palette.numbered() {
                let packed = entry.color.to_rgb565();
                let Some(pin) = entry.pin.as_ref().filter(|pin| pin.value != packed) else {
                    continue;
                };
                // An inherited pin appears in several palettes, but is edited once.
                if stale.iter().all(|(span, _)| **span != pin.span) {
                    stale.push((&pin.span, hex(packed)));
                    self.record_pin(&pin.span, &palette.describe(slot), pin.value, packed);
                }
            }
        }
        rewrite::replace(&mut self.overlay, stale)
    }

    fn record_pin(&mut self, pin: &Span, slot: &str, was: u16, now: u16) {
        let (file, what) = (pin.source.name.clone(), format!("pin of {slot}"));
        self.record(ChangeRecord { file, what, was: hex(was), now: hex(now) });
    }

    /// Records a change. A second change to the same thing extends the first one's record.
    fn record(&mut self, new: ChangeRecord) {
        let is_continued = |old: &&mut ChangeRecord| {
            (&old.file, &old.what, &old.now) == (&new.file, &new.what, &new.was)
        };
        match self.changes.iter_mut().find(is_continued) {
            Some(old) => old.now = new.now,
            None => self.changes.push(new),
        }
    }
}

impl ChangeRecord {
    fn of(Fix { edit, value }: &Fix<'_>) -> Self {
        let (target, palette) = (edit.target, edit.palette());
        let what = match edit.key() {
            Some(EntryKey::Slot(slot)) => palette.describe(slot),
            Some(EntryKey::Role(role)) => format!("role {role}"),
            None => format!("ink {}", target.name()),
        };
        let in_slot = |slot: Slot, color: Rgb| format!("slot {slot}, {color}");
        let was = match (edit.kind, target.palette_slot()) {
            (EditKind::Repoint(_), Some(slot)) => in_slot(slot, target.typed()),
            _ => target.typed().to_string(),
        };
        let now = match *value {
            NewValue::Color(color) => color.to_string(),
            NewValue::Slot(slot) => in_slot(slot, *palette.slot(slot).color),
        };
        Self { file: edit.file().to_owned(), what, was, now }
    }
}

fn hex(packed: u16) -> String {
    format!("0x{packed:04X}")
}

/// The bytes of the manifests and palettes, by the names that messages give them.
pub struct Originals(HashMap<String, Vec<u8>>);

impl Originals {
    /// Call this before opening the project, so that every save after it is noticed.
    pub fn read(files: &dyn Files, manifest: &Path) -> Self {
        let mut paths = vec![manifest.to_owned()];
        // Errors are reported later, when the project is opened.
        if let Some(manifest) =
            pipeline::read_manifest(files, manifest, &mut Diagnostics::default())
        {
            paths.extend(manifest.extends.as_deref().cloned());
            if let Some(folder) = &manifest.palettes {
                paths.extend(palette::find(files, folder).unwrap_or_default());
            }
        }
        let read = paths.iter().filter_map(|path| Some((path_name(path), files.read(path).ok()?)));
        Self(read.collect())
    }

    /// Returns the bytes that a file held. They are empty if it did not exist.
    pub fn of(&self, path: &Path) -> &[u8] {
        self.0.get(&path_name(path)).map_or(&[], Vec::as_slice)
    }
}
