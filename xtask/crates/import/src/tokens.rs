//! Reads design tokens, which are named colours that may be aliases of each other.
//!
//! Each format has a reader that lists a file's definitions in a [`TokenFile`], and leaves their
//! values as text. [`Tokens`] then looks names up in several files, and follows their aliases. So a
//! fault in a value is an error only if that token is used.

mod base16;
mod color;
mod css;
mod css_condition;
mod errors;
mod file;
mod groups;
mod json;
mod material;
mod resolver;
mod scope;
mod value;
mod w3c;

use std::path::Path;
use std::sync::Arc;

use gridsprite_model::diagnostic::{Code, Diagnostic};
use gridsprite_model::limits;
use gridsprite_model::palette::{SlotEntry, check_name};
use gridsprite_model::source::{Source, Span, path_name};
use gridsprite_model::text;

pub use self::color::Tokens;
pub use self::file::TokenFile;
use self::json::Json;
pub use self::value::alias;
use crate::kind::extension;

/// The largest token file. Its definitions take many times its size in memory.
const MAX_BYTES: usize = 8 << 20;

const PICK_HELP: &str = "to take only some of its colours, write a palette in TOML with the file \
    in `tokens`, and a slot such as `paper = \"{name.of.token}\"` for each";

#[derive(Clone, Copy)]
enum Syntax {
    Json,
    Css,
    Yaml,
}

impl Syntax {
    fn of_extension(extension: &str) -> Option<Self> {
        match extension {
            "json" | "tokens" => Some(Self::Json),
            "css" => Some(Self::Css),
            "yaml" | "yml" => Some(Self::Yaml),
            _ => None,
        }
    }
}

pub(crate) fn is_token_extension(extension: &str) -> bool {
    Syntax::of_extension(extension).is_some()
}

/// Reads a token file. Its extension gives its syntax.
pub fn read(path: &Path, bytes: &[u8]) -> Result<TokenFile, Diagnostic> {
    let (syntax, source) = decode(path, bytes)?;
    let file = match syntax {
        Syntax::Css => css::read(&source),
        Syntax::Yaml => base16::read(&source),
        Syntax::Json => match Json::parse(&source)? {
            root if material::is_export(&root) => material::read(&root),
            root => w3c::read(&root),
        },
    };
    Ok(TokenFile { path: path.to_owned(), ..file? })
}

fn decode(path: &Path, bytes: &[u8]) -> Result<(Syntax, Arc<Source>), Diagnostic> {
    let Some(syntax) = Syntax::of_extension(&extension(path)) else {
        let message = format!("`{}` is not a token file", path_name(path));
        return Err(Diagnostic::error(Code::Value, &Span::file(path), message).help(
            "a token file's name ends in .tokens, .json, .css, .yaml or .yml; \
             to start from another kind of palette file, name it in `extends`",
        ));
    };
    if bytes.len() > MAX_BYTES {
        let most = MAX_BYTES >> 20;
        let message =
            format!("the file has {} bytes, and the limit for tokens is {most} MiB", bytes.len());
        return Err(Diagnostic::error(Code::Limit, &Span::file(path), message));
    }
    Ok((syntax, text::decode(path, bytes)?))
}

/// Checks whether a file is meant as colour tokens. One with a mistake in it may still be, so that
/// reading it reports the mistake.
pub(crate) fn holds_colors(path: &Path, bytes: &[u8]) -> bool {
    let Ok((syntax, source)) = decode(path, bytes) else { return false };
    let is_in_format = match syntax {
        Syntax::Css => css::has_only_variables(&source),
        Syntax::Yaml => base16::is_scheme(&source),
        Syntax::Json => {
            source.text.contains("\"$value\"")
                || Json::parse(&source).is_ok_and(|root| material::is_export(&root))
        }
    };
    is_in_format && !slots(path, bytes).is_ok_and(|slots| slots.is_empty())
}

/// Makes a slot of each colour in a token file, in the order written and under its token's name.
pub(crate) fn slots(path: &Path, bytes: &[u8]) -> Result<Vec<SlotEntry>, Diagnostic> {
    let files = [Arc::new(read(path, bytes)?)];
    let colors = Tokens::new(&files, None)?.colors(limits::SLOTS);
    let slots = colors.map_err(|error| error.help(PICK_HELP))?.into_iter().map(|(token, color)| {
        let name = token.span.with(token.strip_suffix(".$root").unwrap_or(&token).to_owned());
        SlotEntry { name: check_name(&name).is_ok().then_some(name), ..SlotEntry::unnamed(color) }
    });
    Ok(slots.collect())
}
