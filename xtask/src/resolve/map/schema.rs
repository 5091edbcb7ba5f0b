//! A group's maps in, and the types of their tiles, objects and own properties out.
//!
//! An editor lets each tile or object have any properties, and a program needs one type for all of
//! a kind. That has each property that any of them has.

use std::collections::{HashMap, HashSet};

use crate::diagnostic::{Code, Diagnostic, Diagnostics};
use crate::limits;
use crate::model::property::{Class, Enum, Property, Schema, Type, Value};
use crate::name::Name;
use crate::prepare::map::CutMaps;

pub(super) fn infer(cut: &CutMaps, diagnostics: &mut Diagnostics) -> Option<Schema> {
    let mut tile = Record::default();
    cut.declared.tiles.iter().for_each(|properties| tile.declare(properties));
    cut.tiles.iter().for_each(|each| tile.add(&each.properties));

    let mut map = Record::default();
    cut.maps.iter().for_each(|each| map.add(&each.outline.properties));

    let mut classes = Classes::default();
    for class in &cut.declared.classes {
        classes.named(&class.name).declare(&class.properties);
    }
    for object in cut.maps.iter().flat_map(|map| &map.objects) {
        classes.named(&object.facts.class).add(&object.facts.properties);
    }

    let records = classes.all.iter().map(|(_, record)| record).chain([&tile, &map]);
    let enums = enums(&cut.declared.enums, records);
    let (tile, map) = (diagnostics.ok(tile.fields()), diagnostics.ok(map.fields()));
    let classes = classes
        .all
        .iter()
        .map(|(name, record)| Ok(Class { name: (*name).clone(), properties: record.fields()? }));
    Some(Schema { enums, classes: diagnostics.all(classes)?, tile: tile?, map: map? })
}

#[derive(Default)]
struct Classes<'a> {
    all: Vec<(&'a Name, Record<'a>)>,
    positions: HashMap<&'a str, usize>,
}

impl<'a> Classes<'a> {
    fn named(&mut self, name: &'a Name) -> &mut Record<'a> {
        let position = *self.positions.entry(name).or_insert(self.all.len());
        if position == self.all.len() {
            self.all.push((name, Record::default()));
        }
        &mut self.all[position].1
    }
}

/// The properties of all the things of one kind.
#[derive(Default)]
struct Record<'a> {
    owners: usize,
    /// Each property that was met, with whether a thing has it or it is only declared.
    met: Vec<(&'a Property, bool)>,
}

/// One property, as all that have it agree.
struct Field<'a> {
    first: &'a Property,
    kind: Type,
    /// Whether its type is only a guess, as that of a list is until one has an item.
    is_guess: bool,
    owners: usize,
}

impl<'a> Record<'a> {
    fn declare(&mut self, properties: &'a [Property]) {
        self.met.extend(properties.iter().map(|property| (property, false)));
    }

    fn add(&mut self, properties: &'a [Property]) {
        self.owners += 1;
        self.met.extend(properties.iter().map(|property| (property, true)));
    }

    /// Each has the value that a thing without it gets.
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
                fields.push(Field {
                    first: property,
                    kind: property.kind.clone(),
                    is_guess: is_guess(property),
                    owners: 0,
                });
            }
            fields[position].widen(property)?;
            fields[position].owners += usize::from(is_owned);
        }
        let finish = |Field { first, mut kind, owners, .. }: Field<'_>| {
            if owners < self.owners && kind.default_value().is_none() {
                kind = kind.optional();
            }
            Property {
                name: first.name.clone(),
                value: kind.default_value().unwrap_or(Value::Nothing),
                kind,
            }
        };
        Ok(fields.into_iter().map(finish).collect())
    }
}

fn is_guess(property: &Property) -> bool {
    *property.kind.inner() == Type::Text && property.value == Value::List(Vec::new())
}

impl Field<'_> {
    /// Makes its type one that holds this property too.
    fn widen(&mut self, property: &Property) -> Result<(), Diagnostic> {
        let is_list = |kind: &Type| matches!(kind, Type::List(_));
        let is_optional =
            [&self.kind, &property.kind].iter().any(|kind| matches!(kind, Type::Optional(_)));
        let inner = match (self.kind.inner(), property.kind.inner()) {
            _ if is_list(&self.kind) != is_list(&property.kind) => None,
            (ours, theirs) if ours == theirs || is_guess(property) => Some(ours.clone()),
            (_, theirs) if self.is_guess => Some(theirs.clone()),
            (Type::Int, Type::Float) | (Type::Float, Type::Int) => Some(Type::Float),
            _ => None,
        };
        let Some(inner) = inner else {
            let message = format!(
                "property `{}` is {} here, and a program needs one type for it",
                property.name,
                property.kind.describe()
            );
            return Err(Diagnostic::error(Code::Map, &property.name.span, message)
                .also(&self.first.name.span, format!("here it is {}", self.kind.describe()))
                .help("give both one type, or two names"));
        };
        self.is_guess &= is_guess(property);
        self.kind = match inner {
            _ if is_list(&self.kind) => Type::List(Box::new(inner)),
            _ if is_optional => inner.optional(),
            _ => inner,
        };
        Ok(())
    }
}

/// Those that some property has, each with its declared variants and then any others that occur.
fn enums<'a>(declared: &[Enum], records: impl Iterator<Item = &'a Record<'a>>) -> Vec<Enum> {
    let mut enums: Vec<Enum> = Vec::new();
    let mut positions: HashMap<&str, usize> = HashMap::new();
    for (property, _) in records.flat_map(|record| &record.met) {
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
