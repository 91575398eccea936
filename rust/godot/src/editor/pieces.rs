//! Saves a part of a map as a piece or a room layout, and lets later maps use it.

use foothold_core::dungeon::Dungeon;
use foothold_core::edits::Edit;
use foothold_core::{Piece, Warning};
use godot::prelude::*;

use super::error::DockError;
use super::session::Session;
use super::undo::UndoStep;
use super::widgets::Widgets;
use crate::background::own_generator;
use crate::config::FootholdPiece;
use crate::dungeon::{FootholdDungeon, FootholdRoomLayout};
use crate::files::save_resource;
use crate::generator::{GenerateError, MapGenerator};
use crate::units::area_rect;

pub const RESOURCES: &[&str] = &["*.tres ; Resource"];

/// The locked sections as a piece that holds for the session's settings.
pub fn piece_of(session: &Session) -> Result<Gd<Resource>, DockError> {
    let (locks, request) =
        session.locks().zip(session.request.as_ref()).ok_or(DockError::NoSections)?;
    if locks.map.climbs {
        return Err(DockError::PieceOfATower);
    } else if locks.sections.windows(2).any(|pair| pair[1] != pair[0] + 1) {
        return Err(DockError::SectionsApart);
    }
    let sections = || locks.sections.iter().map(|index| locks.map.sections[*index as usize]);
    let first = sections().map(|section| section.x).min().unwrap_or(0);
    let width: i32 = sections().map(|section| section.width).sum();
    let rows = locks.map.piece_rows(first..first + width).ok_or(DockError::NoWayIntoThePiece)?;

    let supplies = request.stock.as_ref().map_err(GenerateError::clone)?;
    let mut config = supplies.limit(request.config.clone());
    config.base.pieces = vec![Piece { rows: rows.clone(), ..Piece::default() }];
    for warning in own_generator().review(&config, &request.profile, &supplies.stock)? {
        if let Warning::PieceLeftOut { fault, .. } = warning {
            return Err(DockError::UnsoundPiece(fault));
        }
    }
    let mut piece = FootholdPiece::new_gd();
    piece.set("text", &rows.join("\n").to_variant());
    Ok(piece.upcast())
}

/// A room as a layout that holds for the node's settings.
pub fn layout_of(
    node: &Gd<FootholdDungeon>,
    room: (&Dungeon, usize),
    edits: &[Edit],
) -> Result<Gd<Resource>, DockError> {
    let request = node.bind().request()?;
    let drawn = own_generator().layout_of_room(room, edits, &request.config, &request.profile)?;
    let mut layout = FootholdRoomLayout::new_gd();
    layout.set("text", &drawn.rows.join("\n").to_variant());
    let obstacles: Array<Rect2i> = drawn.obstacles.into_iter().map(area_rect).collect();
    layout.set("obstacles", &obstacles.to_variant());
    Ok(layout.upcast())
}

pub fn save_piece(
    widgets: &Widgets,
    generator: &Gd<MapGenerator>,
    piece: Gd<Resource>,
    path: &str,
) -> Result<String, DockError> {
    let config = generator.bind().get_config().ok_or(DockError::NoMapYet)?;
    save_into::<FootholdPiece>(
        widgets,
        generator.clone().upcast(),
        (config.upcast(), "pieces"),
        piece,
        path,
    )
}

pub fn save_layout(
    widgets: &Widgets,
    node: &Gd<FootholdDungeon>,
    layout: Gd<Resource>,
    path: &str,
) -> Result<String, DockError> {
    let list = (node.clone().upcast(), "layouts");
    save_into::<FootholdRoomLayout>(widgets, node.clone().upcast(), list, layout, path)
}

/// Saves a resource, and adds it to a list as one undo step. It takes the place of one that had its file.
fn save_into<T: Inherits<Resource>>(
    widgets: &Widgets,
    node: Gd<Node>,
    (owner, property): (Gd<Object>, &str),
    mut resource: Gd<Resource>,
    path: &str,
) -> Result<String, DockError> {
    save_resource(&resource, path)?;
    let before = owner.get(property).try_to::<Array<Option<Gd<T>>>>().unwrap_or_default();
    let is_another = |entry: &Option<Gd<T>>| {
        entry.as_ref().is_none_or(|entry| entry.upcast_ref::<Resource>().get_path() != path)
    };
    let mut list: Array<Option<Gd<T>>> = before.iter_shared().filter(is_another).collect();
    resource.take_over_path(path);
    list.extend([resource.try_cast::<T>().ok()]);
    if let Some(mut step) = UndoStep::begin(widgets, "Add to the Settings", &node, false) {
        step.set(&owner, property, list.to_variant()).commit();
    }
    Ok(format!("Saved {path}, and added it to {property}"))
}
