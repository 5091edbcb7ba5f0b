//! Gives each colour its slot in a sub-palette, so that recoloured tiles get the same slots.
//!
//! Tiles have the same *shape* if a change of colours turns one into the other. They are stored
//! once if they also have the same *pattern*, which is the slot of each of their colours. The
//! shapes are taken in turn, those with the most colours first, since they are the least likely to
//! be alike by chance. Each tile takes an earlier pattern of its shape if some sub-palette can still
//! have its colours in those slots, which are then *pinned*.
//!
//! The colours that nothing pins go from light to dark, as Game Boy programs expect.

use std::collections::{HashMap, HashSet};
use std::iter;

use super::color_set::ColorSet;
use super::problem::{Fitted, Room, Savings, Tenant};
use crate::color::Rgb;
use crate::depth::Depth;
use crate::pixmap::Pixmap;
use crate::transform::geometry::{mirrored, ways_to_show};

/// A tile tries only this many of its shape's patterns, which bounds the work.
const MOST_PATTERNS: usize = 32;
const BYTES_IN_A_COLOR: usize = 2;

/// Some different tiles that have one shape.
struct Family {
    /// The bytes that one pattern of the shape takes.
    bytes: usize,
    members: Vec<Member>,
}

struct Member {
    /// The indices of the tiles that are equal, or mirror images.
    tiles: Vec<usize>,
    /// The colours in the order in which the shape has them. A symmetrical shape has an order for
    /// each way round that gives it.
    orders: Vec<Vec<u8>>,
    colors: ColorSet,
}

#[derive(Clone)]
struct Palette {
    /// The colour that is pinned in each slot.
    slots: Vec<Option<u8>>,
    /// The colours that must have room, whether or not they are pinned yet.
    promised: ColorSet,
}

struct Arranger<'a> {
    room: Room,
    colors: &'a [Rgb],
    palettes: Vec<Palette>,
    of_tiles: Vec<usize>,
    /// How many more sub-palettes may be added.
    spare: usize,
}

/// Arranges sub-palettes that fit the tiles in several ways, and returns the smallest.
pub(super) fn arrange(
    tiles: &[Tenant],
    packed: &[ColorSet],
    room: Room,
    savings: Savings,
    colors: &[Rgb],
) -> Fitted {
    let families = families(tiles, room.depth, savings.flips);
    let palette =
        |&promised: &ColorSet| Palette { slots: vec![None; room.depth.values()], promised };
    let start = |spare: usize| Arranger {
        room,
        colors,
        palettes: packed.iter().map(palette).collect(),
        of_tiles: vec![0; tiles.len()],
        spare,
    };

    let mut by_lightness = start(0);
    by_lightness.pin_the_rest();
    let most_spare = if savings.spare_palettes { room.most - packed.len() } else { 0 };
    let doubling = |&spare: &usize| (spare < most_spare).then(|| (2 * spare).clamp(1, most_spare));
    let others = iter::successors(Some(0), doubling).map(start);

    // Of equal sizes, the first wins.
    let all = iter::once(by_lightness).chain(others).map(|it| it.run(&families));
    all.min_by_key(|fitted| bytes(fitted, &families)).expect("there is a first arrangement")
}

/// Sorts the tiles by shape, with the most colourful shapes first.
fn families(tiles: &[Tenant], depth: Depth, flips: bool) -> Vec<Family> {
    let mut families: Vec<Family> = Vec::new();
    let mut by_shape: HashMap<Pixmap<u8>, usize> = HashMap::new();
    let mut by_colors: HashMap<(usize, Vec<u8>), usize> = HashMap::new();
    for (index, tile) in tiles.iter().enumerate() {
        let (shape, orders) = shape_of(tile, flips);
        let bytes = shape.size().area() * usize::from(depth.bits()) / 8;
        let next = families.len();
        let family = if tile.can_share { *by_shape.entry(shape).or_insert(next) } else { next };
        if family == next {
            families.push(Family { bytes, members: Vec::new() });
        }

        let members = &mut families[family].members;
        let key = orders.iter().min().cloned().unwrap_or_default();
        let member = *by_colors.entry((family, key)).or_insert(members.len());
        if member == members.len() {
            let colors = ColorSet::of_tile(&tile.pixels);
            members.push(Member { tiles: Vec::new(), orders, colors });
        }
        members[member].tiles.push(index);
    }

    let mut by_size: Vec<Vec<Family>> = (0..=depth.values()).map(|_| Vec::new()).collect();
    for family in families {
        by_size[family.members[0].colors.len()].push(family);
    }
    by_size.into_iter().rev().flatten().collect()
}

/// Numbers a tile's colours from 1 in the order in which they appear, to give its shape. Of its
/// mirror images, that with the least numbers counts. Also returns each order that gives the shape.
fn shape_of(tile: &Tenant, flips: bool) -> (Pixmap<u8>, Vec<Vec<u8>>) {
    let mut ways: Vec<(Vec<u8>, Vec<u8>)> = Vec::new();
    for &way in ways_to_show(flips) {
        let mirrored = mirrored(&tile.pixels, way);
        let mut order: Vec<u8> = Vec::new();
        let mut numbers = [0; 256];
        let mut number_of = |value: u8| {
            if numbers[usize::from(value)] == 0 {
                order.push(value);
                numbers[usize::from(value)] = order.len() as u8;
            }
            numbers[usize::from(value)]
        };
        let shape = mirrored.pixels().iter().map(|pixel| pixel.map_or(0, &mut number_of)).collect();
        ways.push((shape, order));
    }
    let least = ways.iter().map(|(shape, _)| shape).min().cloned().unwrap_or_default();
    let orders = ways.into_iter().filter(|(shape, _)| *shape == least).map(|(_, order)| order);
    let orders: Vec<Vec<u8>> = orders.collect();
    (Pixmap::new(tile.pixels.size(), least), orders)
}

/// Adds up the sub-palettes, and each different pattern of each shape.
fn bytes(fitted: &Fitted, families: &[Family]) -> usize {
    let mut bytes = BYTES_IN_A_COLOR * fitted.palettes.iter().map(Vec::len).sum::<usize>();
    for family in families {
        let pattern = |member: &Member| {
            let slots = &fitted.palettes[fitted.of_tiles[member.tiles[0]]];
            member.orders.iter().map(|order| pattern_in(slots, order)).min()
        };
        bytes += family.bytes * family.members.iter().map(pattern).collect::<HashSet<_>>().len();
    }
    bytes
}

/// Returns the slots of some colours that are all pinned.
fn pattern_in(slots: &[Option<u8>], order: &[u8]) -> Vec<usize> {
    order.iter().filter_map(|&color| slot_of(slots, color)).collect()
}

fn slot_of(slots: &[Option<u8>], color: u8) -> Option<usize> {
    slots.iter().position(|&held| held == Some(color))
}

impl Palette {
    fn pinned(&self) -> ColorSet {
        self.slots.iter().flatten().copied().collect()
    }

    /// Returns true if each colour is in its slot of a pattern, or can still go there.
    fn allows(&self, order: &[u8], pattern: &[usize]) -> bool {
        order.iter().zip(pattern).all(|(&color, &slot)| match self.slots[slot] {
            Some(held) => held == color,
            None => slot_of(&self.slots, color).is_none(),
        })
    }

    fn pin(&mut self, order: &[u8], pattern: &[usize]) {
        for (&color, &slot) in order.iter().zip(pattern) {
            self.slots[slot] = Some(color);
            self.promised.insert(color);
        }
    }
}

impl Arranger<'_> {
    fn run(mut self, families: &[Family]) -> Fitted {
        let are_pinned = self.palettes.iter().all(|it| it.promised == it.pinned());
        let members = || families.iter().flat_map(|family| &family.members);
        for family in families {
            match &family.members[..] {
                // A tile with no relatives has no reason to pin its colours.
                [only] => self.assign(only, self.home_of(only)),
                members => self.place_family(members),
            }
        }

        // A tile that has moved to another sub-palette may have left its colours unused.
        let mut used = vec![ColorSet::default(); self.palettes.len()];
        for member in members() {
            used[self.of_tiles[member.tiles[0]]] |= member.colors;
        }
        for (palette, used) in self.palettes.iter_mut().zip(used) {
            palette.promised = used;
            palette.slots.iter_mut().for_each(|slot| *slot = slot.filter(|&it| used.contains(it)));
        }
        self.drop_unused_palettes();
        self.pin_the_rest();
        if !are_pinned {
            self.sort_slots();
        }
        let palettes = self.palettes.into_iter().map(|palette| palette.slots).collect();
        Fitted { palettes, of_tiles: self.of_tiles }
    }

    fn assign(&mut self, member: &Member, palette: usize) {
        member.tiles.iter().for_each(|&tile| self.of_tiles[tile] = palette);
    }

    /// Finds the sub-palette that has promised a tile's colours, and has the most of them pinned.
    fn home_of(&self, member: &Member) -> usize {
        let palettes = self.palettes.iter().enumerate();
        let homes = palettes.filter(|(_, palette)| member.colors.is_within(palette.promised));
        let home = homes.min_by_key(|(_, palette)| (member.colors - palette.pinned()).len());
        home.expect("the packing has every tile's colours").0
    }

    fn place_family(&mut self, members: &[Member]) {
        // A tile whose colours are all pinned has no choice of pattern, so the others follow it.
        let (bound, free): (Vec<&Member>, Vec<&Member>) = members.iter().partition(|member| {
            self.palettes.iter().any(|palette| member.colors.is_within(palette.pinned()))
        });
        let mut patterns: Vec<Vec<usize>> = Vec::new();
        for member in bound.into_iter().chain(free) {
            let palette = self.follow(member, &patterns).unwrap_or_else(|| {
                let home = self.home_of(member);
                self.pin_anywhere(home, member.colors);
                if patterns.len() < MOST_PATTERNS {
                    patterns.push(pattern_in(&self.palettes[home].slots, &member.orders[0]));
                }
                home
            });
            self.assign(member, palette);
        }
    }

    /// Gives a tile one of these patterns, where that pins the fewest colours, or else in a spare
    /// sub-palette. Returns the sub-palette.
    fn follow(&mut self, member: &Member, patterns: &[Vec<usize>]) -> Option<usize> {
        // The best so far, as its sub-palette, the order of the colours and their slots.
        let mut best: Option<(usize, &[u8], &[usize])> = None;
        let mut least = (usize::MAX, 0);
        for (number, palette) in self.palettes.iter().enumerate() {
            if (palette.promised | member.colors).len() > self.room.capacity() {
                continue;
            }
            let new = member.colors - palette.promised;
            let cost = (new.len(), (member.colors - palette.pinned()).len());
            if least <= cost {
                continue;
            }
            let mut ways =
                patterns.iter().flat_map(|it| member.orders.iter().zip(iter::repeat(it)));
            if let Some((order, pattern)) = ways.find(|(order, it)| palette.allows(order, it)) {
                (best, least) = (Some((number, &order[..], &pattern[..])), cost);
            }
        }

        let (number, order, pattern) = match best {
            Some(best) => best,
            None => {
                let pattern = patterns.first()?;
                self.spare = self.spare.checked_sub(1)?;
                let slots = vec![None; self.room.depth.values()];
                self.palettes.push(Palette { slots, promised: ColorSet::default() });
                (self.palettes.len() - 1, &member.orders[0][..], &pattern[..])
            }
        };
        self.palettes[number].pin(order, pattern);
        Some(number)
    }

    /// Lists those of some colours that a sub-palette has not pinned, from light to dark.
    fn unpinned(&self, palette: usize, colors: ColorSet) -> Vec<u8> {
        let mut unpinned: Vec<u8> = (colors - self.palettes[palette].pinned()).iter().collect();
        unpinned.sort_by_key(|&color| u8::MAX - self.lightness(color));
        unpinned
    }

    fn lightness(&self, color: u8) -> u8 {
        self.colors[usize::from(color)].luma()
    }

    fn free_slots(&self, palette: usize) -> impl Iterator<Item = usize> {
        let slots = &self.palettes[palette].slots;
        (usize::from(self.room.reserves_zero)..slots.len()).filter(|&slot| slots[slot].is_none())
    }

    /// Pins colours in the slots that most other sub-palettes have free, so that they can follow.
    fn pin_anywhere(&mut self, palette: usize, colors: ColorSet) {
        for color in self.unpinned(palette, colors) {
            let takers =
                |&slot: &usize| self.palettes.iter().filter_map(|it| it.slots[slot]).count();
            let slot = self.free_slots(palette).min_by_key(takers);
            self.palettes[palette].slots[slot.expect("a promised colour has room")] = Some(color);
        }
    }

    /// Pins every colour that is still only promised, from light to dark.
    fn pin_the_rest(&mut self) {
        for palette in 0..self.palettes.len() {
            let colors = self.unpinned(palette, self.palettes[palette].promised);
            let free: Vec<usize> = self.free_slots(palette).collect();
            let slots = self.shades(&colors, &free).unwrap_or(free);
            self.palettes[palette].pin(&colors, &slots);
        }
    }

    /// Returns the Game Boy shade of each colour, if they are the only sub-palette and are greys
    /// whose shades differ and are free. Such tiles then look right with no palette at all.
    fn shades(&self, colors: &[u8], free: &[usize]) -> Option<Vec<usize>> {
        if self.palettes.len() > 1 || self.room.depth != Depth::Two {
            return None;
        }
        let mut shades: Vec<usize> = Vec::new();
        for &color in colors {
            let shade = usize::from(u8::MAX - self.lightness(color)) / 64;
            let is_gray = self.colors[usize::from(color)].chroma() == 0;
            if !is_gray || shades.contains(&shade) || !free.contains(&shade) {
                return None;
            }
            shades.push(shade);
        }
        Some(shades)
    }

    fn drop_unused_palettes(&mut self) {
        // Blank tiles need no colours, but they do need a sub-palette.
        for number in (0..self.palettes.len()).rev() {
            if self.palettes[number].promised.is_empty() && self.palettes.len() > 1 {
                self.palettes.remove(number);
                for palette in self.of_tiles.iter_mut().filter(|it| **it >= number) {
                    *palette = palette.saturating_sub(1);
                }
            }
        }
    }

    /// Orders the slots by their mean lightness. All sub-palettes change alike, so equal patterns
    /// stay equal.
    fn sort_slots(&mut self) {
        let first = usize::from(self.room.reserves_zero);
        let darkness = |&slot: &u8| {
            let held = self.palettes.iter().filter_map(|palette| palette.slots[usize::from(slot)]);
            let lightness: usize = held.clone().map(|it| usize::from(self.lightness(it))).sum();
            u8::MAX - lightness.checked_div(held.count()).unwrap_or(0) as u8
        };
        let mut order: Vec<u8> = (0..=u8::MAX).take(self.room.depth.values()).collect();
        order[first..].sort_by_key(darkness);
        for palette in &mut self.palettes {
            palette.slots = order.iter().map(|&slot| palette.slots[usize::from(slot)]).collect();
        }
    }
}
