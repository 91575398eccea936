//! Where walls and doors lie in a room of each size.

use super::plan::{FloorPlan, Walker};
use super::{Area, Door, DoorKind, Room, RoomKind, RoomSize, Side, View};
use crate::error::Error;
use crate::generation::climb::Climb;
use crate::terrain::{Cell, TileKind};

#[derive(Clone, Debug)]
pub(crate) struct RoomGeometry {
    pub walker: Walker,
    /// The columns and rows of one square of the grid of rooms.
    pub square: [i32; 2],
    /// In side view: the most rows between two ledges of a climb.
    pub step: i32,
    pub shafts: Shafts,
}

/// In side view: how doors in floors and ceilings are built.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Shafts {
    /// As narrow and as short as the body allows.
    Compact,
    /// With rungs exactly a step apart, which a jump of a fixed height can't overshoot, and each half so many columns wider.
    Even { widening: i32 },
    /// There are no such doors.
    None,
}

impl RoomGeometry {
    pub fn is_side(&self) -> bool {
        self.walker.view == View::Side
    }

    /// The smallest square that has room for the body and the doors.
    pub fn least_square(&self) -> [i32; 2] {
        let [wide, tall] = self.walker.cells;
        match (self.is_side(), self.shafts) {
            (true, Shafts::Even { .. }) => {
                let small_room = self.step + 2 * tall + 6;
                [3 * (self.breadth(Side::Up) + 2), (2 * tall + 9).max(small_room)]
            }
            (true, _) => [3 * (2 * wide + 4), 2 * tall + 9],
            (false, _) => [2 * wide + 13, 2 * tall + 9],
        }
    }

    /// The rows from the ceiling down to the landing under a door in it, if `rock` rows lie between that ceiling and the floor above.
    fn landing_depth(&self, rock: i32) -> i32 {
        let least = self.walker.cells[1] + 1;
        match self.shafts {
            Shafts::Even { .. } => (rock + least + self.step - 1) / self.step * self.step - rock,
            _ => least,
        }
    }

    pub fn check(&self) -> Result<(), Error> {
        let least = self.least_square();
        if self.square[0] >= least[0] && self.square[1] >= least[1] {
            return Ok(());
        }
        let [width, height] = self.walker.size;
        let [columns, rows] = self.square;
        Err(Error::setting(format!(
            "room_size_tiles ({columns} by {rows}) is too small for a body of {width} by {height}: raise it to at least {} by {}",
            least[0], least[1]
        )))
    }

    /// Whether there may be a door in a side.
    pub fn allows(&self, side: Side) -> bool {
        side.is_lateral() || self.shafts != Shafts::None
    }

    /// The rows of a room's bottom wall. A side view has a hatch above each door in it.
    fn floor_rows(&self) -> i32 {
        1 + i32::from(self.is_side())
    }

    /// The breadth of a door.
    fn breadth(&self, side: Side) -> i32 {
        let body = self.walker.cells[usize::from(side.is_lateral())];
        match (self.is_side(), side.is_lateral()) {
            (true, true) => body + 2,
            // One half has the rungs, and the other is to fall through.
            (true, false) => match self.shafts {
                Shafts::Even { widening } => 2 * (body + 1 + widening),
                _ => 2 * (body + 1),
            },
            (false, _) => (body + 2) / 2 * 2,
        }
    }

    /// An empty room whose top left square is `square`.
    pub fn room(&self, kind: RoomKind, size: RoomSize, square: Cell) -> Room {
        let [columns, rows] = self.square;
        let [across, down] = size.squares();
        let area = Area::new(square.x * columns, square.y * rows, across * columns, down * rows);
        let tall = self.walker.cells[1];
        let [beside, above] = match (size, self.is_side()) {
            (RoomSize::Small, true) => {
                let beside = (columns / 6).min(columns / 3 - self.breadth(Side::Up) - 1);
                [beside, (rows / 4).min(rows + 1 - self.least_square()[1])]
            }
            (RoomSize::Small, false) => [columns / 6, ((rows - 2 * tall - 6) / 2).min(rows / 7)],
            _ => [0, 0],
        };
        let below = self.floor_rows() + if self.is_side() { 0 } else { above };
        let inside = Area::new(
            area.x + 1 + beside,
            area.y + 1 + above,
            area.width - 2 - 2 * beside,
            area.height - 1 - above - below,
        );
        Room {
            kind,
            size,
            area,
            inside,
            threat: 0,
            layout: String::new(),
            reward: inside.corner(),
            keys: Vec::new(),
            posts: Vec::new(),
            obstacles: Vec::new(),
            props: Vec::new(),
            doors: Vec::new(),
            depth: 0,
        }
    }

    /// A room with one thickness of wall, as a layout draws it.
    pub fn outline(&self, room: &Room) -> Area {
        Area { height: room.inside.height + 1 + self.floor_rows(), ..room.inside.grown(1, 1) }
    }

    /// The door in one side of a square. In a side view's floors and ceilings it is left or right of the middle.
    pub fn door(
        &self,
        (index, room): (usize, &Room),
        square: Cell,
        side: Side,
        is_right: bool,
    ) -> Door {
        let [columns, rows] = self.square;
        let [wide, tall] = self.walker.cells;
        let inside = room.inside;
        let whole = Area::new(square.x * columns, square.y * rows, columns, rows);
        let breadth = self.breadth(side);
        let third = columns / 3 - breadth / 2;
        let along = match (self.is_side(), side.is_lateral()) {
            (true, true) => whole.bottom() - self.floor_rows() - breadth,
            (true, false) if is_right => whole.right() - third - breadth,
            (true, false) => whole.x + third,
            (false, true) => whole.y + (rows - breadth) / 2,
            (false, false) => whole.x + (columns - breadth) / 2,
        };
        let cells = match side {
            Side::Left => Area::new(whole.x, along, 1, breadth),
            Side::Right => Area::new(whole.right() - 1, along, 1, breadth),
            Side::Up => Area::new(along, whole.y, breadth, 1),
            Side::Down => Area::new(along, whole.bottom() - 1, breadth, 1),
        };
        // The first column and the last row of the body's box.
        let level =
            if self.is_side() { cells.bottom() - 1 } else { along + (breadth + tall - 1) / 2 };
        let [x, y] = match (side, self.is_side()) {
            (Side::Left, _) => [inside.x + 1, level],
            (Side::Right, _) => [inside.right() - 1 - wide, level],
            (Side::Up, true) => {
                let rock = inside.y - whole.y + self.floor_rows();
                [along + (breadth - wide) / 2, inside.y + self.landing_depth(rock) - 1]
            }
            (Side::Up, false) => [along + (breadth - wide) / 2, inside.y + tall],
            (Side::Down, true) => {
                [if is_right { cells.right() } else { along - wide }, inside.bottom() - 1]
            }
            (Side::Down, false) => [along + (breadth - wide) / 2, inside.bottom() - 2],
        };
        Door {
            room: index,
            side,
            kind: DoorKind::Plain,
            cells,
            arrival: Cell::new(x + (wide - 1) / 2, y),
        }
    }

    /// Every door that a room could have.
    pub fn possible_doors(&self, room: &Room) -> Vec<Door> {
        let [across, down] = room.size.squares();
        let [columns, rows] = self.square;
        let squares = Area::new(room.area.x / columns, room.area.y / rows, across, down);
        let mut doors: Vec<Door> = edges(squares)
            .flat_map(|(square, side)| {
                [false, true].map(|is_right| self.door((0, room), square, side, is_right))
            })
            .collect();
        doors.dedup();
        doors.retain(|door| self.allows(door.side));
        doors
    }

    /// Makes a room solid, but for its inside and the passages of its doors.
    pub fn hollow(&self, plan: &mut FloorPlan, index: usize) {
        let room = &mut plan.rooms[index];
        (room.layout, room.posts, room.obstacles, room.props) = Default::default();
        let area = room.area;
        let inside = room.inside;
        area.fill(&mut plan.level.grid, TileKind::Solid);
        let passages: Vec<Area> = plan.doors_of(index).map(|door| plan.passage(door)).collect();
        passages
            .into_iter()
            .chain([inside])
            .for_each(|open| open.fill(&mut plan.level.grid, TileKind::Air));
    }

    /// In side view, gives each door in a floor its hatch, each in a ceiling its landing, and both the rungs between them.
    pub fn add_rungs(&self, plan: &mut FloorPlan, index: usize) {
        let area = plan.rooms[index].area;
        for number in plan.rooms[index].doors.clone() {
            let door = plan.doors[number];
            if !self.is_side() || door.side.is_lateral() {
                continue;
            }
            let is_up = door.side == Side::Up;
            let hatch = door.cells.y - if is_up { 2 } else { 1 };
            // A layout is tried on its own, with doors that have no other.
            let below = plan.doors.get(number ^ 1).filter(|other| other.room != index);
            let landing = if is_up { Some(&door) } else { below }
                .map_or(hatch + 1, |lower| lower.arrival.y + 1);
            let half = door.cells.width / 2;
            let is_right = door.cells.x % self.square[0] >= self.square[0] / 2;
            let between =
                Climb::even(landing - hatch, self.step, 0).heights().map(|height| landing - height);
            let has_shaft = is_up || below.is_some();
            for row in [hatch].into_iter().chain(between.chain([landing]).filter(|_| has_shaft)) {
                let drops_through = self.walker.character.envelope.drops_through;
                let is_whole = if row == hatch { drops_through } else { row == landing };
                let x = door.cells.x + if is_right && !is_whole { half } else { 0 };
                let rung = Area::new(x, row, if is_whole { 2 * half } else { half }, 1);
                for cell in rung.cells().filter(|cell| area.contains(*cell)) {
                    if plan.level.grid.kind_at(cell.x, cell.y).is_air() {
                        plan.level.grid.put(cell.x, cell.y, TileKind::Platform);
                    }
                }
            }
        }
    }
}

/// Each square at the edge of some, with the side that faces outward.
pub(super) fn edges(squares: Area) -> impl Iterator<Item = (Cell, Side)> {
    let sides =
        squares.cells().flat_map(|square| Side::ALL.iter().map(move |side| (square, *side)));
    sides.filter(move |(square, side)| !squares.overlaps(Area::of(*square).moved(side.step())))
}
