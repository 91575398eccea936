//! Draws the addon's default art. Sprites come from the text files in `art/`; tiles and backgrounds are computed.

mod backgrounds;
mod canvas;
mod fixtures;
mod ornaments;
mod sprites;
mod themes;
mod tile_set;
mod tiles;
mod timed;

use std::fs;

use anyhow::Result;
use sha2::{Digest, Sha256};

use crate::workspace;
use canvas::Canvas;
use themes::THEMES;

/// A file of the addon's `art` folder.
enum Piece {
    Picture(Canvas),
    Resource(String),
}

pub fn run() -> Result<()> {
    let folder = workspace::addon().join("art");
    fs::create_dir_all(&folder)?;
    let pieces = pieces()?;
    for (name, piece) in &pieces {
        match piece {
            Piece::Picture(canvas) => canvas.0.save(folder.join(name))?,
            Piece::Resource(text) => fs::write(folder.join(name), text)?,
        }
    }
    println!("Drew {} files in {}", pieces.len(), folder.display());
    Ok(())
}

fn pieces() -> Result<Vec<(String, Piece)>> {
    let mut pieces = vec![("tiles.tres".to_owned(), resource("tiles", &tile_set::text()))];
    for theme in THEMES {
        let pictures = [("tiles", tiles::atlas(theme)), ("timed", timed::sheet(theme))]
            .into_iter()
            .chain(backgrounds::layers(theme));
        pieces.extend(
            pictures.map(|(part, canvas)| {
                (format!("{}_{part}.png", theme.name), Piece::Picture(canvas))
            }),
        );
    }
    let computed =
        THEMES.iter().map(fixtures::spring_sprite).chain([fixtures::ladder_sprite(&THEMES[0])]);
    for sprite in sprites::read_all("sprites")?.into_iter().chain(computed) {
        pieces.push((format!("{}.png", sprite.name), Piece::Picture(sprite.sheet())));
        pieces.push((
            format!("{}.tres", sprite.name),
            resource(&sprite.name, &sprite.frames_resource()),
        ));
    }
    for prop in sprites::read_all("props")? {
        pieces.push((format!("{}.png", prop.name), Piece::Picture(prop.sheet())));
    }
    Ok(pieces)
}

/// With a uid that is the same in every release. Otherwise the editor makes one up, which an upgrade would take from the user's scenes.
fn resource(name: &str, text: &str) -> Piece {
    const DIGITS: &[u8; 34] = b"abcdefghijklmnopqrstuvwxy012345678";
    let number = Sha256::digest(format!("foothold/{name}.tres"))
        .iter()
        .take(8)
        .fold(0, |number, byte| number << 8 | u64::from(*byte))
        >> 1;
    let digits: Vec<char> =
        std::iter::successors(Some(number), |rest| (*rest >= 34).then_some(rest / 34))
            .map(|rest| DIGITS[(rest % 34) as usize].into())
            .collect();
    Piece::Resource(text.replacen(
        "format=3]",
        &format!("format=3 uid=\"uid://{}\"]", digits.iter().rev().collect::<String>()),
        1,
    ))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_shipped_art_is_what_its_sources_draw() -> Result<()> {
        for (name, piece) in pieces()? {
            let file = workspace::addon().join("art").join(&name);
            let is_current = match piece {
                Piece::Picture(canvas) => image::open(file)?.to_rgba8() == canvas.0,
                Piece::Resource(text) => fs::read_to_string(file)? == text,
            };
            assert!(is_current, "{name} is out of date: run `cargo xtask art`");
        }
        Ok(())
    }
}
