//! A scene or an image of the catalog, measured, so that it can be put with its feet on the ground.

use std::cell::OnceCell;

use foothold_core::settings::Kind;
use foothold_core::{EnemyBounds, Habitat, Pace};
use godot::classes::node::ProcessMode;
use godot::classes::{Area2D, CollisionObject2D, Sprite2D};
use godot::obj::NewAlloc;
use godot::prelude::*;

use super::{AssetError, AssetWarning};
use crate::actors::parts::standing;
use crate::actors::{ART, FootholdEnemy, PLAYER_LAYER, PhysicsLayers, SpawnPoint};
use crate::catalog::listing::{Content, Listing};
use crate::catalog::{Slot, WIRING};
use crate::engine::{give_owner, unowned_under};
use crate::scenes::measure::SceneMetrics;
use crate::scenes::{measure, wiring};

/// How a catalog's scene or image is used in a map.
#[derive(Clone, Copy, PartialEq)]
pub enum PrefabRole {
    /// Its root is the addon's class for the slot.
    Ours,
    /// It has its own script or shapes, and is used as it is.
    Theirs,
    /// It is only the look of the addon's node for the slot.
    Art,
}

pub struct Prefab {
    pub listing: Listing,
    pub make: PrefabRole,
    /// Its width and height in tiles.
    pub size: [f64; 2],
    /// The most that it does as an enemy, if that is known.
    pub enemy_bounds: Option<EnemyBounds>,
    pub metrics: SceneMetrics,
    /// What its root is scaled by.
    pub zoom: Vector2,
    /// The box that it takes up around its root, in pixels at that scale.
    pub bounds: Rect2,
    /// The layers and the mask of its root, if that is a body or an area.
    collision: Option<[u32; 2]>,
    is_a_body: bool,
    unknown_override: Option<String>,
    /// The map's physics layers. A body on those of the terrain would block the player.
    pub physics: PhysicsLayers,
    as_our_enemy: OnceCell<Gd<PackedScene>>,
}

impl Prefab {
    pub fn new(mut listing: Listing, tile_size: Vector2i) -> Result<Self, AssetError> {
        let root = instance(&listing)
            .ok_or_else(|| AssetError::NotInstantiable { entry: listing.entry_name() })?;
        let metrics = SceneMetrics::of(&root);
        let slot = listing.slot;
        let tile = tile_size.to_vector2();
        let has_rules = metrics.has_script || metrics.bodies.or(metrics.areas).is_some();
        let make = match slot {
            _ if our_class(slot).is_some_and(|class| root.is_class(class)) => PrefabRole::Ours,
            // The guarantee rests on how these behave, so the user's scene is only their look.
            Slot::Goal
            | Slot::SpawnPoint
            | Slot::MovingPlatform
            | Slot::FallingTrap
            | Slot::Spring
            | Slot::Door
            | Slot::Obstacle => PrefabRole::Art,
            _ if slot.is_timed() => PrefabRole::Art,
            _ if has_rules || our_class(slot).is_none() => PrefabRole::Theirs,
            _ => PrefabRole::Art,
        };
        let zoom = if make == PrefabRole::Ours { Vector2::ONE } else { listing.scale(tile_size) };
        let measured = if make == PrefabRole::Art || slot == Slot::Prop {
            metrics.art.or(metrics.bounds())
        } else {
            metrics.bounds()
        };

        // The addon's own nodes stand on their origin, but for a hazard, which has the user's
        // shapes.
        let mut bounds = measured
            .filter(|bounds| {
                (make != PrefabRole::Ours || slot == Slot::Gimmick) && bounds.has_area()
            })
            .map_or(standing(tile), |bounds| {
                Rect2::new(bounds.position * zoom, bounds.size * zoom)
            });
        if let Ok(enemy) = root.clone().try_cast::<FootholdEnemy>() {
            let enemy = enemy.bind();
            bounds = standing(enemy.body_size * tile);
            listing.habitat = match listing.habitat {
                _ if enemy.flying => Habitat::Air,
                Habitat::Air => Habitat::Ledge,
                habitat => habitat,
            };
        }
        let collision = root
            .clone()
            .try_cast::<CollisionObject2D>()
            .ok()
            .map(|body| [body.get_collision_layer(), body.get_collision_mask()]);
        let properties: Vec<String> = if listing.overrides.is_empty() {
            Vec::new()
        } else {
            root.get_property_list()
                .iter_shared()
                .map(|property| property.at("name").to_string())
                .collect()
        };
        let unknown_override = listing
            .overrides
            .keys_shared()
            .map(|key| key.to_string())
            .filter(|key| !key.starts_with("metadata/"))
            .find(|key| !properties.iter().any(|name| key.split(':').next() == Some(name)));
        let is_a_body = root.is_class("PhysicsBody2D");
        let of_our_enemy =
            root.clone().try_cast::<FootholdEnemy>().ok().and_then(|enemy| enemy.bind().bounds());
        root.free();

        let side = |stated: f32, measured: f32| {
            (f64::from(if stated > 0.0 { stated } else { measured }) * 1000.0).round() / 1000.0
        };
        let size = [
            side(listing.size_tiles.x, bounds.size.x / tile.x),
            side(listing.size_tiles.y, bounds.size.y / tile.y),
        ];
        let enemy_bounds = match make {
            _ if !slot.is_enemy() => None,
            PrefabRole::Ours => of_our_enemy,
            PrefabRole::Art => {
                Some(FootholdEnemy::default_bounds(size, listing.habitat == Habitat::Air))
            }
            PrefabRole::Theirs => (listing.top_speed > 0.0)
                .then(|| EnemyBounds { size, pace: Pace::up_to(listing.top_speed) }),
        };
        Ok(Self {
            enemy_bounds,
            listing,
            make,
            size,
            metrics,
            zoom,
            bounds,
            collision,
            is_a_body,
            unknown_override,
            physics: PhysicsLayers::DEFAULT,
            as_our_enemy: OnceCell::new(),
        })
    }

    /// What generation needs to know of it.
    pub fn kind(&self) -> Kind {
        let Listing { label, habitat, weight, .. } = &self.listing;
        Kind { name: label.clone(), habitat: *habitat, size: self.size, weight: *weight }
    }

    /// Its width in whole cells, as a platform.
    pub fn columns(&self) -> i32 {
        (self.size[0].round() as i32).max(1)
    }

    /// From the middle of its feet to its root, in pixels.
    pub fn root_offset(&self) -> Vector2 {
        self.listing.offset - Vector2::new(self.bounds.center().x, self.bounds.end().y)
    }

    /// Makes it the enemy of a spawn point, which is `hover` pixels below where it flies.
    pub fn give_to(&self, point: &mut SpawnPoint, hover: f32) {
        point.enemy_scene = self.enemy_scene();
        point.enemy_id = (&self.listing.name).into();
        if self.make != PrefabRole::Art {
            point.enemy_overrides = self.listing.overrides.clone();
            // The user's flying enemy has to be lifted, while the addon's own rises by itself.
            let lift = if self.make == PrefabRole::Theirs { hover } else { 0.0 };
            point.enemy_offset = self.root_offset() - Vector2::new(0.0, lift);
            point.enemy_scale = self.zoom;
        }
    }

    /// An instance with the middle of its feet at `feet`.
    pub fn standing_at(&self, feet: Vector2) -> Gd<Node2D> {
        let mut root = instance(&self.listing).unwrap_or_else(Node2D::new_alloc);
        let scale = root.get_scale() * self.zoom;
        root.set_scale(scale);
        root.set_position(feet + self.root_offset());
        wiring::tie_in(&root.clone().upcast(), None);
        if self.must_not_collide() {
            root.set_process_mode(ProcessMode::DISABLED);
        } else if self.blocked_layers() != 0
            && let Ok(mut body) = root.clone().try_cast::<CollisionObject2D>()
        {
            let layers = body.get_collision_layer() & !self.physics.terrain();
            body.set_collision_layer(layers);
        }
        root
    }

    /// One of the boxes of its `metrics`, at the scale that it is used at.
    pub fn zoomed(&self, part: Rect2) -> Rect2 {
        Rect2::new(part.position * self.zoom, part.size * self.zoom)
    }

    /// An instance that is scaled and moved so that a box around its root becomes `place`.
    pub fn stretched(&self, part: Rect2, place: Rect2) -> Gd<Node2D> {
        let mut root = self.standing_at(-self.root_offset());
        let stretch = Transform2D::IDENTITY
            .translated(-part.position)
            .scaled(place.size / part.size.coord_max(Vector2::splat(0.01)))
            .translated(place.position);
        let transform = stretch * root.get_transform();
        root.set_transform(transform);
        root
    }

    /// The addon's node for the slot at `feet`: an instance, or a new one with this prefab as its
    /// look.
    pub fn in_our<T: Inherits<Node2D> + NewAlloc>(&self, feet: Vector2) -> Gd<T> {
        if self.make == PrefabRole::Ours
            && let Ok(ours) = self.standing_at(feet).try_cast::<T>().map_err(Gd::free)
        {
            return ours;
        }
        let ours = T::new_alloc();
        let mut art = Node2D::new_alloc();
        art.set_name(ART);
        art.add_child_ex(&self.standing_at(Vector2::ZERO)).force_readable_name(true).done();
        let mut node = ours.clone().upcast::<Node2D>();
        node.add_child(&art);
        node.set_position(feet);
        ours
    }

    /// Like `in_our` for an area, which then watches for bodies on the `player` layers.
    pub fn watching<T: Inherits<Node2D> + Inherits<Area2D> + NewAlloc>(
        &self,
        feet: Vector2,
        player: u32,
    ) -> Gd<T> {
        let ours = self.in_our::<T>(feet);
        let mut area = ours.clone().upcast::<Area2D>();
        if area.get_collision_mask() == PLAYER_LAYER {
            area.set_collision_mask(player);
        }
        ours
    }

    /// What a spawn point instances for it.
    pub fn enemy_scene(&self) -> Option<Gd<PackedScene>> {
        if let (Content::Scene(scene), PrefabRole::Ours | PrefabRole::Theirs) =
            (&self.listing.content, self.make)
        {
            return Some(scene.clone());
        }
        let packed = self.as_our_enemy.get_or_init(|| {
            let mut node = self.in_our::<FootholdEnemy>(Vector2::ZERO);
            let mut packed = PackedScene::new_gd();
            node.set_name("Enemy");
            let mut enemy = node.bind_mut();
            enemy.body_size = Vector2::new(self.size[0] as f32, self.size[1] as f32);
            enemy.flying = self.listing.habitat == Habitat::Air;
            drop(enemy);
            for art in node.get_children().iter_shared() {
                give_owner(unowned_under(art), &node.clone().upcast());
            }
            packed.pack(&node);
            node.free();
            packed
        });
        Some(packed.clone())
    }

    /// The physics layers of a player, unless it leaves them to the map.
    pub fn own_layers(&self) -> Option<u32> {
        let [layers, _] = self.collision.filter(|_| self.make != PrefabRole::Art)?;
        (self.make == PrefabRole::Theirs || layers != PLAYER_LAYER).then_some(layers)
    }

    pub fn warning(&self) -> Option<AssetWarning> {
        let entry = self.listing.entry_name();
        let slot = self.listing.slot;
        if let Some(key) = &self.unknown_override {
            return Some(AssetWarning::UnknownOverride { entry, key: key.to_string() });
        }
        let walks = self.make == PrefabRole::Theirs
            && self.metrics.bodies.is_some()
            && (slot == Slot::Player
                || matches!(slot, Slot::WalkingEnemy | Slot::Boss)
                    && self.listing.habitat != Habitat::Air);
        let missed =
            self.collision.filter(|_| walks).map_or(0, |[_, mask]| self.physics.missed_by(mask));
        if missed != 0 {
            return Some(AssetWarning::FallsThroughMap {
                entry,
                layer: missed.trailing_zeros() + 1,
            });
        }
        if !self.must_not_collide() && self.blocked_layers() == 0 {
            return None;
        }
        match self.make {
            // Its body was a platform in its level, and Foothold's own platform takes the place of
            // that.
            PrefabRole::Art if self.is_learned() => None,
            PrefabRole::Art => Some(AssetWarning::BodyInArt { entry }),
            _ if self.must_not_collide() => Some(AssetWarning::BodyDisabled { entry }),
            _ => Some(AssetWarning::BodyTakenOffTerrain { entry }),
        }
    }

    /// Whether it was found in a level.
    pub fn is_learned(&self) -> bool {
        self.listing.overrides.contains_key(format!("metadata/{WIRING}"))
    }

    /// Whether the route may lead right through it.
    fn is_bystander(&self) -> bool {
        matches!(
            self.listing.slot,
            Slot::Prop
                | Slot::Npc
                | Slot::Supply
                | Slot::Collectible
                | Slot::Checkpoint
                | Slot::Ladder
        )
    }

    /// The terrain's physics layers that its root is on, where it would block the route.
    fn blocked_layers(&self) -> u32 {
        self.collision
            .filter(|_| self.is_bystander() && self.is_a_body)
            .map_or(0, |[layers, _]| layers & self.physics.terrain())
    }

    /// Whether the whole instance has to be disabled. Changing only a body inside it would not be
    /// saved with the scene.
    fn must_not_collide(&self) -> bool {
        self.metrics.bodies.is_some()
            && (self.make == PrefabRole::Art
                || (self.is_bystander() && self.metrics.inner_layers & self.physics.terrain() != 0))
    }
}

fn our_class(slot: Slot) -> Option<&'static str> {
    Some(match slot {
        Slot::Player => "FootholdPlayer",
        Slot::Goal => "FootholdGoal",
        Slot::SpawnPoint => "SpawnPoint",
        Slot::WalkingEnemy | Slot::FlyingEnemy | Slot::Boss => "FootholdEnemy",
        Slot::Collectible => "FootholdCollectible",
        Slot::Checkpoint => "FootholdCheckpoint",
        Slot::MovingPlatform => "FootholdMovingPlatform",
        Slot::FallingTrap => "FootholdFallingTrap",
        Slot::Ferry => "FootholdFerry",
        Slot::CrumblingPlatform => "FootholdCrumblingPlatform",
        Slot::PulsingSpikes | Slot::FireJet | Slot::Crusher => "FootholdTimedHazard",
        Slot::Gimmick => "FootholdHazard",
        Slot::Ladder => "FootholdLadder",
        Slot::Spring => "FootholdSpring",
        Slot::Door => "FootholdDoor",
        Slot::Obstacle => "FootholdObstacle",
        _ => return None,
    })
}

fn instance(listing: &Listing) -> Option<Gd<Node2D>> {
    match &listing.content {
        Content::Scene(scene) => {
            measure::instance(scene).map(|root| measure::overridden(root, &listing.overrides))
        }
        Content::Image(texture) => {
            let mut sprite = Sprite2D::new_alloc();
            sprite.set_texture(texture);
            Some(sprite.upcast())
        }
        Content::Tile(_) | Content::Terrain(_) | Content::Learned(_) => None,
    }
}
