//! The `lvgl` format: image descriptors for LVGL 9.

use askama::Template;

use super::job::Job;
use super::listing::{Listing, inline};
use super::options;
use super::scope::{Scope, Stem};
use super::target::{POINTER_BYTES, Target};
use crate::diagnostic::{Diagnostic, Diagnostics};
use crate::encode::encoding::{AlphaFormat, ByteOrder, Encoding, PixelFormat};
use crate::encode::frame::{Container, EncodedFrame};
use crate::encode::group::{EncodedGroup, EncodedSprite, GroupPlan};
use crate::encode::share::Sharing;
use crate::encode::size::Bytes;
use crate::model::asset::SpriteGroup;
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
        let mut encoding = Encoding::plain(options::depth(job.config(), group)?);
        encoding.alpha = AlphaFormat::Bytes;
        encoding.byte_order = ByteOrder::Little;
        if let PixelFormat::Index(depth) = encoding.pixel {
            encoding.pixel = PixelFormat::IndexWithPalette(depth);
        }
        Ok(job.plan(group, encoding))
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
        let stem = &job.stem();
        let banner = &job.banner();
        let header = Header { banner, stem, roles: roles(job, &mut scope), sprites: &sprites };
        let identifiers = scope.into_identifiers();
        let is_indexed = groups.iter().any(|group| !group.encoding.is_wide());
        let code = Code {
            banner,
            is_indexed,
            has_rle: groups.iter().any(|group| group.uses(Compression::Rle)),
            has_half_unit: groups.iter().any(ends_in_half_a_unit),
            has_lz4: groups.iter().any(|group| group.uses(Compression::Lz)),
            sprites: &sprites,
        };
        diagnostics.all([
            OutputFile::text(format!("{}.c", stem.lower()), &code)
                .map(|file| OutputFile { identifiers, ..file }),
            OutputFile::text(format!("{}.h", stem.lower()), &header),
        ])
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
            color_format: match encoding.depth() {
                Some(depth) => format!("I{}", depth.bits()),
                None if frame.has_alpha() => "RGB565A8".to_owned(),
                None => "RGB565".to_owned(),
            },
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

fn roles<'a>(job: &Job<'a>, scope: &mut Scope<'a, '_>) -> Vec<(String, String)> {
    let mut roles = Vec::new();
    for (theme, name) in job.baked_themes() {
        for (role, paint) in job.project.roles.iter().zip(&theme.roles) {
            let stem = job.stem().word("role").name(&role.name);
            let stem = name.map_or_else(|| stem.clone(), |name| stem.name(name));
            roles.push((scope.upper(&stem, ""), paint.shown.to_string().replace('#', "0x")));
        }
    }
    roles
}
