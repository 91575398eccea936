//! What a catalog's entries can be for. The names are saved in users' files.

use foothold_core::autotile::{DOWN, LEFT, Neighbours, RIGHT, UP, without_loose_corners};
use foothold_core::{TileKind, TimedKind};

/// Why a name is no slot that can take an entry.
#[derive(Clone, Debug, PartialEq, thiserror::Error)]
pub enum SlotError {
    #[error("there is no slot {name:?}: use one of {slots}")]
    Unknown { name: String, slots: String },
    #[error("the slot \"{name}\" takes no {what}: use one of {slots}")]
    WrongContent { name: String, what: String, slots: String },
}

macro_rules! slots {
    ($($slot:ident $name:literal,)*) => {
        #[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
        pub enum Slot {
            $($slot,)*
        }

        impl Slot {
            pub const ALL: &[Self] = &[$(Self::$slot,)*];

            pub fn name(self) -> &'static str {
                match self {
                    $(Self::$slot => $name,)*
                }
            }
        }
    };
}

slots! {
    Ground "ground",
    GroundTop "ground_top",
    GroundBottom "ground_bottom",
    GroundLeft "ground_left",
    GroundRight "ground_right",
    GroundTopLeft "ground_top_left",
    GroundTopRight "ground_top_right",
    GroundBottomLeft "ground_bottom_left",
    GroundBottomRight "ground_bottom_right",
    GroundInnerTopLeft "ground_inner_top_left",
    GroundInnerTopRight "ground_inner_top_right",
    GroundInnerBottomLeft "ground_inner_bottom_left",
    GroundInnerBottomRight "ground_inner_bottom_right",
    Block "block",
    Platform "platform",
    PlatformLeft "platform_left",
    PlatformRight "platform_right",
    PlatformSingle "platform_single",
    Cloud "cloud",
    Hazard "hazard",
    BackgroundDecoration "background_decoration",
    ForegroundDecoration "foreground_decoration",
    Floor "floor",
    Ramp "ramp",
    RampDown "ramp_down",
    RampGentleLow "ramp_gentle_low",
    RampGentleHigh "ramp_gentle_high",
    RampGentleDownHigh "ramp_gentle_down_high",
    RampGentleDownLow "ramp_gentle_down_low",
    UnderRamp "under_ramp",
    UnderRampDown "under_ramp_down",
    UnderRampGentleLow "under_ramp_gentle_low",
    UnderRampGentleHigh "under_ramp_gentle_high",
    UnderRampGentleDownHigh "under_ramp_gentle_down_high",
    UnderRampGentleDownLow "under_ramp_gentle_down_low",
    Ladder "ladder",
    LadderTop "ladder_top",
    Spring "spring",
    Player "player",
    Goal "goal",
    SpawnPoint "spawn_point",
    WalkingEnemy "walking_enemy",
    FlyingEnemy "flying_enemy",
    Boss "boss",
    Prop "prop",
    Collectible "collectible",
    Checkpoint "checkpoint",
    MovingPlatform "moving_platform",
    FallingTrap "falling_trap",
    Ferry "ferry",
    CrumblingPlatform "crumbling_platform",
    PulsingSpikes "pulsing_spikes",
    FireJet "fire_jet",
    Crusher "crusher",
    Gimmick "gimmick",
    Npc "npc",
    Supply "supply",
    Door "door",
    Obstacle "obstacle",
    Sky "sky",
    Background "background",
}

/// The slots that can be switched off, in the order of the bits that catalogs save. New ones go at
/// the end.
pub const OPTIONAL: [Slot; 28] = [
    Slot::Block,
    Slot::Platform,
    Slot::Cloud,
    Slot::Hazard,
    Slot::BackgroundDecoration,
    Slot::ForegroundDecoration,
    Slot::WalkingEnemy,
    Slot::FlyingEnemy,
    Slot::Boss,
    Slot::Prop,
    Slot::Collectible,
    Slot::Checkpoint,
    Slot::MovingPlatform,
    Slot::FallingTrap,
    Slot::Gimmick,
    Slot::Npc,
    Slot::Supply,
    Slot::Sky,
    Slot::Background,
    Slot::Floor,
    Slot::Ramp,
    Slot::Ladder,
    Slot::Spring,
    Slot::Ferry,
    Slot::CrumblingPlatform,
    Slot::PulsingSpikes,
    Slot::FireJet,
    Slot::Crusher,
];

/// The slots for one kind of ramp.
#[derive(Clone, Copy)]
pub struct RampSlots {
    pub kind: TileKind,
    pub ramp: Slot,
    /// For the ground in the cell below it.
    pub under: Slot,
}

pub const RAMPS: [RampSlots; 6] = {
    const fn of(kind: TileKind, ramp: Slot, under: Slot) -> RampSlots {
        RampSlots { kind, ramp, under }
    }
    [
        of(TileKind::RampUp, Slot::Ramp, Slot::UnderRamp),
        of(TileKind::RampDown, Slot::RampDown, Slot::UnderRampDown),
        of(TileKind::GentleUpLow, Slot::RampGentleLow, Slot::UnderRampGentleLow),
        of(TileKind::GentleUpHigh, Slot::RampGentleHigh, Slot::UnderRampGentleHigh),
        of(TileKind::GentleDownHigh, Slot::RampGentleDownHigh, Slot::UnderRampGentleDownHigh),
        of(TileKind::GentleDownLow, Slot::RampGentleDownLow, Slot::UnderRampGentleDownLow),
    ]
};

impl RampSlots {
    pub fn of(kind: TileKind) -> Option<Self> {
        RAMPS.into_iter().find(|slots| slots.kind == kind)
    }
}

impl Slot {
    pub fn named(name: &str) -> Result<Self, SlotError> {
        Self::ALL.iter().copied().find(|slot| slot.name() == name).ok_or_else(|| {
            SlotError::Unknown { name: name.to_string(), slots: Self::names().join(", ") }
        })
    }

    pub fn names() -> Vec<&'static str> {
        Self::ALL.iter().map(|slot| slot.name()).collect()
    }

    /// The slot that this one is an edge or a corner of, or else itself.
    pub fn family(self) -> Self {
        match self {
            _ if self < Self::Block => Self::Ground,
            Self::PlatformLeft | Self::PlatformRight | Self::PlatformSingle => Self::Platform,
            _ if (Self::Ramp..Self::Ladder).contains(&self) => Self::Ramp,
            Self::LadderTop => Self::Ladder,
            _ => self,
        }
    }

    /// Its bit among the switched-off slots, or 0 if it can't be switched off.
    pub fn flag(self) -> u32 {
        OPTIONAL.iter().position(|slot| *slot == self.family()).map_or(0, |bit| 1 << bit)
    }

    pub fn takes_tiles(self) -> bool {
        self < Self::Player
    }

    pub fn takes_terrains(self) -> bool {
        matches!(self, Self::Ground | Self::Platform | Self::Cloud)
    }

    pub fn takes_scenes(self) -> bool {
        self.takes_tiles_or_scenes() || (Self::Player..Self::Sky).contains(&self)
    }

    pub fn takes_images(self) -> bool {
        self.takes_tiles_or_scenes() || !self.takes_tiles()
    }

    fn takes_tiles_or_scenes(self) -> bool {
        matches!(self, Self::Platform | Self::Ladder | Self::Spring)
    }

    pub fn of_timed(kind: TimedKind) -> Self {
        match kind {
            TimedKind::Ferry => Self::Ferry,
            TimedKind::CrumblingPlatform => Self::CrumblingPlatform,
            TimedKind::PulsingSpikes => Self::PulsingSpikes,
            TimedKind::FireJet => Self::FireJet,
            TimedKind::Crusher => Self::Crusher,
        }
    }

    pub fn is_timed(self) -> bool {
        (Self::Ferry..=Self::Crusher).contains(&self)
    }

    pub fn is_enemy(self) -> bool {
        matches!(self, Self::WalkingEnemy | Self::FlyingEnemy)
    }

    /// Whether it is decoration or an extra, which a theme may leave empty without a warning.
    pub fn is_trimming(self) -> bool {
        matches!(
            self,
            Self::Block
                | Self::Ramp
                | Self::Cloud
                | Self::BackgroundDecoration
                | Self::ForegroundDecoration
                | Self::Prop
                | Self::Gimmick
                | Self::Npc
                | Self::Supply
                | Self::Background
        )
    }

    /// The neighbours that a tile in it is drawn to join.
    pub fn joins(self) -> Neighbours {
        let open = match self {
            Self::Platform | Self::Cloud => return LEFT | RIGHT,
            Self::PlatformLeft => return RIGHT,
            Self::PlatformRight => return LEFT,
            Self::PlatformSingle => return 0,
            Self::Ladder => return UP,
            Self::LadderTop => return 0,
            Self::GroundTop => UP,
            Self::GroundBottom => DOWN,
            Self::GroundLeft => LEFT,
            Self::GroundRight => RIGHT,
            Self::GroundTopLeft => UP | LEFT,
            Self::GroundTopRight => UP | RIGHT,
            Self::GroundBottomLeft => DOWN | LEFT,
            Self::GroundBottomRight => DOWN | RIGHT,
            // Neighbour bits run clockwise, so a corner's bit is one above that of the side before
            // it.
            Self::GroundInnerTopLeft => LEFT << 1,
            Self::GroundInnerTopRight => UP << 1,
            Self::GroundInnerBottomLeft => DOWN << 1,
            Self::GroundInnerBottomRight => RIGHT << 1,
            _ => 0,
        };
        without_loose_corners(!open)
    }

    /// The slot of this one's family whose tiles meet the air on the `open` sides.
    pub fn open_on(self, open: Neighbours) -> Self {
        let joins = without_loose_corners(self.joins() & !open);
        Self::ALL
            .iter()
            .copied()
            .find(|slot| slot.family() == self && slot.joins() == joins)
            .unwrap_or(self)
    }
}
