//! Maps in, and where each object is that a property can refer to out.

use std::collections::HashMap;

use crate::diagnostic::{Code, Diagnostic, Diagnostics};
use crate::model::property::{Property, Value};
use crate::prepare::map::CutMaps;

type Links = HashMap<String, (usize, usize)>;

/// A link that leads to no object of the group is taken out, with a warning.
pub(super) fn find(cut: &mut CutMaps, diagnostics: &mut Diagnostics) -> Links {
    let mut links = Links::new();
    for (number, map) in cut.maps.iter().enumerate() {
        let objects =
            map.objects.iter().enumerate().filter(|(_, object)| !object.facts.key.is_empty());
        links.extend(objects.map(|(index, object)| (object.facts.key.clone(), (number, index))));
    }
    let of_maps = cut.maps.iter_mut().flat_map(|map| {
        let of_objects = map.objects.iter_mut().flat_map(|object| &mut object.facts.properties);
        of_objects.chain(&mut map.outline.properties)
    });
    for property in of_maps.chain(cut.tiles.iter_mut().flat_map(|tile| &mut tile.properties)) {
        diagnostics.extend(drop_loose(property, &links));
    }
    links
}

fn drop_loose(property: &mut Property, links: &Links) -> Option<Diagnostic> {
    let is_loose = |value: &Value| matches!(value, Value::Link(key) if !links.contains_key(key));
    if !property.value.items().iter().any(is_loose) {
        return None;
    }
    match &mut property.value {
        Value::List(items) => items.retain(|item| !is_loose(item)),
        single => *single = Value::Nothing,
    }
    let message = format!(
        "`{}` refers to an object that the group does not have, and is left empty",
        property.name
    );
    Some(Diagnostic::warning(Code::Map, &property.name.span, message))
}
