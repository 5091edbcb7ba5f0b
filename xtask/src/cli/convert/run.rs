//! Converts many inputs, and writes all their files or none.

use std::collections::{HashMap, HashSet};
use std::path::{Path, PathBuf};
use std::sync::atomic::{AtomicUsize, Ordering};

use gridsprite_compile::files::Files;
use gridsprite_compile::load::file;
use gridsprite_compile::pipeline::{self, Progress};
use gridsprite_model::diagnostic::{Code, Diagnostic, Diagnostics, count};
use gridsprite_model::source::{Span, path_name};
use gridsprite_review::convert::target::ConvertTarget;
use gridsprite_review::convert::{Conversion, Input, grid};

use super::shares::{self, Share};
use crate::write::batch::Batch;
use crate::write::guard::{Claim, Guard};
use crate::write::named;

pub(super) struct Run<'a> {
    /// Records what is read, for the guard.
    pub files: &'a dyn Files,
    pub conversion: &'a Conversion,
    pub out: &'a Path,
    pub is_folder: bool,
    pub guard: &'a Guard<'a>,
    pub progress: &'a dyn Progress,
}

/// The result of one input. Its files wait on disk, so that each thread holds one image at a time.
struct Staged<'a> {
    input: &'a Path,
    paths: Vec<PathBuf>,
    identifiers: Vec<String>,
    summary: String,
}

impl Run<'_> {
    /// Converts and writes every input, and describes what was written.
    pub fn convert<'i>(
        &self,
        inputs: &'i [Input],
        diagnostics: &mut Diagnostics,
    ) -> Option<String> {
        let folder =
            if self.is_folder { self.out } else { self.out.parent().unwrap_or(Path::new("")) };
        let mut batch = Batch::new(self.guard);
        diagnostics.ok(batch.create_folder(folder))?;

        let done = AtomicUsize::new(0);
        let host = self.files.host();
        let convert_share = |share: Share<'i>| {
            let mut batch = Batch::new(self.guard);
            let mut found = Diagnostics::default();
            let mut staged: Vec<Staged<'i>> = Vec::new();
            for input in share.inputs {
                self.progress.at("Reading", done.fetch_add(1, Ordering::Relaxed), inputs.len());
                staged.extend(self.stage(input, &mut batch, &mut found));
            }
            (share.pixels, batch, found, staged)
        };
        let shares = shares::split(self.files, inputs);
        let mut shares = host.map(shares, |share| share.pixels, convert_share);
        // The guard is asked only now, when every file that an input names has been read.
        let refusals =
            host.map(&mut shares, |(pixels, ..)| *pixels, |(_, batch, ..)| batch.ask_guard());
        let mut staged: Vec<Staged<'_>> = Vec::new();
        for (_, their_batch, found, theirs) in shares {
            batch.append(their_batch);
            diagnostics.extend(found.iter().cloned());
            staged.extend(theirs);
        }
        diagnostics.extend(refusals.into_iter().flatten());

        diagnostics
            .ok(refuse_shared_paths(&staged).and_then(|()| refuse_shared_identifiers(&staged)));
        if diagnostics.errors() > 0 {
            return None;
        }
        diagnostics.ok(batch.commit())?;
        Some(self.describe(&staged))
    }

    fn stage<'i>(
        &self,
        input: &'i Input,
        batch: &mut Batch<'_>,
        found: &mut Diagnostics,
    ) -> Option<Staged<'i>> {
        // One input's errors must not keep the next from being looked at.
        let mut diagnostics = Diagnostics::default();
        let out = self.out_path(input);
        let converted = self.conversion.run(self.files, input, &out, &mut diagnostics);
        found.extend(diagnostics.iter().cloned());
        let converted = converted?;

        let is_grid = matches!(self.conversion.target, ConvertTarget::Grid);
        let untouched =
            if is_grid { untouched_grid_files(self.files.unrecorded(), &out) } else { Vec::new() };
        let mut paths: Vec<PathBuf> = Vec::new();
        for (path, bytes) in converted.files {
            let staged = if is_grid {
                batch.replace(&path, &bytes, Claim::ours_if(untouched.contains(&path)))
            } else {
                named::stage(batch, &path, &bytes)
            };
            found.ok(staged);
            paths.push(path);
        }
        Some(Staged {
            input: input.path(),
            paths,
            identifiers: converted.identifiers,
            summary: converted.summary,
        })
    }

    fn out_path(&self, input: &Input) -> PathBuf {
        if !self.is_folder {
            return self.out.to_owned();
        }
        self.out.join(format!("{}.{}", input.name, self.conversion.target.extension()))
    }

    fn describe(&self, staged: &[Staged<'_>]) -> String {
        if let [only] = staged {
            let names: Vec<String> = only.paths.iter().map(|path| path_name(path)).collect();
            return format!("{} ({})", names.join(", "), only.summary);
        }
        let files: usize = staged.iter().map(|each| each.paths.len()).sum();
        format!("{} in {}", count(files, "file"), path_name(self.out))
    }
}

/// Finds the files of an earlier conversion to grids that nobody has edited since.
///
/// Grids are art, so they carry no seal of their own. The manifest beside them has their checksums.
fn untouched_grid_files(files: &dyn Files, out: &Path) -> Vec<PathBuf> {
    let path = grid::manifest_path(out);
    let Ok(manifest) = file::read_text(files, &path) else { return Vec::new() };
    let lines: HashSet<&str> = manifest.text.lines().collect();
    let mut paths = pipeline::source_paths(files, &path);
    paths.retain(|path| {
        files.read(path).is_ok_and(|bytes| lines.contains(&*grid::checksum_line(path, &bytes)))
    });
    paths
}

fn refuse_shared_paths(staged: &[Staged<'_>]) -> Result<(), Diagnostic> {
    let mut names: HashSet<String> = HashSet::new();
    for path in staged.iter().flat_map(|each| &each.paths) {
        // Some file systems ignore letter case.
        if !names.insert(path.to_string_lossy().to_lowercase()) {
            let message = format!("`{}` would be written twice", path_name(path));
            return Err(Diagnostic::error(Code::Overwrite, &Span::file(path), message)
                .help("rename one of the inputs or tags"));
        }
    }
    Ok(())
}

/// Refuses two files that define one name, since files that are converted together usually go into
/// one program.
fn refuse_shared_identifiers(staged: &[Staged<'_>]) -> Result<(), Diagnostic> {
    let mut owners: HashMap<&str, &Path> = HashMap::new();
    for each in staged {
        let shared =
            each.identifiers.iter().filter_map(|name| Some((name, owners.get(name.as_str())?)));
        if let Some((identifier, earlier)) = shared.min() {
            let (first, second) = (path_name(earlier), path_name(each.input));
            let message = format!("`{first}` and `{second}` would both define `{identifier}`");
            return Err(Diagnostic::error(Code::Duplicate, &Span::file(each.input), message)
                .help("rename one of them; in C, only letters and digits tell names apart"));
        }
        owners.extend(each.identifiers.iter().map(|name| (name.as_str(), each.input)));
    }
    Ok(())
}
