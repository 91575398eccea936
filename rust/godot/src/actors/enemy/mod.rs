mod attacks;

use foothold_core::gait::Gait;
use foothold_core::pilot::{Foe, Threat};
use foothold_core::{EnemyBounds, Patrol, Point, Spawn};
use godot::classes::notify::CanvasItemNotification;
use godot::classes::{Area2D, CharacterBody2D, ICharacterBody2D, SpriteFrames};
use godot::prelude::*;

use self::attacks::Attacks;
use super::contact::players_in;
use super::parts::{Parts, box_shape, sensor, standing};
use super::ramps::{SpriteDrop, ground_near, is_slanted, stay_on_the_ramp};
use super::sprite::ActorSprite;
use super::{ENEMY_LAYER, FootholdPlayer, PLAYER_LAYER, PhysicsLayers};
use crate::engine::{
    SPAWNED, Standstill, after_the_tick, alive, announce, in_editor, string_array,
};
use crate::units::{ART_TILE, TileScale};

/// In tiles a second.
const DEFAULT_SPEED: f32 = 1.5;
/// In tiles a second squared.
const GRAVITY: f32 = 40.0;
/// How far below its home it can fall before it is put back, in tiles.
const LOST_DEPTH: f32 = 1.5;
/// How far it can fall before it has ever landed, in tiles.
const FIRST_FALL: f32 = 32.0;
/// Feet that come down from above this share of its height stomp it.
const STOMP_HEIGHT: f32 = 0.5;

/// An enemy that patrols around where it began, hurts on contact, and can be stomped.
///
/// It walks up and down ramps. It turns at walls, at cliff edges and at the ends of its patrol, and
/// returns home if it falls. With an `attack` it also goes for a player who comes near.
/// Switch off `hurts_on_contact` and `can_be_stomped`, and listen to its signals, for rules of your
/// own.
#[derive(GodotClass)]
#[class(tool, base = CharacterBody2D)]
pub struct FootholdEnemy {
    /// In tiles a second.
    #[export(range = (0.0, 10.0, 0.1, or_greater))]
    speed: f32,
    /// The rhythm that it moves in. A hop or a sway moves its sprite and its hitbox, and not the
    /// node.
    #[export(enum = (Steady = 0, Lunge = 1, Shamble = 2, Hop = 3, Flutter = 4, Drift = 5, Scuttle = 6))]
    gait: i64,
    /// Whether it hovers 2 tiles above where it began, and ignores cliffs.
    #[export]
    pub flying: bool,
    /// The left and right end of its patrol, in tiles from where it began. Its whole body stays
    /// within them. A spawn point sets it.
    #[export]
    pub patrol_tiles: Vector2,
    /// Its width and height, in tiles.
    #[export]
    pub body_size: Vector2,
    /// The size of a tile in pixels. A spawn point sets it.
    #[export]
    pub tile_size: Vector2i,
    /// Its look, drawn for 16 px tiles and facing right, with the animation `move`.
    /// A child AnimatedSprite2D is played instead, at its own size.
    #[export]
    sprite_frames: Option<Gd<SpriteFrames>>,
    /// What it does about a player within 5 tiles of its patrol. It shows each attack for 0.8 seconds
    /// first, and plays the animations `wind_up`, `attack` and `rest` if it has them.
    #[export(enum = (None = 0, Charge = 1, Leap = 2, Volley = 3))]
    attack: i64,
    /// The look of a volley's shots, drawn for 16 px tiles, with the animation `move`.
    #[export]
    shot_frames: Option<Gd<SpriteFrames>>,
    /// Whether a touch calls `take_hit` on the body, if it has such a method.
    #[export_group(name = "Rules")]
    #[export]
    hurts_on_contact: bool,
    /// Whether a body that lands on it takes a hit point and bounces. If not, that is a touch like
    /// any other.
    #[export]
    can_be_stomped: bool,
    /// The stomps that it takes to defeat it. After any but the last it stands harmless for 2
    /// seconds.
    #[export(range = (1.0, 20.0, or_greater))]
    hit_points: i32,
    /// The physics layers of the bodies that it can touch.
    #[export(flags_2d_physics)]
    pub target_mask: u32,
    /// The earlier enemies of its group. It keeps in step with the first of them that is left.
    pub leaders: Vec<Gd<Self>>,
    home: Vector2,
    /// How far below its home it has got by walking, in tiles.
    descent: f32,
    sprite_drop: SpriteDrop,
    direction: f32,
    /// The seconds that it has moved for, and those for which it is still stunned.
    clock: f64,
    stunned: f64,
    is_defeated: bool,
    has_landed: bool,
    standstill: Standstill,
    touching: Vec<InstanceId>,
    hit_by_shots: Vec<InstanceId>,
    attacks: Option<Attacks>,
    hitbox: Option<Gd<Area2D>>,
    look: ActorSprite,
    base: Base<CharacterBody2D>,
}

#[godot_api]
impl ICharacterBody2D for FootholdEnemy {
    fn init(base: Base<CharacterBody2D>) -> Self {
        base.to_init_gd().set_collision_layer(ENEMY_LAYER);
        Self {
            speed: DEFAULT_SPEED,
            leaders: Vec::new(),
            gait: 0,
            hit_points: 1,
            clock: 0.0,
            stunned: 0.0,
            flying: false,
            patrol_tiles: Self::DEFAULT_PATROL,
            body_size: Vector2::new(0.9, 0.7),
            tile_size: ART_TILE,
            sprite_frames: None,
            hurts_on_contact: true,
            can_be_stomped: true,
            target_mask: PLAYER_LAYER,
            home: Vector2::ZERO,
            descent: 0.0,
            sprite_drop: SpriteDrop::default(),
            direction: -1.0,
            is_defeated: false,
            has_landed: false,
            standstill: Standstill::default(),
            touching: Vec::new(),
            hit_by_shots: Vec::new(),
            attack: 0,
            shot_frames: None,
            attacks: None,
            hitbox: None,
            look: ActorSprite::default(),
            base,
        }
    }

    fn on_notification(&mut self, what: CanvasItemNotification) {
        match what {
            CanvasItemNotification::READY => self.begin(),
            CanvasItemNotification::PHYSICS_PROCESS if !in_editor() && !self.is_defeated => {
                self.patrol();
                let is_touched =
                    alive(&self.hitbox).is_some_and(|area| area.has_overlapping_bodies());
                if is_touched || !self.touching.is_empty() {
                    after_the_tick(self, Self::meet_bodies);
                }
            }
            CanvasItemNotification::DRAW => self.draw_telegraph(),
            _ => {}
        }
    }

    fn get_configuration_warnings(&self) -> PackedStringArray {
        let is_cramped = self.patrol_tiles.y - self.patrol_tiles.x < self.body_size.x;
        string_array(is_cramped.then_some("patrol_tiles is narrower than the body: use a left end below 0 and a right end above 0"))
    }
}

#[godot_api]
impl FootholdEnemy {
    /// A body began to touch it or one of its shots, other than by a stomp.
    #[signal]
    fn touched(body: Gd<Node2D>);

    /// A body landed on it while `can_be_stomped` was on.
    #[signal]
    fn stomped(body: Gd<Node2D>);

    /// It began to wind up for its `attack`.
    #[signal]
    fn attack_telegraphed();

    /// Its wind-up is over, and it attacks.
    #[signal]
    fn attack_started();

    /// It is about to be freed by `defeat()`.
    #[signal]
    fn defeated();

    /// Emits `defeated` and frees it.
    #[func(gd_self)]
    fn defeat(mut this: Gd<Self>) {
        if !std::mem::replace(&mut this.bind_mut().is_defeated, true) {
            this.queue_free();
            announce(&this, "defeated", &[]);
        }
    }
}

impl FootholdEnemy {
    pub const DEFAULT_PATROL: Vector2 = Vector2::new(-3.5, 3.5);
    /// The group of all that the bot watches out for.
    pub const GROUP: &str = "foothold_enemies";

    /// How a player sees it, in the tiles of the map that `to_tiles` converts to from the world.
    pub fn as_foe(&self, is_boss: bool, to_tiles: impl Fn(Vector2) -> Point) -> Option<Foe> {
        let position = to_tiles(self.base().get_global_position());
        let offset = self.offset_from_home().x;
        let threat = Threat {
            position: Point::new(position.x, position.y - self.lift()),
            gait: self.gait(),
            clock: self.clock,
            stunned: self.stunned,
            hit_points: self.hit_points,
            is_boss,
            size: [self.body_size.x.into(), self.body_size.y.into()],
            speed: (self.speed * self.direction).into(),
            patrol: self.turning_points().map(|end| position.x + f64::from(end - offset)),
            can_be_stomped: self.can_be_stomped,
        };
        let home = position.x - f64::from(offset);
        let attacker = self.attacks.as_ref().map(|attacks| attacks.attacker.moved(home));
        ((self.hurts_on_contact || is_boss) && !self.is_defeated).then_some(Foe {
            threat,
            attacker,
            bounds: self.bounds(),
        })
    }

    /// The most that it does. None if it attacks, since it then leaves its rhythm.
    pub fn bounds(&self) -> Option<EnemyBounds> {
        // A saved map then has the same numbers as the scene.
        let rounded = |number: f32| (f64::from(number) * 1000.0).round() / 1000.0;
        let size = self.body_size.to_array().map(rounded);
        let bounds = EnemyBounds::of_a_patrol(size, self.gait(), rounded(self.speed), self.flying);
        (self.attack == 0 && bounds.is_sound()).then_some(bounds)
    }

    /// Those of a new one with a look of the user's.
    pub fn default_bounds(size: [f64; 2], flies: bool) -> EnemyBounds {
        EnemyBounds::of_a_patrol(size, Gait::Steady, DEFAULT_SPEED.into(), flies)
    }

    /// Marks any node as a spawned enemy, with the global `x` of its patrol's ends if it has one.
    pub fn enlist(enemy: &mut Node, patrol_bounds: Option<Vector2>) {
        enemy.set_meta(SPAWNED, &true.to_variant());
        enemy.add_to_group(Self::GROUP);
        if let Some(bounds) = patrol_bounds {
            enemy.set_meta("patrol_bounds", &bounds.to_variant());
        }
    }

    /// Readies a new or a pooled one for a patrol around where it next enters the tree.
    pub fn assign(
        mut this: Gd<Self>,
        tile_size: Vector2i,
        patrol_tiles: Vector2,
        physics: PhysicsLayers,
    ) {
        if physics != PhysicsLayers::DEFAULT {
            physics.fit(&mut this, ENEMY_LAYER, physics.enemies);
        }
        this.request_ready();
        let mut enemy = this.bind_mut();
        enemy.tile_size = tile_size;
        enemy.patrol_tiles = patrol_tiles;
        enemy.has_landed = false;
        if enemy.target_mask == PLAYER_LAYER {
            enemy.target_mask = physics.player;
        }
    }

    fn make_parts(&mut self, scale: TileScale) {
        let body = standing(self.body_size * scale.size());
        let mut parts = Parts::default();
        let frames = self.sprite_frames.clone();
        let mask = self.target_mask;
        let fallback = if self.flying { "art/bat.tres" } else { "art/wolf.tres" };
        parts.add(&mut self.base_mut(), box_shape(body));
        // A player on the terrain's physics layer would be a wall to it, so its hitbox reaches a
        // little farther.
        let reach = if mask & self.base().get_collision_mask() == 0 { 0.0 } else { 1.0 };
        let hitbox = parts.add(&mut self.base_mut(), sensor(body.grow(reach), mask));
        let look =
            ActorSprite::new(&mut self.base_mut(), &mut parts, frames, fallback, scale.of_art());
        self.hitbox = Some(hitbox);
        self.look = look;
    }

    fn begin(&mut self) {
        let scale = TileScale::local(self.tile_size);
        if self.hitbox.is_none() {
            self.make_parts(scale);
        }
        if !in_editor() {
            let hover = if self.flying { Spawn::HOVER_TILES as f32 * scale.size().y } else { 0.0 };
            let home = self.base().get_position() - Vector2::new(0.0, hover);
            self.home = home;
            self.descent = 0.0;
            self.drop_attacks();
            let mut body = self.base_mut();
            body.set_position(home);
            body.add_to_group(Self::GROUP);
            body.set_physics_process(true);
        }
    }

    fn gait(&self) -> Gait {
        Gait::ALL.get(self.gait as usize).copied().unwrap_or_default()
    }

    /// How far its gait has it above the node, in tiles.
    fn lift(&self) -> f64 {
        self.gait().lift(self.clock)
    }

    /// How far it is from its home, in tiles.
    fn offset_from_home(&self) -> Vector2 {
        (self.base().get_position() - self.home) / TileScale::local(self.tile_size).size()
    }

    /// The least and greatest offset of its middle from its home, in tiles.
    fn turning_points(&self) -> [f32; 2] {
        let middle = (self.patrol_tiles.x + self.patrol_tiles.y) / 2.0;
        let half = self.body_size.x / 2.0;
        [(self.patrol_tiles.x + half).min(middle), (self.patrol_tiles.y - half).max(middle)]
    }

    fn patrol(&mut self) {
        let body = self.to_gd();
        if self.standstill.holds(body.upcast_ref()) {
            return;
        }
        let offset = self.offset_from_home();
        let seconds = self.base().get_physics_process_delta_time() as f32;
        // One that was placed in the air has its home where it first lands.
        if offset.y - self.descent > LOST_DEPTH && (self.has_landed || offset.y > FIRST_FALL) {
            let home = self.home;
            self.descent = 0.0;
            self.base_mut().set_position(home);
            return self.base_mut().set_velocity(Vector2::ZERO);
        }
        if self.base().is_on_floor() && !std::mem::replace(&mut self.has_landed, true) {
            self.home.y = self.base().get_position().y;
        }
        let tile = TileScale::local(self.tile_size).in_world(&self.base()).size();
        self.prepare_attacks();
        let leap_before = self.leap_height();
        let across = self.stride(offset.x, seconds, tile);
        let down = if self.flying {
            -offset.y * tile.y
        } else {
            self.base().get_velocity().y + GRAVITY * tile.y * seconds
        };
        let width = self.body_size.x * tile.x;
        if let Some(before) = leap_before {
            // Its way has been tested for walls, and a one-way platform must not catch it.
            let step = Vector2::new(across * seconds, before - self.leap_height().unwrap_or(0.0));
            self.base_mut().global_translate(step * tile);
        } else {
            self.travel(Vector2::new(across * tile.x, down), seconds, tile);
        }
        self.place_attacks();
        self.look.show(self.animation(), self.direction);
        let raised = Vector2::new(0.0, -self.lift() as f32 * self.tile_size.y as f32);
        let lowered = Vector2::new(0.0, self.sprite_drop.follow(&body, width));
        self.look.shift_to(raised + lowered);
        if let Some(mut hitbox) =
            alive(&self.hitbox).filter(|hitbox| hitbox.get_position() != raised)
        {
            hitbox.set_position(raised);
        }
    }

    /// How far above the floor it is, in tiles, if it is in a leap.
    fn leap_height(&self) -> Option<f32> {
        let attacker = self.attacks.as_ref()?.attacker;
        attacker.is_leaping().then(|| attacker.lift() as f32)
    }

    fn travel(&mut self, velocity: Vector2, seconds: f32, tile: Vector2) {
        let width = self.body_size.x * tile.x;
        let walks = !self.flying && self.base().is_on_floor();
        let mut body = self.base_mut();
        let before = body.get_global_position();
        body.set_velocity(velocity);
        body.move_and_slide();
        if !walks {
            return;
        }
        stay_on_the_ramp(&mut body, before, width);
        if !body.is_on_floor() {
            return;
        }
        // A ramp would change its pace, which the bot and the player count on.
        let normal = body.get_floor_normal();
        if is_slanted(normal) && !body.is_on_wall() {
            let rest = before.x + velocity.x * seconds - body.get_global_position().x;
            body.move_and_collide(Vector2::new(rest, -rest * normal.x / normal.y));
        }
        let lowered = body.get_global_position().y - before.y;
        drop(body);
        // A floor that sinks under it is no ramp.
        if is_slanted(normal) {
            self.descent += lowered / tile.y;
        }
    }

    /// Moves its patrol on, and gives its speed in this tick, in tiles a second.
    fn stride(&mut self, offset: f32, seconds: f32, tile: Vector2) -> f32 {
        if let Some(speed) = self.keep_in_step(offset, seconds) {
            return speed;
        }
        let mut patrol = Patrol {
            x: offset.into(),
            ends: self.turning_points().map(f64::from),
            speed: (self.direction * self.speed).into(),
            gait: self.gait(),
            clock: self.clock,
            stunned: self.stunned,
        };
        let before = patrol;
        let speed = self.advance_attacks(&mut patrol, seconds.into(), tile).unwrap_or_else(|| {
            patrol.advance(seconds.into(), |side| self.is_blocked_toward(side as f32, tile))
        });
        self.clock = patrol.clock;
        self.stunned = patrol.stunned;
        if patrol.speed.is_sign_negative() != before.speed.is_sign_negative() {
            self.direction = -self.direction;
        }
        if before.stunned > 0.0 {
            let is_dim = self.stunned > 0.0 && (self.stunned * 8.0) as i32 % 2 == 1;
            let tint = self.base().get_modulate().with_alpha(if is_dim { 0.35 } else { 1.0 });
            self.base_mut().set_modulate(tint);
        }
        speed as f32
    }

    /// Its speed in this tick, if it follows another. Left to itself it would turn a tick earlier
    /// or later now and then, and drift apart.
    fn keep_in_step(&mut self, offset: f32, seconds: f32) -> Option<f32> {
        /// One that has fallen behind catches up at no more than so many times its speed.
        const HURRY: f32 = 4.0;
        self.leaders.retain(|leader| leader.is_instance_valid() && !leader.bind().is_defeated);
        let leader =
            self.leaders.first().filter(|_| self.stunned <= 0.0 && self.attack == 0)?.bind();
        self.clock = leader.clock;
        self.direction = leader.direction;
        let most = HURRY * self.speed.abs();
        Some(((leader.offset_from_home().x - offset) / seconds).max(-most).min(most))
    }

    fn is_blocked_toward(&self, side: f32, tile: Vector2) -> bool {
        let body = self.base();
        let is_at_a_wall = body.is_on_wall() && body.get_wall_normal().x * side < 0.0;
        is_at_a_wall || (!self.flying && body.is_on_floor() && !self.has_floor_toward(side, tile))
    }

    fn has_floor_toward(&self, side: f32, tile: Vector2) -> bool {
        let toes = self.base().get_global_position()
            + Vector2::new(side * self.body_size.x / 2.0 * tile.x, 0.0);
        // On the way down a ramp it rests on its heels, and its toes are high above the ground.
        let step = tile.y / 2.0;
        let down_a_ramp = (self.body_size.x + 0.05) * tile.y;
        ground_near(&self.base(), toes, step / 2.0, step.max(down_a_ramp)).is_some_and(|ground| {
            ground.depth <= step || ground.is_ramp || is_slanted(self.base().get_floor_normal())
        })
    }

    fn meet_bodies(mut this: Gd<Self>) {
        let bodies =
            alive(&this.bind().hitbox).map(|hitbox| players_in(&hitbox)).unwrap_or_default();
        let before = std::mem::replace(
            &mut this.bind_mut().touching,
            bodies.iter().map(Gd::instance_id).collect(),
        );
        for mut body in bodies {
            if !Self::can_meet(&this, &body) {
                continue;
            }
            if this.bind().is_stomped_by(&body) {
                if body.has_method("bounce") {
                    body.call("bounce", &[]);
                }
                announce(&this, "stomped", &[body.to_variant()]);
                if this.is_instance_valid() && !this.clone().bind_mut().outlives_a_stomp() {
                    Self::defeat(this.clone());
                }
                continue;
            }
            let is_new = !before.contains(&body.instance_id());
            Self::touch(&this, body, is_new);
        }
    }

    /// A handler of an earlier contact may have freed the enemy or the body.
    fn can_meet(this: &Gd<Self>, body: &Gd<Node2D>) -> bool {
        this.is_instance_valid()
            && body.is_instance_valid()
            && this.is_inside_tree()
            && !this.bind().is_defeated
            && this.bind().stunned <= 0.0
    }

    fn touch(this: &Gd<Self>, mut body: Gd<Node2D>, is_new: bool) {
        if is_new {
            announce(this, "touched", &[body.to_variant()]);
        }
        let both_remain = this.is_instance_valid() && body.is_instance_valid();
        if both_remain && this.bind().hurts_on_contact && body.has_method("take_hit") {
            body.call("take_hit", &[this.to_variant()]);
        }
    }

    fn outlives_a_stomp(&mut self) -> bool {
        self.hit_points -= 1;
        self.stunned = Threat::STUN_SECONDS;
        self.hit_points > 0
    }

    fn is_stomped_by(&self, body: &Gd<Node2D>) -> bool {
        let tile = TileScale::local(self.tile_size).in_world(&self.base()).size();
        let shoulders = self.base().get_global_position().y
            - (self.body_size.y * STOMP_HEIGHT + self.lift() as f32) * tile.y;
        self.can_be_stomped
            && match body.clone().try_cast::<FootholdPlayer>() {
                Ok(player) => player.bind().came_down_past(shoulders),
                Err(other) => {
                    other.get_global_position().y < shoulders
                        && other.cast::<CharacterBody2D>().get_velocity().y > 0.0
                }
            }
    }
}
