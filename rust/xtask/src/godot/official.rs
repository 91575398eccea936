//! Downloads an official release of Godot, and checks it against the release's checksums.

use std::env::consts::{ARCH, OS};
use std::fs;
use std::io::{Cursor, Read};
use std::path::{Path, PathBuf};
use std::time::Duration;

use anyhow::{Context, Result, bail, ensure};
use indicatif::{ProgressBar, ProgressStyle};
use sha2::{Digest, Sha512};

/// The release that is installed unless another one is asked for.
pub const RELEASE: &str = "4.6.3-stable";
const SUMS: &str = "SHA512-SUMS.txt";

pub fn mirror() -> String {
    std::env::var("FOOTHOLD_GODOT_MIRROR")
        .unwrap_or_else(|_| "https://github.com/godotengine/godot/releases/download".into())
}

/// The archive for this system, and the program within it.
fn names(release: &str) -> Result<(String, String)> {
    let stem = format!("Godot_v{release}");
    let linux = |arch: &str| (format!("{stem}_linux.{arch}.zip"), format!("{stem}_linux.{arch}"));
    Ok(match (OS, ARCH) {
        ("linux", "x86_64") => linux("x86_64"),
        ("linux", "aarch64") => linux("arm64"),
        ("windows", "x86_64") => {
            (format!("{stem}_win64.exe.zip"), format!("{stem}_win64_console.exe"))
        }
        ("macos", _) => {
            (format!("{stem}_macos.universal.zip"), "Godot.app/Contents/MacOS/Godot".into())
        }
        _ => bail!("there is no official build for {OS} on {ARCH}"),
    })
}

pub fn install(cache: &Path, mirror: &str, release: &str) -> Result<PathBuf> {
    let (archive, program) = names(release)?;
    let folder = cache.join(format!("godot-{release}"));
    if !folder.join(&program).exists() {
        eprintln!("Installing Godot {release} into {}", folder.display());
        let sums = String::from_utf8(fetch(&format!("{mirror}/{release}/{SUMS}"))?)?;
        let expected =
            sums.lines().find_map(|line| line.trim_end().strip_suffix(&archive)?.split(' ').next());
        let expected = expected.with_context(|| format!("{SUMS} does not list {archive}"))?;
        let bytes = fetch(&format!("{mirror}/{release}/{archive}"))?;
        ensure!(
            digest(&bytes).eq_ignore_ascii_case(expected),
            "{archive} does not match its checksum: try again"
        );

        // Only a whole install gets the folder's name.
        fs::create_dir_all(cache)?;
        let unpacked = tempfile::tempdir_in(cache)?;
        zip::ZipArchive::new(Cursor::new(bytes))?.extract(unpacked.path())?;
        _ = fs::remove_dir_all(&folder);
        fs::rename(unpacked.keep(), &folder)?;
    }
    Ok(folder.join(program))
}

fn digest(bytes: &[u8]) -> String {
    Sha512::digest(bytes).iter().map(|byte| format!("{byte:02x}")).collect()
}

fn fetch(url: &str) -> Result<Vec<u8>> {
    let proxy = ureq::Proxy::try_from_env().filter(|_| !url.starts_with("http://127.0.0.1:"));
    let request = ureq::get(url)
        .config()
        .proxy(proxy)
        .timeout_global(Some(Duration::from_secs(1800)))
        .build();
    let body = request.call().with_context(|| format!("{url} can't be fetched"))?.into_body();
    let style = ProgressStyle::with_template("{bar:40} {bytes} of {total_bytes}")?;
    let bar = ProgressBar::new(body.content_length().unwrap_or(0)).with_style(style);
    let mut bytes = Vec::new();
    bar.wrap_read(body.into_reader())
        .read_to_end(&mut bytes)
        .with_context(|| format!("{url} broke off"))?;
    Ok(bytes)
}

#[cfg(test)]
mod tests {
    use std::io::{BufRead, BufReader, Write};
    use std::net::TcpListener;

    use super::*;

    /// Answers one request for the checksums and one for the archive, and then closes.
    fn serve(damage: bool) -> Result<String> {
        let (archive, program) = names(RELEASE)?;
        let mut zip = zip::ZipWriter::new(Cursor::new(Vec::new()));
        zip.start_file(program, zip::write::SimpleFileOptions::default().unix_permissions(0o755))?;
        zip.write_all(b"the engine")?;
        let mut bytes = zip.finish()?.into_inner();
        let sums = format!("{}  other.zip\n{}  {archive}\n", digest(b"other"), digest(&bytes));
        bytes[40] ^= u8::from(damage);

        let listener = TcpListener::bind("127.0.0.1:0")?;
        let mirror = format!("http://{}", listener.local_addr()?);
        std::thread::spawn(move || -> Result<()> {
            for (name, body) in [(SUMS, sums.as_bytes()), (&archive, &bytes)] {
                let (mut stream, _) = listener.accept()?;
                let request: Vec<String> = BufReader::new(&stream)
                    .lines()
                    .map_while(Result::ok)
                    .take_while(|line| !line.is_empty())
                    .collect();
                let status = if request[0].contains(&format!(" /{RELEASE}/{name} ")) {
                    "200 OK"
                } else {
                    "404 Not Found"
                };
                write!(
                    stream,
                    "HTTP/1.1 {status}\r\nContent-Length: {}\r\nConnection: close\r\n\r\n",
                    body.len()
                )?;
                stream.write_all(body)?;
            }
            Ok(())
        });
        Ok(mirror)
    }

    #[test]
    fn a_release_is_installed_once() -> Result<()> {
        let cache = tempfile::tempdir()?;
        let mirror = serve(false)?;
        let program = install(cache.path(), &mirror, RELEASE)?;
        assert_eq!(fs::read(&program)?, b"the engine");
        assert!(which::which(&program).is_ok() || cfg!(windows), "it must be executable");
        assert_eq!(install(cache.path(), &mirror, RELEASE)?, program);
        Ok(())
    }

    #[test]
    fn a_damaged_download_is_refused_and_leaves_nothing() -> Result<()> {
        let cache = tempfile::tempdir()?;
        let outcome = install(cache.path(), &serve(true)?, RELEASE);
        assert!(
            outcome.is_err_and(|error| error.to_string().contains("does not match its checksum"))
        );
        assert_eq!(fs::read_dir(cache.path())?.count(), 0);
        Ok(())
    }
}
