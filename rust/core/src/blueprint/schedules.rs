//! Checks the lineups and the timed things of a saved map.

use crate::error::Error;
use crate::findings::Finding;
use crate::level::Level;
use crate::proof::Proof;
use crate::terrain::{Cell, Grid, Lineup, TileKind, Timed};

pub(super) fn add_lineups(level: &mut Level, lineups: Vec<Lineup>) -> Result<(), Error> {
    for lineup in lineups {
        let cell = lineup.cell;
        let fault = match level.spawns.binary_search_by_key(&cell, |spawn| spawn.cell) {
            Ok(index) => lineup.fault(level.spawns[index].patrol_width()),
            Err(_) => Some("has no spawn point: give it the cell of an E".into()),
        };
        if let Some(fault) = fault {
            return Err(Error::format(format!(
                "the lineup in {cell} {fault}, or remove it from lineups"
            )));
        }
        level.grid.set_lineup(lineup);
    }
    Ok(())
}

pub(super) fn add_timed(grid: &mut Grid, all: Vec<Timed>) -> Result<(), Error> {
    for timed in all {
        if let Some(fault) = timed.fault().or_else(|| misfit(grid, &timed).map(String::from)) {
            return Err(Error::format(format!(
                "the timed thing in {} {fault}, or remove it from timed",
                timed.cell
            )));
        }
        grid.add_timed(timed);
    }
    Ok(())
}

/// Why one whose numbers are sound does not suit a grid, with the remedy.
fn misfit(grid: &Grid, timed: &Timed) -> Option<&'static str> {
    if !grid.contains(timed.cell) {
        Some("is outside the map: move it")
    } else if timed.platform_cells().any(|Cell { x, y }| grid.kind_at(x, y) != TileKind::Platform) {
        Some("needs cells of = in rows wherever it stands still: add those")
    } else {
        let is_taken = grid.timed().binary_search_by_key(&timed.cell, |other| other.cell).is_ok();
        is_taken.then_some("has the cell of another: move it")
    }
}

/// Refuses a map that claims a way past which is not there.
/// A spawn point with no lineup claims none, since release 0.1.0 proved none. It is only not covered.
pub(super) fn check_ways_past(level: &Level, proof: &Proof) -> Result<(), Error> {
    if level.grid.lineups().is_empty() && level.grid.timed().is_empty() {
        return Ok(());
    }
    let claimed =
        proof.passages(level).blocked_cells().filter(|cell| level.claims_a_way_past(*cell));
    let findings: Vec<Finding> = claimed.map(Finding::NoWayPast).collect();
    if findings.is_empty() { Ok(()) } else { Err(Error::Unproven(findings)) }
}
