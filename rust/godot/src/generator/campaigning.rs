//! Plays the entries of a generator's campaign.

use godot::classes::object::ConnectFlags;
use godot::prelude::*;

use super::{GenerateError, MapGenerator, StageRequest};
use crate::applier::MapApplier;
use crate::campaign::{CampaignError, Plan, StageKind, StagePlace};
use crate::catalog::StageThemeProfile;
use crate::catalog::theme::ThemeSettings;
use crate::dungeon::FootholdDungeon;
use crate::engine::{IS_BAKING, alive, announce, in_editor, later};
use crate::resources::JumpProfile;

/// The signal by which a hand-made level's root says that it is won.
const GOAL_REACHED: &str = "goal_reached";

#[godot_api(secondary)]
impl MapGenerator {
    #[func(gd_self)]
    fn _on_goal_reached(this: Gd<Self>) {
        let Some(applier) = this.bind().get_applier() else { return };
        // A game that has connected the goal itself, or that ends levels by its own rule, must not go on twice.
        let is_handled = applier.is_connected(GOAL_REACHED, &this.callable("next_level"))
            || applier.bind().get_adopted_level().is_some();
        if !is_handled && this.bind().campaign.is_some() && this.bind().advances_at_goal {
            Self::next_level(this);
        }
    }

    #[func(gd_self)]
    fn _on_scene_won(this: Gd<Self>) {
        let applier = this.bind().get_applier();
        if let Some(applier) = applier {
            announce(&applier, GOAL_REACHED, &[]);
        }
    }
}

impl MapGenerator {
    /// None if it has no campaign.
    pub fn plan(&self) -> Option<Result<Plan, CampaignError>> {
        let campaign = self.campaign.as_ref()?.bind();
        let config = self.own_config.get(&self.base());
        let movement = self.own_profile.get(&self.base()).bind().to_core();
        let learned = self.learned_themes();
        let theme_for = |place: &StagePlace| self.theme_for(place, &learned);
        Some(Plan::of(&campaign, &config.bind(), &movement, theme_for, |theme| {
            self.supplies_in(theme)
        }))
    }

    fn learned_themes(&self) -> Vec<Gd<StageThemeProfile>> {
        let catalog = self.catalog.clone().or_else(|| self.get_applier()?.bind().catalog.clone());
        catalog
            .map(|catalog| catalog.bind().get_themes().iter_shared().collect())
            .unwrap_or_default()
    }

    fn theme_for(
        &self,
        place: &StagePlace,
        learned: &[Gd<StageThemeProfile>],
    ) -> Option<Gd<StageThemeProfile>> {
        let own = place.stage.bind().theme.clone();
        let tags = ThemeSettings::of(own.as_ref()).tags;
        let is_learned = |theme| ThemeSettings::of(Some(theme)).tags == tags;
        // A learned look has no tiles for Foothold's own themes, so its themes take turns in their place.
        if own.is_some() && !learned.is_empty() && !learned.iter().any(is_learned) {
            return Some(learned[place.world % learned.len()].clone());
        }
        own.or_else(|| self.appliers_own_theme())
    }

    /// The number of the campaign's entries, if there is a campaign.
    pub fn level_count(&self) -> Option<usize> {
        self.campaign.as_ref().map(|campaign| campaign.bind().places().len())
    }

    fn appliers_own_theme(&self) -> Option<Gd<StageThemeProfile>> {
        let present = || self.get_applier()?.bind().theme.clone();
        self.set_aside_theme.clone().unwrap_or_else(present)
    }

    /// The entry that is to be played now, with its index. It is the last one if `level_index` lies past that.
    fn present_place(&self) -> Option<(usize, StagePlace)> {
        let places = self.campaign.as_ref()?.bind().places();
        places.into_iter().enumerate().take(self.get_level_index() as usize + 1).next_back()
    }

    /// The plan, with the index of that entry. None if there is no campaign.
    fn present_entry(&self) -> Option<Result<(Plan, usize), CampaignError>> {
        let index = self.present_place().map(|(index, _)| index).ok_or(CampaignError::Empty);
        Some(self.plan()?.and_then(|plan| Ok((plan, index?))))
    }

    /// What to generate for the present entry. None if there is no campaign.
    pub(super) fn campaign_request(&self) -> Option<StageRequest> {
        let planned = self.present_entry()?.map(|(plan, index)| plan.level(index));
        Some(match planned {
            Ok(planned) => StageRequest { planned, ..self.request(0) },
            Err(error) => StageRequest { stock: Err(error.into()), ..self.request(0) },
        })
    }

    /// Whether the present entry is a dungeon or a hand-made scene.
    pub(super) fn is_at_another_kind(&self) -> bool {
        self.present_place()
            .is_some_and(|(_, place)| place.stage.bind().stage_kind() != StageKind::Generated)
    }

    /// Gives the applier an entry's theme, and takes the last hand-made level away.
    pub fn dress_for(mut this: Gd<Self>, place: &StagePlace) {
        let Some(mut applier) = this.bind().get_applier() else { return };
        let theme = this.bind().theme_for(place, &this.bind().learned_themes());
        let own = this.bind().appliers_own_theme();
        this.bind_mut().set_aside_theme = Some(own);
        if applier.bind().theme != theme {
            applier.set("theme", &theme.to_variant());
        }
        let guest = this.bind_mut().guest.take();
        if let Some(mut guest) = alive(&guest) {
            guest.queue_free();
        }
        let on_goal = this.callable("_on_goal_reached");
        if !in_editor() && !IS_BAKING.get() && !applier.is_connected(GOAL_REACHED, &on_goal) {
            // The game's own handlers come first, and see the level that was won.
            applier.connect_flags(GOAL_REACHED, &on_goal, ConnectFlags::DEFERRED);
        }
    }

    /// Makes ready for the present entry, if there is a campaign.
    pub(super) fn dress(this: &Gd<Self>) {
        let present = this.bind().present_place();
        if let Some((_, place)) = present {
            Self::dress_for(this.clone(), &place);
        }
    }

    pub(super) fn finish_another_kind(mut this: Gd<Self>) {
        this.bind_mut().task = None;
        match Self::play_another_kind(&this) {
            Ok(()) if this.is_instance_valid() => {
                this.bind_mut().last_error = None;
                Self::announce_the_level(&this);
                announce(&this, "generation_finished", &[Variant::nil()]);
            }
            Ok(()) => {}
            Err(error) => _ = Self::finish(this, Err(error)),
        }
    }

    pub(super) fn announce_the_level(this: &Gd<Self>) {
        let present = this.is_instance_valid().then(|| this.bind().present_place()).flatten();
        if let Some((index, _)) = present {
            announce(this, "level_started", &[(index as i64).to_variant()]);
        }
    }

    /// Builds the present entry, which is a dungeon or a hand-made scene.
    fn play_another_kind(this: &Gd<Self>) -> Result<(), GenerateError> {
        let entry = this.bind().present_entry();
        let Some((plan, index)) = entry.transpose()? else { return Ok(()) };
        let label = plan.places[index].label();
        let applier = this.bind().get_applier();
        let applier = applier.ok_or_else(|| CampaignError::NoApplier { label: label.clone() })?;
        let stage = plan.places[index].stage.clone();
        if stage.bind().stage_kind() == StageKind::Dungeon {
            Self::dress_for(this.clone(), &plan.places[index]);
            let dungeon = Self::dungeon_for(this.clone(), &applier, &plan, index);
            return match FootholdDungeon::generate(dungeon.clone()) {
                Some(_) => Ok(()),
                None => {
                    let reason = dungeon.bind().get_last_error().to_string();
                    Err(CampaignError::Dungeon { label, reason }.into())
                }
            };
        }
        let scene = stage.bind().scene.clone().filter(|scene| scene.can_instantiate());
        let mut level =
            scene.and_then(|scene| scene.instantiate()).ok_or(CampaignError::NoScene { label })?;
        Self::dress_for(this.clone(), &plan.places[index]);
        if level.has_signal(GOAL_REACHED) {
            level.connect(GOAL_REACHED, &this.callable("_on_scene_won"));
        }
        this.clone().bind_mut().guest = Some(level.clone());
        MapApplier::clear(applier.clone());
        // Physics may be reporting the contact with the last goal, and the applier may be getting ready.
        later(&applier, move |mut applier| {
            if level.is_instance_valid() && !level.is_queued_for_deletion() {
                applier.add_child(&level);
            }
        });
        Ok(())
    }

    /// The node that runs the campaign's dungeons, with the settings of one.
    fn dungeon_for(
        mut this: Gd<Self>,
        applier: &Gd<MapApplier>,
        plan: &Plan,
        index: usize,
    ) -> Gd<FootholdDungeon> {
        let known = this.bind().get_dungeon();
        let mut dungeon = known.unwrap_or_else(|| {
            let mut made = FootholdDungeon::new_alloc();
            made.set_name("Dungeon");
            this.add_child(&made);
            this.bind_mut().dungeon = Some(made.clone());
            made
        });
        for (property, value) in [
            ("applier", applier.to_variant()),
            ("jump_profile", JumpProfile::from_core(&plan.movement_at(index)).to_variant()),
            ("room_count", plan.places[index].stage.bind().room_count.to_variant()),
            ("difficulty", plan.core.difficulty_of(index).to_variant()),
            ("seed", plan.core.seed_of(index).to_variant()),
        ] {
            dungeon.set(property, &value);
        }
        dungeon
    }
}
