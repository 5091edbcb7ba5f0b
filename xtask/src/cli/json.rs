//! The little JSON that commands print. serde_json would add seconds to every user's first build.

// Every string that TOML's escapes give is JSON too.
pub(super) use crate::emit::palette_file::quoted as string;

/// Of values that are JSON already.
pub(super) fn array(items: impl Iterator<Item = String>) -> String {
    format!("[{}]", items.collect::<Vec<String>>().join(","))
}

/// Likewise.
pub(super) fn object(members: impl IntoIterator<Item = (&'static str, String)>) -> String {
    let members = members.into_iter().map(|(key, value)| format!("{}:{value}", string(key)));
    format!("{{{}}}", members.collect::<Vec<String>>().join(","))
}
