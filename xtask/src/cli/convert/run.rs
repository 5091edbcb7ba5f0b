//! Converts many inputs, and writes all their files or none.

use std::collections::{HashMap, HashSet};
use std::path::{Path, PathBuf};
use std::sync::atomic::{AtomicUsize, Ordering};

use gridsprite_compile::progress::Progress;
use gridsprite_model::diagnostic::{Code, Diagnostic, Diagnostics, count};
use gridsprite_model::source::{Span, path_name};

use crate::cli::parallel::in_parallel;
use crate::convert::Conversion;
use crate::convert::target::Target;
use crate::write::batch::Batch;
use crate::write::guard::{Claim, Guard};
use crate::write::named;

pub(super) struct Run<'a> {
    pub conversion: &'a Conversion,
    pub out: &'a Path,
    pub is_folder: bool,
    pub guard: &'a Guard,
    pub meter: &'a dyn Progress,
}

/// What came of one input. Its files wait on disk, so memory holds one image a thread.
struct Staged<'a> {
    input: &'a Path,
    paths: Vec<PathBuf>,
    identifiers: Vec<String>,
    summary: String,
}

impl Run<'_> {
    /// Gives what was written, in words.
    pub fn convert(&self, inputs: &[PathBuf], diagnostics: &mut Diagnostics) -> Option<String> {
        let folder =
            if self.is_folder { self.out } else { self.out.parent().unwrap_or(Path::new("")) };
        let mut batch = Batch::new(self.guard);
        diagnostics.ok(batch.create_folder(folder))?;

        let done = AtomicUsize::new(0);
        let shares = in_parallel(inputs, |share| {
            let mut batch = Batch::new(self.guard);
            let mut found = Diagnostics::default();
            let mut staged: Vec<Staged<'_>> = Vec::new();
            for input in share {
                self.meter.at("Reading", done.fetch_add(1, Ordering::Relaxed), inputs.len());
                staged.extend(self.stage(input, &mut batch, &mut found));
            }
            found.extend(batch.vet());
            (batch, found, staged)
        });
        let mut staged: Vec<Staged<'_>> = Vec::new();
        for (their_batch, found, theirs) in shares {
            batch.append(their_batch);
            diagnostics.extend(found.iter().cloned());
            staged.extend(theirs);
        }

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
        input: &'i Path,
        batch: &mut Batch<'_>,
        found: &mut Diagnostics,
    ) -> Option<Staged<'i>> {
        // One input's errors must not keep the next from being looked at.
        let mut diagnostics = Diagnostics::default();
        let converted = self.conversion.run(input, &self.out_path(input), &mut diagnostics);
        found.extend(diagnostics.iter().cloned());
        let converted = converted?;

        let mut paths: Vec<PathBuf> = Vec::new();
        for (path, bytes) in converted.files {
            let staged = if self.conversion.target == Target::Txt {
                batch.replace(&path, &bytes, Claim::ours_if(converted.untouched.contains(&path)))
            } else {
                named::stage(batch, &path, &bytes)
            };
            found.ok(staged);
            paths.push(path);
        }
        Some(Staged {
            input,
            paths,
            identifiers: converted.identifiers,
            summary: converted.summary,
        })
    }

    fn out_path(&self, input: &Path) -> PathBuf {
        if !self.is_folder {
            return self.out.to_owned();
        }
        let mut name = input.file_stem().unwrap_or_default().to_owned();
        name.push(format!(".{}", self.conversion.target.extension()));
        self.out.join(name)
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

fn refuse_shared_paths(staged: &[Staged<'_>]) -> Result<(), Diagnostic> {
    let mut names: HashSet<String> = HashSet::new();
    for path in staged.iter().flat_map(|each| &each.paths) {
        // Letter case does not part two names on every file system.
        if !names.insert(path.to_string_lossy().to_lowercase()) {
            let message = format!("`{}` would be written twice", path_name(path));
            return Err(Diagnostic::error(Code::Overwrite, &Span::file(path), message)
                .help("rename one of the inputs or tags"));
        }
    }
    Ok(())
}

/// Files that are converted together go into one program.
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
