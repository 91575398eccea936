//! Reads a boss's health for a health bar, whatever class the boss has.

use godot::prelude::*;

/// The names that a boss's health is looked for under, in this order.
const PROPERTIES: [&str; 3] = ["hit_points", "health", "hp"];

/// Notices when the health of the bosses of one fight changes.
#[derive(Default)]
pub struct HealthWatch {
    /// What was last told.
    health: Option<f64>,
    /// The greatest that has been seen.
    full: f64,
}

impl HealthWatch {
    /// The arguments for a signal, the health and the full health, if this is the first look or the health has changed.
    pub fn change(&mut self, living: impl Iterator<Item = Gd<Node>>) -> Option<[Variant; 2]> {
        let health = living.map(|boss| health_of(&boss)).fold(0.0, |sum, one| sum + one);
        self.full = self.full.max(health);
        let has_changed = self.health.replace(health) != Some(health) && self.full > 0.0;
        has_changed.then(|| [health, self.full].map(|value| value.to_variant()))
    }

    /// Makes the next look tell the health again, as when a new try begins.
    pub fn repeat(&mut self) {
        self.health = None;
    }
}

/// A boss that states none has 1 for as long as it is there.
fn health_of(boss: &Gd<Node>) -> f64 {
    let stated = |name: &&str| {
        let value = boss.get(*name);
        value.try_to::<f64>().or_else(|_| value.try_to::<i64>().map(|whole| whole as f64)).ok()
    };
    PROPERTIES
        .iter()
        .filter_map(stated)
        .find(|health| health.is_finite())
        .map_or(1.0, |health| health.max(0.0))
}
