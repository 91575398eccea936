//! What the editor and the log say about a dungeon's settings.

use foothold_core::dungeon;
use godot::prelude::*;

use super::FootholdDungeon;

impl FootholdDungeon {
    pub(super) fn review(&self) -> Vec<String> {
        let reviewed = self.request().and_then(|request| {
            dungeon::review(&request.config, &request.profile).map_err(|error| error.to_string())
        });
        let is_idle = self.generate_on_ready && self.get_applier().is_none();
        let idle = is_idle.then(|| {
            "generate_on_ready is on, but no dungeon will be built: set applier to a MapApplier"
                .into()
        });
        reviewed
            .unwrap_or_else(|error| vec![error])
            .into_iter()
            .chain(idle)
            .chain(self.stray_entries())
            .collect()
    }

    pub(super) fn follow_edits(&mut self) {
        let now = format!(
            "{:?}",
            (
                self.request(),
                self.generate_on_ready,
                self.get_applier().is_some(),
                self.stray_entries()
            )
        );
        if std::mem::replace(&mut self.reviewed, now) != self.reviewed {
            self.base_mut().update_configuration_warnings();
        }
    }

    /// What is wrong in the settings for play.
    pub(super) fn stray_entries(&self) -> Vec<String> {
        let is_a_role = |key: &Variant| dungeon::Role::named(&key.to_string()).is_ok();
        let is_a_look = |look: &Variant| {
            look.try_to::<Gd<Resource>>().is_ok_and(|look| {
                ["PackedScene", "Texture2D", "SpriteFrames"]
                    .iter()
                    .any(|class| look.is_class(*class))
            })
        };
        type Test<'a> = &'a dyn Fn(&Variant, &Variant) -> bool;
        let checks: [(&str, &VarDictionary, Test, &str); 3] = [
            (
                "enemy_scenes",
                &self.enemy_scenes,
                &|key, scene| is_a_role(key) && scene.try_to::<Gd<PackedScene>>().is_ok(),
                "give melee, ranged, charge or boss a PackedScene",
            ),
            (
                "drop_table",
                &self.drop_table,
                &|_, weight| super::drops::weight_of(weight).is_some(),
                "give it a number from 0 up",
            ),
            (
                "drop_looks",
                &self.drop_looks,
                &|_, look| is_a_look(look),
                "give it a PackedScene, a Texture2D or SpriteFrames",
            ),
        ];
        let chances = [
            ("drop_chance", self.drop_chance),
            ("obstacle_drop_chance", self.obstacle_drop_chance),
        ];
        let odd = chances.into_iter().filter(|(_, chance)| !(0.0..=1.0).contains(chance));
        let mut faults: Vec<String> = odd
            .map(|(name, chance)| {
                format!("{name} ({chance}) is out of range: use a share from 0 to 1")
            })
            .collect();
        faults.extend(
            (self.obstacle_hits < 1)
                .then(|| format!("obstacle_hits ({}) counts as 1: raise it", self.obstacle_hits)),
        );
        for (name, entries, is_sound, remedy) in checks {
            let stray = entries.iter_shared().filter(|(key, value)| !is_sound(key, value));
            faults.extend(stray.map(|(key, _)| format!("{name}[\"{key}\"] is ignored: {remedy}")));
        }
        faults
    }
}
