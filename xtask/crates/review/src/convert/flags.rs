//! Lists the flags of `convert`, by gathering every key that is declared with `#[flag]`.
//!
//! The command line builds its arguments from this list, and a web page can build its controls.

use std::sync::LazyLock;

use gridsprite_compile::config::font::FontConfig;
use gridsprite_compile::config::group::GroupConfig;
use gridsprite_compile::config::manifest::Manifest;
use gridsprite_compile::config::map::MapConfig;
use gridsprite_compile::config::output::OutputConfig;
use gridsprite_model::color::Rgb;
use gridsprite_model::value::flag::{Argument, FlagInfo, FromArgument, Section};
use gridsprite_model::value::key::KeyInfo;
use gridsprite_model::value::table::KeyTable;

use super::target::ConvertTarget;

/// One flag of `convert`.
#[derive(Clone)]
pub struct Flag {
    /// The flag as it is typed, such as `--bit-order`.
    spelling: String,
    /// The key that the flag sets, with its kind of value.
    pub key: &'static KeyInfo,
    pub info: &'static FlagInfo,
    pub(super) owner: Owner,
    /// True for the `--no-` form of a switch.
    is_negation: bool,
}

/// The table that declares a flag's key.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Owner {
    Group,
    Map,
    Manifest,
    Font,
    Output,
}

/// Returns every flag, in the order in which `--help` lists them.
pub fn all() -> &'static [Flag] {
    static FLAGS: LazyLock<Vec<Flag>> = LazyLock::new(gather);
    &FLAGS
}

/// Looks a flag up by its name without the leading hyphens, such as `bit-order`.
pub fn named(name: &str) -> Option<&'static Flag> {
    all().iter().find(|flag| flag.name() == name)
}

fn gather() -> Vec<Flag> {
    let tables = [
        (Owner::Group, GroupConfig::info()),
        (Owner::Map, MapConfig::info()),
        (Owner::Manifest, Manifest::info()),
        (Owner::Font, FontConfig::info()),
        (Owner::Output, OutputConfig::info()),
    ];
    let mut flags: Vec<Flag> = Vec::new();
    for (owner, table) in tables {
        for key in &table.keys {
            let Some(info) = &key.flag else { continue };
            // A key that groups share with maps or fonts, such as `bpp`, is one flag.
            if matches!(owner, Owner::Map | Owner::Font)
                && flags.iter().any(|flag| flag.key.name == key.name)
            {
                continue;
            }
            let name = key.name.replace('_', "-");
            let flag = Flag { spelling: format!("--{name}"), key, info, owner, is_negation: false };
            flags.push(flag.clone());
            if info.negation_help.is_some() {
                flags.push(Flag { spelling: format!("--no-{name}"), is_negation: true, ..flag });
            }
        }
    }
    flags.sort_by_key(|flag| flag.info.section);
    flags
}

impl Flag {
    /// Returns the name without the leading hyphens.
    pub fn name(&self) -> &str {
        self.spelling.trim_start_matches('-')
    }

    /// Returns the flag as it is typed, such as `--bit-order`.
    pub fn spelling(&self) -> &str {
        &self.spelling
    }

    /// Returns a sentence or two that say what the flag does.
    pub fn help(&self) -> &'static str {
        let own = if self.is_negation { self.info.negation_help } else { self.info.help };
        own.unwrap_or(self.key.doc)
    }

    /// Says what happens without the flag.
    pub fn default(&self) -> Option<&'static str> {
        if self.is_negation { None } else { self.info.default.or(self.key.default.as_deref()) }
    }

    /// Returns the name of a flag that may not be given with this one.
    pub fn conflicts_with(&self) -> Option<&str> {
        if self.is_negation { self.name().strip_prefix("no-") } else { self.info.conflicts_with }
    }

    /// Lists the formats that take the flag. The list is empty if its key is not tied to formats.
    pub fn formats(&self) -> Vec<&'static str> {
        if self.owner != Owner::Output {
            return Vec::new();
        }
        let takers =
            ConvertTarget::all().into_iter().filter(|target| target.takes_key(self.key.name));
        takers.map(ConvertTarget::name).collect()
    }

    pub fn is_for_images(&self) -> bool {
        self.info.section != Section::Font
    }

    pub fn is_for_backgrounds(&self) -> bool {
        self.owner == Owner::Map
    }

    pub fn is_for_fonts(&self) -> bool {
        match self.owner {
            Owner::Map => false,
            Owner::Group => self.font_key().is_some(),
            Owner::Manifest | Owner::Font | Owner::Output => !self.info.is_for_images_only,
        }
    }

    /// Returns false if the target refuses the flag, whatever its value.
    pub fn suits(&self, target: ConvertTarget) -> bool {
        match self.key.name {
            _ if self.is_for_backgrounds() => target.holds_backgrounds(),
            "compress" | "quality" | "deltas" => target.format().is_some(),
            "display" => !matches!(target, ConvertTarget::Grid),
            key => self.formats().is_empty() || target.takes_key(key),
        }
    }

    /// Returns true if a project has the key in the asset's own table, and not in an output or at
    /// the top of its manifest.
    pub fn belongs_to_asset(&self) -> bool {
        matches!(self.owner, Owner::Group | Owner::Font)
    }

    /// Returns true if a value of the flag may be the path of a file.
    pub fn takes_files(&self) -> bool {
        self.info.syntax.value_name.is_some_and(|name| name.contains("FILE") || name == "PATTERN")
    }

    /// Returns true if a value of the flag may be a colour.
    pub fn takes_a_color(&self) -> bool {
        self.info.syntax.value_name == Rgb::syntax().value_name
    }

    /// Returns the key of `[[fonts]]` that a group's flag sets when the input is a font.
    pub fn font_key(&self) -> Option<&'static KeyInfo> {
        let key = FontConfig::info().key(self.key.name)?;
        (self.owner == Owner::Group && key.flag.is_some()).then_some(key)
    }

    /// Checks one value that was typed after the flag, or says what was expected.
    pub fn check(&self, value: &str) -> Result<(), String> {
        let values = [value.to_owned()];
        let argument = self.argument(&values);
        (self.info.check)(argument)
            .or_else(|expected| self.suits_a_font(argument).then_some(()).ok_or(expected))
    }

    /// Returns true if a group's flag has a value that a font takes, such as `--sizes 9pt`.
    pub(super) fn suits_a_font(&self, argument: Argument<'_>) -> bool {
        let info = self.font_key().and_then(|key| key.flag.as_ref());
        info.is_some_and(|info| (info.check)(argument).is_ok())
    }

    pub(super) fn argument<'a>(&'a self, values: &'a [String]) -> Argument<'a> {
        Argument { flag: &self.spelling, values, is_negated: self.is_negation }
    }
}

#[cfg(test)]
mod tests {
    use gridsprite_compile::emit::formats;
    use gridsprite_model::value::key::{KeyTag, TableInfo, ValueKind};

    use super::*;

    #[test]
    fn a_form_can_be_made_from_the_flags() {
        let threshold = named("alpha-threshold").unwrap();
        assert!(matches!(threshold.key.kind, ValueKind::Integer { min: 1, max: Some(255) }));
        assert_eq!(threshold.default(), Some("128"));
        assert_eq!(threshold.check("0"), Err("0 is not in 1..=255".to_owned()));
        assert!(threshold.is_for_images() && !threshold.is_for_fonts());

        let order = named("bit-order").unwrap();
        let ValueKind::Words(choices) = &order.key.kind else { panic!("it offers words") };
        assert_eq!(Vec::from_iter(choices.iter().map(|choice| &choice.word)), ["msb", "lsb"]);
        assert_eq!(order.formats(), ["bin", "c"]);

        let cell = named("cell").unwrap();
        assert!(cell.is_for_images() && cell.is_for_fonts());
    }

    #[test]
    fn flags_have_distinct_names_and_refer_to_flags_that_exist() {
        for flag in all() {
            assert!(std::ptr::eq(named(flag.name()).unwrap(), flag), "two are --{}", flag.name());
            for other in flag.info.requires.into_iter().chain(flag.conflicts_with()) {
                assert!(named(other).is_some(), "--{} refers to --{other}", flag.name());
            }
        }
    }

    /// A rule sees a key only through its span, and would never refuse one that has none.
    #[test]
    fn the_keys_that_rules_are_about_have_spans() {
        fn check(table: &TableInfo) {
            for key in &table.keys {
                // That tag only says which keys `each` takes.
                let is_in_a_rule = key.tags.iter().any(|tag| *tag != KeyTag::PerFile);
                assert!(!is_in_a_rule || key.is_spanned, "`{}` needs a span", key.name);
                if let ValueKind::Table(inner) | ValueKind::Tables(inner) = key.kind {
                    check(inner);
                }
            }
        }
        check(Manifest::info());
        for format in formats().0 {
            for name in format.keys {
                let key = OutputConfig::info().key(name);
                assert!(key.is_some_and(|key| key.is_spanned), "`{name}` of {}", format.name);
            }
        }
    }
}
