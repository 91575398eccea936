//! Floods a room with the body's box.

use crate::dungeon::plan::{Plan, Window};
use crate::dungeon::{Area, Fault, Side};
use crate::grid::{Cell, Grid, Tile};

/// The cells of a room in which a box can come to stand, and those that it covers there.
pub(crate) struct Flood {
    area: Area,
    stands: Grid,
    covers: Grid,
}

impl Flood {
    /// From the arrival of the room's first door. Among whole cells, a box passes wherever the box of whole cells around it does.
    pub fn of_body(plan: &Plan, room: usize, window: &Window) -> Self {
        Self::new(plan, room, window, |cell| plan.walker.standing_in(cell))
    }

    fn new(plan: &Plan, room: usize, window: &Window, box_at: impl Fn(Cell) -> Area) -> Self {
        let area = plan.rooms[room].area;
        let [mut stands, mut covers] = [0; 2].map(|_| Grid::new(area.width, area.height));
        let mut waiting: Vec<Cell> = plan.doors_of(room).take(1).map(|door| door.arrival).collect();
        while let Some(cell) = waiting.pop() {
            if stands.get(cell.x - area.x, cell.y - area.y) == Tile::Air
                && window.is_clear(box_at(cell))
            {
                stands.set(cell.x - area.x, cell.y - area.y, Tile::Solid);
                box_at(cell).moved([-area.x, -area.y]).fill(&mut covers, Tile::Solid);
                waiting.extend(
                    Side::ALL.iter().map(|side| Area::of(cell).moved(side.step()).corner()),
                );
            }
        }
        Self { area, stands, covers }
    }

    pub fn stands_in(&self, cell: Cell) -> bool {
        self.stands.get(cell.x - self.area.x, cell.y - self.area.y) == Tile::Solid
    }

    fn covers(&self, cell: Cell) -> bool {
        self.covers.get(cell.x - self.area.x, cell.y - self.area.y) == Tile::Solid
    }
}

/// With its obstacles whole. Breaking one only adds floor.
pub(super) fn check_room(plan: &Plan, room: usize) -> Result<(), Fault> {
    let (window, inside) = (plan.window(room, None, Tile::Air, true), plan.rooms[room].inside);
    for door in plan.doors_of(room) {
        let needed = plan.apron(door).joined(plan.walker.standing_in(door.arrival));
        let is_blocked = |cell: &Cell| {
            window.get(*cell) != Tile::Air || plan.level.grid.get(cell.x, cell.y) != Tile::Air
        };
        if let Some(cell) = needed.cells().find(is_blocked) {
            return Err(Fault::at(
                cell,
                format!("the {} door is blocked: clear the cells before it", door.side.name()),
            ));
        }
    }
    let flood = Flood::of_body(plan, room, &window);
    let is_missed = |cell: &Cell| window.get(*cell) == Tile::Air && !flood.covers(*cell);
    if let Some(first) = inside.cells().find(is_missed) {
        let thin = Flood::new(plan, room, &window, Area::of);
        let is_next_to_the_flood = |cell: &Cell| {
            Side::ALL.iter().any(|side| flood.covers(Area::of(*cell).moved(side.step()).corner()))
        };
        let narrow = inside
            .cells()
            .filter(is_missed)
            .find(|cell| thin.covers(*cell) && is_next_to_the_flood(cell));
        let cut_off = plan.doors_of(room).find(|door| !thin.covers(door.arrival));
        return Err(match (cut_off, narrow) {
            (Some(door), _) => Fault::at(
                door.arrival,
                format!(
                    "the passage to the {} door is blocked: open a way to it",
                    door.side.name()
                ),
            ),
            (_, Some(cell)) => {
                Fault::at(cell, "a passage is too narrow for the body: widen it, or fill it")
            }
            _ => Fault::at(first, "an area is unreachable: open a way to it, or fill it"),
        });
    }
    let arrivals = plan.doors_of(room).map(|door| ("a door", door.arrival));
    let missed = arrivals.chain(super::stops(plan, room)).find(|stop| !flood.stands_in(stop.1));
    missed.map_or(Ok(()), |(what, cell)| {
        Err(Fault::at(cell, format!("the passage to {what} is blocked for the body: widen it")))
    })
}
