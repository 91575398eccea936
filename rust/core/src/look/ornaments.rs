//! Finds the things that decorate a level, as wholes, and strews them over a map.

use std::collections::{BTreeMap, BTreeSet};

use rustc_hash::FxHashSet;
use serde::{Deserialize, Serialize};

use super::survey::{ABOVE, BELOW, Role, Survey, TO_THE_LEFT, TO_THE_RIGHT, box_around};
use super::{LayerTile, Nature, TileFacts};
use crate::dice::cell_roll;
use crate::terrain::{Cell, Grid, TileKind};

/// A larger patch of tiles is a wall or a picture, and no ornament.
const LARGEST: [i32; 2] = [12, 14];
/// A single row that is longer than this is a fringe, such as grass, whose cells stand on their own.
const LONGEST_ROW: i32 = 5;

/// What holds an ornament.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Anchor {
    /// It stands on the ground.
    Floor,
    /// It hangs from the ground, or from a platform.
    Ceiling,
    /// It floats, with its top so many rows below the start.
    Sky(i32),
}

/// The room that an ornament needs.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub struct Footprint {
    /// What holds it.
    pub anchor: Anchor,
    /// Its columns and rows, which must be open.
    pub size: [i32; 2],
    /// The first and the last of its columns that touch the floor or the ceiling.
    pub base: [i32; 2],
}

/// A thing of one or more tiles, such as a flower or a tree.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub struct Stamp {
    /// Counted from the top left cell of its footprint.
    pub tiles: Vec<(Cell, LayerTile)>,
    /// The room that it needs.
    pub footprint: Footprint,
}

impl Stamp {
    /// One tile that stands on the floor.
    pub fn single(tile: LayerTile) -> Self {
        let footprint = Footprint { anchor: Anchor::Floor, size: [1, 1], base: [0, 0] };
        Self { tiles: vec![(Cell::default(), tile)], footprint }
    }

    pub(super) fn is_whole(&self) -> bool {
        let Footprint { size, base, anchor } = self.footprint;
        let is_small = |length: i32| length.unsigned_abs() <= 1000;
        !self.tiles.is_empty()
            && self.tiles.iter().all(|(cell, _)| is_small(cell.x) && is_small(cell.y))
            && size.into_iter().all(|side| side > 0 && is_small(side))
            && base.into_iter().all(|column| (0..size[0]).contains(&column))
            && !matches!(anchor, Anchor::Sky(row) if !is_small(row))
    }
}

type Part<'a> = (Cell, &'a TileFacts);

/// Each ornament of a level, with the cell that holds it. `is_backdrop` tells the tiles that are not looked at.
pub(super) fn find(
    survey: &Survey,
    facts: &[TileFacts],
    is_backdrop: impl Fn(&TileFacts) -> bool,
) -> Vec<(Stamp, Cell)> {
    let mut loose: BTreeMap<Cell, Vec<&TileFacts>> = BTreeMap::new();
    for cell in survey.cells().filter(|cell| survey.role(*cell) == Role::Air) {
        let tiles = survey.tiles(cell).iter().map(|tile| &facts[*tile]);
        for tile in tiles.filter(|tile| tile.nature == Nature::Scenery && !is_backdrop(tile)) {
            loose.entry(cell).or_default().push(tile);
        }
    }
    let mut found = Vec::new();
    while let Some(whole) = take_a_whole(&mut loose) {
        let is_a_row = whole.iter().all(|(cell, _)| cell.y == whole[0].0.y);
        let is_one_tile = whole.iter().all(|(_, facts)| facts.tile == whole[0].1.tile);
        if is_a_row && (is_one_tile || whole.len() as i32 > LONGEST_ROW) {
            let singles = whole.chunks(1).filter_map(|part| stamp_of(part, survey));
            found.extend(
                singles.filter(|(stamp, _)| !matches!(stamp.footprint.anchor, Anchor::Sky(_))),
            );
        } else {
            found.extend(stamp_of(&whole, survey));
        }
    }
    found
}

/// Takes out the first cell and all whose images join it.
fn take_a_whole<'a>(loose: &mut BTreeMap<Cell, Vec<&'a TileFacts>>) -> Option<Vec<Part<'a>>> {
    let (first, tiles) = loose.pop_first()?;
    let mut whole: Vec<Part> = tiles.into_iter().map(|tile| (first, tile)).collect();
    let mut next = 0;
    while let Some((cell, tile)) = whole.get(next).copied() {
        next += 1;
        for step in [ABOVE, BELOW, TO_THE_LEFT, TO_THE_RIGHT] {
            let joins = |other: &&TileFacts| match step.x {
                0 => true,
                -1 => tile.reaches_sides[0] && other.reaches_sides[1],
                _ => tile.reaches_sides[1] && other.reaches_sides[0],
            };
            if loose.get(&(cell + step)).is_some_and(|others| others.iter().any(joins)) {
                let others = loose.remove(&(cell + step)).unwrap_or_default();
                whole.extend(others.into_iter().map(|other| (cell + step, other)));
            }
        }
    }
    Some(whole)
}

fn stamp_of(whole: &[Part], survey: &Survey) -> Option<(Stamp, Cell)> {
    let covered: BTreeSet<Cell> = whole
        .iter()
        .flat_map(|(cell, facts)| {
            let [first, last] = facts.extent.map(|corner| *cell + corner);
            (first.x..=last.x).flat_map(move |x| (first.y..=last.y).map(move |y| Cell::new(x, y)))
        })
        .filter(|cell| !survey.role(*cell).is_floor())
        .collect();
    let [first, last] = box_around(covered.iter().copied())?;
    let size = [last.x - first.x + 1, last.y - first.y + 1];
    let touching = |step: Cell, suits: fn(Role) -> bool| -> Vec<Cell> {
        covered.iter().copied().filter(|cell| suits(survey.role(*cell + step))).collect()
    };
    let feet = touching(BELOW, Role::is_floor);
    let hooks = touching(ABOVE, Role::is_floor);
    let leans = [TO_THE_LEFT, TO_THE_RIGHT]
        .into_iter()
        .any(|side| !touching(side, Role::is_earth).is_empty());
    let (anchor, held, step) = match (feet.is_empty(), hooks.is_empty()) {
        _ if size[0] > LARGEST[0] || size[1] > LARGEST[1] => return None,
        (false, true) if feet.iter().all(|cell| cell.y == last.y) => (Anchor::Floor, feet, BELOW),
        (true, false) if hooks.iter().all(|cell| cell.y == first.y) => {
            (Anchor::Ceiling, hooks, ABOVE)
        }
        (true, true) if !leans && survey.ray(first, ABOVE).is_none() => {
            (Anchor::Sky(first.y - survey.start.y), vec![first], Cell::default())
        }
        // A pillar, or what is drawn for one corner of the level.
        _ => return None,
    };
    let holders = || held.iter().map(|cell| survey.role(*cell + step));
    let mut tiles: Vec<(Cell, LayerTile)> =
        whole.iter().map(|(cell, facts)| (*cell - first, facts.tile)).collect();
    tiles.sort_unstable();
    let base = [held[0].x - first.x, held[held.len() - 1].x - first.x];
    let stamp = Stamp { tiles, footprint: Footprint { anchor, size, base } };
    (!holders().any(|role| role == Role::Irregular)).then_some((stamp, held[0] + step))
}

/// Where ornaments go: each one's index, and the top left cell of its footprint.
///
/// Each has a density, which is its number for each cell of floor or ceiling, or in the sky for each column.
/// Unless they `may_overlap`, no two share a cell.
pub fn strew(
    grid: &Grid,
    seed: u32,
    start: Cell,
    ornaments: &[(&Footprint, f64)],
    may_overlap: bool,
) -> Vec<(usize, Cell)> {
    // An ornament must not hide a timed thing, or hang from a platform that goes away.
    let mut timed = FxHashSet::<Cell>::default();
    for thing in grid.timed() {
        timed.extend(thing.columns().flat_map(|x| thing.rows().map(move |y| Cell::new(x, y))));
    }
    let is_air = |cell: Cell| {
        grid.contains(cell) && grid.kind_at(cell.x, cell.y).is_air() && !timed.contains(&cell)
    };
    let beside_air = |step: Cell, holds: fn(TileKind) -> bool| -> Vec<Cell> {
        grid.filled_cells()
            .filter(|(cell, tile)| holds(*tile) && !timed.contains(cell))
            .map(|(cell, _)| cell + step)
            .filter(|cell| is_air(*cell))
            .collect()
    };
    let floors = beside_air(ABOVE, |tile| tile.is_solid());
    let ceilings = beside_air(BELOW, TileKind::is_floor);
    // The large ones come first, since the small ones would leave them no room.
    let mut order: Vec<usize> = (0..ornaments.len()).collect();
    order.sort_by_key(|index| -ornaments[*index].0.size.iter().product::<i32>());
    let mut taken = FxHashSet::<Cell>::default();
    let mut placed = Vec::new();
    // The share of the floor and of the ceiling that is still free.
    let mut free = [1.0f64; 2];
    for index in order {
        let (&Footprint { anchor, size: [width, height], base }, density) = ornaments[index];
        let (places, top, holder) = match anchor {
            Anchor::Floor => (floors.clone(), 1 - height, BELOW),
            Anchor::Ceiling => (ceilings.clone(), 0, ABOVE),
            Anchor::Sky(row) => (
                (0..grid.width()).map(|x| Cell::new(x, start.y + row)).collect(),
                0,
                Cell::default(),
            ),
        };
        let share = &mut free[usize::from(anchor == Anchor::Ceiling)];
        let chance = if may_overlap || holder == Cell::default() {
            density
        } else {
            density / share.max(1e-6)
        };
        if holder != Cell::default() {
            *share -= density * f64::from(base[1] - base[0] + 1);
        }
        let own_seed = seed.wrapping_add(
            0x9e37_79b9u32.wrapping_mul(index as u32 + 7 + 1000 * u32::from(may_overlap)),
        );
        // What does not fit where it is due takes the next place that it fits.
        let mut due = 0;
        for place in places {
            due = (due + i32::from(cell_roll(own_seed, place.x, place.y) < chance)).min(2);
            let corner = place + Cell::new(-base[0], top);
            let cells =
                || (0..width).flat_map(|x| (0..height).map(move |y| corner + Cell::new(x, y)));
            let is_held = |x: i32| {
                let Cell { x, y } = place + Cell::new(x, 0) + holder;
                holder == Cell::default() || grid.kind_at(x, y).is_floor()
            };
            let is_free = |cell: Cell| (cell.y < 0 || is_air(cell)) && !taken.contains(&cell);
            if due > 0 && (0..=base[1] - base[0]).all(is_held) && cells().all(is_free) {
                due -= 1;
                placed.push((index, corner));
                taken.extend(cells().filter(|_| !may_overlap));
            }
        }
    }
    placed
}
