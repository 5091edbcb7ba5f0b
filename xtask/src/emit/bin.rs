//! The `bin` format: each group's packed pixels alone, and an index of them in JSON.

use askama::Template;

use super::encoding::Encoding;
use super::job::Coloring;
use super::listing::inline;
use super::palette_file::quoted;
use super::{File, Format, Job};
use crate::diagnostic::{Code, Diagnostic, Diagnostics};
use crate::load::toml::Table;
use crate::model::color::Rgb;
use crate::model::display::Display;
use crate::pack::{BitOrder, Layout};
use crate::resolve::Group;
use crate::source::Span;

pub(super) struct Bin(Encoding);

impl Bin {
    pub fn read(table: &mut Table<'_>) -> Box<dyn Format> {
        Box::new(Self(Encoding::read(table)))
    }
}

impl Format for Bin {
    fn emit(&self, job: &Job<'_>, diagnostics: &mut Diagnostics) -> Vec<File> {
        let prefix =
            job.output.prefix.as_ref().map_or(String::new(), |prefix| format!("{prefix}_"));
        let (mut files, mut groups) = (Vec::new(), Vec::new());
        let index = format!("{prefix}index.json");
        if let Some(prefix) = job.output.prefix.as_ref().filter(|_| !File::is_plain(&index)) {
            diagnostics.push(not_a_file(&prefix.span, &index));
            return files;
        }
        for (packed, skins) in &job.groups {
            let (group, name) = (packed.group, format!("{prefix}{}.bin", packed.group.name));
            if !File::is_plain(&name) {
                diagnostics.push(not_a_file(&group.name.span, &name));
            } else if let Some(layout) =
                diagnostics.ok(self.0.layout_of(group, job.project.display))
            {
                let mut file = File::binary(name);
                groups.push(GroupItem::new(job, group, skins, layout, &mut file));
                files.push(file);
            }
        }
        files.push(File::text(index, &Index { job, groups }, diagnostics));
        files
    }
}

fn not_a_file(span: &Span, name: &str) -> Diagnostic {
    Diagnostic::error(Code::Value, span, format!("`{name}` cannot be the name of a file"))
        .help("choose a name that does not start with a dot, and has no `/`, `\\` or `:`")
}

#[derive(Template)]
#[template(path = "bin/index.json.txt")]
struct Index<'a> {
    job: &'a Job<'a>,
    groups: Vec<GroupItem<'a>>,
}

struct GroupItem<'a> {
    group: &'a Group,
    file: String,
    layout: Layout,
    /// Each skin's name, and its inks under each theme.
    skins: Vec<(&'a str, Vec<String>)>,
    sprites: Vec<SpriteItem<'a>>,
}

struct SpriteItem<'a> {
    name: &'a str,
    /// Keys for the skin and the theme that were baked in, if any were.
    coloring: String,
    frames: Vec<FrameItem>,
}

struct FrameItem {
    offset: usize,
    size: usize,
    stride: usize,
    width: usize,
    height: usize,
    ms: u16,
    /// Its offset, size and stride.
    mask: Option<[usize; 3]>,
}

impl<'a> GroupItem<'a> {
    /// Describes the group, as it appends its frames to `file`.
    fn new(
        job: &Job<'a>,
        group: &'a Group,
        skins: &[usize],
        layout: Layout,
        file: &mut File,
    ) -> Self {
        let colorings = match layout.baked {
            Some(_) => job.colorings(group, skins),
            None => vec![Coloring::default()],
        };
        let mut sprites = Vec::new();
        for sprite in &group.sprites {
            for Coloring { skin, theme, inks } in &colorings {
                let frames = sprite.frames.iter().zip(&sprite.frame_ms).map(|(frame, &ms)| {
                    let (planes, width) = (layout.pack(frame, inks), frame.width);
                    let (offset, size) = (file.bytes.len(), planes.pixels.len());
                    let mask = (!planes.mask.is_empty())
                        .then(|| [offset + size, planes.mask.len(), layout.mask_stride(width)]);
                    file.bytes.append(&mut planes.joined());
                    let (stride, height) = (layout.stride(width), frame.height);
                    FrameItem { offset, size, stride, width, height, ms, mask }
                });
                let keys = [("skin", skin), ("theme", theme)].into_iter();
                let keys = keys
                    .filter_map(|(key, name)| Some(format!(" \"{key}\": {},", quoted((*name)?))));
                sprites.push(SpriteItem {
                    name: &sprite.name,
                    coloring: keys.collect(),
                    frames: frames.collect(),
                });
            }
        }
        let skins = skins.iter().filter(|_| layout.baked.is_none()).map(|&skin| {
            let by_theme = job.themes().into_iter().map(|theme| {
                let inks = theme.shown_inks(group, skin).into_iter();
                inline(inks.map(|ink| {
                    ink.map_or("null".to_owned(), |ink| color(&ink, &job.project.display))
                }))
            });
            (group.skins[skin].name.as_str(), by_theme.collect())
        });
        Self { group, file: file.name.clone(), layout, skins: skins.collect(), sprites }
    }
}

/// A colour as an object, with its value for the display under that display's name.
fn color(color: &Rgb, display: &Display) -> String {
    let shown = display.show(*color);
    let own = match *display {
        Display::RGB565 => String::new(),
        _ => format!(", \"{}\": {}", display.name, display.code(shown)),
    };
    format!("{{\"color\": \"{shown}\", \"rgb565\": {}{own}}}", shown.to_rgb565())
}
