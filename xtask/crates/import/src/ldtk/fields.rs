//! Reads the fields of an LDtk entity or level as typed values.

use embedded_graphics::geometry::Point;
use gridsprite_model::color::Rgb;
use gridsprite_model::diagnostic::{Code, Diagnostic};
use gridsprite_model::limits;
use gridsprite_model::map::rectangle;
use gridsprite_model::name::Name;
use gridsprite_model::pixmap::Size;
use gridsprite_model::property::{Enum, Property, Type, Value};

use crate::element::Element;
use crate::element::parse::{self, checked_pixels, expected, list_without_gaps};

/// Parts of a field's definition that each instance repeats, or has already applied.
const IN_INSTANCES: &str = "uid type isArray defaultOverride tilesetUid";
/// Parts of a field's definition that limit what the user can enter.
const LIMITS: &str = "acceptFileTypes allowOutOfLevelRef allowedRefTags allowedRefs \
    allowedRefsEntityUid arrayMaxLength arrayMinLength autoChainRef max min regex symmetricalRef";
/// Parts of a field's definition that style it in the editor. LDtk once misspelt
/// `textLanguageMode`.
const DISPLAY: &str = "doc editorAlwaysShow editorCutLongValues editorDisplayColor editorDisplayMode \
    editorDisplayPos editorDisplayScale editorLinkStyle editorShowInWorld editorTextPrefix \
    editorTextSuffix exportToToc refLinkToCenter searchable textLanguageMode textLangageMode \
    useForSmartColor";
/// Parts of a field's instance that follow from its name and value.
const DERIVED: &str = "defUid realEditorValues __tile";

/// The layer grid that converts a point field from cells to pixels.
#[derive(Clone, Copy)]
pub(super) struct PointGrid {
    pub cell: Size,
    pub offset: Point,
}

/// Reads field definitions as properties that have a type but no value.
pub(super) fn declare_all(definitions: &[Element<'_>]) -> Result<Vec<Property>, Diagnostic> {
    let mut declared: Vec<Property> = Vec::new();
    for definition in definitions {
        definition.ignore(IN_INSTANCES);
        definition.ignore(LIMITS);
        definition.ignore(DISPLAY);
        let mut kind = type_of(&definition.required("__type")?)?;
        if definition.boolean("canBeNull")?.unwrap_or(false) {
            kind = kind.optional();
        }
        declared.push(Property {
            name: definition.required("identifier")?,
            kind,
            value: Value::Nothing,
        });
    }
    Ok(declared)
}

/// Reads the fields of an entity or a level. A point becomes the top left pixel of its cell.
pub(super) fn read_all(
    owner: &Element<'_>,
    declared: &[Property],
    enums: &[Enum],
    grid: PointGrid,
) -> Result<Vec<Property>, Diagnostic> {
    let fields = owner.list("fieldInstances")?;
    if fields.len().max(declared.len()) > limits::PROPERTIES {
        let message =
            format!("this has more than {} fields, which is the limit", limits::PROPERTIES);
        return Err(Diagnostic::error(Code::Limit, &owner.span(), message));
    }
    let mut properties: Vec<Property> = Vec::new();
    for field in fields {
        field.ignore(DERIVED);
        let name = field.required("__identifier")?;
        let mut kind = type_of(&field.required("__type")?)?;
        let is_optional = |known: &Property| {
            known.name.value == name.value && matches!(known.kind, Type::Optional(_))
        };
        if declared.iter().any(is_optional) {
            kind = kind.optional();
        }
        let value = match (&kind, field.child("__value")) {
            (Type::List(item), _) => {
                let items = field.list("__value")?;
                let read = |given: &Element<'_>| value(item, given, enums, grid);
                list_without_gaps(items.iter().map(read).collect::<Result<_, _>>()?, &name)?
            }
            (_, Some(given)) => value(kind.inner(), &given, enums, grid)?,
            (_, None) => {
                kind = kind.optional();
                Value::Nothing
            }
        };
        properties.push(Property { name, kind, value });
    }
    Ok(properties)
}

fn type_of(written: &Name) -> Result<Type, Diagnostic> {
    let item = written.strip_prefix("Array<").and_then(|rest| rest.strip_suffix('>'));
    let kind = match item.unwrap_or(written) {
        "Int" => Type::Int,
        "Float" => Type::Float,
        "Bool" => Type::Bool,
        "String" | "Multilines" | "FilePath" => Type::Text,
        "Color" => Type::Color,
        "Point" => Type::Point,
        "Tile" => Type::Area,
        "EntityRef" => Type::Link.optional(),
        other => match other.split_once('.') {
            Some(("LocalEnum" | "ExternEnum" | "Enum", name)) => Type::Enum(name.to_owned()),
            _ => return Err(expected("one of LDtk's types of field", written)),
        },
    };
    Ok(if item.is_some() { Type::List(Box::new(kind.inner().clone())) } else { kind })
}

fn value(
    kind: &Type,
    given: &Element<'_>,
    enums: &[Enum],
    grid: PointGrid,
) -> Result<Value, Diagnostic> {
    let Some(text) = given.content() else { return Ok(Value::Nothing) };
    Ok(match kind {
        Type::Int => Value::Int(parse::integer(&text)?),
        Type::Float => Value::float(parse::float(&text)? as f32),
        Type::Bool => Value::Bool(parse::boolean(&text)?),
        Type::Color => Value::Color(color(&text)?),
        Type::Enum(name) => {
            let declared = enums.iter().find(|known| known.name.value == *name);
            Value::Variant(declared.map_or(&text, |known| as_declared(&text, known)).value.clone())
        }
        Type::Link => {
            // An entity's ID is unique in the project.
            given.ignore("layerIid levelIid worldIid");
            Value::Link(given.required("entityIid")?.value)
        }
        Type::Area => {
            // The field's definition fixes its tileset.
            given.ignore("tilesetUid");
            Value::Area(rectangle(given.point("x", "y")?, given.size("w", "h")?))
        }
        Type::Point => {
            let Point { x, y } = given.point("cx", "cy")?;
            let pixels = |cells: i32, side: usize| {
                checked_pixels(f64::from(cells) * side as f64, &text.span)
            };
            Value::Point(
                grid.offset + Point::new(pixels(x, grid.cell.width)?, pixels(y, grid.cell.height)?),
            )
        }
        Type::Text | Type::Record(_) | Type::List(_) | Type::Optional(_) => Value::Text(text.value),
    })
}

/// Finds the enum variant that a value stands for. A value keeps its spelling when the project's
/// identifier style changes, and LDtk's `EnumDef.getValue` takes `Heavy sword` for `Heavy_sword`.
fn as_declared<'a>(written: &'a Name, declared: &'a Enum) -> &'a Name {
    let letters =
        |name: &str| name.replace(|each: char| !each.is_alphanumeric(), "").to_lowercase();
    let variants = || declared.variants.iter();
    let exact = variants().find(|variant| variant.value == written.value);
    exact
        .or_else(|| variants().find(|variant| letters(variant) == letters(written)))
        .unwrap_or(written)
}

pub(super) fn color(text: &Name) -> Result<Rgb, Diagnostic> {
    Rgb::parse(text).ok_or_else(|| expected("a colour", text))
}

/// Reads a list of exactly `N` numbers.
pub(super) fn floats<const N: usize>(
    owner: &Element<'_>,
    name: &str,
) -> Result<[f64; N], Diagnostic> {
    let list = owner.required_child(name)?;
    let items = list.items();
    let numbers = items.iter().filter_map(Element::content).map(|text| parse::float(&text));
    let numbers: Vec<f64> = numbers.collect::<Result<_, _>>()?;
    numbers.try_into().map_err(|_| list.error(format!("expected `{name}` to be {N} numbers")))
}

pub(super) fn point(owner: &Element<'_>, name: &str) -> Result<Point, Diagnostic> {
    let [x, y] = floats(owner, name)?;
    Ok(Point::new(checked_pixels(x, &owner.span())?, checked_pixels(y, &owner.span())?))
}
