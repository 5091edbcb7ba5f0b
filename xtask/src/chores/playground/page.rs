//! Gathers the page: the studio's own files, with the playground's laid over them.

use std::path::Path;

use gridsprite_model::diagnostic::Diagnostic;

use super::tree::{self, Tree};

pub(super) const INDEX: &str = "index.html";
/// The page's scripts name this from the page's own address.
const ICON: &str = "icon.svg";

/// A static host may send no headers of ours, so the policy is in the page.
const POLICY: &str = "default-src 'self'; script-src 'self' 'wasm-unsafe-eval'; \
                      img-src 'self' data:; base-uri 'none'; form-action 'none'";
const CHARSET: &str = r#"<meta charset="utf-8">"#;
const SCRIPT: &str = "<script ";

pub(super) fn files(repository: &Path) -> Result<Tree, Diagnostic> {
    let mut files = tree::read_served(&repository.join("xtask/studio/page"))?;
    files.extend(tree::read_served(&repository.join("xtask/playground/page"))?);
    let worker = tree::read_served(&repository.join("xtask/playground/worker"))?;
    files.extend(tree::under("worker", worker));
    Ok(files)
}

/// Takes out the files that have fixed addresses, and points them at the deployment.
pub(super) fn take_entrance(files: &mut Tree, deployment: &str) -> Tree {
    let [index, icon] = [INDEX, ICON].map(|name| files.remove(name).unwrap_or_default());
    let policy = format!(r#"<meta http-equiv="Content-Security-Policy" content="{POLICY}">"#);
    let styles = r#"<link rel="stylesheet" href="styles/playground.css">"#;
    let index = String::from_utf8_lossy(&index)
        .replacen(CHARSET, &format!("{CHARSET}\n    {policy}"), 1)
        .replacen(SCRIPT, &format!("{styles}\n    {SCRIPT}"), 1)
        .replace(r#"href="styles/"#, &format!(r#"href="{deployment}/styles/"#))
        .replace(r#"src=""#, &format!(r#"src="{deployment}/"#));
    Tree::from([(INDEX.to_owned(), index.into_bytes()), (ICON.to_owned(), icon)])
}
