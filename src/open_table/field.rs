//! Where everyone stands and who owns what. All of it is in plain view of both players.

use super::{Layout, Objective, Scenario, Unit, UnitId};
use crate::engine::Side;
use sandtable_ground::{Formation, Ground, Point, Slots};

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
enum Presence {
    ToArrive,
    OnTable,
    #[default]
    Gone,
}

/// What anyone can see of a unit, in any system.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[repr(align(16))]
pub struct Status {
    /// As victory points count them.
    pub stands: i32,
    /// The first turn in which it may move or charge.
    pub wait_until: u16,
    pub limbered: bool,
    pub in_contact: bool,
    /// It has moved, fired or been in contact in this turn.
    pub has_acted: bool,
    presence: Presence,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Contact {
    pub attacker: UnitId,
    pub defender: UnitId,
    /// When the melee is fought, by the system's own reckoning.
    pub due: u32,
}

#[derive(Clone, Debug)]
pub struct Field {
    /// Its objectives have their present owners.
    pub(super) layout: Layout,
    /// [`Point::AWAY`] for a unit that is not on the table.
    pub(super) places: Slots<Point>,
    /// The same places again, for searching.
    formations: [Formation; 2],
    pub status: Slots<Status>,
    on_table: [usize; 2],
    to_arrive: [usize; 2],
    /// Melees waiting to be fought, in the order that contact was made.
    pub contacts: Vec<Contact>,
    pub turn: u16,
    /// Victory points that each side has, but for those of objectives.
    pub scored: [u32; 2],
    pub(super) to_save: i32,
    /// The battle has been decided, so the rest of the turn goes unplayed.
    pub is_cut_short: bool,
    /// How often a unit of each side has fallen back or been removed.
    pub setbacks: [u32; 2],
}

impl Contact {
    /// The other unit, if `unit` is one of the two.
    #[inline]
    pub fn opponent_of(&self, unit: UnitId) -> Option<UnitId> {
        (self.attacker == unit)
            .then_some(self.defender)
            .or((self.defender == unit).then_some(self.attacker))
    }
}

impl Field {
    /// With nobody on it until an umpire sets it up.
    pub fn new(scenario: &Scenario) -> Self {
        let mut layout = Layout::bare(scenario.table, scenario.most_terrain);
        layout.copy_from(&scenario.layout);
        layout.objectives.reserve(scenario.objective_names.len());
        Self {
            layout,
            places: Slots::filled(Point::AWAY),
            formations: Side::BOTH.map(|side| Formation::new(scenario.army(side), &scenario.table)),
            status: Slots::default(),
            on_table: [0; 2],
            to_arrive: [0; 2],
            // A unit is the attacker in one contact at most.
            contacts: Vec::with_capacity(scenario.units.len()),
            turn: 0,
            scored: [0; 2],
            to_save: 0,
            is_cut_short: false,
            setbacks: [0; 2],
        }
    }

    /// Goes back to the scenario's own layout, with every unit off the table.
    pub(super) fn clear(&mut self, scenario: &Scenario) {
        self.layout.copy_from(&scenario.layout);
        scenario.units.iter().for_each(|unit| self.put(unit.side, unit.id, Point::AWAY));
        self.contacts.clear();
        (self.on_table, self.to_arrive, self.setbacks) = Default::default();
        (self.turn, self.is_cut_short) = (0, false);
    }

    /// Sets out the units as the layout has them.
    pub(super) fn muster(&mut self, scenario: &Scenario) {
        let mut stands = [0; 2];
        for unit in &scenario.units {
            let (posting, side) = (self.layout.postings[unit.id], unit.side);
            let own = scenario.outfits[unit.id].stands;
            self.status[unit.id] = Status {
                stands: own,
                wait_until: posting.wait_until,
                limbered: posting.limbered,
                ..Status::default()
            };
            if posting.takes_part {
                self.status[unit.id].presence = Presence::ToArrive;
                self.to_arrive[side] += 1;
                stands[side] += i64::from(own);
                if !posting.is_late() {
                    self.bring_on(unit, posting.start);
                }
            }
        }
        self.scored = self.layout.head_starts;
        self.to_save = self.layout.retreat.map_or(i32::MAX, |retreat| {
            retreat.share.times_rounded_up(stands[retreat.side]) as i32
        });
    }

    /// As `clone_from`, but without allocating.
    pub fn copy_from(&mut self, other: &Self) {
        let Self {
            layout,
            places,
            formations,
            status,
            on_table,
            to_arrive,
            contacts,
            turn,
            scored,
            to_save,
            is_cut_short,
            setbacks,
        } = other;
        self.layout.copy_from(layout);
        self.places.copy_from(places, other.units());
        self.status.copy_from(status, other.units());
        self.formations.clone_from(formations);
        self.contacts.clone_from(contacts);
        (self.on_table, self.to_arrive, self.setbacks) = (*on_table, *to_arrive, *setbacks);
        (self.turn, self.scored, self.to_save, self.is_cut_short) =
            (*turn, *scored, *to_save, *is_cut_short);
    }

    /// The stands that a retiring side has yet to get off the table.
    pub fn to_save(&self) -> i32 {
        self.to_save
    }

    /// Of both sides, on the table or not.
    pub fn units(&self) -> usize {
        self.layout.postings.len()
    }

    #[inline(always)]
    pub fn layout(&self) -> &Layout {
        &self.layout
    }

    #[inline(always)]
    pub fn ground(&self, side: Side) -> &Ground {
        &self.layout.grounds[side]
    }

    #[inline(always)]
    pub fn objectives(&self) -> &[Objective] {
        &self.layout.objectives
    }

    #[inline(always)]
    pub fn place(&self, unit: UnitId) -> Point {
        self.places[unit]
    }

    #[inline(always)]
    pub fn formation(&self, side: Side) -> &Formation {
        &self.formations[side]
    }

    #[inline(always)]
    pub fn is_on_table(&self, unit: UnitId) -> bool {
        self.status[unit].presence == Presence::OnTable
    }

    #[inline]
    pub fn is_to_arrive(&self, unit: UnitId) -> bool {
        self.status[unit].presence == Presence::ToArrive
    }

    pub fn takes_part(&self, unit: UnitId) -> bool {
        self.layout.postings[unit].takes_part
    }

    #[inline]
    pub fn on_table(&self, side: Side) -> usize {
        self.on_table[side]
    }

    #[inline]
    pub fn to_arrive(&self, side: Side) -> usize {
        self.to_arrive[side]
    }

    /// Whether the side is to retire, but may not yet move towards its edge.
    #[inline(always)]
    pub fn is_held_back(&self, side: Side) -> bool {
        self.layout.retreat.is_some_and(|retreat| retreat.side == side && self.turn < retreat.from)
    }

    #[inline]
    pub fn move_to(&mut self, unit: &Unit, place: Point) {
        debug_assert!(self.is_on_table(unit.id));
        self.put(unit.side, unit.id, place);
    }

    #[inline]
    pub(super) fn put(&mut self, side: Side, unit: UnitId, place: Point) {
        self.places[unit] = place;
        self.formations[side].set(unit, place);
    }

    pub(super) fn bring_on(&mut self, unit: &Unit, place: Point) {
        self.put(unit.side, unit.id, place);
        self.status[unit.id].presence = Presence::OnTable;
        self.to_arrive[unit.side] -= 1;
        self.on_table[unit.side] += 1;
    }

    /// From the table, or from those still to arrive.
    pub(super) fn take_off(&mut self, unit: &Unit) {
        self.put(unit.side, unit.id, Point::AWAY);
        match std::mem::take(&mut self.status[unit.id].presence) {
            Presence::OnTable => self.on_table[unit.side] -= 1,
            Presence::ToArrive => self.to_arrive[unit.side] -= 1,
            Presence::Gone => unreachable!("{unit} was removed twice"),
        }
    }

    pub fn make_contact(&mut self, contact: Contact) {
        self.contacts.push(contact);
        for fighter in [contact.attacker, contact.defender] {
            (self.status[fighter].in_contact, self.status[fighter].has_acted) = (true, true);
        }
    }

    /// Ends every contact for which `ends` is true.
    pub fn end_contacts(&mut self, ends: impl Fn(&Contact) -> bool) {
        let mut mark = |contacts: &[Contact], in_contact| {
            for contact in contacts {
                self.status[contact.attacker].in_contact = in_contact;
                self.status[contact.defender].in_contact = in_contact;
            }
        };
        mark(&self.contacts, false);
        self.contacts.retain(|contact| !ends(contact));
        mark(&self.contacts, true);
    }

    /// The enemies that a unit is in contact with.
    pub fn opponents(&self, unit: UnitId) -> impl Iterator<Item = UnitId> {
        self.contacts.iter().filter_map(move |contact| contact.opponent_of(unit))
    }
}
