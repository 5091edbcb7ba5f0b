//! The text of an SVG in, and a picture that can be drawn at any size out.
//!
//! It opens nothing that the file refers to. The renderer would leave out whatever it cannot draw,
//! so that is refused first, by name.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};

use resvg::tiny_skia::{PixmapMut, PremultipliedColorU8, Transform};
use resvg::usvg::{self, ImageHrefResolver, ImageKind, Options, Resolvers, Tree};
use roxmltree::{Document, Node};

use super::image;
use super::kind::Kind;
use super::xml::{self, tag_of};
use crate::diagnostic::{Code, Diagnostic, Diagnostics};
use crate::limits::OutOfMemory;
use crate::model::color::{Rgba, TRANSPARENT};
use crate::model::pixmap::{Area, Pixmap, Position, Size};
use crate::model::vector::Vector;
use crate::source::{Source, Span};

const NAMESPACE: &str = "http://www.w3.org/2000/svg";
/// Each level takes stack in the renderer. No editor nests a tenth as deep.
const MOST_NESTING: u32 = 100;
/// The renderer places an edge to a quarter of a pixel, which shows in an icon. So a picture of up to
/// this many pixels is drawn larger, and averaged.
const LARGEST_SAMPLED: usize = 256 * 256;
/// Each way.
const SAMPLES: usize = 4;

pub(crate) struct Svg {
    tree: Tree,
    has_current_color: bool,
}

impl Svg {
    pub fn parse(source: &Arc<Source>, diagnostics: &mut Diagnostics) -> Option<Self> {
        let document = diagnostics.ok(xml::parse(source, "an SVG"))?;
        let elements = document.descendants().filter(Node::is_element);
        diagnostics.all(elements.map(|element| check_element(source, element)))?;

        let root = tag_of(source, document.root_element());
        let tree = diagnostics.ok(build(&document, &root))?;
        let has_current_color = source.text.to_ascii_lowercase().contains("currentcolor");
        Some(Self { tree, has_current_color })
    }

    fn render(&self, transform: Transform, size: Size) -> Result<Pixmap<Rgba>, OutOfMemory> {
        let mut picture = Pixmap::filled(size, TRANSPARENT)?;
        let bytes = picture.pixels_mut().as_flattened_mut();
        let canvas = PixmapMut::from_bytes(bytes, size.width as u32, size.height as u32);
        resvg::render(&self.tree, transform, &mut canvas.ok_or(OutOfMemory)?);
        Ok(picture)
    }
}

fn check_element(source: &Arc<Source>, element: Node<'_, '_>) -> Result<(), Diagnostic> {
    let refuse = |message: String, help: &str| {
        Err(Diagnostic::error(Code::Image, &tag_of(source, element), message).help(help))
    };
    let name = element.tag_name();
    if element.parent_element().is_none() && name.name() != "svg" {
        let message = format!("`{}` starts with `<{}>`, not `<svg>`", source.name, name.name());
        return refuse(message, "if it was downloaded, this may be the page that showed it");
    }
    if name.namespace().is_some_and(|namespace| namespace != NAMESPACE) {
        return Ok(());
    }
    let link = element.attributes().find(|attribute| attribute.name() == "href");
    let link: Option<&str> = link.map(|link| link.value().trim());
    let is_outside = |link: &&str| !link.starts_with('#') && !link.starts_with("data:");
    match (name.name(), link.filter(is_outside)) {
        ("text", _) if has_words(element) => refuse(
            "an SVG's text would depend on the fonts that are installed".to_owned(),
            "turn it into paths, as with Inkscape's Path > Object to Path",
        ),
        ("image" | "use" | "feImage", Some(link)) => refuse(
            format!("this refers to `{link}`, and an SVG may open no file or address"),
            "embed it in the SVG",
        ),
        _ => Ok(()),
    }
}

fn has_words(element: Node<'_, '_>) -> bool {
    let mut texts = element.descendants().filter(Node::is_text).filter_map(|node| node.text());
    texts.any(|text| !text.trim().is_empty())
}

fn build(document: &Document<'_>, root: &Span) -> Result<Tree, Diagnostic> {
    let has_bad_picture = AtomicBool::new(false);
    let image_href = ImageHrefResolver {
        resolve_data: Box::new(|_, bytes, _, _| {
            let picture = embedded(bytes);
            has_bad_picture.fetch_or(picture.is_none(), Ordering::Relaxed);
            picture
        }),
        resolve_string: Box::new(|_, _, _| None),
    };
    let options = Options { max_depth: MOST_NESTING, ..Options::default() };
    let tree = Tree::from_xmltree(document, &options, &Resolvers { image_href });

    let cause: String = match tree {
        Ok(tree) if !has_bad_picture.load(Ordering::Relaxed) => return Ok(tree),
        Ok(_) => "a picture in it is not a sound PNG, JPEG, GIF or WebP".to_owned(),
        Err(usvg::Error::ParsingFailed(roxmltree::Error::NodesLimitReached)) => {
            format!("it has over a million elements, or nests them over {MOST_NESTING} deep")
        }
        Err(error) => error.to_string(),
    };
    let message = format!("cannot draw `{}`: {cause}", root.source.name);
    Err(Diagnostic::error(Code::Image, root, message))
}

/// Our own readers try it first, since they hold it to the limits and notice damage.
fn embedded(bytes: Arc<Vec<u8>>) -> Option<ImageKind> {
    image::decode("".as_ref(), &bytes).ok()?;
    match Kind::of(&bytes)? {
        Kind::Png => Some(ImageKind::PNG(bytes)),
        Kind::Jpeg => Some(ImageKind::JPEG(bytes)),
        Kind::Gif => Some(ImageKind::GIF(bytes)),
        Kind::WebP => Some(ImageKind::WEBP(bytes)),
        _ => None,
    }
}

impl Vector for Svg {
    fn size(&self) -> Size {
        // Past this, a side is still over every limit, and an area cannot overflow.
        let side = |length: f32| (length.round() as usize).clamp(1, 1 << 24);
        Size { width: side(self.tree.size().width()), height: side(self.tree.size().height()) }
    }

    fn has_current_color(&self) -> bool {
        self.has_current_color
    }

    fn draw(&self, area: Area, scaled: Size, window: Area) -> Result<Pixmap<Rgba>, OutOfMemory> {
        let ratio = |new: usize, old: usize| new as f32 / old as f32;
        let (whole, own) = (self.size(), self.tree.size());
        let transform = Transform::from_scale(
            whole.width as f32 / own.width(),
            whole.height as f32 / own.height(),
        )
        .post_translate(-(area.corner.x as f32), -(area.corner.y as f32))
        .post_scale(ratio(scaled.width, area.size.width), ratio(scaled.height, area.size.height))
        .post_translate(-(window.corner.x as f32), -(window.corner.y as f32));

        if window.size.area() > LARGEST_SAMPLED {
            let mut picture = self.render(transform, window.size)?;
            picture.pixels_mut().iter_mut().for_each(|pixel| *pixel = straight(*pixel));
            return Ok(picture);
        }
        let factor = SAMPLES as f32;
        let fine =
            self.render(transform.post_scale(factor, factor), window.size.scaled(SAMPLES))?;
        let pixels =
            (0..window.size.area()).map(|index| mean(&fine, window.size.position_of(index)));
        Pixmap::collect(window.size, pixels.map(straight))
    }
}

/// Of the samples that make up a pixel.
fn mean(fine: &Pixmap<Rgba>, Position { x, y }: Position) -> Rgba {
    const COUNT: usize = SAMPLES * SAMPLES;
    let mut sums: [usize; 4] = [COUNT / 2; 4];
    for row in fine.rows().skip(y * SAMPLES).take(SAMPLES) {
        for sample in &row[x * SAMPLES..][..SAMPLES] {
            sums.iter_mut().zip(sample).for_each(|(sum, &level)| *sum += usize::from(level));
        }
    }
    sums.map(|sum| (sum / COUNT) as u8)
}

/// The renderer multiplies each colour by its alpha.
fn straight([red, green, blue, alpha]: Rgba) -> Rgba {
    let mixed =
        PremultipliedColorU8::from_rgba(red.min(alpha), green.min(alpha), blue.min(alpha), alpha);
    let Some(color) = mixed.filter(|_| alpha > 0).map(|mixed| mixed.demultiply()) else {
        return TRANSPARENT;
    };
    [color.red(), color.green(), color.blue(), alpha]
}
