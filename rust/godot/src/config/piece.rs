use std::cell::RefCell;

use foothold_core::Piece;
use foothold_core::check::tracing::stand_in_for;
use foothold_core::{Cell, TileKind};
use godot::classes::FileAccess;
use godot::prelude::*;

use crate::checker::error::CheckError;
use crate::checker::placing::Placed;
use crate::checker::reading::{Options, read};
use crate::engine::{has_a_file, notifying_setters, with_root};
use crate::scenes::roles::HARMLESS;

/// Why a piece can't be read.
#[derive(Clone, Debug, PartialEq, thiserror::Error)]
pub enum PieceError {
    #[error(transparent)]
    Check(#[from] CheckError),
    #[error("it is empty: give it a scene or a text")]
    Empty,
    #[error("its scene uses the piece itself: take the generator out of it")]
    Recursive,
    #[error("its scene is empty: save one with tiles in it")]
    EmptyScene,
    #[error("its scene has no node named {name}: add a Marker2D with that name, on the floor")]
    NoMarker { name: &'static str },
    #[error(
        "{description}, and a piece is only tiles and markers: take it out, or put it in the group \"{HARMLESS}\""
    )]
    UnreadNode { description: String },
    #[error("nothing in its scene has collision: draw it with tiles that have a physics layer")]
    NoCollision,
    #[error(
        "the tile in ({x}, {y}) has a partial shape: draw the piece with whole tiles, and with ramps of 45° or of 1 in 2"
    )]
    PartialTile { x: i32, y: i32 },
}

/// Changes when a scene is edited or saved: its state's id, and its file's modification time.
type SceneVersion = (Option<InstanceId>, u64);
type Rows = Result<Vec<String>, PieceError>;

/// A stretch of level that you drew. Add it to a `MapGenerationConfig`'s `pieces`.
///
/// It is proven for the jump in use, and left out with a warning if it fails. It is built from the
/// stage's own tiles.
#[derive(GodotClass)]
#[class(tool, init, base = Resource)]
pub struct FootholdPiece {
    /// Its name among a map's beats, and in warnings. Empty is the name of its scene or file.
    #[export]
    #[var(set)]
    piece_name: GString,
    /// TileMapLayers or static bodies, which are read by their collision, with nodes named Entry
    /// and Exit.
    #[export]
    #[var(set)]
    scene: Option<Gd<PackedScene>>,
    /// The text form, for a piece without a scene. `S` marks the entry and `G` the exit.
    #[export]
    #[var(set, hint = MULTILINE_TEXT, hint_string = "monospace,no_wrap")]
    text: GString,
    /// Its share among the beats, whose weights are about 1 to 8.
    #[export(range = (0.0, 100.0, 0.1))]
    #[var(set)]
    #[init(val = Piece::DEFAULT_WEIGHT)]
    weight: f64,
    /// The column that it begins in, once a stage, or in a tower the rows below it. -1 leaves it to
    /// `weight`.
    #[export(range = (-1.0, 30000.0, 1.0, hide_slider))]
    #[var(set)]
    #[init(val = -1)]
    place_tiles: i64,
    /// The result of reading the scene, kept until the scene changes.
    read: RefCell<Option<(SceneVersion, Rows)>>,
    base: Base<Resource>,
}

notifying_setters!(FootholdPiece {
    set_piece_name => piece_name: GString,
    set_scene => scene: Option<Gd<PackedScene>>,
    set_text => text: GString,
    set_weight => weight: f64,
    set_place_tiles => place_tiles: i64,
});

#[godot_api(secondary)]
impl FootholdPiece {
    /// The piece in the text form, as it is read. It is empty if the scene can't be read.
    #[func]
    fn to_text(&self) -> String {
        self.rows().unwrap_or_default().join("\n")
    }
}

impl FootholdPiece {
    /// `index` is its place among a config's pieces.
    pub fn to_core(&self, index: usize) -> Piece {
        let files = self
            .scene
            .iter()
            .map(|scene| scene.clone().upcast())
            .chain([self.to_gd().upcast::<Resource>()]);
        let stems = files
            .filter(|file| has_a_file(file))
            .map(|file| file.get_path().get_file().get_basename());
        let name =
            std::iter::once(self.piece_name.clone()).chain(stems).find(|name| !name.is_empty());
        let rows = self.rows();
        Piece {
            name: name.map_or_else(|| format!("pieces[{index}]"), |name| name.to_string()),
            unreadable: rows.as_ref().err().map(ToString::to_string),
            rows: rows.unwrap_or_default(),
            weight: self.weight,
            place_tiles: (self.place_tiles != -1).then_some(self.place_tiles),
        }
    }

    fn rows(&self) -> Rows {
        let Some(scene) = &self.scene else {
            let rows: Vec<String> = self.text.to_string().lines().map(str::to_owned).collect();
            return if rows.is_empty() { Err(PieceError::Empty) } else { Ok(rows) };
        };
        let saved_at =
            if has_a_file(scene) { FileAccess::get_modified_time(&scene.get_path()) } else { 0 };
        let stamp = (scene.get_state().map(|state| state.instance_id()), saved_at);
        let known = self.read.take().filter(|(known, _)| *known == stamp);
        // The scene may hold the config that holds this piece. Reading it would then come back
        // here, and finds this error in place of recursing.
        self.read.replace(Some((stamp, Err(PieceError::Recursive))));
        let rows = known.map_or_else(|| rows_of(scene), |(_, rows)| rows);
        self.read.replace(Some((stamp, rows.clone())));
        rows
    }
}

fn rows_of(scene: &Gd<PackedScene>) -> Rows {
    let root = scene
        .can_instantiate()
        .then(|| scene.instantiate())
        .flatten()
        .ok_or(PieceError::EmptyScene)?;
    let rows = read_rows(&root);
    root.free();
    rows
}

fn read_rows(root: &Gd<Node>) -> Rows {
    let nodes = with_root::<Node2D>(root);
    let [start, goal] = ["Entry", "Exit"].map(|name| {
        let named =
            nodes.iter().find(|node| node.get_name().to_string().eq_ignore_ascii_case(name));
        named.cloned().ok_or(PieceError::NoMarker { name })
    });
    let reading =
        read(root, &Options { start: Some(start?), goal: Some(goal?), ..Options::default() })?;
    if let Some(unread) = reading.unread.first() {
        return Err(PieceError::UnreadNode { description: unread.description.to_string() });
    }
    if reading.shapes.bounds().is_none() {
        return Err(PieceError::NoCollision);
    }
    let Placed { mut level, frame, .. } = reading.to_level()?;
    let irregular = level.grid.filled_cells().filter(|(_, kind)| *kind == TileKind::Irregular);
    for cell in irregular.map(|(cell, _)| cell).collect::<Vec<_>>() {
        let Cell { x, y } = frame.name_of(cell);
        let kind = stand_in_for(level.grid.parts_at(cell.x, cell.y));
        level.grid.put(cell.x, cell.y, kind.ok_or(PieceError::PartialTile { x, y })?);
    }
    level.start = foothold_core::check::landing_from(&level, level.start);
    // The raster has air around what was drawn.
    let text = level.to_text();
    let rows: Vec<&str> = text.lines().skip_while(|row| row.trim_matches('.').is_empty()).collect();
    let left = rows.iter().filter_map(|row| row.find(|symbol| symbol != '.')).min().unwrap_or(0);
    let right = rows.iter().filter_map(|row| row.rfind(|symbol| symbol != '.')).max().unwrap_or(0);
    Ok(rows.into_iter().map(|row| row[left..=right].to_owned()).collect())
}
