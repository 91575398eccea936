//! The test room's ladder and spring.
//!
//! A controller knows only its own game's ladders. So the room borrows one from the level if it
//! can, and also offers what controllers commonly look for.

use godot::classes::{
    Area2D, CharacterBody2D, CollisionObject2D, CollisionShape2D, PhysicsServer2D,
};
use godot::prelude::*;

use crate::actors::parts::box_shape;
use crate::checker::marks::layers_named_like_ladders;
use crate::engine::{all_under, with_root};
use crate::scenes::measure::feet_and_size;
use crate::scenes::roles::{LADDERS, SPRINGS};
use crate::tiles::names::{LADDER_WORDS, SPRING_WORDS, has_any};

/// The ladder is so large that the body never leaves it, in tiles.
const LADDER_TILES: Vector2 = Vector2::new(60.0, 120.0);

/// Where a borrowed node is kept while it is not wanted, in tiles from the body.
const AWAY: Vector2 = Vector2::new(0.0, -2000.0);

pub struct RoomFixtures {
    body: Gd<CharacterBody2D>,
    /// The shapes that the ladders have been given, which are around the body.
    rungs: Vec<Gd<CollisionShape2D>>,
    /// The variables in which the body's script is told that it is on a ladder.
    flags: Vec<StringName>,
    /// With its origin when it stands under the body, and when it is away.
    spring: Option<(Gd<Node2D>, [Vector2; 2])>,
    /// The level's own nodes among these.
    borrowed: Vec<Gd<Node2D>>,
    has_a_ladder: bool,
    /// Where the body was when the places of the spring were worked out.
    home_x: f32,
}

impl RoomFixtures {
    /// `feet` is where the body stands, in the world. `tile` is in pixels.
    pub fn new(
        scene: &Gd<Node>,
        room: &mut Gd<Node>,
        body: &Gd<CharacterBody2D>,
        feet: Vector2,
        tile: Vector2,
    ) -> Self {
        let others = || {
            all_under::<Node2D>(scene)
                .into_iter()
                .filter(|node| !body.is_ancestor_of(node) && !node.is_ancestor_of(body))
        };
        let find = |group: &str, words: &[&str]| {
            let has_an_area =
                |node: &Gd<Node2D>| !with_root::<Area2D>(&node.clone().upcast()).is_empty();
            let marked = others().filter(|node| node.is_in_group(group)).find(has_an_area);
            marked.or_else(|| {
                others()
                    .filter(|node| has_any(&GString::from(&node.get_name()), words))
                    .find(has_an_area)
            })
        };
        let ladder = find(LADDERS, &LADDER_WORDS)
            .and_then(|node| with_root::<Area2D>(&node.upcast()).into_iter().next());
        let spring = find(SPRINGS, &SPRING_WORDS).map(|mut spring| {
            spring.set_global_rotation(0.0);
            let under_the_body = feet - feet_and_size(&spring)[0];
            (spring, [under_the_body, feet + AWAY * tile])
        });

        let stand_in = stand_in_for_a_ladder(body);
        room.add_child(&stand_in);
        let size = LADDER_TILES * tile;
        let rungs_for = |mut area: Gd<Area2D>| {
            // Its own shapes go out of the way with it.
            area.set_global_transform(Transform2D::IDENTITY.translated(feet + AWAY * tile));
            let mut rungs = box_shape(Rect2::new(-AWAY * tile - size / 2.0, size));
            rungs.set_disabled(true);
            area.add_child(&rungs);
            rungs
        };
        let borrowed = ladder.iter().map(|area| area.clone().upcast());
        let mut fixtures = Self {
            body: body.clone(),
            flags: if ladder.is_some() { Vec::new() } else { ladder_flags(body) },
            borrowed: borrowed.chain(spring.iter().map(|spring| spring.0.clone())).collect(),
            rungs: ladder.into_iter().chain([stand_in]).map(rungs_for).collect(),
            spring,
            has_a_ladder: false,
            home_x: body.get_global_position().x,
        };
        fixtures.set_up(false, false);
        fixtures
    }

    /// Gives the borrowed nodes their collision back, after the level has been emptied.
    pub fn restore(&self) {
        let Some(space) = self.body.get_world_2d().map(|world| world.get_space()) else { return };
        let mut server = PhysicsServer2D::singleton();
        let nodes = self.borrowed.iter().filter(|node| node.is_instance_valid());
        for object in nodes.flat_map(|node| with_root::<CollisionObject2D>(&node.clone().upcast()))
        {
            match object.is_class("Area2D") {
                true => server.area_set_space(object.get_rid(), space),
                false => server.body_set_space(object.get_rid(), space),
            }
        }
    }

    pub fn set_up(&mut self, has_a_ladder: bool, has_a_spring: bool) {
        if has_a_ladder | std::mem::replace(&mut self.has_a_ladder, has_a_ladder) {
            for rungs in self.rungs.iter_mut().filter(|rungs| rungs.is_instance_valid()) {
                rungs.set_disabled(!has_a_ladder);
            }
            for flag in &self.flags {
                self.body.set(flag, &has_a_ladder.to_variant());
            }
        }
        if let Some((spring, places)) =
            self.spring.as_mut().filter(|spring| spring.0.is_instance_valid())
        {
            let aside = self.body.get_global_position().x - self.home_x;
            spring.set_global_position(places[usize::from(!has_a_spring)] + Vector2::RIGHT * aside);
        }
    }
}

/// An area that goes by a ladder's usual names, on the layers where the body may look for one.
fn stand_in_for_a_ladder(body: &Gd<CharacterBody2D>) -> Gd<Area2D> {
    let sensors = all_under::<Node2D>(body)
        .into_iter()
        .filter(|node| has_any(&GString::from(&node.get_name()), &LADDER_WORDS));
    let watched = sensors.filter_map(|sensor| sensor.get("collision_mask").try_to::<u32>().ok());
    let mut area = Area2D::new_alloc();
    area.set_name("Ladder");
    area.add_to_group(LADDERS);
    area.add_to_group("ladder");
    // On any other layer, a hurtbox might take it for an enemy.
    let has_areas = !all_under::<Area2D>(body).is_empty();
    area.set_collision_layer(
        watched.fold(layers_named_like_ladders() | u32::from(!has_areas), |all, mask| all | mask),
    );
    area.set_collision_mask(body.get_collision_layer());
    area
}

/// Variables such as `is_on_ladder`, which a game's ladder sets.
fn ladder_flags(body: &Gd<CharacterBody2D>) -> Vec<StringName> {
    let properties =
        body.get_script().map(|script| script.get_script_property_list()).unwrap_or_default();
    let names = properties.iter_shared().map(|property| property.get_or_nil("name").stringify());
    let is_a_flag = |name: &GString| {
        has_any(name, &LADDER_WORDS) && body.get(&StringName::from(name)) == false.to_variant()
    };
    names.filter(is_a_flag).map(|name| StringName::from(&name)).collect()
}
