//! Enemies that are staged together with their terrain. To add a kind, write its file and list it in `ENCOUNTERS`.

mod above_and_below;
mod air_patrol;
mod ditch;
mod first_meeting;
mod flock;
mod gap_flyer;
mod guard;
mod hilltop;
mod landing_party;
mod line;
mod sentries;
mod terraces;
mod variations;

use super::beats::BeatContext;
use super::fitting::{Need, StageSpec};
use super::sketch::{Contents, PlacedBeat, Sketch, Zone};
use crate::level::{Habitat, Spawn};
use crate::movers::EnemyBounds;
use crate::terrain::{Cell, Lineup};

pub(crate) const ENCOUNTERS: &[Encounter] = &[
    ditch::ENCOUNTER,
    line::ENCOUNTER,
    guard::ENCOUNTER,
    gap_flyer::ENCOUNTER,
    above_and_below::ENCOUNTER,
    landing_party::ENCOUNTER,
    hilltop::ENCOUNTER,
    flock::ENCOUNTER,
    terraces::ENCOUNTER,
    sentries::ENCOUNTER,
    air_patrol::ENCOUNTER,
];

/// One enemy on level ground, which comes before every other encounter with its kind.
pub(crate) const FIRST_MEETING: &Encounter = &first_meeting::ENCOUNTER;

/// The name of the one that always climbs.
pub(crate) const TERRACES: &str = terraces::ENCOUNTER.name;

pub(crate) struct Encounter {
    pub name: &'static str,
    /// The enemies that it suits.
    pub habitats: &'static [Habitat],
    pub needs: &'static [Need],
    /// The least and the greatest number of its enemies.
    pub counts: [usize; 2],
    /// With so many enemies or more, some of them are close together.
    pub least_group: usize,
    /// Its context has a `tried` of 0, and then of 1 for an easier form.
    pub draw: fn(&mut BeatContext, Party) -> Scene,
}

/// The enemies that an encounter is drawn for.
#[derive(Clone, Copy)]
pub(crate) struct Party {
    pub count: usize,
    /// The width of one, in tiles.
    width: f64,
    /// The whole rows that one takes.
    pub rows: i32,
    pub habitat: Habitat,
}

/// An encounter's terrain, and its one spawn point.
pub(crate) struct Scene {
    pub sketch: Sketch,
    /// The first column of the patrol, and the number of its columns.
    pub patrol: [i32; 2],
    /// The column of the spawn point, and the height of its floor.
    pub point: [i32; 2],
    /// As in a [`Lineup`].
    pub places: Vec<[f64; 2]>,
}

/// An encounter that is proven by itself, and still has to get its place in a stage.
#[derive(Clone)]
pub(crate) struct Staged {
    pub name: &'static str,
    /// The index of its kind of enemy in the stock.
    pub kind: usize,
    pub sketch: Sketch,
    spawn: Spawn,
    lineup: Lineup,
}

impl Party {
    /// The places of so many that march close together.
    pub fn close_together(&self, count: usize) -> Vec<[f64; 2]> {
        Lineup::close_together(self.width, count)
    }

    /// The columns of a patrol in which so many, close together, have about `travel` tiles to go.
    pub fn columns_for(&self, count: usize, travel: i32) -> i32 {
        (self.close_together(count)[count - 1][0] + self.width).round().max(1.0) as i32 + travel
    }
}

impl Scene {
    /// With the spawn point in the middle of a patrol on one floor.
    pub fn on_a_floor(
        sketch: Sketch,
        [x, width]: [i32; 2],
        height: i32,
        places: Vec<[f64; 2]>,
    ) -> Self {
        Self { sketch, patrol: [x, width], point: [x + width / 2, height], places }
    }
}

impl Encounter {
    pub fn suits(&self, spec: &StageSpec, kind: usize) -> bool {
        self.habitats.contains(&spec.stock.enemies[kind].habitat)
            && self.needs.iter().all(|need| spec.has(*need))
    }

    /// It with up to `count` of one of the stock's enemies: with as many as the player has a proven way past.
    pub fn stage(&self, context: &mut BeatContext, kind: usize, count: usize) -> Option<Staged> {
        let spec = context.spec;
        let enemy = &spec.stock.enemies[kind];
        let own = spec.enemies[kind].bounds;
        // What holds for all of Foothold's enemies still holds if the game changes its theme.
        let shipped = EnemyBounds::of_shipped_enemies(enemy.flies());
        let widest = own.map(|own| if shipped.covers(&own) { shipped } else { own });
        let width = widest.map_or(enemy.size[0], |bounds| bounds.size[0]);
        // Nothing is proven of an enemy whose speed is not known, so a slow one of its size stands in for it.
        let stand_in = EnemyBounds::of_a_patrol(enemy.size, Default::default(), 1.0, enemy.flies());
        let [least, most] = self.counts;
        let counts = (least..=count.clamp(least, most)).rev();
        // Only the first form is varied. The last ones have more ground at their end, for a long jump to land on.
        let forms = [(0, 0), (0, 0), (1, 0), (0, spec.reach.lip), (1, spec.reach.lip)];
        let forms = (0..).zip(forms);
        counts.flat_map(|count| forms.clone().map(move |form| (count, form))).find_map(
            |(count, (number, (tried, run_out)))| {
                context.tried = tried;
                let party = Party { count, width, rows: enemy.cells()[1], habitat: enemy.habitat };
                let scene = (self.draw)(context, party);
                let Scene { sketch, patrol: [left, columns], point: [x, height], places } =
                    if number == 0 { scene.leading_on(context, party) } else { scene };
                let exit = sketch.exit_height();
                let sketch = sketch.floor(run_out, exit);
                let cell = Cell::new(x, -height - 1);
                let spawn = Spawn {
                    cell,
                    patrol_left: left,
                    patrol_right: left + columns - 1,
                    habitat: enemy.habitat,
                };
                let mut lineup = Lineup { places, ..spec.enemies[kind].alone_in(cell) };
                // The config may keep a platform too narrow for them.
                if f64::from(columns) < lineup.spread() + width {
                    return None;
                }
                let mut holds = |bounds: &Option<EnemyBounds>| {
                    lineup.bounds = bounds.or(Some(stand_in));
                    spec.reach.holds_with_enemies(&sketch, spawn, &lineup)
                };
                lineup.bounds = std::iter::once(widest)
                    .chain((own != widest).then_some(own))
                    .find(|bounds| holds(bounds))?;
                let sketch = variations::perched(sketch, [left, columns], context, party);
                Some(Staged { name: self.name, kind, sketch, spawn, lineup })
            },
        )
    }
}

impl Staged {
    pub fn is_a_first_meeting(&self) -> bool {
        self.name == FIRST_MEETING.name
    }

    /// The number of its enemies.
    pub fn count(&self) -> usize {
        self.lineup.places.len()
    }

    pub fn is_a_group(&self) -> bool {
        self.lineup.count_in_groups() > 0
    }

    /// The column of its spawn point.
    pub fn column(&self) -> i32 {
        self.spawn.cell.x
    }

    /// As a beat that begins in column `x`, after `lead` columns of level ground.
    pub fn placed(&self, x: i32, lead: i32) -> PlacedBeat {
        let mut sketch = Sketch::level(lead);
        sketch.append(&self.sketch);
        let contents = Contents {
            spawns: vec![self.spawn],
            lineups: vec![self.lineup.clone()],
            ..Contents::default()
        };
        PlacedBeat {
            contents: contents.moved(Cell::new(lead, 0)),
            ..PlacedBeat::new(self.name, None, x, sketch, Zone::Calm)
        }
    }
}
