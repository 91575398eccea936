//! Saves a file whole, or not at all.

use std::io::ErrorKind;
use std::path::Path;
use std::time::Duration;

/// Writes beside the file and then renames, so that a failure leaves an older file as it was.
pub fn write_whole(path: &Path, bytes: &[u8]) -> std::io::Result<()> {
    let mut draft = path.as_os_str().to_owned();
    draft.push(format!(".{}.tmp", std::process::id()));
    let written = std::fs::write(&draft, bytes).and_then(|()| replace(path, draft.as_ref()));
    if written.is_err() {
        // The draft may never have been made.
        let _ = std::fs::remove_file(&draft);
    }
    written
}

/// Puts a draft in the place of a file.
///
/// Windows refuses that while another program has either of them open, as antivirus programs do
/// with each new file. So there it is tried again for a second.
pub fn replace(path: &Path, draft: &Path) -> std::io::Result<()> {
    const SHARING_VIOLATION: i32 = 32;
    let is_in_use = |error: &std::io::Error| {
        error.kind() == ErrorKind::PermissionDenied
            || error.raw_os_error() == Some(SHARING_VIOLATION)
    };
    let mut retries = if cfg!(windows) { 100 } else { 0 };
    loop {
        match std::fs::rename(draft, path) {
            Err(error) if retries > 0 && is_in_use(&error) => retries -= 1,
            outcome => return outcome,
        }
        std::thread::sleep(Duration::from_millis(10));
    }
}
