//! The library's entry point.
//!
//! As it starts, gdext looks up every method of the engine, and panics if one is missing. A game's
//! export template may be built without 3D or other classes, so a game's library answers those
//! lookups itself. The editor has every class, so there a missing method stays an error.

use std::ffi::{CStr, c_char};
use std::sync::OnceLock;

use godot::prelude::*;
use godot::sys::{self, GodotFfi, interface_fn};

type Name = sys::GDExtensionConstStringNamePtr;
type Method = sys::GDExtensionMethodBindPtr;
type FindMethod = unsafe extern "C" fn(Name, Name, sys::GDExtensionInt) -> Method;

/// Engine methods by their class, their name, and the hash of their signature.
type Signature = (&'static str, &'static str, i64);
const PRINTS_ERRORS: Signature = ("Engine", "is_printing_error_messages", 36873697);
const SET_PRINTS_ERRORS: Signature = ("Engine", "set_print_error_messages", 2586408642);
/// It takes any number of arguments. Godot refuses a typed call of such a method with an error, and does nothing.
const STAND_IN: Signature = ("Object", "call", 3400424181);

static ENGINE_FUNCTIONS: OnceLock<sys::GDExtensionInterfaceGetProcAddress> = OnceLock::new();
static ENGINE_FIND_METHOD: OnceLock<FindMethod> = OnceLock::new();

struct Foothold;

#[gdextension(entry_symbol = foothold_bindings_init)]
unsafe impl ExtensionLibrary for Foothold {}

#[unsafe(no_mangle)]
unsafe extern "C" fn foothold_library_init(
    engine_functions: sys::GDExtensionInterfaceGetProcAddress,
    library: sys::GDExtensionClassLibraryPtr,
    initialization: *mut sys::GDExtensionInitialization,
) -> sys::GDExtensionBool {
    ENGINE_FUNCTIONS.get_or_init(|| engine_functions);
    let functions =
        if cfg!(feature = "editor") { engine_functions } else { Some(find_function as _) };
    // SAFETY: Godot's arguments are passed on, and `find_function` keeps the contract of the one that it replaces.
    unsafe { foothold_bindings_init(functions, library, initialization) }
}

/// Gives the engine's functions, other than the one that finds a method.
unsafe extern "C" fn find_function(name: *const c_char) -> sys::GDExtensionInterfaceFunctionPtr {
    type Function = unsafe extern "C" fn();
    // SAFETY: `name` is a C string, and `FindMethod` is the documented type of the function with that name.
    unsafe {
        let function = (*ENGINE_FUNCTIONS.get()?)?(name)?;
        if CStr::from_ptr(name) != c"classdb_get_method_bind" {
            return Some(function);
        }
        ENGINE_FIND_METHOD.get_or_init(|| std::mem::transmute::<Function, FindMethod>(function));
        Some(std::mem::transmute::<FindMethod, Function>(find_method))
    }
}

/// Gives the engine's method, or a stand-in if the engine was built without it.
unsafe extern "C" fn find_method(class: Name, name: Name, hash: sys::GDExtensionInt) -> Method {
    let Some(find) = ENGINE_FIND_METHOD.get() else { return std::ptr::null() };
    // SAFETY: gdext passes valid names, and has loaded the engine's interface before it looks up a method.
    unsafe {
        let find_by = |(class, name, hash): Signature| {
            let [class, name] = [class, name].map(StringName::from);
            find(class.sys().cast(), name.sys().cast(), hash)
        };
        let method = without_error_messages(find_by, || find(class, name, hash));
        if method.is_null() { find_by(STAND_IN) } else { method }
    }
}

/// Godot logs an error for each method that it can't find, and a trimmed template lacks thousands.
unsafe fn without_error_messages(
    find_by: impl Fn(Signature) -> Method,
    look_up: impl FnOnce() -> Method,
) -> Method {
    let name = StringName::from("Engine");
    // SAFETY: both methods are called on the Engine singleton, with the types of their signatures.
    unsafe {
        // Godot 4.3 registers that class only after the first lookups.
        if interface_fn!(classdb_get_class_tag)(name.sys().cast()).is_null() {
            return look_up();
        }
        let engine = interface_fn!(global_get_singleton)(name.sys().cast());
        if engine.is_null() {
            return look_up();
        }
        let call = interface_fn!(object_method_bind_ptrcall);
        let setter = find_by(SET_PRINTS_ERRORS);
        let set = |value: bool| {
            call(setter, engine, [(&raw const value).cast()].as_ptr(), std::ptr::null_mut());
        };
        let mut was_printing = true;
        call(find_by(PRINTS_ERRORS), engine, std::ptr::null(), (&raw mut was_printing).cast());
        set(false);
        let method = look_up();
        set(was_printing);
        method
    }
}
