//! One output in, and its encoded assets, their sizes and its files out.

use std::path::{Component, Path, PathBuf};

use super::job::Job;
use super::target::Target;
use super::{bin, c, lvgl, pixelroot32, rust};
use crate::config::output::Format;
use crate::diagnostic::{Code, Diagnostic, Diagnostics};
use crate::encode::group::{EncodedGroup, GroupPlan};
use crate::encode::share::number_blocks;
use crate::encode::size::{Bytes, GroupSize, OutputSize};
use crate::measure::Measured;
use crate::model::asset::Asset;
use crate::output_file::Folder;
use crate::resolve::output::Output;
use crate::resolve::project::Project;

fn target(format: Format) -> &'static dyn Target {
    match format {
        Format::Rust => &rust::Rust,
        Format::C => &c::C,
        Format::Lvgl => &lvgl::Lvgl,
        Format::PixelRoot32 => &pixelroot32::PixelRoot32,
        Format::Bin => &bin::Bin,
    }
}

pub(crate) struct EncodedOutput<'a> {
    job: Job<'a>,
    target: &'static dyn Target,
    /// Those that it cannot hold have been reported, and are left out.
    pub groups: Vec<EncodedGroup<'a>>,
}

impl<'a> EncodedOutput<'a> {
    /// The project must have resolved without errors.
    pub fn new(project: &'a Project, output: &'a Output, diagnostics: &mut Diagnostics) -> Self {
        let job = Job::new(project, output);
        let target = target(*output.config.format);
        let mut groups: Vec<EncodedGroup<'a>> = Vec::new();
        for asset in job.assets() {
            match asset {
                Asset::Sprites(group) => {
                    let plan = target.plan(&job, group, diagnostics);
                    groups.extend(diagnostics.ok(plan.and_then(GroupPlan::encode)));
                }
            }
        }
        number_blocks(&mut groups, target.sharing(&job));
        Self { job, target, groups }
    }

    pub fn measure(&self) -> Measured<'a> {
        let groups = self.groups.iter().map(|group| self.group_size(group)).collect();
        let size = OutputSize { groups, themes: self.target.theme_bytes(&self.job) };
        Measured { output: self.job.output, size }
    }

    fn group_size(&self, encoded: &EncodedGroup<'a>) -> GroupSize<'a> {
        let sprites = encoded.by_sprite().map(|versions| {
            let frames: Bytes = versions.iter().map(Bytes::of_frames).sum();
            let tables = self.target.sprite_table_bytes(&self.job, encoded.group, versions);
            (versions[0].sprite, frames + Bytes::of_tables(tables))
        });
        GroupSize {
            group: encoded.group,
            bits_per_pixel: encoded.encoding.bits(),
            sprites: sprites.collect(),
            skins: self.target.skin_bytes(&self.job, encoded),
        }
    }

    fn into_folder(self, diagnostics: &mut Diagnostics) -> Option<Folder> {
        let files = self.target.files(&self.job, self.groups, diagnostics)?;
        Some(Folder { path: self.job.config().path.clone(), files })
    }
}

/// The files of these outputs. Outputs with one path share a folder.
pub(crate) fn folders(
    outputs: Vec<EncodedOutput<'_>>,
    diagnostics: &mut Diagnostics,
) -> Vec<Folder> {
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
