//! The enemies of the room that is shut for a fight.

use foothold_core::Cell;
use godot::prelude::*;

use crate::actors::HealthWatch;

pub struct Fight {
    pub room: usize,
    /// Where the room's boss is spawned, if it has one.
    pub boss_cell: Option<Cell>,
    pub boss_health: HealthWatch,
    enemies: Vec<Fighter>,
}

struct Fighter {
    node: Gd<Node>,
    /// None for an enemy that the game has added.
    spawn_cell: Option<Cell>,
}

impl Fight {
    pub fn new(room: usize, boss_cell: Option<Cell>) -> Self {
        Self { room, boss_cell, boss_health: HealthWatch::default(), enemies: Vec::new() }
    }

    pub fn add(&mut self, node: Gd<Node>, spawn_cell: Option<Cell>) {
        self.enemies.push(Fighter { node, spawn_cell });
    }

    pub fn enemies_left(&self) -> impl Iterator<Item = Gd<Node>> {
        self.living().map(|enemy| enemy.node.clone())
    }

    pub fn living_boss(&self) -> Option<Gd<Node>> {
        let is_the_boss =
            |enemy: &&Fighter| enemy.spawn_cell.is_some() && enemy.spawn_cell == self.boss_cell;
        self.living().find(is_the_boss).map(|enemy| enemy.node.clone())
    }

    pub fn is_over(&self) -> bool {
        self.living().next().is_none()
    }

    /// Where the first of the enemies that are left was spawned.
    pub fn first_spawn_cell(&self) -> Option<Cell> {
        self.living().find_map(|enemy| enemy.spawn_cell)
    }

    fn living(&self) -> impl Iterator<Item = &Fighter> {
        self.enemies.iter().filter(|Fighter { node, .. }| {
            node.is_instance_valid() && node.is_inside_tree() && !node.is_queued_for_deletion()
        })
    }
}
