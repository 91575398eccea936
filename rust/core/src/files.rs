//! Saves a file whole, or not at all.

use std::path::Path;

/// Writes beside the file and then renames, so that a failure leaves an older file as it was.
pub fn write_whole(path: &Path, bytes: &[u8]) -> std::io::Result<()> {
    let mut draft = path.as_os_str().to_owned();
    draft.push(format!(".{}.tmp", std::process::id()));
    let written = std::fs::write(&draft, bytes).and_then(|()| std::fs::rename(&draft, path));
    if written.is_err() {
        // The draft may never have been made.
        let _ = std::fs::remove_file(&draft);
    }
    written
}
