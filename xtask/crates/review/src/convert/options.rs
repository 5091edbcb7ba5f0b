//! Collects the flags that were given, and turns them into the tables of a manifest.
//!
//! Each value remembers its flag, so an error about a key names the flag that set it.

use std::path::{Path, PathBuf};

use gridsprite_compile::config::font::FontConfig;
use gridsprite_compile::config::format::FontSupport;
use gridsprite_compile::config::group::GroupConfig;
use gridsprite_compile::config::manifest::Manifest;
use gridsprite_compile::config::map::MapConfig;
use gridsprite_compile::config::output::{FontFormat, OutputConfig, is_on};
use gridsprite_compile::emit::formats;
use gridsprite_import::font::FontKind;
use gridsprite_import::kind::extension;
use gridsprite_model::compress::Compress;
use gridsprite_model::depth::{ColorDepth, Depth};
use gridsprite_model::diagnostic::{Code, Diagnostic, count};
use gridsprite_model::display::Display;
use gridsprite_model::name::Name;
use gridsprite_model::source::{Span, Spanned};
use gridsprite_model::value::List;
use gridsprite_model::value::flag::Section;
use gridsprite_model::value::table::KeyTable;

use super::flags::{Flag, Owner};
use super::font_file::FontFile;
use super::target::ConvertTarget;

/// The flags of one conversion. The tables here hold only what was typed: the methods that take a
/// [`ConvertTarget`] add what that target implies.
pub struct ConvertOptions {
    group: GroupConfig,
    map: MapConfig,
    manifest: Manifest,
    font: FontConfig,
    output: OutputConfig,
    /// The error for a value that a font takes and an image does not.
    only_for_fonts: Option<Diagnostic>,
    pub(super) given: Vec<(&'static Flag, Vec<String>)>,
}

impl Default for ConvertOptions {
    fn default() -> Self {
        let input = Name::argument("INPUT", "");
        let out = Span::argument("--out", "").with(PathBuf::new());
        Self {
            group: GroupConfig::default(),
            map: MapConfig::new(input.clone(), List(Vec::new())),
            manifest: Manifest::default(),
            font: FontConfig::new(input.clone(), input),
            output: OutputConfig::new(Name::argument("--format", ""), out),
            only_for_fonts: None,
            given: Vec::new(),
        }
    }
}

impl ConvertOptions {
    /// Sets a flag, or says what was expected. A switch has no values, and a list has one for each
    /// of its items.
    pub fn set(&mut self, flag: &'static Flag, values: Vec<String>) -> Result<(), String> {
        let argument = flag.argument(&values);
        match flag.owner {
            Owner::Group => match self.group.set_flag(flag.key, argument) {
                Err(expected) if flag.suits_a_font(argument) => {
                    let message = format!("for an image, {expected}");
                    self.only_for_fonts =
                        Some(Diagnostic::error(Code::Value, &argument.span(), message));
                }
                other => other?,
            },
            Owner::Map => self.map.set_flag(flag.key, argument)?,
            Owner::Manifest => self.manifest.set_flag(flag.key, argument)?,
            Owner::Font => self.font.set_flag(flag.key, argument)?,
            Owner::Output => self.output.set_flag(flag.key, argument)?,
        }
        self.given.push((flag, values));
        Ok(())
    }

    /// Returns `--palette`. The caller finds that palette, since it may be a project's.
    pub fn palette(&self) -> Option<&Name> {
        self.group.palette.as_ref()
    }

    /// Returns true if `--binary` is given.
    pub fn is_binary(&self) -> bool {
        is_on(&self.output.binary)
    }

    /// Returns true if an input is read as a font, because of its extension or `--glyphs`.
    pub fn is_font(&self, input: &Path) -> bool {
        self.font.glyphs.is_some() || FontKind::from_extension(input).is_some()
    }

    /// Returns `--display`, whose default for a console is that console's.
    pub(super) fn display(&self, target: ConvertTarget) -> Display {
        let console = target.format().and_then(|format| format.consoles.first());
        self.manifest.display.or(console.map(|console| console.display)).unwrap_or_default()
    }

    pub(super) fn bpp(&self) -> Option<&Spanned<ColorDepth>> {
        self.group.bpp.as_ref()
    }

    /// Returns the `[[sprites]]` table for an image.
    pub(super) fn group(&self, target: ConvertTarget) -> GroupConfig {
        let mut group = self.group.clone();
        let bakes_by_default = self.bakes_by_default(target);
        if bakes_by_default {
            // Baked pixels have the display's depth, however many colours the image has.
            group.bpp = group.bpp.filter(|bpp| bpp.is_full_color());
        }
        let is_baked = bakes_by_default || is_on(&self.output.bake);
        group.has_own_colors = true;
        group.keeps_colors = target.is_for_a_console();
        group.skips_tags = !target.file().holds_tags;
        group.must_keep_slots = target.is_bare_pixels() && !is_baked;
        group.outputs_blend = self.display(target).can_blend() && self.blends(target);
        group
    }

    /// Returns the `[[maps]]` table for a picture that may be a background, or `None` if the target
    /// and the flags say that it is sprites.
    pub(super) fn map(&self, target: ConvertTarget) -> Result<Option<MapConfig>, Diagnostic> {
        // A console has its own size of tile, so there `--cell` cuts sprites, or else a tileset.
        let makes_sprites = |flag: &Flag| match flag.key.name {
            "cell" => target.is_for_a_console() && self.map.tileset.is_none(),
            "sizes" | "pivot" | "object_size" | "tags" => true,
            _ => matches!(flag.info.section, Section::Cut | Section::Timing),
        };
        let (of_sprites, of_map) =
            (self.first_given(makes_sprites), self.first_given(Flag::is_for_backgrounds));
        if let Some(span) = &of_map {
            let cause = match &of_sprites {
                _ if !target.holds_backgrounds() => {
                    format!("a `{}` file holds none", target.name())
                }
                Some(other) => format!("`{}` makes sprites", other.source.name),
                None => String::new(),
            };
            if !cause.is_empty() {
                let message = format!("`{}` is for a background, and {cause}", span.source.name);
                return Err(Diagnostic::error(Code::Value, span, message));
            }
        } else if of_sprites.is_some() || !target.is_for_a_console() {
            return Ok(None);
        }
        let mut group = self.group(target);
        let mut map = self.map.clone();
        (map.cell, group.skips_tags) = (group.cell.take(), true);
        (map.console, map.outputs_blend) =
            (target.console(self.display(target)), group.outputs_blend);
        Ok(Some(map.with_tile_keys(group)))
    }

    /// Returns true if a flag that is only for a background is given.
    pub(super) fn asks_for_a_background(&self) -> bool {
        self.first_given(Flag::is_for_backgrounds).is_some()
    }

    /// Returns the `[[fonts]]` table for a font, with its name and its file left to fill in.
    pub(super) fn font(&self, target: ConvertTarget) -> Result<FontConfig, Diagnostic> {
        if let Some(span) = self.first_given(|flag| !flag.is_for_fonts()) {
            let message = format!("`{}` has no meaning for a font", span.source.name);
            return Err(Diagnostic::error(Code::Value, &span, message));
        }
        let mut font = self.font.clone();
        // A flag that images take too was parsed as a group's key. A font's may allow less.
        for (flag, values) in &self.given {
            let Some(key) = flag.font_key() else { continue };
            let argument = flag.argument(values);
            font.set_flag(key, argument).map_err(|expected| {
                let message = match key.name {
                    "bpp" => "a font has 1, 2, 4 or 8 bits a pixel".to_owned(),
                    "spacing" => "a font's spacing is at most 127".to_owned(),
                    _ => format!("for a font, {expected}"),
                };
                Diagnostic::error(Code::Value, &argument.span(), message)
            })?;
        }
        // A project keeps such kerning, for its previews and its other outputs. Here it has no use.
        let holds_kerning =
            target.fonts() == FontSupport::Full || self.output.font_format() == FontFormat::Buffer;
        if !holds_kerning && font.kerning.is_none() {
            font.kerning = Some(Span::argument("--kerning", "false").with(false));
        }
        // VLW spends a byte on each pixel, however few levels the glyphs have.
        if self.writes_vlw(target) && font.bpp.is_none() {
            font.bpp = Some(Span::argument("--bpp", "8").with(Depth::Eight));
        }
        Ok(font)
    }

    /// Returns true if a font becomes VLW, either as a file or as an array in C.
    pub(super) fn writes_vlw(&self, target: ConvertTarget) -> bool {
        matches!(target, ConvertTarget::FontFile(FontFile::Vlw))
            || self.output.font_format() == FontFormat::Vlw
    }

    /// Returns the `[[outputs]]` table. A target that has no output gets the default format, by
    /// which the flags of other formats are refused.
    pub(super) fn output(&self, target: ConvertTarget) -> OutputConfig {
        let format = target.format().unwrap_or_else(|| formats().default_format());
        let mut output = self.output.clone();
        output.format = Span::argument("--format", target.name()).with(format.name.to_owned());
        if format.convert.has_own_depth {
            output.bpp = self.bpp().cloned();
        }
        if let ConvertTarget::BinaryOutput(_) = target {
            output.binary = Some(Span::argument("--binary", "").with(true));
        }
        output.is_standalone = true;
        output.bakes_by_default = self.bakes_by_default(target);
        output
    }

    /// Returns true if the target draws soft alpha through its usual calls.
    fn blends(&self, target: ConvertTarget) -> bool {
        match target.format() {
            Some(format) => format.soft_alpha.is_blended_at(self.bpp().map(|bpp| bpp.value)),
            None => matches!(target, ConvertTarget::Picture),
        }
    }

    /// Returns true if pixels are baked without `--bake`. Whoever names a panel expects that
    /// panel's own values, unless `--no-bake` or another full-colour `--bpp` says otherwise.
    fn bakes_by_default(&self, target: ConvertTarget) -> bool {
        let display = self.display(target);
        let is_refused = self.output.bake.as_deref() == Some(&false);
        let asks_for_other_colors =
            self.bpp().is_some_and(|bpp| bpp.is_full_color() && bpp.bits() != display.bits());
        target.takes_key("bake")
            && display != Display::RGB565
            && !is_refused
            && !asks_for_other_colors
    }

    /// Returns the span of the first flag that was given and passes a test.
    fn first_given(&self, test: impl Fn(&Flag) -> bool) -> Option<Span> {
        let (flag, _) = self.given.iter().find(|(flag, _)| test(flag))?;
        Some(flag.argument(&[]).span())
    }

    /// Refuses a flag that is only for fonts, when the input is an image.
    pub(super) fn check_no_font_flags(&self) -> Result<(), Diagnostic> {
        let Some(span) = self.first_given(|flag| !flag.is_for_images()) else {
            return self.only_for_fonts.clone().map_or(Ok(()), Err);
        };
        let message = format!("`{}` is for fonts", span.source.name);
        Err(Diagnostic::error(Code::Value, &span, message)
            .help("`--resize` sizes an image, and `--glyphs` makes a font of a grid or a picture"))
    }

    /// Refuses a `--bpp` that baking would overrule.
    pub(super) fn check_baked_depth(&self, target: ConvertTarget) -> Result<(), Diagnostic> {
        let display = self.display(target);
        let Some(bpp) = self.bpp() else { return Ok(()) };
        if !self.bakes_by_default(target) || bpp.bits() == display.bits() {
            return Ok(());
        }
        let bits = count(display.bits().into(), "bit");
        let message = format!("a pixel of {} has {bits}, and `--bpp` asks for {bpp}", display.name);
        Err(Diagnostic::error(Code::Value, &bpp.span, message)
            .help("remove `--bpp`; or for indices into the image's palette, add `--no-bake`"))
    }

    /// Says what is wrong with the extension of the file that is asked for, if a console writes none
    /// that has it.
    pub fn misnamed(&self, target: ConvertTarget, out: &Path) -> Option<String> {
        let console = target.console(self.display(target))?;
        let bits = self.bpp().map_or(console.depths[0].bits(), |bpp| bpp.bits());
        let is_known = [&format!("{bits}bpp"), "h", "png"].contains(&extension(out).as_str());
        (!is_known).then(|| {
            format!(
                "for tiles of {bits} bits, `--out` is a folder, or ends in .{bits}bpp, .h or .png"
            )
        })
    }

    /// Refuses a `--bpp` that a console's tiles cannot have.
    pub(super) fn check_console_depth(&self, target: ConvertTarget) -> Result<(), Diagnostic> {
        let (Some(console), Some(bpp)) = (target.console(self.display(target)), self.bpp()) else {
            return Ok(());
        };
        // No console has one bit, so a depth of several bytes gets the same message.
        console
            .depth(Some(&bpp.span.with(Depth::from_bits(bpp.bits()).unwrap_or(Depth::One))))
            .map(drop)
    }

    pub(super) fn check_display(&self, target: ConvertTarget) -> Result<(), Diagnostic> {
        let display = self.display(target);
        if let Some(format) = target.format() {
            let checked = self.output(target).check_display(format, display);
            return checked.map_err(|error| error.at(&Span::argument("--display", display.name)));
        }
        if !matches!(target, ConvertTarget::Grid) || display == Display::default() {
            return Ok(());
        }
        let message = "a grid keeps its colours, so it cannot take `--display`";
        Err(Diagnostic::error(Code::Value, &Span::argument("--display", display.name), message))
    }

    pub(super) fn check_compress(&self, target: ConvertTarget) -> Result<(), Diagnostic> {
        if let Some(deltas) = self.group.deltas.as_ref().filter(|_| target.format().is_none()) {
            let message =
                format!("a `{}` file has no player, so it cannot take `--deltas`", target.name());
            let error = Diagnostic::error(Code::Value, &deltas.span, message);
            return Err(error.help("write a `.rs`, `.h` or `.bin` file"));
        }
        let Some(compress) = &self.group.compress else { return Ok(()) };
        // A picture can show what a JPEG decodes to.
        let is_previewed =
            compress.value == Compress::Jpeg && matches!(target, ConvertTarget::Picture);
        if compress.value == Compress::None || target.format().is_some() || is_previewed {
            return Ok(());
        }
        let message = format!("a `{}` file cannot take `--compress`", target.name());
        Err(Diagnostic::error(Code::Value, &compress.span, message))
    }
}
