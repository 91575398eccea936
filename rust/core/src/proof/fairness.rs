//! What generated stages keep beyond the guarantee: no blind leap, and no enemy on a narrow landing.

use super::move_search::LANDING_INSET;
use super::{Anchor, Proof};
use crate::findings::Finding;
use crate::level::{Level, Spawn};
use crate::terrain::cell_of;

impl Proof {
    /// The places where the route is unfair to the player.
    pub fn unfair_places(&self, level: &Level) -> Vec<Finding> {
        let mut findings = Vec::new();
        let mut narrow = Vec::new();
        for (from, step) in self.legs_of_route() {
            let takeoff = step.takeoff();
            let to = &self.ledges[step.to];
            // A floor whose first tile shows is no surprise, however far along it the feet come down.
            let to_its_edge = (takeoff.x.clamp(to.span[0], to.span[1]) - takeoff.x).abs();
            let across = (step.landing.x - takeoff.x).abs().min(to_its_edge + LANDING_INSET);
            // The camera follows a climb.
            let rise = if step.walls.is_some() || from.anchor == Anchor::Spring {
                0.0
            } else {
                takeoff.y - step.landing.y
            };
            if !self.character.sees(across, rise) {
                findings.push(Finding::BlindLeap(from.cell_nearest(cell_of(takeoff.x))));
            }
            let joined = || self.ledges.joined_to(step.to).map(|ledge| self.ledges[ledge].columns);
            let [first, last] =
                joined().fold(to.columns, |all, one| [all[0].min(one[0]), all[1].max(one[1])]);
            if to.anchor == Anchor::Floor && last + 1 - first < Spawn::LEAST_FLOOR_TILES {
                narrow.push((to.row, to.columns));
            }
        }
        narrow.sort_unstable();
        let is_crowded = |spawn: &&Spawn| {
            let row = spawn.cell.y + 1;
            let first = narrow
                .partition_point(|(other, [_, right])| (*other, *right) < (row, spawn.patrol_left));
            narrow
                .get(first)
                .is_some_and(|(other, [left, _])| *other == row && *left <= spawn.patrol_right)
        };
        findings.extend(
            level.spawns.iter().filter(is_crowded).map(|spawn| Finding::CrowdedLanding(spawn.cell)),
        );
        findings
    }
}
