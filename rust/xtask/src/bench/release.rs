//! Times the core against the last release. Both are linked into one program, and take turns.

use std::fs;

use anyhow::Result;

use crate::project::scratch_folder;
use crate::released;
use crate::workspace::{self, cargo, run};

pub fn compare() -> Result<()> {
    let release = released::unpack()?;
    let folder = scratch_folder("side-by-side")?;
    let [then, now] = [release, workspace::root()].map(|root| root.join("rust/core"));
    let manifest = format!(
        "[package]\nname = \"side-by-side\"\nedition = \"2024\"\n[workspace]\n\
         [[bin]]\nname = \"side-by-side\"\npath = \"main.rs\"\n\
         [dependencies]\nreleased = {{ package = \"foothold-core\", path = {then:?} }}\n\
         present = {{ package = \"foothold-core\", path = {now:?} }}\n\
         [profile.release]\ncodegen-units = 1\n"
    );
    fs::write(folder.join("Cargo.toml"), manifest)?;
    fs::write(folder.join("main.rs"), include_str!("side_by_side/main.rs"))?;
    fs::copy(workspace::root().join("Cargo.lock"), folder.join("Cargo.lock"))?;
    run(cargo("run --release --target-dir").arg(workspace::target()).current_dir(&folder))
}
