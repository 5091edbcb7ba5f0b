//! Infers the types that generated code declares for the properties of tiles, objects and maps.
//!
//! An editor lets each tile or object have any properties, but a program needs one type for each
//! kind of thing. That type gets every property that any thing of the kind has.

use std::collections::{HashMap, HashSet};

use gridsprite_model::diagnostic::{Code, Diagnostic, Diagnostics};
use gridsprite_model::limits;
use gridsprite_model::name::{Name, same_name};
use gridsprite_model::property::{Class, Enum, Property, Schema, Type, Value};
use gridsprite_model::source::Span;

use crate::prepare::map::CutMaps;

pub(super) fn infer(cut: &CutMaps, diagnostics: &mut Diagnostics) -> Option<Schema> {
    let mut tile = Members::default();
    cut.declared.tiles.iter().for_each(|properties| tile.declare(properties));
    cut.tiles.iter().for_each(|each| tile.add(&each.properties));

    let mut map = Members::default();
    cut.maps.iter().for_each(|each| map.add(&each.info.properties));

    let mut classes = Classes::default();
    let objects = cut.maps.iter().flat_map(|map| &map.objects);
    let used: HashSet<&str> = objects.clone().map(|object| object.facts.class.as_str()).collect();
    // Tiled tells `Exit` from `exit`, but generated identifiers do not. Drop the one that no object
    // uses.
    let gives_way =
        |name: &str| !used.contains(name) && used.iter().any(|other| same_name(name, other));
    for class in cut.declared.classes.iter().filter(|class| !gives_way(&class.name)) {
        classes.named(&class.name, &class.name.span).declare(&class.properties);
    }
    for object in objects {
        classes.named(&object.facts.class, &object.facts.class.span).add(&object.facts.properties);
    }

    let mut records = Classes::default();
    for (property, _) in classes.members().chain([&tile, &map]).flat_map(|members| &members.met) {
        records.add_items_of(property);
    }

    let enums =
        enums(&cut.declared.enums, classes.members().chain(records.members()).chain([&tile, &map]));
    let (tile, map) = (diagnostics.ok(tile.fields()), diagnostics.ok(map.fields()));
    let (classes, records) = (classes.finish(diagnostics), records.finish(diagnostics));
    Some(Schema { enums, classes: classes?, records: records?, tile: tile?, map: map? })
}

#[derive(Default)]
struct Classes<'a> {
    all: Vec<(Name, Members<'a>)>,
    positions: HashMap<&'a str, usize>,
}

impl<'a> Classes<'a> {
    fn named(&mut self, name: &'a str, place: &Span) -> &mut Members<'a> {
        let position = *self.positions.entry(name).or_insert(self.all.len());
        if position == self.all.len() {
            self.all.push((place.with(name.to_owned()), Members::default()));
        }
        &mut self.all[position].1
    }

    /// Adds each item of a list of records, and then those of the lists in that item.
    fn add_items_of(&mut self, property: &'a Property) {
        let Type::Record(name) = property.kind.inner() else { return };
        for item in property.value.items() {
            if let Value::Record(members) = item {
                self.named(name, &property.name.span).add(members);
                members.iter().for_each(|member| self.add_items_of(member));
            }
        }
    }

    fn members(&self) -> impl Iterator<Item = &Members<'a>> {
        self.all.iter().map(|(_, members)| members)
    }

    fn finish(&self, diagnostics: &mut Diagnostics) -> Option<Vec<Class>> {
        let class = |(name, members): &(Name, Members<'_>)| {
            Ok(Class { name: name.clone(), properties: members.fields()? })
        };
        diagnostics.all(self.all.iter().map(class))
    }
}

/// The properties of all the things of one kind.
#[derive(Default)]
struct Members<'a> {
    /// How many things of this kind exist.
    owners: usize,
    /// Each occurrence of a property, with true if a thing has it and false if it is only declared.
    met: Vec<(&'a Property, bool)>,
}

/// Every occurrence of one property.
#[derive(Default)]
struct Field<'a> {
    met: Vec<&'a Property>,
    /// How many things have the property.
    owners: usize,
}

impl<'a> Members<'a> {
    fn declare(&mut self, properties: &'a [Property]) {
        self.met.extend(properties.iter().map(|property| (property, false)));
    }

    fn add(&mut self, properties: &'a [Property]) {
        self.owners += 1;
        self.met.extend(properties.iter().map(|property| (property, true)));
    }

    /// Merges the occurrences into one field for each name. A field's value is the default for
    /// things that lack it.
    fn fields(&self) -> Result<Vec<Property>, Diagnostic> {
        let mut fields: Vec<Field<'a>> = Vec::new();
        let mut positions: HashMap<&str, usize> = HashMap::new();
        for &(property, is_owned) in &self.met {
            let position = *positions.entry(&property.name).or_insert(fields.len());
            if position == limits::PROPERTIES {
                let message = format!(
                    "things of this kind have more than {position} properties between them, which is the limit"
                );
                return Err(Diagnostic::error(Code::Limit, &property.name.span, message));
            }
            if position == fields.len() {
                fields.push(Field::default());
            }
            fields[position].met.push(property);
            if is_owned {
                fields[position].owners += 1;
            }
        }
        let finish = |field: Field<'_>| {
            let mut kind = common_type(&field.met)?;
            if field.owners < self.owners && kind.default_value().is_none() {
                kind = kind.optional();
            }
            let value = kind.default_value().unwrap_or(Value::Nothing);
            Ok(Property { name: field.met[0].name.clone(), value, kind })
        };
        fields.into_iter().map(finish).collect()
    }
}

/// Finds the type that holds every occurrence of a property.
fn common_type(met: &[&Property]) -> Result<Type, Diagnostic> {
    // Tiled's list has no type until it has an item.
    let is_guess =
        |each: &Property| *each.kind.inner() == Type::Text && each.value == Value::List(Vec::new());
    let is_list = |each: &Property| matches!(each.kind, Type::List(_));
    let first = met.iter().find(|each| !is_guess(each)).unwrap_or(&met[0]);
    if let Some(other) = met.iter().find(|each| is_list(each) != is_list(first)) {
        return Err(two_types(other, first));
    }
    let typed = || met.iter().filter(|each| !is_guess(each));
    let samples: Vec<(&Type, &Value)> = typed().map(|each| (&each.kind, &each.value)).collect();
    let Some(inner) = Type::common(&samples) else {
        let other = typed().find(|each| each.kind.inner() != first.kind.inner());
        return Err(two_types(other.unwrap_or(first), first));
    };
    Ok(if is_list(first) {
        inner.list()
    } else if met.iter().any(|each| matches!(each.kind, Type::Optional(_))) {
        inner.optional()
    } else {
        inner
    })
}

fn two_types(one: &Property, other: &Property) -> Diagnostic {
    let message = format!(
        "property `{}` is {} here, and a program needs one type for it",
        one.name,
        one.kind.describe()
    );
    Diagnostic::error(Code::Map, &one.name.span, message)
        .also(&other.name.span, format!("here it is {}", other.kind.describe()))
        .help("give both one type, or two names")
}

/// Lists the enums that some property uses. Each has its declared variants, then any others that
/// occur.
fn enums<'a>(declared: &[Enum], owners: impl Iterator<Item = &'a Members<'a>>) -> Vec<Enum> {
    let mut enums: Vec<Enum> = Vec::new();
    let mut positions: HashMap<&str, usize> = HashMap::new();
    for (property, _) in owners.flat_map(|members| &members.met) {
        let Type::Enum(name) = property.kind.inner() else { continue };
        let position = *positions.entry(name).or_insert(enums.len());
        if position == enums.len() {
            let known = declared.iter().filter(|known| known.name.value == *name);
            let variants = known.flat_map(|known| known.variants.clone()).collect();
            enums.push(Enum { name: property.name.span.with(name.clone()), variants });
        }
        for value in property.value.items() {
            if let Value::Variant(variant) = value {
                enums[position].variants.push(property.name.span.with(variant.clone()));
            }
        }
    }
    for each in &mut enums {
        let mut seen: HashSet<String> = HashSet::new();
        each.variants.retain(|variant| seen.insert(variant.value.clone()));
    }
    enums
}
