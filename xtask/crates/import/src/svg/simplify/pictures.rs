//! Rewrites `<image>`.
//!
//! The image is decoded by this crate's readers instead of by resvg, because they report damage,
//! enforce the size limits, and apply the image's orientation and colour profile.

use std::rc::Rc;

use data_url::DataUrl;
use gridsprite_model::color::Rgba;
use gridsprite_model::diagnostic::Diagnostic;
use gridsprite_model::limits;
use gridsprite_model::pixmap::Pixmap;
use gridsprite_model::raster::truecolor;
use resvg::tiny_skia::Rect;
use roxmltree::Node;

use super::styled::StyledNode;
use super::viewports::{aspect_ratio, fit};
use super::{EmbeddedImage, Simplifier, simplify};
use crate::svg::file::{SvgFile, decode, external_link_error, href};
use crate::svg::plain::{PlainAttribute, PlainElement};
use crate::{image, xml};

impl<'a> Simplifier<'a> {
    pub(super) fn image(
        &mut self,
        element: &StyledNode<'a>,
    ) -> Result<Option<PlainElement>, Diagnostic> {
        if element.context.is_transparent || !element.is_visible()? {
            return Ok(None);
        }
        let Some(embedded) = self.embedded(element.node)? else { return Ok(None) };
        let [own_width, own_height] = match &embedded {
            EmbeddedImage::Pixels(it) => [it.size().width as f32, it.size().height as f32],
            EmbeddedImage::Svg(_, size) => *size,
        };
        let (width, height) = match (element.length("width")?, element.length("height")?) {
            (Some(width), Some(height)) => (width, height),
            (Some(width), None) => (width, width * own_height / own_width),
            (None, Some(height)) => (height * own_width / own_height, height),
            (None, None) => (own_width, own_height),
        };
        let (x, y) = element.position()?;
        let own = Rect::from_xywh(0.0, 0.0, own_width, own_height);
        let Some((own, frame)) = own.zip(Rect::from_xywh(x, y, width, height)) else {
            return Ok(None);
        };
        let mut image = match embedded {
            EmbeddedImage::Pixels(picture) => {
                let mut image = PlainElement::new("image");
                image.set_rect(own);
                image.set("preserveAspectRatio", "none");
                add_picture(&mut image, picture, element)?;
                image
            }
            EmbeddedImage::Svg(drawing, _) => {
                let mut copy = PlainElement::new("use");
                copy.add("href", PlainAttribute::Link(drawing));
                copy.clipped(own)
            }
        };
        let ratio = aspect_ratio(self.attribute(element, "preserveAspectRatio"))?;
        image.transform = fit(own, frame, ratio);
        let shown = if ratio.slice { image.clipped(frame) } else { image };
        // The frame is the element's bounds, though the picture may not fill it.
        let mut bounds = PlainElement::rect(frame);
        bounds.set("visibility", "hidden");
        Ok(Some(PlainElement::with_children("g", [shown, bounds])))
    }

    /// Decodes the picture that an element embeds.
    pub(super) fn embedded(
        &mut self,
        node: Node<'a, 'a>,
    ) -> Result<Option<EmbeddedImage>, Diagnostic> {
        if let Some(known) = self.pictures.get(&node.id()) {
            return Ok(Some(known.clone()));
        }
        let Some(address) = href(node).filter(|it| !it.trim().is_empty()) else { return Ok(None) };
        let url = DataUrl::process(address)
            .map_err(|_| external_link_error(address, &self.file.tag(node)))?;
        let (bytes, _) = url.decode_to_vec().map_err(|_| self.invalid_image(node))?;
        let embedded = match url.mime_type().subtype.as_str() {
            "svg+xml" => self.embedded_svg(node, &bytes).map_err(|cause| {
                let message =
                    format!("cannot draw the SVG that is embedded here: {}", cause.message());
                self.file.error(node, message).help("correct that SVG, or embed it as a PNG")
            })?,
            _ => self.pixels(node, &bytes)?,
        };
        self.pictures.insert(node.id(), embedded.clone());
        Ok(Some(embedded))
    }

    fn pixels(&mut self, node: Node<'a, 'a>, bytes: &[u8]) -> Result<EmbeddedImage, Diagnostic> {
        let tag = self.file.tag(node);
        self.picture_extent.add(image::measure(bytes).unwrap_or_default());
        self.picture_extent.check("this SVG", &tag)?;
        let decoded = image::decode_in_srgb("picture".as_ref(), bytes);
        let mut frames =
            decoded.map_err(|cause| self.invalid_image(node).label(cause.message()))?.frames;
        if frames.len() > 1 {
            self.note_animated_picture(node);
        }
        let pixels = truecolor(frames.swap_remove(0)).map_err(|_| limits::out_of_memory(&tag))?;
        self.has_ink |= pixels.find(|[.., alpha]| alpha > 0).is_some();
        Ok(EmbeddedImage::Pixels(Rc::new(pixels)))
    }

    fn embedded_svg(
        &mut self,
        node: Node<'a, 'a>,
        bytes: &[u8],
    ) -> Result<EmbeddedImage, Diagnostic> {
        if self.file.is_embedded {
            return Err(self.file.error(node, "only one level may be embedded"));
        }
        let source = decode("picture".as_ref(), bytes)?;
        let document = xml::parse(&source, "an SVG")?;
        let mut file = SvgFile::new(&source, &document)?;
        file.is_embedded = true;
        let has = |name: &str| file.root.has_attribute(name);
        if !(has("viewBox") || (has("width") && has("height"))) {
            return Err(file.error(file.root, "it has no size and no `viewBox`"));
        }
        let drawing = simplify(&file).map_err(|mut errors| errors.swap_remove(0))?;
        if drawing.animation.is_some() {
            self.note_animated_picture(node);
        }
        self.has_ink |= drawing.has_ink;
        self.has_convolution |= drawing.has_convolution;
        Ok(EmbeddedImage::Svg(Rc::new(drawing.root), drawing.size))
    }

    fn note_animated_picture(&mut self, node: Node<'a, 'a>) {
        let error = self.file.error(node, "this SVG is animated, by a picture in it");
        self.animation.get_or_insert(error);
    }

    fn invalid_image(&self, node: Node<'a, 'a>) -> Diagnostic {
        let message = "the picture that is embedded here is not a sound PNG, JPEG, GIF or WebP";
        self.file.error(node, message).help("embed it again, as a PNG")
    }
}

pub(super) fn add_picture(
    plain: &mut PlainElement,
    picture: Rc<Pixmap<Rgba>>,
    element: &StyledNode<'_>,
) -> Result<(), Diagnostic> {
    let smooth = ["auto", "smooth", "high-quality", "optimizeQuality", "-webkit-optimize-contrast"];
    let sharp = ["pixelated", "crisp-edges", "-moz-crisp-edges", "optimizeSpeed"];
    let hint = element.style.keyword("image-rendering", &[&smooth[..], &sharp].concat())?;
    if sharp.contains(&hint) {
        plain.set("image-rendering", "optimizeSpeed");
    }
    plain.add("href", PlainAttribute::Picture(picture));
    Ok(())
}
