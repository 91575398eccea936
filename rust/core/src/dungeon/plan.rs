//! A dungeon's cells, rooms and doors, proven or not.

use std::collections::VecDeque;

use super::{Area, Door, Room, View};
use crate::abilities::Movement;
use crate::level::Level;
use crate::proof::{CLEARANCE, Character};
use crate::terrain::{Cell, Grid, Point, TileKind};

/// Who has to get through.
#[derive(Clone, Debug)]
pub(super) struct Walker {
    pub view: View,
    /// In tiles.
    pub size: [f64; 2],
    /// The whole cells that it needs to pass.
    pub cells: [i32; 2],
    /// Its jump counts only in side view.
    pub character: Character,
}

impl Walker {
    /// The movement must be free of faults.
    pub fn new(view: View, movement: &Movement, body_size: [f64; 2]) -> Self {
        let character = Character::new(movement);
        let (size, cells) = match view {
            View::Side => (movement.body_size, [character.cells_wide(), character.cells_tall()]),
            View::TopDown => {
                (body_size, body_size.map(|side| (side + 2.0 * CLEARANCE).ceil() as i32))
            }
        };
        Self { view, size, cells, character }
    }

    /// The cells that it takes when it stands in one.
    pub fn standing_in(&self, cell: Cell) -> Area {
        let [width, height] = self.cells;
        Area::new(cell.x - (width - 1) / 2, cell.y + 1 - height, width, height)
    }

    /// The middle of its box's bottom edge, when it stands in a cell.
    pub fn feet_in(&self, cell: Cell) -> Point {
        let middle = self.standing_in(cell).middle();
        match self.view {
            View::Side => Point::new(middle.x, cell.feet().y),
            View::TopDown => Point::new(middle.x, middle.y + self.size[1] / 2.0),
        }
    }
}

#[derive(Clone, Debug)]
pub(super) struct FloorPlan {
    pub walker: Walker,
    /// Its grid has every door open and no obstacle. Its only markers are props.
    pub level: Level,
    pub rooms: Vec<Room>,
    pub doors: Vec<Door>,
}

impl FloorPlan {
    /// Tells each room of its doors.
    pub fn new(walker: Walker, level: Level, mut rooms: Vec<Room>, doors: Vec<Door>) -> Self {
        doors.iter().enumerate().for_each(|(index, door)| rooms[door.room].doors.push(index));
        Self { walker, level, rooms, doors }
    }

    pub fn doors_of(&self, room: usize) -> impl Iterator<Item = &Door> {
        self.rooms[room].doors.iter().map(|door| &self.doors[*door])
    }

    /// The room that a door leads to.
    pub fn beyond(&self, door: usize) -> usize {
        self.doors[door ^ 1].room
    }

    /// A door's cells, and those that lead from them through the wall.
    pub fn passage(&self, door: &Door) -> Area {
        let inside = self.rooms[door.room].inside;
        let cells = door.cells;
        let [x, y] = [
            cells.x.clamp(inside.x - 1, inside.right()),
            cells.y.clamp(inside.y - 1, inside.bottom()),
        ];
        cells.joined(Area { x, y, ..cells })
    }

    /// The passage, and what has to be clear before it for a body to come in and turn.
    pub fn apron(&self, door: &Door) -> Area {
        let passage = self.passage(door);
        let [across, down] = door.side.step();
        let depth = self.walker.cells.map(|cells| -cells - 1);
        passage.joined(passage.moved([across * depth[0], down * depth[1]]))
    }

    /// The rooms that can be got to, nearest first, each with the door of the room before that leads to it.
    pub fn explore(
        &self,
        from: usize,
        passes: impl Fn(usize) -> bool,
    ) -> Vec<(usize, Option<usize>)> {
        let mut found = Vec::new();
        let mut is_known = vec![false; self.rooms.len()];
        let mut waiting = VecDeque::from([(from, None)]);
        is_known[from] = true;
        while let Some((room, way)) = waiting.pop_front() {
            found.push((room, way));
            for &door in self.rooms[room].doors.iter().filter(|door| passes(**door)) {
                if !std::mem::replace(&mut is_known[self.beyond(door)], true) {
                    waiting.push_back((self.beyond(door), Some(door)));
                }
            }
        }
        found
    }

    pub fn measure_depths(&mut self) {
        for (room, way) in self.explore(0, |_| true) {
            self.rooms[room].depth =
                way.map_or(0, |door| self.rooms[self.doors[door].room].depth + 1);
        }
    }

    /// The cells of one room, or of the two that a `passed` door joins, walled in.
    /// Every other door's cells hold `doors`.
    pub fn cutout(
        &self,
        room: usize,
        passed: Option<usize>,
        doors: TileKind,
        has_obstacles: bool,
    ) -> RoomCutout {
        let rooms = || std::iter::once(room).chain(passed.map(|door| self.beyond(door)));
        let whole = rooms()
            .map(|room| self.rooms[room].area)
            .fold(self.rooms[room].area, Area::joined)
            .grown(1, 1);
        let mut cutout =
            RoomCutout { grid: Grid::new(whole.width, whole.height), origin: whole.corner() };
        cutout.fill(whole, TileKind::Solid);
        for room in rooms().map(|room| &self.rooms[room]) {
            for cell in room.area.cells() {
                cutout.grid.put(
                    cell.x - whole.x,
                    cell.y - whole.y,
                    self.level.grid.kind_at(cell.x, cell.y),
                );
            }
            for door in room
                .doors
                .iter()
                .filter(|door| passed.is_none_or(|passed| passed / 2 != **door / 2))
            {
                cutout.fill(self.doors[*door].cells, doors);
            }
            room.obstacles
                .iter()
                .filter(|_| has_obstacles)
                .for_each(|obstacle| cutout.fill(*obstacle, TileKind::Solid));
        }
        cutout
    }
}

/// A copy of a part of a plan's cells. Its methods take the plan's coordinates.
pub(super) struct RoomCutout {
    pub grid: Grid,
    pub origin: Cell,
}

impl RoomCutout {
    pub fn local(&self, cell: Cell) -> Cell {
        cell - self.origin
    }

    pub fn get(&self, cell: Cell) -> TileKind {
        let local = self.local(cell);
        if self.grid.contains(local) {
            self.grid.kind_at(local.x, local.y)
        } else {
            TileKind::Solid
        }
    }

    pub fn is_clear(&self, area: Area) -> bool {
        area.cells().all(|cell| self.get(cell).is_air())
    }

    fn fill(&mut self, area: Area, tile: TileKind) {
        area.moved([-self.origin.x, -self.origin.y]).fill(&mut self.grid, tile);
    }
}
