//! The closed list of what a rulebook can ask and do: functions, properties and effects.

use crate::Type::{self, *};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Function {
    Add,
    Subtract,
    Multiply,
    DivideUp,
    DivideDown,
    Min,
    Max,
    Less,
    LessOrEqual,
    Equal,
    Not,
    LookUp,
    Roll,
    /// Of so many dice with so many faces: their total, how many show a number or more, how many
    /// show it or less, and the dice themselves.
    RollTotal,
    RollAtLeast,
    RollAtMost,
    RollSorted,
    Draw,
    Shuffle,
    Size,
    Total,
    Best,
    Without,
    Beats,
    Reaching,
    Distance,
    Within,
    Sees,
    Masked,
    MaskedBy,
    Faces,
    IsIn,
    Crosses,
    Passes,
    NearestPoint,
    Slowed,
    Attacks,
    Owns,
    WinsFor,
}

/// Those whose types are fixed: each name, with what it takes and what it gives.
pub(crate) const FUNCTIONS: &[(&str, Function, &[Type], Type)] = &[
    ("d", Function::Roll, &[Whole], Whole),
    ("dice total", Function::RollTotal, &[Whole, Whole], Whole),
    ("dice or more", Function::RollAtLeast, &[Whole, Whole, Whole], Whole),
    ("dice or less", Function::RollAtMost, &[Whole, Whole, Whole], Whole),
    ("dice sorted", Function::RollSorted, &[Whole, Whole], Cards),
    ("draw", Function::Draw, &[Whole, Cards], Cards),
    ("shuffle", Function::Shuffle, &[Cards], Cards),
    ("size", Function::Size, &[Cards], Whole),
    ("total", Function::Total, &[Cards], Whole),
    ("best", Function::Best, &[Whole, Cards], Cards),
    ("without", Function::Without, &[Cards, Cards], Cards),
    ("beats", Function::Beats, &[Cards, Cards], Whole),
    ("reaching", Function::Reaching, &[Cards, Whole], Whole),
    ("distance", Function::Distance, &[Place, Place], Decimal),
    ("within", Function::Within, &[Place, Decimal, Place], Switch),
    ("sees", Function::Sees, &[Place, Place], Switch),
    ("masked", Function::Masked, &[Place, Place], Switch),
    ("masked_by", Function::MaskedBy, &[Side, Place, Place], Switch),
    ("faces", Function::Faces, &[Unit, Place, Whole], Switch),
    ("is in", Function::IsIn, &[Place, Word], Switch),
    ("crosses", Function::Crosses, &[Place, Place, Word], Switch),
    ("passes", Function::Passes, &[Place, Place, Place], Switch),
    ("nearest_point", Function::NearestPoint, &[Place, Place, Place], Place),
    ("slowed", Function::Slowed, &[Unit, Decimal], Decimal),
    ("attacks", Function::Attacks, &[Unit, Unit], Switch),
    ("owns", Function::Owns, &[Side, Objective], Switch),
    ("wins_for", Function::WinsFor, &[Objective, Side], Switch),
];

impl Function {
    pub fn is_chance(self) -> bool {
        self.is_pool() || matches!(self, Self::Roll | Self::Draw | Self::Shuffle)
    }

    pub fn is_pool(self) -> bool {
        matches!(self, Self::RollTotal | Self::RollAtLeast | Self::RollAtMost | Self::RollSorted)
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Property {
    SideOf,
    PlaceOf,
    /// The same, but for a unit that has left the table it is where it left from.
    LastPlace,
    Troop,
    OnTable,
    InContact,
    Attacking,
    Points,
    WaitUntil,
    StartsLimbered,
    FromHome,
    IsFirst,
    Deploys,
    HoldsPoints,
    GoesFirst,
    UnitsLost,
    Enemy,
    Score,
    UnitsOnTable,
    UnitsToArrive,
    Retires,
    MustSave,
    Radius,
    Cover,
    Advantage,
    Turn,
    Turns,
    CardsTurned,
    Contacts,
}

/// Each owner and name, with what it gives.
pub(crate) const PROPERTIES: &[(Type, &str, Property, Type)] = &[
    (Unit, "side", Property::SideOf, Side),
    (Unit, "place", Property::PlaceOf, Place),
    (Unit, "troop", Property::Troop, Word),
    (Unit, "on_table", Property::OnTable, Switch),
    (Unit, "in_contact", Property::InContact, Switch),
    (Unit, "attacking", Property::Attacking, Switch),
    (Unit, "points", Property::Points, Whole),
    (Unit, "wait_until", Property::WaitUntil, Whole),
    (Unit, "starts_limbered", Property::StartsLimbered, Switch),
    (Unit, "from_home", Property::FromHome, Decimal),
    (Unit, "is_first", Property::IsFirst, Switch),
    (Unit, "deploys", Property::Deploys, Switch),
    (Brigade, "holds_points", Property::HoldsPoints, Switch),
    (Brigade, "side", Property::SideOf, Side),
    (Brigade, "points", Property::Points, Whole),
    (Side, "enemy", Property::Enemy, Side),
    (Side, "score", Property::Score, Whole),
    (Side, "on_table", Property::UnitsOnTable, Whole),
    (Side, "to_arrive", Property::UnitsToArrive, Whole),
    (Side, "lost", Property::UnitsLost, Whole),
    (Side, "goes_first", Property::GoesFirst, Switch),
    (Side, "retires", Property::Retires, Switch),
    (Side, "must_save", Property::MustSave, Whole),
    (Objective, "place", Property::PlaceOf, Place),
    (Objective, "radius", Property::Radius, Decimal),
    (Place, "cover", Property::Cover, Switch),
    (Place, "advantage", Property::Advantage, Switch),
    (Battle, "turn", Property::Turn, Whole),
    (Battle, "turns", Property::Turns, Whole),
    (Battle, "cards", Property::CardsTurned, Whole),
    (Battle, "contacts", Property::Contacts, Whole),
];

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Effect {
    Move,
    Charge,
    MakeContact,
    EndAttack,
    FallBack,
    Recoil,
    Advance,
    Turn,
    TurnToEnemy,
    TakeInitiative,
    DiceForInitiative,
    Remove,
    Arrive,
    Capture,
    Neutralise,
    Open,
    Receive,
    Forfeit,
    Win,
    Draw,
    EndTurn,
    Tally,
    Credit,
    CreditPurchase,
    RecordTest,
    TakeStock,
    ShowShot,
}

impl Effect {
    /// It feeds the statistics or a replay, and changes nothing in the battle.
    pub(crate) fn only_tells(self) -> bool {
        use Effect::{Credit, CreditPurchase, EndTurn, RecordTest, ShowShot, TakeStock, Tally};
        matches!(
            self,
            EndTurn | Tally | Credit | CreditPurchase | RecordTest | TakeStock | ShowShot
        )
    }
}

/// How each is written, with a `_` for each value. Of two that start alike, the longer is first.
pub(crate) const PHRASES: &[(&str, Effect, &[Type])] = &[
    ("_ moves to _", Effect::Move, &[Unit, Place]),
    ("_ advances _ towards _", Effect::Advance, &[Unit, Decimal, Place]),
    ("_ charges _ at _", Effect::Charge, &[Unit, Unit, Place]),
    ("_ makes contact with _", Effect::MakeContact, &[Unit, Unit]),
    ("_ ends its attack", Effect::EndAttack, &[Unit]),
    ("_ falls back _ from _", Effect::Recoil, &[Unit, Decimal, Place]),
    ("_ falls back _", Effect::FallBack, &[Unit, Decimal]),
    ("_ turns to the nearest enemy by at most _", Effect::TurnToEnemy, &[Unit, Whole]),
    ("_ turns to the nearest enemy", Effect::TurnToEnemy, &[Unit]),
    ("_ turns to _ by at most _", Effect::Turn, &[Unit, Place, Whole]),
    ("_ turns to _", Effect::Turn, &[Unit, Place]),
    ("_ takes the initiative", Effect::TakeInitiative, &[Side]),
    ("dice for the initiative", Effect::DiceForInitiative, &[]),
    ("remove _ as _", Effect::Remove, &[Unit, Word]),
    ("reinforcements arrive", Effect::Arrive, &[]),
    ("_ captures _", Effect::Capture, &[Side, Objective]),
    ("_ becomes neutral", Effect::Neutralise, &[Objective]),
    ("_ opens with _", Effect::Open, &[Brigade, Whole]),
    ("_ receives _", Effect::Receive, &[Brigade, Whole]),
    ("_ forfeits _", Effect::Forfeit, &[Brigade, Whole]),
    ("_ wins by _", Effect::Win, &[Side, Word]),
    ("draw by _", Effect::Draw, &[Word]),
    ("the turn ends", Effect::EndTurn, &[]),
    ("tally _ of _ by _", Effect::Tally, &[Word, Unit, Whole]),
    ("tally _ of _", Effect::Tally, &[Word, Unit]),
    ("credit the purchase with _", Effect::CreditPurchase, &[Whole]),
    ("credit _ of _ with _", Effect::Credit, &[Word, Unit, Whole]),
    ("record test of _ : _ , _ , _ , _", Effect::RecordTest, &[Unit, Switch, Whole, Whole, Whole]),
    ("record test of _ : _", Effect::RecordTest, &[Unit, Switch]),
    ("take stock of _ with _ idle", Effect::TakeStock, &[Side, Whole]),
    ("show shot from _ to _ scoring _", Effect::ShowShot, &[Place, Place, Whole]),
];
