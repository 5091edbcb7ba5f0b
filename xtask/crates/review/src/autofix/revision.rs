//! Applies fixes to an overlay of the files, and keeps a record of each change.

use std::path::Path;
use std::sync::Arc;

use gridsprite_compile::config::syntax::toml_key;
use gridsprite_compile::files::Files;
use gridsprite_compile::files::overlay::Overlay;
use gridsprite_compile::pipeline::{self, Progress};
use gridsprite_compile::resolve::color::Choice;
use gridsprite_compile::resolve::project::Project;
use gridsprite_compile::suggest::fix::{Change, Fix};
use gridsprite_model::color::Rgb;
use gridsprite_model::diagnostic::{Diagnostic, Diagnostics};
use gridsprite_model::name::Name;
use gridsprite_model::palette::Slot;
use gridsprite_model::source::Span;

use super::rewrite;

/// Edits that have not been saved yet.
#[derive(Clone)]
pub struct Revision {
    pub overlay: Overlay,
    /// The default palette for a manifest that names none. It is not among the edits, because a new
    /// line in the manifest would move the lines that messages point to.
    pub default_palette: Option<Name>,
    /// The changes, in the order in which each was first made.
    pub changes: Vec<Record>,
}

/// One change, worded for the table that the user sees.
#[derive(Clone)]
pub struct Record {
    pub file: String,
    pub what: String,
    pub was: String,
    pub now: String,
}

impl Revision {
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

    pub(super) fn apply(&mut self, fix: &Fix<'_>) -> Result<(), Diagnostic> {
        match fix.change {
            Change::Slot(choice, slot) => self.repoint(fix, choice, slot),
            Change::Color(color) => self.recolor(fix, color),
        }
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

    /// Points a role or a skin's ink at another slot.
    fn repoint(&mut self, fix: &Fix<'_>, choice: &Choice, slot: Slot) -> Result<(), Diagnostic> {
        let Fix { paint, edit, .. } = fix;
        let describe = |slot: Slot, color: Rgb| format!("slot {slot}, {color}");
        self.record(Record {
            file: file_of(fix),
            what: choice
                .role
                .as_ref()
                .map_or(format!("ink {}", paint.name()), |role| format!("role {role}")),
            was: describe(paint.slot, paint.typed()),
            now: describe(slot, *choice.palette.slot(slot).color),
        });
        match edit.only_under.zip(choice.role.as_ref()) {
            Some((palette, role)) => {
                let entry = format!("{} = {slot}", toml_key(role));
                rewrite::add(&mut self.overlay, &palette.name.span.source, "roles", &entry)
            }
            None => rewrite::replace(&mut self.overlay, vec![(edit.line, slot.to_string())]),
        }
    }

    /// Changes a slot's colour and its pin, or adds an override to a palette that inherits the slot.
    fn recolor(&mut self, fix: &Fix<'_>, color: Rgb) -> Result<(), Diagnostic> {
        let Fix { paint, edit, .. } = fix;
        let what = paint.palette.describe(paint.slot);
        let (was, now) = (paint.typed().to_string(), color.to_string());
        self.record(Record { file: file_of(fix), what: what.clone(), was, now });
        if let Some(palette) = edit.only_under {
            let entry = format!("{} = \"{color}\"", paint.slot);
            return rewrite::add(&mut self.overlay, &palette.name.span.source, "slots", &entry);
        }
        let written = &edit.line.source.text[edit.line.range.clone()];
        let quote = if written.starts_with('\'') { '\'' } else { '"' };
        let mut values = vec![(edit.line, format!("{quote}{color}{quote}"))];
        if let Some(pin) = &paint.palette.slot(paint.slot).pin {
            values.push((&pin.span, hex(color.to_rgb565())));
            self.record_pin(&pin.span, &what, pin.value, color.to_rgb565());
        }
        rewrite::replace(&mut self.overlay, values)
    }

    fn record_pin(&mut self, pin: &Span, slot: &str, was: u16, now: u16) {
        let (file, what) = (pin.source.name.clone(), format!("pin of {slot}"));
        self.record(Record { file, what, was: hex(was), now: hex(now) });
    }

    /// Records a change. A second change to the same thing extends the first one's record.
    fn record(&mut self, new: Record) {
        let is_continued = |old: &&mut Record| {
            (&old.file, &old.what, &old.now) == (&new.file, &new.what, &new.was)
        };
        match self.changes.iter_mut().find(is_continued) {
            Some(old) => old.now = new.now,
            None => self.changes.push(new),
        }
    }
}

fn file_of(Fix { edit, .. }: &Fix<'_>) -> String {
    edit.only_under.map_or(edit.line.source.name.as_str(), |palette| palette.file()).to_owned()
}

fn hex(packed: u16) -> String {
    format!("0x{packed:04X}")
}
