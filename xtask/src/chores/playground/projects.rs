//! Packs the projects that the playground offers: this repository's own, and each of `init`'s.

use std::path::Path;

use base64::prelude::{BASE64_STANDARD, Engine};
use clap::ValueEnum;
use gridsprite_compile::config::manifest::FILE_NAME;
use gridsprite_compile::pipeline;
use gridsprite_model::diagnostic::Diagnostic;
use gridsprite_model::source::path_name;
use serde_json::{Value, json};

use super::tree::Tree;
use crate::cli::init::templates::Template;
use crate::disk::{self, Disk};

struct Project {
    name: String,
    description: String,
    files: Tree,
}

/// Returns `projects.json`, which lists the projects, and a file in `projects` for each. The page
/// opens on the first.
pub(super) fn files(repository: &Path) -> Result<Tree, Diagnostic> {
    let mut projects = vec![chess(repository)?];
    projects.extend(Template::value_variants().iter().filter_map(|&it| template(it)));

    let list = projects.iter().map(|it| json!({ "name": it.name, "description": it.description }));
    let mut site =
        Tree::from([("projects.json".into(), Value::from_iter(list).to_string().into())]);
    for Project { name, files, .. } in projects {
        let files = files.into_iter().map(|(path, bytes)| (path, BASE64_STANDARD.encode(bytes)));
        site.insert(format!("projects/{name}.json"), Value::from_iter(files).to_string().into());
    }
    Ok(site)
}

fn chess(repository: &Path) -> Result<Project, Diagnostic> {
    let mut files = Tree::new();
    for path in pipeline::source_paths(&Disk::default(), &repository.join(FILE_NAME)) {
        if path.is_file() {
            let name = path_name(path.strip_prefix(repository).unwrap_or(&path));
            files.insert(name, disk::read(&path)?);
        }
    }
    let description = "A chess game's board, pieces and screens, in many themes".to_owned();
    Ok(Project { name: "chess".to_owned(), description, files })
}

/// Names and describes a template as `init --help` does.
fn template(template: Template) -> Option<Project> {
    let (listed, starter) = (template.to_possible_value()?, template.starter());
    Some(Project {
        name: listed.get_name().to_owned(),
        description: listed.get_help().map(ToString::to_string).unwrap_or_default(),
        files: starter.files().map(|&(path, bytes)| (path.to_owned(), bytes.to_vec())).collect(),
    })
}
