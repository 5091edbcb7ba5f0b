//! Reads the classes and enums of a `.tiled-project` file, and the object types that it names.

use std::path::PathBuf;

use gridsprite_model::diagnostic::{Code, Diagnostic};
use gridsprite_model::property::{Class, Enum};
use gridsprite_model::source::Spanned;

use super::properties::{ClassDefinition, EnumDefinition, ProjectTypes, PropertyScope};
use crate::element::parse::expected;
use crate::element::{self, Element};
use crate::map::OpenMapFile;

const MAX_TYPES: usize = 1000;

/// Project fields that set up the editor. No map inherits a project's `properties`.
const SETTINGS: &str =
    "automappingRulesFile commands compatibilityVersion extensionsPath folders properties";
/// Fields that say how the editor lists a type, and colours the outlines of its objects.
const DISPLAY: &str = "id color drawFill";

/// Reads the types that a project defines. Without a project there are none.
pub(super) fn read(
    file: Option<&Spanned<PathBuf>>,
    open: OpenMapFile<'_>,
) -> Result<ProjectTypes, Diagnostic> {
    let Some(file) = file else { return Ok(ProjectTypes::default()) };
    let (mut types, older) =
        element::read(&open(file, "project")?, "a Tiled project", |project| {
            project.ignore(SETTINGS);
            Ok((property_types(project)?, project.path("objectTypesFile", file)))
        })?;
    if let Some(file) = older {
        element::read(&open(&file, "list of object types")?, "Tiled's object types", |root| {
            add_object_types(root, &mut types)
        })?;
    }
    Ok(types)
}

/// A class whose members cannot be read until the classes that they use have been.
struct PendingClass<'a> {
    name: String,
    /// The names of the custom types that its members use.
    needs: Vec<String>,
    members: Vec<Element<'a>>,
    definition: Element<'a>,
}

fn property_types(project: &Element<'_>) -> Result<ProjectTypes, Diagnostic> {
    let all = project.list("propertyTypes")?;
    check_count(all.len(), project)?;
    let mut types = ProjectTypes::default();
    let mut pending: Vec<PendingClass<'_>> = Vec::new();
    for definition in all {
        definition.ignore(DISPLAY);
        let kind = definition.required("type")?;
        match kind.as_str() {
            "enum" => types.enums.extend(read_enum(&definition)?),
            "class" => {
                let members = definition.list("members")?;
                let needs = members.iter().flat_map(types_needed).collect();
                let name = definition.required("name")?.value;
                pending.push(PendingClass { name, needs, members, definition });
            }
            _ => return Err(expected("`class` or `enum`", &kind)),
        }
    }

    // A class takes defaults from the classes of its members, so read those first. Tiled does not
    // allow cycles.
    while !pending.is_empty() {
        let is_ready = |class: &PendingClass<'_>| {
            pending.iter().all(|other| !class.needs.contains(&other.name))
        };
        let next = pending.iter().position(is_ready).unwrap_or(0);
        let PendingClass { members, definition, .. } = pending.remove(next);
        let owners = definition.list("useAs")?;
        let owners = owners.iter().filter_map(|owner| Some(owner.content()?.value)).collect();
        let class = Class {
            name: definition.required("name")?,
            properties: PropertyScope { types: &types, map: "" }.read_list(&members)?,
        };
        types.classes.push(ClassDefinition { class, owners });
    }
    Ok(types)
}

/// Lists the custom type of a member and, if it is a list, the custom types of its items.
fn types_needed(member: &Element<'_>) -> Vec<String> {
    let items = member.child("value").map(|value| value.items()).unwrap_or_default();
    let of_items = items.iter().filter_map(|item| item.non_blank("propertytype"));
    of_items.chain(member.non_blank("propertyType")).map(|name| name.value).collect()
}

/// Reads an enum. Returns `None` if it is stored as numbers, since its properties are plain ints.
fn read_enum(definition: &Element<'_>) -> Result<Option<EnumDefinition>, Diagnostic> {
    let name = definition.required("name")?;
    let variants = definition.list("values")?.iter().filter_map(Element::content).collect();
    let is_flags = definition.boolean("valuesAsFlags")?.unwrap_or(false);
    let is_text =
        definition.non_blank("storageType").is_none_or(|storage| storage.value == "string");
    Ok(is_text.then_some(EnumDefinition { declared: Enum { name, variants }, is_flags }))
}

/// Adds object types, which served as the classes of objects and tiles before Tiled 1.9.
fn add_object_types(root: &Element<'_>, types: &mut ProjectTypes) -> Result<(), Diagnostic> {
    let all = root.items();
    check_count(all.len(), root)?;
    for definition in all {
        definition.ignore(DISPLAY);
        let members = definition.repeated("property", "properties")?;
        let class = Class {
            name: definition.required("name")?,
            properties: PropertyScope { types, map: "" }.read_list(&members)?,
        };
        types
            .classes
            .push(ClassDefinition { class, owners: vec!["object".to_owned(), "tile".to_owned()] });
    }
    Ok(())
}

fn check_count(count: usize, owner: &Element<'_>) -> Result<(), Diagnostic> {
    if count <= MAX_TYPES {
        return Ok(());
    }
    let message = format!("the project has more than {MAX_TYPES} types, which is the limit");
    Err(Diagnostic::error(Code::Limit, &owner.span(), message))
}
