//! What an applier builds.

use std::sync::Arc;

use foothold_core::dungeon::{Dungeon, View};
use foothold_core::{Blueprint, Cell, Level, Movement, Point, Spawn};
use godot::prelude::*;

use crate::resources::{BlueprintError, FootholdDungeonBlueprint, MapBlueprint};

#[derive(Clone)]
pub enum AnyMap {
    Stage(Arc<Blueprint>),
    Dungeon(Arc<Dungeon>),
}

impl AnyMap {
    /// What a blueprint of either kind holds, or why it holds nothing.
    pub fn of(blueprint: &Gd<Resource>) -> Result<Self, BlueprintError> {
        match_class! { blueprint.clone(),
            map @ MapBlueprint => map.bind().to_core().map(Self::Stage),
            map @ FootholdDungeonBlueprint => map.bind().to_core().map(Self::Dungeon),
            _ => Err(BlueprintError::NotABlueprint),
        }
    }

    pub fn stage(&self) -> Option<&Arc<Blueprint>> {
        if let Self::Stage(map) = self { Some(map) } else { None }
    }

    pub fn dungeon(&self) -> Option<&Arc<Dungeon>> {
        if let Self::Dungeon(map) = self { Some(map) } else { None }
    }

    #[cfg(feature = "editor")]
    pub fn to_resource(&self) -> Gd<Resource> {
        match self.clone() {
            Self::Stage(map) => MapBlueprint::from_core(map).upcast(),
            Self::Dungeon(map) => FootholdDungeonBlueprint::from_core(map).upcast(),
        }
    }

    pub fn is_top_down(&self) -> bool {
        self.dungeon().is_some_and(|map| map.view() == View::TopDown)
    }

    pub fn level(&self) -> &Level {
        match self {
            Self::Stage(map) => map.level(),
            Self::Dungeon(map) => map.level(),
        }
    }

    pub fn seed(&self) -> u32 {
        match self {
            Self::Stage(map) => map.seed,
            Self::Dungeon(map) => map.seed,
        }
    }

    pub fn movement(&self) -> &Movement {
        match self {
            Self::Stage(map) => map.movement(),
            Self::Dungeon(map) => map.movement(),
        }
    }

    pub fn body_size(&self) -> [f64; 2] {
        self.dungeon().map_or(self.movement().body_size, |map| map.body_size())
    }

    pub fn view_size(&self) -> Option<[i32; 2]> {
        match self {
            Self::Stage(map) => map.view_size(),
            Self::Dungeon(map) => Some(map.room_size()),
        }
    }

    /// Where the player's feet begin.
    pub fn start(&self) -> Point {
        self.feet_in(self.level().start)
    }

    /// Where the feet of a player who stands in a cell are.
    pub fn feet_in(&self, cell: Cell) -> Point {
        match self {
            Self::Stage(map) => map.proof().standing_point(cell).unwrap_or(cell.feet()),
            Self::Dungeon(map) => map.feet_in(cell),
        }
    }

    pub fn has_room_for(&self, spawn: &Spawn, size: [f64; 2]) -> bool {
        match self {
            Self::Stage(map) => map.has_room_for(spawn, size),
            Self::Dungeon(map) => map.has_room_for(spawn, size),
        }
    }
}
