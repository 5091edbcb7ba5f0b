//! Lists the tokens and groups of a file in the W3C Design Tokens Format, version 2025.10 or one of
//! its drafts.
//!
//! An object with `$value` is a token, and any other is a group. Of a group's properties, only
//! `$type`, `$extends` and `$ref` can change a colour.

use gridsprite_model::diagnostic::{Code, Diagnostic};
use gridsprite_model::name::Name;

use super::file::{Group, TokenFile, Written, no_tokens};
use super::json::{Json, Members};
use super::value::{Pointer, alias};
use crate::excerpt::excerpt;

/// The most groups that a token may be inside.
const MAX_DEPTH: usize = 32;
/// The most bytes in a token's path.
const MAX_PATH_BYTES: usize = 512;

const TOKEN_HELP: &str = "JSON must be an export of Material Theme Builder, or have W3C tokens such \
    as `\"red\": { \"$type\": \"color\", \"$value\": \"#FF0000\" }`";

pub(super) fn read(root: &Json) -> Result<TokenFile, Diagnostic> {
    let has_tokens =
        ["\"$value\"", "\"$ref\"", "\"$extends\""].map(|key| root.text().contains(key));
    if !has_tokens.contains(&true) {
        return Err(no_tokens(root.source(), TOKEN_HELP));
    }
    let mut file = TokenFile::default();
    add_group(&mut file, "", &root.members()?, 0)?;
    extend_by_pointers(&mut file)?;
    Ok(file)
}

/// Joins a group's path and the name of something in it.
pub(super) fn join(group: &str, name: &str) -> String {
    if group.is_empty() { name.to_owned() } else { format!("{group}.{name}") }
}

fn is_child(key: &str) -> bool {
    key == "$root" || !key.starts_with('$')
}

fn add_group(
    file: &mut TokenFile,
    path: &str,
    members: &Members,
    depth: usize,
) -> Result<(), Diagnostic> {
    let kind = members.get("$type").map(Json::required_string).transpose()?;
    let extends = members.get("$extends").or(members.get("$ref")).map(group_path).transpose()?;
    file.groups.insert(path.to_owned(), Group { kind, extends });

    for (key, child) in members.0.iter().filter(|(key, _)| is_child(key)) {
        let name = key.span.with(join(path, key));
        if depth == MAX_DEPTH || name.len() > MAX_PATH_BYTES {
            let message = format!(
                "a token's path has more than {MAX_DEPTH} names or {MAX_PATH_BYTES} bytes, which is the limit"
            );
            return Err(Diagnostic::error(Code::Limit, &key.span, message));
        }
        if !child.is_object() {
            return Err(child.expected("a token or a group").help(TOKEN_HELP));
        }
        let members = child.members()?;
        let is_bare_pointer =
            members.get("$ref").is_some() && !members.0.iter().any(|(key, _)| is_child(key));
        if members.get("$value").is_some() || is_bare_pointer {
            refuse_children(&name, &members)?;
            file.define(name, Written::W3c(child.clone()))?;
        } else {
            add_group(file, &name, &members, depth + 1)?;
        }
    }
    Ok(())
}

/// Refuses a token that has tokens inside it. Tools add other members, which do no harm.
fn refuse_children(token: &Name, members: &Members) -> Result<(), Diagnostic> {
    let holds_tokens = |(key, member): &&(Name, Json)| {
        // Style Dictionary keeps a copy of the token in `original`.
        is_child(key) && key.value != "original" && member.text().contains("\"$value\"")
    };
    let Some((key, _)) = members.0.iter().find(holds_tokens) else { return Ok(()) };
    let message = format!("`{token}` has a `$value`, so it cannot also hold `{}`", excerpt(key));
    Err(Diagnostic::error(Code::Value, &key.span, message)
        .help("move the `$value` into a token called `$root`"))
}

/// Reads the group that another extends, which is given as an alias or as a JSON pointer.
fn group_path(reference: &Json) -> Result<Name, Diagnostic> {
    let text = reference.member("$ref")?.as_ref().unwrap_or(reference).required_string()?;
    match alias(&text) {
        Some(path) => Ok(text.span.with(path.to_owned())),
        None => Ok(Pointer::parse(&text)?.token),
    }
}

/// Turns each object that is only a `$ref` to a group into a group that extends that one. Such an
/// object looks like a token until the file's groups are known.
fn extend_by_pointers(file: &mut TokenFile) -> Result<(), Diagnostic> {
    for name in &file.order {
        let Written::W3c(object) = &file.tokens[name.as_str()][0].written else { continue };
        let Some(pointer) = object.member("$ref")? else { continue };
        let target = group_path(&pointer).ok();
        if target.as_ref().is_some_and(|target| file.groups.contains_key(target.as_str())) {
            let kind = object.member("$type")?.and_then(|kind| kind.string());
            file.groups.insert(name.value.clone(), Group { kind, extends: target });
            file.tokens.remove(name.as_str());
        }
    }
    file.order.retain(|name| file.tokens.contains_key(name.as_str()));
    Ok(())
}
