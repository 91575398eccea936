//! The second half of a proof: everything that stands on a level's cells, and the places with no way out.

use std::collections::BTreeSet;

use super::move_search::MovePlanner;
use super::{Proof, Prover, dead_ends};
use crate::findings::{Finding, Thing};
use crate::level::{Level, MarkerKind};
use crate::terrain::{Cell, cell_of};

impl Proof {
    /// The breaches of every property but the first, in a level that has the surveyed cells.
    pub(crate) fn inspect(&mut self, prover: &Prover, level: &Level) -> Vec<Finding> {
        let mut findings = self.reachable_dead_ends(prover, level);
        findings.extend(self.platforms_with_no_way_off(&level.grid));
        findings.extend(self.inspect_markers(prover, level));
        findings
    }

    /// The same without the dead ends, which take the longest to find.
    pub(crate) fn inspect_markers(&mut self, prover: &Prover, level: &Level) -> Vec<Finding> {
        let planner = MovePlanner {
            prover,
            grid: &level.grid,
            ledges: &self.ledges,
            character: &self.character,
        };
        let mut findings = out_of_reach(level, &planner, &self.reached);
        let missed = self
            .off_the_route(level, &planner)
            .filter(|cell| !planner.can_collect(*cell, &self.reached));
        findings.extend(missed.map(|cell| Finding::OutOfReach(Thing::Collectible, cell)));
        for place in level.safe_places() {
            let threats = level.patrols().filter(|spawn| spawn.threatens_on(&level.grid, place));
            findings.extend(threats.map(|spawn| Finding::UnsafeStart { place, spawn: spawn.cell }));
        }
        findings.extend(self.unfair_falling_traps(level));
        findings.extend(self.unfair_arenas(prover, level));
        findings.extend(self.plan_rides(prover, level));
        findings.extend(self.unreliable_platforms(prover, &level.grid));
        findings
    }

    /// The places with no sure way on that a player could get to.
    pub(crate) fn reachable_dead_ends(&self, prover: &Prover, level: &Level) -> Vec<Finding> {
        // A player can come to stand in a track too, while its platform is elsewhere.
        let open = level.grid.without_barred_tracks();
        let open = open.map(|grid| Level { grid: grid.clone(), ..level.clone() });
        let level = open.as_ref().unwrap_or(level);
        dead_ends::reachable(prover, level, &self.character, &self.ledges, |ledge| {
            self.has_way_out(ledge)
        })
    }

    /// The collectibles that a player gets neither by standing nor on an arc of the route.
    fn off_the_route(
        &self,
        level: &Level,
        planner: &MovePlanner,
    ) -> impl Iterator<Item = Cell> + use<> {
        let aloft =
            level.collectibles.iter().filter(|cell| !planner.stands_in(**cell, &self.reached));
        let mut left: BTreeSet<Cell> = aloft.copied().collect();
        for step in self.route().filter(|step| !step.rides) {
            let [from, to] = [step.takeoff().x, step.landing.x].map(cell_of);
            let highest =
                self.character.outer_envelope.peak_height() + self.character.hull.height + 1.0;
            let landing_row = cell_of(step.landing.y);
            let last_takeoff = if step.walls.is_some() || step.is_shaped {
                landing_row.min(step.row)
            } else {
                step.row
            };
            let thrown =
                self.ledges.launch_envelope.as_ref().map_or(0.0, |envelope| envelope.peak_height());
            let [top, bottom] =
                [last_takeoff - (highest + thrown) as i32, step.row.max(landing_row)];
            let near: Vec<Cell> = (from.min(to)..=from.max(to))
                .flat_map(|x| left.range(Cell::new(x, top)..=Cell::new(x, bottom)).copied())
                .collect();
            if !near.is_empty() {
                let arc = self.arc_by(planner.prover, &level.grid, step);
                let is_on_it =
                    |cell: &&Cell| arc.iter().any(|at| self.character.covers(*at, **cell));
                for cell in near.iter().filter(is_on_it) {
                    left.remove(cell);
                }
            }
        }
        left.into_iter()
    }
}

fn out_of_reach(level: &Level, planner: &MovePlanner, reached: &[bool]) -> Vec<Finding> {
    let can_stand_in = |cell: Cell| planner.ledges.under(cell).is_some_and(|ledge| reached[ledge]);
    let mut findings = Vec::new();

    let is_platform = |x, y| level.grid.kind_at(x, y).is_one_way();
    for left in level.grid.equal_columns().map(|columns| columns.start) {
        let stacks = level.grid.runs(left).filter(|(_, kind)| kind.is_one_way());
        for y in stacks.flat_map(|(rows, _)| rows).filter(|y| !is_platform(left - 1, *y)) {
            let mut columns = (left..).take_while(|x| is_platform(*x, y));
            if !columns.any(|x| can_stand_in(Cell::new(x, y - 1))) {
                findings.push(Finding::OutOfReach(Thing::Platform, Cell::new(left, y)));
            }
        }
    }

    let spawns = level.spawns.iter().map(|spawn| (Thing::SpawnPoint, spawn.cell));
    let checkpoints = level.checkpoints.iter().map(|cell| (Thing::Checkpoint, *cell));
    let visited = [(MarkerKind::Npc, Thing::Npc), (MarkerKind::Supply, Thing::Supply)]
        .into_iter()
        .flat_map(|(kind, thing)| level.marked(kind).map(move |marker| (thing, marker.cell)));
    let standing = spawns
        .chain(checkpoints)
        .chain(visited)
        .chain(level.boss.map(|boss| (Thing::Boss, boss.cell)));
    findings.extend(
        standing
            .filter(|(_, cell)| !can_stand_in(*cell))
            .map(|(thing, cell)| Finding::OutOfReach(thing, cell)),
    );

    findings
}
