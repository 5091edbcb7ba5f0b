//! Properties in, and what they take on a 32-bit target out.

use std::collections::HashSet;

use gridsprite_model::property::{Property, Schema, Type, Value};

use super::target::POINTER_BYTES;

/// The bytes in which a language's types differ.
#[derive(Clone, Copy)]
pub(super) struct Widths {
    pub text: usize,
    /// What a text takes besides its characters, where those are.
    pub text_end: usize,
    pub color: usize,
    pub variant: usize,
    /// Whether the compiler orders fields so as to need no padding between them.
    pub reorders: bool,
}

impl Widths {
    /// The size of a struct of these fields.
    pub fn of_record(&self, fields: &[Property]) -> usize {
        let mut end: usize = 0;
        let mut widest = 1;
        for field in fields {
            let alignment = self.of_type(field.kind.inner()).min(POINTER_BYTES);
            let alignment = if let Type::List(_) = field.kind { POINTER_BYTES } else { alignment };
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
            // C has a flag after the value. Rust keeps that in the value, if it has room to spare.
            Type::Optional(inner) => match **inner {
                _ if !self.reorders => self.of_type(inner) + 1,
                Type::Bool | Type::Text | Type::Enum(_) => self.of_type(inner),
                _ => self.of_type(inner) + self.of_type(inner).min(POINTER_BYTES),
            },
        }
    }
}

/// What records point to. Compilers store equal texts once.
pub(super) struct Referents<'a> {
    schema: &'a Schema,
    widths: Widths,
    texts: HashSet<String>,
}

impl<'a> Referents<'a> {
    pub fn new(schema: &'a Schema, widths: Widths) -> Self {
        Self { schema, widths, texts: HashSet::new() }
    }

    pub fn of_text(&mut self, text: &str) -> usize {
        if self.texts.insert(text.to_owned()) { text.len() + self.widths.text_end } else { 0 }
    }

    /// The texts and lists of something with these `own` properties.
    pub fn of_record(&mut self, fields: &[Property], own: &[Property]) -> usize {
        let mut bytes = 0;
        for field in fields {
            let value = field.value_in(own);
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
                    Value::Record(own) => bytes += self.of_record(members, own),
                    _ => {}
                }
            }
        }
        bytes
    }
}
