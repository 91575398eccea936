//! Builds export templates from Debian's source of Godot, which is the source of the editor that the tasks install.
//!
//! They are not optimised, and have no 3D, no navigation and few modules. That keeps the build
//! short, and lets the checks show that the library starts on a trimmed engine.

use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;

use anyhow::Result;

use super::archive::Archive;
use super::debian;
use crate::parallel::cores;
use crate::workspace::{self, run};
use crate::{apt, tools};

const OPTIONS: &str = "target=template_release optimize=none lto=none debug_symbols=no scu_build=yes progress=no warnings=no \
    disable_3d=yes disable_advanced_gui=yes disable_navigation_2d=yes vulkan=no modules_enabled_by_default=no \
    module_gdscript_enabled=yes module_godot_physics_2d_enabled=yes module_text_server_fb_enabled=yes module_freetype_enabled=yes";

/// Debian strips Godot's copies of other libraries. They are taken from a stable suite, whose versions stay.
const LIBRARY_SUITE: &str = "trixie";
/// Each library's source package, the folder within it that Godot needs, and Godot's name for that folder.
const LIBRARIES: [(&str, &str, &str); 6] = [
    ("zlib", "", "zlib"),
    ("libzstd", "lib", "zstd"),
    ("libpng1.6", "", "libpng"),
    ("mbedtls", "", "mbedtls"),
    ("freetype", "", "freetype"),
    ("brotli", "c", "brotli"),
];
/// The files that Godot's build expects among those libraries, and that their packages don't have.
const ADDED_FILES: [(&str, &str); 6] = [
    ("certs/ca-bundle.crt", ""),
    ("brotli/dec/prefix.c", ""),
    ("brotli/dec/static_init.c", ""),
    ("libpng/pnglibconf.h", "#include \"scripts/pnglibconf.h.prebuilt\"\n"),
    ("mbedtls/include/godot_core_mbedtls_config.h", include_str!("mbedtls_config.h")),
    ("mbedtls/library/godot_core_mbedtls_platform.c", "#include \"platform_util.c\"\n"),
];

/// A template with support for extensions, and without threads.
pub fn for_the_web() -> Result<PathBuf> {
    built("godot.web.template_release.wasm32.nothreads.dlink.zip", |scons| {
        tools::add_emscripten(scons.args(["platform=web", "dlink_enabled=yes", "threads=no"]))
    })
}

/// A template that runs only without a window.
pub fn for_windows() -> Result<PathBuf> {
    built("godot.windows.template_release.x86_64.exe", |scons| {
        scons.args(
            "platform=windows use_mingw=yes d3d12=no opengl3=no accesskit=no sdl=no".split(' '),
        );
        // Godot needs the variant of MinGW that has C++ threads.
        let compiler = "x86_64-w64-mingw32-g++-posix";
        apt::provide(&[compiler], &["g++-mingw-w64-x86-64-posix"])
    })
}

fn built(name: &str, set_up: fn(&mut Command) -> Result<()>) -> Result<PathBuf> {
    let source = workspace::cache().join("godot-source");
    let template = source.join("bin").join(name);
    let ready = source.join(format!("{name}.ready"));
    if !ready.exists() {
        provide_source(&source)?;
        eprintln!("Building {name}, which takes a long time");
        let mut scons = Command::new(tools::from_pypi(&["scons==4.10.1"])?.join("scons"));
        scons.current_dir(&source).args(OPTIONS.split_whitespace()).arg(format!("-j{}", cores()));
        set_up(&mut scons)?;
        run(&mut scons)?;
        fs::write(ready, "")?;
    }
    Ok(template)
}

fn provide_source(source: &Path) -> Result<()> {
    if source.exists() {
        return Ok(());
    }
    apt::provide(&["dpkg-source"], &["dpkg-dev"])?;
    // Only a whole source gets the folder's name.
    let draft = source.with_extension("draft");
    workspace::fresh_folder(&draft)?;
    let godot = draft.join("godot");
    Archive::open("deb-src", debian::SUITE, None)?.unpack_source("godot", &godot)?;
    let thirdparty = godot.join("thirdparty");
    let stable = Archive::open("deb-src", LIBRARY_SUITE, None)?;
    for (package, part, name) in LIBRARIES {
        stable.unpack_source(package, &draft.join(package))?;
        fs::rename(draft.join(package).join(part), thirdparty.join(name))?;
    }
    fs::create_dir(thirdparty.join("certs"))?;
    for (file, text) in ADDED_FILES {
        fs::write(thirdparty.join(file), text)?;
    }
    fs::rename(godot, source)?;
    Ok(fs::remove_dir_all(draft)?)
}
