//! Reads the JSON that Material Theme Builder exports.
//!
//! Each colour is a token under its path, such as `schemes.dark.primary` or `palettes.neutral.90`.
//! Each scheme is also a mode, in which its roles need no path.

use std::sync::Arc;

use gridsprite_model::diagnostic::Diagnostic;
use gridsprite_model::name::Name;

use super::file::{Condition, Definition, TokenFile, Written};
use super::json::Json;
use super::w3c::join;
use crate::excerpt::excerpt;

/// Checks for a scheme that has a primary colour.
pub(super) fn is_export(root: &Json) -> bool {
    let Ok(Some(schemes)) = root.member("schemes") else { return false };
    let has_primary = |scheme: &Json| matches!(scheme.member("primary"), Ok(Some(color)) if color.string().is_some());
    schemes.members().is_ok_and(|schemes| schemes.0.iter().any(|(_, scheme)| has_primary(scheme)))
}

pub(super) fn read(root: &Json) -> Result<TokenFile, Diagnostic> {
    let mut file = TokenFile::default();
    for (key, part) in root.members()?.0 {
        match key.as_str() {
            "seed" => file.define(key, color(&part)?)?,
            "coreColors" => add_colors(&mut file, &key, &part)?,
            "extendedColors" => add_extended_colors(&mut file, &part)?,
            "schemes" | "palettes" => {
                for (name, table) in part.members()?.0 {
                    add_colors(&mut file, &join(&key, &excerpt(&name)), &table)?;
                    if key.value == "schemes" {
                        add_mode(&mut file, &name, &table)?;
                    }
                }
            }
            // The rest describes the export, and its fonts.
            _ => {}
        }
    }
    Ok(file)
}

fn color(value: &Json) -> Result<Written, Diagnostic> {
    value.string().map(Written::Color).ok_or_else(|| value.expected("a colour in quotes"))
}

fn add_colors(file: &mut TokenFile, path: &str, table: &Json) -> Result<(), Diagnostic> {
    for (name, value) in table.members()?.0 {
        file.define(name.map(|name| join(path, &name)), color(&value)?)?;
    }
    Ok(())
}

/// Adds the designer's own colours, as they were picked. The file has no harmonised ones.
fn add_extended_colors(file: &mut TokenFile, list: &Json) -> Result<(), Diagnostic> {
    for entry in list.items().ok_or_else(|| list.expected("a list"))? {
        let (Some(name), Some(value)) = (entry.member("name")?, entry.member("color")?) else {
            return Err(entry.expected("a `name` and a `color`"));
        };
        let name = name.required_string()?.map(|name| join("extendedColors", &name));
        file.define(name, color(&value)?)?;
    }
    Ok(())
}

fn add_mode(file: &mut TokenFile, mode: &Name, scheme: &Json) -> Result<(), Diagnostic> {
    let condition = Arc::new(Condition::in_mode(mode));
    file.modes.extend(condition.modes.iter().cloned());
    for (role, value) in scheme.members()?.0 {
        let definition = Definition::new(color(&value)?, Arc::clone(&condition));
        file.tokens.entry(role.value).or_default().push(definition);
    }
    Ok(())
}
