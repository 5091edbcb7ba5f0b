//! The classes and enums that a Tiled project defines. A map holds only what differs from them.

use gridsprite_model::name::Name;
use gridsprite_model::property::{Class, Enum, Property};

use crate::map::Declared;

#[derive(Default)]
pub(super) struct Types {
    /// Each with what can have it, in Tiled's words: `map`, `layer`, `object` and so on.
    pub classes: Vec<(Class, Vec<String>)>,
    /// Each with whether a value is any number of its variants.
    pub enums: Vec<(Enum, bool)>,
}

impl Types {
    /// Returns the members that a class gives to an `owner`, such as a `tile`. As in Tiled, a class
    /// that is not for such owners gives none, but any class can be a property's type.
    pub fn defaults(&self, class: Option<&Name>, owner: &str) -> Vec<Property> {
        let Some(class) = class else { return Vec::new() };
        let found = self.classes.iter().find(|(known, owners)| {
            known.name.value == class.value
                && (owner == "property" || owners.iter().any(|known| known == owner))
        });
        found.map(|(class, _)| class.properties.clone()).unwrap_or_default()
    }

    pub fn is_flags(&self, name: &str) -> bool {
        self.enums.iter().any(|(known, is_flags)| *is_flags && known.name.value == name)
    }

    pub fn into_declared(self) -> Declared {
        let of_objects = self
            .classes
            .into_iter()
            .filter(|(_, owners)| owners.iter().any(|each| each == "object"));
        Declared {
            classes: of_objects.map(|(class, _)| class).collect(),
            enums: self.enums.into_iter().map(|(known, _)| known).collect(),
            ..Declared::default()
        }
    }
}
