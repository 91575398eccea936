//! Every marker of a map in one form, as scripts and the applier take them.

use foothold_core::{Cell, Habitat, Level, Marker, MarkerKind, Point, Spawn};
use godot::prelude::*;

use crate::catalog::Slot;
use crate::units::cell_vector;

#[derive(Clone)]
pub struct Place {
    /// The slot whose entries fill it. Both walking and flying enemies have `WalkingEnemy` here.
    pub slot: Slot,
    /// Its bottom left cell.
    pub cell: Cell,
    pub size: [i32; 2],
    pub spawn: Option<Spawn>,
}

impl Place {
    /// From left to right.
    pub fn all(level: &Level) -> Vec<Self> {
        let single = |slot, cell| Self { slot, cell, size: [1, 1], spawn: None };
        let patrol = |slot, spawn: &Spawn| Self { spawn: Some(*spawn), ..single(slot, spawn.cell) };
        let marked = |marker: &Marker| {
            let slot = match marker.kind {
                MarkerKind::Npc => Slot::Npc,
                MarkerKind::Supply => Slot::Supply,
                MarkerKind::Prop => Slot::Prop,
                MarkerKind::Gimmick => Slot::Gimmick,
                MarkerKind::MovingPlatform => Slot::MovingPlatform,
                MarkerKind::FallingTrap => Slot::FallingTrap,
                MarkerKind::Arena => return None,
            };
            Some(Self { size: marker.size, ..single(slot, marker.cell) })
        };
        let mut places: Vec<Self> = level.markers.iter().filter_map(marked).collect();
        places.extend(level.spawns.iter().map(|spawn| patrol(Slot::WalkingEnemy, spawn)));
        places.extend(level.boss.iter().map(|boss| patrol(Slot::Boss, boss)));
        places.extend(level.checkpoints.iter().map(|cell| single(Slot::Checkpoint, *cell)));
        places.extend(level.collectibles.iter().map(|cell| single(Slot::Collectible, *cell)));
        places.sort_by_key(|place| place.cell);
        places
    }

    pub fn kind(&self) -> &'static str {
        if self.slot == Slot::WalkingEnemy { "enemy" } else { self.slot.name() }
    }

    /// The middle of its bottom edge.
    pub fn feet(&self) -> Point {
        Point::new(f64::from(self.cell.x) + f64::from(self.size[0]) / 2.0, self.cell.feet().y)
    }

    pub fn to_dictionary(&self) -> VarDictionary {
        let mut fields = vdict! { "kind" => self.kind(), "cell" => cell_vector(self.cell), "size" => Vector2i::from_array(self.size) };
        if let Some(spawn) = self.spawn {
            fields.set(
                "habitat",
                match spawn.habitat {
                    Habitat::Ledge => "ledge",
                    Habitat::Air => "air",
                    Habitat::Pen => "pen",
                },
            );
            fields.set("patrol_left", spawn.patrol_left);
            fields.set("patrol_right", spawn.patrol_right);
            fields.set("budget", if self.slot == Slot::Boss { 1 } else { spawn.budget() });
        }
        fields
    }
}
