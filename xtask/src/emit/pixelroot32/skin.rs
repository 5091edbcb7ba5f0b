//! Pixel values and their colours, as the engine takes them: value 0 is never drawn, and a sprite
//! finds all its colours among the first 16 slots of one palette.

use std::iter::once;

use super::table_of;
use crate::diagnostic::{Code, Diagnostic, count};
use crate::emit::Job;
use crate::emit::scope::Scope;
use crate::load::manifest::FULL_COLOR;
use crate::name::Name;
use crate::resolve::{Group, Paint, Palette, Theme};
use crate::source::Spanned;

pub(super) const SLOTS: usize = 16;

/// The engine's value for each of a group's own.
pub(super) struct Values {
    pub of: [u8; 256],
    /// One more than the highest.
    pub count: usize,
}

impl Values {
    /// A group keeps its own values if the engine can draw them, and is renumbered from 1 if not.
    pub fn of(group: &Group, bpp: &Spanned<u8>) -> Result<Self, Diagnostic> {
        let (drawn, most) = (&group.drawn, (1 << bpp.value) - 1);
        let refuse = |has: String, help: &str| {
            let holds = count(most, "ink");
            let message = format!(
                "{} {has}, and PixelRoot32 draws {holds} at `bpp = {bpp}`, as value 0 is transparent",
                group.title()
            );
            Diagnostic::error(Code::Value, &bpp.span, message).help(help)
        };
        let fewer =
            "draw it in 15 colours, or leave the group out with `groups`; `bpp` is at most 4";
        if group.bpp == FULL_COLOR {
            return Err(refuse("is in full colour".to_owned(), fewer));
        } else if drawn.len() > most {
            let help = match drawn.len() {
                ..4 => "set `bpp = 2`",
                4..SLOTS => "set `bpp = 4`",
                _ => fewer,
            };
            return Err(refuse(format!("has {}", count(drawn.len(), "ink")), help));
        }
        let fits = drawn.iter().all(|value| (1..=most).contains(value));
        let mut of = [0; 256];
        for (rank, &value) in (1..).zip(drawn) {
            of[value] = if fits { value as u8 } else { rank };
        }
        Ok(Self { of, count: drawn.last().map_or(1, |&last| usize::from(of[last]) + 1) })
    }
}

pub(super) struct SkinItem<'a> {
    pub name: &'a Name,
    pub identifier: String,
    /// The table of the palette that its slots are in, under each theme.
    pub palettes: (String, Vec<String>),
    /// Whether any of those is not the theme's sprite palette.
    pub has_own_palette: bool,
    /// By theme, then by value.
    pub slots: Vec<Vec<u8>>,
}

impl<'a> SkinItem<'a> {
    pub fn new(
        job: &Job<'a>,
        group: &'a Group,
        skin: usize,
        values: &Values,
        scope: &mut Scope<'a, '_>,
    ) -> Self {
        let name = &group.skins[skin].name;
        let stem = job.stem().name(&group.name).skin(name);
        let mut item = Self {
            name,
            identifier: scope.upper(&stem, "skin"),
            palettes: (scope.upper(&stem, "skin_palettes"), Vec::new()),
            has_own_palette: false,
            slots: Vec::new(),
        };
        for theme in job.themes() {
            let inks = theme.inks(group, skin);
            let drawn: Vec<(usize, &Paint)> = group
                .drawn
                .iter()
                .filter_map(|&value| Some((value, inks[value].as_ref()?)))
                .collect();
            let usual: &Palette = group.palette.as_ref().unwrap_or(&theme.palettes.sprite);
            let holds_all =
                |palette: &&Palette| drawn.iter().all(|(_, ink)| slot_in(palette, ink).is_some());
            let candidates = once(usual).chain(drawn.iter().map(|(_, ink)| &*ink.palette));
            let palette = candidates.into_iter().find(holds_all).unwrap_or(usual);
            let mut slots = vec![0; values.count];
            for (value, ink) in &drawn {
                let slot = slot_in(palette, ink).ok_or_else(|| out_of_reach(ink, palette, theme));
                slots[usize::from(values.of[*value])] = scope.diagnostics.ok(slot).unwrap_or(0);
            }
            item.has_own_palette |= !std::ptr::eq(palette, &*theme.palettes.sprite);
            item.palettes.1.push(table_of(&job.stem(), palette).upper());
            item.slots.push(slots);
        }
        item
    }
}

/// The ink's own slot, or that of its twin if it is another palette's.
fn slot_in(palette: &Palette, ink: &Paint) -> Option<u8> {
    let mut slots = palette.numbered().take(SLOTS);
    let found = if std::ptr::eq(palette, &*ink.palette) {
        slots.nth(ink.slot.index())
    } else {
        slots.find(|(_, entry)| *entry.color == ink.typed())
    };
    found.map(|(slot, _)| slot.0)
}

fn out_of_reach(ink: &Paint, palette: &Palette, theme: &Theme) -> Diagnostic {
    let (label, span) = (&ink.label, &ink.last_choice().span);
    let (message, help) = if ink.slot.index() >= SLOTS {
        (
            format!("{label} takes slot {}, and PixelRoot32 has slots 0 to 15", ink.slot),
            "use one of those, or leave it out with the output's `groups`, `skins` or `themes`",
        )
    } else {
        (
            format!(
                "in {}, {label} is from `{}` and the rest of its skin from `{}`",
                theme.name, ink.palette.name, palette.name
            ),
            "PixelRoot32 draws a sprite from one palette; leave this theme out of the output's `themes`",
        )
    };
    Diagnostic::error(Code::Value, span, message).help(help)
}
