//! The seeds that Back and Forward go through, on the pages of dungeons and runs.

use godot::prelude::*;

use super::error::DockError;
use super::toolbars::Seeds;
use super::undo::UndoStep;
use super::widgets::Widgets;
use crate::engine::random_seed;

#[derive(Default)]
pub struct SeedHistory {
    /// The node that they are for.
    node: Option<InstanceId>,
    seeds: Vec<i64>,
    /// The index of the present one.
    at: usize,
}

fn locked_seed(node: &Gd<Node>) -> Option<i64> {
    node.get("seed").try_to().ok().filter(|seed| *seed != -1)
}

impl SeedHistory {
    pub fn seed(&self) -> i64 {
        self.seeds.get(self.at).copied().unwrap_or(0)
    }

    /// Keeps up with a node's `seed`. For another node it begins anew, with the seed of what is `built` if there is one.
    pub fn follow(&mut self, node: &Gd<Node>, built: Option<i64>) {
        let locked = locked_seed(node);
        if self.node != Some(node.instance_id()) {
            let first = locked.or(built).unwrap_or_else(random_seed);
            *self = Self { node: Some(node.instance_id()), seeds: vec![first], at: 0 };
        }
        if let Some(seed) = locked {
            self.go_to(seed);
        }
    }

    /// None for an action that is not about the seed.
    pub fn act(
        &mut self,
        widgets: &Widgets,
        node: &Gd<Node>,
        controls: &mut Seeds,
        action: &str,
    ) -> Option<Result<(), DockError>> {
        let mut is_locked = locked_seed(node).is_some();
        match action {
            "Generate" if !is_locked => self.go_to(random_seed()),
            "Back" => self.at = self.at.saturating_sub(1),
            "Forward" => self.at = (self.at + 1).min(self.seeds.len().saturating_sub(1)),
            "Seed" => match controls.typed(self.seed()) {
                Ok(seed) => self.go_to(seed),
                Err(error) => return Some(Err(error)),
            },
            "Lock" => is_locked = controls.lock.is_pressed(),
            _ => return None,
        }
        let seed = is_locked.then(|| self.seed());
        if locked_seed(node) != seed {
            UndoStep::begin(widgets, "Set Seed", node, false)?
                .set(node, "seed", seed.unwrap_or(-1).to_variant())
                .commit();
        }
        Some(Ok(()))
    }

    pub fn show(&self, node: &Gd<Node>, controls: &mut Seeds) {
        controls.show_lock(locked_seed(node).is_some(), false);
        controls.back.set_disabled(self.at == 0);
        controls.forward.set_disabled(self.at + 1 >= self.seeds.len());
    }

    fn go_to(&mut self, seed: i64) {
        if self.seeds.get(self.at) != Some(&seed) {
            self.seeds.push(seed);
            self.at = self.seeds.len() - 1;
        }
    }
}
