//! Finds out what happens in a level, from its signals and from its player's body.

use godot::classes::CharacterBody2D;
use godot::prelude::*;

use super::FootholdEffects;
use super::events::Event;
use crate::actors::{FootholdEnemy, FootholdPlayer};
use crate::applier::MapApplier;
use crate::engine::{alive, all_under, later};

/// A landing from a slower fall is only a step down, in tiles a second.
const LEAST_LANDING: f32 = 5.0;

/// What it is connected to.
#[derive(Default)]
pub(super) struct Watch {
    level: Option<Gd<Node>>,
    pub player: Option<Gd<Node2D>>,
    camera: Option<InstanceId>,
    /// In the world's pixels.
    pub tile_side: Option<f32>,
    /// The speed at which the player fell in the last tick. None if it stood.
    fall: Option<f32>,
    /// Whether its sprite is hidden until it respawns.
    is_player_hidden: bool,
}

impl FootholdEffects {
    pub(super) fn follow_the_level(&mut self) {
        let Some(mut level) = self.builder() else { return };
        if self.watch.level.replace(level.clone()).as_ref() != Some(&level) {
            self.listen_to_level(&level);
        }
        let applier = level.clone().try_cast::<MapApplier>().ok();
        self.watch.tile_side = applier.map(|applier| {
            applier.bind().built_tile_size().y as f32 * applier.get_global_scale().y.abs()
        });
        let getter = if level.is_class("MapApplier") { "get_player" } else { "get_target" };
        let player = level.call(getter, &[]).try_to::<Gd<Node2D>>().ok();
        if player != alive(&self.watch.player) {
            self.watch.player.clone_from(&player);
            self.watch.fall = None;
            self.watch.is_player_hidden = false;
            player.inspect(|player| self.listen_to_player(player));
        }
        self.set_the_camera_up();
        self.watch_the_body();
    }

    /// Plays an event for a signal, if the emitter has it. It happens where the signal's first argument is if
    /// that `is_the_place`, and else where the player is.
    fn listen(
        &self,
        emitter: &Gd<impl Inherits<Object>>,
        signal: &str,
        event: Event,
        is_the_place: bool,
    ) {
        let mut emitter = emitter.clone().upcast::<Object>();
        let this = self.to_gd();
        let id = this.instance_id();
        let on_signal = move |arguments: &[&Variant]| {
            let Ok(this) = Gd::<Self>::try_from_instance_id(id) else { return };
            let given = arguments.first().filter(|_| is_the_place);
            let node = given.and_then(|node| node.try_to::<Gd<Node2D>>().ok());
            let node = node.or_else(|| alive(&this.bind().watch.player));
            let Some(position) =
                node.filter(|node| node.is_inside_tree()).map(|node| node.get_global_position())
            else {
                return;
            };
            // The signal may come from a node that is bound, and that showing the event would ask.
            later(&this, move |mut this| this.bind_mut().show(event, position));
        };
        if emitter.has_signal(signal) {
            emitter.connect(signal, &this.linked_callable("foothold_effect", on_signal));
        }
    }

    fn listen_to_level(&mut self, level: &Gd<Node>) {
        for (signal, event, is_the_place) in [
            ("collected", Event::Coin, true),
            ("checkpoint_reached", Event::Checkpoint, true),
            ("goal_reached", Event::Goal, false),
            ("run_completed", Event::Goal, false),
        ] {
            self.listen(level, signal, event, is_the_place);
        }
        self.darkness = 1.0;
        let this = self.to_gd();
        let on_map = this.callable("_on_map_built").unbind(1);
        for signal in ["applied", "dungeon_applied"] {
            if level.has_signal(signal) && !level.is_connected(signal, &on_map) {
                level.clone().connect(signal, &on_map);
            }
        }
        all_under::<FootholdEnemy>(level).iter().for_each(|enemy| self.listen_to_enemy(enemy));
        let on_node = this.callable("_on_node_added");
        let mut tree = this.get_tree();
        if !tree.is_connected("node_added", &on_node) {
            tree.connect_flags(
                "node_added",
                &on_node,
                godot::classes::object::ConnectFlags::DEFERRED,
            );
        }
    }

    fn listen_to_enemy(&self, enemy: &Gd<FootholdEnemy>) {
        let mut enemy = enemy.clone();
        let on_stomp = self.to_gd().callable("_on_stomp");
        if !enemy.is_connected("stomped", &on_stomp) {
            enemy.connect("stomped", &on_stomp);
        }
    }

    /// A player of the game's own is heard too, if it has signals of these names.
    fn listen_to_player(&self, player: &Gd<Node2D>) {
        self.listen(player, "jumped", Event::Jump, false);
        self.listen(player, "hurt", Event::Hurt, false);
        self.listen(player, "died", Event::Death, false);
        if let Ok(mut own) = player.clone().try_cast::<FootholdPlayer>()
            && own.bind().respawn_delay == 0.0
        {
            own.bind_mut().respawn_delay = self.death_seconds;
        }
    }

    fn set_the_camera_up(&mut self) {
        let Some(mut camera) = self.own_camera() else { return };
        let id = camera.instance_id();
        if self.watch.camera.replace(id) != Some(id) {
            let mut camera = camera.bind_mut();
            camera.steady_height |= self.steady_height;
            if camera.look_ahead_tiles == 0.0 {
                camera.look_ahead_tiles = self.look_ahead_tiles;
            }
        }
    }

    /// Any body shows its landings, and its jumps if it has no signal for those.
    fn watch_the_body(&mut self) {
        if let Some(mut player) = self.own_player() {
            let is_away = player.bind().seconds_to_respawn().is_some();
            if std::mem::replace(&mut self.watch.is_player_hidden, is_away) != is_away {
                player.bind_mut().show_sprite(!is_away);
                self.watch.fall = None;
            }
        }
        let body = alive(&self.watch.player).and_then(|own| own.try_cast::<CharacterBody2D>().ok());
        let Some(body) = body.filter(|body| body.is_inside_tree() && !self.watch.is_player_hidden)
        else {
            return;
        };
        let fall = (!body.is_on_floor()).then(|| body.get_velocity().y / self.tile_side());
        let event = match (std::mem::replace(&mut self.watch.fall, fall), fall) {
            (Some(before), None) if before >= LEAST_LANDING => Event::Land,
            (None, Some(now)) if now < -LEAST_LANDING && !body.has_signal("jumped") => Event::Jump,
            _ => return,
        };
        self.show(event, body.get_global_position());
    }
}

#[godot_api(secondary)]
impl FootholdEffects {
    #[func]
    fn _on_map_built(&mut self) {
        self.darkness = 1.0;
    }

    /// The node may have been freed since it was added.
    #[func]
    fn _on_node_added(&mut self, node: Variant) {
        if let Ok(enemy) = node.try_to::<Gd<FootholdEnemy>>()
            && self.builder().is_some_and(|level| level.is_ancestor_of(&enemy))
        {
            self.listen_to_enemy(&enemy);
        }
    }

    #[func]
    fn _on_stomp(&mut self, body: Gd<Node2D>) {
        self.show(Event::Stomp, body.get_global_position());
    }
}
