//! Measures the structs that hold custom properties, as a compiler lays them out for a 32-bit chip.

use std::collections::HashSet;

use gridsprite_model::property::{Property, Schema, Type, Value};

use super::target::POINTER_BYTES;

/// The sizes, in bytes, of the types that differ between C and Rust.
#[derive(Clone, Copy)]
pub(super) struct TypeSizes {
    /// The size of the field that refers to a text.
    pub text: usize,
    /// The size of the terminator that follows a text's characters.
    pub text_end: usize,
    pub color: usize,
    pub variant: usize,
    /// Whether the compiler orders fields so as to need no padding between them.
    pub reorders: bool,
}

impl TypeSizes {
    /// Returns the size of a struct of these fields, with its padding.
    pub fn of_record(&self, fields: &[Property]) -> usize {
        let mut end: usize = 0;
        let mut widest = 1;
        for field in fields {
            let alignment = match field.kind {
                Type::List(_) => POINTER_BYTES,
                _ => self.of_type(field.kind.inner()).min(POINTER_BYTES),
            };
            if !self.reorders {
                end = end.next_multiple_of(alignment);
            }
            end += self.of_type(&field.kind);
            widest = widest.max(alignment);
        }
        end.next_multiple_of(widest)
    }

    fn of_type(&self, kind: &Type) -> usize {
        match kind {
            Type::Bool => 1,
            Type::Int | Type::Float => 4,
            Type::Text => self.text,
            Type::Color => self.color,
            Type::Point | Type::Link => 8,
            Type::Area => 16,
            Type::Enum(_) => self.variant,
            // A record is always behind the pointer of a list.
            Type::List(_) | Type::Record(_) => 2 * POINTER_BYTES,
            // C has a flag after the value. Rust needs none if the type has a niche for `None`.
            Type::Optional(inner) => match **inner {
                _ if !self.reorders => self.of_type(inner) + 1,
                Type::Bool | Type::Text | Type::Enum(_) => self.of_type(inner),
                _ => self.of_type(inner) + self.of_type(inner).min(POINTER_BYTES),
            },
        }
    }
}

/// Measures the texts and lists that structs point to. Equal texts count once, since compilers
/// store them once.
pub(super) struct PointeeSizes<'a> {
    schema: &'a Schema,
    widths: TypeSizes,
    texts: HashSet<String>,
}

impl<'a> PointeeSizes<'a> {
    pub fn new(schema: &'a Schema, widths: TypeSizes) -> Self {
        Self { schema, widths, texts: HashSet::new() }
    }

    /// Returns the size of a text, or 0 if it has been counted already.
    pub fn of_text(&mut self, text: &str) -> usize {
        if self.texts.insert(text.to_owned()) { text.len() + self.widths.text_end } else { 0 }
    }

    /// Returns the size of the texts and lists that one struct points to. `values` are the
    /// properties that were set, and the others take their defaults.
    pub fn of_record(&mut self, fields: &[Property], values: &[Property]) -> usize {
        let mut bytes = 0;
        for field in fields {
            let value = field.value_in(values);
            let (members, item_bytes) = match field.kind.inner() {
                Type::Record(name) => {
                    let members = self.schema.record(name);
                    (members, self.widths.of_record(members))
                }
                other => (&[][..], self.widths.of_type(other)),
            };
            if let Value::List(items) = &value {
                bytes += items.len() * item_bytes;
            }
            for item in value.items() {
                match item {
                    Value::Text(text) => bytes += self.of_text(text),
                    Value::Record(values) => bytes += self.of_record(members, values),
                    _ => {}
                }
            }
        }
        bytes
    }
}
