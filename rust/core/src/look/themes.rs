//! Learns a theme for each kind of ground in some levels.

use std::collections::{BTreeMap, BTreeSet};

use super::examples::{Examples, Sighting, Spot};
use super::kinds::Kinds;
use super::ornaments::{self, Anchor, Stamp};
use super::study::{Seen, Study};
use super::survey::{ABOVE, BELOW, Role, Survey, TO_THE_LEFT, TO_THE_RIGHT};
use super::{Backdrop, LayerTile, Nature, PaintedLevel, Terrain, TileFacts};
use crate::autotile::{DOWN, LEFT, Neighbours, RIGHT, SIDES, UP};
use crate::terrain::Cell;

/// A kind of ground is a theme if it has this many cells of floor, or this share of the commonest kind's.
const LEAST_FLOOR: (f64, f64) = (8.0, 0.5);
/// Crates and pillars have shorter tops than this, in the mean.
const LEAST_RUN: f64 = 3.5;

/// All that goes with one kind of ground.
pub struct Theme {
    /// How it is tiled.
    pub ground: Examples,
    /// The index of its terrain.
    pub terrain: Option<usize>,
    /// Its cells of floor, and of ceiling, that the player could get to.
    pub surfaces: [f64; 2],
    /// Each kind of platform, with its number of cells. With none in the level, it is a row of the ground.
    pub platforms: Vec<(Examples, f64)>,
    /// Whether those are more than a row of the ground.
    pub has_own_platforms: bool,
    /// Each with its density.
    pub ornaments: Vec<(Stamp, f64)>,
    /// The index of the level that has most of it.
    pub level: usize,
}

/// What some levels show.
pub struct Learned {
    /// The commonest first. There is at least one.
    pub themes: Vec<Theme>,
    /// Each kind of hazard, with its number of cells.
    pub hazards: Vec<(Examples, f64)>,
    /// Each with the index of its level. Their cells count from the start.
    pub backdrops: Vec<(Backdrop, usize)>,
    /// One for each level.
    pub surveys: Vec<Survey>,
    /// For each level, the tops of the themes' ground with their themes, sorted.
    tops: Vec<Vec<(Cell, usize)>>,
}

impl Learned {
    /// The theme whose ground is nearest to a cell of a level, and how far that is.
    pub fn theme_near(&self, level: usize, cell: Cell) -> (usize, i32) {
        const LOOKED_AT: usize = 64;
        let tops = &self.tops[level];
        let middle = tops.partition_point(|(top, _)| top.x < cell.x);
        let near = &tops[middle.saturating_sub(LOOKED_AT)..(middle + LOOKED_AT).min(tops.len())];
        let distances = near
            .iter()
            .map(|(top, theme)| ((top.x - cell.x).abs() + (top.y - cell.y).abs(), *theme));
        distances.min().map_or((0, i32::MAX), |(distance, theme)| (theme, distance))
    }
}

/// Gives the index of the first level that has no ground, if one has none.
pub fn learn(
    levels: &[PaintedLevel],
    facts: &[TileFacts],
    terrains: &[Terrain],
) -> Result<Learned, usize> {
    let surveys =
        levels.iter().enumerate().map(|(index, level)| Survey::of(level, facts).ok_or(index));
    let surveys: Vec<Survey> = surveys.collect::<Result<_, _>>()?;
    let mut study = Study::new(facts);
    let mut backdrops = Vec::new();
    let mut stamps = Vec::new();
    for (level, survey) in surveys.iter().enumerate() {
        let scenery = levels[level]
            .cells
            .iter()
            .map(|(_, tile)| &facts[*tile])
            .filter(|facts| facts.nature == Nature::Scenery);
        let layers: BTreeSet<usize> = scenery.map(|facts| facts.tile.layer).collect();
        let found: Vec<Backdrop> = layers
            .into_iter()
            .filter_map(|layer| Backdrop::in_layer(survey, facts, layer))
            .collect();
        let behind: BTreeSet<LayerTile> =
            found.iter().flat_map(|backdrop| &backdrop.palette).copied().collect();
        study.read(level, survey, &behind);
        let ornaments = ornaments::find(survey, facts, |facts| behind.contains(&facts.tile));
        stamps.extend(ornaments.into_iter().map(|(stamp, holder)| (level, stamp, holder)));
        backdrops.extend(found.into_iter().map(|backdrop| (backdrop, level)));
    }
    // A level of one-way platforms alone has nothing else to make ground of.
    if !study.seen.iter().any(Seen::is_top) {
        study
            .seen
            .iter_mut()
            .filter(|seen| seen.role == Role::Platform)
            .for_each(|seen| seen.role = Role::Ground);
    }

    let (grounds, others) = study.grounds(&surveys);
    let mut tops = vec![Vec::new(); levels.len()];
    for (theme, cells) in grounds.iter().enumerate() {
        cells
            .iter()
            .filter(|seen| seen.is_top())
            .for_each(|seen| tops[seen.level].push((seen.sighting.spot.cell, theme)));
    }
    tops.iter_mut().for_each(|tops| tops.sort_unstable());
    let themes: Vec<Theme> =
        grounds.iter().map(|cells| study.theme(cells, &surveys, terrains)).collect();
    if themes.is_empty() {
        return Err(0);
    }
    let stands = |seen: &&Seen| {
        let role = |step: Cell| surveys[seen.level].role(seen.sighting.spot.cell + step);
        seen.role == Role::Hazard
            && role(ABOVE) != Role::Hazard
            && !matches!(role(BELOW), Role::Air | Role::Platform)
    };
    let hazards = study.rows(study.seen.iter().filter(stands));
    let hazards = hazards
        .iter()
        .map(|cells| (study.examples(cells, LEFT | RIGHT), cells.len() as f64))
        .collect();
    let mut learned = Learned { themes, hazards, backdrops, surveys, tops };
    study.add_platforms(&mut learned, &others);
    add_ornaments(&mut learned, stamps);
    Ok(learned)
}

impl Study<'_> {
    /// Sorts cells that lie in rows into kinds.
    fn kinds_of<'a>(&self, cells: impl Iterator<Item = &'a Seen> + Clone) -> Kinds {
        let mut kinds = Kinds::default();
        let places: BTreeSet<(usize, Cell)> =
            cells.clone().map(|seen| (seen.level, seen.sighting.spot.cell)).collect();
        for Seen { level, sighting, .. } in cells.clone() {
            let has_left = places.contains(&(*level, sighting.spot.cell + TO_THE_LEFT));
            kinds.note(sighting.stack, sighting.around[3].filter(|_| has_left));
        }
        // The ends of a long row are rare, and meet each other in short ones. They are drawn beside its middle.
        let has_both_sides =
            |seen: &&Seen| seen.sighting.spot.joins & (LEFT | RIGHT) == LEFT | RIGHT;
        let middles: BTreeSet<usize> =
            cells.clone().filter(has_both_sides).map(|seen| seen.sighting.stack).collect();
        for Seen { sighting: Sighting { stack, around, .. }, .. } in cells.clone() {
            let is_drawn_before = |left: &usize| {
                let pair = self.tiles[*left].first().zip(self.tiles[*stack].first());
                pair.is_some_and(|(left, own)| {
                    *own == LayerTile { atlas: left.atlas + TO_THE_RIGHT, ..*left }
                })
            };
            let left = around[3].filter(|left| middles.contains(left) != middles.contains(stack));
            if let Some(left) = left.filter(is_drawn_before) {
                kinds.join(*stack, left);
            }
        }
        let mut of_terrains: BTreeMap<usize, usize> = BTreeMap::new();
        for stack in cells.map(|seen| seen.sighting.stack) {
            let first =
                self.terrain_of(stack).map(|terrain| *of_terrains.entry(terrain).or_insert(stack));
            if let Some(first) = first {
                kinds.join(stack, first);
            }
        }
        kinds.settle();
        kinds
    }

    /// The same, giving the cells of each kind.
    fn rows<'a>(&self, cells: impl Iterator<Item = &'a Seen> + Clone) -> Vec<Vec<Seen>> {
        let kinds = self.kinds_of(cells.clone());
        let mut rows = BTreeMap::<_, Vec<Seen>>::new();
        cells.for_each(|seen| rows.entry(kinds.of(seen.sighting.stack)).or_default().push(*seen));
        rows.into_values().collect()
    }

    /// The cells of each kind of ground that makes a theme, the commonest first, and those of the other kinds.
    fn grounds(&self, surveys: &[Survey]) -> (Vec<Vec<Seen>>, Vec<Vec<Seen>>) {
        let ground = || self.seen.iter().filter(|seen| seen.role == Role::Ground);
        let kinds = self.kinds_of(ground().filter(|seen| seen.is_top()));
        let mut as_top = vec![0; self.stacks.len()];
        let mut in_all = vec![0; self.stacks.len()];
        for seen in ground() {
            as_top[seen.sighting.stack] += i32::from(seen.is_top());
            in_all[seen.sighting.stack] += 1;
        }
        // A cell is of the kind of its column's top, down to where another kind lies buried, as under a crate.
        let mut cells: BTreeMap<usize, Vec<Seen>> = BTreeMap::new();
        let mut kind = None;
        let mut is_buried = false;
        let mut last = (usize::MAX, Cell::default());
        for seen in ground() {
            let Sighting { spot, stack, around } = seen.sighting;
            let is_anothers_top =
                |stack: usize| as_top[stack] == in_all[stack] && kinds.of(stack) != kind;
            let own = kinds.of(stack).filter(|_| 4 * as_top[stack] >= in_all[stack]);
            let follows = std::mem::replace(&mut last, (seen.level, spot.cell + BELOW))
                == (seen.level, spot.cell);
            if seen.is_top() {
                kind = kinds.of(stack);
                is_buried = false;
            } else if !follows
                || (own.is_some() && own != kind)
                || [around[1], around[3]].into_iter().flatten().any(is_anothers_top)
            {
                is_buried = true;
            }
            kind.filter(|_| !is_buried)
                .into_iter()
                .for_each(|kind| cells.entry(kind).or_default().push(*seen));
        }
        let mut kinds: Vec<(Merit, Vec<Seen>)> =
            cells.into_values().map(|cells| (Merit::of(&cells, surveys), cells)).collect();
        kinds.sort_by(|(a, _), (b, _)| {
            b.is_ground().cmp(&a.is_ground()).then(b.floor.total_cmp(&a.floor))
        });
        let most = kinds.first().map_or(0.0, |(merit, _)| merit.floor);
        let (mut grounds, mut others): (Vec<Vec<Seen>>, Vec<Vec<Seen>>) = (Vec::new(), Vec::new());
        for (merit, cells) in kinds {
            let is_common = merit.floor >= LEAST_FLOOR.0.min(LEAST_FLOOR.1 * most).max(1.0);
            if grounds.is_empty() || (merit.is_ground() && is_common) {
                grounds.push(cells);
            } else if let Some(whole) =
                grounds.iter_mut().find(|whole| self.completes(&cells, whole))
            {
                whole.extend(cells);
            } else {
                others.push(cells);
            }
        }
        (grounds, others)
    }

    /// Whether a rare kind is only what a theme has for narrow places: drawn beside its tiles, and for other neighbourhoods.
    fn completes(&self, rare: &[Seen], theme: &[Seen]) -> bool {
        let patterns = |cells: &[Seen]| -> BTreeSet<Neighbours> {
            cells
                .iter()
                .filter(|seen| seen.is_top())
                .map(|seen| seen.sighting.spot.joins & SIDES)
                .collect()
        };
        let tiles = |cells: &[Seen]| -> BTreeSet<LayerTile> {
            cells.iter().flat_map(|seen| &self.tiles[seen.sighting.stack]).copied().collect()
        };
        let own = tiles(rare);
        let theirs = tiles(theme);
        let is_pillar = rare
            .iter()
            .filter(|seen| seen.is_top())
            .all(|seen| seen.sighting.spot.joins & SIDES == DOWN);
        is_pillar
            && patterns(rare).is_disjoint(&patterns(theme))
            && own.iter().all(|tile| theirs.iter().any(|other| tile.is_drawn_near(*other)))
    }

    /// `compared` are the neighbours that the cells keep.
    fn examples(&self, cells: &[Seen], compared: Neighbours) -> Examples {
        let inset_of = |seen: &Seen| {
            let colliding = self.stacks[seen.sighting.stack].iter().map(|tile| &self.facts[*tile]);
            colliding
                .filter(|facts| matches!(facts.nature, Nature::Solid | Nature::OneWay))
                .map(|facts| facts.inset)
                .reduce(f32::min)
        };
        let is_surface = |seen: &&Seen| seen.sighting.spot.joins & UP == 0;
        let mut insets: Vec<f32> = cells.iter().filter(is_surface).filter_map(inset_of).collect();
        insets.sort_by(f32::total_cmp);
        let inset = insets.get(insets.len() / 2).copied().unwrap_or(0.0);
        // A half block among whole ones is no variant of them.
        let is_level = |seen: &&Seen| {
            !is_surface(seen) || inset_of(seen).is_none_or(|own| (own - inset).abs() < 0.2)
        };
        let sightings: Vec<Sighting> = cells
            .iter()
            .filter(is_level)
            .map(|Seen { sighting, .. }| Sighting {
                spot: Spot { joins: sighting.spot.joins & compared, ..sighting.spot },
                ..*sighting
            })
            .collect();
        Examples::learn(&sightings, &self.tiles, inset)
    }

    fn theme(&self, cells: &[Seen], surveys: &[Survey], terrains: &[Terrain]) -> Theme {
        let commonest = |values: &mut dyn Iterator<Item = Option<usize>>| {
            let mut counts: BTreeMap<Option<usize>, usize> = BTreeMap::new();
            values.for_each(|value| *counts.entry(value).or_default() += 1);
            counts.into_iter().max_by_key(|(_, count)| *count)?.0
        };
        let terrain = commonest(
            &mut cells
                .iter()
                .filter(|seen| seen.is_top())
                .map(|seen| self.terrain_of(seen.sighting.stack)),
        );
        let mut ground = self.examples(cells, Neighbours::MAX);
        if let Some(terrain) = terrain {
            ground.add_terrain(&terrains[terrain]);
        }
        let surfaces = [ABOVE, BELOW].map(|step| {
            cells
                .iter()
                .filter(|seen| {
                    surveys[seen.level].is_open(seen.sighting.spot.cell + step)
                        && !surveys[seen.level].role(seen.sighting.spot.cell + step).is_earth()
                })
                .count() as f64
        });
        let level = commonest(&mut cells.iter().map(|seen| Some(seen.level))).unwrap_or(0);
        Theme {
            ground,
            terrain,
            surfaces,
            platforms: Vec::new(),
            has_own_platforms: true,
            ornaments: Vec::new(),
            level,
        }
    }

    /// A theme gets the platforms that are near its ground. Thin floating ground stands in where a level has no one-way tiles.
    fn add_platforms(&self, learned: &mut Learned, other_grounds: &[Vec<Seen>]) {
        let mut kinds = self.rows(self.seen.iter().filter(|seen| seen.role == Role::Platform));
        if kinds.is_empty() {
            let floats = |seen: &Seen| seen.sighting.spot.joins & (UP | DOWN) == 0;
            let is_open =
                |seen: &Seen| learned.surveys[seen.level].is_open(seen.sighting.spot.cell + BELOW);
            kinds.extend(
                other_grounds
                    .iter()
                    .filter(|cells| cells.iter().all(floats) && cells.iter().any(is_open))
                    .cloned(),
            );
        }
        let has_a_middle = |cells: &Vec<Seen>| {
            cells.iter().any(|seen| seen.sighting.spot.joins & (LEFT | RIGHT) == LEFT | RIGHT)
        };
        if kinds.iter().any(has_a_middle) {
            kinds.retain(has_a_middle);
        }
        let is_the_only_kind = kinds.len() == 1;
        for cells in kinds {
            let near: BTreeSet<usize> = cells
                .iter()
                .map(|seen| learned.theme_near(seen.level, seen.sighting.spot.cell).0)
                .collect();
            let examples = self.examples(&cells, LEFT | RIGHT);
            for (_, theme) in learned
                .themes
                .iter_mut()
                .enumerate()
                .filter(|(index, _)| is_the_only_kind || near.contains(index))
            {
                theme.platforms.push((examples.clone(), cells.len() as f64));
            }
        }
        for theme in learned.themes.iter_mut().filter(|theme| theme.platforms.is_empty()) {
            theme.platforms.push((theme.ground.clone(), 1.0));
            theme.has_own_platforms = false;
        }
    }
}

/// How much of a ground a kind is.
struct Merit {
    /// The cells of its top that the player could stand on.
    floor: f64,
    runs: f64,
    /// How many of those have more ground under them.
    thick: f64,
}

impl Merit {
    fn of(cells: &[Seen], surveys: &[Survey]) -> Self {
        let is_floor = |seen: &&Seen| {
            seen.is_top() && surveys[seen.level].is_open(seen.sighting.spot.cell + ABOVE)
        };
        let floor: BTreeSet<(usize, Cell)> = cells
            .iter()
            .filter(is_floor)
            .map(|seen| (seen.level, seen.sighting.spot.cell))
            .collect();
        let is_first =
            |(level, cell): &&(usize, Cell)| !floor.contains(&(*level, *cell + TO_THE_LEFT));
        let is_thick =
            |(level, cell): &&(usize, Cell)| surveys[*level].role(*cell + BELOW).is_earth();
        Self {
            floor: floor.len() as f64,
            runs: floor.iter().filter(is_first).count() as f64,
            thick: floor.iter().filter(is_thick).count() as f64,
        }
    }

    fn is_ground(&self) -> bool {
        let is_everywhere = self.floor >= 3.0 * LEAST_FLOOR.0 && self.floor >= 2.5 * self.runs;
        (self.floor >= LEAST_RUN * self.runs.max(1.0) || is_everywhere)
            && self.thick >= 0.3 * self.floor
    }
}

fn add_ornaments(learned: &mut Learned, found: Vec<(usize, Stamp, Cell)>) {
    let mut counts: BTreeMap<(usize, Stamp), f64> = BTreeMap::new();
    for (level, stamp, holder) in found {
        let (theme, distance) = learned.theme_near(level, holder);
        let survey = &learned.surveys[level];
        match stamp.footprint.anchor {
            // It belongs to a kind of ground that maps are not made of.
            Anchor::Floor
                if distance > 0
                    && survey.role(holder) == Role::Ground
                    && learned.themes.len() > 1 => {}
            Anchor::Sky(_) => {
                let width = f64::from(survey.bounds[1].x - survey.bounds[0].x + 1);
                let themes =
                    learned.themes.iter().enumerate().filter(|(_, theme)| theme.level == level);
                themes.for_each(|(theme, _)| {
                    *counts.entry((theme, stamp.clone())).or_default() += 1.0 / width
                });
            }
            anchor => {
                let cells = learned.themes[theme].surfaces[usize::from(anchor == Anchor::Ceiling)];
                let least = if anchor == Anchor::Ceiling { 8.0 } else { 1.0 };
                *counts.entry((theme, stamp)).or_default() += 1.0 / cells.max(least);
            }
        }
    }
    for ((theme, stamp), density) in counts {
        learned.themes[theme].ornaments.push((stamp, density.min(1.0)));
    }
}
