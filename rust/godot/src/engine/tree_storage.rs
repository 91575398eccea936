//! Values that outlive scenes, and are dropped with the scene tree, while the engine can still free
//! what they hold.

use std::any::{Any, TypeId};
use std::collections::HashMap;

use godot::classes::Os;
use godot::prelude::*;

use super::{read_meta, scene_tree};

/// Metadata of the scene tree.
const KEEPER: &str = "_foothold_lasting";

#[derive(GodotClass)]
#[class(tool, init, internal, base = RefCounted)]
struct FootholdLasting {
    values: HashMap<TypeId, Box<dyn Any>>,
}

/// Lets `work` use the one value of its type. None on another thread than the main one, or with no
/// tree.
pub fn with_lasting<T: Default + 'static, R>(work: impl FnOnce(&mut T) -> R) -> Option<R> {
    let os = Os::singleton();
    let mut tree = scene_tree().filter(|_| os.get_thread_caller_id() == os.get_main_thread_id())?;
    let mut keeper = read_meta(&tree, KEEPER).unwrap_or_else(|| {
        let keeper = FootholdLasting::new_gd();
        tree.set_meta(KEEPER, &keeper.to_variant());
        keeper
    });
    let mut keeper = keeper.bind_mut();
    let value = keeper.values.entry(TypeId::of::<T>()).or_insert_with(|| Box::new(T::default()));
    value.downcast_mut().map(work)
}
