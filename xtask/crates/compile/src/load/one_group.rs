//! Cuts a manifest down to one group of sprites, so that nothing else is read.
//!
//! The group is the least that can be read, since its files share their colours and their depth.

use gridsprite_model::name::Name;
use gridsprite_model::palette::ColorName;

use crate::config::manifest::Manifest;

/// Removes all the other assets, and whatever refers to them. The group's pixels stay the same, and
/// so do the checks that need no other art. Does nothing if there is no such group.
pub(crate) fn keep_only(manifest: &mut Manifest, name: &str) {
    let Some(position) = manifest.sprites.iter().position(|group| group.name.is(name)) else {
        return;
    };
    let group = manifest.sprites.swap_remove(position);
    let mut others: Vec<Name> = manifest.sprites.drain(..).map(|other| other.name).collect();
    others.extend(manifest.maps.drain(..).map(|other| other.name));
    manifest.fonts.clear();
    manifest.strings.clear();
    manifest.screens.clear();

    // In a rule's `on`, a role wins over a group of the same name.
    let is_role = |word: &str| manifest.roles.iter().any(|(role, _)| role.is(word));
    manifest.contrast.retain(|rule| rule.sprites.as_ref().is_none_or(|its| its.is(name)));
    for grounds in manifest.contrast.iter_mut().filter_map(|rule| rule.value.on.as_mut()) {
        grounds.0.retain(|ground| match &ground.value {
            ColorName::Word(word) => is_role(word) || !is_art_of(word, &others),
            ColorName::Slot(_) => true,
        });
    }

    manifest.board.take_if(|board| !board.pieces.iter().any(|set| set.is(name)));
    if let Some(board) = &mut manifest.board {
        board.pieces.0.retain(|set| set.is(name));
        board.coordinates = None;
    }

    manifest.outputs.retain(|output| output.takes(&group.name));
    for output in &mut manifest.outputs {
        output.groups = None;
        if let Some(skins) = &mut output.skins {
            skins.0.retain(|skin| group.skins().iter().any(|(own, _)| own.is(skin)));
        }
    }
    manifest.sprites.push(group);
}

/// Returns true if an entry of a rule's `on` names one of these groups, or a part of one.
fn is_art_of(path: &str, groups: &[Name]) -> bool {
    let first = path.split('/').next().unwrap_or_default();
    groups.iter().any(|group| group.is(first))
}
