//! Changes the spawn points that the route has no proven way past, until it has one.

use std::collections::BTreeSet;

use crate::findings::Finding;
use crate::generation::fitting::StageSpec;
use crate::level::{Habitat, Level, Spawn};
use crate::proof::{Effort, Proof};
use crate::terrain::{Cell, Lineup};
use crate::work::pause;

/// The columns that are taken off the left and the right end of a patrol, in the order in which that is tried.
const TRIMS: [[i32; 2]; 7] = [[0, 1], [1, 0], [1, 1], [0, 3], [3, 0], [2, 2], [9, 9]];

/// A spawn point that is being mended, with the forms that are left to be tried.
struct Patient {
    cell: Cell,
    forms: std::vec::IntoIter<(Spawn, Lineup)>,
}

/// Tells how many spawn points had to be taken out. Those of a piece or a locked section are left as they are.
pub(crate) async fn secure(
    level: &mut Level,
    proof: &mut Proof,
    spec: &StageSpec,
    is_kept: impl Fn(Cell) -> bool,
) -> Result<usize, Vec<Finding>> {
    let mut patients: Vec<Patient> = Vec::new();
    let mut removed = 0;
    loop {
        pause().await;
        let passages = proof.find_passages(&spec.reach.prover, level, Effort::Quick);
        // A hazard of a tower stands on a plain floor, and can go. In a stage it is what its beat is about.
        let can_change = |cell: &Cell| {
            !is_kept(*cell)
                && (spec.config.style.climbs
                    || level.spawns.iter().any(|spawn| spawn.cell == *cell))
        };
        let blocked: BTreeSet<Cell> = passages.blocked_cells().filter(can_change).collect();
        if blocked.is_empty() {
            // The enemy of a piece or an old map may stay without one, and is then not covered.
            let claimed = passages.blocked_cells().filter(|cell| level.claims_a_way_past(*cell));
            let findings: Vec<Finding> = claimed.map(Finding::NoWayPast).collect();
            return if findings.is_empty() { Ok(removed) } else { Err(findings) };
        }
        for cell in blocked {
            level.grid.timed_mut().retain(|timed| timed.cell != cell || !timed.kind.hurts());
            let Some(index) = level.spawns.iter().position(|spawn| spawn.cell == cell) else {
                continue;
            };
            if patients.iter().all(|patient| patient.cell != cell) {
                patients.push(Patient {
                    cell,
                    forms: easier_forms(level, &level.spawns[index], spec).into_iter(),
                });
            }
            let patient = patients.iter_mut().find(|patient| patient.cell == cell);
            level.grid.remove_lineup(cell);
            if let Some((spawn, lineup)) = patient.and_then(|patient| patient.forms.next()) {
                level.spawns[index] = spawn;
                level.line_up(&spawn, lineup);
            } else {
                level.spawns.remove(index);
                removed += 1;
            }
        }
    }
}

/// With a shorter patrol, with fewer enemies, or with one kind of enemy in place of any.
fn easier_forms(level: &Level, spawn: &Spawn, spec: &StageSpec) -> Vec<(Spawn, Lineup)> {
    let lineup = level.lineup_of(spawn);
    let mut forms = Vec::new();
    for count in (1..lineup.places.len()).rev() {
        let fewer = Lineup { places: lineup.places[..count].to_vec(), ..lineup.clone() };
        // Those that stay keep to their own stretches, which may be on other floors than the last one's.
        let lost = (lineup.spread() - fewer.spread()).ceil() as i32;
        forms.push((
            Spawn { patrol_right: (spawn.patrol_right - lost).max(spawn.cell.x), ..*spawn },
            fewer,
        ));
    }
    let spawn = &forms.last().map_or(*spawn, |(alone, _)| *alone);
    let alone = Lineup { places: vec![[0.0; 2]], ..lineup };
    let of_its_habitat = spec.stock.enemies.iter().zip(&spec.enemies).filter(|(kind, traits)| {
        kind.habitat == spawn.habitat && alone.enemy_id.is_empty() && traits.bounds != alone.bounds
    });
    let of_one_kind = of_its_habitat.map(|(_, traits)| traits.alone_in(spawn.cell));
    let least = alone.bounds.map_or(0, |bounds| bounds.size[0].ceil() as i32) + 2;
    let trimmed = |[left, right]: [i32; 2]| Spawn {
        patrol_left: (spawn.patrol_left + left).min(spawn.cell.x - 1).max(spawn.patrol_left),
        patrol_right: (spawn.patrol_right - right).max(spawn.cell.x + 1).min(spawn.patrol_right),
        ..*spawn
    };
    // An enemy in a pen turns only at the walls.
    let trims = TRIMS.into_iter().filter(|_| spawn.habitat != Habitat::Pen);
    let mut patrols = vec![*spawn];
    for patrol in trims.map(trimmed).filter(|patrol| patrol.patrol_width() >= least) {
        if !patrols.contains(&patrol) {
            patrols.push(patrol);
        }
    }
    forms.extend(patrols[1..].iter().map(|patrol| (*patrol, alone.clone())));
    for lineup in of_one_kind {
        let longest_and_shortest = [patrols[0], patrols[patrols.len() - 1]];
        forms.extend(longest_and_shortest.map(|patrol| (patrol, lineup.clone())));
    }
    forms
}
