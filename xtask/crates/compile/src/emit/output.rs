//! Takes an output through its steps: plan, encode, measure, and write its files into a folder.

use std::path::{Component, Path, PathBuf};

use gridsprite_model::asset::{Asset, SpriteGroup};
use gridsprite_model::diagnostic::{Code, Diagnostic, Diagnostics};
use gridsprite_model::encode::group::{EncodedGroup, GroupPlan};
use gridsprite_model::encode::size::{ByteCounts, OutputSize};
use gridsprite_model::font::Font;
use gridsprite_model::strings::StringTable;

use super::context::OutputContext;
use super::limit::OutputTally;
use super::target::{Target, group_sizes};
use super::{compression, movies, target_of, tile_plan};
use crate::measure::Measured;
use crate::output_file::Folder;
use crate::resolve::output::Output;
use crate::resolve::project::Project;

/// An output that has chosen an encoding for each asset, but has encoded no frame yet.
pub(crate) struct PlannedOutput<'a> {
    context: OutputContext<'a>,
    target: &'static dyn Target,
    /// A plan for each group, except those that the format cannot hold, which have been reported.
    plans: Vec<GroupPlan<'a>>,
    fonts: Vec<(&'a Font, ByteCounts)>,
    strings: Vec<(&'a StringTable, ByteCounts)>,
}

pub struct EncodedOutput<'a> {
    context: OutputContext<'a>,
    target: &'static dyn Target,
    pub groups: Vec<EncodedGroup<'a>>,
    fonts: Vec<(&'a Font, ByteCounts)>,
    strings: Vec<(&'a StringTable, ByteCounts)>,
}

impl<'a> PlannedOutput<'a> {
    /// Plans an output. The project must have resolved without errors.
    pub fn new(project: &'a Project, output: &'a Output, diagnostics: &mut Diagnostics) -> Self {
        let target = target_of(output);
        let context =
            OutputContext::new(project, output, target.consumer(output), target.features());
        let mut plans: Vec<GroupPlan<'a>> = Vec::new();
        let mut fonts: Vec<(&'a Font, ByteCounts)> = Vec::new();
        let mut strings: Vec<(&'a StringTable, ByteCounts)> = Vec::new();
        for asset in context.assets() {
            let planned = match asset {
                Asset::Sprites(group) => {
                    let plan = target.plan(&context, group, diagnostics);
                    plan.and_then(|plan| movies::check(&context, &plan).map(|()| plans.push(plan)))
                }
                Asset::Maps(group, maps) => {
                    target.plan_maps(&context, group, maps, diagnostics).map(|plan| {
                        diagnostics.extend(tile_plan::note_unsupported(&context, &plan, maps));
                        plans.push(plan);
                    })
                }
                Asset::Font(font) => {
                    target.font_bytes(&context, font).map(|bytes| fonts.push((font, bytes)))
                }
                Asset::Strings(its) => target
                    .string_bytes(&context, its)
                    .map(|bytes| strings.push((&its.table, bytes))),
            };
            diagnostics.ok(planned);
        }
        Self { context, target, plans, fonts, strings }
    }

    pub fn encode(self, diagnostics: &mut Diagnostics) -> EncodedOutput<'a> {
        let Self { context, target, plans, fonts, strings } = self;
        let mut groups: Vec<EncodedGroup<'a>> = Vec::new();
        for plan in plans {
            let asked = compression::asked_for(&context, plan.group).map(|asked| asked.value);
            let encoded = match movies::asked_for(&context, plan.group) {
                Some(_) => plan.encode_movies(asked.unwrap_or_default(), &context.project.host),
                None => plan.encode(asked.unwrap_or_default()),
            };
            groups.extend(diagnostics.ok(encoded));
        }
        compression::apply(&context, target, &mut groups, diagnostics);
        EncodedOutput { context, target, groups, fonts, strings }
    }

    /// Returns true if a group's frames will be smaller than they are plain.
    fn will_shrink(&self, group: &SpriteGroup) -> bool {
        let is_compressed = compression::asked_for(&self.context, group).is_some();
        is_compressed || movies::asked_for(&self.context, group).is_some()
    }

    /// Refuses the output if it is sure to be too large, before any frame is encoded. Frames that
    /// will shrink are only held plain for a while, so they do not add to the `tally`.
    fn check_limit(&self, tally: &mut OutputTally) -> Result<(), Diagnostic> {
        let context = &self.context;
        let text = self.fonts.iter().map(|it| it.1).chain(self.strings.iter().map(|it| it.1));
        tally.add(context, text.sum::<ByteCounts>().total() as u64, 0)?;
        let mut held = OutputTally::default();
        for plan in &self.plans {
            let will_shrink = self.will_shrink(plan.group);
            // Skins times themes times frames can be too many even to count, so this stops early.
            for bytes in plan.pixel_bytes() {
                if will_shrink {
                    held.add_to_compress(context, bytes)?;
                }
                tally.add(context, if will_shrink { 0 } else { bytes }, 1)?;
            }
        }
        Ok(())
    }
}

/// Encodes outputs. If they are too large together, it reports that and returns none, since a run
/// holds them all at once.
pub(crate) fn encode_all<'a>(
    planned: Vec<PlannedOutput<'a>>,
    diagnostics: &mut Diagnostics,
) -> Option<Vec<EncodedOutput<'a>>> {
    let mut least = OutputTally::default();
    diagnostics.ok(planned.iter().try_for_each(|output| output.check_limit(&mut least)))?;
    let mut tally = OutputTally::default();
    let mut outputs: Vec<EncodedOutput<'a>> = Vec::new();
    for plan in planned {
        let output = plan.encode(diagnostics);
        let frames = output.groups.iter().flat_map(EncodedGroup::frames).count();
        diagnostics.ok(tally.add(&output.context, output.pixel_bytes(), frames as u64))?;
        outputs.push(output);
    }
    Some(outputs)
}

impl<'a> EncodedOutput<'a> {
    pub fn measure(&self) -> Measured<'a> {
        let groups = group_sizes(&self.context, self.target, &self.groups);
        let size = OutputSize {
            groups,
            fonts: self.fonts.clone(),
            strings: self.strings.clone(),
            themes: self.target.theme_bytes(&self.context),
        };
        Measured { output: self.context.output, size }
    }

    /// Returns the bytes that its frames and movies take as they are stored.
    fn pixel_bytes(&self) -> u64 {
        let sprites = self.groups.iter().flat_map(|group| &group.sprites);
        let movies = self.groups.iter().flat_map(|group| &group.movies);
        let frames: ByteCounts = sprites.map(ByteCounts::of_frames).sum();
        (frames.total() + movies.map(|version| version.movie.bytes.len()).sum::<usize>()) as u64
    }

    fn into_folder(self, diagnostics: &mut Diagnostics) -> Option<Folder> {
        let files = self.target.files(&self.context, self.groups, diagnostics)?;
        Some(Folder { path: self.context.config().path.clone(), files })
    }
}

/// Writes the files of these outputs. Outputs with the same path share a folder.
pub fn folders(outputs: Vec<EncodedOutput<'_>>, diagnostics: &mut Diagnostics) -> Vec<Folder> {
    let mut folders: Vec<Folder> = Vec::new();
    for output in outputs {
        let shared_file = output.target.shared_file();
        let Some(new) = output.into_folder(diagnostics) else { continue };
        match folders.iter_mut().find(|folder| normalized(&folder.path) == normalized(&new.path)) {
            Some(folder) => merge(folder, new, shared_file, diagnostics),
            None => folders.push(new),
        }
    }
    folders
}

/// Adds an output's files to a folder that another output writes to. Two files of one name are an
/// error, unless that name is `shared_file`.
fn merge(
    folder: &mut Folder,
    new: Folder,
    shared_file: Option<&str>,
    diagnostics: &mut Diagnostics,
) {
    for file in new.files {
        if folder.files.iter().any(|earlier| earlier.name.eq_ignore_ascii_case(&file.name)) {
            if shared_file == Some(&file.name) {
                continue;
            }
            let message = format!("two outputs write `{}` in one folder", file.name);
            diagnostics.push(
                Diagnostic::error(Code::Duplicate, &new.path.span, message)
                    .also(&folder.path.span, "the other output")
                    .help("give one of them another `path`"),
            );
        }
        folder.files.push(file);
    }
}

/// Removes `.` and `..` from a path, so that two spellings of a folder compare equal.
fn normalized(path: &Path) -> PathBuf {
    let mut normalized = PathBuf::new();
    for component in path.components() {
        match component {
            Component::CurDir => {}
            Component::ParentDir if normalized.file_name().is_some() => {
                normalized.pop();
            }
            other => normalized.push(other),
        }
    }
    normalized
}
