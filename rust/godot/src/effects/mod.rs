//! Sounds, particles and fades for what happens in a level.

mod events;
mod particles;
mod sounds;
mod watching;

use std::collections::BTreeMap;

use godot::classes::control::{LayoutPreset, MouseFilter};
use godot::classes::node::InternalMode;
use godot::classes::notify::NodeNotification;
use godot::classes::{AudioStream, AudioStreamPlayer, CanvasLayer, ColorRect, DisplayServer};
use godot::prelude::*;

use crate::actors::{FootholdCamera, FootholdPlayer};
use crate::engine::{alive, announce_later, in_editor, string_array};
use crate::units::ART_TILE;
use events::Event;
use watching::Watch;

/// How long a squash takes to spring back, and how long the camera shakes.
const SQUASH_SECONDS: f32 = 0.16;
const SHAKE_SECONDS: f64 = 0.25;
/// The fade is over the level, and under a HUD on the default layer.
const FADE_LAYER: i32 = 0;

/// Gives a level its sounds, dust, squash, camera shake, a short death and fades.
///
/// Set `level`, and it finds the player and the enemies there. It changes nothing in the physics.
#[derive(GodotClass)]
#[class(tool, init, base = Node)]
pub struct FootholdEffects {
    /// The `MapApplier` or the `FootholdStreamer` that builds the level.
    #[export]
    #[var(get, set)]
    level: Option<Gd<Node>>,
    /// Whether it plays sounds.
    #[export_group(name = "Sound")]
    #[export]
    #[init(val = true)]
    plays_sounds: bool,
    /// Added to the volume of each sound.
    #[export(range = (-40.0, 12.0, 0.5))]
    volume_db: f32,
    /// The audio bus to play on.
    #[export]
    #[init(val = "Master".into())]
    bus: StringName,
    /// An AudioStream of yours for any of the events "jump", "land", "coin", "stomp", "hurt",
    /// "death", "checkpoint" and "goal". Null silences that one.
    #[export]
    sounds: VarDictionary,
    /// The colour of dust. With no alpha there is none.
    #[export_group(name = "Look")]
    #[export]
    #[init(val = Color::from_rgba(0.93, 0.9, 0.82, 0.85))]
    dust_color: Color,
    /// The same for the sparks of a coin, a hit, a checkpoint and the goal.
    #[export]
    #[init(val = Color::from_rgb(1.0, 0.85, 0.37))]
    spark_color: Color,
    /// How much a `FootholdPlayer`'s sprite stretches and squashes.
    #[export(range = (0.0, 2.0, 0.05))]
    #[init(val = 1.0)]
    squash: f32,
    /// How long the picture takes to come back after a death, and in a new level.
    #[export(range = (0.0, 2.0, 0.05))]
    #[init(val = 0.3)]
    fade_seconds: f32,
    /// What it fades to.
    #[export]
    #[init(val = Color::BLACK)]
    fade_color: Color,
    /// The `respawn_delay` of a `FootholdPlayer` that has none of its own.
    #[export(range = (0.0, 3.0, 0.05))]
    #[init(val = 0.6)]
    death_seconds: f64,
    /// How much a `FootholdCamera` shakes.
    #[export_group(name = "Camera")]
    #[export(range = (0.0, 3.0, 0.05))]
    #[init(val = 1.0)]
    shake: f32,
    /// The `look_ahead_tiles` of a `FootholdCamera` that has none of its own.
    #[export(range = (0.0, 8.0, 0.1))]
    #[init(val = 2.5)]
    look_ahead_tiles: f32,
    /// Switches a `FootholdCamera`'s `steady_height` on.
    #[export]
    #[init(val = true)]
    steady_height: bool,
    watch: Watch,
    voices: BTreeMap<Event, Gd<AudioStreamPlayer>>,
    default_sounds: BTreeMap<Event, Gd<AudioStream>>,
    curtain: Option<Gd<ColorRect>>,
    /// From 0 to 1: how much of the picture the fade hides.
    darkness: f32,
    /// The scale that the sprite was given, and the share of it that is left.
    squashed: Option<(Vector2, f32)>,
    base: Base<Node>,
}

#[godot_api]
impl INode for FootholdEffects {
    fn on_notification(&mut self, what: NodeNotification) {
        match what {
            NodeNotification::READY if !in_editor() => {
                self.base_mut().set_process(true);
                self.base_mut().set_physics_process(true);
            }
            NodeNotification::PHYSICS_PROCESS if !in_editor() => self.follow_the_level(),
            NodeNotification::PROCESS if !in_editor() => {
                let seconds = self.base().get_process_delta_time() as f32;
                self.spring_back(seconds);
                self.fade(seconds);
            }
            _ => {}
        }
    }

    fn get_configuration_warnings(&self) -> PackedStringArray {
        let level = self.builder().is_none().then(|| {
            "it has nothing to watch: set level to a MapApplier or a FootholdStreamer".to_owned()
        });
        let sounds = self.sounds.iter_shared().filter_map(|(name, sound)| {
            let is_a_sound = sound.is_nil() || sound.try_to::<Gd<AudioStream>>().is_ok();
            match event_named(&name.to_string()) {
                Err(fault) => Some(fault),
                Ok(_) if !is_a_sound => {
                    Some(format!("the sound for {name} is no AudioStream: use one, or null"))
                }
                Ok(_) => None,
            }
        });
        string_array(level.into_iter().chain(sounds))
    }
}

#[godot_api]
impl FootholdEffects {
    /// It played an event, at a position in the world. Add effects of your own from here.
    #[signal]
    fn played(event: GString, position: Vector2);

    /// Plays one of the events that `sounds` lists, at a position in the world. Call it for what
    /// your own scenes do, such as a coin of yours.
    #[func]
    fn play(&mut self, event: String, position: Vector2) {
        match event_named(&event) {
            Ok(event) => self.show(event, position),
            Err(fault) => godot_error!("{fault}"),
        }
    }

    /// The sound of an event: yours, or else the default one. Null if it is silenced or unknown.
    #[func]
    fn get_sound(&mut self, event: String) -> Option<Gd<AudioStream>> {
        self.sound_of(event_named(&event).inspect_err(|fault| godot_error!("{fault}")).ok()?)
    }

    #[func]
    fn get_level(&self) -> Option<Gd<Node>> {
        alive(&self.level)
    }

    #[func]
    fn set_level(&mut self, level: Option<Gd<Node>>) {
        self.level = level;
        self.base_mut().update_configuration_warnings();
    }
}

fn event_named(name: &str) -> Result<Event, String> {
    Event::ALL.into_iter().find(|event| event.look().name == name).ok_or_else(|| {
        let names = Event::ALL.map(|event| event.look().name).join(", ");
        format!("there is no event {name:?}: use one of {names}")
    })
}

impl FootholdEffects {
    /// `level`, if it is a node that builds levels.
    fn builder(&self) -> Option<Gd<Node>> {
        self.get_level()
            .filter(|node| node.is_class("MapApplier") || node.is_class("FootholdStreamer"))
    }

    fn own_player(&self) -> Option<Gd<FootholdPlayer>> {
        alive(&self.watch.player)?.try_cast().ok()
    }

    fn own_camera(&self) -> Option<Gd<FootholdCamera>> {
        self.base().get_viewport()?.get_camera_2d()?.try_cast().ok()
    }

    fn show(&mut self, event: Event, position: Vector2) {
        if !self.base().is_inside_tree() {
            return;
        }
        let look = event.look();
        self.sound(event);
        let colour = if look.burst.is_dust { self.dust_color } else { self.spark_color };
        if colour.a > 0.0 {
            let mut particles = particles::particles(look.burst, colour, self.tile_side());
            particles.set_position(position);
            particles.set_as_top_level(true);
            self.add_own(&particles.upcast());
        }
        self.squashed = look.squash.map(|scale| (scale, 1.0)).or(self.squashed);
        if let Some(mut camera) = self.own_camera().filter(|_| look.shake * self.shake > 0.0) {
            camera.bind_mut().shake(look.shake * self.shake, SHAKE_SECONDS);
        }
        announce_later(&self.to_gd(), "played", &[look.name.to_variant(), position.to_variant()]);
    }

    fn tile_side(&self) -> f32 {
        let of_player = self.own_player().map(|player| player.bind().world_scale().size().y);
        of_player.or(self.watch.tile_side).unwrap_or(ART_TILE.y as f32)
    }

    fn add_own(&mut self, node: &Gd<Node>) {
        self.base_mut().add_child_ex(node).internal(InternalMode::BACK).done();
    }

    fn sound_of(&mut self, event: Event) -> Option<Gd<AudioStream>> {
        let look = event.look();
        if let Some(own) = self.sounds.get(look.name) {
            return own.try_to().ok();
        }
        let made = || sounds::stream_of(look.notes).upcast();
        Some(self.default_sounds.entry(event).or_insert_with(made).clone())
    }

    fn sound(&mut self, event: Event) {
        // Nobody hears a headless game, and Godot leaks a sound that is playing when it quits.
        let is_heard = self.plays_sounds && DisplayServer::singleton().get_name() != "headless";
        let Some(sound) = is_heard.then(|| self.sound_of(event)).flatten() else { return };
        let mut voice = self.voices.get(&event).cloned().unwrap_or_else(|| {
            let mut voice = AudioStreamPlayer::new_alloc();
            voice.set_max_polyphony(3);
            self.add_own(&voice.clone().upcast());
            self.voices.insert(event, voice.clone());
            voice
        });
        if voice.get_stream().as_ref() != Some(&sound) {
            voice.set_stream(&sound);
        }
        voice.set_volume_db(self.volume_db);
        voice.set_bus(&self.bus);
        voice.play();
    }

    fn spring_back(&mut self, seconds: f32) {
        let Some((scale, left)) = self.squashed.take() else { return };
        let left = (left - seconds / SQUASH_SECONDS).max(0.0);
        if let Some(mut player) = self.own_player() {
            player.bind_mut().stretch_sprite(Vector2::ONE.lerp(scale, left * self.squash));
        }
        self.squashed = (left > 0.0).then_some((scale, left));
    }

    /// It gets dark toward the end of a wait for a respawn, and light again after it.
    fn fade(&mut self, seconds: f32) {
        let wait = self.own_player().and_then(|player| player.bind().seconds_to_respawn());
        self.darkness = match wait {
            _ if self.fade_seconds <= 0.0 => 0.0,
            Some(wait) => 1.0 - wait as f32 / self.fade_seconds,
            None => self.darkness - seconds / self.fade_seconds,
        }
        .clamp(0.0, 1.0);
        if self.darkness == 0.0 && self.curtain.is_none() {
            return;
        }
        let mut curtain = self.curtain.clone().unwrap_or_else(|| {
            let mut layer = CanvasLayer::new_alloc();
            let mut curtain = ColorRect::new_alloc();
            layer.set_layer(FADE_LAYER);
            curtain.set_name("Fade");
            curtain.set_mouse_filter(MouseFilter::IGNORE);
            curtain.set_anchors_preset(LayoutPreset::FULL_RECT);
            layer.add_child(&curtain);
            self.add_own(&layer.upcast());
            self.curtain.insert(curtain).clone()
        });
        curtain.set_color(self.fade_color.with_alpha(self.fade_color.a * self.darkness));
        curtain.set_visible(self.darkness > 0.0);
    }
}
