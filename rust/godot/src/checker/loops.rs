//! Works out where an AnimationPlayer takes a node over one loop, without playing it.

use godot::classes::animation::{LoopMode, TrackType};
use godot::classes::animation_mixer::AnimationCallbackModeProcess;
use godot::classes::node::ProcessMode;
use godot::classes::{
    Animation, AnimationMixer, AnimationPlayer, Path2D, PathFollow2D, RemoteTransform2D,
};
use godot::prelude::*;

use super::changes::{animated_by, changes_physics, collider_of};
use crate::engine::{global_transform_of, with_root};

/// The properties whose tracks are followed.
const FOLLOWED: [&str; 6] =
    ["position", "position:x", "position:y", "rotation", "progress", "progress_ratio"];

/// The one looping animation that moves a node, and the nodes by which it does so.
pub struct AnimatedLoop {
    pub player: Gd<AnimationPlayer>,
    animation: Gd<Animation>,
    /// The moved node first. Each takes its place from the next, which is its parent or its RemoteTransform2D.
    links: Vec<Link>,
    /// The transform in the world of what holds the last link. It is the same at every time.
    base: Transform2D,
}

struct Link {
    node: Gd<Node2D>,
    /// The animation's tracks for it, by their properties.
    tracks: Vec<(String, i32)>,
    /// What sets its place, if its parent does not.
    remote: Option<Gd<RemoteTransform2D>>,
}

/// A moment of an animation. One that plays to and fro has each of its times twice.
#[derive(Clone, Copy)]
struct Playhead {
    seconds: f64,
    goes_back: bool,
}

impl AnimatedLoop {
    /// None unless one animation, which starts by itself and loops, is all that moves the node.
    pub fn of(root: &Gd<Node>, node: &Gd<Node2D>) -> Option<Self> {
        let mut links = links_of(root, node)?;
        let is_linked = |target: &Gd<Node>| {
            let target = collider_of(target.clone()).map(|node| node.instance_id());
            links.iter().any(|link| Some(link.node.instance_id()) == target)
        };
        let mut mixers = with_root::<AnimationMixer>(root);
        mixers.retain(|mixer| animated_by(mixer, changes_what_is_followed).iter().any(is_linked));
        let [mixer] = <[_; 1]>::try_from(mixers).ok()?;
        let player = mixer.try_cast::<AnimationPlayer>().ok().filter(plays_by_itself)?;
        let name = StringName::from(&player.get("autoplay").to_string());
        let animation = player.has_animation(&name).then(|| player.get_animation(&name))??;
        (animation.get_loop_mode() != LoopMode::NONE).then_some(())?;

        let holder = player.get_node_or_null(&player.get_root_node())?;
        let mut tracks = Vec::new();
        for track in
            (0..animation.get_track_count()).filter(|track| animation.track_is_enabled(*track))
        {
            let path = animation.track_get_path(track);
            let target = holder.get_node_or_null(&path.get_concatenated_names().to_string());
            if let Some(target) = target.filter(is_linked)
                && changes_what_is_followed(animation.track_get_type(track), &path)
            {
                tracks.push((target, path.get_concatenated_subnames().to_string(), track));
            }
        }
        for (target, property, track) in tracks {
            let link =
                links.iter_mut().find(|link| link.node.instance_id() == target.instance_id())?;
            let has_keys = animation.track_get_key_count(track) > 0;
            (has_keys && FOLLOWED.contains(&property.as_str()) && link.remote.is_none())
                .then_some(())?;
            link.tracks.push((property, track));
        }
        let top = &links.last()?.node;
        let base = global_transform_of(top) * top.get_transform().affine_inverse();
        Some(Self { player, animation, links, base })
    }

    /// The nodes whose places matter.
    pub fn nodes(&self) -> impl Iterator<Item = Gd<Node>> {
        self.links.iter().map(|link| link.node.clone().upcast())
    }

    /// Whether all that moves the node comes to it as one change of its own transform in each frame.
    pub fn sets_one_transform(&self) -> bool {
        let is_still = |link: &Link| link.tracks.is_empty() && link.remote.is_none();
        match &self.links[0].remote {
            Some(remote) => remote.get_update_rotation() && remote.get_update_scale(),
            None => self.links[0].tracks.len() == 1 && self.links[1..].iter().all(is_still),
        }
    }

    /// The seconds that a loop takes.
    pub fn period(&self) -> f64 {
        let passes = if self.animation.get_loop_mode() == LoopMode::PINGPONG { 2.0 } else { 1.0 };
        passes * f64::from(self.animation.get_length() / self.player.get_speed_scale())
    }

    /// The moved node's transform in the world, so many seconds into a loop.
    pub fn transform_at(&self, seconds: f64) -> Transform2D {
        let length = f64::from(self.animation.get_length());
        let played = seconds * f64::from(self.player.get_speed_scale());
        let time =
            Playhead { seconds: length - (length - played).abs(), goes_back: played > length };
        self.links.iter().rev().fold(self.base, |above, link| match &link.remote {
            Some(remote) if remote.get_update_rotation() && remote.get_update_scale() => above,
            Some(remote) => {
                let own = global_transform_of(&link.node);
                let turned = if remote.get_update_rotation() { above } else { own };
                let scaled = if remote.get_update_scale() { above } else { own };
                Transform2D::from_angle_scale_skew_origin(
                    turned.rotation(),
                    scaled.scale(),
                    0.0,
                    above.origin,
                )
            }
            None => above * self.local_transform(link, time),
        })
    }

    fn local_transform(&self, Link { node, tracks, .. }: &Link, time: Playhead) -> Transform2D {
        let value = |property: &str| {
            let (_, track) = tracks.iter().find(|(name, _)| name == property)?;
            Some(match self.animation.track_get_type(*track) {
                TrackType::BEZIER => {
                    self.animation.bezier_track_interpolate(*track, time.seconds).to_variant()
                }
                _ => self
                    .animation
                    .value_track_interpolate_ex(*track, time.seconds)
                    .backward(time.goes_back)
                    .done(),
            })
        };
        let number = |property: &str| value(property)?.try_to_relaxed::<f32>().ok();
        let whole = value("position").and_then(|value| value.try_to_relaxed::<Vector2>().ok());
        let whole = whole.unwrap_or(node.get_position());
        let mut position = Vector2::new(
            number("position:x").unwrap_or(whole.x),
            number("position:y").unwrap_or(whole.y),
        );
        let mut rotation = number("rotation").unwrap_or(node.get_rotation());
        if let Ok(follower) = node.clone().try_cast::<PathFollow2D>()
            && let Some(placed) =
                on_its_path(&follower, number("progress"), number("progress_ratio"))
        {
            position = placed.origin;
            rotation = if follower.is_rotating() { placed.rotation() } else { rotation };
        }
        Transform2D::from_angle_scale_skew_origin(
            rotation,
            node.get_scale(),
            node.get_skew(),
            position,
        )
    }
}

fn changes_what_is_followed(kind: TrackType, path: &NodePath) -> bool {
    let property = path.get_concatenated_subnames().to_string();
    let places_a_follower = ["progress", "h_offset", "v_offset", "curve"];
    changes_physics(kind, path) || places_a_follower.iter().any(|start| property.starts_with(start))
}

fn plays_by_itself(player: &Gd<AnimationPlayer>) -> bool {
    player.is_active()
        && player.get_speed_scale() > 0.0
        && player.get_process_mode() != ProcessMode::DISABLED
        && player.get_callback_mode_process() != AnimationCallbackModeProcess::MANUAL
}

/// None if a RemoteTransform2D among them copies anything but a global position, or they form a circle.
fn links_of(root: &Gd<Node>, node: &Gd<Node2D>) -> Option<Vec<Link>> {
    let remotes = with_root::<RemoteTransform2D>(root);
    let mut links: Vec<Link> = Vec::new();
    let mut next = Some(node.clone());
    while let Some(node) = next {
        let drives_it = |remote: &&Gd<RemoteTransform2D>| {
            remote.get_node_or_null(&remote.get_remote_node()) == Some(node.clone().upcast())
        };
        let mut drivers = remotes.iter().filter(drives_it).cloned();
        let remote = drivers.next();
        let is_plain = |remote: &Gd<RemoteTransform2D>| {
            remote.get_update_position() && remote.get_use_global_coordinates()
        };
        if drivers.next().is_some()
            || !remote.as_ref().is_none_or(is_plain)
            || links.iter().any(|link| link.node == node)
        {
            return None;
        }
        let parent =
            node.get_parent().filter(|parent| parent != root && !node.is_set_as_top_level());
        next = remote.clone().map(Gd::upcast).or(parent.and_then(|parent| parent.try_cast().ok()));
        links.push(Link { node, tracks: Vec::new(), remote });
    }
    Some(links)
}

/// Where a follower is in its path's space, with one of its two measures of progress if that is animated.
fn on_its_path(
    follower: &Gd<PathFollow2D>,
    progress: Option<f32>,
    ratio: Option<f32>,
) -> Option<Transform2D> {
    let curve = follower.get_parent()?.try_cast::<Path2D>().ok()?.get_curve()?;
    let length = Some(curve.get_baked_length()).filter(|length| *length > 0.0)?;
    let mut along =
        ratio.map(|ratio| ratio * length).or(progress).unwrap_or(follower.get_progress());
    if follower.has_loop() && !(0.0..=length).contains(&along) {
        along = along.rem_euclid(length);
    }
    let is_cubic = follower.get_cubic_interpolation();
    let placed = curve.sample_baked_with_rotation_ex().offset(along).cubic(is_cubic).done();
    let offset = Vector2::new(follower.get_h_offset(), follower.get_v_offset());
    Some(if follower.is_rotating() {
        placed.translated_local(offset)
    } else {
        placed.translated(offset)
    })
}
