//! Keeps track of the fields of a file that no reader has asked for.

use std::cell::RefCell;
use std::collections::{BTreeMap, HashSet};
use std::sync::Arc;

use gridsprite_model::diagnostic::{Code, Diagnostic};
use gridsprite_model::source::Source;

/// Elements and fields are identified by the byte of the file at which they start.
#[derive(Default)]
pub(super) struct Ledger {
    opened: RefCell<HashSet<usize>>,
    /// The name of each field of an opened element that is still unread.
    unread: RefCell<BTreeMap<usize, String>>,
}

impl Ledger {
    /// Enters an element's fields as unread, the first time that the element is opened.
    pub fn open<'a>(&self, element: usize, fields: impl Iterator<Item = (usize, &'a str)>) {
        if self.opened.borrow_mut().insert(element) {
            self.unread.borrow_mut().extend(fields.map(|(start, name)| (start, name.to_owned())));
        }
    }

    pub fn mark_read(&self, field: usize) {
        self.unread.borrow_mut().remove(&field);
    }

    /// Refuses the first field that is still unread. `kind` is what the file is.
    pub fn close(&self, source: &Arc<Source>, kind: &str) -> Result<(), Diagnostic> {
        let Some((start, name)) = self.unread.borrow_mut().pop_first() else { return Ok(()) };
        let name: String = name.chars().take(40).collect();
        let message =
            format!("gridsprite does not know what `{name}` changes in this part of {kind}");
        Err(Diagnostic::error(Code::Map, &source.span(start..start + 1), message).help(
            "save the file again in its editor; if the field stays, stop using what writes it",
        ))
    }
}
