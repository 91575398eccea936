//! Checks the settings, and fits them to the character.

use crate::abilities::Movement;
use crate::error::Error;
use crate::generation::beats;
use crate::generation::fitting::{
    PLANNED_SPAWN_DENSITY, Ranges, Reach, Slopes, StageSpec, Supplies, headroom,
};
use crate::generation::layout::arena::Gallery;
use crate::settings::{Feature, Kind, StageConfig, Stock};
use crate::warning::Warning;

/// The result has no pieces yet, since those depend on the shape of the map.
/// `measure` gives the reach of a movement in a view, which its caller may remember.
pub(crate) fn prepare(
    config: &StageConfig,
    movement: &Movement,
    stock: &Stock,
    measure: impl FnOnce(&Movement, [i32; 2]) -> Result<Reach, Error>,
) -> Result<StageSpec, Error> {
    let config = config.settled();
    let movement = movement.settled();
    let faults = [config.faults(), beats::unknown_names(&config), movement.faults()].concat();
    if !faults.is_empty() {
        return Err(Error::Settings(faults));
    }
    let mut config = config.styled();
    let reach = measure(&movement, config.view_size_tiles.map(|tiles| tiles as i32))?;
    let (ranges, mut warnings) = Ranges::narrowed(&config, stock, &reach);
    if config.pit_density > 0.0 && reach.gap < reach.narrowest_pit() {
        config.base.pit_density = 0.0;
        warnings.push(Warning::NoPits);
    }
    if !stock.has(Feature::Platforms) {
        config.base.platform_density = 0.0;
        config.base.cliff_density = 0.0;
    }
    let (slopes, no_slopes) = Slopes::fit(&config, &reach);
    warnings.extend(no_slopes);
    if slopes.is_empty() {
        config.slope_density = 0.0;
    }
    let gets_past = |kind: &Kind| reach.character.gets_past(kind.habitat, kind.size);
    let jumps_over = |kind: &Kind| reach.room_around(kind.cells()).is_some();
    let default_enemy = (config.spawn_count() > 0).then_some("a default enemy");
    let bosses: &[Kind] = if config.include_boss_room { &stock.bosses } else { &[] };
    let gallery_over = |boss: &Kind| {
        stock.has(Feature::Platforms).then(|| Gallery::new(&config, &reach, &ranges).over(boss))?
    };
    let gets_past_a_boss = |boss: &Kind| gets_past(boss) || gallery_over(boss).is_some();
    warnings.extend((config.include_boss_room && bosses.is_empty()).then_some(Warning::NoBoss));
    let mut of_bosses = Vec::new();
    let bosses = passable(bosses, gets_past_a_boss, Some("the default boss"), &mut of_bosses);
    warnings.extend(of_bosses.into_iter().map(|warning| match warning {
        Warning::TooLargeToJump { name, width, height } => {
            Warning::BossTooLarge { name, width, height }
        }
        other => other,
    }));
    let too_large = bosses.iter().filter(|boss| !gets_past(boss));
    let gallery = too_large.max_by_key(|boss| boss.rows_above_the_floor()).and_then(gallery_over);
    let kept =
        stock.enemies.iter().enumerate().filter(|(_, kind)| kind.weight > 0.0 && gets_past(kind));
    let enemies = kept.map(|(index, _)| stock.traits_of(index, &config.enemy_traits)).collect();
    let stock = Stock {
        enemies: passable(&stock.enemies, gets_past, default_enemy, &mut warnings),
        bosses,
        gimmicks: passable(&stock.gimmicks, jumps_over, None, &mut warnings),
        ..stock.clone()
    };
    config.base.include_boss_room &= !stock.bosses.is_empty();
    let supplies = Supplies::new(&config, &stock, &reach);
    let spec = StageSpec {
        headrooms: Vec::new(),
        weights: beats::supplied_weights(&config, &supplies),
        pieces: Vec::new(),
        own_beats: Vec::new(),
        gallery,
        planned_spawn_density: PLANNED_SPAWN_DENSITY * config.style.enemy_scale,
        config,
        stock,
        enemies,
        reach,
        ranges,
        slopes,
        supplies,
        warnings,
    };
    // Encounters and timed beats take the open ground that more spawn points would need.
    let most = if spec.has_tension() { spec.config.spawn_density } else { 1.0 };
    let planned_spawn_density = spec.planned_spawn_density.min(most);
    Ok(StageSpec { headrooms: headroom::measure(&spec), planned_spawn_density, ..spec })
}

/// The kinds that pass. It warns of each named one that does not, and by `default_name` if none does.
fn passable(
    kinds: &[Kind],
    passes: impl Fn(&Kind) -> bool,
    default_name: Option<&str>,
    warnings: &mut Vec<Warning>,
) -> Vec<Kind> {
    let (kept, dropped): (Vec<Kind>, Vec<Kind>) =
        kinds.iter().filter(|kind| kind.weight > 0.0).cloned().partition(passes);
    for Kind { name, size: [width, height], .. } in dropped {
        let name = name.or_else(|| default_name.filter(|_| kept.is_empty()).map(str::to_owned));
        warnings.extend(name.map(|name| Warning::TooLargeToJump { name, width, height }));
    }
    kept
}
