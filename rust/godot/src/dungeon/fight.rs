//! The enemies of the room that is shut for a fight.

use foothold_core::Cell;
use godot::prelude::*;

pub struct Fight {
    pub room: usize,
    enemies: Vec<Fighter>,
}

struct Fighter {
    node: Gd<Node>,
    /// None for an enemy that the game has added.
    spawn_cell: Option<Cell>,
}

impl Fight {
    pub fn new(room: usize) -> Self {
        Self { room, enemies: Vec::new() }
    }

    pub fn add(&mut self, node: Gd<Node>, spawn_cell: Option<Cell>) {
        self.enemies.push(Fighter { node, spawn_cell });
    }

    pub fn enemies_left(&self) -> impl Iterator<Item = Gd<Node>> {
        self.living().map(|enemy| enemy.node.clone())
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
