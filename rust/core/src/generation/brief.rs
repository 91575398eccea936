//! What the settings allow, before any dice are rolled.

use super::beats::{self, BEATS, Need};
use super::compose::CHAPTER_TILES;
use super::endless::Rails;
use super::obstacles;
use super::pieces::{self, Proven};
use super::ranges::Ranges;
use super::reach::Reach;
use super::tower::Proportions;
use crate::error::Error;
use crate::settings::{Feature, GenerationConfig, JumpProfile, Kind, Stock, Style};

/// Everything that follows from the settings alone.
#[derive(Clone)]
pub(super) struct Brief {
    pub config: GenerationConfig,
    /// Without the kinds that the jump can't get past.
    pub stock: Stock,
    pub reach: Reach,
    pub ranges: Ranges,
    /// For each of [`BEATS`], with the densities; 0 for one that can't be built.
    pub weights: Vec<f64>,
    /// The pieces that passed.
    pub pieces: Vec<Proven>,
    /// For a chapter of an endless run.
    pub rails: Option<Rails>,
    /// For a tower.
    pub proportions: Proportions,
    pub warnings: Vec<String>,
}

impl Brief {
    pub fn new(
        config: &GenerationConfig,
        profile: &JumpProfile,
        stock: &Stock,
    ) -> Result<Self, Error> {
        let (mut config, profile) = (config.settled(), profile.settled());
        let faults = [config.faults(), beats::unknown_names(&config), profile.faults()].concat();
        if !faults.is_empty() {
            return Err(Error::Settings(faults));
        }
        let reach = Reach::measure(&profile, config.view_size_tiles.map(|tiles| tiles as i32))?;
        let (ranges, mut warnings) = Ranges::narrowed(&config, stock, &reach);
        if config.pit_density > 0.0 && reach.gap < reach.narrowest_pit() {
            config.pit_density = 0.0;
            warnings.push(
                "the jump clears no pit that the body can fall into, so there are none: \
                 raise run_speed or view_size_tiles, or set pit_density to 0"
                    .to_owned(),
            );
        }
        if !stock.has(Feature::Platforms) {
            if config.style == Style::Tower {
                return Err(Error::setting(
                    "the style tower needs one-way platforms, and the catalog has none: add one, or choose another style",
                ));
            }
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
        let mut brief = Self {
            config,
            stock,
            reach,
            ranges,
            weights: Vec::new(),
            pieces: Vec::new(),
            rails: None,
            proportions: Proportions::default(),
            warnings,
        };
        let weighted = BEATS.iter().zip(beats::beat_weights(&brief.config));
        brief.weights = weighted
            .map(|(beat, (_, weight))| {
                weight * beat.needs.iter().map(|need| brief.supply_of(*need)).product::<f64>()
            })
            .collect();
        if brief.config.style == Style::Tower {
            super::tower::fit(&mut brief)?;
        }
        let (pieces, reasons) = pieces::prove_all(&brief);
        brief.pieces = pieces;
        brief.warnings.extend(reasons);
        Ok(brief)
    }

    /// The first column of each segment but the first, in a chapter of an endless run.
    pub fn seams(&self) -> impl Iterator<Item = i32> {
        self.rails.iter().flat_map(|rails| rails.seams(0, self.config.length_tiles as i32))
    }

    /// Whether it is quicker to lay the stage out again than to mend it where it fails.
    pub fn is_short(&self) -> bool {
        self.config.length_tiles <= 2 * i64::from(CHAPTER_TILES)
    }

    pub fn has(&self, need: Need) -> bool {
        self.supply_of(need) > 0.0
    }

    /// 1 at the default density, and 0 if there is none.
    fn supply_of(&self, need: Need) -> f64 {
        let (config, default) = (&self.config, GenerationConfig::default());
        let if_so = |holds: bool| f64::from(u8::from(holds));
        match need {
            Need::Spikes => if_so(self.stock.has(Feature::Spikes) && config.gimmick_density > 0.0),
            Need::AirJumps => {
                if_so(f64::from(self.reach.rise) > self.reach.character.first_height() + 0.5)
            }
            // A tower is made of ledges, whatever the densities say.
            _ if config.style == Style::Tower => 1.0,
            Need::Pits => config.pit_density / default.pit_density,
            Need::Cliffs => config.cliff_density / default.cliff_density,
            Need::Platforms => config.platform_density / default.platform_density,
        }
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
