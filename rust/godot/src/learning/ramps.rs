//! Finds the ramps that go with each kind of ground in some levels.

use std::collections::{BTreeMap, HashMap, HashSet};

use foothold_core::autotile::{Neighbours, UP};
use foothold_core::look::{LayerTile, Nature, Role};
use foothold_core::{Cell, TileKind};

use super::LevelAnalysis;
use super::fixtures::commonest;
use crate::catalog::ramp_search::{FoundRamp, RampSearch};
use crate::catalog::{RampSlots, Slot};

/// A tile for a ramp or for the ground under one.
pub(super) struct LearnedRamp {
    pub theme: usize,
    pub slot: Slot,
    pub tile: LayerTile,
}

/// Where one tile was painted.
#[derive(Default)]
struct Uses {
    /// For each use, the theme that is nearest.
    themes: Vec<usize>,
    /// The tiles that lay under it, with ground all around them.
    under: Vec<LayerTile>,
}

impl LevelAnalysis {
    /// A painted ramp goes with the ground that it was most often painted beside. The kinds that a
    /// ground then lacks are looked for in its TileSet.
    pub(super) fn find_ramps(&self) -> Vec<LearnedRamp> {
        let painted = self.painted_slopes();
        let mut chosen: Vec<Choice> = Vec::new();
        let mut unused: Vec<Choice> = Vec::new();
        for (layer, learned) in self.tiles.layers.iter().enumerate() {
            let Some(tiles) = learned.bind().get_tile_set() else { continue };
            let has_slopes = painted.keys().any(|tile| tile.layer == layer);
            if has_slopes || !self.grounds_in(layer).is_empty() {
                let mut search = RampSearch::new(&tiles, self.tiles.solid_layers[layer]);
                chosen.extend(self.painted_ramps(layer, &mut search, &painted));
                unused.extend(self.ramps_in_the_tile_set(layer, &mut search));
            }
        }
        chosen.extend(unused);
        let mut seen = HashSet::new();
        chosen.retain(|choice| seen.insert((choice.theme, choice.kind)));
        chosen.sort_by_key(|choice| (choice.theme, choice.kind as u8));
        let mut found = Vec::new();
        for Choice { theme, kind, tile, under } in chosen {
            let Some(slots) = RampSlots::of(kind) else { continue };
            found.push(LearnedRamp { theme, slot: slots.ramp, tile });
            found.extend(under.map(|tile| LearnedRamp { theme, slot: slots.under, tile }));
        }
        found
    }

    /// The uses of each tile that is no box.
    fn painted_slopes(&self) -> BTreeMap<LayerTile, Uses> {
        let facts = &self.tiles.facts;
        let mut painted: BTreeMap<LayerTile, Uses> = BTreeMap::new();
        for (index, level) in self.tiles.levels.iter().enumerate() {
            let slopes =
                level.cells.iter().filter(|(_, tile)| facts[*tile].nature == Nature::Irregular);
            let survey = &self.learned.surveys[index];
            let mut above: HashMap<(Cell, usize), LayerTile> = HashMap::new();
            for (cell, tile) in slopes {
                let key = facts[*tile].tile;
                painted
                    .entry(key)
                    .or_default()
                    .themes
                    .push(self.learned.theme_near(index, *cell).0);
                above.insert((*cell + Cell::new(0, 1), key.layer), key);
            }
            for (cell, tile) in level.cells.iter().filter(|_| !above.is_empty()) {
                let own = facts[*tile];
                let is_inside = [(0, 0), (-1, 0), (1, 0), (0, 1)]
                    .into_iter()
                    .all(|(x, y)| survey.role(*cell + Cell::new(x, y)) >= Role::Irregular);
                let is_ground =
                    matches!(own.nature, Nature::Solid | Nature::Scenery) && own.is_dense;
                if let Some(key) =
                    above.get(&(*cell, own.tile.layer)).filter(|_| is_inside && is_ground)
                {
                    painted.entry(*key).or_default().under.push(own.tile);
                }
            }
        }
        painted
    }

    /// The ramps that were painted into a layer, the commonest first.
    fn painted_ramps(
        &self,
        layer: usize,
        search: &mut RampSearch,
        painted: &BTreeMap<LayerTile, Uses>,
    ) -> Vec<Choice> {
        let mut own: Vec<_> = painted.iter().filter(|(tile, _)| tile.layer == layer).collect();
        own.sort_by_key(|(_, uses)| std::cmp::Reverse(uses.themes.len()));
        let choice = |(tile, uses): (&LayerTile, &Uses)| {
            let theme = commonest(uses.themes.clone())?;
            let shape = search.shape_of((*tile).into(), self.learned.themes[theme].ground.inset)?;
            let under = commonest(uses.under.clone()).filter(|_| shape.is_in_its_cell());
            (!search.has_a_back_wall((*tile).into())).then_some(Choice {
                theme,
                kind: shape.kinds[0],
                tile: *tile,
                under,
            })
        };
        own.into_iter().filter_map(choice).collect()
    }

    /// The themes whose ground is in a layer, each with its top tile.
    fn grounds_in(&self, layer: usize) -> Vec<(usize, LayerTile)> {
        let themes = self.learned.themes.iter().enumerate();
        let tops = themes.filter_map(|(index, theme)| Some((index, theme.ground.commonest(!UP)?)));
        tops.filter(|(_, top)| top.layer == layer).collect()
    }

    fn ramps_in_the_tile_set(&self, layer: usize, search: &mut RampSearch) -> Vec<Choice> {
        let grounds = self.grounds_in(layer);
        let sample = |(theme, top): &(usize, LayerTile)| {
            let ground = &self.learned.themes[*theme].ground;
            let fill = ground.commonest(Neighbours::MAX).filter(|fill| fill.layer == layer);
            search.sample((*top).into(), fill.unwrap_or(*top).into(), ground.inset)
        };
        let samples: Vec<_> = grounds.iter().map(sample).collect();
        let choice = |ramp: FoundRamp| Choice {
            theme: grounds[ramp.ground].0,
            kind: ramp.kind,
            tile: ramp.tile.in_layer(layer),
            under: ramp.under.map(|under| under.in_layer(layer)),
        };
        search.find(&samples).into_iter().map(choice).collect()
    }
}

/// The tiles that are taken for one kind of ramp.
struct Choice {
    theme: usize,
    kind: TileKind,
    tile: LayerTile,
    under: Option<LayerTile>,
}
