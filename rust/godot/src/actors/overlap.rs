//! Finds the ladders and springs that a body touches.
//!
//! It compares shapes itself. Physics would answer a tick or two late, and not at all for an area
//! that is on no layer.

use foothold_core::BodyShape;
use godot::classes::Area2D;
use godot::prelude::*;

use super::parts::{corner_radius, outline};
use super::{FootholdLadder, FootholdSpring};
use crate::engine::with_root;

/// The areas in a group, or below a node that is, that overlap a box or the capsule that fills it.
/// The box is in a body's own space.
pub fn areas_touching(
    body: &Node2D,
    rect: Rect2,
    shape: BodyShape,
    group: &str,
) -> Vec<Gd<Area2D>> {
    let Some(tree) = body.get_tree_or_null() else { return Vec::new() };
    let in_world = body.get_global_transform() * rect;
    let members = tree.get_nodes_in_group(group);
    let areas = members.iter_shared().flat_map(|member| areas_of(&member));
    areas
        .filter(|area| {
            touches(area, in_world, shape)
                && area.can_process()
                && !area.is_queued_for_deletion()
                && area.get_world_2d() == body.get_world_2d()
        })
        .collect()
}

fn areas_of(member: &Gd<Node>) -> Vec<Gd<Area2D>> {
    // Below Foothold's own nodes there is only their look.
    match_class! { member.clone(),
        ladder @ FootholdLadder => vec![ladder.upcast()],
        spring @ FootholdSpring => vec![spring.upcast()],
        _ => with_root(member),
    }
}

fn touches(area: &Gd<Area2D>, rect: Rect2, shape: BodyShape) -> bool {
    let place = area.get_global_transform();
    let own = match_class! { area.clone(),
        ladder @ FootholdLadder => Some(ladder.bind().rungs()),
        spring @ FootholdSpring => Some(spring.bind().trigger()),
        _ => None,
    };
    if let Some(own) = own.map(|own| place * own) {
        let radius = corner_radius(rect.size, shape);
        let core = rect.grow(-radius);
        let gap = (own.position - core.end()).coord_max(core.position - own.end());
        return own.intersects_exclude_borders(rect)
            && gap.coord_max(Vector2::ZERO).length() <= radius;
    }
    let (probe, turn) = outline(rect.size, shape);
    let probe_place = Transform2D::from_angle_origin(turn, rect.center());
    let owners = area.clone().get_shape_owners();
    let owners = owners.as_slice().iter().map(|owner| *owner as u32);
    owners.filter(|owner| !area.is_shape_owner_disabled(*owner)).any(|owner| {
        let place = place * area.shape_owner_get_transform(owner);
        (0..area.shape_owner_get_shape_count(owner))
            .filter_map(|index| area.shape_owner_get_shape(owner, index))
            .any(|mut shape| shape.collide(place, &probe, probe_place))
    })
}
