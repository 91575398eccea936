//! Turns what was learned into a catalog's entries.

use std::collections::BTreeMap;

use foothold_core::Cell;
use foothold_core::look::{Anchor, Motif, Role, Stamp, Survey};
use godot::classes::{AnimationPlayer, PhysicsBody2D, RayCast2D, TileMapLayer};
use godot::prelude::*;

use super::LevelAnalysis;
use super::instances::{own_values, scene_of};
use super::kinds::{ObjectKind, Purpose, footing};
use super::ramps::LearnedRamp;
use super::scan::{SceneObject, cell_of};
use crate::catalog::{EntryRef, FootholdCatalogEntry, MapResourceCatalog, RAMPS, Slot};
use crate::engine::{all_under, string_array, with_root};
use crate::scenes::measure::SceneMetrics;
use crate::scenes::wiring;

/// The most entries that one kind of thing gets for its differing instances.
const MOST_VARIANTS: usize = 8;

/// Instances with the same key share an entry.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
struct VariantKey {
    placement: i64,
    theme: Option<usize>,
    look: String,
}

/// How one thing was placed.
#[derive(Clone, Copy)]
struct Placed<'a> {
    thing: &'a SceneObject,
    level: usize,
    placement: i64,
    /// From where it would be put to where it was, downward in tiles.
    lowered: f32,
    theme: Option<usize>,
}

impl LevelAnalysis {
    pub fn catalog(&self) -> Gd<MapResourceCatalog> {
        let mut made = MapResourceCatalog::new_gd();
        let mut catalog = made.bind_mut();
        catalog.learned_layers = self.tiles.layers.iter().cloned().map(Some).collect();
        catalog.link_tile_set(self.scans[0].ground.get_tile_set());
        self.add_tiles(&mut catalog);
        self.add_player(&mut catalog);
        for kind in &self.kinds {
            self.add_kind(&mut catalog, kind);
        }
        catalog.switch_off_empty_slots();
        // Spikes that are scenes stand in the map's hazard cells.
        if !catalog.entries_of(Slot::Gimmick).is_empty() {
            let flags = catalog.get_switched_off();
            catalog.set_switched_off(flags & !Slot::Hazard.flag());
        }
        catalog.notes = GString::from(&self.notes().join("\n"));
        drop(catalog);
        made
    }

    /// One line for each thing that was learned.
    pub fn notes(&self) -> Vec<String> {
        let of_themes = self.learned.themes.iter().zip(&self.theme_names).map(|(theme, name)| {
            format!("Ground \"{name}\": {} tiles of floor, kinds of platform: {}, kinds of decoration: {}.", theme.surfaces[0], theme.platforms.len(), theme.ornaments.len())
        });
        let is_a_ramp = |slot| RAMPS.iter().any(|slots| slots.ramp == slot);
        let counts = [
            ("Kinds of hazard tile", self.learned.hazards.len()),
            ("Backdrops in tiles", self.learned.backdrops.len()),
            ("Ramp tiles", self.ramps.iter().filter(|ramp| is_a_ramp(ramp.slot)).count()),
            ("Tiles of ladders and springs", self.tiles.fixtures().len()),
        ];
        let counts = counts
            .into_iter()
            .filter(|(_, count)| *count > 0)
            .map(|(what, count)| format!("{what}: {count}."));
        let markers = self.tiles.markers.iter().map(|marker| {
            format!(
                "The tile \"{}\" ({}): {}.",
                marker.name,
                marker.cells.len(),
                marker.slot.name()
            )
        });
        let kinds = self.kinds.iter().map(|kind| {
            format!("{} ({}): {}.", kind.name, kind.members.len(), kind.purpose.name())
        });
        of_themes.chain(counts).chain(markers).chain(kinds).collect()
    }

    /// The tags of what belongs to some themes. What all of them share has none.
    fn tags_of(&self, belongs: impl Fn(usize) -> bool) -> PackedStringArray {
        let names: Vec<&String> = (0..self.theme_names.len())
            .filter(|theme| belongs(*theme))
            .map(|theme| &self.theme_names[theme])
            .collect();
        string_array(
            Some(names).filter(|names| names.len() < self.theme_names.len()).unwrap_or_default(),
        )
    }

    fn add_tiles(&self, catalog: &mut MapResourceCatalog) {
        let mut add = |slot: Slot,
                       name: &str,
                       motif: Motif,
                       weight: f64,
                       tags: PackedStringArray|
         -> EntryRef {
            let mut made = catalog.add(slot);
            made.set_name(name);
            let mut entry = made.bind_mut();
            entry.learned = GString::from(&motif.to_json());
            entry.weight = weight;
            entry.tags = tags;
            drop(entry);
            made
        };
        let themes = &self.learned.themes;
        let none = PackedStringArray::new;
        let has_platform_scenes =
            self.kinds.iter().any(|kind| kind.purpose == Purpose::Slot(Slot::Platform));
        for (index, (theme, name)) in themes.iter().zip(&self.theme_names).enumerate() {
            let share = |count: f64| {
                (count.max(1.0) / themes[0].surfaces[0].max(1.0) * 100.0).ceil() / 100.0
            };
            let own = || self.tags_of(|other| other == index);
            add(
                Slot::Ground,
                &format!("{name} ground"),
                Motif::Examples(theme.ground.clone()),
                share(theme.surfaces[0]),
                string_array([name]),
            );
            // A row of ground tiles serves as a platform only in a level that has no platform of
            // any kind.
            for (kind, cells) in
                theme.platforms.iter().filter(|_| !has_platform_scenes || theme.has_own_platforms)
            {
                add(
                    Slot::Platform,
                    &format!("{name} platform"),
                    Motif::Examples(kind.clone()),
                    *cells,
                    own(),
                );
            }
            for (stamp, density) in &theme.ornaments {
                let place = match stamp.footprint.anchor {
                    Anchor::Floor => "standing",
                    Anchor::Ceiling => "hanging",
                    Anchor::Sky(_) => "floating",
                };
                let [width, height] = stamp.footprint.size;
                add(
                    Slot::BackgroundDecoration,
                    &format!("{place}, {width} by {height}"),
                    Motif::Stamp(stamp.clone()),
                    1.0,
                    own(),
                )
                .bind_mut()
                .density = *density;
            }
        }
        for (kind, cells) in &self.learned.hazards {
            add(Slot::Hazard, "hazard", Motif::Examples(kind.clone()), *cells, none());
        }
        for (backdrop, level) in self
            .learned
            .backdrops
            .iter()
            .filter(|(_, level)| themes.iter().any(|theme| theme.level == *level))
        {
            add(
                Slot::Background,
                "backdrop",
                Motif::Backdrop(backdrop.clone()),
                1.0,
                self.tags_of(|theme| themes[theme].level == *level),
            );
        }
        for LearnedRamp { theme, slot, tile } in &self.ramps {
            let name = format!("{} {}", self.theme_names[*theme], slot.name().replace('_', " "));
            add(
                *slot,
                &name,
                Motif::Stamp(Stamp::single(*tile)),
                1.0,
                self.tags_of(|other| other == *theme),
            );
        }
        for (slot, tile) in self.tiles.fixtures() {
            add(
                slot,
                &slot.name().replace('_', " "),
                Motif::Stamp(Stamp::single(tile)),
                1.0,
                none(),
            );
        }
        for marker in &self.tiles.markers {
            add(
                marker.slot,
                &marker.name,
                Motif::Stamp(Stamp::single(marker.tile)),
                marker.cells.len() as f64,
                none(),
            );
        }
    }

    fn add_player(&self, catalog: &mut MapResourceCatalog) {
        let Some((scan, player)) =
            self.scans.iter().find_map(|scan| Some((scan, scan.player.clone()?)))
        else {
            return;
        };
        let node = player.upcast::<Node>();
        // A player that was built in place may hold the whole level.
        if with_root::<TileMapLayer>(&node).is_empty() && node != scan.level {
            let (scene, overrides) = scene_of(&node, None, scan);
            let mut entry = catalog.add(Slot::Player);
            entry.bind_mut().set_scene(scene);
            entry.bind_mut().overrides = overrides;
        }
    }

    fn add_kind(&self, catalog: &mut MapResourceCatalog, kind: &ObjectKind) {
        let Purpose::Slot(slot) = kind.purpose else { return };
        let members =
            kind.members.iter().map(|(level, index)| (*level, &self.scans[*level].things[*index]));
        let mut placed: Vec<Placed> =
            members.filter_map(|(level, thing)| self.place_of(thing, level, slot)).collect();
        // Maps have no place for spikes on a wall, so rotated instances are used only if there are
        // no upright ones.
        let is_upright = |placed: &Placed| {
            slot == Slot::Prop
                || placed
                    .thing
                    .node
                    .get("rotation")
                    .try_to::<f32>()
                    .is_ok_and(|angle| angle.abs() < 0.01)
        };
        if placed.iter().any(is_upright) {
            placed.retain(is_upright);
        }
        // If only a few instances seem to float, they stand on something that is not a tile, and
        // are left out.
        let floats = |placed: &Placed| placed.placement == FootholdCatalogEntry::PLACEMENT_SKY;
        if 2 * placed.iter().filter(|placed| floats(placed)).count() <= kind.members.len() {
            placed.retain(|placed| !floats(placed));
        }
        let mut variants: BTreeMap<VariantKey, Vec<Placed>> = BTreeMap::new();
        for placed in placed {
            let node = &placed.thing.node;
            let look = match slot {
                Slot::Prop => format!(
                    "{} {} {}",
                    node.get("z_index"),
                    node.get("flip_h"),
                    node.get("scale").try_to::<Vector2>().unwrap_or_default().sign()
                ),
                Slot::Goal | Slot::Ladder | Slot::Spring => String::new(),
                _ => own_values(node, placed.thing.tile_scene.clone())
                    .map(|(_, values)| values.to_string())
                    .unwrap_or_default(),
            };
            let row = if placed.placement == FootholdCatalogEntry::PLACEMENT_SKY {
                placed.lowered as i32 / 2
            } else {
                0
            };
            variants
                .entry(VariantKey {
                    placement: placed.placement,
                    theme: placed.theme,
                    look: format!("{look} {row}"),
                })
                .or_default()
                .push(placed);
        }
        let mut variants: Vec<Vec<Placed>> = variants.into_values().collect();
        variants.sort_by_key(|variant| std::cmp::Reverse(variant.len()));
        for mut variant in variants.into_iter().take(MOST_VARIANTS * self.theme_names.len()) {
            variant.sort_by(|a, b| a.lowered.total_cmp(&b.lowered));
            self.add_variant(catalog, kind, slot, variant[variant.len() / 2], variant.len() as f64);
        }
    }

    /// Adds one entry for `count` instances that are alike, of which `typical` is one.
    fn add_variant(
        &self,
        catalog: &mut MapResourceCatalog,
        kind: &ObjectKind,
        slot: Slot,
        typical: Placed,
        count: f64,
    ) {
        let Placed { thing, level, placement, lowered, theme } = typical;
        let scan = &self.scans[level];
        let node = &thing.node;
        // Only the moving body is taken. The platform's path may be drawn too, and Foothold's
        // platform follows another path.
        let part = moving_part(node).filter(|part| slot == Slot::MovingPlatform && part != node);
        let (scene, mut overrides) = match part {
            Some(part) => scene_of(&part, None, scan),
            None => scene_of(node, thing.tile_scene.clone(), scan),
        };
        if slot != Slot::Prop {
            overrides.remove("rotation");
        }
        let mut made = catalog.add(slot);
        made.set_name(&kind.name);
        let mut entry = made.bind_mut();
        entry.set_scene(scene);
        entry.overrides = overrides;
        entry.weight = count;
        entry.offset = Vector2::new(0.0, (lowered * scan.tile_size.y as f32 * 4.0).round() / 4.0);
        entry.wiring = wiring::of(node, node.get_parent().as_ref(), &scan.level, slot);
        if slot == Slot::WalkingEnemy && !looks_for_edges(node) {
            entry.habitat = FootholdCatalogEntry::HABITAT_PEN;
        }
        if slot == Slot::Prop {
            let [first, last] = self.learned.surveys[level].bounds;
            let surface = theme.map_or(f64::from(last.x - first.x + 1), |theme| {
                self.learned.themes[theme].surfaces
                    [usize::from(placement == FootholdCatalogEntry::PLACEMENT_CEILING)]
            });
            entry.placement = placement;
            entry.density = (count / surface.max(8.0)).min(1.0);
            entry.tags = self.tags_of(|other| theme.is_none_or(|theme| theme == other));
        }
    }

    /// None for a prop that nothing holds, and that is not in the sky either.
    fn place_of<'a>(&self, thing: &'a SceneObject, level: usize, slot: Slot) -> Option<Placed<'a>> {
        let survey = &self.learned.surveys[level];
        let is_drawn_in = matches!(slot, Slot::Prop | Slot::Goal | Slot::Checkpoint);
        let bounds = if slot == Slot::Prop { thing.art? } else { thing.bounds };
        let (theme, _) = self.learned.theme_near(level, cell_of(bounds.center()));
        let inset = self.learned.themes[theme].ground.inset;
        let stands =
            footing(bounds, survey).filter(|(sunk, _)| *sunk > -0.5).map(|(sunk, _)| sunk - inset);
        let on_the_floor = |lowered: f32| Placed {
            thing,
            level,
            placement: FootholdCatalogEntry::PLACEMENT_FLOOR,
            lowered,
            theme: None,
        };
        Some(match slot {
            Slot::Prop => match (stands, hook_of(bounds, survey)) {
                // One that reaches from a floor to a ceiling is held by the one that it is deeper in.
                (Some(lowered), hook) if hook.is_none_or(|gap| gap - inset > -lowered) => {
                    Placed { theme: Some(theme), ..on_the_floor(lowered) }
                }
                (_, Some(lowered)) => Placed {
                    placement: FootholdCatalogEntry::PLACEMENT_CEILING,
                    theme: Some(theme),
                    ..on_the_floor(lowered - inset)
                },
                _ if is_in_the_sky(bounds, survey) => Placed {
                    placement: FootholdCatalogEntry::PLACEMENT_SKY,
                    ..on_the_floor(bounds.end().y - survey.start.feet().y as f32)
                },
                _ => return None,
            },
            // It floats as high in its cell as it did in the level's.
            Slot::Collectible => {
                on_the_floor((bounds.end().y - bounds.center().y.floor() - 1.0).clamp(-0.5, 0.0))
            }
            // Its shapes must stay within the cells that were proven as a hazard.
            Slot::Gimmick => on_the_floor(
                stands.unwrap_or(0.0).max(thing.bounds.size.y - thing.bounds.size.y.ceil()),
            ),
            _ if is_drawn_in || (slot == Slot::WalkingEnemy && thing.metrics.bodies.is_none()) => {
                on_the_floor(stands.unwrap_or(0.0))
            }
            _ => on_the_floor(0.0),
        })
    }
}

/// How far a box's top is below the ceiling that it hangs from, in tiles.
fn hook_of(bounds: Rect2, survey: &Survey) -> Option<f32> {
    let x = bounds.center().x.floor() as i32;
    let top = bounds.position.y;
    let is_an_underside = |y: &i32| {
        survey.role(Cell::new(x, y - 1)).is_floor() && survey.role(Cell::new(x, *y)) == Role::Air
    };
    let row = ((top - 0.3).ceil() as i32..=(top + 0.9).floor() as i32).find(is_an_underside)?;
    (bounds.end().y > row as f32).then_some(top - row as f32)
}

fn is_in_the_sky(bounds: Rect2, survey: &Survey) -> bool {
    let Cell { x, y } = cell_of(bounds.center());
    footing(bounds, survey).is_none_or(|(sunk, _)| sunk < -2.0)
        && (survey.bounds[0].y..=y).all(|y| survey.role(Cell::new(x, y)) == Role::Air)
}

/// A platform's body, if that holds its look and needs no script.
fn moving_part(platform: &Gd<Node>) -> Option<Gd<Node>> {
    let body = with_root::<PhysicsBody2D>(platform).into_iter().next()?;
    let metrics = SceneMetrics::of(&body.clone().upcast());
    (metrics.art.is_some() && !metrics.has_script && all_under::<AnimationPlayer>(&body).is_empty())
        .then(|| body.upcast())
}

/// An enemy with no ray that points down turns only at walls.
fn looks_for_edges(enemy: &Gd<Node>) -> bool {
    let points_down = |ray: &Gd<RayCast2D>| {
        let direction = ray.get_transform().basis_xform(ray.get_target_position());
        direction.y > direction.x.abs() / 2.0
    };
    enemy.is_class("FootholdEnemy") || all_under::<RayCast2D>(enemy).iter().any(points_down)
}
