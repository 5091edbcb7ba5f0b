//! Finds the objects that properties refer to.

use std::collections::HashMap;

use gridsprite_model::diagnostic::{Code, Diagnostic, Diagnostics};
use gridsprite_model::property::{Property, Value};

use crate::prepare::map::CutMaps;

type Links = HashMap<String, (usize, usize)>;

/// Maps each object's key to the indices of its map and itself. Fails if a link has no target.
pub(super) fn find(cut: &CutMaps, diagnostics: &mut Diagnostics) -> Option<Links> {
    let mut links = Links::new();
    for (number, map) in cut.maps.iter().enumerate() {
        let objects =
            map.objects.iter().enumerate().filter(|(_, object)| !object.facts.key.is_empty());
        links.extend(objects.map(|(index, object)| (object.facts.key.clone(), (number, index))));
    }
    let of_maps = cut.maps.iter().flat_map(|map| {
        let of_objects = map.objects.iter().flat_map(|object| &object.facts.properties);
        of_objects.chain(&map.info.properties)
    });
    let properties = of_maps.chain(cut.tiles.iter().flat_map(|tile| &tile.properties));
    diagnostics.all(properties.map(|property| check(property, &links)))?;
    Some(links)
}

fn check(property: &Property, links: &Links) -> Result<(), Diagnostic> {
    property.value.items().iter().try_for_each(|item| match item {
        Value::Link(key) if !links.contains_key(key) => {
            let message =
                format!("`{}` refers to an object that the group does not have", property.name);
            Err(Diagnostic::error(Code::Map, &property.name.span, message).help(
                "point it at another or clear it; if `layers` leaves the object out, add its layer",
            ))
        }
        Value::Record(members) => members.iter().try_for_each(|member| check(member, links)),
        _ => Ok(()),
    })
}
