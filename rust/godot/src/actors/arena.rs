use godot::builtin::Side;
use godot::classes::camera_2d::Camera2DProcessCallback;
use godot::classes::notify::CanvasItemNotification;
use godot::classes::{Area2D, Camera2D, IArea2D, StaticBody2D};
use godot::prelude::*;

use super::contact::{players_in, report, watch_for_players};
use super::parts::{Parts, box_shape};
use super::{FootholdGoal, HealthWatch, SpawnPoint};
use crate::engine::{after_the_tick, alive, announce, in_editor};
use crate::units::{ART_TILE, TileScale};

/// How far past its left edge a player's middle is when the gate shuts, in tiles.
const THRESHOLD: f32 = 3.0;
/// How far up the gate blocks, in tiles.
const GATE_TILES: f32 = 512.0;
/// How far up it is drawn under an open sky.
const DRAWN_TILES: f32 = 40.0;
/// How far down the screen the camera has the floor.
const FLOOR_ON_SCREEN: f32 = 0.8;
const BARS: [Color; 2] = [Color::from_rgb(0.16, 0.15, 0.22), Color::from_rgb(0.5, 0.5, 0.6)];

/// A boss's room. When a player is inside, the gate shuts and the camera stands still.
///
/// The goal opens when the boss is gone. If the player is put back outside, as after a death, the
/// gate opens for another try. Its origin is the gate's foot, at the left end of the floor.
#[derive(GodotClass)]
#[class(tool, base = Area2D)]
pub struct FootholdBossArena {
    /// The boss, or its `SpawnPoint`. It counts as gone when it is freed or leaves the tree. With
    /// none, call `finish()`.
    #[export]
    #[var(get)]
    pub boss: Option<Gd<Node>>,
    /// The goal to unlock.
    #[export]
    #[var(get)]
    pub goal: Option<Gd<FootholdGoal>>,
    /// Its width, in tiles.
    #[export(range = (4.0, 64.0, 1.0, or_greater))]
    pub width_tiles: f32,
    /// How far above the floor its ceiling is, in tiles. The gate is drawn up to there. With 0 it is
    /// under an open sky, which the camera may show above the map.
    #[export(range = (0.0, 64.0, 1.0, or_greater))]
    pub ceiling_tiles: f32,
    /// Whether it takes the view with a camera of its own during the fight.
    #[export]
    fixes_camera: bool,
    /// The columns from the gate on, and the rows above the floor, that this camera has to show.
    /// With 0 columns it shows the whole width. An applier sets it.
    #[export]
    pub view_tiles: Vector2,
    /// The physics layers that the gate is on.
    #[export(flags_2d_physics)]
    pub gate_layer: u32,
    /// The size of a tile in pixels. An applier sets it.
    #[export]
    pub tile_size: Vector2i,
    gate: Option<Gd<StaticBody2D>>,
    challenger: Option<Gd<Node2D>>,
    /// The arena's own camera, and the one that was current before the fight.
    cameras: [Option<Gd<Camera2D>>; 2],
    health: HealthWatch,
    has_seen_boss: bool,
    is_finished: bool,
    base: Base<Area2D>,
}

#[godot_api]
impl IArea2D for FootholdBossArena {
    fn init(base: Base<Area2D>) -> Self {
        watch_for_players(base.to_init_gd());
        Self {
            boss: None,
            goal: None,
            width_tiles: 24.0,
            ceiling_tiles: 0.0,
            health: HealthWatch::default(),
            fixes_camera: true,
            view_tiles: Vector2::ZERO,
            gate_layer: 1,
            tile_size: ART_TILE,
            gate: None,
            challenger: None,
            cameras: [None, None],
            has_seen_boss: false,
            is_finished: false,
            base,
        }
    }

    fn on_notification(&mut self, what: CanvasItemNotification) {
        match what {
            CanvasItemNotification::READY if self.gate.is_none() => self.begin(),
            CanvasItemNotification::PHYSICS_PROCESS if !in_editor() && !self.is_finished => {
                after_the_tick(self, Self::watch)
            }
            CanvasItemNotification::DRAW if self.challenger.is_some() => self.draw_gate(),
            CanvasItemNotification::EXIT_TREE => self.release(),
            _ => {}
        }
    }
}

#[godot_api]
impl FootholdBossArena {
    /// A player came in, and the gate shut.
    #[signal]
    fn entered(body: Gd<Node2D>);

    /// The player is gone or outside again, and the gate opened for another try.
    #[signal]
    fn reopened();

    /// For a health bar. It comes when the gate shuts, whenever the boss's `hit_points`, `health` or
    /// `hp` changes during the fight, and with 0 when the fight is won.
    #[signal]
    fn health_changed(health: f64, max_health: f64);

    /// The boss is gone, and the gate and the goal are open.
    #[signal]
    fn finished();

    /// Ends the fight as won.
    #[func(gd_self)]
    fn finish(mut this: Gd<Self>) {
        if !std::mem::replace(&mut this.bind_mut().is_finished, true) {
            this.bind_mut().release();
            let goal = this.bind().get_goal();
            if let Some(mut goal) = goal {
                goal.bind_mut().set_locked(false);
            }
            Self::report_health(&mut this, Vec::new());
            if !this.is_instance_valid() {
                return;
            }
            report(&this, ("finished", &[]), ("boss_defeated", &[]));
        }
    }

    /// Whether the gate is shut.
    #[func]
    fn is_shut(&self) -> bool {
        self.challenger.is_some()
    }

    #[func]
    pub fn get_boss(&self) -> Option<Gd<Node>> {
        alive(&self.boss)
    }

    #[func]
    fn get_goal(&self) -> Option<Gd<FootholdGoal>> {
        alive(&self.goal)
    }
}

impl FootholdBossArena {
    fn tile(&self) -> Vector2 {
        TileScale::local(self.tile_size).size()
    }

    fn begin(&mut self) {
        let tile = self.tile();
        let mut parts = Parts::default();
        let column = |width: f32| {
            box_shape(Rect2::new(
                Vector2::new(0.0, -GATE_TILES) * tile,
                Vector2::new(width, GATE_TILES) * tile,
            ))
        };
        let inside = column(self.width_tiles);
        let mut gate = StaticBody2D::new_alloc();
        gate.set_collision_layer(0);
        gate.set_collision_mask(0);
        gate.add_child(&column(1.0));
        parts.add(&mut self.base_mut(), inside);
        let gate = parts.add(&mut self.base_mut(), gate);
        self.gate = Some(gate);
        self.base_mut().set_physics_process(true);
    }

    fn watch(mut this: Gd<Self>) {
        if this.bind_mut().is_boss_gone() {
            return Self::finish(this);
        }
        let tile = this.bind().tile();
        let is_past = |body: &Gd<Node2D>, column: f32| {
            body.is_instance_valid()
                && body.is_inside_tree()
                && this.to_local(body.get_global_position()).x > column * tile.x
        };
        let challenger = this.bind().is_shut().then(|| alive(&this.bind().challenger));
        match challenger {
            Some(body) if !body.as_ref().is_some_and(|body| is_past(body, 0.0)) => {
                this.bind_mut().release();
                announce(&this, "reopened", &[]);
            }
            Some(_) => {
                let living = this.bind().living_bosses();
                Self::report_health(&mut this, living);
            }
            None => {
                let Some(body) = players_in(&this.clone().upcast())
                    .into_iter()
                    .find(|body| is_past(body, THRESHOLD))
                else {
                    return;
                };
                this.bind_mut().shut(body.clone());
                report(&this, ("entered", &[body.to_variant()]), ("boss_fight_started", &[]));
            }
        }
    }

    fn report_health(this: &mut Gd<Self>, living: Vec<Gd<Node>>) {
        // A getter of the boss's script may call the arena, which therefore is not bound meanwhile.
        let mut health = std::mem::take(&mut this.bind_mut().health);
        let change = health.change(living.into_iter());
        this.bind_mut().health = health;
        if let Some(change) = change {
            report(this, ("health_changed", &change), ("boss_health_changed", &change));
        }
    }

    fn living_bosses(&self) -> Vec<Gd<Node>> {
        match self.get_boss().map(Gd::try_cast::<SpawnPoint>) {
            Some(Ok(point)) => point.bind().get_enemies().iter_shared().map(Gd::upcast).collect(),
            Some(Err(boss)) if boss.is_inside_tree() && !boss.is_queued_for_deletion() => {
                vec![boss]
            }
            _ => Vec::new(),
        }
    }

    fn is_boss_gone(&mut self) -> bool {
        let is_there = !self.living_bosses().is_empty();
        self.has_seen_boss |= is_there;
        // A boss that never spawned counts as gone once the gate is shut, or the goal would stay
        // locked for ever.
        !is_there && (self.has_seen_boss || (self.boss.is_some() && self.challenger.is_some()))
    }

    fn shut(&mut self, body: Gd<Node2D>) {
        self.challenger = Some(body);
        self.health.repeat();
        if let Some(mut gate) = alive(&self.gate) {
            gate.set_collision_layer(self.gate_layer);
        }
        self.base_mut().queue_redraw();
        let before = self.base().get_viewport().and_then(|viewport| viewport.get_camera_2d());
        if let Some(before) = before.filter(|_| self.fixes_camera) {
            self.cameras = [Some(self.fixed_camera(&before)), Some(before)];
        }
    }

    /// Glides from the view of `before` to one that holds the whole floor.
    fn fixed_camera(&mut self, before: &Gd<Camera2D>) -> Gd<Camera2D> {
        let tile = TileScale::local(self.tile_size).in_world(&self.base()).size();
        let window = self.base().get_viewport_rect().size;
        let columns = if self.view_tiles.x > 0.0 { self.view_tiles.x } else { self.width_tiles };
        let wanted = Vector2::new(columns, self.view_tiles.y.max(1.0) / FLOOR_ON_SCREEN) * tile;
        let shares = window / (before.get_zoom() * wanted);
        let zoom = before.get_zoom() * shares.x.min(shares.y).clamp(0.01, 1.0);
        let middle =
            Vector2::new(columns / 2.0 * tile.x, (0.5 - FLOOR_ON_SCREEN) * window.y / zoom.y);
        let mut camera = Camera2D::new_alloc();
        camera.set_process_callback(Camera2DProcessCallback::PHYSICS);
        camera.set_zoom(zoom);
        for side in [Side::LEFT, Side::TOP, Side::RIGHT, Side::BOTTOM] {
            camera.set_limit(side, before.get_limit(side));
        }
        if self.ceiling_tiles <= 0.0 {
            let top = self.base().get_global_position().y - FLOOR_ON_SCREEN * window.y / zoom.y;
            camera.set_limit(Side::TOP, before.get_limit(Side::TOP).min(top.floor() as i32));
        }
        camera.set_position(self.base().to_local(before.get_screen_center_position()));
        let mut camera = Parts::default().add(&mut self.base_mut(), camera);
        camera.make_current();
        camera.set_position_smoothing_enabled(true);
        camera.reset_smoothing();
        camera.set_global_position(self.base().get_global_position() + middle);
        camera
    }

    fn release(&mut self) {
        self.challenger = None;
        if let Some(mut gate) = alive(&self.gate) {
            gate.set_collision_layer(0);
        }
        self.base_mut().queue_redraw();
        let [own, before] = std::mem::take(&mut self.cameras).map(|camera| alive(&camera));
        if let Some(mut before) =
            before.filter(|before| before.is_inside_tree() && before.is_enabled())
        {
            before.make_current();
        }
        if let Some(mut own) = own {
            own.queue_free();
        }
    }

    fn draw_gate(&mut self) {
        let tile = self.tile();
        let height = if self.ceiling_tiles > 0.0 { self.ceiling_tiles } else { DRAWN_TILES };
        let bars =
            [0.0625, 0.40625, 0.75].map(|x| Rect2::from_components(x, -height, 0.1875, height));
        let rungs = (0..(height as i32 + 1) / 2)
            .map(|rung| Rect2::from_components(0.0, -1.0 - 2.0 * rung as f32, 1.0, 0.1875));
        let mut canvas = self.base_mut();
        for bar in bars.into_iter().chain(rungs) {
            canvas.draw_rect(Rect2::new(bar.position * tile, bar.size * tile), BARS[0]);
            canvas.draw_rect(
                Rect2::new(bar.position * tile, (bar.size - Vector2::splat(0.0625)) * tile),
                BARS[1],
            );
        }
    }
}
