//! What `regular` makes of a ship's place: the best shot from there, the danger, and where it leads.

use wide::{f32x4, f32x8};

use super::knobs::Doctrine;
use super::{SpendingName, Strategy};
use crate::grid::{Area, Square, UnitId};
use crate::systems::naval::actions::Weapon;
use crate::systems::naval::view::View;
use sandtable_ground::{Edge, Slots};

/// The worth of a move that nothing should stand in the way of.
pub const VITAL: f32 = 1000.0;
/// How many times more a box is worth on an enemy that the look-ahead has picked.
const PICKED: f32 = 4.0;
/// What policy `screen` takes the knobs `screen` and `escort` to be.
const CLOSE_SCREEN: (f32, f32) = (40.0, 20.0);

/// Eight enemies, as they bear on the ship that is being thought about.
#[derive(Clone, Copy, Debug, Default)]
struct Foes {
    x: f32x8,
    y: f32x8,
    weights: f32x8,
    /// The worth of a shot at each with guns, and with a torpedo.
    shots: [f32x8; 2],
    /// What each could do to the ship from where it is, and after a move; and from how far off.
    threats: [f32x8; 2],
    reaches: [f32x8; 2],
}

impl Foes {
    #[inline(always)]
    fn distances(&self, from: Square) -> f32x8 {
        let [x, y] = [from.x, from.y].map(|own| f32x8::splat(own as f32));
        (self.x - x).abs().fast_max((self.y - y).abs())
    }
}

/// Where the ship that is being thought about would like to go.
#[derive(Clone, Copy, Debug)]
enum Bearing {
    None,
    /// Off the map, in this direction, at this worth for each area.
    Escape(Square, f32),
    /// To within a distance of an area, at this worth for each area nearer.
    Close(Square, i32, f32),
}

pub struct Appraiser {
    doctrine: Doctrine,
    saves_torpedoes: bool,
    /// What a box of each ship's is worth, friend or enemy.
    weights: Slots<f32>,
    pub picked: Option<UnitId>,
    /// Round all of it.
    land: Area,
    /// Those that are afloat, in the order of their places in `foes`.
    enemies: Vec<UnitId>,
    foes: Vec<Foes>,
    // For the ship that is being thought about.
    /// Of its guns, and of a torpedo.
    ranges: [f32x8; 2],
    /// Where land might be in the way of its fire.
    near_land: Area,
    /// The class that `foes` hold for, and whether with torpedoes.
    sized_up_for: Option<(UnitId, bool)>,
    /// What a box of threat to it is worth.
    risk: f32,
    speed: i32,
    bearing: Bearing,
    /// The vital friend that it might screen, and what its flak would be worth there.
    ward: Option<(Square, f32)>,
}

impl Appraiser {
    pub fn new(view: View<'_>, Strategy { spending, mut doctrine, .. }: Strategy) -> Self {
        match spending {
            SpendingName::Screen => (doctrine.screen, doctrine.escort) = CLOSE_SCREEN,
            SpendingName::NoScreen => (doctrine.screen, doctrine.escort) = (0.0, 0.0),
            _ => {}
        }
        let enemies = view.board().army(view.side.enemy()).len();
        Self {
            doctrine,
            saves_torpedoes: spending == SpendingName::SaveTorpedoes,
            weights: Slots::default(),
            picked: None,
            land: view
                .board()
                .map
                .features
                .iter()
                .map(|land| land.area())
                .reduce(Area::joined)
                .unwrap_or(Area::AWAY),
            enemies: Vec::with_capacity(enemies),
            foes: vec![Foes::default(); enemies.div_ceil(8)],
            ranges: Default::default(),
            near_land: Area::AWAY,
            sized_up_for: None,
            risk: 0.0,
            speed: 0,
            bearing: Bearing::None,
            ward: None,
        }
    }

    pub fn take_stock(&mut self, view: View<'_>) {
        self.sized_up_for = None;
        for view in [view, view.as_enemy()] {
            view.ships().for_each(|ship| self.weigh(view, ship));
        }
        self.enemies.clear();
        self.enemies.extend(view.as_enemy().ships());
        self.foes.fill(Foes::default());
        for (place, &enemy) in self.enemies.iter().enumerate() {
            let (foes, class, at) =
                (&mut self.foes[place / 8], &view.ship(enemy).class, view.status(enemy).at);
            let set = |lanes: &mut f32x8, value: f32| lanes.as_mut_array()[place % 8] = value;
            set(&mut foes.x, at.x as f32);
            set(&mut foes.y, at.y as f32);
            set(&mut foes.weights, self.weights[enemy]);
            set(&mut foes.reaches[0], class.range as f32);
            set(&mut foes.reaches[1], (class.range + class.speed) as f32);
        }
    }

    /// Visits in order those that were within `reach` of an area when it took stock.
    #[inline(always)]
    pub fn each_enemy_near(&self, from: Square, reach: i32, mut visit: impl FnMut(UnitId)) {
        for (foes, enemies) in self.foes.iter().zip(self.enemies.chunks(8)) {
            let mut near = foes.distances(from).simd_le(f32x8::splat(reach as f32)).to_bitmask();
            while let Some(&enemy) = enemies.get(near.trailing_zeros() as usize) {
                visit(enemy);
                near &= near - 1;
            }
        }
    }

    /// `view` is that of the ship's own side.
    #[inline]
    pub fn weigh(&mut self, view: View<'_>, ship: UnitId) {
        let (own, status, doctrine) = (view.ship(ship), view.status(ship), &self.doctrine);
        let rank = match view.fleet() {
            fleet if !own.is_vital || fleet.protects.is_none() => 1.0,
            fleet if fleet.escapes_by.is_some() => doctrine.runner,
            _ => doctrine.vital,
        };
        let wear = 1.0 - status.hull as f32 / own.class.hull as f32;
        let picked = if self.picked == Some(ship) { PICKED } else { 1.0 };
        self.weights[ship] =
            picked * rank * (1.0 + doctrine.torpedo_threat * status.torpedoes as f32)
                / (1.0 - doctrine.focus * wear);
    }

    /// Of crossing so many `boxes` off an enemy.
    #[inline(always)]
    pub fn worth(&self, view: View<'_>, enemy: UnitId, boxes: f32) -> f32 {
        boxes.min(view.status(enemy).hull as f32) * self.weights[enemy]
    }

    /// Of a shot, less what it takes to spend a torpedo.
    #[inline(always)]
    pub fn shot(&self, view: View<'_>, enemy: UnitId, weapon: Weapon, boxes: i32) -> f32 {
        match weapon {
            Weapon::Guns => self.worth(view, enemy, boxes as f32),
            Weapon::Torpedo if self.saves_torpedoes && !view.ship(enemy).is_vital => 0.0,
            Weapon::Torpedo => self.worth(view, enemy, boxes as f32) - self.doctrine.torpedo_bar,
        }
    }

    /// How the enemies bear on a ship. That is the same for the next of its class, until a side fires.
    #[inline(never)]
    fn size_up(&mut self, view: View<'_>, ship: UnitId) {
        let (own, enemy_view) = (view.ship(ship), view.as_enemy());
        let ranges = [own.class.range, view.rules().torpedo.range];
        self.ranges = ranges.map(|range| f32x8::splat(range as f32));
        self.near_land = self.land.grown(ranges[0].max(ranges[1]) - 1);
        for (place, &id) in self.enemies.iter().enumerate() {
            let enemy = view.ship(id);
            let torpedo = if view.status(ship).torpedoes > 0 {
                self.shot(view, id, Weapon::Torpedo, view.rules().torpedo.damage)
            } else {
                0.0
            };
            let shots = [self.shot(view, id, Weapon::Guns, own.guns[id]), torpedo];
            let worst = enemy.guns[ship].max(if view.status(id).torpedoes > 0 {
                enemy_view.rules().torpedo.damage
            } else {
                0
            });
            let threats = [enemy.guns[ship] as f32, self.doctrine.foresight * worst as f32];
            let foes = &mut self.foes[place / 8];
            for part in 0..2 {
                foes.shots[part].as_mut_array()[place % 8] = shots[part];
                foes.threats[part].as_mut_array()[place % 8] = threats[part];
            }
        }
    }

    /// Where the enemy is that is worth most for the time that it would take to reach.
    #[inline(always)]
    fn quarry(&self, from: Square) -> Option<Square> {
        let (mut quarry, mut most) = (None, 0.0);
        for foes in &self.foes {
            let appeals = foes.weights / (foes.distances(from) + f32x8::splat(self.speed as f32));
            // An empty lane may be 0 / 0.
            let best = (appeals & appeals.simd_gt(f32x8::ZERO)).fast_reduce_max();
            if best > most {
                let lane = appeals.simd_eq(f32x8::splat(best)).to_bitmask().trailing_zeros();
                (quarry, most) = (Some((foes, lane as usize % 8)), best);
            }
        }
        quarry.map(|(foes, lane)| Square {
            x: foes.x.as_array()[lane] as i32,
            y: foes.y.as_array()[lane] as i32,
        })
    }

    /// Makes ready to appraise one ship's places.
    #[inline(never)]
    pub fn think_of(&mut self, view: View<'_>, ship: UnitId) {
        let (own, status, enemy_view) = (view.ship(ship), view.status(ship), view.as_enemy());
        let kind = Some((own.first_of_class, status.torpedoes > 0));
        if std::mem::replace(&mut self.sized_up_for, kind) != kind {
            self.size_up(view, ship);
        }
        self.risk = self.doctrine.caution * self.weights[ship];
        self.speed = own.class.speed;
        let quarry = self.quarry(status.at);
        let (rules, doctrine) = (view.rules(), &self.doctrine);
        // Nobody wins at the turn limit, so it grows keener as the turns go by.
        let urge = 1.0 + doctrine.urge * f32::from(view.turn() - 1);
        self.bearing = match (view.fleet().escapes_by.filter(|_| own.is_vital), quarry) {
            (Some(edge), _) => Bearing::Escape(Square::step(edge), urge * doctrine.hurry),
            (_, Some(quarry)) if !own.is_vital || view.fleet().protects.is_none() => {
                let wanted = if status.torpedoes > 0 {
                    rules.torpedo.range.min(own.class.range)
                } else {
                    own.class.range
                };
                Bearing::Close(quarry, wanted, urge * doctrine.closing)
            }
            (_, Some(quarry)) if own.class.aircraft => {
                Bearing::Close(quarry, rules.air.range, urge * doctrine.launch)
            }
            _ => Bearing::None,
        };
        let wards = view
            .vital_ships()
            .filter(|_| !own.is_vital)
            .min_by_key(|&ward| view.status(ward).at.distance(status.at));
        self.ward = wards.map(|ward| {
            (
                view.status(ward).at,
                if enemy_view.decks().next().is_some() {
                    self.doctrine.screen * own.class.flak as f32
                } else {
                    0.0
                },
            )
        });
    }

    /// The worth of its best shot from an area, and that of being there.
    #[inline(never)]
    pub fn area(&self, view: View<'_>, ship: UnitId, at: Square) -> (f32, f32) {
        let (mut shots, mut threats) = (f32x8::ZERO, f32x8::ZERO);
        for foes in &self.foes {
            let distances = foes.distances(at);
            for (part, range) in self.ranges.into_iter().enumerate() {
                shots = shots.fast_max(foes.shots[part] & distances.simd_le(range));
                threats += foes.threats[part] & distances.simd_le(foes.reaches[part]);
            }
        }
        // Summed in a fixed order, so that every processor agrees.
        let [a, b, c, d, e, f, g, h] = threats.to_array();
        let (mut shot, mut worth) =
            (shots.fast_reduce_max(), -self.risk * (((a + e) + (c + g)) + ((b + f) + (d + h))));
        if self.near_land.contains(at) && shot > 0.0 && !sees_an_enemy(view, ship, at) {
            shot = 0.0;
        }
        if let Some((ward, flak)) = self.ward {
            let beyond = ward.distance(at) - view.rules().flak.range.max(1);
            worth += if beyond > 0 { -self.doctrine.escort * beyond as f32 } else { flak };
        }
        (shot, worth)
    }

    /// The worth of where a place leads, for a ship on any heading.
    #[inline(always)]
    pub fn course(&self, view: View<'_>, at: Square) -> impl Fn(Edge) -> f32 {
        let speed = self.speed;
        // Each area that it would have made good after its next move is worth `next`.
        let (worth, next, way, wanted, areas) = match self.bearing {
            Bearing::None => (0.0, 0.0, Square::default(), 0, [0, 0]),
            Bearing::Escape(way, keenness) => {
                let is_blocked = view.water(at + way).is_some_and(|water| !view.can_pass(water));
                let made_good = at.along(way) - if is_blocked { speed + 1 } else { 0 };
                (keenness * made_good as f32, keenness, way, 0, [-1, 1])
            }
            Bearing::Close(quarry, wanted, keenness) => {
                // Ships do not move on the slant, so what is left to go is counted both ways.
                let (way, next) = (quarry - at, keenness * self.doctrine.heading);
                let to_go = (way.x.abs() - wanted).max(0) + (way.y.abs() - wanted).max(0);
                (-(keenness + next) * to_go as f32, next, way, wanted, [0, speed])
            }
        };
        let (east, north) = (way.x as f32, way.y as f32);
        // In the order of `Edge`.
        let ahead = f32x4::from_array([north, -north, east, -east]) - f32x4::splat(wanted as f32);
        let [least, most] = areas.map(|areas| f32x4::splat(areas as f32));
        let worths =
            f32x4::splat(worth) + f32x4::splat(next) * ahead.fast_max(least).fast_min(most);
        move |heading| worths.as_array()[heading as usize]
    }
}

#[inline(never)]
fn sees_an_enemy(view: View<'_>, ship: UnitId, from: Square) -> bool {
    view.as_enemy().ships().any(|enemy| {
        [Weapon::Guns, Weapon::Torpedo]
            .iter()
            .any(|&weapon| view.shot(ship, from, enemy, weapon).is_some())
    })
}
