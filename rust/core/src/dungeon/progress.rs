//! What a player has done in a dungeon, and the rules by which that changes.

use std::collections::{BTreeMap, BTreeSet};

use serde::{Deserialize, Serialize};
use serde_json::{Value, json};

use super::{DoorKind, Dungeon, Room, RoomKind};
use crate::dice::{cell_roll, pick_weighted};
use crate::error::Error;
use crate::json;
use crate::released::thousandths;
use crate::terrain::Cell;

/// The version of the JSON that this release writes, and the newest that it reads.
const VERSION: i64 = 1;
const KEYS: [&str; 11] = [
    "format_version",
    "room",
    "door",
    "keys",
    "entered",
    "cleared",
    "opened",
    "hits",
    "broken",
    "drops",
    "dungeon",
];

/// Something that lies in a room until it is taken.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Drop {
    /// The index of its room.
    pub room: usize,
    /// Where it lies.
    pub cell: Cell,
    /// [`KEY`](Self::KEY), [`TREASURE`](Self::TREASURE), or a name from a drop table.
    pub item: String,
    /// Whether it is gone.
    pub is_taken: bool,
}

impl Drop {
    /// The item that opens a locked door.
    pub const KEY: &str = "key";
    /// The item that lies in each treasure room and secret room.
    pub const TREASURE: &str = "treasure";
}

/// How likely something drops, and the shares of the items.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Loot {
    /// From 0 to 1.
    pub chance: f64,
    /// Weights by item.
    pub table: BTreeMap<String, f64>,
}

impl Loot {
    /// What drops in a cell. A dungeon's seed and the cell decide it.
    pub fn draw(&self, seed: u32, cell: Cell) -> Option<&str> {
        let [luck, choice] =
            [0x5eed_0001, 0x5eed_0002].map(|salt| cell_roll(seed ^ salt, cell.x, cell.y));
        let index = pick_weighted(self.table.values().copied().map(thousandths), choice)
            .filter(|_| luck < thousandths(self.chance))?;
        self.table.keys().nth(index).map(String::as_str)
    }
}

/// The state of one dungeon. Its methods take that dungeon, and indices that it has.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Progress {
    /// The room that the player is in.
    pub room: usize,
    /// The door of that room that the player came through.
    pub door: Option<usize>,
    /// The keys that the player holds.
    pub keys: u32,
    /// The rooms that the player has been in.
    pub entered: BTreeSet<usize>,
    /// The rooms whose fight is won.
    pub cleared: BTreeSet<usize>,
    /// The locked and secret doors that are open, both of each pair.
    pub opened: BTreeSet<usize>,
    /// The hits that whole obstacles have taken, by room and index.
    pub hits: BTreeMap<[usize; 2], u32>,
    /// The obstacles that are gone, likewise.
    pub broken: BTreeSet<[usize; 2]>,
    /// All that has lain in the dungeon. An index stays valid.
    pub drops: Vec<Drop>,
}

impl Progress {
    /// At the start, with the keys and treasures in their places.
    pub fn new(dungeon: &Dungeon) -> Self {
        let mut progress = Self { entered: BTreeSet::from([0]), ..Self::default() };
        for (index, room) in dungeon.rooms().iter().enumerate() {
            for cell in &room.keys {
                progress.put(index, *cell, Drop::KEY);
            }
            if matches!(room.kind, RoomKind::Treasure | RoomKind::Secret) {
                progress.put(index, room.reward, Drop::TREASURE);
            }
        }
        progress
    }

    /// Lays an item down, and gives its index.
    pub fn put(&mut self, room: usize, cell: Cell, item: &str) -> usize {
        self.drops.push(Drop { room, cell, item: item.into(), is_taken: false });
        self.drops.len() - 1
    }

    /// Takes a drop, and counts it if it is a key. Tells whether it was there.
    pub fn take(&mut self, drop: usize) -> bool {
        let Some(drop) = self.drops.get_mut(drop).filter(|drop| !drop.is_taken) else {
            return false;
        };
        drop.is_taken = true;
        self.keys = self.keys.saturating_add((drop.item == Drop::KEY).into());
        true
    }

    /// Whether a door is neither locked nor hidden.
    pub fn is_open(&self, dungeon: &Dungeon, door: usize) -> bool {
        dungeon.doors()[door].kind == DoorKind::Plain || self.opened.contains(&door)
    }

    /// Whether the player can know of a door.
    pub fn is_found(&self, dungeon: &Dungeon, door: usize) -> bool {
        dungeon.doors()[door].kind != DoorKind::Secret || self.opened.contains(&door)
    }

    /// Opens a pair of doors without a key. Tells whether it was shut.
    pub fn open(&mut self, dungeon: &Dungeon, door: usize) -> bool {
        !self.is_open(dungeon, door) && self.opened.insert(door) && self.opened.insert(door ^ 1)
    }

    /// Whether the player has been in a room, or has seen a door to it.
    pub fn is_seen(&self, dungeon: &Dungeon, room: usize) -> bool {
        let shows_it = |door: &usize| {
            self.entered.contains(&dungeon.beyond(*door)) && self.is_found(dungeon, *door)
        };
        self.entered.contains(&room) || dungeon.rooms()[room].doors.iter().any(shows_it)
    }

    /// Whether a room has a fight that is not won yet.
    pub fn is_hostile(&self, dungeon: &Dungeon, room: usize) -> bool {
        let Room { kind, posts, .. } = &dungeon.rooms()[room];
        let has_a_fight = matches!(kind, RoomKind::Combat | RoomKind::Boss) || !posts.is_empty();
        has_a_fight && !self.cleared.contains(&room)
    }

    /// Wins a room's fight, and gives the index of what drops. Only the first call draws.
    pub fn clear(&mut self, dungeon: &Dungeon, index: usize, loot: &Loot) -> Option<usize> {
        let room = &dungeon.rooms()[index];
        let is_new = self.is_hostile(dungeon, index) && self.cleared.insert(index);
        loot.draw(dungeon.seed, room.area.corner())
            .filter(|_| is_new)
            .map(|item| self.put(index, room.reward, item))
    }

    /// Counts a hit on an obstacle that takes so many. If that breaks it, it gives the index of what drops, if anything does.
    pub fn hit(
        &mut self,
        dungeon: &Dungeon,
        obstacle: [usize; 2],
        needed: u32,
        loot: &Loot,
    ) -> Option<Option<usize>> {
        if self.broken.contains(&obstacle) {
            return None;
        }
        let hits = self.hits.remove(&obstacle).unwrap_or(0).saturating_add(1);
        if hits < needed {
            self.hits.insert(obstacle, hits);
            return None;
        }
        self.broken.insert(obstacle);
        let area = dungeon.rooms()[obstacle[0]].obstacles[obstacle[1]];
        let cell = Cell::new(area.x + area.width / 2, area.bottom() - 1);
        Some(loot.draw(dungeon.seed, cell).map(|item| self.put(obstacle[0], cell, item)))
    }

    /// With a format version and the whole dungeon, since a later release may give its seed another.
    pub fn to_json(&self, dungeon: &Dungeon) -> String {
        let Self { room, door, keys, entered, cleared, opened, hits, broken, drops } = self;
        let hits: Vec<_> = hits.iter().collect();
        json!({
            "format_version": VERSION, "room": room, "door": door, "keys": keys, "entered": entered, "cleared": cleared,
            "opened": opened, "hits": hits, "broken": broken, "drops": drops, "dungeon": dungeon.to_value(),
        }).to_string()
    }

    /// Reads what [`to_json`](Self::to_json) wrote, and proves its dungeon.
    pub fn from_json(bytes: &[u8]) -> Result<(Self, Dungeon), Error> {
        let mut fields = json::Saved::open(bytes, "dungeon's state", VERSION, &KEYS)?;
        let dungeon = Dungeon::from_value(fields.required::<Value>("dungeon")?)?;
        let progress = Self {
            room: fields.required("room")?,
            door: fields.optional("door")?,
            keys: fields.required("keys")?,
            entered: fields.required("entered")?,
            cleared: fields.required("cleared")?,
            opened: fields.required("opened")?,
            hits: fields.required::<Vec<_>>("hits")?.into_iter().collect(),
            broken: fields.required("broken")?,
            drops: fields.required("drops")?,
        };
        match progress.stray_field(&dungeon) {
            Some(key) => Err(Error::format(format!(
                "{key} names something that the dungeon does not have: use the state as it was saved"
            ))),
            None => Ok((progress, dungeon)),
        }
    }

    fn stray_field(&self, dungeon: &Dungeon) -> Option<&'static str> {
        let rooms = dungeon.rooms();
        let doors = dungeon.doors();
        let is_an_obstacle = |[room, index]: &[usize; 2]| {
            rooms.get(*room).is_some_and(|room| *index < room.obstacles.len())
        };
        let fields = [
            ("room", self.room < rooms.len()),
            (
                "door",
                self.door
                    .is_none_or(|door| doors.get(door).is_some_and(|door| door.room == self.room)),
            ),
            ("entered", self.entered.iter().all(|room| *room < rooms.len())),
            ("cleared", self.cleared.iter().all(|room| *room < rooms.len())),
            (
                "opened",
                self.opened
                    .iter()
                    .all(|door| *door < doors.len() && self.opened.contains(&(door ^ 1))),
            ),
            ("hits", self.hits.keys().all(is_an_obstacle)),
            ("broken", self.broken.iter().all(is_an_obstacle)),
            (
                "drops",
                self.drops.iter().all(|drop| {
                    rooms.get(drop.room).is_some_and(|room| room.area.contains(drop.cell))
                }),
            ),
        ];
        fields.into_iter().find(|field| !field.1).map(|field| field.0)
    }

    /// Where the player begins, or comes back to: at the door that it came through.
    pub fn resting_cell(&self, dungeon: &Dungeon) -> Cell {
        let first = (self.room != 0).then(|| dungeon.rooms()[self.room].doors[0]);
        self.door.or(first).map_or(dungeon.level().start, |door| dungeon.doors()[door].arrival)
    }
}
