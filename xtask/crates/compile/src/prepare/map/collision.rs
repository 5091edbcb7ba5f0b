//! Turns a tile's collision shapes into its properties, scaled and flipped as the tile is drawn.

use embedded_graphics::geometry::Point;
use embedded_graphics::primitives::Rectangle;
use gridsprite_import::map::{Collider, MapDocument, Stretch};
use gridsprite_model::map::{Flips, ObjectShape};
use gridsprite_model::name::{Name, same_name};
use gridsprite_model::property::{Enum, Property, Type, Value};
use gridsprite_model::source::Span;
use gridsprite_model::transform::geometry::Orient;

const BOXES: &str = "collision";
const SHAPES: &str = "collision shapes";
const SHAPE_RECORD: &str = "collision shape";
const KIND_ENUM: &str = "collision kind";
const KINDS: [&str; 6] = ["rectangle", "point", "ellipse", "capsule", "polygon", "polyline"];
/// The members that every shape has. A user's property with one of these names is renamed.
const MEMBERS: [&str; 6] = ["kind", "name", "class", "area", "rotation", "corners"];

/// A position in fractions of a pixel, as `[x, y]`.
type Vec2 = [f64; 2];

/// How much a group's tiles say about collision.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum CollisionDetail {
    /// No tile has a collision shape.
    Nothing,
    /// Every shape is a plain upright rectangle, so its bounding box describes it fully.
    Boxes,
    /// Some shape is round, slanted or named, or has properties.
    Shapes,
}

impl CollisionDetail {
    pub fn of(documents: &[MapDocument]) -> Self {
        let tilesets = documents.iter().flat_map(|document| &document.tilesets);
        let colliders =
            tilesets.flat_map(|tileset| tileset.tiles.values()).flat_map(|tile| &tile.colliders);
        let detail = |collider: &Collider| {
            let is_box =
                collider.shape == ObjectShape::Rectangle && is_axis_aligned(collider.rotation);
            let is_bare = collider.name.is_empty()
                && collider.class.is_none()
                && collider.properties.is_empty();
            if is_box && is_bare { Self::Boxes } else { Self::Shapes }
        };
        colliders.map(detail).max().unwrap_or(Self::Nothing)
    }

    /// Returns true if this property name is reserved for collision data.
    pub fn takes(self, name: &str) -> bool {
        (self >= Self::Boxes && same_name(name, BOXES))
            || (self == Self::Shapes && same_name(name, SHAPES))
    }
}

/// Maps a point of a tile's picture to where it is drawn: scaled, then flipped, then shifted.
#[derive(Clone, Copy)]
pub(super) struct TileTransform {
    pub view: Stretch,
    pub flips: Flips,
    pub shift: Point,
}

impl TileTransform {
    pub fn upright(view: Stretch) -> Self {
        Self { view, flips: Flips::default(), shift: Point::zero() }
    }

    fn apply(self, place: Vec2) -> Vec2 {
        let size = Orient::from(self.flips).size(self.view.size);
        let [x, y] = self.swap(self.view.project(place));
        let x = if self.flips.x { size.width as f64 - x } else { x };
        let y = if self.flips.y { size.height as f64 - y } else { y };
        [x + f64::from(self.shift.x), y + f64::from(self.shift.y)]
    }

    fn swap(self, [x, y]: Vec2) -> Vec2 {
        if self.flips.transposed { [y, x] } else { [x, y] }
    }
}

/// Declares every kind of shape, so that a program compiles whichever of them the tiles have.
pub(super) fn kinds(place: &Span) -> Enum {
    let variants = KINDS.iter().map(|kind| place.with((*kind).to_owned())).collect();
    Enum { name: place.with(KIND_ENUM.to_owned()), variants }
}

/// Returns the rectangle around each shape.
pub(super) fn boxes(colliders: &[Collider], transform: TileTransform) -> Vec<Rectangle> {
    colliders.iter().map(|collider| PlacedCollider::of(collider, transform).bounds).collect()
}

/// Returns the property `collision`, and `collision shapes` if the group has that much detail.
pub(super) fn properties(
    colliders: &[Collider],
    transform: TileTransform,
    detail: CollisionDetail,
) -> Vec<Property> {
    let Some(first) = colliders.first() else { return Vec::new() };
    let place = &first.name.span;
    let boxes = boxes(colliders, transform).into_iter().map(Value::Area).collect();
    let mut properties = vec![Property::new(place, BOXES, Type::Area.list(), Value::List(boxes))];
    if detail == CollisionDetail::Shapes {
        let shapes = colliders.iter().map(|collider| record(collider, transform)).collect();
        let kind = Type::Record(SHAPE_RECORD.to_owned()).list();
        properties.push(Property::new(place, SHAPES, kind, Value::List(shapes)));
    }
    properties
}

fn record(collider: &Collider, transform: TileTransform) -> Value {
    let PlacedCollider { kind, area, rotation, corners, .. } =
        PlacedCollider::of(collider, transform);
    let class = collider.class.as_ref().map_or("", |class| class.as_str());
    let values = [
        (Type::Enum(KIND_ENUM.to_owned()), Value::Variant(kind.to_owned())),
        (Type::Text, Value::Text(collider.name.value.clone())),
        (Type::Text, Value::Text(class.to_owned())),
        (Type::Area, Value::Area(area)),
        (Type::Float, Value::float(rotation as f32)),
        (Type::Point.list(), Value::List(corners.into_iter().map(Value::Point).collect())),
    ];
    let member = |(name, (kind, value))| Property::new(&collider.name.span, name, kind, value);
    let mut members: Vec<Property> = MEMBERS.into_iter().zip(values).map(member).collect();
    for own in &collider.properties {
        let is_taken = MEMBERS.iter().any(|taken| same_name(taken, &own.name));
        let name: Name =
            own.name.clone().map(|name| if is_taken { format!("own {name}") } else { name });
        members.push(Property { name, ..own.clone() });
    }
    Value::Record(members)
}

/// A collision shape after the tile's transform.
struct PlacedCollider {
    kind: &'static str,
    bounds: Rectangle,
    /// Equals `bounds`, except for a rotated ellipse or capsule. There it is the box before the
    /// shape is rotated about its middle by `rotation`.
    area: Rectangle,
    rotation: f64,
    /// The corners of a polygon or polyline. Empty for other shapes.
    corners: Vec<Point>,
}

impl PlacedCollider {
    fn of(collider: &Collider, transform: TileTransform) -> Self {
        let (sine, cosine) = libm::sincos(collider.rotation.to_radians());
        let [left, top] = to_vec2(collider.position);
        let placed = |[x, y]: Vec2| {
            transform.apply([left + x * cosine - y * sine, top + x * sine + y * cosine])
        };
        let [x, y] = to_vec2(collider.area.top_left - collider.position);
        let [width, height] = [collider.area.size.width, collider.area.size.height].map(f64::from);

        let places: Vec<Vec2> = match &collider.shape {
            ObjectShape::Polygon(corners) | ObjectShape::Polyline(corners) => {
                corners.iter().copied().map(to_vec2).map(placed).collect()
            }
            _ => [[x, y], [x + width, y], [x + width, y + height], [x, y + height]]
                .map(placed)
                .into(),
        };
        let is_turned = !is_axis_aligned(collider.rotation);
        let kind = match &collider.shape {
            ObjectShape::Rectangle | ObjectShape::Text(_) if is_turned => "polygon",
            ObjectShape::Text(_) => "rectangle",
            ObjectShape::Ellipse | ObjectShape::Capsule if is_turned => {
                return Self::round(&collider.shape, &places);
            }
            shape => shape.name(),
        };
        let has_corners = matches!(kind, "polygon" | "polyline");
        let corners = places.iter().filter(|_| has_corners).copied().map(to_point).collect();
        let bounds = bounding_box(&places);
        Self { kind, bounds, area: bounds, rotation: 0.0, corners }
    }

    /// Fits an ellipse or a capsule into a turned rectangle with these four corners.
    fn round(shape: &ObjectShape, corners: &[Vec2]) -> Self {
        let side = |to: usize| [0, 1].map(|axis| corners[to][axis] - corners[0][axis]);
        let (across, down) = (side(1), side(3));
        let middle = [0, 1].map(|axis| corners[0][axis] + (across[axis] + down[axis]) / 2.0);
        let radii = [across, down].map(|[x, y]| libm::hypot(x, y) / 2.0);
        let angle = libm::atan2(across[1], across[0]);

        let (sine, cosine) = libm::sincos(angle);
        let reach = [[cosine, sine], [sine, cosine]].map(|[first, second]| match shape {
            ObjectShape::Ellipse => libm::hypot(radii[0] * first, radii[1] * second),
            _ => {
                let cap = radii[0].min(radii[1]);
                cap + (radii[0] - cap) * first.abs() + (radii[1] - cap) * second.abs()
            }
        });
        let spanning = |half: Vec2| {
            bounding_box(
                &[-1.0, 1.0].map(|sign| [0, 1].map(|axis| middle[axis] + sign * half[axis])),
            )
        };
        Self {
            kind: shape.name(),
            bounds: spanning(reach),
            area: spanning(radii),
            rotation: angle.to_degrees(),
            corners: Vec::new(),
        }
    }
}

fn is_axis_aligned(degrees: f64) -> bool {
    degrees % 90.0 == 0.0
}

/// Returns the bounding box of some points, rounded to whole pixels.
fn bounding_box(places: &[Vec2]) -> Rectangle {
    let points = || places.iter().copied().map(to_point);
    let least = points().reduce(Point::component_min).unwrap_or_default();
    let most = points().reduce(Point::component_max).unwrap_or_default();
    Rectangle::new(least, (most.x.abs_diff(least.x), most.y.abs_diff(least.y)).into())
}

fn to_vec2(point: Point) -> Vec2 {
    [point.x.into(), point.y.into()]
}

fn to_point([x, y]: Vec2) -> Point {
    Point::new(to_pixel(x), to_pixel(y))
}

/// Rounds a distance to whole pixels, and clamps it so that adding a few cannot overflow.
pub(super) fn to_pixel(distance: f64) -> i32 {
    ((distance + 0.5).floor() as i32).clamp(-(1 << 28), 1 << 28)
}
