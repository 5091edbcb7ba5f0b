//! Reads the classes and enums of a `.tiled-project` file, and the object types that it names.

use std::path::PathBuf;

use gridsprite_model::diagnostic::{Code, Diagnostic};
use gridsprite_model::property::{Class, Enum};
use gridsprite_model::source::Spanned;

use super::properties::Scope;
use super::types::Types;
use crate::element::{self, Element, expected};
use crate::map::Open;

const MOST_TYPES: usize = 1000;

/// These set up the editor. No map inherits a project's `properties`.
const SETTINGS: &str =
    "automappingRulesFile commands compatibilityVersion extensionsPath folders properties";
/// These say how the editor lists a type, and colours the outlines of its objects.
const LOOKS: &str = "id color drawFill";

pub(super) fn read(file: &Spanned<PathBuf>, open: Open<'_>) -> Result<Types, Diagnostic> {
    let (mut types, older) =
        element::read(&open(file, "project")?, "a Tiled project", |project| {
            project.dismiss(SETTINGS);
            Ok((property_types(project)?, project.path("objectTypesFile", file)))
        })?;
    if let Some(file) = older {
        element::read(&open(&file, "list of object types")?, "Tiled's object types", |root| {
            add_object_types(root, &mut types)
        })?;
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

fn property_types(project: &Element<'_>) -> Result<Types, Diagnostic> {
    let all = project.list("propertyTypes")?;
    check_count(all.len(), project)?;
    let mut types = Types::default();
    let mut waiting: Vec<Waiting<'_>> = Vec::new();
    for definition in all {
        definition.dismiss(LOOKS);
        let kind = definition.required("type")?;
        match kind.as_str() {
            "enum" => types.enums.extend(enum_of(&definition)?),
            "class" => {
                let members = definition.list("members")?;
                let needs = members.iter().flat_map(types_needed).collect();
                let name = definition.required("name")?.value;
                waiting.push(Waiting { name, needs, members, definition });
            }
            _ => return Err(expected("`class` or `enum`", &kind)),
        }
    }

    // A class takes the defaults of those that it holds, so they go first. Tiled allows no circle.
    while !waiting.is_empty() {
        let is_ready =
            |class: &Waiting<'_>| waiting.iter().all(|other| !class.needs.contains(&other.name));
        let Waiting { members, definition, .. } =
            waiting.remove(waiting.iter().position(is_ready).unwrap_or(0));
        let owners = definition.list("useAs")?;
        let owners = owners.iter().filter_map(|owner| Some(owner.content()?.value)).collect();
        let class = Class {
            name: definition.required("name")?,
            properties: Scope { types: &types, map: "" }.read_list(&members)?,
        };
        types.classes.push((class, owners));
    }
    Ok(types)
}

/// Names a member's type, and those of its items if it is a list.
fn types_needed(member: &Element<'_>) -> Vec<String> {
    let items = member.child("value").map(|value| value.items()).unwrap_or_default();
    let of_items = items.iter().filter_map(|item| item.name("propertytype"));
    of_items.chain(member.name("propertyType")).map(|name| name.value).collect()
}

/// Returns `None` for an enum that is stored as numbers, whose properties are ints.
fn enum_of(definition: &Element<'_>) -> Result<Option<(Enum, bool)>, Diagnostic> {
    let name = definition.required("name")?;
    let variants = definition.list("values")?.iter().filter_map(Element::content).collect();
    let is_flags = definition.flag("valuesAsFlags")?.unwrap_or(false);
    let is_text = definition.name("storageType").is_none_or(|storage| storage.value == "string");
    Ok(is_text.then_some((Enum { name, variants }, is_flags)))
}

/// Adds what served as the classes of objects and tiles before Tiled 1.9.
fn add_object_types(root: &Element<'_>, types: &mut Types) -> Result<(), Diagnostic> {
    let all = root.items();
    check_count(all.len(), root)?;
    for definition in all {
        definition.dismiss(LOOKS);
        let members = definition.each("property", "properties")?;
        let class = Class {
            name: definition.required("name")?,
            properties: Scope { types, map: "" }.read_list(&members)?,
        };
        types.classes.push((class, vec!["object".to_owned(), "tile".to_owned()]));
    }
    Ok(())
}

fn check_count(count: usize, owner: &Element<'_>) -> Result<(), Diagnostic> {
    if count <= MOST_TYPES {
        return Ok(());
    }
    let message = format!("the project has more than {MOST_TYPES} types, which is the limit");
    Err(Diagnostic::error(Code::Limit, &owner.span(), message))
}
