//! Exports the demo for the web, and plays it in headless Chromium.

use std::fs::{self, File};
use std::io::Write;
use std::path::Path;
use std::process::{Command, Stdio};
use std::time::Instant;

use anyhow::{Context, Result, anyhow};
use flate2::Compression;
use flate2::write::GzEncoder;
use tiny_http::{Header, Response, Server};

use super::{FAST_PLAY, TIME_LIMIT, project_with};
use crate::apt;
use crate::godot::log::Log;
use crate::godot::{Godot, template};
use crate::project::Library;
use crate::report::Report;
use crate::system::System;
use crate::workspace::{self, output_of};

const CHROMIUM_FLAGS: &str = "--headless --use-angle=swiftshader --enable-unsafe-swiftshader --window-size=1280,860 \
    --disable-quic --no-first-run --disable-background-networking --disable-component-update --disable-sync";

pub fn check() -> Result<Report> {
    apt::provide(&["chromium"], &["chromium"])?;
    let godot = Godot::find()?;
    let library = Library::released(System::Web, false);
    let template = template::for_the_web()?;
    let page = godot.export(&project_with(&godot, &[library])?, System::Web, &template)?;
    let html = fs::read_to_string(&page)?
        .replace("</head>", concat!(include_str!("page.html"), "</head>"))
        .replace("\"args\":[]", &format!("\"args\":{FAST_PLAY:?}"));
    fs::write(&page, html)?;

    let picture = workspace::target().join("web.png");
    _ = fs::remove_file(&picture);
    let mut report = play(&page, &picture)?;
    report.check("the picture", picture.exists().then_some(()).context("the game sent none"));
    println!("The library has {} bytes with gzip", compressed_size(&library.build()?)?);
    Ok(report)
}

fn compressed_size(library: &Path) -> Result<usize> {
    let mut encoder = GzEncoder::new(Vec::new(), Compression::best());
    encoder.write_all(&fs::read(library)?)?;
    Ok(encoder.finish()?.len())
}

fn play(page: &Path, picture: &Path) -> Result<Report> {
    let server = Server::http("127.0.0.1:0").map_err(|error| anyhow!(error))?;
    let profile = tempfile::tempdir()?;
    let is_root = output_of(Command::new("id").arg("-u"))?.trim() == "0";
    let mut browser = Command::new("chromium")
        .args(CHROMIUM_FLAGS.split_whitespace())
        // Chromium does not start as root with its sandbox.
        .args(is_root.then_some("--no-sandbox"))
        .arg(format!("--user-data-dir={}", profile.path().display()))
        .arg(format!("http://{}/index.html", server.server_addr()))
        .stdout(Stdio::null())
        .stderr(Stdio::null())
        .spawn()?;
    let report = serve(&server, page, picture);
    browser.kill()?;
    browser.wait()?;
    report
}

/// Serves the exported game, and judges what its page sends back, until the game is done.
fn serve(server: &Server, page: &Path, picture: &Path) -> Result<Report> {
    let deadline = Instant::now() + TIME_LIMIT;
    let mut log = Log::of("the page");
    let mut is_over = false;
    while !is_over {
        let time_left = deadline.saturating_duration_since(Instant::now());
        let Some(mut request) = server.recv_timeout(time_left)? else { break };
        let mut body = Vec::new();
        request.as_reader().read_to_end(&mut body)?;
        let text = String::from_utf8_lossy(&body);
        let name = request.url().rsplit('/').next().unwrap_or_default();
        match name {
            "log" => text.lines().for_each(|line| log.read(line)),
            "crash" => log.fault(text.to_string()),
            "picture" => {
                fs::write(picture, &body)?;
                println!("The game's picture is in {}", picture.display());
            }
            _ => {
                let response = file_response(&page.with_file_name(name));
                request.respond(response)?;
                continue;
            }
        }
        is_over = name == "crash" || text == "DONE";
        request.respond(Response::empty(204))?;
    }
    Ok(log.close(true).report)
}

fn file_response(path: &Path) -> tiny_http::ResponseBox {
    // A browser refuses these kinds of file without their type.
    let kind = match path.extension().and_then(|extension| extension.to_str()) {
        Some("html") => "text/html",
        Some("js") => "text/javascript",
        Some("wasm") => "application/wasm",
        _ => "application/octet-stream",
    };
    match (File::open(path), Header::from_bytes("Content-Type", kind)) {
        (Ok(file), Ok(header)) => Response::from_file(file).with_header(header).boxed(),
        _ => Response::empty(404).boxed(),
    }
}
