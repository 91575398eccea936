//! The ferries, crumbling platforms and timed hazards of a rehearsal.

use super::{Body, TimedSighting};
use crate::blueprint::Blueprint;
use crate::movers::Crumbling;
use crate::terrain::{Cell, Point, Timed, TimedKind};

#[derive(Clone, Debug, Default)]
pub(super) struct TimedWorld {
    pub seconds: f64,
    /// For each of the map's timed things. Only those of crumbling platforms ever begin.
    crumblings: Vec<Crumbling>,
    /// The ferry that carries the body, which of its platforms does, and how far from that one's middle the body stands.
    carrier: Option<(usize, usize, f64)>,
}

fn stands_on(map: &Blueprint, body: &Body, timed: &Timed, top: Point) -> bool {
    let reach = f64::from(timed.size[0]) / 2.0 + map.profile().body_size[0] / 2.0;
    body.on_floor && (body.at.y - top.y).abs() < 0.1 && (body.at.x - top.x).abs() < reach
}

impl TimedWorld {
    pub fn of(map: &Blueprint) -> Self {
        Self {
            crumblings: map.level().grid.timed().iter().map(Timed::crumbling).collect(),
            ..Self::default()
        }
    }

    pub fn sightings(&self, map: &Blueprint) -> Vec<TimedSighting> {
        let sighting = |(timed, crumbling): (&Timed, &Crumbling)| {
            let crumbles = timed.kind == TimedKind::CrumblingPlatform;
            TimedSighting {
                cell: timed.cell,
                seconds: if crumbles { crumbling.clock } else { Some(self.seconds) },
            }
        };
        map.level().grid.timed().iter().zip(&self.crumblings).map(sighting).collect()
    }

    /// Whether a ferry has the body between two stops, where the grid has no floor for it.
    pub fn carries(&self) -> bool {
        self.carrier.is_some()
    }

    /// Moves everything on by a tick. It tells whether the body is hurt, or stands on a platform that is not there.
    pub fn advance(&mut self, map: &Blueprint, body: &mut Body) -> bool {
        let dt = map.proof().character.motor.dt;
        let before = self.seconds;
        self.seconds += dt;
        let mut is_lost = false;
        for (index, timed) in map.level().grid.timed().iter().enumerate() {
            is_lost |= match timed.kind {
                TimedKind::Ferry => self.move_ferry(map, body, index, before),
                TimedKind::CrumblingPlatform => {
                    let is_stood_on =
                        timed.tops_at(0.0).any(|top| stands_on(map, body, timed, top));
                    self.crumblings[index].advance(dt, || is_stood_on);
                    is_stood_on && self.crumblings[index].is_gone()
                }
                _ => {
                    let [width, height] = map.profile().body_size;
                    let low = Cell::new(timed.columns().start, timed.rows().start).corner();
                    let high = Cell::new(timed.columns().end, timed.rows().end).corner();
                    timed.pulse().extent_at(self.seconds) > 0.0
                        && (low.x - width / 2.0..high.x + width / 2.0).contains(&body.at.x)
                        && body.at.y > low.y
                        && body.at.y - height < high.y
                }
            };
        }
        is_lost
    }

    fn move_ferry(&mut self, map: &Blueprint, body: &mut Body, index: usize, before: f64) -> bool {
        let timed = &map.level().grid.timed()[index];
        let under_it =
            timed.tops_at(before).enumerate().find(|(_, top)| stands_on(map, body, timed, *top));
        let pause = timed.pause_at(self.seconds);
        if let (Some((platform, top)), None, None) = (under_it, self.carrier, pause) {
            self.carrier = Some((index, platform, body.at.x - top.x));
        }
        if let Some((_, platform, offset)) = self.carrier.filter(|carrier| carrier.0 == index) {
            let top = timed.tops_at(self.seconds).nth(platform).unwrap_or_default();
            *body = Body::standing(top + Point::new(offset, 0.0), 0.0);
            self.carrier.take_if(|_| pause.is_some());
            return false;
        }
        let middle = Point::new(f64::from(timed.size[0]) / 2.0, 0.0);
        under_it.is_none()
            && timed.stops().any(|stop| stands_on(map, body, timed, stop.cell.corner() + middle))
    }
}
