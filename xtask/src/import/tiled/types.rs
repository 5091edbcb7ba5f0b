//! The classes and enums that a Tiled project defines. A map holds only what differs from them.

use crate::import::map::Declared;
use crate::model::property::{Class, Enum, Property};
use crate::name::Name;

#[derive(Default)]
pub(super) struct Types {
    /// Each with whether an object can have it.
    pub classes: Vec<(Class, bool)>,
    /// Each with whether a value is any number of its variants.
    pub enums: Vec<(Enum, bool)>,
}

impl Types {
    pub fn defaults(&self, class: Option<&Name>) -> Vec<Property> {
        let found = self
            .classes
            .iter()
            .find(|(known, _)| class.is_some_and(|class| class.value == known.name.value));
        found.map(|(class, _)| class.properties.clone()).unwrap_or_default()
    }

    pub fn is_flags(&self, name: &str) -> bool {
        self.enums.iter().any(|(known, is_flags)| *is_flags && known.name.value == name)
    }

    pub fn into_declared(self) -> Declared {
        let of_objects = self.classes.into_iter().filter(|(_, is_for_objects)| *is_for_objects);
        Declared {
            classes: of_objects.map(|(class, _)| class).collect(),
            enums: self.enums.into_iter().map(|(known, _)| known).collect(),
            ..Declared::default()
        }
    }
}
