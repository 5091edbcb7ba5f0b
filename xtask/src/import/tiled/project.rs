//! A `.tiled-project` file in, and its classes and enums out.

use super::properties;
use super::types::Types;
use crate::diagnostic::{Code, Diagnostic};
use crate::import::element::Element;
use crate::model::property::{Class, Enum};

const MOST_TYPES: usize = 1000;

pub(super) fn read(project: &Element<'_>) -> Result<Types, Diagnostic> {
    let all = project.list("propertyTypes")?;
    if all.len() > MOST_TYPES {
        let message = format!("the project has more than {MOST_TYPES} types, which is the limit");
        return Err(Diagnostic::error(Code::Limit, &project.span(), message));
    }
    let mut types = Types::default();
    let mut waiting: Vec<Waiting<'_>> = Vec::new();
    for definition in all {
        let name = definition.required("name")?;
        if definition.required("type")?.value == "class" {
            let members = definition.list("members")?;
            let needs = members
                .iter()
                .filter_map(|member| Some(member.name("propertyType")?.value))
                .collect();
            waiting.push(Waiting { name: name.value, needs, members, definition });
        } else if definition.name("storageType").is_none_or(|storage| storage.value == "string") {
            let variants = definition.list("values")?.iter().filter_map(Element::content).collect();
            types.enums.push((
                Enum { name, variants },
                definition.flag("valuesAsFlags")?.unwrap_or(false),
            ));
        }
    }

    // A class takes the defaults of those that it holds, so they go first. Tiled allows no circle.
    while !waiting.is_empty() {
        let is_ready =
            |class: &Waiting<'_>| waiting.iter().all(|other| !class.needs.contains(&other.name));
        let Waiting { members, definition, .. } =
            waiting.remove(waiting.iter().position(is_ready).unwrap_or(0));
        let uses = definition.list("useAs")?;
        let is_for_objects =
            uses.iter().filter_map(Element::content).any(|usage| usage.value == "object");
        let class = Class {
            name: definition.required("name")?,
            properties: properties::read_list(&members, &types)?,
        };
        types.classes.push((class, is_for_objects));
    }
    Ok(types)
}

struct Waiting<'a> {
    name: String,
    /// The types of its members.
    needs: Vec<String>,
    members: Vec<Element<'a>>,
    definition: Element<'a>,
}
