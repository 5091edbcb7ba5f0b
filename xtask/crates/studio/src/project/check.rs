//! Runs the checks, and works out which view shows the thing that each finding is about.

use gridsprite_compile::pipeline;
use gridsprite_compile::resolve::color::ResolvedColor;
use gridsprite_compile::resolve::pair::Pair;
use gridsprite_compile::resolve::project::Project;
use gridsprite_compile::resolve::theme::Theme;
use gridsprite_model::diagnostic::{Diagnostic, Diagnostics, Level};
use gridsprite_model::source::Span;
use serde::Serialize;
use serde_json::{Value, json};

use crate::finding::Finding;
use crate::themes::subject::Subject;
use crate::workspace::Workspace;

#[derive(Serialize)]
struct PlacedFinding<'a> {
    #[serde(flatten)]
    finding: Finding,
    /// `None` means that the line of the file is the best place to show.
    place: Option<Place<'a>>,
}

#[derive(Serialize)]
#[serde(tag = "view", rename_all = "kebab-case")]
enum Place<'a> {
    Themes { theme: &'a str, subject: Subject },
    Pixels { file: &'a str },
    Sizes,
}

pub(super) fn run(workspace: &Workspace<'_>) -> Value {
    let Workspace { files, manifest, progress, .. } = workspace;
    let mut diagnostics = Diagnostics::default();
    let project = pipeline::open(&**files, manifest, *progress, &mut diagnostics);
    let shown = project.as_ref().filter(|project| project.can_be_shown(&diagnostics));
    if let Some(project) = &project {
        pipeline::check(project, *progress, &mut diagnostics);
    }
    let abridged = diagnostics.abridged();
    let findings = abridged.iter().map(|diagnostic| PlacedFinding {
        finding: Finding::new(diagnostic),
        place: shown.and_then(|project| place(diagnostic, project)),
    });
    let count = |level: Level| diagnostics.iter().filter(|it| it.level() == level).count();
    json!({
        "hasManifest": files.exists(manifest),
        "errors": count(Level::Error),
        "warnings": count(Level::Warning),
        "findings": Vec::from_iter(findings),
    })
}

fn place<'a>(diagnostic: &'a Diagnostic, project: &'a Project) -> Option<Place<'a>> {
    let in_themes = |(theme, color): (&'a Theme, &ResolvedColor)| {
        Some(Place::Themes { theme: &theme.name, subject: Subject::of(color, theme)? })
    };
    match diagnostic.code() {
        "budget" => Some(Place::Sizes),
        "contrast" | "vision" => {
            let failing = failing_color(diagnostic.span(), project);
            failing.or_else(|| written_color(diagnostic.span(), project)).and_then(in_themes)
        }
        "squares" => {
            let is_named =
                |theme: &&Theme| diagnostic.message().starts_with(&format!("in {}, ", theme.name));
            let theme = project.themes.iter().find(is_named)?;
            in_themes((theme, theme.squares.first()?))
        }
        "collapse" => written_slot(diagnostic.span(), project),
        "transparent-byte" => written_color(diagnostic.span(), project).and_then(in_themes),
        _ => {
            is_a_grid(diagnostic.file(), project).then(|| Place::Pixels { file: diagnostic.file() })
        }
    }
}

/// Returns true if this line gives a colour its value, or leads to the one that does.
fn decides(line: &Span, color: &ResolvedColor) -> bool {
    color.defined_at() == line || color.lookup_steps().any(|step| step.span == *line)
}

/// Finds a colour that this line decides and that fails a rule, in the theme nearest to the line.
fn failing_color<'a>(line: &Span, project: &'a Project) -> Option<(&'a Theme, &'a ResolvedColor)> {
    let in_theme = |theme: &'a Theme| {
        let is_adjustment = theme.palettes.background.adjust_table.as_ref() == Some(line);
        let failures = theme.pairs().into_iter().filter(|pair| !pair.passes());
        let mut colors = failures.flat_map(|pair| Pair::both(&pair));
        Some((theme, colors.find(|color| is_adjustment || decides(line, color))?))
    };
    project.themes.iter().filter_map(in_theme).min_by_key(|(theme, _)| theme.palettes.depth())
}

fn written_color<'a>(line: &Span, project: &'a Project) -> Option<(&'a Theme, &'a ResolvedColor)> {
    let in_theme = |theme: &'a Theme| Some((theme, theme.drawn().find(|it| decides(line, it))?));
    project.themes.iter().filter_map(in_theme).min_by_key(|(theme, _)| theme.palettes.depth())
}

fn written_slot<'a>(line: &Span, project: &'a Project) -> Option<Place<'a>> {
    let mut themes: Vec<&Theme> = project.themes.iter().collect();
    themes.sort_by_key(|theme| theme.palettes.depth());
    themes.into_iter().find_map(|theme| {
        Subject::slots(theme).find_map(|(subject, _, entry)| {
            (entry.color.span == *line).then_some(Place::Themes { theme: &theme.name, subject })
        })
    })
}

/// Returns true if a sprite is made from this file, and not from an image.
fn is_a_grid(file: &str, project: &Project) -> bool {
    let groups = project.groups.iter().filter(|group| group.maps.is_none());
    let mut sprites = groups.flat_map(|group| &group.sprites);
    sprites.any(|sprite| {
        sprite.name.span.source.name == file && sprite.frames.iter().all(|it| it.source.is_none())
    })
}
