//! Gives clap the flags of `convert` that stand for keys, and the values of `--format`.

use clap::builder::{PossibleValue, PossibleValuesParser, TypedValueParser};
use clap::error::ErrorKind;
use clap::{Arg, ArgAction, ArgMatches, Command};
use gridsprite_model::value::choices::Choice;
use gridsprite_model::value::flag::Section;
use gridsprite_review::convert::flags::{self, Flag};
use gridsprite_review::convert::options::ConvertOptions;
use gridsprite_review::convert::target::ConvertTarget;

/// The flags that were given. `#[command(flatten)]` adds them all to a command.
pub(super) struct KeyFlags(pub ConvertOptions);

impl clap::Args for KeyFlags {
    fn augment_args(command: Command) -> Command {
        command.args(flags::all().iter().map(clap_argument))
    }

    fn augment_args_for_update(command: Command) -> Command {
        Self::augment_args(command)
    }
}

impl clap::FromArgMatches for KeyFlags {
    fn from_arg_matches(matches: &ArgMatches) -> Result<Self, clap::Error> {
        let mut flags = Self(ConvertOptions::default());
        flags.update_from_arg_matches(matches)?;
        Ok(flags)
    }

    fn update_from_arg_matches(&mut self, matches: &ArgMatches) -> Result<(), clap::Error> {
        for flag in flags::all() {
            let Some(values) = given_values(flag, matches) else { continue };
            let set = self.0.set(flag, values);
            set.map_err(|expected| clap::Error::raw(ErrorKind::ValueValidation, expected))?;
        }
        Ok(())
    }
}

/// Returns what was typed after a flag, or `None` if the flag was not given.
fn given_values(flag: &Flag, matches: &ArgMatches) -> Option<Vec<String>> {
    if flag.info.syntax.value_name.is_none() {
        return matches.get_flag(flag.name()).then(Vec::new);
    }
    Some(matches.get_many::<String>(flag.name())?.cloned().collect())
}

fn clap_argument(flag: &'static Flag) -> Arg {
    let syntax = &flag.info.syntax;
    let mut argument = Arg::new(flag.name())
        .long(flag.name())
        .help(help(flag))
        .help_heading(heading(flag.info.section))
        .conflicts_with_all(flag.conflicts_with());
    if let Some(other) = flag.info.requires {
        argument = argument.requires(other);
    }
    let Some(value_name) = syntax.value_name else { return argument.action(ArgAction::SetTrue) };

    argument = argument
        .value_name(value_name)
        .action(if syntax.repeats { ArgAction::Append } else { ArgAction::Set })
        .value_delimiter(flag.info.splits_at_commas.then_some(','))
        .allow_hyphen_values(syntax.allows_hyphen);
    if syntax.choices.is_empty() {
        argument.value_parser(move |text: &str| flag.check(text).map(|()| text.to_owned()))
    } else {
        argument.value_parser(PossibleValuesParser::new(syntax.choices.iter().map(possible_value)))
    }
}

fn possible_value(choice: &'static Choice) -> PossibleValue {
    let value = PossibleValue::new(choice.word.as_str());
    if choice.doc.is_empty() { value } else { value.help(without_full_stop(choice.doc)) }
}

fn help(flag: &Flag) -> String {
    let mut help = without_full_stop(flag.help()).to_owned();
    let formats = flag.formats();
    if !formats.is_empty() {
        help += &format!(" ({})", formats.join(", "));
    }
    if flag.info.splits_at_commas {
        help += "; separate several with commas";
    } else if flag.info.syntax.repeats {
        help += "; may be repeated";
    }
    if let Some(default) = flag.default() {
        help += &format!(" [default: {default}]");
    }
    help
}

/// Drops the last full stop, as clap does for the doc comments of all other arguments.
fn without_full_stop(text: &str) -> &str {
    text.strip_suffix('.').unwrap_or(text)
}

fn heading(section: Section) -> Option<&'static str> {
    match section {
        Section::General => None,
        Section::Output => Some("Output options"),
        Section::Select | Section::Cut | Section::Timing | Section::Shape => {
            Some("Art options, in the order in which they apply")
        }
        Section::Color => Some("Alpha and colour options"),
        Section::Tiles => Some("Background options (gb, gba, png)"),
        Section::Font => Some("Font options, with --bpp, --compress, --cell and --spacing"),
    }
}

/// Parses `--format`. A format's name in a manifest is a hidden alias, as `rust` is of `rs`.
pub(super) fn target_parser() -> impl TypedValueParser<Value = ConvertTarget> {
    let values = ConvertTarget::all().into_iter().map(|target| {
        let alias = target.format().map(|format| format.name).filter(|&name| name != target.name());
        PossibleValue::new(target.name()).help(target.help()).aliases(alias)
    });
    PossibleValuesParser::new(values)
        .try_map(|name| ConvertTarget::named(&name).ok_or("unknown format"))
}
