//! Works out what each cell of a painted level is meant as. Collision alone does not tell, since a fill often has none.

use std::ops::Range;

use super::{Nature, PaintedLevel, TileFacts};
use crate::terrain::Cell;

/// Cells that are farther than this from the middle of a level are strays, and are not looked at.
const REACH: Cell = Cell::new(2000, 500);
/// A tile is a fill if this share of its cells lies where a fill would.
const FILL_SHARE: f64 = 0.6;
const STEPS: [Cell; 4] = [Cell::new(0, -1), Cell::new(1, 0), Cell::new(0, 1), Cell::new(-1, 0)];
pub(super) const ABOVE: Cell = STEPS[0];
pub(super) const TO_THE_RIGHT: Cell = STEPS[1];
pub(super) const BELOW: Cell = STEPS[2];
pub(super) const TO_THE_LEFT: Cell = STEPS[3];

/// What a cell is meant as.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Role {
    /// Open space, whatever is drawn in it.
    Air,
    /// A one-way platform with nothing under it.
    Platform,
    /// Spikes or the like.
    Hazard,
    /// Ground that is no example of a box.
    Irregular,
    /// Ground.
    Ground,
}

impl Role {
    pub(super) fn is_earth(self) -> bool {
        matches!(self, Self::Ground | Self::Irregular)
    }

    /// Whether a body can stand on it.
    pub fn is_floor(self) -> bool {
        self.is_earth() || self == Self::Platform
    }
}

/// One level, with a role for each cell.
pub struct Survey {
    corner: Cell,
    size: Cell,
    roles: Vec<Role>,
    /// The facts' indices, cell after cell, and where each cell's begin.
    tiles: Vec<usize>,
    firsts: Vec<u32>,
    /// Whether the player could get to a cell, if it could fly.
    is_open: Vec<bool>,
    /// The top left and the bottom right cell of the floors' box.
    pub bounds: [Cell; 2],
    /// The cell that the player stands in at first, or else one on the leftmost floor.
    pub start: Cell,
}

impl Survey {
    /// None if nothing in the level can be stood on.
    pub(super) fn of(level: &PaintedLevel, facts: &[TileFacts]) -> Option<Self> {
        let role_of = |tile: usize| match facts[tile].nature {
            Nature::Solid => Role::Ground,
            Nature::Irregular => Role::Irregular,
            Nature::OneWay => Role::Platform,
            Nature::Hazard => Role::Hazard,
            Nature::Scenery | Nature::Special => Role::Air,
        };
        let floors = || level.cells.iter().filter(|(_, tile)| role_of(*tile).is_floor());
        let median = |of: fn(Cell) -> i32| {
            let mut values: Vec<i32> = floors().map(|(cell, _)| of(*cell)).collect();
            let middle = values.len() / 2;
            (!values.is_empty()).then(|| *values.select_nth_unstable(middle).1)
        };
        let middle = Cell::new(median(|cell| cell.x)?, median(|cell| cell.y)?);
        let is_near = |cell: Cell| {
            (cell.x - middle.x).abs() <= REACH.x && (cell.y - middle.y).abs() <= REACH.y
        };
        let near = || level.cells.iter().filter(|(cell, _)| is_near(*cell));
        let [first, last] = box_around(near().map(|(cell, _)| *cell))?;
        // A ring of air lets the outside be one region.
        let corner = first - Cell::new(1, 1);
        let size = last - first + Cell::new(3, 3);
        let count = (size.x * size.y) as usize;
        let mut survey = Self {
            corner,
            size,
            roles: vec![Role::Air; count],
            tiles: Vec::new(),
            firsts: vec![0; count + 1],
            is_open: Vec::new(),
            bounds: [first, last],
            start: first,
        };
        let mut placed: Vec<(usize, usize)> =
            near().filter_map(|(cell, tile)| Some((survey.index(*cell)?, *tile))).collect();
        placed.sort_unstable_by_key(|(index, tile)| (*index, facts[*tile].tile));
        for (index, tile) in placed {
            survey.roles[index] = survey.roles[index].max(role_of(tile));
            survey.tiles.push(tile);
            survey.firsts[index + 1] += 1;
        }
        (0..count).for_each(|index| survey.firsts[index + 1] += survey.firsts[index]);

        survey.find_hanging_fill(facts);
        survey.find_fill_under_tops(facts, level.start);
        survey.fill_closed_outlines(facts, level.start);
        survey.fill_open_outlines();
        survey.bounds = box_around(survey.cells().filter(|cell| survey.role(*cell).is_floor()))?;
        let stood = level.start.and_then(|start| survey.floor_below(start));
        survey.start = stood.or_else(|| survey.cells().find(|cell| survey.stands(*cell)))?;
        survey.is_open = vec![stood.is_none(); count];
        if stood.is_some() {
            let mut is_open = std::mem::take(&mut survey.is_open);
            survey.flood(survey.start, &mut is_open, |role| !role.is_earth());
            survey.is_open = is_open;
        }
        Some(survey)
    }

    pub(super) fn index(&self, cell: Cell) -> Option<usize> {
        let Cell { x, y } = cell - self.corner;
        ((0..self.size.x).contains(&x) && (0..self.size.y).contains(&y))
            .then(|| (x * self.size.y + y) as usize)
    }

    pub(super) fn cell_count(&self) -> usize {
        self.roles.len()
    }

    pub(super) fn rows(&self) -> Range<i32> {
        self.corner.y..self.corner.y + self.size.y
    }

    /// Column after column.
    pub(super) fn cells(&self) -> impl Iterator<Item = Cell> + use<> {
        let rows = self.rows();
        (self.corner.x..self.corner.x + self.size.x)
            .flat_map(move |x| rows.clone().map(move |y| Cell::new(x, y)))
    }

    /// Air outside the level.
    pub fn role(&self, cell: Cell) -> Role {
        self.index(cell).map_or(Role::Air, |index| self.roles[index])
    }

    /// The indices of the facts of its tiles, by their layers.
    pub(super) fn tiles(&self, cell: Cell) -> &[usize] {
        self.index(cell).map_or(&[], |index| {
            &self.tiles[self.firsts[index] as usize..self.firsts[index + 1] as usize]
        })
    }

    pub(super) fn is_open(&self, cell: Cell) -> bool {
        self.index(cell).is_some_and(|index| self.is_open[index])
    }

    fn stands(&self, cell: Cell) -> bool {
        !self.role(cell).is_floor() && self.role(cell + BELOW).is_floor()
    }

    /// The cell that a body comes to stand in if it drops from `cell`, or climbs out of the floor there.
    pub fn floor_below(&self, cell: Cell) -> Option<Cell> {
        let first = cell.y - i32::from(self.role(cell).is_earth());
        (first.max(self.corner.y)..self.rows().end)
            .map(|y| Cell::new(cell.x, y))
            .find(|cell| self.stands(*cell))
    }

    /// The first cell from `cell` on, step by step, that is earth.
    pub(super) fn ray(&self, cell: Cell, step: Cell) -> Option<Cell> {
        std::iter::successors(Some(cell), |cell| Some(*cell + step))
            .take_while(|cell| self.index(*cell).is_some())
            .find(|cell| self.role(*cell).is_earth())
    }

    /// The cells that are joined to `from` and not `seen` yet, which they then are.
    fn flood(&self, from: Cell, seen: &mut [bool], suits: fn(Role) -> bool) -> Vec<Cell> {
        let mut visit = |cell: Cell| {
            self.index(cell).is_some_and(|index| {
                suits(self.roles[index]) && !std::mem::replace(&mut seen[index], true)
            })
        };
        let mut region: Vec<Cell> = visit(from).then_some(from).into_iter().collect();
        let mut next = 0;
        while let Some(cell) = region.get(next).copied() {
            region.extend(STEPS.map(|step| cell + step).into_iter().filter(|cell| visit(*cell)));
            next += 1;
        }
        region
    }

    fn make_ground(&mut self, cell: Cell) {
        if let Some(index) = self.index(cell) {
            self.roles[index] = Role::Ground;
        }
    }

    /// The tile of a layer in an open cell, if it could be a fill.
    fn dense_scenery(&self, cell: Cell, layer: usize, facts: &[TileFacts]) -> Option<usize> {
        let suits = |tile: &usize| {
            let TileFacts { tile, nature, is_dense, .. } = facts[*tile];
            tile.layer == layer && nature == Nature::Scenery && is_dense
        };
        self.tiles(cell).iter().copied().find(suits).filter(|_| self.role(cell) == Role::Air)
    }

    /// Finds a fill with no collision: under a one-way top, or under a crust with no other floor below it.
    fn find_hanging_fill(&mut self, facts: &[TileFacts]) {
        let mut runs: Vec<(Cell, Vec<usize>)> = Vec::new();
        let mut hanging = vec![0.0; facts.len()];
        let mut all = vec![0.0; facts.len()];
        self.tiles.iter().for_each(|tile| all[*tile] += 1.0);
        for top in self.cells().filter(|top| self.role(*top).is_floor()) {
            for layer in self.tiles(top + BELOW).iter().map(|tile| facts[*tile].tile.layer) {
                let fill = |cell: Cell| self.dense_scenery(cell, layer, facts);
                let run: Vec<usize> = (1..).map_while(|y| fill(top + Cell::new(0, y))).collect();
                let is_wide = [TO_THE_LEFT, TO_THE_RIGHT].into_iter().any(|side| {
                    fill(top + BELOW + side).is_some() || self.role(top + BELOW + side).is_earth()
                });
                let hangs = || match self.role(top) {
                    Role::Platform => fill(top + ABOVE).is_none(),
                    _ => self.floor_below(top + BELOW).is_none(),
                };
                if !run.is_empty() && is_wide && hangs() {
                    run.iter().for_each(|tile| hanging[*tile] += 1.0);
                    runs.push((top, run));
                }
            }
        }
        for (top, run) in runs {
            let is_fill = |tile: &&usize| hanging[**tile] >= FILL_SHARE * all[**tile];
            let depth = run.iter().take_while(is_fill).count() as i32;
            let first = i32::from(depth == 0 || self.role(top) != Role::Platform);
            (first..=depth).for_each(|y| self.make_ground(top + Cell::new(0, y)));
        }
    }

    /// Finds a fill with no collision that has caves in it. It lies under tops that have the sky above them.
    /// A back wall does too, but that has floors in front of it, or is open to the sky itself.
    fn find_fill_under_tops(&mut self, facts: &[TileFacts], start: Option<Cell>) {
        const LEAST_CELLS: i32 = 4;
        let mut evidence = vec![0; facts.len()];
        let mut seeds: Vec<(Cell, usize)> = Vec::new();
        for cell in self.cells().filter(|cell| self.role(*cell) == Role::Air) {
            for &tile in self.tiles(cell) {
                let layer = facts[tile].tile.layer;
                let is_of_the_layer = |cell: Cell| {
                    self.tiles(cell).iter().any(|other| facts[*other].tile.layer == layer)
                };
                let is_sky = |cell: Cell| {
                    self.role(cell) == Role::Air && self.dense_scenery(cell, layer, facts).is_none()
                };
                if self.dense_scenery(cell, layer, facts) != Some(tile) {
                    continue;
                } else if start == Some(cell) {
                    evidence[tile] = i32::MIN / 2;
                }
                let above = cell + ABOVE;
                if self.role(above).is_earth() && is_of_the_layer(above) && is_sky(above + ABOVE) {
                    evidence[tile] += 1;
                    seeds.push((cell, tile));
                }
                let has_a_floor = [1, 2]
                    .into_iter()
                    .all(|down| self.role(cell + Cell::new(0, down)) == Role::Ground);
                evidence[tile] -= i32::from(has_a_floor) + 2 * i32::from(is_sky(above));
            }
        }
        let is_fill = |survey: &Self, cell: Cell| {
            survey.role(cell) == Role::Air
                && survey.tiles(cell).iter().any(|tile| evidence[*tile] >= LEAST_CELLS)
        };
        let mut waiting: Vec<Cell> = seeds.into_iter().map(|(cell, _)| cell).collect();
        let mut beside: Vec<Cell> = Vec::new();
        while let Some(cell) = waiting.pop() {
            if is_fill(self, cell) {
                self.make_ground(cell);
                waiting.extend(STEPS.map(|step| cell + step));
                beside.extend(STEPS.map(|step| cell + step));
            }
        }
        // Its rare variants are never seen under a top.
        for cell in beside {
            let is_dense = self.tiles(cell).iter().any(|tile| facts[*tile].is_dense);
            if is_dense
                && self.role(cell) == Role::Air
                && STEPS.into_iter().all(|step| self.role(cell + step).is_earth())
            {
                self.make_ground(cell);
            }
        }
    }

    /// Fills the blocks of which only the outline has collision.
    fn fill_closed_outlines(&mut self, facts: &[TileFacts], start: Option<Cell>) {
        let mut seen = vec![false; self.cell_count()];
        self.flood(self.corner, &mut seen, |role| !role.is_earth());
        for cell in self.cells() {
            let region = self.flood(cell, &mut seen, |role| !role.is_earth());
            let is_filled =
                |cell: &Cell| self.tiles(*cell).iter().any(|tile| facts[*tile].is_dense);
            let thickness = if region.iter().all(is_filled) { 2 } else { 1 };
            let ceilings = region.iter().filter(|cell| self.role(**cell + ABOVE).is_earth());
            let (thick, thin): (Vec<Cell>, Vec<Cell>) = ceilings.partition(|cell| {
                (1..=thickness + 1).all(|up| self.role(**cell - Cell::new(0, up)).is_earth())
            });
            // A room has the player in it, or something to stand on.
            let has_islands = thin.len() + thick.len()
                > region.iter().map(|cell| cell.x).collect::<std::collections::BTreeSet<_>>().len();
            let is_a_room = has_islands
                || start.is_some_and(|start| region.contains(&start))
                || region.iter().any(|cell| self.role(*cell) != Role::Air);
            if !is_a_room && thin.len() > thick.len() {
                region.into_iter().for_each(|cell| self.make_ground(cell));
            }
        }
    }

    /// The same for an outline that is open at the bottom.
    fn fill_open_outlines(&mut self) {
        let mut seen = vec![false; self.cell_count()];
        let mut bodies = vec![usize::MAX; self.cell_count()];
        for (number, cell) in self.cells().enumerate() {
            for part in self.flood(cell, &mut seen, Role::is_earth) {
                if let Some(index) = self.index(part) {
                    bodies[index] = number;
                }
            }
        }
        let thin_wall = |cell: Cell, step: Cell| {
            let wall = self.ray(cell, step).filter(|wall| !self.role(*wall + step).is_earth())?;
            Some(bodies[self.index(wall)?])
        };
        let mut inside = Vec::new();
        for x in self.corner.x..self.corner.x + self.size.x {
            let upward = self.rows().rev().map(|y| Cell::new(x, y));
            let open: Vec<Cell> = upward.take_while(|cell| self.role(*cell) == Role::Air).collect();
            let Some(roof) = open.last().and_then(|cell| thin_wall(*cell, ABOVE)) else { continue };
            let is_walled = |cell: &&Cell| {
                [TO_THE_LEFT, TO_THE_RIGHT]
                    .into_iter()
                    .all(|side| thin_wall(**cell, side) == Some(roof))
            };
            inside.extend(open.iter().rev().take_while(is_walled));
        }
        inside.into_iter().for_each(|cell| self.make_ground(cell));
    }
}

/// The top left and the bottom right cell of the least box around some cells.
pub(super) fn box_around(cells: impl Iterator<Item = Cell>) -> Option<[Cell; 2]> {
    cells.map(|cell| [cell, cell]).reduce(|[first, last], [cell, _]| {
        [
            Cell::new(first.x.min(cell.x), first.y.min(cell.y)),
            Cell::new(last.x.max(cell.x), last.y.max(cell.y)),
        ]
    })
}
