//! The default platformer character.

mod appearance;
mod ladders_and_springs;

use std::f32::consts::FRAC_1_SQRT_2;

use foothold_core::Point;
use foothold_core::motion::{Input as PlayerInput, Motion, Motor, Senses};
use godot::classes::notify::CanvasItemNotification;
use godot::classes::{CharacterBody2D, ICharacterBody2D, KinematicCollision2D, SpriteFrames};
use godot::prelude::*;

use self::appearance::PartsKey;
use super::PLAYER_LAYER;
use super::controls::Controls;
use super::floor_settings::FloorSettings;
use super::parts::{Parts, corner_radius};
use super::ramps::{SpriteDrop, stay_on_the_ramp};
use super::sprite::ActorSprite;
use crate::engine::{
    Standstill, after_the_tick, announce, announce_later, arrive, in_editor, string_array,
};
use crate::resources::JumpProfile;
use crate::units::{ART_TILE, TileScale};

/// Areas report a contact up to this many ticks after it began, and after it ended.
const CONTACT_LAG: usize = 3;
/// A drop through a platform moves at least this far, since a one-way tile still catches feet
/// within 1 px.
const LEAST_DROP_PIXELS: f32 = 1.5;
/// A capsule drops farther by this share of its radius. Or else it could stand on the corner at the
/// seam between two of a platform's shapes.
const ROUND_FOOT_DROP: f32 = 0.3;
/// A wall counts as touched from this near, in tiles. It is within the proof's clearance.
const WALL_REACH: f64 = 0.015;

/// A platformer character that moves exactly by a `JumpProfile`.
///
/// It makes its own collision shape, and adds its input actions if the project lacks them: arrows
/// or WASD, Space, X to dash and Shift to sprint, or a gamepad. Its origin is the middle of its feet.
#[derive(GodotClass)]
#[class(tool, base = CharacterBody2D)]
pub struct FootholdPlayer {
    /// How it runs and jumps. Empty is the default profile. An applier sets it to the map's.
    #[export]
    pub jump_profile: Option<Gd<JumpProfile>>,
    /// The size of a tile in pixels. An applier sets it.
    #[export]
    pub tile_size: Vector2i,
    /// Its look, drawn for 16 px tiles, with the animations `idle`, `run`, `jump` and `fall`.
    /// It also plays `sprint`, `dash`, `glide`, `wall_slide` and `climb` if the frames have them.
    /// A child AnimatedSprite2D is played instead, at its own size.
    #[export]
    sprite_frames: Option<Gd<SpriteFrames>>,
    /// It dies when its `position.y` passes this. An applier sets it to just below the map.
    #[export_group(name = "Rules")]
    #[export]
    pub fall_limit: f32,
    /// Whether a hit kills it. Switch it off and listen to `hurt` to count hearts yourself.
    #[export]
    dies_when_hurt: bool,
    /// For how many seconds it ignores hits after one that it lived through.
    #[export(range = (0.0, 5.0, 0.05, or_greater))]
    invulnerable_seconds: f64,
    /// Whether it goes back to `respawn_position` when it dies.
    #[export]
    respawns: bool,
    /// For how many seconds it stays where it died, before it respawns.
    #[export(range = (0.0, 3.0, 0.05, or_greater))]
    pub respawn_delay: f64,
    /// The action that runs left.
    #[export_group(name = "Input Actions")]
    #[export]
    left_action: StringName,
    /// The action that runs right.
    #[export]
    right_action: StringName,
    /// The action that jumps.
    #[export]
    jump_action: StringName,
    /// The action that, with jump, drops through a platform. It also climbs down a ladder.
    #[export]
    down_action: StringName,
    /// The action that climbs a ladder, and aims a dash upward. At a ladder, a key that is both this
    /// and jump only climbs.
    #[export]
    up_action: StringName,
    /// The action to dash.
    #[export]
    dash_action: StringName,
    /// The action to sprint.
    #[export]
    sprint_action: StringName,
    /// Where it comes back after a death, in its parent's space. At first, where it began.
    #[var]
    pub respawn_position: Vector2,
    motion: Motion,
    standstill: Standstill,
    /// What was held in the last tick.
    last_input: PlayerInput,
    /// Whether a key that is both up and jump has been held since it was at a ladder.
    is_climbing_key_held: bool,
    /// The springs that it touched after the last tick.
    springs: Vec<InstanceId>,
    floor_settings: FloorSettings,
    sprite_drop: SpriteDrop,
    /// The height of its feet in the last few ticks, oldest first.
    recent_heights: [f32; CONTACT_LAG],
    ticks_alive: usize,
    /// The seconds for which it still ignores hits.
    shielded: f64,
    is_dead: bool,
    /// What is left of `respawn_delay`, while it waits for that.
    respawns_in: Option<f64>,
    built_for: Option<PartsKey>,
    parts: Parts,
    look: ActorSprite,
    base: Base<CharacterBody2D>,
}

#[godot_api]
impl ICharacterBody2D for FootholdPlayer {
    fn init(base: Base<CharacterBody2D>) -> Self {
        base.to_init_gd().set_collision_layer(PLAYER_LAYER);
        Self {
            jump_profile: None,
            tile_size: ART_TILE,
            sprite_frames: None,
            fall_limit: 4096.0,
            dies_when_hurt: true,
            respawns: true,
            respawn_delay: 0.0,
            respawns_in: None,
            invulnerable_seconds: 1.0,
            shielded: 0.0,
            left_action: "foothold_left".into(),
            right_action: "foothold_right".into(),
            jump_action: "foothold_jump".into(),
            down_action: "foothold_down".into(),
            up_action: "foothold_up".into(),
            dash_action: "foothold_dash".into(),
            sprint_action: "foothold_sprint".into(),
            respawn_position: Vector2::ZERO,
            motion: Motion::default(),
            standstill: Standstill::default(),
            last_input: PlayerInput::default(),
            is_climbing_key_held: false,
            springs: Vec::new(),
            floor_settings: FloorSettings::default(),
            sprite_drop: SpriteDrop::default(),
            recent_heights: [0.0; CONTACT_LAG],
            ticks_alive: CONTACT_LAG,
            is_dead: false,
            built_for: None,
            parts: Parts::default(),
            look: ActorSprite::default(),
            base,
        }
    }

    fn on_notification(&mut self, what: CanvasItemNotification) {
        match what {
            CanvasItemNotification::READY => {
                self.respawn_position = self.base().get_position();
                self.recent_heights = [self.base().get_global_position().y; CONTACT_LAG];
                self.follow_edits();
                if !in_editor() {
                    self.controls().ensure_actions();
                }
                self.base_mut().set_physics_process(true);
            }
            CanvasItemNotification::PHYSICS_PROCESS if in_editor() => self.follow_edits(),
            CanvasItemNotification::PHYSICS_PROCESS if !self.is_dead => {
                let body = self.to_gd();
                if self.standstill.holds(body.upcast_ref()) {
                    return;
                }
                let fall = (!body.is_on_floor()).then(|| body.get_velocity().y);
                self.tick();
                if self.base().get_position().y > self.fall_limit {
                    after_the_tick(self, Self::die);
                    return;
                }
                let motion = &self.motion;
                let events = [
                    ("jumped", motion.jumps),
                    ("wall_jumped", motion.wall_jumps()),
                    ("dashed", motion.dashes()),
                ];
                for (signal, _) in events.into_iter().filter(|(_, has_happened)| *has_happened) {
                    announce_later(&body, signal, &[]);
                }
                // A body that has just been put on the floor did not fall there.
                if let Some(speed) = fall.filter(|speed| *speed > 0.0 && body.is_on_floor()) {
                    announce_later(&body, "landed", &[speed.to_variant()]);
                }
            }
            CanvasItemNotification::PHYSICS_PROCESS => {
                let seconds = self.base().get_physics_process_delta_time();
                self.respawns_in = self.respawns_in.map(|left| left - seconds);
                if self.respawns_in.is_some_and(|left| left < seconds / 2.0) {
                    after_the_tick(self, |this| {
                        if this.bind().respawns_in.is_some() {
                            Self::respawn(this);
                        }
                    });
                }
            }
            _ => {}
        }
    }

    fn get_configuration_warnings(&self) -> PackedStringArray {
        let mut warnings = self.profile().faults();
        if self.base().get_children().iter_shared().any(|child| child.is_class("CollisionShape2D"))
        {
            warnings.push("the player makes its own shape from jump_profile.body_size: remove the CollisionShape2D".into());
        }
        string_array(warnings)
    }
}

#[godot_api]
impl FootholdPlayer {
    /// It jumped, from the floor, in the air or off a wall.
    #[signal]
    fn jumped();

    /// It jumped off a wall. This follows `jumped`.
    #[signal]
    fn wall_jumped();

    /// It came down on a floor, at this speed in pixels a second.
    #[signal]
    fn landed(speed: f32);

    /// It began a dash.
    #[signal]
    fn dashed();

    /// Something hit it. During one long touch, this comes again after each `invulnerable_seconds`.
    #[signal]
    fn hurt(source: Option<Gd<Node>>);

    /// It fell out of the map, or a hit killed it.
    #[signal]
    fn died();

    /// It is back at `respawn_position`.
    #[signal]
    fn respawned();

    /// Emits `hurt`, and then dies if `dies_when_hurt` is on.
    #[func(gd_self)]
    pub fn take_hit(mut this: Gd<Self>, source: Option<Gd<Node>>) {
        if this.bind().is_touchable() && this.bind().shielded <= 0.0 {
            let seconds = this.bind().invulnerable_seconds;
            this.bind_mut().shielded = seconds;
            announce(&this, "hurt", &[source.to_variant()]);
            if this.is_instance_valid() && this.bind().dies_when_hurt {
                Self::die(this);
            }
        }
    }

    /// Emits `died`. Then it respawns after `respawn_delay` if `respawns` is on, and otherwise
    /// stays still until `respawn()`.
    #[func(gd_self)]
    fn die(mut this: Gd<Self>) {
        if !std::mem::replace(&mut this.bind_mut().is_dead, true) {
            announce(&this, "died", &[]);
            if this.is_instance_valid() && this.bind().respawns && this.bind().is_dead {
                let delay = this.bind().respawn_delay;
                if delay > 0.0 {
                    this.bind_mut().respawns_in = Some(delay);
                } else {
                    Self::respawn(this);
                }
            }
        }
    }

    /// Puts it at `respawn_position`, at rest.
    #[func(gd_self)]
    fn respawn(mut this: Gd<Self>) {
        let position = {
            let mut player = this.bind_mut();
            player.is_dead = false;
            player.respawns_in = None;
            player.ticks_alive = 0;
            player.shielded = 0.0;
            player.motion.come_to_rest();
            player.springs.clear();
            player.respawn_position
        };
        this.set_position(position);
        this.set_velocity(Vector2::ZERO);
        this.reset_physics_interpolation();
        arrive(this.clone().upcast());
        announce(&this, "respawned", &[]);
    }

    /// Bounces upward, as off a stomped enemy.
    #[func]
    pub fn bounce(&mut self) {
        Motor::of(&self.profile()).bounce(&mut self.motion);
        self.take_upward_speed(self.world_scale());
    }
}

impl FootholdPlayer {
    pub fn controls(&self) -> Controls {
        Controls {
            left: self.left_action.clone(),
            right: self.right_action.clone(),
            jump: self.jump_action.clone(),
            down: self.down_action.clone(),
            up: self.up_action.clone(),
            dash: self.dash_action.clone(),
            sprint: self.sprint_action.clone(),
        }
    }

    pub fn is_dead(&self) -> bool {
        self.is_dead
    }

    /// None unless it is dead, and will respawn by itself.
    pub fn seconds_to_respawn(&self) -> Option<f64> {
        self.respawns_in
    }

    /// False while areas still report where it was before it respawned.
    pub fn is_touchable(&self) -> bool {
        !self.is_dead && self.ticks_alive >= CONTACT_LAG
    }

    /// Whether its feet have just come down from above a height in the world.
    pub fn came_down_past(&self, y: f32) -> bool {
        let then = self.recent_heights[0];
        let now = self.base().get_global_position().y;
        then <= y && now > then
    }

    pub fn profile(&self) -> foothold_core::Movement {
        self.jump_profile.as_ref().map(|profile| profile.bind().to_core()).unwrap_or_default()
    }

    pub fn world_scale(&self) -> TileScale {
        TileScale::local(self.tile_size).in_world(&self.base())
    }

    fn tick(&mut self) {
        let profile = self.profile();
        if let Some(fault) = profile.faults().first() {
            godot_error!(
                "FootholdPlayer stops until respawn(), since its jump_profile is not valid: {fault}"
            );
            self.is_dead = true;
            return;
        }
        self.fit_parts(&profile);
        let controls = self.controls();
        let scale = self.world_scale();
        controls.ensure_actions();
        let mut buttons = controls.read(self.last_input);
        self.last_input = buttons;
        self.ticks_alive += 1;
        self.shielded -= self.base().get_physics_process_delta_time();
        self.recent_heights.rotate_left(1);
        self.recent_heights[CONTACT_LAG - 1] = self.base().get_global_position().y;

        let [width, height] = profile.body_size;
        let size = scale.pixels(Point::new(width, height));
        let least_drop =
            LEAST_DROP_PIXELS + ROUND_FOOT_DROP * corner_radius(size, profile.body_shape);
        let drop =
            Vector2::DOWN * scale.pixels(Point::new(0.0, Motor::DROP_TILES)).y.max(least_drop);
        let mut body = self.to_gd();
        self.floor_settings.apply(&mut body, &profile.added, scale.size().y);
        let mut senses = self.senses(buttons, drop);
        if profile.added.climb_speed > 0.0 {
            self.sense_ladders(&profile, &mut senses);
            buttons.jump &= !self.is_jump_meant_to_climb(&controls, buttons, senses);
        }
        if profile.notices_walls() && !senses.on_floor {
            senses.wall = self.wall_side(scale);
        }
        self.motion.velocity = scale.tiles(self.base().get_velocity());
        let motor = Motor::of_with_tick(&profile, self.base().get_physics_process_delta_time());
        motor.step(&mut self.motion, buttons, senses);

        let velocity = scale.pixels(self.motion.velocity);
        let drops = self.motion.drops;
        let walks = senses.on_floor && velocity.y >= 0.0 && !drops && !self.motion.is_climbing();
        let mut body = self.base_mut();
        let before = body.get_global_position();
        if drops {
            body.global_translate(drop);
        }
        body.set_velocity(velocity);
        body.move_and_slide();
        if walks && profile.added.floor_snap_length == 0.0 {
            stay_on_the_ramp(&mut body, before, size.x);
        }
        std::mem::drop(body);
        self.meet_springs(&profile, &motor, scale);
        self.animate(&profile, buttons, senses);
        let body = self.to_gd();
        self.look.shift_to(Vector2::new(0.0, self.sprite_drop.follow(&body, size.x)));
    }

    /// Gives the body the vertical speed that the motor has just set.
    fn take_upward_speed(&mut self, scale: TileScale) {
        let upward = scale.pixels(self.motion.velocity).y;
        let across = self.base().get_velocity().x;
        self.base_mut().set_velocity(Vector2::new(across, upward));
    }

    /// -1 for a wall on the left, 1 for one on the right, and 0 for none.
    fn wall_side(&mut self, scale: TileScale) -> i8 {
        let reach = scale.pixels(Point::new(WALL_REACH, 0.0));
        let mut body = self.base_mut();
        let place = body.get_global_transform();
        let contact = KinematicCollision2D::new_gd();
        let is_a_wall = |side: &i8| {
            let toward = reach * f32::from(*side);
            // A motion that rises a little passes the corner of a one-way platform, which is no wall.
            body.test_move_ex(place, toward + Vector2::UP * reach.x * 0.05)
                .collision(&contact)
                .done()
                && contact.get_normal().dot(toward.normalized()) < -FRAC_1_SQRT_2
        };
        [1, -1].into_iter().find(is_a_wall).unwrap_or(0)
    }

    fn senses(&mut self, buttons: PlayerInput, drop: Vector2) -> Senses {
        let mut senses = Senses::default();
        senses.on_floor = self.base().is_on_floor();
        // The floor is one-way if the body could sink into it. A solid floor would push it back
        // out.
        let sunk = self.base().get_global_transform().translated(drop);
        if senses.on_floor && buttons.down {
            let contact = KinematicCollision2D::new_gd();
            let mut body = self.base_mut();
            let test = body.test_move_ex(sunk, Vector2::ZERO).collision(&contact);
            // A capsule slips past a corner that only the side of its round foot touches.
            let is_held =
                test.recovery_as_collision(true).done() && contact.get_normal().y < -FRAC_1_SQRT_2;
            senses.on_one_way = !is_held;
        }
        senses
    }

    fn follow_edits(&mut self) {
        let profile = self.profile();
        self.fit_parts(&profile);
    }
}
