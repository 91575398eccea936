//! Two readings of a level's looping platforms: a cautious one to prove with, and a generous one to refuse by.

use super::cell_contents::Contents;
use super::convex::box_corners;
use crate::abilities::Movement;
use crate::proof::Character;
use crate::released::JumpProfile;
use crate::terrain::{Grid, Loops, Material, Part, TileKind};

/// Makes each track a hazard, so that no ledge and no plain move comes near a platform, wherever that is in its loop.
/// The proof then gets past a track only by a ride, which is timed.
pub(super) fn bar(grid: &mut Grid) {
    let platforms = grid.looping_platforms().to_vec();
    if platforms.is_empty() || grid.without_barred_tracks().is_some() {
        return;
    }
    let open = Some(grid.clone());
    for (cell, covered) in platforms.iter().flat_map(|platform| platform.track()) {
        if grid.contains(cell) {
            let mut parts = grid.parts_at(cell.x, cell.y).to_vec();
            let corners = box_corners(covered.map(|corner| corner - cell.corner()));
            parts.push(Part::new(Material::Hazard, corners));
            Contents::of(&parts).put(grid, cell);
        }
    }
    grid.set_loops(Loops { platforms, open });
}

/// Puts fixed one-way floors in the place of the platforms, wherever those can take a player.
/// The character that it gives can drop through such floors, since a platform also takes its rider down.
pub(super) fn make_fixed(grid: &mut Grid, character: &Character) -> Character {
    let platforms = grid.looping_platforms().to_vec();
    if platforms.is_empty() {
        return character.clone();
    }
    for (row, [first, last]) in platforms.iter().flat_map(|one| character.floors_for(one)) {
        for x in first..=last {
            if grid.kind_at(x, row).is_air() {
                grid.put(x, row, TileKind::Platform);
            }
        }
    }
    grid.set_looping_platforms(Vec::new());
    let movement: &Movement = &character.movement;
    let dropping = movement.with_base(JumpProfile { can_drop_through: true, ..movement.base });
    let mut dropper = Character::new(&dropping).thorough();
    dropper.view = character.view;
    dropper
}
