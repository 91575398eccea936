//! How an enemy carries out the attacks that the core plans, and how it shows them.

use foothold_core::{Attack, AttackPhase, Attacker, Clearance, Patrol, Shot};
use godot::classes::{Area2D, CharacterBody2D, KinematicCollision2D};
use godot::prelude::*;

use super::FootholdEnemy;
use crate::actors::contact::players_in;
use crate::actors::parts::{Parts, sensor, standing};
use crate::actors::sprite::ActorSprite;
use crate::engine::{after_the_tick, alive, announce};
use crate::units::TileScale;

/// In the order of the numbers that saved scenes hold, after 0 for none.
const ATTACKS: [Attack; 3] = [Attack::Charge, Attack::Leap, Attack::Volley];
const WARNING: Color = Color::from_rgb(1.0, 0.85, 0.37);
const OUTLINE: Color = Color::from_rgb(0.106, 0.078, 0.149);

/// The state and the nodes of an enemy that attacks.
pub(super) struct Attacks {
    pub attacker: Attacker,
    /// Finds the players around its patrol. It stays at the enemy's home.
    lookout: Option<Gd<Area2D>>,
    shots: Vec<Gd<Area2D>>,
    parts: Parts,
}

impl FootholdEnemy {
    /// Makes or removes what its `attack` needs, if that has changed.
    pub(super) fn prepare_attacks(&mut self) {
        let attack =
            usize::try_from(self.attack - 1).ok().and_then(|index| ATTACKS.get(index)).copied();
        // A leap that broke off would leave it in the air.
        let keeps = |attacks: &Attacks| {
            Some(attacks.attacker.attack) == attack || attacks.attacker.is_leaping()
        };
        if self.attacks.as_ref().map_or(attack.is_none(), keeps) {
            return;
        }
        self.drop_attacks();
        let Some(attack) = attack else { return };
        let scale = TileScale::local(self.tile_size);
        let mask = self.target_mask;
        let attacker = Attacker::new(attack);
        let mut parts = Parts::default();
        let [across, upright] = Attacker::SIGHT.map(|tiles| tiles as f32);
        let [left, right] = self.turning_points();
        let seen = Rect2::from_components(
            left - across,
            -upright,
            right - left + 2.0 * across,
            2.0 * upright,
        );
        let lookout =
            sensor(Rect2::new(seen.position * scale.size(), seen.size * scale.size()), mask);
        let lookout = Some(parts.add(&mut self.base_mut(), lookout));
        let mut shots = Vec::new();
        for _ in attacker.shots.iter().filter(|_| attack == Attack::Volley) {
            let mut shot = sensor(standing(scale.size() * Shot::SIZE as f32), mask);
            let frames = self.shot_frames.clone();
            ActorSprite::new(
                &mut shot,
                &mut Parts::default(),
                frames,
                "art/shot.tres",
                scale.of_art(),
            )
            .show("move", 0.0);
            shot.hide();
            shots.push(parts.add(&mut self.base_mut(), shot));
        }
        self.attacks = Some(Attacks { attacker, lookout, shots, parts });
    }

    pub(super) fn drop_attacks(&mut self) {
        if let Some(mut attacks) = self.attacks.take() {
            attacks.parts.clear(&mut self.base_mut());
            self.base_mut().queue_redraw();
        }
    }

    /// Moves its attacks and its patrol on by a tick, and gives its speed. None if it has no attack.
    pub(super) fn advance_attacks(
        &mut self,
        patrol: &mut Patrol,
        seconds: f64,
        tile: Vector2,
    ) -> Option<f64> {
        let mut attacker = self.attacks.as_ref()?.attacker;
        let before = attacker.phase;
        let target = self.nearest_player(patrol, attacker.lift());
        if target.is_some() && matches!(before, AttackPhase::Patrol | AttackPhase::Retreat) {
            attacker.clearance = self.clearance(patrol.x, tile);
        }
        let speed = attacker
            .advance(patrol, seconds, target, |side| self.is_blocked_toward(side as f32, tile));
        self.attacks.as_mut()?.attacker = attacker;
        match attacker.phase {
            phase if phase == before => {}
            AttackPhase::WindUp => {
                after_the_tick(self, |this| announce(&this, "attack_telegraphed", &[]))
            }
            AttackPhase::Strike => {
                after_the_tick(self, |this| announce(&this, "attack_started", &[]))
            }
            _ => {}
        }
        Some(speed)
    }

    /// The offset from its home of the nearest player that it sees, in tiles.
    fn nearest_player(&self, patrol: &Patrol, lift: f64) -> Option<f64> {
        let lookout = alive(&self.attacks.as_ref()?.lookout)?;
        let scale = TileScale::local(self.tile_size);
        let players = players_in(&lookout).into_iter();
        players
            .map(|player| scale.tiles(self.base().to_local(player.get_global_position())))
            .filter(|offset| Attacker::sees(patrol, patrol.x + offset.x, lift - offset.y))
            .map(|offset| offset.x)
            .min_by(|a, b| a.abs().total_cmp(&b.abs()))
            .map(|offset| patrol.x + offset)
    }

    fn clearance(&self, x: f64, tile: Vector2) -> Clearance {
        let mut body = self.to_gd().upcast::<CharacterBody2D>();
        // A little above the floor, whose seams could catch it.
        let from = body.get_global_transform().translated(Vector2::UP * tile * 0.1);
        let contact = KinematicCollision2D::new_gd();
        let mut free = |direction: Vector2, tiles: f32| {
            let motion = direction * tile * tiles;
            let hits = body.test_move_ex(from, motion).collision(&contact).done();
            f64::from(if hits {
                (contact.get_travel() / tile).dot(direction).max(0.0)
            } else {
                tiles
            })
        };
        let far = self.patrol_tiles.y - self.patrol_tiles.x + Attacker::SIGHT[0] as f32;
        Clearance {
            across: [x - free(Vector2::LEFT, far), x + free(Vector2::RIGHT, far)],
            up: free(Vector2::UP, Attacker::LEAP_TILES as f32),
        }
    }

    /// The animation for what it is doing, if its frames have one.
    pub(super) fn animation(&self) -> &'static str {
        let own = match self.attacks.as_ref().map(|attacks| attacks.attacker.phase) {
            Some(AttackPhase::WindUp) => "wind_up",
            Some(AttackPhase::Strike) => "attack",
            Some(AttackPhase::Rest) => "rest",
            Some(AttackPhase::Patrol | AttackPhase::Retreat) | None => return "move",
        };
        if self.look.has(own) { own } else { "move" }
    }

    /// Puts its shots and its lookout in their places, now that it has moved.
    pub(super) fn place_attacks(&mut self) {
        let Some(Attacks { attacker, lookout, shots, .. }) = &self.attacks else { return };
        let size = TileScale::local(self.tile_size).size();
        let offset = self.offset_from_home();
        if let Some(mut lookout) = alive(lookout) {
            lookout.set_position(-offset * size);
        }
        let mut is_touched = false;
        for (node, shot) in
            shots.iter().zip(attacker.shots).filter(|(node, _)| node.is_instance_valid())
        {
            let mut node = node.clone();
            // One that is not under way waits inside the enemy, so that it has no old overlap when it is fired.
            let across = shot.map_or(0.0, |shot| shot.x as f32 - offset.x);
            node.set_position(Vector2::new(across, -(Shot::LIFT + self.lift()) as f32) * size);
            is_touched |= node.is_visible() && shot.is_some() && node.has_overlapping_bodies();
            node.set_visible(shot.is_some());
        }
        if is_touched || !self.hit_by_shots.is_empty() {
            after_the_tick(self, Self::meet_shot_bodies);
        }
        self.base_mut().queue_redraw();
    }

    fn meet_shot_bodies(mut this: Gd<Self>) {
        let shots =
            this.bind().attacks.as_ref().map(|attacks| attacks.shots.clone()).unwrap_or_default();
        let flying = shots.iter().filter(|shot| shot.is_instance_valid() && shot.is_visible());
        let bodies: Vec<Gd<Node2D>> = flying.flat_map(players_in).collect();
        let now = bodies.iter().map(Gd::instance_id).collect();
        let before = std::mem::replace(&mut this.bind_mut().hit_by_shots, now);
        for body in bodies {
            if Self::can_meet(&this, &body) {
                let is_new = !before.contains(&body.instance_id());
                Self::touch(&this, body, is_new);
            }
        }
    }

    /// Draws a mark over its head while it winds up, and arrows on the floor that it is about to cross or land on.
    pub(super) fn draw_telegraph(&mut self) {
        let Some(attacker) = self.attacks.as_ref().map(|attacks| attacks.attacker) else { return };
        if attacker.phase != AttackPhase::WindUp && !attacker.is_leaping() {
            return;
        }
        let across = attacker.aim as f32 - self.offset_from_home().x;
        let floor = attacker.lift() as f32;
        let mut marks = Vec::new();
        if attacker.phase == AttackPhase::WindUp {
            let above = -self.body_size.y - 0.5;
            marks.extend([
                [-0.0625, above - 0.75, 0.1875, 0.5],
                [-0.0625, above - 0.125, 0.1875, 0.1875],
            ]);
        }
        if attacker.attack == Attack::Leap {
            let width = self.body_size.x;
            marks.push([across - width / 2.0, floor - 0.125, width, 0.125]);
            let arrow = [0.625, 0.375, 0.125].into_iter().zip([0.75, 0.625, 0.5]);
            marks.extend(arrow.map(|(width, up)| [across - width / 2.0, floor - up, width, 0.125]));
        } else {
            for tile in 1..=across.abs() as i32 {
                let arrow = [(0.0, 0.625), (0.125, 0.375), (0.25, 0.125)];
                marks.extend(arrow.map(|(ahead, height)| {
                    let x = (tile as f32 + ahead).copysign(across);
                    [x - 0.0625, -0.5 - height / 2.0, 0.125, height]
                }));
            }
        }
        let size = TileScale::local(self.tile_size).size();
        let mut canvas = self.base_mut();
        for (colour, border) in [(OUTLINE, 0.0625), (WARNING, 0.0)] {
            for [x, y, width, height] in &marks {
                let mark = Rect2::from_components(*x, *y, *width, *height).grow(border);
                canvas.draw_rect(Rect2::new(mark.position * size, mark.size * size), colour);
            }
        }
    }
}
