//! Reads painted levels, and makes a catalog in their look.

mod entries;
pub mod error;
mod fixtures;
mod from_level;
mod instances;
pub mod kinds;
mod ramps;
pub mod scan;
pub mod scripts;
mod thicken;
mod tiles;

use foothold_core::look::{Learned, learn};

use error::LearnError;
use kinds::ObjectKind;
use scan::Scan;
pub use tiles::Tiles;

/// All that was found in some levels. The first is the one that maps may take the place of.
pub struct LevelAnalysis {
    pub scans: Vec<Scan>,
    pub tiles: Tiles,
    pub learned: Learned,
    /// The kinds of thing that were placed by hand. Their purposes are guesses, which may be
    /// changed.
    pub kinds: Vec<ObjectKind>,
    ramps: Vec<ramps::LearnedRamp>,
    /// One for each theme.
    pub theme_names: Vec<String>,
    /// Whether a theme was painted only in thin strips.
    #[cfg_attr(not(feature = "editor"), expect(dead_code, reason = "only adopting reads it"))]
    pub has_guessed_a_fill: bool,
}

impl LevelAnalysis {
    pub fn of(scans: Vec<Scan>) -> Result<Self, LearnError> {
        let size_of = |scan: &Scan| scan.tile_size;
        if let Some(other) = scans.iter().find(|scan| size_of(scan) != size_of(&scans[0])) {
            return Err(LearnError::MixedTileSizes {
                first: scans[0].name(),
                first_size: size_of(&scans[0]),
                other: other.name(),
                other_size: size_of(other),
            });
        }
        let mut tiles = Tiles::read(&scans);
        let mut learned = learn(&tiles.levels, &tiles.facts, &tiles.terrains)
            .map_err(|level| LearnError::NoGround { level: scans[level].name() })?;
        let kinds = kinds::sort(&scans, &learned);
        let theme_names = tiles.names_of(&learned.themes);
        let has_guessed_a_fill = learned.themes.iter().any(|theme| theme.ground.lacks_a_fill());
        for theme in learned.themes.iter_mut().filter(|theme| theme.ground.lacks_a_fill()) {
            tiles.thicken(&mut theme.ground);
        }
        let mut analysis = Self {
            scans,
            tiles,
            learned,
            kinds,
            ramps: Vec::new(),
            theme_names,
            has_guessed_a_fill,
        };
        analysis.ramps = analysis.find_ramps();
        Ok(analysis)
    }
}
