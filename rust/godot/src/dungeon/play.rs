//! Begins the play of the dungeon that is built, and follows the player through it.

use foothold_core::Point;
use foothold_core::dungeon::Progress;
use godot::prelude::*;

use super::Playthrough;
use super::combat::{cancel_fight, watch_fight};
use super::drops::pick_up;
use super::error::DungeonError;
use super::handle::PlayHandle;
use super::review::play_warnings;
use super::rooms::{CameraMove, arrive_in_room, show_room, touch_doors};
use super::session::PlaySession;
use crate::applier::MapApplier;
use crate::engine::{in_editor, is_flushing_physics, later};
use crate::resources::FootholdDungeonBlueprint;
use crate::scenes::measure::body_of;
use crate::scenes::placement::stand;
use crate::units::TileScale;

/// The dungeon that an applier has built in the scene tree.
struct BuiltDungeon {
    root: Gd<Node2D>,
    blueprint: Gd<FootholdDungeonBlueprint>,
    tile_size: Vector2i,
}

impl BuiltDungeon {
    fn of(applier: &MapApplier) -> Option<Self> {
        let root =
            applier.made()?.try_cast::<Node2D>().ok().filter(|root| root.is_inside_tree())?;
        Some(Self { root, blueprint: applier.get_dungeon()?, tile_size: applier.built_tile_size() })
    }
}

pub fn tick(dungeon: &PlayHandle) -> Option<()> {
    take_up(dungeon)?;
    let player = player_of(dungeon)?;
    let body = dungeon.with_play(|play| play.observe(&player))?;
    let middle = Point::new(body.center().x.into(), body.center().y.into());
    let last_room = dungeon.with_play(|play| play.progress.room)?;
    if let Some(room) = dungeon.with_play(|play| play.room_at(middle))?
        && room != last_room
    {
        cancel_fight(dungeon)?;
        dungeon.with_play(|play| play.enter_room(room, last_room));
        arrive_in_room(dungeon, CameraMove::Glide)?;
    }
    touch_doors(dungeon, body)?;
    watch_fight(dungeon, body)?;
    pick_up(dungeon, body)
}

fn player_of(dungeon: &PlayHandle) -> Option<Gd<Node2D>> {
    let player = dungeon.bind().get_applier()?.bind().get_player()?;
    let body = body_of(&player.clone().upcast()).map_or(player, Gd::upcast);
    body.is_inside_tree().then_some(body)
}

/// Begins to play what the applier has built, unless that is being played. None if there is no
/// play.
pub fn take_up(dungeon: &PlayHandle) -> Option<()> {
    if !dungeon.is_instance_valid() || in_editor() {
        return None;
    }
    let applier = dungeon.bind().get_applier();
    let built = applier.as_ref().and_then(|applier| BuiltDungeon::of(&applier.bind()));
    let Some(BuiltDungeon { root, blueprint, tile_size }) = built else {
        dungeon.with_session(PlaySession::end);
        return None;
    };
    let resumed = dungeon.with_session(|session| session.take_resumed(&blueprint));
    let is_resumed = resumed.is_some();
    if !is_resumed && dungeon.with_play(|play| play.root == root) == Some(true) {
        return Some(());
    }
    cancel_fight(dungeon);
    if let Some(last) = dungeon.with_session(PlaySession::end) {
        last.drop_nodes.free_all();
    }

    let map = blueprint.bind().to_core().ok()?;
    let progress = resumed.unwrap_or_else(|| Progress::new(&map));
    for warning in play_warnings(&dungeon.bind()) {
        godot_warn!("{warning}");
    }
    let play = Playthrough::new(map.clone(), progress, root, TileScale::local(tile_size));
    dungeon.with_session(|session| session.begin(play));
    for room in 0..map.rooms().len() {
        show_room(dungeon, room)?;
    }
    if let Some(player) = applier?.bind().get_player().filter(|_| is_resumed) {
        stand(&player, dungeon.with_play(|play| play.resting_position())?);
        if let Some(mut body) = body_of(&player.upcast()) {
            body.set_velocity(Vector2::ZERO);
        }
    }
    dungeon.emit("started", &[])?;
    arrive_in_room(dungeon, CameraMove::Cut)
}

/// Goes on from a saved state. An error is logged too.
pub fn resume(dungeon: &PlayHandle, text: &str) -> Result<(), DungeonError> {
    let logged = |error: DungeonError| {
        godot_error!("{error}");
        error
    };
    let applier = dungeon.bind().get_applier().ok_or(DungeonError::NoApplier).map_err(logged)?;
    let (progress, map) =
        Progress::from_json(text.as_bytes()).map_err(|error| logged(error.into()))?;
    // A baked dungeon may have hand edits, which building it again would lose.
    let built = applier
        .bind()
        .get_dungeon()
        .filter(|built| built.bind().to_core().is_ok_and(|built| built.to_json() == map.to_json()));
    let blueprint = built.clone().unwrap_or_else(|| FootholdDungeonBlueprint::from_core(map));
    dungeon.with_session(|session| session.resume_once_built(blueprint.clone(), progress));
    if built.is_none() {
        MapApplier::try_apply(applier, Some(blueprint.upcast()))?;
    }
    if is_flushing_physics() {
        later(dungeon, |dungeon| {
            take_up(&PlayHandle::new(dungeon));
        });
    } else {
        take_up(dungeon);
    }
    Ok(())
}
