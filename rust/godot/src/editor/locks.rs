//! Keeps a session's locked sections, and the map that they are in, with the scene.

use godot::classes::EditorInterface;
use godot::prelude::*;

use super::session::Session;
use super::undo::UndoStep;
use super::widgets::Widgets;
use crate::engine::read_meta;
use crate::generator::{KeptSections, MapGenerator};
use crate::resources::MapBlueprint;

/// Metadata of the generator: an Array of the map and the indices of its locked sections.
const LOCKS: &str = "_foothold_locks";

fn saved_in(generator: &Gd<MapGenerator>) -> Option<KeptSections> {
    let saved: VarArray = read_meta(generator, LOCKS)?;
    let map = saved.get(0)?.try_to::<Gd<MapBlueprint>>().ok()?.bind().to_core().ok()?;
    Some(KeptSections { map, sections: saved.get(1)?.try_to::<PackedInt64Array>().ok()?.to_vec() })
}

fn to_save(locks: Option<KeptSections>) -> Variant {
    locks.map_or(Variant::nil(), |KeptSections { map, sections }| {
        varray![&MapBlueprint::from_core(map), &PackedInt64Array::from(sections)].to_variant()
    })
}

/// Has the session take up what the scene has, if that has changed, as by Undo or by opening it.
pub fn restore(session: &mut Session, generator: &Gd<MapGenerator>) {
    let saved = saved_in(generator);
    if saved != session.saved_locks {
        session.take_up(saved.as_ref());
        session.saved_locks = saved;
    }
}

/// Has the scene take up the session's, if they have changed. With `widgets` that is an undo step. A map that
/// follows from another step must not be one, or else undoing that step would add a new one.
pub fn store(session: &mut Session, generator: &Gd<MapGenerator>, widgets: Option<&Widgets>) {
    let locks = session.locks();
    if locks == session.saved_locks {
        return;
    }
    session.saved_locks.clone_from(&locks);
    match widgets.and_then(|widgets| UndoStep::begin(widgets, "Lock Sections", generator, false)) {
        Some(mut step) => {
            step.set(generator, &format!("metadata/{LOCKS}"), to_save(locks)).commit()
        }
        None => {
            generator.clone().set_meta(LOCKS, &to_save(locks));
            EditorInterface::singleton().mark_scene_as_unsaved();
        }
    }
}
