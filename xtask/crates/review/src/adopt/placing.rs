//! Defines a placing, and the small random changes by which the search moves from one to the next.
//!
//! A role that is written as a colour, or that `--set` holds to one, has a *private* slot. Those are
//! numbered after the palette's slots, and are not among the slots of the file.

use fastrand::Rng;

use super::uses::ColorUses;

/// A candidate answer: a new colour for each slot, and a slot for each role.
#[derive(Clone, Debug, PartialEq)]
pub(super) struct Placing {
    /// The index of each slot's new colour.
    pub colors: Vec<usize>,
    /// The slot of each role.
    pub slots: Vec<usize>,
}

/// Says which placings there are.
pub(super) struct PlacingSpace {
    /// How many colours a slot may choose from.
    pub colors: usize,
    /// How many slots the palette has.
    pub slots: usize,
    pub private_slots: Vec<PrivateSlot>,
    /// For each role, the use whose slot it takes unless it is overridden. A role with a private
    /// slot follows itself.
    pub follows: Vec<usize>,
    /// The slots whose colour may change.
    open_slots: Vec<usize>,
    /// The roles that may take another slot.
    open_roles: Vec<usize>,
}

pub(super) struct PrivateSlot {
    pub role: usize,
    /// The index of the colour that `--set` holds the role to.
    pub held: Option<usize>,
}

impl PlacingSpace {
    /// `held` gives, for each role, the index of the colour that it is held to.
    pub fn new(uses: &ColorUses, colors: usize, held: &[Option<usize>]) -> Self {
        let mut space = Self {
            colors,
            slots: uses.slots,
            private_slots: Vec::new(),
            follows: Vec::new(),
            open_slots: (0..uses.slots).collect(),
            open_roles: Vec::new(),
        };
        for (role, (&follows, &held)) in uses.follows.iter().zip(held).enumerate() {
            if let (Some(followed), None) = (follows, held) {
                space.follows.push(followed);
                space.open_roles.push(role);
                continue;
            }
            if held.is_none() {
                space.open_slots.push(uses.slots + space.private_slots.len());
            }
            space.follows.push(uses.slots + role);
            space.private_slots.push(PrivateSlot { role, held });
        }
        space
    }

    /// Makes the placing with no overrides, in which each slot has the colour that `best_for` gives
    /// for its use.
    pub fn start(&self, best_for: impl Fn(usize) -> usize) -> Placing {
        let of_private = (self.private_slots.iter())
            .map(|private| private.held.unwrap_or_else(|| best_for(self.slots + private.role)));
        Placing {
            colors: (0..self.slots).map(&best_for).chain(of_private).collect(),
            slots: (0..self.follows.len()).map(|role| self.usual_slot(role)).collect(),
        }
    }

    fn usual_slot(&self, role: usize) -> usize {
        let private = self.private_slots.iter().position(|private| private.role == role);
        match (private, self.follows[role]) {
            (Some(private), _) => self.slots + private,
            (None, slot) if slot < self.slots => slot,
            (None, followed) => self.usual_slot(followed - self.slots),
        }
    }

    /// Returns the slot of the slot or role whose use is `index`.
    pub fn slot_of(&self, placing: &Placing, index: usize) -> usize {
        if index < self.slots { index } else { placing.slots[index - self.slots] }
    }

    /// Returns true if a role has left the slot or the role that it follows.
    pub fn has_left(&self, placing: &Placing, role: usize) -> bool {
        placing.slots[role] != self.slot_of(placing, self.follows[role])
    }

    /// Makes one small random change.
    pub fn mutate(&self, placing: &mut Placing, rng: &mut Rng) {
        let (slot, other_slot) = (random_below(self.slots, rng), random_below(self.slots, rng));
        let color = random_below(self.colors, rng);
        let (role, other_role) = (pick(&self.open_roles, rng), pick(&self.open_roles, rng));
        match (rng.u8(..12), role.zip(other_role)) {
            (0..=2, Some((role, _))) => self.move_role(placing, role, slot),
            (3, Some((role, _))) => {
                self.move_role(placing, role, slot);
                placing.colors[slot] = color;
            }
            (4, Some((role, _))) => {
                self.move_role(placing, role, self.slot_of(placing, self.follows[role]));
            }
            // The first role takes the second's slot, and the second makes way.
            (5 | 6, Some((role, other_role))) if placing.slots[other_role] < self.slots => {
                let is_swap = rng.bool() && placing.slots[role] < self.slots;
                let vacated = if is_swap { placing.slots[role] } else { slot };
                self.move_role(placing, role, placing.slots[other_role]);
                self.move_role(placing, other_role, vacated);
            }
            (7, _) => swap_with_roles(placing, slot, other_slot),
            (8, _) => placing.colors.swap(slot, other_slot),
            _ => placing.colors[pick(&self.open_slots, rng).unwrap_or(slot)] = color,
        }
    }

    /// Points a role at a slot, with the roles that are following it.
    fn move_role(&self, placing: &mut Placing, role: usize, slot: usize) {
        let vacated = std::mem::replace(&mut placing.slots[role], slot);
        for &other in &self.open_roles {
            if self.follows[other] == self.slots + role && placing.slots[other] == vacated {
                self.move_role(placing, other, slot);
            }
        }
    }
}

/// Swaps two slots. The roles go with their colours, so that none of them looks any different.
fn swap_with_roles(placing: &mut Placing, slot: usize, other_slot: usize) {
    placing.colors.swap(slot, other_slot);
    for taken in &mut placing.slots {
        if *taken == slot {
            *taken = other_slot;
        } else if *taken == other_slot {
            *taken = slot;
        }
    }
}

fn pick(items: &[usize], rng: &mut Rng) -> Option<usize> {
    (!items.is_empty()).then(|| items[random_below(items.len(), rng)])
}

/// Picks a number below `count`. Unlike `Rng::usize`, it picks alike on 32-bit and 64-bit systems.
fn random_below(count: usize, rng: &mut Rng) -> usize {
    rng.u32(..count as u32) as usize
}
