//! From settings and a seed to a proven stage.
//!
//! Beats are sized by proving small sketches, so a stage holds by construction. The finished cells
//! then go through the same proof as any other level.

mod arena;
mod beats;
mod compose;
mod furnish;
mod ground;
mod hills;
mod obstacles;
mod pens;
mod ranges;
mod reach;
mod sketch;
mod spawns;

use std::hash::{BuildHasher, RandomState};

use crate::blueprint::Blueprint;
use crate::dice::{Dice, Stream, cell_roll};
use crate::error::Error;
use crate::level::Level;
use crate::proof::{Finding, Proof, survey};
use crate::settings::{Feature, GenerationConfig, JumpProfile, Kind, Stock};
use ground::Ground;
use ranges::Ranges;
use reach::Reach;

/// The greatest seed. It survives JSON readers that hold numbers as floats.
pub const MAX_SEED: i64 = i32::MAX as i64;

/// How often a stage is laid out anew, each time asking a little less, before generation gives up.
const ATTEMPTS: u32 = 8;
/// How often obstacles are moved within one attempt, and the attempts that have any.
const OBSTACLE_MOVES: usize = 16;
const ATTEMPTS_WITH_OBSTACLES: u32 = 3;

/// Everything that follows from the settings alone.
struct Brief {
    config: GenerationConfig,
    /// Without the kinds that the jump can't get past.
    stock: Stock,
    reach: Reach,
    ranges: Ranges,
    warnings: Vec<String>,
}

impl Brief {
    fn new(config: &GenerationConfig, profile: &JumpProfile, stock: &Stock) -> Result<Self, Error> {
        let (mut config, profile) = (config.settled(), profile.settled());
        let faults = [config.faults(), profile.faults()].concat();
        if !faults.is_empty() {
            return Err(Error::Settings(faults));
        }
        let reach = Reach::measure(&profile)?;
        let (ranges, mut warnings) = Ranges::narrowed(&config, stock, &reach);
        if config.pit_density > 0.0 && reach.gap < reach.narrowest_pit() {
            warnings.push(
                "the jump clears no pit that the body can fall into, so there are none: \
                 raise run_speed, or set pit_density to 0"
                    .to_owned(),
            );
        }
        if !stock.has(Feature::Platforms) {
            (config.platform_density, config.cliff_density) = (0.0, 0.0);
        }
        let gets_past = |kind: &Kind| reach.character.gets_past(kind.habitat, kind.size);
        let jumps_over = |kind: &Kind| obstacles::room_around(&reach, kind.cells()).is_some();
        let bosses: &[Kind] = if config.include_boss_room { &stock.bosses } else { &[] };
        let stock = Stock {
            enemies: passable(
                &stock.enemies,
                gets_past,
                (config.spawn_count() > 0).then_some("a default enemy"),
                &mut warnings,
            ),
            bosses: passable(bosses, gets_past, Some("the default boss"), &mut warnings),
            gimmicks: passable(&stock.gimmicks, jumps_over, None, &mut warnings),
            ..stock.clone()
        };
        config.include_boss_room &= !stock.bosses.is_empty();
        Ok(Self { config, stock, reach, ranges, warnings })
    }
}

/// The kinds that pass. It warns of each named one that does not, and by `default_name` if none does.
fn passable(
    kinds: &[Kind],
    passes: impl Fn(&Kind) -> bool,
    default_name: Option<&str>,
    warnings: &mut Vec<String>,
) -> Vec<Kind> {
    let (kept, dropped): (Vec<Kind>, Vec<Kind>) =
        kinds.iter().filter(|kind| kind.weight > 0.0).cloned().partition(passes);
    for Kind { name, size: [width, height], .. } in dropped {
        let name = name.or_else(|| default_name.filter(|_| kept.is_empty()).map(str::to_owned));
        warnings.extend(name.map(|name| format!(
            "{name} ({width:.2} by {height:.2} tiles) is too large to jump over, so it is left out: use a smaller one, or strengthen the jump"
        )));
    }
    kept
}

/// Checks settings without generating. It gives the error that [`generate`] would, or the warnings
/// that every map from these settings will carry.
pub fn review(config: &GenerationConfig, profile: &JumpProfile) -> Result<Vec<String>, Error> {
    review_with(config, profile, &Stock::default())
}

/// [`review`] for [`generate_with`].
pub fn review_with(
    config: &GenerationConfig,
    profile: &JumpProfile,
    stock: &Stock,
) -> Result<Vec<String>, Error> {
    Brief::new(config, profile, stock).map(|brief| brief.warnings)
}

/// `config` with its platform gaps and heights set from what the jump can do.
pub fn fit_config(
    config: &GenerationConfig,
    profile: &JumpProfile,
) -> Result<GenerationConfig, Error> {
    Brief::new(&GenerationConfig::default(), profile, &Stock::default())
        .map(|brief| ranges::fitted(config, &brief.reach))
}

/// A seed that is different each time.
pub fn random_seed() -> i64 {
    (RandomState::new().hash_one(()) >> 33) as i64
}

/// The seed of one level of a run. The first level has the run's own.
pub fn level_seed(run_seed: i64, level: u32) -> i64 {
    if level == 0 {
        run_seed
    } else {
        (cell_roll(run_seed as u32, level as i32, -1) * MAX_SEED as f64) as i64
    }
}

pub(crate) fn checked_seed(seed: i64) -> Result<u32, Error> {
    if (0..=MAX_SEED).contains(&seed) {
        Ok(seed as u32)
    } else {
        Err(Error::setting(format!(
            "seed ({seed}) is out of range: use a whole number from 0 to {MAX_SEED}"
        )))
    }
}

/// Generates a stage and proves it. The same arguments give the same stage on every platform.
pub fn generate(
    config: &GenerationConfig,
    profile: &JumpProfile,
    seed: i64,
) -> Result<Blueprint, Error> {
    generate_with(config, profile, &Stock::default(), seed)
}

/// Generates a stage from only what is in stock.
pub fn generate_with(
    config: &GenerationConfig,
    profile: &JumpProfile,
    stock: &Stock,
    seed: i64,
) -> Result<Blueprint, Error> {
    let brief = Brief::new(config, profile, stock)?;
    let seed = checked_seed(seed)?;
    let mut findings = Vec::new();
    for attempt in 0..ATTEMPTS {
        let mut layout = compose::lay_out(&brief, seed, attempt);
        let (mut barred, mut moves) = (Vec::new(), 0);
        loop {
            let mut level = layout.to_level(&brief);
            if brief.config.include_boss_room {
                arena::mark(&mut level);
            }
            let mut ground = Ground::of(&level, &layout);
            let obstacles = if attempt < ATTEMPTS_WITH_OBSTACLES {
                obstacles::place(&mut level, &mut ground, &brief, seed, &barred)
            } else {
                Vec::new()
            };
            let shortfall = spawns::place(
                &mut level,
                &mut ground,
                &brief,
                &mut Dice::new(seed, Stream::Spawns, attempt),
            );
            match furnish_and_prove(&mut level, &ground, &brief, seed) {
                Ok(proof) => {
                    let crowded_out = layout.crowded_out(&brief);
                    let warnings =
                        brief.warnings.into_iter().chain(crowded_out).chain(shortfall).collect();
                    return Ok(Blueprint {
                        level,
                        proof,
                        seed,
                        beats: layout.spans(),
                        sections: layout.sections,
                        warnings,
                    });
                }
                Err(found) => findings = found,
            }
            // An obstacle can spoil a landing next to it, and a platform can catch a jump that was meant for the ground.
            let is_near = |x: &i32| {
                findings.iter().any(|finding| {
                    (finding.cell().x - x).abs() <= brief.reach.gap + brief.reach.lip
                })
            };
            let culprits: Vec<i32> = obstacles.into_iter().filter(is_near).collect();
            if !culprits.is_empty() && moves < OBSTACLE_MOVES {
                barred.extend(
                    culprits.into_iter().flat_map(|x| x - brief.reach.lip..=x + brief.reach.lip),
                );
                moves += 1;
            } else if !layout.clear_platforms_near(findings.iter().map(|finding| finding.cell().x))
            {
                break;
            }
        }
    }
    Err(Error::Unproven(findings))
}

fn furnish_and_prove(
    level: &mut Level,
    ground: &Ground,
    brief: &Brief,
    seed: u32,
) -> Result<Proof, Vec<Finding>> {
    let mut proof = survey(level, &brief.reach.character)?;
    furnish::furnish(level, ground, brief, &proof, seed);
    loop {
        let findings = proof.inspect(level);
        if findings.is_empty() {
            return Ok(proof);
        } else if !furnish::remove_faulted(level, &findings) {
            return Err(findings);
        }
    }
}
