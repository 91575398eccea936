//! Reads sprites that are drawn as text, one letter of `art/palette.txt` a pixel.
//!
//! A file holds animations, with blank lines between them. Each has a line with its name and its frames
//! a second, and then its frames side by side. Every frame gets a dark outline.

use std::collections::BTreeMap;
use std::fmt::Write;
use std::fs;

use anyhow::{Context, Result, ensure};

use super::canvas::{Canvas, Colour};
use crate::workspace;

const OUTLINE: Colour = 0x1b1426;

pub struct Sprite {
    pub name: String,
    pub animations: Vec<Animation>,
}

pub struct Animation {
    pub name: String,
    pub speed: u32,
    pub frames: Vec<Canvas>,
}

/// The sprites in a folder of `art/`, by name.
pub fn read_all(folder: &str) -> Result<Vec<Sprite>> {
    let art = workspace::root().join("art");
    let mut palette = BTreeMap::new();
    for line in fs::read_to_string(art.join("palette.txt"))?.lines() {
        let (letter, colour) =
            line.split_once(' ').context("a palette line is a letter and a colour")?;
        palette.insert(letter.parse::<char>()?, Colour::from_str_radix(colour, 16)?);
    }
    let read = |file: std::path::PathBuf| {
        let text = fs::read_to_string(&file)?;
        let animations =
            text.split("\n\n").map(|block| animation(block, &palette)).collect::<Result<_>>();
        let name = file.file_stem().unwrap_or_default().to_string_lossy().into_owned();
        Ok(Sprite { name, animations: animations.with_context(|| file.display().to_string())? })
    };
    workspace::files_in(&art.join(folder))?.into_iter().map(read).collect()
}

fn animation(block: &str, palette: &BTreeMap<char, Colour>) -> Result<Animation> {
    let (header, rows) = block.split_once('\n').context("an animation has no rows")?;
    let (name, speed) =
        header.split_once(' ').context("an animation begins with its name and speed")?;
    let rows: Vec<Vec<&str>> = rows.lines().map(|row| row.split(' ').collect()).collect();
    let width = rows[0][0].len();
    let mut frames = vec![Canvas::new(width as i32, rows.len() as i32); rows[0].len()];
    for (row, y) in rows.iter().zip(0..) {
        let is_even = row.len() == frames.len() && row.iter().all(|part| part.len() == width);
        ensure!(is_even, "row {} of {name} differs in width from the first", y + 1);
        for (frame, part) in frames.iter_mut().zip(row) {
            for (letter, x) in part.chars().zip(0..).filter(|(letter, _)| *letter != '.') {
                frame.put(
                    x,
                    y,
                    *palette
                        .get(&letter)
                        .with_context(|| format!("{letter:?} is not in the palette"))?,
                );
            }
        }
    }
    let frames = frames.iter().map(|frame| frame.outlined(OUTLINE)).collect();
    Ok(Animation { name: name.to_owned(), speed: speed.parse()?, frames })
}

impl Sprite {
    fn frames(&self) -> impl Iterator<Item = &Canvas> {
        self.animations.iter().flat_map(|animation| &animation.frames)
    }

    fn frame_size(&self) -> [i32; 2] {
        let first = &self.animations[0].frames[0];
        [first.width(), first.height()]
    }

    /// Every frame, in one row.
    pub fn sheet(&self) -> Canvas {
        let [width, height] = self.frame_size();
        let mut sheet = Canvas::new(width * self.frames().count() as i32, height);
        self.frames().zip(0..).for_each(|(frame, index)| sheet.stamp(frame, index * width, 0));
        sheet
    }

    /// The SpriteFrames that cut up the sheet.
    pub fn frames_resource(&self) -> String {
        let [width, height] = self.frame_size();
        let mut text = format!(
            "[gd_resource type=\"SpriteFrames\" format=3]\n\n\
             [ext_resource type=\"Texture2D\" path=\"{}.png\" id=\"sheet\"]\n",
            self.name
        );
        let mut index = 0;
        let mut listed = Vec::new();
        for Animation { name, speed, frames } in &self.animations {
            let mut uses = Vec::new();
            for _ in frames {
                _ = write!(
                    text,
                    "\n[sub_resource type=\"AtlasTexture\" id=\"frame{index}\"]\n\
                     atlas = ExtResource(\"sheet\")\nregion = Rect2({}, 0, {width}, {height})\nfilter_clip = true\n",
                    index * width
                );
                uses.push(format!(
                    r#"{{"duration": 1.0, "texture": SubResource("frame{index}")}}"#
                ));
                index += 1;
            }
            let uses = uses.join(", ");
            listed.push(format!(
                r#"{{"frames": [{uses}], "loop": true, "name": &"{name}", "speed": {speed}.0}}"#
            ));
        }
        format!("{text}\n[resource]\nanimations = [{}]\n", listed.join(",\n"))
    }
}
