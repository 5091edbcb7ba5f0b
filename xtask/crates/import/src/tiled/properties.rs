//! Reads Tiled's custom properties, and applies the defaults of the project's classes.
//!
//! A property whose type is a class is flattened: each member becomes a property, `name.member`.

use gridsprite_model::diagnostic::{Code, Diagnostic};
use gridsprite_model::limits;
use gridsprite_model::name::Name;
use gridsprite_model::property::{Class, Enum, Property, Type, Value};

use super::values::{self, TypedValue};
use crate::element::Element;
use crate::element::parse::list_without_gaps;
use crate::map::DeclaredTypes;

const MAX_NESTING: usize = 8;
/// Bounds the members in lists of classes. Defaults are copied into each item, so nested lists
/// multiply.
const MAX_MEMBERS_IN_LISTS: usize = 10_000;

/// The classes and enums that a Tiled project defines. A map stores only the properties that differ
/// from its classes' defaults.
#[derive(Default)]
pub(super) struct ProjectTypes {
    pub classes: Vec<ClassDefinition>,
    pub enums: Vec<EnumDefinition>,
}

pub(super) struct ClassDefinition {
    pub class: Class,
    /// What can have this class, in Tiled's words: `map`, `layer`, `object` and so on.
    pub owners: Vec<String>,
}

pub(super) struct EnumDefinition {
    pub declared: Enum,
    /// Whether a value is a set of variants instead of a single one.
    pub is_flags: bool,
}

impl ClassDefinition {
    fn is_for(&self, owner: &str) -> bool {
        self.owners.iter().any(|known| known == owner)
    }
}

impl ProjectTypes {
    /// Returns the default properties that a class gives to an `owner`, such as a `tile`. As in
    /// Tiled, a class that is not meant for that owner gives none, but any class can be a
    /// property's type.
    pub fn defaults(&self, class: Option<&Name>, owner: &str) -> Vec<Property> {
        let Some(class) = class else { return Vec::new() };
        let found = self.classes.iter().find(|known| {
            known.class.name.value == class.value && (owner == "property" || known.is_for(owner))
        });
        found.map(|known| known.class.properties.clone()).unwrap_or_default()
    }

    pub fn is_flags(&self, name: &str) -> bool {
        self.enums.iter().any(|known| known.is_flags && known.declared.name.value == name)
    }

    pub fn into_declared(self) -> DeclaredTypes {
        let of_objects = self.classes.into_iter().filter(|known| known.is_for("object"));
        DeclaredTypes {
            classes: of_objects.map(|known| known.class).collect(),
            enums: self.enums.into_iter().map(|known| known.declared).collect(),
            ..DeclaredTypes::default()
        }
    }
}

/// Reads an owner's class. Tiled 1.9 saved it as `class`, and every other version as `type`.
pub(super) fn class(owner: &Element<'_>) -> Option<Name> {
    let older = owner.non_blank("type");
    owner.non_blank("class").or(older)
}

/// Adds `changes` to `base`, replacing any property of the same name. A new colour also removes the
/// transparency property of the colour that it replaces.
pub(super) fn overlay(base: &mut Vec<Property>, changes: impl IntoIterator<Item = Property>) {
    for change in changes {
        if *change.kind.inner() == Type::Color {
            let of_old_color = values::transparency_name(&change.name);
            base.retain(|known| known.name.value != of_old_color);
        }
        match base.iter_mut().find(|known| known.name.value == change.name.value) {
            Some(known) => *known = change,
            None => base.push(change),
        }
    }
}

/// What is needed to interpret properties: the project's types, and the map that links point into.
#[derive(Clone, Copy)]
pub(super) struct PropertyScope<'a> {
    pub types: &'a ProjectTypes,
    /// The name of the map whose objects links refer to, even links in a tileset or a template.
    pub map: &'a str,
}

impl PropertyScope<'_> {
    /// Reads an owner's properties on top of its class's defaults, and adds the class as a
    /// property. `kind` is `map`, `layer` or `tileset`.
    pub fn read_with_class(
        self,
        owner: &Element<'_>,
        kind: &str,
    ) -> Result<Vec<Property>, Diagnostic> {
        let class = owner.non_blank("class");
        let mut properties = self.types.defaults(class.as_ref(), kind);
        overlay(&mut properties, self.read(owner)?);
        if let Some(class) = class {
            for own in properties.iter_mut().filter(|own| own.name.is("class")) {
                own.name.value.insert_str(0, "own ");
            }
            properties.push(Property::new(
                &class.span,
                "class",
                Type::Text,
                Value::Text(class.value),
            ));
        }
        Ok(properties)
    }

    /// Reads only the properties that an element sets itself.
    pub fn read(self, owner: &Element<'_>) -> Result<Vec<Property>, Diagnostic> {
        match owner.child("properties").filter(Element::is_object) {
            Some(values) => self.read_legacy(&values, owner.child("propertytypes").as_ref()),
            None => {
                // With no properties, an old file still has an empty table of their types.
                owner.ignore("propertytypes");
                self.read_list(&owner.list("properties")?)
            }
        }
    }

    pub fn read_list(self, written: &[Element<'_>]) -> Result<Vec<Property>, Diagnostic> {
        let mut collector = PropertyCollector::new(self);
        for property in written {
            collector.read(property, property.required("name")?, 0)?;
        }
        Ok(collector.properties)
    }

    /// Reads the JSON form from before Tiled 1.2: a table of values, and perhaps a table of types.
    pub fn read_legacy(
        self,
        table: &Element<'_>,
        types: Option<&Element<'_>>,
    ) -> Result<Vec<Property>, Diagnostic> {
        let mut collector = PropertyCollector::new(self);
        for (name, value) in table.members() {
            let kind = match types.and_then(|types| types.non_blank(name)) {
                Some(word) => values::type_named(&word)?,
                None => values::type_of_literal(value.raw()),
            };
            let parsed = values::parse(kind, value.content(), self.map)?;
            collector.add_parsed(value.span().with(name.to_owned()), parsed)?;
        }
        Ok(collector.properties)
    }
}

/// Builds one flat list of properties, and enforces the limits on its size.
struct PropertyCollector<'a> {
    scope: PropertyScope<'a>,
    properties: Vec<Property>,
    members_in_lists: usize,
}

impl<'a> PropertyCollector<'a> {
    fn new(scope: PropertyScope<'a>) -> Self {
        Self { scope, properties: Vec::new(), members_in_lists: 0 }
    }

    fn add(&mut self, property: Property) -> Result<(), Diagnostic> {
        if self.properties.len() >= limits::PROPERTIES {
            return Err(too_many(&property.name, limits::PROPERTIES, "properties"));
        }
        self.members_in_lists += count_members(&property.value);
        check_members(self.members_in_lists, &property.name)?;
        overlay(&mut self.properties, [property]);
        Ok(())
    }

    fn add_parsed(&mut self, name: Name, parsed: TypedValue) -> Result<(), Diagnostic> {
        let transparency = values::transparency(&name, parsed.alpha);
        self.add(Property { name, kind: parsed.kind, value: parsed.value })?;
        transparency.map_or(Ok(()), |property| self.add(property))
    }

    fn read(&mut self, property: &Element<'_>, name: Name, depth: usize) -> Result<(), Diagnostic> {
        check_depth(&name, depth)?;
        match property.non_blank("type").as_ref().map(|kind| kind.as_str()) {
            Some("class") => self.read_class(property, &format!("{name}."), depth),
            Some("list") => self.read_items(&property.repeated("item", "value")?, name, depth),
            _ => self.add_parsed(name, self.single(property)?),
        }
    }

    /// Adds each member of a class, with `prefix` before its name.
    fn read_class(
        &mut self,
        property: &Element<'_>,
        prefix: &str,
        depth: usize,
    ) -> Result<(), Diagnostic> {
        let prefixed = |name: Name| name.map(|name| format!("{prefix}{name}"));
        for default in self.scope.types.defaults(custom_type(property).as_ref(), "property") {
            self.add(Property { name: prefixed(default.name), ..default })?;
        }
        for member in property.list("properties")? {
            self.read(&member, prefixed(member.required("name")?), depth + 1)?;
        }
        let members = property.child("value");
        members.map_or(Ok(()), |members| self.read_members(&members, prefix, depth + 1))
    }

    /// Adds the members of a class in JSON, which gives no types for them. Each takes the type of
    /// the project's default if there is one, or else the type that its literal suggests.
    fn read_members(
        &mut self,
        members: &Element<'_>,
        prefix: &str,
        depth: usize,
    ) -> Result<(), Diagnostic> {
        for (name, member) in members.members() {
            let name = member.span().with(format!("{prefix}{name}"));
            check_depth(&name, depth)?;
            if member.is_object() {
                self.read_members(&member, &format!("{name}."), depth + 1)?;
            } else if member.is_array() {
                self.read_items(&member.items(), name, depth)?;
            } else if let Some(text) = member.content() {
                let kind = match self.properties.iter().find(|known| known.name.value == name.value)
                {
                    Some(known) => known.kind.clone(),
                    None => values::type_of_literal(member.raw()),
                };
                self.add_parsed(name, values::parse(kind, Some(text), self.scope.map)?)?;
            }
        }
        Ok(())
    }

    /// Adds a list property. A list of translucent colours gets a second list, of transparencies.
    fn read_items(
        &mut self,
        items: &[Element<'_>],
        name: Name,
        depth: usize,
    ) -> Result<(), Diagnostic> {
        let mut parsed: Vec<TypedValue> = Vec::new();
        let mut members = 0;
        for item in items {
            let item = self.item(item, &name, depth + 1)?;
            members += count_members(&item.value);
            check_members(members, &name)?;
            parsed.push(item);
        }
        let samples: Vec<(&Type, &Value)> =
            parsed.iter().map(|item| (&item.kind, &item.value)).collect();
        let Some(kind) = Type::common(&samples) else {
            let message = format!("the items of `{name}` differ in type, and a program needs one");
            return Err(Diagnostic::error(Code::Map, &name.span, message));
        };
        let items = parsed.iter().filter_map(|item| item.value.converted(&kind)).collect();
        let value = list_without_gaps(items, &name)?;
        self.add(Property { name: name.clone(), kind: kind.list(), value })?;

        if parsed.iter().any(|item| item.alpha < u8::MAX) {
            let each = parsed.iter().map(|item| Value::Int((u8::MAX - item.alpha).into()));
            let called = values::transparency_name(&name);
            self.add(Property::new(
                &name.span,
                called,
                Type::Int.list(),
                Value::List(each.collect()),
            ))?;
        }
        Ok(())
    }

    fn item(
        &self,
        item: &Element<'_>,
        list: &Name,
        depth: usize,
    ) -> Result<TypedValue, Diagnostic> {
        let nested = || {
            item.error(format!(
                "an item of `{list}` is itself a list, which a program cannot be given"
            ))
            .help("make it a member of a class, and list those")
        };
        match item.non_blank("type").as_ref().map(|kind| kind.as_str()) {
            Some("list") => Err(nested()),
            Some("class") => {
                let mut record = Self::new(self.scope);
                record.read_class(item, "", depth)?;
                let class = custom_type(item).map_or(format!("{list} item"), |class| class.value);
                let value = Value::Record(record.properties);
                Ok(TypedValue { kind: Type::Record(class), value, alpha: u8::MAX })
            }
            _ => match self.single(item)? {
                TypedValue { kind: Type::List(_), .. } => Err(nested()),
                single => Ok(single),
            },
        }
    }

    /// Parses a property that is neither a class nor a list.
    fn single(&self, property: &Element<'_>) -> Result<TypedValue, Diagnostic> {
        let stored =
            property.non_blank("type").as_ref().map_or(Ok(Type::Text), values::type_named)?;
        let kind = match (stored, custom_type(property)) {
            (Type::Text, Some(name)) if self.scope.types.is_flags(&name) => {
                Type::Enum(name.value).list()
            }
            (Type::Text, Some(name)) => Type::Enum(name.value).optional(),
            (stored, _) => stored,
        };
        // An object type has a `default`, and a string of several lines is the element's content.
        let written = property.text("value").or_else(|| property.text("default"));
        let text = written.or_else(|| property.content().filter(|_| property.is_xml()));
        values::parse(kind, text, self.scope.map)
    }
}

/// Reads the name of a property's custom type. Maps and projects spell the key differently.
fn custom_type(property: &Element<'_>) -> Option<Name> {
    property.non_blank("propertytype").or_else(|| property.non_blank("propertyType"))
}

/// Counts the records in a value and their members, at any depth.
fn count_members(value: &Value) -> usize {
    match value {
        Value::List(items) => items.iter().map(count_members).sum(),
        Value::Record(members) => {
            1 + members.iter().map(|member| 1 + count_members(&member.value)).sum::<usize>()
        }
        _ => 0,
    }
}

fn check_members(count: usize, name: &Name) -> Result<(), Diagnostic> {
    if count > MAX_MEMBERS_IN_LISTS {
        return Err(too_many(name, MAX_MEMBERS_IN_LISTS, "members in lists of classes"));
    }
    Ok(())
}

fn check_depth(name: &Name, depth: usize) -> Result<(), Diagnostic> {
    if depth > MAX_NESTING {
        return Err(too_many(name, MAX_NESTING, "levels of nested properties"));
    }
    Ok(())
}

fn too_many(name: &Name, most: usize, what: &str) -> Diagnostic {
    let message = format!("there are more than {most} {what} here, which is the limit");
    Diagnostic::error(Code::Limit, &name.span, message)
}
