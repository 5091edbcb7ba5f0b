//! The types and values of a group's properties in, and their spelling in C out.

use std::collections::HashMap;

use embedded_graphics::geometry::Point;
use embedded_graphics::primitives::Rectangle;
use gridsprite_model::color::Rgb;
use gridsprite_model::map::Maps;
use gridsprite_model::name::Name;
use gridsprite_model::property::{Property, Type, Value};
use heck::ToSnakeCase;

use crate::emit::context::OutputContext;
use crate::emit::identifier::identifiers;
use crate::emit::listing::inline;
use crate::emit::options;
use crate::emit::scope::{Scope, Stem};

/// The keywords of C and C++, and the lower-case macros of compilers and standard headers.
const TAKEN: &str = "alignas alignof and and_eq asm auto bitand bitor bool break case catch char \
    char16_t char32_t char8_t class co_await co_return co_yield compl complex concept const const_cast \
    consteval constexpr constinit continue decltype default delete do double dynamic_cast else enum \
    errno explicit export extern false float for friend goto if inline int int32_t linux long mutable \
    namespace new noexcept not not_eq nullptr operator or or_eq private protected public register \
    reinterpret_cast requires restrict return short signed sizeof static static_assert static_cast \
    stderr stdin stdout struct switch template this thread_local throw true try typedef typeid \
    typename typeof uint16_t uint32_t uint8_t union unix unsigned using virtual void volatile wchar_t \
    while xor xor_eq";

#[derive(Clone)]
pub(super) struct Record<'a> {
    pub name: String,
    /// A declaration for each property. That of a list or an option is of two members.
    pub members: Vec<String>,
    schema: &'a [Property],
}

pub(super) struct Speller<'a> {
    context: &'a OutputContext<'a>,
    maps: &'a Maps,
    /// What the names of its arrays start with.
    own: String,
    /// The constants of each enum.
    pub enums: Vec<Vec<String>>,
    /// By the names of an enum and of one of its variants.
    constants: HashMap<(&'a str, &'a str), String>,
    /// The types of the items of lists, in the schema's order.
    pub records: Vec<Record<'a>>,
    /// The position and the C name of each of those, by its name.
    record_names: HashMap<&'a str, (usize, String)>,
    /// The definitions of what the values so far point to.
    pub referents: Vec<Referent>,
    /// The name of the referent of each text that has one.
    texts: HashMap<String, String>,
}

pub(super) struct Referent {
    /// Its type and its name.
    pub declaration: String,
    pub value: String,
}

impl<'a> Speller<'a> {
    pub fn new(
        context: &'a OutputContext<'a>,
        maps: &'a Maps,
        stem: &Stem<'a>,
        own: String,
        scope: &mut Scope<'a, '_>,
    ) -> Self {
        let mut speller = Self {
            context,
            maps,
            own,
            enums: Vec::new(),
            constants: HashMap::new(),
            records: Vec::new(),
            record_names: HashMap::new(),
            referents: Vec::new(),
            texts: HashMap::new(),
        };
        for each in &maps.schema.enums {
            let constants: Vec<String> = each
                .variants
                .iter()
                .map(|variant| scope.upper(&stem.name(&each.name).name(variant), ""))
                .collect();
            let keys = each.variants.iter().map(|variant| (each.name.as_str(), variant.as_str()));
            speller.constants.extend(keys.zip(constants.iter().cloned()));
            speller.enums.push(constants);
        }
        for (number, each) in maps.schema.records.iter().enumerate() {
            let name = scope.lower(&stem.word("item").name(&each.name), "");
            speller.record_names.insert(&each.name, (number, name));
        }
        for each in &maps.schema.records {
            let mut members = speller.members(&each.properties, scope);
            if members.is_empty() {
                members.push("uint8_t unused;".to_owned());
            }
            let name = speller.record_names[each.name.as_str()].1.clone();
            speller.records.push(Record { name, members, schema: &each.properties });
        }
        speller
    }

    /// C has no struct without members.
    pub fn record(
        &self,
        stem: &Stem<'a>,
        schema: &'a [Property],
        scope: &mut Scope<'a, '_>,
    ) -> Option<Record<'a>> {
        let members = self.members(schema, scope);
        (!members.is_empty()).then(|| Record { name: scope.lower(stem, ""), members, schema })
    }

    fn members(&self, schema: &[Property], scope: &mut Scope<'a, '_>) -> Vec<String> {
        let names: Vec<Name> = schema.iter().flat_map(member_names).collect();
        let taken: Vec<&str> = TAKEN.split_whitespace().collect();
        let mut names =
            identifiers(&names, str::to_snake_case, &taken, scope.diagnostics).into_iter();
        let mut next = || names.next().unwrap_or_default();
        let declaration = |field: &Property| {
            let (kind, name) = (self.of_type(&field.kind), next());
            match field.kind {
                Type::List(_) => format!("{kind} const *{name}; uint32_t {};", next()),
                Type::Optional(_) => format!("{kind} {name}; uint8_t {};", next()),
                _ => format!("{kind} {name};"),
            }
        };
        schema.iter().map(declaration).collect()
    }

    /// The initializer for something with these `own` properties.
    pub fn instance(&mut self, record: &Record<'_>, own: &[Property]) -> String {
        let mut members: Vec<String> = Vec::new();
        for field in record.schema {
            let kind = field.kind.inner();
            members.push(match (&field.kind, field.value_in(own)) {
                (_, Value::List(items)) => {
                    let spelt: Vec<String> =
                        items.iter().map(|item| self.of_value(kind, item)).collect();
                    format!("{}, {}", self.array(&self.of_type(kind), &spelt), items.len())
                }
                (Type::Optional(_), value) => format!(
                    "{}, {}",
                    self.of_value(kind, &value),
                    u8::from(value != Value::Nothing)
                ),
                (_, value) => self.of_value(kind, &value),
            });
        }
        if members.is_empty() { "{ 0 }".to_owned() } else { format!("{{ {} }}", inline(members)) }
    }

    /// A pointer to those of something, if its kind has any.
    pub fn pointer(&mut self, record: Option<&Record<'_>>, own: &[Property]) -> String {
        let Some(record) = record else { return "NULL".to_owned() };
        let instance = self.instance(record, own);
        self.array(&record.name, &[instance])
    }

    /// A pointer to these items.
    pub fn array(&mut self, kind: &str, items: &[String]) -> String {
        if items.is_empty() {
            return "NULL".to_owned();
        }
        let name = format!("{}_Data{}", self.own, self.referents.len());
        let declaration = format!("{kind} const {name}[{}]", items.len());
        self.referents.push(Referent { declaration, value: inline(items) });
        name
    }

    /// A pointer to this text. An AVR would copy a bare literal to RAM.
    pub fn text(&mut self, text: &str) -> String {
        if !self.context.config().is_progmem() {
            return string(text);
        }
        let name = self.texts.entry(text.to_owned()).or_insert_with(|| {
            let name = format!("{}_Data{}", self.own, self.referents.len());
            let declaration = format!("char const {name}[]");
            self.referents.push(Referent { declaration, value: string(text) });
            name
        });
        name.clone()
    }

    pub fn of_color(&self, typed: Rgb) -> String {
        let display = self.context.project.display;
        let bytes = options::byte_order(self.context.config())
            .bytes(display.nominal(display.show(typed)).to_rgb565());
        format!("0x{:04X}", u16::from_be_bytes(bytes))
    }

    /// Spells a type, or that of the items of a list, or what an option holds.
    fn of_type(&self, kind: &Type) -> String {
        let name = match kind {
            Type::Bool => "uint8_t",
            Type::Int => "int32_t",
            Type::Float => "float",
            Type::Text => "const char *",
            Type::Color | Type::Enum(_) => "uint16_t",
            Type::Point => "gridsprite_point",
            Type::Area => "gridsprite_rect",
            Type::Link => "gridsprite_link",
            Type::Record(name) => &self.record_names[name.as_str()].1,
            Type::List(inner) | Type::Optional(inner) => return self.of_type(inner),
        };
        name.to_owned()
    }

    fn of_value(&mut self, kind: &Type, value: &Value) -> String {
        match (kind, value) {
            (Type::Point | Type::Link, Value::Nothing) => point(Point::zero()),
            (Type::Area, Value::Nothing) => rectangle(Rectangle::zero()),
            (Type::Text, Value::Nothing) => self.text(""),
            (_, Value::Nothing) => "0".to_owned(),
            (_, Value::Bool(flag)) => u8::from(*flag).to_string(),
            // As a literal, this would be the negation of a number that does not fit.
            (_, Value::Int(i32::MIN)) => "INT32_MIN".to_owned(),
            (_, Value::Int(whole)) => whole.to_string(),
            (_, Value::Float(bits)) => format!("{:?}f", f32::from_bits(*bits)),
            (_, Value::Text(text)) => self.text(text),
            (_, Value::Color(typed)) => self.of_color(*typed),
            (_, Value::Point(at)) => point(*at),
            (_, Value::Area(area)) => rectangle(*area),
            (_, Value::Link(key)) => {
                let (map, object) = self.maps.links[key];
                format!("{{ {map}, {object} }}")
            }
            (Type::Enum(name), Value::Variant(variant)) => {
                self.constants[&(name.as_str(), variant.as_str())].clone()
            }
            (Type::Record(name), Value::Record(own)) => {
                let record = self.records[self.record_names[name.as_str()].0].clone();
                self.instance(&record, own)
            }
            (_, Value::Variant(_) | Value::Record(_) | Value::List(_)) => {
                unreachable!("each has a type of its own kind, and no list holds a list")
            }
        }
    }
}

fn member_names(field: &Property) -> Vec<Name> {
    let name = &field.name;
    match field.kind {
        Type::List(_) => vec![name.clone(), name.span.with(format!("{name} count"))],
        Type::Optional(_) => vec![name.clone(), name.span.with(format!("has {name}"))],
        _ => vec![name.clone()],
    }
}

pub(super) fn point(Point { x, y }: Point) -> String {
    format!("{{ {x}, {y} }}")
}

pub(super) fn rectangle(Rectangle { top_left, size }: Rectangle) -> String {
    format!("{{ {}, {}, {}, {} }}", top_left.x, top_left.y, size.width, size.height)
}

/// In UTF-8. An octal escape has an end, where a hexadecimal one has not; `?` can start a trigraph.
fn string(text: &str) -> String {
    let spell = |byte: u8| match byte {
        b'"' | b'\\' | b'?' => format!("\\{}", char::from(byte)),
        b' '..=b'~' => char::from(byte).to_string(),
        _ => format!("\\{byte:03o}"),
    };
    format!("\"{}\"", text.bytes().map(spell).collect::<String>())
}
