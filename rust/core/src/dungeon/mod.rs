//! Room dungeons, side-on or top-down, in which every room can be reached and left.
//!
//! ```
//! use foothold_core::JumpProfile;
//! use foothold_core::dungeon::{DungeonConfig, RoomKind, generate};
//!
//! let config = DungeonConfig { room_count: 8, ..Default::default() };
//! let dungeon = generate(&config, &JumpProfile::preset("snappy")?, &Default::default(), 7)?;
//! assert_eq!(dungeon.rooms()[dungeon.boss_room()].kind, RoomKind::Boss);
//! println!("{}", dungeon.to_text());
//! # Ok::<(), foothold_core::Error>(())
//! ```

mod area;
mod config;
mod edited;
mod furnishing;
mod geometry;
mod growth;
mod json;
mod layouts;
mod objective;
mod parts;
mod plan;
mod progress;
mod proof;

pub use crate::findings::Fault;
pub use area::Area;
pub use config::DungeonConfig;
pub use growth::{generate, review, template, validate};
pub use layouts::Layout;
pub use objective::{Course, Errand};
pub use parts::{Door, DoorKind, Post, Role, Room, RoomKind, RoomSize, Side, View};
pub use progress::{Drop, Loot, Progress};

use crate::abilities::Movement;
use crate::level::{Level, Marker, MarkerKind, Spawn};
use crate::movers::gait::SWAY_TILES;
use crate::proof::Prover;
use crate::released::JumpProfile;
use crate::terrain::{Cell, Point, TileKind};
use crate::warning::Warning;
use plan::FloorPlan;

/// A dungeon that has been proven. There is no way to make one that has not.
#[derive(Clone, Debug)]
pub struct Dungeon {
    plan: FloorPlan,
    /// The seed that it was generated from. It also chooses the variants of tiles, and the drops.
    pub seed: u32,
    /// The wishes that could not be met in full.
    pub warnings: Vec<String>,
    typed_warnings: Vec<Warning>,
}

impl Dungeon {
    fn of(mut plan: FloorPlan, seed: u32, warnings: Vec<Warning>) -> Self {
        let props = plan.rooms.iter().flat_map(|room| &room.props);
        plan.level.markers = props
            .map(|cell| Marker { kind: MarkerKind::Prop, cell: *cell, size: [1, 1] })
            .collect();
        Self { plan, seed, warnings: Warning::texts(&warnings), typed_warnings: warnings }
    }

    /// The warnings that it was made or opened with, as values.
    #[doc(hidden)]
    pub fn typed_warnings(&self) -> &[Warning] {
        &self.typed_warnings
    }

    /// The same dungeon with no hazards. None if it does not hold without them.
    #[doc(hidden)]
    pub fn without_hazards(&self) -> Option<Self> {
        let mut plan = self.plan.clone();
        for (cell, _) in self.level().grid.filled_cells().filter(|(_, tile)| tile.hurts()) {
            plan.level.grid.put(cell.x, cell.y, TileKind::Air);
        }
        proof::check_all(&Prover::default(), &plan).ok()?;
        Some(Self { plan, ..self.clone() })
    }

    /// How it is seen and moved through.
    pub fn view(&self) -> View {
        self.plan.walker.view
    }

    /// The cells with every door open and no obstacle, the start, the goal and the props.
    pub fn level(&self) -> &Level {
        &self.plan.level
    }

    /// The first is the start.
    pub fn rooms(&self) -> &[Room] {
        &self.plan.rooms
    }

    /// Facing doors follow one another, so that the other of door `n` is `n ^ 1`.
    pub fn doors(&self) -> &[Door] {
        &self.plan.doors
    }

    /// The room that a door leads to.
    pub fn beyond(&self, door: usize) -> usize {
        self.plan.beyond(door)
    }

    /// A door's cells, and those that lead from them through its room's wall.
    pub fn passage(&self, door: usize) -> Area {
        self.plan.passage(&self.plan.doors[door])
    }

    /// The index of the boss's room.
    pub fn boss_room(&self) -> usize {
        self.rooms().iter().position(|room| room.kind == RoomKind::Boss).unwrap_or(0)
    }

    /// The index of the room that a cell belongs to.
    pub fn room_at(&self, cell: Cell) -> Option<usize> {
        self.rooms().iter().position(|room| room.area.contains(cell))
    }

    /// The columns and rows of a Basic room.
    pub fn room_size(&self) -> [i32; 2] {
        let Room { area, size, .. } = &self.rooms()[0];
        [area.width / size.squares()[0], area.height / size.squares()[1]]
    }

    /// The jump that a side view is proven for.
    pub fn profile(&self) -> &JumpProfile {
        self.movement()
    }

    /// [`profile`](Self::profile) with every ability.
    #[doc(hidden)]
    pub fn movement(&self) -> &Movement {
        &self.plan.walker.character.movement
    }

    /// The box that it is proven for, in tiles.
    pub fn body_size(&self) -> [f64; 2] {
        self.plan.walker.size
    }

    /// The middle of the bottom of a body that stands in a cell.
    pub fn feet_in(&self, cell: Cell) -> Point {
        self.plan.walker.feet_in(cell)
    }

    /// Whether an enemy of `size` tiles fits a patrol, leaves the player room to get past, and keeps off the arrival points.
    pub fn has_room_for(&self, spawn: &Spawn, size: [f64; 2]) -> bool {
        let character = &self.plan.walker.character;
        let mut doors =
            self.room_at(spawn.cell).into_iter().flat_map(|room| self.plan.doors_of(room));
        // The doors stay shut until it is defeated, so even a flyer must be within a stomp's reach.
        let top =
            f64::from(spawn.hover()) + size[1] + SWAY_TILES * f64::from(spawn.hover().signum());
        top <= character.peak_height() * character.movement.safety_margin
            && character.gets_past(spawn.habitat, size)
            && character.has_room(&self.level().grid, spawn, size)
            && !doors.any(|door| spawn.threatens_on(&self.level().grid, door.arrival))
    }

    /// The text form of a level, in which `D` is a door, `%` can be broken, and `o` is a key or a treasure.
    pub fn to_text(&self) -> String {
        let grid = &self.level().grid;
        let mut text = self.level().to_text().into_bytes();
        let mut put = |area: Area, symbol: u8| {
            for cell in area.cells().filter(|cell| grid.kind_at(cell.x, cell.y).is_air()) {
                text[cell.y as usize * (grid.width() as usize + 1) + cell.x as usize] = symbol;
            }
        };
        for door in self.doors() {
            put(door.cells, if door.kind == DoorKind::Secret { b'%' } else { b'D' });
        }
        for room in self.rooms() {
            room.obstacles.iter().for_each(|obstacle| put(*obstacle, b'%'));
            room.posts.iter().for_each(|post| {
                put(Area::of(post.cell), if post.role == Role::Boss { b'B' } else { b'E' })
            });
        }
        Progress::new(self).drops.iter().for_each(|drop| put(Area::of(drop.cell), b'o'));
        text.into_iter().map(char::from).collect()
    }
}
