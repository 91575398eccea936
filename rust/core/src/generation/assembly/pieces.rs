//! Proves hand-made pieces for the jump in use.

use std::ops::Range;

use crate::check::check_for;
use crate::generation::fitting::StageSpec;
use crate::generation::layout::compose;
use crate::generation::sketch::{Contents, ProvenBeat, ProvenPiece, Sketch, sketch_of};
use crate::level::Level;
use crate::proof::Character;
use crate::released::Piece;
use crate::settings::{Drawing, Feature, OwnBeat, StageConfig};
use crate::terrain::{Cell, TileKind};
use crate::text::TextError;
use crate::warning::{PieceFault, Warning};

/// The most columns and rows of a piece.
const LARGEST: [i32; 2] = [256, 64];
/// The most rows over which the pieces with a fixed place may carry the ground, so that the map stays within its limit.
const PLACED_ROWS: i32 = 128;

/// Where pieces can lie along a map.
pub(crate) struct PieceRoom {
    pub tiles: Range<i32>,
    /// The tiles that come before what was drawn, and that its `place_tiles` does not count.
    pub lip: i32,
}

/// Adds the config's pieces to a map that runs from left to right.
pub(crate) fn add_on_the_ground(spec: &mut StageSpec) {
    let room = PieceRoom { tiles: compose::course(spec), lip: spec.reach.lip };
    add(spec, &room, |_, piece| Ok(piece));
    add_own_beats(spec);
}

/// Adds the style's own beats, with those of their drawings that pass. One that has none gets a warning.
fn add_own_beats(spec: &mut StageSpec) {
    for beat @ OwnBeat { name, drawings, .. } in &spec.config.style.own_beats {
        let weight = weight_of(beat, &spec.config);
        let mut proven = Vec::new();
        let mut first_fault = None;
        for drawing in drawings.iter().filter(|_| weight > 0.0) {
            spec.reach.prover.stop_if_cancelled();
            match prove(spec, &piece_of(beat, drawing)) {
                Ok(piece) => proven.push((drawing.difficulty, piece)),
                Err(fault) => _ = first_fault.get_or_insert(fault),
            }
        }
        if !proven.is_empty() {
            spec.own_beats.push(ProvenBeat { weight, drawings: proven });
        } else if let Some(fault) = first_fault {
            spec.warnings.push(Warning::BeatLeftOut { name: name.clone(), fault });
        }
    }
}

/// A tower has no motifs, so each of the style's own beats is a piece there, in the drawing that suits the difficulty best.
pub(crate) fn add_own_beats_as_pieces(spec: &mut StageSpec) {
    let config = &mut spec.config;
    let miss = |drawing: &Drawing| (drawing.difficulty - config.difficulty).abs();
    let as_a_piece = |beat: &OwnBeat| {
        let drawing = beat.drawings.iter().min_by(|a, b| miss(a).total_cmp(&miss(b)))?;
        Some(Piece { weight: weight_of(beat, config), ..piece_of(beat, drawing) })
    };
    let pieces: Vec<Piece> = config.style.own_beats.iter().filter_map(as_a_piece).collect();
    config.base.pieces.extend(pieces);
}

/// The config's weight for it goes over its own.
fn weight_of(beat: &OwnBeat, config: &StageConfig) -> f64 {
    config.beat_weights.get(&beat.name).copied().unwrap_or(beat.weight)
}

fn piece_of(beat: &OwnBeat, Drawing { rows, unreadable, .. }: &Drawing) -> Piece {
    Piece {
        name: beat.name.clone(),
        rows: rows.clone(),
        unreadable: unreadable.clone(),
        ..Piece::default()
    }
}

/// Adds the pieces that pass, and a warning for each of the others.
/// `reshape` gets each with a lip on both sides, and gives it the form in which the map takes it.
pub(crate) fn add(
    spec: &mut StageSpec,
    room: &PieceRoom,
    reshape: impl Fn(&StageSpec, ProvenPiece) -> Result<ProvenPiece, PieceFault>,
) {
    let is_used = |piece: &&Piece| piece.weight > 0.0 || piece.place_tiles.is_some();
    for piece in spec.config.pieces.iter().filter(is_used) {
        let reshaped = prove(spec, piece).and_then(|proven| reshape(spec, proven));
        match reshaped.and_then(|proven| place(proven, piece.place_tiles, room, &spec.pieces)) {
            Ok(proven) => spec.pieces.push(proven),
            Err(fault) => {
                spec.warnings.push(Warning::PieceLeftOut { name: piece.name.clone(), fault })
            }
        }
    }
}

fn prove(spec: &StageSpec, piece: &Piece) -> Result<ProvenPiece, PieceFault> {
    let level = read(spec, piece)?;
    let reach = &spec.reach;
    let without_a_view = Character::new(&reach.character.movement);
    let report =
        check_for(&reach.prover, level.clone(), &without_a_view).map_err(PieceFault::Unchecked)?;
    if let Some((cell, reason)) = report.base.dead_end {
        return Err(PieceFault::Unfinishable { cell, reason });
    }
    let findings =
        reach.prove(&level).map_or_else(|findings| findings, |proof| proof.unfair_places(&level));
    if let Some(finding) = findings.first() {
        return Err(PieceFault::Breach(*finding));
    }

    let whole = (Cell::new(0, 0), [level.grid.width(), level.grid.height()]);
    let zero_row = level.start.y + 1;
    let mut sketch = Sketch::level(reach.lip);
    let drawn = sketch_of(&level, whole, zero_row);
    sketch.append(&drawn);
    let sketch = sketch.floor(reach.lip, level.start.y - level.goal.y);
    if !reach.holds_with(&sketch, reach.character.skills) {
        return Err(PieceFault::ClosedAtTheSides);
    }
    let mut contents = Contents::within(&level, whole, Cell::new(-reach.lip, zero_row));
    if spec.config.spawn_count() == 0 || spec.stock.enemies.is_empty() {
        contents.spawns.clear();
    }
    contents.collectibles.retain(|_| spec.stock.has(Feature::Collectibles));
    contents.checkpoints.retain(|_| spec.stock.has(Feature::Checkpoints));
    Ok(ProvenPiece {
        name: piece.name.clone(),
        weight: piece.weight,
        place: None,
        length: sketch.width(),
        sketch,
        contents,
    })
}

fn read(spec: &StageSpec, piece: &Piece) -> Result<Level, PieceFault> {
    if let Some(reason) = &piece.unreadable {
        return Err(PieceFault::Unreadable(reason.clone()));
    }
    let level = Level::parse(&piece.rows.join("\n"), "").map_err(|mut error| {
        if let TextError::NotExactlyOne { symbol, purpose, .. } = &mut error {
            *purpose = match symbol {
                'S' => "entry",
                'G' => "exit",
                _ => purpose,
            };
        }
        PieceFault::Text(error)
    })?;
    let has = |test: fn(TileKind) -> bool| level.grid.filled_cells().any(|(_, kind)| test(kind));
    let size = [level.grid.width(), level.grid.height()];
    let is_missing = |(_, kind): &(Cell, TileKind)| spec.config.missing_kinds.contains(kind);
    if size[0] > LARGEST[0] || size[1] > LARGEST[1] {
        Err(PieceFault::TooLarge { size, largest: LARGEST })
    } else if level.goal.x <= level.start.x {
        Err(PieceFault::Backward)
    } else if level.boss.is_some() {
        Err(PieceFault::HasBoss)
    } else if has(|kind| kind == TileKind::Platform) && !spec.stock.has(Feature::Platforms) {
        Err(PieceFault::NeedsPlatforms)
    } else if has(TileKind::hurts) && !spec.stock.has(Feature::Spikes) {
        Err(PieceFault::NeedsSpikes)
    } else if let Some((cell, kind)) = level.grid.filled_cells().find(is_missing) {
        Err(PieceFault::NeedsKind { symbol: kind.symbol(), cell })
    } else {
        Ok(level)
    }
}

/// Checks that a piece has room, and gives it its place if it asks for one.
fn place(
    mut piece: ProvenPiece,
    place: Option<i64>,
    room: &PieceRoom,
    others: &[ProvenPiece],
) -> Result<ProvenPiece, PieceFault> {
    let first = room.tiles.start + room.lip;
    let last = room.tiles.end + room.lip - piece.length;
    if last < first {
        return Err(PieceFault::TooLong { missing: first - last });
    }
    let Some(place) = place else { return Ok(piece) };
    if !(i64::from(first)..=i64::from(last)).contains(&place) {
        return Err(PieceFault::NearAnEnd { place, first, last });
    }
    let x = place as i32 - room.lip;
    let overlaps = |other: &&ProvenPiece| {
        other.place.is_some_and(|at| at < x + piece.length && x < at + other.length)
    };
    if let Some(other) = others.iter().find(overlaps) {
        return Err(PieceFault::Overlaps { other: other.name.clone() });
    }
    piece.place = Some(x);
    match rows_carried(others.iter().chain([&piece])) {
        rows if rows > PLACED_ROWS => Err(PieceFault::TooSteep { rows, most: PLACED_ROWS }),
        _ => Ok(piece),
    }
}

/// The rows between the highest and the lowest ground that the placed ones lead to, one after another.
fn rows_carried<'a>(pieces: impl Iterator<Item = &'a ProvenPiece>) -> i32 {
    let mut rises: Vec<(i32, i32)> =
        pieces.filter_map(|piece| Some((piece.place?, piece.sketch.exit_height()))).collect();
    rises.sort_unstable();
    let mut height = 0;
    let mut lowest = 0;
    let mut highest = 0;
    for (_, rise) in rises {
        height += rise;
        lowest = lowest.min(height);
        highest = highest.max(height);
    }
    highest - lowest
}
