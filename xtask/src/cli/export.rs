//! Writes a palette to the file that `palette -o` or `extract -o` names.

use std::path::Path;

use gridsprite_compile::emit::palette_file::WRITERS;
use gridsprite_compile::output_file::seal;
use gridsprite_import::kind::extension;
use gridsprite_model::diagnostic::Diagnostic;
use gridsprite_model::palette::Palette;

use crate::write::guard::Guard;
use crate::write::named;

pub(super) fn export(palette: &Palette, out: &Path, guard: Guard<'_>) -> Result<(), Diagnostic> {
    let ending = extension(out);
    let (format, write) = WRITERS.iter().find(|(known, _)| *known == ending).unwrap_or(&WRITERS[0]);
    let text = write(palette);
    let comment = format!("# {}\n", seal::COMMENT);
    let text = match *format {
        "toml" => comment + &text,
        // GIMP wants its header first, so the seal takes the place of the empty comment after that.
        "gpl" => text.replacen("\n#\n", &format!("\n{comment}"), 1),
        // Aseprite takes any six hex digits in a `.hex` for a colour, even those of a comment.
        _ => text,
    };
    named::write(&guard.making_sources(), out, &seal::text(text))
}
