//! The small ideas that a stage is composed of. To add one, write its file, list it in `BEATS`, and give it a weight in some styles.

mod arena;
mod blocks;
mod bridge;
mod cave;
mod cliff;
mod context;
mod crossings;
mod crumbling_bridge;
mod crushers;
mod dash_gap;
mod dash_to_wall;
mod ferry;
mod ferry_chain;
mod fire_jets;
mod fork;
mod gap;
mod half_pipe;
mod hills;
mod islands;
mod keep;
mod kick_shaft;
mod ladder_bridge;
mod ladder_crossing;
mod ladder_wall;
mod lift;
mod long_jump;
mod long_slope;
mod low_dash;
mod pillars;
mod platforms;
mod pulsing_spikes;
mod ramp_jump;
mod rest;
mod ridge_run;
mod samples;
mod secret;
mod shaft;
mod shaped_parts;
mod spring_leap;
mod spring_wall;
mod stairs;
mod steps;
mod timed_parts;
mod tower;
mod trail;
mod tunnel;
mod vault;
mod wall_crossing;

pub(crate) use context::{BeatContext, Lacks, PlannedJump};
pub(crate) use samples::{drop_unbuildable, warn_if_none_is_timed};

use super::fitting::{Need, StageSpec, Supplies};
use super::sketch::{Sketch, Zone};
use crate::abilities::AbilitySet;
use crate::blueprint::Step;
use crate::json::suggestion;
use crate::released::GenerationConfig;
use crate::settings::StageConfig;
use crate::terrain::TileKind;

pub(crate) const BEATS: &[Beat] = &[
    hills::BEAT,
    rest::BEAT,
    platforms::BEAT,
    stairs::BEAT,
    gap::BEAT,
    pillars::BEAT,
    islands::BEAT,
    bridge::BEAT,
    steps::BEAT,
    tunnel::BEAT,
    cave::BEAT,
    vault::BEAT,
    cliff::BEAT,
    tower::BEAT,
    shaft::BEAT,
    blocks::BEAT,
    arena::BEAT,
    fork::BEAT,
    secret::BEAT,
    kick_shaft::BEAT,
    wall_crossing::BEAT,
    dash_gap::BEAT,
    low_dash::BEAT,
    long_jump::BEAT,
    dash_to_wall::BEAT,
    ramp_jump::BEAT,
    ridge_run::BEAT,
    half_pipe::BEAT,
    long_slope::BEAT,
    ladder_wall::BEAT,
    ladder_bridge::BEAT,
    ladder_crossing::BEAT,
    spring_wall::BEAT,
    spring_leap::BEAT,
    ferry::BEAT,
    lift::BEAT,
    ferry_chain::BEAT,
    crumbling_bridge::BEAT,
    pulsing_spikes::BEAT,
    fire_jets::BEAT,
    crushers::BEAT,
    trail::BEAT,
    keep::BEAT,
];

/// The name of bare rolling ground, which fits anywhere.
pub(crate) const FALLBACK: &str = hills::BEAT.name;
pub(crate) const REST: &Beat = &rest::BEAT;
pub(crate) const TRAIL: &Beat = &trail::BEAT;
pub(crate) const FORK: &str = fork::BEAT.name;
pub(crate) const SECRET: &str = secret::BEAT.name;
pub(crate) const KEEP: &str = keep::BEAT.name;
/// The set pieces whose steps may become ramps, as those of open ground do. In the others, the steps are what the beat is about.
pub(crate) const SMOOTHED: [&str; 4] =
    [steps::BEAT.name, tunnel::BEAT.name, cave::BEAT.name, arena::BEAT.name];

pub(crate) struct Beat {
    pub name: &'static str,
    pub role: BeatRole,
    pub needs: &'static [Need],
    /// Sketches one of its kind. It is dropped if it is wider than the context's room, or fails its proof.
    pub draw: fn(&mut BeatContext) -> Option<Sketch>,
}

impl Beat {
    /// The skills that it is about.
    pub fn skills(&self) -> AbilitySet {
        self.needs.iter().fold(AbilitySet::NONE, |skills, need| skills.with(need.skill()))
    }

    /// Whether it is about a ladder or a spring.
    pub fn has_a_lift(&self) -> bool {
        Need::LIFTS.iter().any(|lift| self.needs.contains(lift))
    }

    pub fn is_timed(&self) -> bool {
        self.needs.iter().any(|need| matches!(need, Need::Timed(_)))
    }

    /// Whether the player must use its skills, whatever other skills the character has.
    /// That is not so for the low dash, since a wall jumper can climb over its roof.
    pub fn insists(&self) -> bool {
        self.name != low_dash::BEAT.name
    }

    /// Whether a sketch of it holds with its skills, ladders and springs, and really takes them.
    /// After so many sketches have been `tried`, an introduction may also be passed by way of its ditch.
    pub fn is_sound(&self, sketch: &Sketch, step: Step, tried: i32, spec: &StageSpec) -> bool {
        let reach = &spec.reach;
        // A sketch that was reversed has the mirror images of its ramps.
        if sketch.tiles().any(|(kind, _)| spec.config.missing_kinds.contains(&kind)) {
            return false;
        } else if self.has_a_lift() {
            return reach.holds(sketch) && !reach.holds(&sketch.without_lifts());
        }
        let skills = self.skills();
        if step == Step::Introduce && (tried >= 2 || !self.insists()) {
            return reach.holds_with(sketch, skills);
        }
        let speed = AbilitySet::DASH.with(AbilitySet::SPRINT);
        // An introduction has a floor to fall on, from which another skill may lead on.
        let insists = step != Step::Introduce && self.insists();
        let is_needed = |kind: AbilitySet| {
            let others = AbilitySet::SKILLS.without(kind).when(insists);
            skills.among(kind).is_empty() || !reach.holds_with(sketch, others)
        };
        reach.holds_with(sketch, skills) && is_needed(speed) && is_needed(AbilitySet::WALL_JUMP)
    }

    fn weight_in(&self, config: &StageConfig) -> f64 {
        let of_style = config.style.beat_weights.get(self.name);
        config.beat_weights.get(self.name).or(of_style).copied().unwrap_or(0.0)
    }

    /// A phrase that has no long jump of its own ends in one, if it is to have the stage's peak or `needs_a_pit`.
    pub fn sketch(&self, context: &mut BeatContext, needs_a_pit: bool) -> Option<Sketch> {
        let sketch = (self.draw)(context)?;
        let has_its_peak = self.needs.contains(&Need::Pits) || !self.skills().is_empty();
        let is_lacking = (context.has_peak && !has_its_peak) || (needs_a_pit && sketch.pits() == 0);
        if self.role != BeatRole::Phrase || !is_lacking {
            return Some(sketch);
        }
        let PlannedJump { gap, width, .. } = context.leaps(1, 0, [1, 1]).pop()?;
        let exit = sketch.exit_height();
        Some(context.chasm(sketch.floor(1, exit), gap, exit).floor(width, exit))
    }
}

/// The part that a beat plays in a stage. Every beat begins and ends with some level ground, unless its role is `Open`.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum BeatRole {
    /// Ground that can be crossed without its platforms. It fills the columns that the others leave.
    Open,
    /// An idea that is introduced, developed and twisted. It can be a motif.
    Phrase,
    /// One place with a character of its own.
    Landmark(Zone),
}

/// Each kind of beat, with its weight in the config: the one that is set, or else the style's.
pub fn beat_weights(config: &GenerationConfig) -> Vec<(&'static str, f64)> {
    let config = StageConfig::from(config);
    BEATS.iter().map(|beat| (beat.name, beat.weight_in(&config))).collect()
}

/// What a beat is to a player who has to learn it.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum BeatPart {
    Idea,
    Landmark,
    Timed,
}

/// The beats that a stage can have and could do without, with their weights.
pub(crate) fn optional_in(spec: &StageSpec) -> Vec<(&'static str, BeatPart, f64)> {
    let part_of = |(beat, weight): (&Beat, &f64)| {
        let part = match beat.role {
            BeatRole::Open => return None,
            // A winding route is made of these.
            _ if spec.config.style.winds && beat.needs.contains(&Need::Cliffs) => return None,
            _ if beat.is_timed() => BeatPart::Timed,
            BeatRole::Phrase => BeatPart::Idea,
            _ => BeatPart::Landmark,
        };
        (*weight > 0.0).then_some((beat.name, part, *weight))
    };
    BEATS.iter().zip(&spec.weights).filter_map(part_of).collect()
}

/// Whether a name is that of a beat which only fills the columns between the others.
pub(crate) fn is_open_ground(name: &str) -> bool {
    BEATS.iter().any(|beat| beat.name == name && beat.role == BeatRole::Open)
}

/// The weight of each of [`BEATS`], scaled by the supplies that it needs.
pub(crate) fn supplied_weights(config: &StageConfig, supplies: &Supplies) -> Vec<f64> {
    let supply_for =
        |beat: &Beat| beat.needs.iter().map(|need| supplies.of(*need)).product::<f64>();
    BEATS.iter().map(|beat| beat.weight_in(config) * supply_for(beat)).collect()
}

/// The weight that a kind of beat has in a stage.
pub(crate) fn weight_of(name: &str, spec: &StageSpec) -> f64 {
    BEATS.iter().position(|beat| beat.name == name).map_or(0.0, |index| spec.weights[index])
}

/// A fault for each weight that is not a beat's, and for each of the style's own beats whose name is taken.
pub(crate) fn unknown_names(config: &StageConfig) -> Vec<String> {
    let mut known: Vec<&str> = BEATS.iter().map(|beat| beat.name).collect();
    let fault = |name: &String, known: &[&str]| {
        let is_unknown = !known.contains(&name.as_str());
        is_unknown
            .then(|| format!("beat_weights has no beat {name:?}: {}", suggestion(name, known)))
    };
    let mut faults: Vec<String> =
        config.style.beat_weights.keys().filter_map(|name| fault(name, &known)).collect();
    for name in config.style.own_beats.iter().map(|beat| beat.name.as_str()) {
        if name.is_empty() || known.contains(&name) {
            faults.push(format!("the style has a beat named {name:?}: give each of its beats a name that no other beat has"));
        }
        known.push(name);
    }
    faults.extend(config.beat_weights.keys().filter_map(|name| fault(name, &known)));
    faults
}

/// Whether a beat is one that a learned style has beside its own: one for the character's skills, a timed one,
/// or one that is built on a kind of tile that the levels have.
pub(crate) fn suits_a_learned_style(
    name: &str,
    has_tile: impl Fn(fn(TileKind) -> bool) -> bool,
) -> bool {
    let is_called_for = |need: &Need| match need {
        Need::Ladders => has_tile(TileKind::is_ladder),
        Need::Springs => has_tile(|kind| kind == TileKind::Spring),
        Need::Slopes => has_tile(|kind| kind.ramp_heights().is_some()),
        _ => matches!(need, Need::Timed(_)) || !need.skill().is_empty(),
    };
    // Most ramps are steps of the hills.
    let needs = BEATS.iter().find(|beat| beat.name == name).map_or(&[][..], |beat| beat.needs);
    needs.iter().any(is_called_for) || (name == FALLBACK && is_called_for(&Need::Slopes))
}
