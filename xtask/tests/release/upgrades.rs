//! The changelog's upgrade steps. Each brings a released result back where a default has changed.

use crate::folder::Files;

/// A table of command lines, some of its cases, and the flags that those need.
const FLAGS: &[(&str, &[&str], &str)] = &[];

/// A manifest under `projects/`, a line of it, and the key that is needed after that line.
const KEYS: &[(&str, &str, &str)] = &[];

/// Gives the flags to add to a released command line.
pub fn flags(table: &str, case: &str) -> impl Iterator<Item = &'static str> {
    let steps = FLAGS.iter().filter(move |step| step.0 == table && step.1.contains(&case));
    steps.flat_map(|(_, _, flags)| flags.split(' '))
}

/// Adds the keys that released manifests need.
pub fn add_keys(projects: &mut Files) {
    for (name, line, key) in KEYS {
        if let Some(bytes) = projects.get_mut(*name) {
            let manifest = str::from_utf8(bytes).unwrap();
            assert!(manifest.contains(line), "{name} lacks `{line}`");
            *bytes = manifest.replace(line, &format!("{line}\n{key}")).into_bytes();
        }
    }
}
