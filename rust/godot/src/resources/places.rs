//! Every marker of a map in one form, as scripts and the applier take them.

use foothold_core::{Cell, Habitat, Level, Lineup, Marker, MarkerKind, Point, Spawn, Timed};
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
    /// Who stands at it, if it is the spawn point of an enemy that is no boss.
    pub lineup: Option<Lineup>,
}

impl Place {
    /// From left to right.
    pub fn all(level: &Level) -> Vec<Self> {
        let single = |slot, cell| Self { slot, cell, size: [1, 1], spawn: None, lineup: None };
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
        let enemy = |spawn: &Spawn| Self {
            lineup: Some(level.lineup_of(spawn)),
            ..patrol(Slot::WalkingEnemy, spawn)
        };
        let timed = |timed: &Timed| {
            let [columns, rows] = [timed.columns(), timed.rows()];
            let corner = Cell::new(columns.start, rows.end - 1);
            Self {
                size: [columns.len() as i32, rows.len() as i32],
                ..single(Slot::of_timed(timed.kind), corner)
            }
        };
        places.extend(level.spawns.iter().map(enemy));
        places.extend(level.grid.timed().iter().map(timed));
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
            let places = self.lineup.as_ref().map_or(&[[0.0; 2]][..], |lineup| &lineup.places);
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
            fields.set(
                "budget",
                if self.slot == Slot::Boss { 1 } else { spawn.budget().max(places.len() as i32) },
            );
            fields.set("count", places.len() as i32);
            let offset = |[right, up]: &[f64; 2]| Vector2::new(*right as f32, -*up as f32);
            fields.set("formation", &places.iter().map(offset).collect::<PackedVector2Array>());
        }
        fields
    }
}
