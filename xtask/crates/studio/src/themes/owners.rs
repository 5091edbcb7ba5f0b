//! Finds the role or slot that drew each pixel of a scene.
//!
//! Two roles often have one colour, so the picture alone cannot tell. Instead the subjects are
//! numbered, and the scene is drawn once for each bit of those numbers, with a subject white if its
//! bit is set and black if not. Each pixel then spells the number of its subject. Where two are
//! blended, the one with the larger share decides every bit.

use embedded_graphics::prelude::*;
use gridsprite_compile::resolve::project::Project;
use gridsprite_compile::resolve::theme::Theme;
use gridsprite_model::color::Rgb;
use gridsprite_model::name::Name;
use gridsprite_review::render::canvas::{Canvas, TooLarge};
use gridsprite_review::scene::Scene;
use serde_json::json;

use super::overview::scenes;
use super::subject::{Subject, find_theme};
use crate::finding::attempt;
use crate::workspace::{Answer, Workspace};

/// The number of a pixel that no subject drew. The subjects count from 1.
const NOBODY: usize = 0;

pub(super) fn find(workspace: &Workspace<'_>, theme: &str, scene: &str) -> Answer {
    let project = &workspace.open()?;
    let theme = find_theme(project, theme)?;
    let scenes = scenes(project);
    let titles = Vec::from_iter(scenes.iter().map(|it| project.span.with(it.title(project))));
    let scene = scenes[Name::argument("SCENE", scene).find("scene", titles.iter())?];

    let mut subjects: Vec<Subject> = Vec::new();
    let mut number_of = |subject: Option<Subject>| {
        let Some(subject) = subject else { return NOBODY };
        if !subjects.contains(&subject) {
            subjects.push(subject.clone());
        }
        1 + subjects.iter().take_while(|known| **known != subject).count()
    };
    let ground = number_of(scene.ground(theme).and_then(|color| Subject::of(color, theme)));
    let numbers: Vec<usize> = theme.drawn().map(|it| number_of(Subject::of(it, theme))).collect();

    let copy = attempt(|diagnostics| project.theme_of(theme.palettes.clone(), diagnostics))?;
    let mut painter = BitPainter { project, scene, theme: copy, numbers: &numbers };
    let (size, pixels) = painter.read_numbers(ground).map_err(|it| workspace.too_large(&it))?;
    let pixels =
        pixels.into_iter().map(|number| if number > subjects.len() { NOBODY } else { number });
    Ok(json!({ "width": size.width, "pixels": Vec::from_iter(pixels), "subjects": subjects }))
}

/// Draws a scene in black and white.
struct BitPainter<'a> {
    project: &'a Project,
    scene: Scene,
    theme: Theme,
    /// The subject's number for each colour that the theme draws.
    numbers: &'a [usize],
}

impl BitPainter<'_> {
    /// Returns each pixel's number. `ground` is that of whatever shows through the scene.
    fn read_numbers(&mut self, ground: usize) -> Result<(Size, Vec<usize>), TooLarge> {
        let darkest = self.draw(|_| false)?;
        let lightest = self.draw(|number| number != NOBODY)?;
        let points = || darkest.bounding_box().points().map(|at| (at.x as u32, at.y as u32));
        let level = |canvas: &Canvas, (x, y): (u32, u32)| u32::from(canvas.rgba(x, y)[1]);

        let mut pixels: Vec<usize> = points().map(|_| NOBODY).collect();
        let highest = self.numbers.iter().copied().max().unwrap_or(NOBODY);
        for bit in (0..usize::BITS).map(|shift| 1 << shift).take_while(|&bit| bit <= highest) {
            let picture = self.draw(|number| number & bit != 0)?;
            for (at, number) in points().zip(&mut pixels) {
                if 2 * level(&picture, at) > level(&darkest, at) + level(&lightest, at) {
                    *number |= bit;
                }
            }
        }
        for ((x, y), number) in points().zip(&mut pixels) {
            let [.., alpha] = darkest.rgba(x, y);
            if alpha < 128 {
                *number = ground;
            }
        }
        Ok((darkest.size(), pixels))
    }

    fn draw(&mut self, is_white: impl Fn(usize) -> bool) -> Result<Canvas, TooLarge> {
        self.theme.repaint(|index| Rgb([if is_white(self.numbers[index]) { 255 } else { 0 }; 3]));
        self.scene.draw_alone(self.project, &self.theme)
    }
}
