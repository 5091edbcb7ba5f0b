//! Draws the pictures of the Themes view, and lists one theme's roles and slots.

use std::collections::HashSet;

use gridsprite_compile::resolve::color::ResolvedColor;
use gridsprite_compile::resolve::pair::Pair;
use gridsprite_compile::resolve::project::Project;
use gridsprite_compile::resolve::theme::Theme;
use gridsprite_model::contrast::Thresholds;
use gridsprite_model::diagnostic::{Code, Diagnostic};
use gridsprite_model::vision::Vision;
use gridsprite_review::scene::Scene;
use serde::Deserialize;
use serde_json::{Value, json};

use super::lock;
use super::subject::{Subject, is_a_roles_color};
use crate::picture::Picture;
use crate::workspace::{Answer, Workspace};

/// Lists the scenes of the view. Art is shown alone only if no screen or board shows it in use.
pub(super) fn scenes(project: &Project) -> Vec<Scene> {
    let scenes = Scene::screens_and_boards(project);
    if scenes.is_empty() { Scene::art(project) } else { scenes }
}

/// Says what to show. What is not named, or is gone, gives way to the default.
#[derive(Default, Deserialize)]
#[serde(default)]
pub(crate) struct Question {
    theme: Option<String>,
    scene: Option<String>,
    vision: Option<String>,
    /// The checksums of the pictures that the page has. Most edits leave most pictures as they are,
    /// and those are not encoded and sent again.
    known: HashSet<u32>,
}

pub(super) fn show(workspace: &Workspace<'_>, question: &Question) -> Answer {
    let Question { theme, scene, vision, known } = question;
    let project = &workspace.open()?;
    let theme = chosen_theme(project, theme.as_deref())?;
    let vision = Vision::ALL.into_iter().find(|it| Some(it.name()) == vision.as_deref());
    let vision = vision.unwrap_or(Vision::Normal);
    let scenes = scenes(project);
    let featured = scenes.iter().position(|it| Some(it.title(project)) == *scene);
    let featured = featured.unwrap_or(0);

    let draw = |scene: Scene, theme: &Theme| -> Result<Value, Diagnostic> {
        let mut canvas = scene.draw(project, theme).map_err(|it| workspace.too_large(&it))?;
        if vision != Vision::Normal {
            canvas.simulate(vision);
        }
        let checksum = canvas.checksum();
        let mut picture = match known.contains(&checksum) {
            true => json!({}),
            false => json!(Picture::from(&canvas)),
        };
        picture["checksum"] = json!(checksum);
        Ok(picture)
    };
    let mut pictures: Vec<Value> = Vec::new();
    for &scene in &scenes {
        pictures.push(json!({ "title": scene.title(project), "picture": draw(scene, theme)? }));
    }
    let mut themes: Vec<Value> = Vec::new();
    for (done, other) in project.themes.iter().enumerate() {
        workspace.progress.at("Drawing", done, project.themes.len());
        let picture = match scenes.get(featured) {
            Some(_) if other.name.is(&theme.name) => pictures[featured]["picture"].clone(),
            Some(&scene) => draw(scene, other)?,
            None => Value::Null,
        };
        themes.push(json!({
            "name": *other.name,
            "failures": other.pairs().iter().filter(|pair| !pair.passes()).count(),
            "picture": picture,
        }));
    }
    let colors = Colors { project, theme, pairs: theme.pairs(), vision };
    Ok(json!({
        "theme": *theme.name,
        "display": project.display.name,
        "hasPalettes": project.has_palettes,
        "visions": Vision::ALL.map(Vision::name),
        "scenes": pictures,
        "featured": featured,
        "themes": themes,
        "faulty": Vec::from_iter(project.faulty.iter().map(|name| name.as_str())),
        "roles": colors.roles(),
        "slots": colors.slots()?,
    }))
}

/// Finds the theme of this name, or else the default one. Fails if that theme has an error, so that
/// the page keeps its last pictures.
fn chosen_theme<'a>(project: &'a Project, name: Option<&str>) -> Result<&'a Theme, Diagnostic> {
    let named = |name: &str| project.themes.iter().find(|theme| theme.name.is(name));
    let is_faulty = |name: &str| project.faulty.iter().any(|faulty| faulty.is(name));
    let default = || named(&project.default_palette.as_ref()?.name).or(project.themes.first());
    let found = match name {
        Some(name) if is_faulty(name) => None,
        name => name.and_then(named).or_else(default).or(project.themes.first()),
    };
    found.ok_or_else(|| {
        let message = format!("theme `{}` has an error", name.unwrap_or("*"));
        Diagnostic::error(Code::Value, &project.span, message)
    })
}

/// Lists one theme's colours.
struct Colors<'a> {
    project: &'a Project,
    theme: &'a Theme,
    pairs: Vec<Pair<'a>>,
    vision: Vision,
}

impl Colors<'_> {
    fn roles(&self) -> Vec<Value> {
        let row = |role: &ResolvedColor| {
            let is_it = |color: &ResolvedColor| {
                color.label == role.label && color.defined_at() == role.defined_at()
            };
            self.row(&Subject::Role(role.name()), role, &role.name(), is_it)
        };
        self.theme.roles.iter().map(row).collect()
    }

    fn slots(&self) -> Result<Vec<Value>, Diagnostic> {
        let mut rows: Vec<Value> = Vec::new();
        for (subject, palette, entry) in
            Subject::slots(self.theme).filter(|_| self.project.has_palettes)
        {
            let slot = subject.resolve(self.project, self.theme)?;
            let mut name = palette.describe(slot.slot);
            if self.theme.palettes.is_mixed() {
                name += &format!(" of {}", palette.name);
            }
            if !is_a_roles_color(entry, self.theme) {
                rows.push(self.row(&subject, &slot, &name, |color| color.is(palette, slot.slot)));
            }
        }
        Ok(rows)
    }

    /// Describes a colour, with the weakest of the pairs that it is in.
    fn row(
        &self,
        subject: &Subject,
        color: &ResolvedColor,
        name: &str,
        is_it: impl Fn(&ResolvedColor) -> bool,
    ) -> Value {
        let its_pairs = self.pairs.iter().filter(|pair| pair.both().into_iter().any(&is_it));
        let weakest = its_pairs.min_by(|one, other| one.margin().total_cmp(&other.margin()));
        let weakest = weakest.map(|pair| {
            let rival = if is_it(pair.subject) { pair.other } else { pair.subject };
            json!({
                "rival": rival.name(),
                "rivalShown": self.seen(rival),
                "figure": deciding_figure(pair),
                "passes": pair.passes(),
            })
        });
        json!({
            "subject": subject,
            "name": name,
            "shown": self.seen(color),
            "isLocked": !lock::entries(subject, color).is_empty(),
            "weakest": weakest,
        })
    }

    fn seen(&self, color: &ResolvedColor) -> String {
        self.vision.simulate(color.shown).to_string()
    }
}

/// Words the measure in which a pair is nearest to its minimum, or furthest below it.
fn deciding_figure(pair: &Pair<'_>) -> String {
    let figures = pair.measures();
    let none = Thresholds { distance: None, ratio: None, delta_e: None };
    let decides = |least: Thresholds| Pair { least, ..*pair }.margin() == pair.margin();
    if pair.least.ratio.is_some() && decides(Thresholds { ratio: pair.least.ratio, ..none }) {
        format!("{}, needs {}", figures.ratio, figures.min_ratio)
    } else if let Some((figure, _)) = pair.delta_e()
        && decides(Thresholds { delta_e: pair.least.delta_e, ..none })
    {
        format!("ΔE {:.1}, needs {}", (figure * 10.0).floor() / 10.0, figures.min_delta_e)
    } else {
        format!("distance {}, needs {}", pair.distance().floor(), figures.min_distance)
    }
}
