//! Floods a room with the body's box.

use crate::dungeon::plan::{FloorPlan, RoomCutout};
use crate::dungeon::{Area, Side};
use crate::findings::Fault;
use crate::terrain::{Cell, Grid, TileKind};

/// The cells of a room in which a box can come to stand, and those that it covers there.
pub(crate) struct WalkableArea {
    area: Area,
    stands: Grid,
    covers: Grid,
}

impl WalkableArea {
    /// From the arrival of the room's first door. Among whole cells, a box passes wherever the box of whole cells around it does.
    pub fn of_body(plan: &FloorPlan, room: usize, cutout: &RoomCutout) -> Self {
        Self::new(plan, room, cutout, |cell| plan.walker.standing_in(cell))
    }

    fn new(
        plan: &FloorPlan,
        room: usize,
        cutout: &RoomCutout,
        box_at: impl Fn(Cell) -> Area,
    ) -> Self {
        let area = plan.rooms[room].area;
        let [mut stands, mut covers] = [0; 2].map(|_| Grid::new(area.width, area.height));
        let mut waiting: Vec<Cell> = plan.doors_of(room).take(1).map(|door| door.arrival).collect();
        while let Some(cell) = waiting.pop() {
            if stands.kind_at(cell.x - area.x, cell.y - area.y).is_air()
                && cutout.is_clear(box_at(cell))
            {
                stands.put(cell.x - area.x, cell.y - area.y, TileKind::Solid);
                box_at(cell).moved([-area.x, -area.y]).fill(&mut covers, TileKind::Solid);
                waiting.extend(
                    Side::ALL.iter().map(|side| Area::of(cell).moved(side.step()).corner()),
                );
            }
        }
        Self { area, stands, covers }
    }

    pub fn stands_in(&self, cell: Cell) -> bool {
        self.stands.kind_at(cell.x - self.area.x, cell.y - self.area.y).is_solid()
    }

    fn covers(&self, cell: Cell) -> bool {
        self.covers.kind_at(cell.x - self.area.x, cell.y - self.area.y).is_solid()
    }
}

/// With its obstacles whole. Breaking one only adds floor.
pub(super) fn check_room(plan: &FloorPlan, room: usize) -> Result<(), Fault> {
    let cutout = plan.cutout(room, None, TileKind::Air, true);
    let inside = plan.rooms[room].inside;
    for door in plan.doors_of(room) {
        let needed = plan.apron(door).joined(plan.walker.standing_in(door.arrival));
        let is_blocked = |cell: &Cell| {
            !cutout.get(*cell).is_air() || !plan.level.grid.kind_at(cell.x, cell.y).is_air()
        };
        if let Some(cell) = needed.cells().find(is_blocked) {
            return Err(Fault::at(
                cell,
                format!("the {} door is blocked: clear the cells before it", door.side.name()),
            ));
        }
    }
    let flood = WalkableArea::of_body(plan, room, &cutout);
    let is_missed = |cell: &Cell| cutout.get(*cell).is_air() && !flood.covers(*cell);
    if let Some(first) = inside.cells().find(is_missed) {
        let thin = WalkableArea::new(plan, room, &cutout, Area::of);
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
