//! Where one move can take a unit.

use super::{Board, UnitId};
use crate::engine::Side;
use sandtable_ground::{Crowd, Length, Point, Ray, Route, Steering};

/// Something that takes a move.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Manoeuvre {
    /// Straight towards a place or past what is in the way, with how far short of it will do.
    March(Point, Length),
    Charge(UnitId),
    /// Out of contact, towards its own edge.
    BackAway,
    /// Limbers a gun, or unlimbers it.
    Limber,
    /// Off the table, by its own edge.
    Withdraw,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Pace {
    Own,
    /// So far, whatever the arm and the going. Impassable ground still stops it.
    Unhindered(Length),
}

#[derive(Clone, Copy)]
pub struct Mover<'a> {
    board: Board<'a>,
    side: Side,
    unit: UnitId,
    pace: Pace,
}

impl<'a> Mover<'a> {
    #[inline(always)]
    pub(super) fn new(board: Board<'a>, unit: UnitId, pace: Pace) -> Self {
        Self { board, side: board.scenario.side_of(unit), unit, pace }
    }

    #[inline(always)]
    fn crowd(self) -> Crowd<'a> {
        self.board.crowd(self.side, self.unit)
    }

    #[inline(always)]
    fn reach(self, ray: &Ray) -> f64 {
        let ground = self.board.field.ground(self.side);
        match self.pace {
            Pace::Own => ground.reach(ray, self.board.allowance(self.unit)),
            Pace::Unhindered(allowance) => {
                ground.run_to_barrier(ray).clamp(0.0, allowance.0.into())
            }
        }
    }

    /// Whether one move over the ground between would take the unit all the way to `goal`.
    #[inline(always)]
    fn reaches(self, goal: Point) -> bool {
        let ray = Ray::between(self.board.place(self.unit), goal);
        self.reach(&ray) >= ray.length
    }

    /// A move straight towards `goal`, as far as the going, the table's edge and other units allow.
    #[inline(always)]
    pub fn route(self, goal: Point) -> Route {
        let mut goal = self.board.scenario.table.nearest(goal);
        if self.board.field.is_held_back(self.side) {
            goal = self.no_nearer_home(goal);
        }
        let ray = Ray::between(self.board.place(self.unit), goal);
        self.crowd().advance(&ray, self.reach(&ray))
    }

    /// `goal`, brought level with the unit if it is nearer to the home edge.
    #[cold]
    fn no_nearer_home(self, goal: Point) -> Point {
        if !self.board.is_nearer_home(self.unit, goal) {
            return goal;
        }
        let (here, home) = (self.board.place(self.unit), self.board.home(self.unit));
        let foot = self.board.field.layout.edges[self.side].foot(&self.board.scenario.table, goal);
        Point { x: foot.x + here.x - home.x, y: foot.y + here.y - home.y }
    }

    #[inline(always)]
    pub fn steering(self) -> Steering {
        Steering {
            here: self.board.place(self.unit),
            allowance: match self.pace {
                Pace::Own => self.board.allowance(self.unit),
                Pace::Unhindered(allowance) => allowance,
            },
            frontage: self.board.scenario.frontage(),
            table: self.board.scenario.table,
        }
    }

    /// Where the straight move ends that gets nearest to `goal`, if it gets anywhere.
    #[inline(never)]
    pub(super) fn way_to(self, goal: Point, leeway: Length) -> Option<Point> {
        let steering = self.steering();
        let goal = self.board.field.ground(self.side).way_towards(steering.here, goal);
        let (_, end) = steering.steer(goal, leeway, |heading| Some(self.route(heading)))?;
        (end != steering.here).then_some(end)
    }

    /// Where the unit could leave the table by its home edge.
    pub fn exit(self) -> Option<Point> {
        let at = self.board.home(self.unit);
        let is_allowed = self.board.scenario.rules[self.side].may_withdraw
            || self.board.field.layout.retreat.is_some_and(|retreat| retreat.side == self.side);
        let is_open = is_allowed && !self.board.field.is_held_back(self.side) && self.reaches(at);
        (is_open && self.crowd().is_clear(self.board.place(self.unit), at)).then_some(at)
    }

    /// Where a charge would end. It reaches an enemy whose centre is within one move.
    pub fn contact_spot(self, target: UnitId) -> Option<Point> {
        let Self { board, side, unit, .. } = self;
        let is_enemy =
            board.scenario.army(side.enemy()).contains(&target) && board.field.is_on_table(target);
        let is_able = board.outfit(unit).charges && !board.status(unit).limbered;
        if !(is_enemy && is_able && self.reaches(board.place(target))) {
            return None;
        }
        self.crowd().contact_spot(board.place(target), |spot| self.reaches(spot))
    }
}

impl Board<'_> {
    /// Where a manoeuvre would leave a unit, if the table allows it.
    #[inline(always)]
    pub fn end_of(self, unit: UnitId, manoeuvre: Manoeuvre, pace: Pace) -> Option<Point> {
        let (mover, status) = (self.mover(unit, pace), self.status(unit));
        match manoeuvre {
            Manoeuvre::Limber => {
                (self.outfit(unit).is_gun && !status.in_contact).then(|| self.place(unit))
            }
            Manoeuvre::BackAway if status.in_contact && self.field.turn >= status.wait_until => {
                mover.way_to(self.home(unit), Length::ZERO)
            }
            _ if !self.may_move(unit) => None,
            Manoeuvre::March(goal, leeway) => mover.way_to(goal, leeway),
            Manoeuvre::Charge(target) => mover.contact_spot(target),
            Manoeuvre::Withdraw => mover.exit(),
            Manoeuvre::BackAway => None,
        }
    }
}
