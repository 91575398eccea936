//! A stage with a designer's edits, as a proven map whose sections can be locked.

use super::Blueprint;
use crate::edits::{Edit, Item};
use crate::error::Error;
use crate::level::{Level, Marker, MarkerKind, Spawn};
use crate::proof::{Character, Proof, Prover};
use crate::terrain::{Cell, Grid, Lineup, TileKind};

/// The empty rows that are kept above an edit, since rock in a map's first row counts as a roof.
const SKY_ROWS: i32 = 2;

impl Blueprint {
    /// The same stage with some edits, and the indices of the sections that those are in.
    #[doc(hidden)]
    pub fn edited(&self, edits: &[Edit]) -> Result<(Self, Vec<i64>), Error> {
        let grid = &self.level.grid;
        let has_sky = |x: i32| !self.climbs && !grid.kind_at(x, 0).is_solid();
        let counts = |edit: &Edit| edit.cell().y >= 0 || has_sky(edit.cell().x);
        let edits: Vec<Edit> = edits.iter().copied().filter(counts).collect();
        let is_partial = |edit: &&Edit| matches!(edit, Edit::Tile(_, TileKind::Irregular));
        if let Some(Cell { x, y }) = edits.iter().find(is_partial).map(Edit::cell) {
            return Err(Error::setting(format!(
                "the tile in ({x}, {y}) has a partial shape: use whole tiles, and ramps of 45° or of 1 in 2"
            )));
        }
        let in_the_sky = edits.iter().map(Edit::cell).filter(|cell| has_sky(cell.x));
        let rows = in_the_sky.map(|cell| SKY_ROWS - cell.y).fold(0, i32::max);
        if !Grid::can_be(grid.width().into(), f64::from(grid.height() + rows)) {
            return Err(Error::setting("a tile is too far above the map: erase it"));
        }
        let mut level = lowered(&self.level, rows);
        apply(&mut level, &edits, Cell::new(0, rows));
        let character = Character::checked(self.movement(), self.view_size())?;
        let proof = prove(&mut level, &character)?;

        // A locked section has to end on ground, so an edit at its side locks its neighbour too.
        let is_edited = |x: i32, width: i32| {
            let mut places = edits.iter().map(|edit| self.along(edit.cell().feet()) as i32);
            places.any(|place| (x - 1..=x + width).contains(&place))
        };
        let sections = (0..).zip(&self.sections).filter(|(_, own)| is_edited(own.x, own.width));
        let sections = sections.map(|(index, _)| index).collect();
        Ok((Self { level, proof, ..self.clone() }, sections))
    }
}

/// An edit may change the route, so a trap or a spare platform that is then in its way is taken out.
fn prove(level: &mut Level, character: &Character) -> Result<Proof, Error> {
    let prover = Prover::default();
    loop {
        let findings = match prover.prove_with_enemies(level, character) {
            Err(Error::Unproven(findings)) => findings,
            outcome => return outcome,
        };
        let is_faulted = |marker: &mut Marker| {
            !matches!(marker.kind, MarkerKind::Arena | MarkerKind::Gimmick)
                && findings.iter().any(|finding| finding.cell() == marker.cell)
        };
        if level.markers.extract_if(.., is_faulted).count() == 0 {
            return Err(Error::Unproven(findings));
        }
    }
}

/// The same level with more empty rows above it.
fn lowered(level: &Level, rows: i32) -> Level {
    let by = Cell::new(0, rows);
    let mut grid = Grid::new(level.grid.width(), level.grid.height() + rows);
    level.grid.filled_cells().for_each(|(cell, kind)| grid.put(cell.x, cell.y + rows, kind));
    level.grid.timed().iter().for_each(|timed| grid.add_timed(timed.moved(by)));
    for lineup in level.grid.lineups() {
        grid.set_lineup(Lineup { cell: lineup.cell + by, ..lineup.clone() });
    }
    let moved = |cells: &[Cell]| cells.iter().map(|cell| *cell + by).collect();
    Level {
        grid,
        start: level.start + by,
        goal: level.goal + by,
        spawns: level.spawns.iter().map(|spawn| spawn.moved(by)).collect(),
        collectibles: moved(&level.collectibles),
        checkpoints: moved(&level.checkpoints),
        boss: level.boss.map(|boss| boss.moved(by)),
        markers: level.markers.iter().map(|own| Marker { cell: own.cell + by, ..*own }).collect(),
    }
}

/// The level's cells lie `by` from those of the edits.
fn apply(level: &mut Level, edits: &[Edit], by: Cell) {
    let mut painted: Vec<Cell> = Vec::new();
    let mut new_spawns: Vec<Cell> = Vec::new();
    for edit in edits {
        let cell = edit.cell() + by;
        match *edit {
            Edit::Tile(_, kind) => {
                level.grid.put(cell.x, cell.y, kind);
                painted.push(cell);
            }
            Edit::Added(Item::Collectible, _) => level.collectibles.push(cell),
            Edit::Added(Item::Checkpoint, _) => level.checkpoints.push(cell),
            Edit::Added(Item::Spawn, _) => new_spawns.push(cell),
            Edit::Removed(Item::Collectible, _) => level.collectibles.retain(|own| *own != cell),
            Edit::Removed(Item::Checkpoint, _) => level.checkpoints.retain(|own| *own != cell),
            Edit::Removed(Item::Spawn, _) => {
                level.spawns.retain(|spawn| spawn.cell != cell);
                level.grid.remove_lineup(cell);
            }
            Edit::TimedAdded(timed) => level.grid.add_timed(timed.moved(by)),
            Edit::TimedRemoved(_) => level.grid.timed_mut().retain(|timed| timed.cell != cell),
        }
    }
    // What Foothold has put where the designer paints makes way.
    let is_painted = |cell: Cell| painted.contains(&cell);
    let is_unsettled = |cell: Cell| is_painted(cell) || is_painted(cell + Cell::new(0, 1));
    let grid = &mut level.grid;
    level.collectibles.retain(|cell| !is_painted(*cell) || grid.kind_at(cell.x, cell.y).is_air());
    level.markers.retain(|own| own.kind == MarkerKind::Arena || !own.cells().any(is_unsettled));
    let has_lost_its_floor = |spawn: &mut Spawn| {
        (spawn.patrol_left..=spawn.patrol_right).any(|x| is_unsettled(Cell::new(x, spawn.cell.y)))
    };
    for spawn in level.spawns.extract_if(.., has_lost_its_floor) {
        grid.remove_lineup(spawn.cell);
        new_spawns.push(spawn.cell);
    }
    let safe: Vec<Cell> = level.safe_places().collect();
    let grid = &level.grid;
    let stands = |cell: &Cell| {
        grid.kind_at(cell.x, cell.y).is_air() && grid.kind_at(cell.x, cell.y + 1).is_floor()
    };
    let patrols = new_spawns.into_iter().filter(stands);
    level.spawns.extend(patrols.map(|cell| Spawn::around(grid, cell, &safe, |_| true)));
    level.spawns.sort_by_key(|spawn| spawn.cell);
    level.collectibles.sort_unstable();
    level.checkpoints.sort_unstable();
}
