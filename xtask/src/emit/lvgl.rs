//! The `lvgl` format: image descriptors and fonts for LVGL 9.

mod fonts;

use askama::Template;

use self::fonts::FontItem;
use super::job::Job;
use super::listing::{Listing, inline};
use super::options;
use super::scope::{Scope, Stem};
use super::target::{POINTER_BYTES, Target};
use crate::diagnostic::{self, Diagnostic, Diagnostics};
use crate::encode::encoding::{ByteOrder, Encoding, PixelFormat};
use crate::encode::frame::{Container, EncodedFrame};
use crate::encode::group::{EncodedGroup, EncodedSprite, GroupPlan};
use crate::encode::map::EncodedMaps;
use crate::encode::share::Sharing;
use crate::encode::size::{Bytes, MapBytes};
use crate::model::asset::{Softness, SpriteGroup};
use crate::model::color::Rgb;
use crate::model::depth::Depth;
use crate::model::display::Display;
use crate::model::font::Font;
use crate::model::map::Maps;
use crate::output_file::OutputFile;
use crate::runtime::layout::Compression;

const PALETTE_BYTES_PER_LINE: usize = 16;
/// An `lv_image_dsc_t` has a header of 12 bytes, the data's size, and three pointers. Before
/// LVGL 9.3 it had two.
const DESCRIPTOR_BYTES: usize = 16 + 3 * POINTER_BYTES;
const MAP_ALIGNMENT: usize = 4;

pub(super) struct Lvgl;

impl Target for Lvgl {
    fn plan<'a>(
        &self,
        job: &Job<'a>,
        group: &'a SpriteGroup,
        _: &mut Diagnostics,
    ) -> Result<GroupPlan<'a>, Diagnostic> {
        let mut depth = options::depth(job.config(), group)?;
        if matches!(group.softness, Softness::Kept(_)) && !depth.is_full_color() {
            refuse_indices_with_alpha(job, group)?;
            depth = job.project.display.full_color();
        }
        let plain = Encoding::plain_for(group, depth);
        let pixel = match plain.pixel {
            PixelFormat::Index(depth) => PixelFormat::IndexWithPalette(depth),
            PixelFormat::Color(Display::RGB888) if group.has_clear() => PixelFormat::Bgra,
            other => other,
        };
        let encoding =
            Encoding { pixel, alpha: Depth::Eight, byte_order: ByteOrder::Little, ..plain };
        Ok(job.plan(group, encoding))
    }

    fn plan_maps<'a>(
        &self,
        job: &Job<'a>,
        group: &'a SpriteGroup,
        _: &'a Maps,
        _: &mut Diagnostics,
    ) -> Result<GroupPlan<'a>, Diagnostic> {
        let message = format!("LVGL has no tile maps, so it cannot take group `{}`", group.name);
        Err(Diagnostic::error(diagnostic::Code::Value, &job.config().format.span, message).help(
            "leave the group out with `groups`; a `c` output can draw it into a canvas's buffer",
        ))
    }

    fn map_bytes(&self, _: &Job<'_>, _: &EncodedGroup<'_>, _: &EncodedMaps<'_>) -> MapBytes {
        unreachable!("its plan refuses maps")
    }

    fn font_bytes(&self, job: &Job<'_>, font: &Font) -> Result<Bytes, Diagnostic> {
        fonts::encode(job, font).map(|encoded| encoded.bytes())
    }

    fn sharing(&self, _: &Job<'_>) -> Sharing {
        Sharing::Nothing
    }

    fn container(&self) -> Option<Container> {
        Some(Container::Lvgl)
    }

    fn sprite_table_bytes(&self, _: &Job<'_>, groups: &[EncodedGroup<'_>]) -> Vec<usize> {
        groups.iter().flat_map(EncodedGroup::by_sprite).map(descriptor_bytes).collect()
    }

    /// Each image has its own palette.
    fn skin_bytes(&self, _: &Job<'_>, _: &EncodedGroup<'_>) -> Bytes {
        Bytes::default()
    }

    /// Roles are macros.
    fn theme_bytes(&self, _: &Job<'_>) -> Bytes {
        Bytes::default()
    }

    fn files<'a>(
        &self,
        job: &Job<'a>,
        groups: Vec<EncodedGroup<'a>>,
        diagnostics: &mut Diagnostics,
    ) -> Option<Vec<OutputFile>> {
        let mut scope = Scope::new(diagnostics);
        let mut sprites: Vec<SpriteItem<'_>> = Vec::new();
        for encoded in &groups {
            for version in &encoded.sprites {
                let stem = job.sprite_stem(encoded.group, version.sprite);
                let stem = stem.coloring(&version.recipe.coloring);
                sprites.push(SpriteItem::new(&stem, version, &mut scope));
            }
        }
        let fonts: Vec<FontItem<'_>> =
            job.fonts().filter_map(|font| FontItem::new(job, font, &mut scope)).collect();
        let stem = &job.stem();
        let banner = &job.banner();
        let header = Header {
            banner,
            stem,
            roles: colors(job, &groups, &mut scope),
            sprites: &sprites,
            fonts: &fonts,
        };
        let identifiers = scope.into_identifiers();
        let is_indexed = groups
            .iter()
            .any(|group| matches!(group.encoding.pixel, PixelFormat::IndexWithPalette(_)));
        let code = Code {
            banner,
            is_indexed,
            has_rle: groups.iter().any(|group| group.uses(Compression::Rle)),
            has_half_unit: groups.iter().any(ends_in_half_a_unit),
            has_lz4: groups.iter().any(|group| group.uses(Compression::Lz)),
            sprites: &sprites,
            fonts: &fonts,
        };
        diagnostics.all([
            OutputFile::text(format!("{}.c", stem.lower()), &code)
                .map(|file| OutputFile { identifiers, ..file }),
            OutputFile::text(format!("{}.h", stem.lower()), &header),
        ])
    }
}

/// LVGL's indexed images have alpha only in their palettes.
fn refuse_indices_with_alpha(job: &Job<'_>, group: &SpriteGroup) -> Result<(), Diagnostic> {
    let Some(bpp) = &job.config().bpp else { return Ok(()) };
    let message = format!("{} has soft alpha, which LVGL takes only in full colour", group.title());
    Err(Diagnostic::error(diagnostic::Code::Value, &bpp.span, message)
        .help("remove `bpp`, or leave the group out with `groups`"))
}

/// What follows `LV_COLOR_FORMAT_`.
fn color_format(frame: &EncodedFrame, encoding: &Encoding) -> String {
    match encoding.pixel {
        PixelFormat::Index(depth) | PixelFormat::IndexWithPalette(depth) => {
            format!("I{}", depth.bits())
        }
        PixelFormat::Coverage(depth) => format!("A{}", depth.bits()),
        PixelFormat::Bgra => "ARGB8888".to_owned(),
        PixelFormat::Color(Display::RGB888) => "RGB888".to_owned(),
        PixelFormat::Color(_) if frame.has_alpha() => "RGB565A8".to_owned(),
        PixelFormat::Color(_) => "RGB565".to_owned(),
    }
}

/// RLE counts RGB565A8 in pairs of bytes, and each pixel has three.
fn ends_in_half_a_unit(group: &EncodedGroup<'_>) -> bool {
    let mut frames = group.frames().map(|frame| &frame.data);
    frames.any(|frame| {
        frame.compression() == Compression::Rle && frame.has_alpha() && frame.size.area() % 2 == 1
    })
}

fn descriptor_bytes(versions: &[EncodedSprite<'_>]) -> usize {
    // An animation has a pointer and a 16-bit length for each frame.
    let is_animated = versions[0].frames.len() > 1;
    let per_frame = DESCRIPTOR_BYTES + if is_animated { POINTER_BYTES + 2 } else { 0 };
    let frames = versions.iter().flat_map(|version| &version.frames);
    let padding = |length: usize| length.next_multiple_of(MAP_ALIGNMENT) - length;
    frames.map(|frame| per_frame + padding(frame.data.bytes.len())).sum()
}

#[derive(Template)]
#[template(path = "lvgl/assets.h.txt")]
struct Header<'a> {
    banner: &'a str,
    stem: &'a Stem<'a>,
    roles: Vec<(String, String)>,
    sprites: &'a [SpriteItem<'a>],
    fonts: &'a [FontItem<'a>],
}

#[derive(Template)]
#[template(path = "lvgl/assets.c.txt")]
struct Code<'a> {
    banner: &'a str,
    is_indexed: bool,
    has_rle: bool,
    has_half_unit: bool,
    has_lz4: bool,
    sprites: &'a [SpriteItem<'a>],
    fonts: &'a [FontItem<'a>],
}

struct SpriteItem<'a> {
    images: Vec<ImageItem<'a>>,
    animation: Option<Animation>,
}

struct Animation {
    frames: String,
    lengths: String,
    ms: String,
    duration: (String, u64),
}

struct ImageItem<'a> {
    identifier: String,
    map: String,
    color_format: String,
    width: usize,
    height: usize,
    stride: usize,
    is_compressed: bool,
    /// Its palette, pixels and alpha.
    parts: [Listing<'a>; 3],
}

impl<'a> SpriteItem<'a> {
    fn new(stem: &Stem<'a>, version: &'a EncodedSprite<'a>, scope: &mut Scope<'a, '_>) -> Self {
        let frames = version.frames.len();
        let mut images: Vec<ImageItem<'a>> = Vec::new();
        for (index, frame) in version.frames.iter().enumerate() {
            let stem = stem.frame(index, frames);
            images.push(ImageItem::new(&stem, &frame.data, version.recipe.encoding, scope));
        }
        let animation = (frames > 1).then(|| Animation {
            frames: scope.lower(stem, "frames"),
            lengths: scope.lower(stem, "ms"),
            ms: inline(version.sprite.frame_ms()),
            duration: (scope.upper(stem, "duration_ms"), version.sprite.duration_ms()),
        });
        Self { images, animation }
    }
}

impl<'a> ImageItem<'a> {
    fn new(
        stem: &Stem<'a>,
        frame: &'a EncodedFrame,
        encoding: Encoding,
        scope: &mut Scope<'a, '_>,
    ) -> Self {
        let width = frame.size.width;
        let stride = encoding.stride(width);
        Self {
            identifier: scope.lower(stem, ""),
            // The capital keeps it apart from every name made of users' words.
            map: format!("{}_Map", stem.lower()),
            color_format: color_format(frame, &encoding),
            width,
            height: frame.size.height,
            stride,
            is_compressed: frame.compressed.is_some(),
            parts: [
                Listing::bytes(frame.palette(), PALETTE_BYTES_PER_LINE),
                Listing::pixels(frame, encoding),
                Listing::alpha(frame, encoding),
            ],
        }
    }
}

/// Each role, and the tint of each group of coverage.
fn colors<'a>(
    job: &Job<'a>,
    groups: &[EncodedGroup<'a>],
    scope: &mut Scope<'a, '_>,
) -> Vec<(String, String)> {
    let mut colors = Vec::new();
    for (theme, name) in job.baked_themes() {
        let mut add = |stem: Stem<'a>, shown: Rgb| {
            let stem = name.map_or_else(|| stem.clone(), |name| stem.name(name));
            let hex = job.project.display.nominal(shown).to_string().replace('#', "0x");
            colors.push((scope.upper(&stem, ""), hex));
        };
        for (role, paint) in job.project.roles.iter().zip(&theme.roles) {
            add(job.stem().word("role").name(&role.name), paint.shown);
        }
        for EncodedGroup { group, .. } in groups.iter().filter(|it| !it.encoding.holds_colors()) {
            add(
                job.group_stem(group).word("tint"),
                theme.shown_inks(group, 0)[0].unwrap_or_default(),
            );
        }
    }
    colors
}
