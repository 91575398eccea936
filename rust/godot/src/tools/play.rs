//! The `play` command, which lets the bot play a level in the running game.

use std::ops::Range;
use std::sync::Arc;

use clap::Args;
use foothold_core::look::leading_to;
use foothold_core::picture::Picture;
use foothold_core::{Blueprint, Cell, MAX_SEED};
use godot::classes::CharacterBody2D;
use godot::prelude::*;

use super::bake::BakedStage;
use super::child::tell;
use super::level_args::{LevelArgs, LevelError};
use super::reports::{PlaySummary, Verdict};
use super::running::{Game, instance_of, is_gone, load_level};
use super::tour::Tour;
use crate::actors::FootholdEnemy;
use crate::actors::controls::Controls;
use crate::applier::MapApplier;
use crate::applier::level_rules::RULES;
use crate::background::own_generator;
use crate::bot::error::BotError;
use crate::bot::{FixedCourse, FootholdBot};
use crate::checker::placing::{Frame, Placed};
use crate::checker::platforms::ReadPlatform;
use crate::checker::reading::read;
use crate::engine::{with_lasting, with_root};
use crate::generator::{MapGenerator, SeedOverride};
use crate::learning::scan::{cell_of, feet_of, player_candidates};
use crate::scenes::measure::body_of;
use crate::units::ART_TILE;

/// The seconds that a game gets to end a level whose goal is reached.
const PATIENCE: f64 = 8.0;
/// A scene that changes within so many tiles of the goal has been won.
const GOAL_REACH: i32 = 4;

/// Why the bot did not finish a map.
#[derive(Clone, Debug, PartialEq, thiserror::Error)]
pub enum PlayFailure {
    #[error("{0}")]
    Bot(BotError),
    #[error(
        "the player got to the goal, but the game did not end the level: if the goal waits for something that maps lack, set the Win Rule of AdoptedLevel to Touch, and bake again if this level is baked"
    )]
    LevelNotEnded,
    #[error("{reason}; {deaths} deaths")]
    GaveUp { reason: Box<PlayFailure>, deaths: i64 },
    #[error(
        "the player died {deaths} times, last near {place}: check that it moves as its profile says, and if enemies are on, measure them or try --no-enemies"
    )]
    TooManyDeaths { place: Cell, deaths: i64 },
}

/// Why the value of `--seeds` is refused.
#[derive(Clone, Debug, PartialEq, thiserror::Error)]
pub enum SeedsError {
    #[error("use FIRST..END with FIRST below END, from 0 to {MAX_SEED}, such as 0..10")]
    NotARange,
}

#[derive(Args, Clone)]
pub struct PlayArgs {
    #[command(flatten)]
    pub level_args: LevelArgs,
    /// The maps to play, up to but not including END. A level that generates none is played once.
    #[arg(long, value_name = "FIRST..END", default_value = "0..10", value_parser = seeds)]
    seeds: Range<i64>,
    /// Leaves the enemies out. The route is proven, and the way past them is not.
    #[arg(long)]
    no_enemies: bool,
    /// How many deaths that reload the scene a map may take.
    #[arg(long, default_value_t = 10)]
    max_deaths: i64,
}

fn seeds(text: &str) -> Result<Range<i64>, SeedsError> {
    let range =
        text.split_once("..").and_then(|(first, end)| Some(first.parse().ok()?..end.parse().ok()?));
    range
        .filter(|range| !range.is_empty() && range.start >= 0 && range.end <= MAX_SEED + 1)
        .ok_or(SeedsError::NotARange)
}

/// What the bot is to play in a running level.
struct PlayedStage {
    map: Arc<Blueprint>,
    /// Its origin is the map's top left corner.
    frame: Gd<Node2D>,
    tile_size: Vector2i,
    player: Gd<CharacterBody2D>,
    bot: Gd<FootholdBot>,
    /// The collectibles of a level with no goal.
    tour: Option<Tour>,
    /// Gives a hand-made level's cells the coordinates of its layer.
    names: Frame,
    platforms: Vec<ReadPlatform>,
}

impl PlayedStage {
    /// Has the bot follow another route through the same cells.
    fn set_route(&mut self, map: Arc<Blueprint>) {
        let Self { frame, tile_size, player, platforms, .. } = self;
        let course = FixedCourse {
            map,
            frame: frame.clone(),
            tile_size: *tile_size,
            player: player.clone(),
            platforms: platforms.clone(),
        };
        self.bot.bind_mut().course = Some(course);
    }

    /// The map's cell that a node stands in.
    fn cell_of(&self, node: &Gd<Node2D>) -> Cell {
        cell_of(
            self.frame.to_local(feet_of(node)) / self.tile_size.to_vector2()
                - Vector2::new(0.0, 0.25),
        )
    }
}

/// A level's map: generated, baked, or read from its collision.
struct PlayedMap {
    map: Arc<Blueprint>,
    frame: Gd<Node2D>,
    tile_size: Vector2i,
    /// The player's input actions. It is empty if the bot can find them itself.
    actions: Vec<String>,
    tour: Option<Tour>,
    names: Frame,
    platforms: Vec<ReadPlatform>,
}

impl PlayedMap {
    fn new(map: Arc<Blueprint>, frame: Gd<Node2D>, tile_size: Vector2i) -> Self {
        Self {
            map,
            frame,
            tile_size,
            actions: Vec::new(),
            tour: None,
            names: Frame::default(),
            platforms: Vec::new(),
        }
    }
}

/// How one life ended.
enum Life {
    Won,
    /// The game reloaded the scene, or went to another.
    Lost,
    Failed(PlayFailure),
}

/// What is known of a map's play, whose level may be gone.
#[derive(Default)]
struct Record {
    deaths: i64,
    seconds: f64,
    is_at_the_goal: bool,
    /// How many buttons the game showed as this life began.
    buttons: usize,
    /// The map, and the cell that the player last stood in.
    place: Option<(Arc<Blueprint>, Cell)>,
}

pub async fn play(
    game: &Game,
    task: &PlayArgs,
    notes: &mut Vec<String>,
) -> Result<String, LevelError> {
    let packed = load_level(&task.level_args.level)?;
    let still = instance_of(&packed)?;
    let generates = with_root::<MapGenerator>(&still)
        .iter()
        .any(|generator| generator.bind().generate_on_ready);
    let checked = task.level_args.validate(&still, generates);
    still.free();
    checked?;
    let seeds = if generates { task.seeds.clone() } else { 0..1 };
    let mut verdicts = Vec::new();
    let mut all_deaths = 0;
    let mut measured = None;
    for seed in seeds.clone() {
        tell(
            "progress",
            &((seed - seeds.start) as f64 / (seeds.end - seeds.start) as f64).to_string(),
        );
        with_lasting(|trial: &mut SeedOverride| {
            *trial = SeedOverride { seed: Some(seed), has_no_enemies: task.no_enemies }
        });
        let mut record = Record::default();
        let outcome = loop {
            let reloaded = if record.deaths > 0 { game.reloaded(&packed).await } else { None };
            let level = reloaded.clone().map_or_else(|| instance_of(&packed), Ok)?;
            if reloaded.is_none() {
                game.show(&level).await;
            }
            let stage = stage_in(game, &level, task, &mut measured, notes).await?;
            let names = stage.names;
            match live(game, &level, stage, &mut record).await {
                Life::Won => {
                    break Ok(format!(
                        "finished in {:.0} s, with {} deaths",
                        record.seconds, record.deaths
                    ));
                }
                Life::Failed(reason) => {
                    break Err(PlayFailure::GaveUp {
                        reason: Box::new(reason),
                        deaths: record.deaths,
                    });
                }
                Life::Lost => record.deaths += 1,
            }
            if record.deaths > task.max_deaths {
                let place =
                    record.place.as_ref().map(|(_, cell)| names.name_of(*cell)).unwrap_or_default();
                break Err(PlayFailure::TooManyDeaths { place, deaths: record.deaths });
            }
        };
        all_deaths += record.deaths;
        let picture = record
            .place
            .filter(|_| outcome.is_err())
            .map(|(map, cell)| Picture::of_place(map.level(), cell));
        verdicts.push(Verdict {
            name: if generates { format!("seed {seed}") } else { "level".into() },
            passed: outcome.is_ok(),
            text: outcome.unwrap_or_else(|failure| failure.to_string()),
            picture,
        });
    }
    task.level_args.reports.write(&task.level_args.level, &verdicts, notes)?;
    let finished = verdicts.iter().filter(|verdict| verdict.passed).count();
    let summary = PlaySummary { finished, played: verdicts.len(), deaths: all_deaths };
    if finished == verdicts.len() {
        Ok(summary.to_string())
    } else {
        Err(LevelError::NotAllFinished(summary))
    }
}

/// `measured` keeps a hand-made level's jump and actions from one life to the next.
async fn stage_in(
    game: &Game,
    level: &Gd<Node>,
    task: &PlayArgs,
    measured: &mut Option<(foothold_core::Movement, Vec<String>)>,
    notes: &mut Vec<String>,
) -> Result<PlayedStage, LevelError> {
    let appliers = (!is_gone(level))
        .then(|| with_root::<MapApplier>(level))
        .ok_or(LevelError::LeavesBeforePlay)?;
    let applier = appliers.into_iter().find(|applier| applier.bind().played_map().is_some());
    let generators = with_root::<MapGenerator>(level);
    if let Some(error) = generators.iter().find_map(|generator| generator.bind().last_error.clone())
    {
        return Err(error.into());
    }
    let of_applier =
        applier.as_ref().and_then(|applier| body_of(&applier.bind().get_player()?.upcast()));
    let player =
        of_applier.or_else(|| player_candidates(level).into_iter().next().map(|found| found.body));
    let player = player.ok_or(LevelError::NoPlayer)?;
    game.until_playable(&player).await;
    if is_gone(level) || is_gone(&player) {
        return Err(LevelError::LeavesBeforePlay);
    }
    let baked = BakedStage::find(level);
    let PlayedMap { map, frame, tile_size, actions, tour, names, platforms } =
        match (&applier, baked) {
            (Some(applier), _) => {
                let applier = applier.bind();
                let (map, frame) =
                    applier.played_map().zip(applier.made()).ok_or(LevelError::LeavesBeforePlay)?;
                PlayedMap::new(map.bind().to_core()?, frame.cast(), applier.built_tile_size())
            }
            (None, Some(baked)) => PlayedMap {
                actions: baked.actions,
                ..PlayedMap::new(Arc::new(baked.map), baked.frame, baked.tile_size)
            },
            (None, None) => {
                let (profile, actions) =
                    measured.take().map_or_else(|| task.level_args.profile(level, notes), Ok)?;
                *measured = Some((profile.clone(), actions.clone()));
                PlayedMap { actions, ..read_map(level, &task.level_args, &profile)? }
            }
        };
    let mut bot = FootholdBot::new_alloc();
    if applier.is_some() {
        bot.set("applier", &applier.to_variant());
    } else {
        bot.bind_mut().course = Some(FixedCourse {
            map: map.clone(),
            frame: frame.clone(),
            tile_size,
            player: player.clone(),
            platforms: platforms.clone(),
        });
        for (role, action) in Controls::ROLES.into_iter().zip(actions) {
            bot.set(&format!("{role}_action"), &StringName::from(&action).to_variant());
        }
        for mut enemy in
            with_root::<Node>(level).into_iter().filter(|node| node.has_meta("patrol_bounds"))
        {
            if task.no_enemies {
                enemy.queue_free()
            } else {
                enemy.add_to_group(FootholdEnemy::GROUP)
            }
        }
    }
    level.clone().add_child(&bot);
    Ok(PlayedStage { map, frame, tile_size, player, bot, tour, names, platforms })
}

/// The map of a hand-made level, as the checker reads it.
fn read_map(
    level: &Gd<Node>,
    level_args: &LevelArgs,
    profile: &foothold_core::Movement,
) -> Result<PlayedMap, LevelError> {
    let reading = read(level, &level_args.options(level)?)?;
    if reading.goal.is_none() && reading.collectibles.is_empty() {
        return Err(LevelError::NothingToPlayFor);
    }
    let Placed { level: mut cells, frame: names, platforms, .. } =
        reading.to_proven_level(&own_generator(), profile)?;
    let collectibles = std::mem::take(&mut cells.collectibles);
    let map = Blueprint::route_through(cells, profile).ok_or(LevelError::NoRoute)?;
    let tour = match reading.goal {
        Some(_) => None,
        None => Some(Tour::of(&map, collectibles).ok_or(LevelError::NoWayToACollectible)?),
    };
    let frame = names.to_node();
    level.clone().add_child(&frame);
    Ok(PlayedMap { tour, names, platforms, ..PlayedMap::new(Arc::new(map), frame, ART_TILE) })
}

async fn live(game: &Game, level: &Gd<Node>, mut stage: PlayedStage, record: &mut Record) -> Life {
    // Each life starts after another delay, since the same timing would bring the same death.
    game.wait(0.37 * record.deaths as f64).await;
    record.seconds = 0.0;
    record.buttons = game.shown_buttons();
    if let Some(errands) = stage.tour.as_ref().map(Tour::errands) {
        return drive_each(game, level, &mut stage, record, errands).await.unwrap_or(Life::Won);
    }
    if let Some(end) = drive(game, level, &mut stage, record).await {
        return end;
    }
    let Some(rules) = stage.frame.get_node_or_null(RULES) else { return Life::Won };
    // The bot may have jumped over a collectible to get past an enemy, so it goes back for those
    // that are left.
    let prizes: Array<NodePath> = rules.get("collectibles").try_to().unwrap_or_default();
    let is_left = |prize: &Gd<Node2D>| !is_gone(prize) && prize.is_visible();
    let left =
        prizes.iter_shared().filter_map(|path| stage.frame.try_get_node_as(&path)).filter(is_left);
    let mut cells: Vec<Cell> = left.map(|prize: Gd<Node2D>| stage.cell_of(&prize)).collect();
    cells.sort_unstable_by(|a, b| b.cmp(a));
    // The bot has stopped at the goal's edge, and the game's own goal may be smaller.
    let ways = cells.into_iter().filter_map(|cell| leading_to(&stage.map, cell)).map(Arc::new);
    let ways = ways.chain([stage.map.clone()]).collect();
    if let Some(end) = drive_each(game, level, &mut stage, record, ways).await {
        return end;
    }
    let has_ended =
        || is_gone(level) || game.tree.is_paused() || game.shown_buttons() > record.buttons;
    if !game.until(1.0, has_ended).await {
        game.knock().await;
    }
    if game.until(PATIENCE, has_ended).await {
        return Life::Won;
    }
    Life::Failed(PlayFailure::LevelNotEnded)
}

/// [`drive`] along one route after another.
async fn drive_each(
    game: &Game,
    level: &Gd<Node>,
    stage: &mut PlayedStage,
    record: &mut Record,
    routes: Vec<Arc<Blueprint>>,
) -> Option<Life> {
    for route in routes {
        stage.set_route(route);
        if let Some(end) = drive(game, level, stage, record).await {
            return Some(end);
        }
    }
    None
}

/// Lets the bot play to where its map leads. None if it got there, and the level goes on.
async fn drive(
    game: &Game,
    level: &Gd<Node>,
    stage: &mut PlayedStage,
    record: &mut Record,
) -> Option<Life> {
    let deaths_before = record.deaths;
    let seconds_before = record.seconds;
    let goal = stage.map.level().goal;
    if !is_gone(&stage.bot) {
        stage.bot.bind_mut().play();
    }
    while !is_gone(level) && !is_gone(&stage.bot) && stage.bot.bind().is_playing() {
        if !is_gone(&stage.player) && !is_gone(&stage.frame) {
            let cell = stage.cell_of(&stage.player.clone().upcast());
            let apart = cell - goal;
            record.is_at_the_goal = match &mut stage.tour {
                Some(tour) => tour.is_complete_after(cell),
                None => apart.x.abs().max(apart.y.abs()) <= GOAL_REACH,
            };
            if stage.player.is_on_floor() {
                record.place = Some((stage.map.clone(), cell));
            }
        }
        record.deaths = deaths_before + stage.bot.bind().get_deaths();
        record.seconds = seconds_before + stage.bot.bind().get_play_time();
        // A screen of results, or of a lost game, waits for a click.
        if game.tree.is_paused() && !game.until(PATIENCE, || !game.tree.is_paused()).await {
            break;
        }
        game.tick().await;
    }
    let has_ended =
        || is_gone(level) || game.tree.is_paused() || game.shown_buttons() > record.buttons;
    if !has_ended() && !is_gone(&stage.bot) {
        let mut error = stage.bot.bind().last_error.clone()?;
        if let Some(cell) = error.cell_mut() {
            *cell = stage.names.name_of(*cell);
        }
        // A game may show a death for longer than the bot waits.
        if !game.until(PATIENCE, has_ended).await {
            return Some(Life::Failed(PlayFailure::Bot(error)));
        }
    }
    Some(if std::mem::take(&mut record.is_at_the_goal) { Life::Won } else { Life::Lost })
}
