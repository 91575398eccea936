//! Changes the spawn points that the route has no proven way past, until it has one.

use std::collections::{BTreeMap, BTreeSet, VecDeque};

use super::Surfaces;
use crate::findings::Finding;
use crate::generation::fitting::StageSpec;
use crate::level::{Habitat, Level, Spawn};
use crate::proof::{Effort, Proof};
use crate::terrain::{Cell, Lineup};
use crate::work::pause;

/// How often one spawn point is moved to another place.
const MOST_MOVES: usize = 12;

/// A spawn point that is being mended.
struct Mending {
    /// What is still to be tried in its present place.
    forms: VecDeque<(Spawn, Lineup)>,
    moves: usize,
    is_in_its_last_place: bool,
}

/// The spawn points of a piece or a locked section are left as they are. It tells whether it has moved one to another place.
pub(crate) async fn secure(
    surfaces: &mut impl Surfaces,
    proof: &mut Proof,
    spec: &StageSpec,
) -> Result<bool, Vec<Finding>> {
    let mut mendings: BTreeMap<Cell, Mending> = BTreeMap::new();
    let mut has_moved_one = false;
    let mut tried: Vec<Spawn> = Vec::new();
    loop {
        pause().await;
        let level = surfaces.level();
        // A spawn point that has been moved may stand on one of the route's narrow landings.
        let unfair = if has_moved_one { proof.unfair_places(level) } else { Vec::new() };
        let crowded = unfair.iter().filter(|place| matches!(place, Finding::CrowdedLanding(_)));
        let passages = proof.find_passages(&spec.reach.prover, level, Effort::Quick);
        // A hazard of a tower stands on a plain floor, and can go. In a stage it is what its beat is about.
        let can_change = |cell: &Cell| {
            !surfaces.is_kept(*cell)
                && (spec.config.style.climbs
                    || level.spawns.iter().any(|spawn| spawn.cell == *cell))
        };
        let mut blocked: BTreeSet<Cell> =
            passages.blocked_cells().chain(crowded.map(Finding::cell)).filter(can_change).collect();
        if blocked.is_empty() {
            // The enemy of a piece or an old map may stay without one, and is then not covered.
            let claimed = passages.blocked_cells().filter(|cell| level.claims_a_way_past(*cell));
            let findings: Vec<Finding> = claimed.map(Finding::NoWayPast).collect();
            return if findings.is_empty() { Ok(has_moved_one) } else { Err(findings) };
        }
        while let Some(cell) = blocked.pop_first() {
            let level = surfaces.level_mut();
            let Some((spawn, lineup)) = take_out(level, cell) else {
                level.grid.timed_mut().retain(|timed| timed.cell != cell || !timed.kind.hurts());
                continue;
            };
            let mut mending = mendings.remove(&cell).unwrap_or_else(|| Mending {
                forms: easier_forms(spawn, &lineup),
                moves: 0,
                is_in_its_last_place: false,
            });
            if mending.forms.is_empty() && !mending.is_in_its_last_place {
                tried.push(spawn);
                mending.moves += 1;
                let may_move = mending.moves <= MOST_MOVES;
                if let Some(relocation) =
                    may_move.then(|| surfaces.relocate(&spawn, &tried)).flatten()
                {
                    let level = surfaces.level_mut();
                    for cell in relocation.leaving {
                        take_out(level, cell);
                        mendings.remove(&cell);
                        blocked.remove(&cell);
                    }
                    for (spawn, lineup) in relocation.arriving {
                        let forms = easier_forms(spawn, &lineup);
                        mendings.insert(spawn.cell, Mending { forms, ..mending });
                        put_in(level, spawn, lineup);
                    }
                    has_moved_one = true;
                    continue;
                }
                mending.forms = with_one_kind(spawn, &lineup, spec);
                mending.is_in_its_last_place = true;
            }
            if let Some((spawn, lineup)) = mending.forms.pop_front() {
                put_in(surfaces.level_mut(), spawn, lineup);
                mendings.insert(spawn.cell, mending);
            }
        }
    }
}

/// Takes out the spawn points that some findings have no way past. It tells whether there were any.
pub(crate) fn take_out_blocked(level: &mut Level, findings: &[Finding]) -> bool {
    let blocked = findings.iter().filter(|finding| matches!(finding, Finding::NoWayPast(_)));
    blocked.filter_map(|finding| take_out(level, finding.cell())).count() > 0
}

fn take_out(level: &mut Level, cell: Cell) -> Option<(Spawn, Lineup)> {
    let index = level.spawns.iter().position(|spawn| spawn.cell == cell)?;
    let spawn = level.spawns.remove(index);
    let lineup = level.lineup_of(&spawn);
    level.grid.remove_lineup(cell);
    Some((spawn, lineup))
}

fn put_in(level: &mut Level, spawn: Spawn, lineup: Lineup) {
    level.line_up(&spawn, lineup);
    level.spawns.push(spawn);
    level.spawns.sort_by_key(|spawn| spawn.cell);
}

/// With fewer enemies, and then with a shorter patrol.
fn easier_forms(spawn: Spawn, lineup: &Lineup) -> VecDeque<(Spawn, Lineup)> {
    let fewer = |count: usize| {
        let fewer = Lineup { places: lineup.places[..count].to_vec(), ..lineup.clone() };
        // Those that stay keep to their own stretches, which may be on other floors than the last one's.
        // In a pen they turn only at the walls, however few they are.
        let is_penned = spawn.habitat == Habitat::Pen;
        let lost = if is_penned { 0 } else { (lineup.spread() - fewer.spread()).ceil() as i32 };
        (Spawn { patrol_right: (spawn.patrol_right - lost).max(spawn.cell.x), ..spawn }, fewer)
    };
    let mut forms: VecDeque<_> = (1..lineup.places.len()).rev().map(fewer).collect();
    let (spawn, alone) = fewer(1);
    let least = alone.bounds.map_or(0, |bounds| bounds.size[0].ceil() as i32)
        + alone.spread().ceil() as i32
        + 2;
    let shorter =
        spawn.shorter_patrols().into_iter().filter(|patrol| patrol.patrol_width() >= least);
    forms.extend(shorter.map(|patrol| (patrol, alone.clone())));
    forms
}

/// With one kind of enemy in place of any. That comes last, since such a map needs a later format.
fn with_one_kind(spawn: Spawn, lineup: &Lineup, spec: &StageSpec) -> VecDeque<(Spawn, Lineup)> {
    let kinds = spec.stock.enemies.iter().zip(&spec.enemies).filter(|(kind, traits)| {
        kind.habitat == spawn.habitat
            && lineup.enemy_id.is_empty()
            && traits.bounds != lineup.bounds
    });
    kinds.map(|(_, traits)| (spawn, traits.alone_in(spawn.cell))).collect()
}
