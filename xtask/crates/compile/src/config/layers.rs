//! Reads the `layers` of a `[[maps]]` table: a list of names, or a table of each layer's aliases.

use std::collections::HashMap;
use std::fmt;

use gridsprite_model::diagnostic::{Code, Diagnostic};
use gridsprite_model::name::Name;
use gridsprite_model::source::{Spanned, composed};
use gridsprite_model::value::key::{KeyValue, ValueKind};
use gridsprite_model::value::{Entries, List, expected};
use serde::de::value::MapAccessDeserializer;
use serde::de::{Deserialize, Deserializer, Error, MapAccess, Visitor};

#[derive(Clone)]
pub struct LayersConfig {
    /// What generated code calls each layer.
    pub names: Vec<Name>,
    /// Each name that a layer has in some file, with its index in `names`.
    pub aliases: Vec<(Name, usize)>,
    /// The layers that are listed with no aliases. They are shown even if their editor hides them.
    pub shown: Vec<Name>,
}

impl LayersConfig {
    /// Returns the name that a file's layer goes by, if that differs from its own.
    pub fn name_of(&self, layer: &Name) -> Option<&Name> {
        let (_, index) = self.aliases.iter().find(|(alias, _)| alias.is(layer))?;
        Some(&self.names[*index]).filter(|name| !name.is(layer))
    }

    /// Reports each alias that an earlier layer has too. Twice for one layer is harmless.
    pub(super) fn ambiguous_aliases(&self) -> Vec<Diagnostic> {
        let mut owners: HashMap<String, (&Name, &Name)> = HashMap::new();
        let mut errors: Vec<Diagnostic> = Vec::new();
        for (alias, index) in &self.aliases {
            let name = &self.names[*index];
            let (first, owner) = *owners.entry(alias.to_lowercase()).or_insert((alias, name));
            if !owner.is(name) {
                let message = format!("layer `{alias}` cannot be both `{owner}` and `{name}`");
                errors.push(
                    Diagnostic::error(Code::Duplicate, &alias.span, message)
                        .also(&first.span, "it is listed here too"),
                );
            }
        }
        errors
    }
}

impl KeyValue for LayersConfig {
    fn kind() -> ValueKind {
        ValueKind::AnyOf(vec![List::<Name>::kind(), Entries::<List<Name>>::kind()])
    }
}

impl<'de> Deserialize<'de> for LayersConfig {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let mut layers = Self { names: Vec::new(), aliases: Vec::new(), shown: Vec::new() };
        // A name or a table on its own is read as a list of one item.
        for Spanned { value, span } in List::<Spanned<Item>>::deserialize(deserializer)?.0 {
            let entries = match value {
                Item::Name(name) => {
                    let name = span.with(name);
                    layers.shown.push(name.clone());
                    vec![(name.clone(), List(vec![name]))]
                }
                Item::Table(Entries(entries)) => entries,
            };
            for (name, List(aliases)) in entries {
                layers.aliases.extend(aliases.into_iter().map(|alias| (alias, layers.names.len())));
                layers.names.push(name);
            }
        }
        Ok(layers)
    }
}

enum Item {
    Name(String),
    Table(Entries<List<Name>>),
}

impl<'de> Deserialize<'de> for Item {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        deserializer.deserialize_any(ItemVisitor)
    }
}

struct ItemVisitor;

impl<'de> Visitor<'de> for ItemVisitor {
    type Value = Item;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("a layer's name, or a table of the names that each layer has")
    }

    fn visit_str<E: Error>(self, name: &str) -> Result<Item, E> {
        if name.trim().is_empty() || name.contains(char::is_control) {
            return Err(expected("a name on one line"));
        }
        Ok(Item::Name(composed(name.trim().to_owned())))
    }

    fn visit_map<A: MapAccess<'de>>(self, table: A) -> Result<Item, A::Error> {
        let entries = Entries::deserialize(MapAccessDeserializer::new(table))?;
        if entries.is_empty() {
            return Err(Error::custom("this table is empty\nit takes at least one layer"));
        }
        Ok(Item::Table(entries))
    }
}
