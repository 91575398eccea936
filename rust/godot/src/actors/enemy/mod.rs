mod attacks;
mod contacts;
mod walking;

use foothold_core::gait::Gait;
use foothold_core::pilot::{Foe, Threat};
use foothold_core::{EnemyBounds, Point, Spawn};
use godot::classes::notify::CanvasItemNotification;
use godot::classes::{Area2D, CharacterBody2D, ICharacterBody2D, SpriteFrames};
use godot::prelude::*;

use self::attacks::Attacks;
use super::parts::{Parts, box_shape, sensor, standing};
use super::ramps::SpriteDrop;
use super::sprite::ActorSprite;
use super::{ENEMY_LAYER, PLAYER_LAYER, PhysicsLayers};
use crate::engine::{
    SPAWNED, Standstill, after_the_tick, alive, announce, in_editor, string_array,
};
use crate::units::{ART_TILE, TileScale};

/// In tiles a second.
const DEFAULT_SPEED: f32 = 1.5;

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
            is_guard: false,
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
}
