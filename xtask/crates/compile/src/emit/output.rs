//! One output in, and its encoded assets, their sizes and its files out.

use std::path::{Component, Path, PathBuf};

use gridsprite_model::asset::Asset;
use gridsprite_model::diagnostic::{Code, Diagnostic, Diagnostics};
use gridsprite_model::encode::group::{EncodedGroup, GroupPlan};
use gridsprite_model::encode::size::{Bytes, OutputSize};
use gridsprite_model::font::Font;
use gridsprite_model::limits;

use super::context::OutputContext;
use super::target::Target;
use super::{compression, size, target_of};
use crate::measure::Measured;
use crate::output_file::Folder;
use crate::resolve::output::Output;
use crate::resolve::project::Project;

/// An output that knows how it will hold each asset.
pub struct PlannedOutput<'a> {
    context: OutputContext<'a>,
    target: &'static dyn Target,
    /// Those that it cannot hold have been reported, and are left out.
    plans: Vec<GroupPlan<'a>>,
    fonts: Vec<(&'a Font, Bytes)>,
}

pub struct EncodedOutput<'a> {
    context: OutputContext<'a>,
    target: &'static dyn Target,
    pub groups: Vec<EncodedGroup<'a>>,
    fonts: Vec<(&'a Font, Bytes)>,
}

impl<'a> PlannedOutput<'a> {
    /// The project must have resolved without errors.
    pub fn new(project: &'a Project, output: &'a Output, diagnostics: &mut Diagnostics) -> Self {
        let target = target_of(output);
        let context = OutputContext::new(project, output, target.consumer(output));
        let mut plans: Vec<GroupPlan<'a>> = Vec::new();
        let mut fonts: Vec<(&'a Font, Bytes)> = Vec::new();
        for asset in context.assets() {
            let planned = match asset {
                Asset::Sprites(group) => {
                    target.plan(&context, group, diagnostics).map(|plan| plans.push(plan))
                }
                Asset::Maps(group, maps) => target
                    .plan_maps(&context, group, maps, diagnostics)
                    .map(|plan| plans.push(plan)),
                Asset::Font(font) => {
                    target.font_bytes(&context, font).map(|bytes| fonts.push((font, bytes)))
                }
            };
            diagnostics.ok(planned);
        }
        Self { context, target, plans, fonts }
    }

    /// About how long its files will be, if no frame is shared.
    fn file_bytes(&self) -> u64 {
        /// Source code spells a byte as `0xFF, `.
        const SOURCE_PER_BYTE: u64 = 6;
        /// A frame's line in a table or an index.
        const PER_FRAME: u64 = 100;
        let per_byte = if self.context.is_binary() { 1 } else { SOURCE_PER_BYTE };
        let frames = self.plans.iter().flat_map(GroupPlan::pixel_bytes);
        let mut total: u64 =
            self.fonts.iter().map(|(_, bytes)| bytes.total() as u64 * per_byte).sum();
        for bytes in frames {
            total += bytes * per_byte + PER_FRAME;
            // Skins times themes times frames can be too many even to count.
            if total > limits::OUTPUT_BYTES {
                break;
            }
        }
        total
    }

    pub fn encode(self, diagnostics: &mut Diagnostics) -> EncodedOutput<'a> {
        let Self { context, target, plans, fonts } = self;
        let mut groups: Vec<EncodedGroup<'a>> = Vec::new();
        for plan in plans {
            let asked = compression::asked_for(&context, plan.group).map(|asked| asked.value);
            groups.extend(diagnostics.ok(plan.encode(asked.unwrap_or_default())));
        }
        compression::apply(&context, target, &mut groups, diagnostics);
        EncodedOutput { context, target, groups, fonts }
    }
}

/// Refuses outputs that would be too large together, since a run holds them all at once.
pub fn check_limit(outputs: &[PlannedOutput<'_>]) -> Result<(), Diagnostic> {
    let mut total = 0;
    for output in outputs {
        total += output.file_bytes();
        if total > limits::OUTPUT_BYTES {
            let most = limits::OUTPUT_BYTES >> 20;
            let message =
                format!("the outputs would take more than {most} MiB, which is the limit");
            return Err(Diagnostic::error(Code::Limit, &output.context.config().format.span, message).help(
                "`bin` takes a sixth of what source code does, and baked pixels are stored again for each skin and theme",
            ));
        }
    }
    Ok(())
}

impl<'a> EncodedOutput<'a> {
    pub fn measure(&self) -> Measured<'a> {
        let groups = size::of_groups(&self.context, self.target, &self.groups);
        let size = OutputSize {
            groups,
            fonts: self.fonts.clone(),
            themes: self.target.theme_bytes(&self.context),
        };
        Measured { output: self.context.output, size }
    }

    fn into_folder(self, diagnostics: &mut Diagnostics) -> Option<Folder> {
        let files = self.target.files(&self.context, self.groups, diagnostics)?;
        Some(Folder { path: self.context.config().path.clone(), files })
    }
}

/// The files of these outputs. Outputs with one path share a folder.
pub fn folders(outputs: Vec<EncodedOutput<'_>>, diagnostics: &mut Diagnostics) -> Vec<Folder> {
    let mut folders: Vec<Folder> = Vec::new();
    for output in outputs {
        let Some(new) = output.into_folder(diagnostics) else { continue };
        match folders.iter_mut().find(|folder| normal(&folder.path) == normal(&new.path)) {
            Some(shared) => merge(shared, new, diagnostics),
            None => folders.push(new),
        }
    }
    folders
}

fn merge(shared: &mut Folder, new: Folder, diagnostics: &mut Diagnostics) {
    for file in new.files {
        if shared.files.iter().any(|earlier| earlier.name.eq_ignore_ascii_case(&file.name)) {
            let message = format!("two outputs write `{}` in one folder", file.name);
            diagnostics.push(
                Diagnostic::error(Code::Duplicate, &new.path.span, message)
                    .also(&shared.path.span, "the other output")
                    .help("give one of them another `path`"),
            );
        }
        shared.files.push(file);
    }
}

/// A path without `.` and `..` detours, so that two spellings of a folder compare equal.
fn normal(path: &Path) -> PathBuf {
    let mut normal = PathBuf::new();
    for component in path.components() {
        match component {
            Component::CurDir => {}
            Component::ParentDir if normal.file_name().is_some() => drop(normal.pop()),
            other => normal.push(other),
        }
    }
    normal
}
