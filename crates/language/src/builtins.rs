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
    Plus,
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
    Bears,
    Stride,
    Centre,
    Towards,
    Beyond,
    ToEdge,
    IsBare,
    Unmasked,
    /// Of a column that a scenario has given in parts: how many, and one of them.
    Parts,
    Part,
}

/// Those whose types are fixed: each name, what it takes, what it gives, and its use.
#[rustfmt::skip]
pub(crate) const FUNCTIONS: &[(&str, Function, &[Type], Type, &str)] = &[
    ("d", Function::Roll, &[Whole], Whole, "`d(faces)`: a die, as `d6` is."),
    ("dice total", Function::RollTotal, &[Whole, Whole], Whole, "`2d6`, `figures d6`: the total of several dice."),
    ("dice or more", Function::RollAtLeast, &[Whole, Whole, Whole], Whole, "`figures d6 needing 4+`, or `needing armour or more`: how many succeed."),
    ("dice or less", Function::RollAtMost, &[Whole, Whole, Whole], Whole, "`figures d6 needing 2 or less`: how many succeed."),
    ("dice sorted", Function::RollSorted, &[Whole, Whole], Cards, "`3d6 sorted`: the dice themselves, highest first, as cards."),
    ("draw", Function::Draw, &[Whole, Cards], Cards, "`draw(n, cards)`: so many at random."),
    ("shuffle", Function::Shuffle, &[Cards], Cards, "`shuffle(cards)`: in random order."),
    ("size", Function::Size, &[Cards], Whole, "`size(cards)`: how many."),
    ("total", Function::Total, &[Cards], Whole, "`total(cards)`: their sum."),
    ("best", Function::Best, &[Whole, Cards], Cards, "`best(n, cards)`: the highest."),
    ("without", Function::Without, &[Cards, Cards], Cards, "`without(cards, others)`: the rest."),
    ("beats", Function::Beats, &[Cards, Cards], Whole, "`beats(own, other)`: how many are higher than the card that they meet."),
    ("reaching", Function::Reaching, &[Cards, Whole], Whole, "`reaching(cards, 5)`: how many show 5 or more."),
    ("distance", Function::Distance, &[Place, Place], Decimal, "`distance(a, b)`: in inches or steps."),
    ("within", Function::Within, &[Place, Decimal, Place], Switch, "`a is within 12 of b`: exactly so far is within."),
    ("sees", Function::Sees, &[Place, Place], Switch, "`a sees b`: whether no terrain blocks the line."),
    ("masked", Function::Masked, &[Place, Place], Switch, "`masked(a, b)`: whether a unit stands between."),
    ("masked_by", Function::MaskedBy, &[Side, Place, Place], Switch, "`masked_by(side, a, b)`: whether one of that side's does."),
    ("faces", Function::Faces, &[Unit, Place, Whole], Switch, "`faces(unit, place, 45)`: whether it is within so many degrees of the front. The rear alone is `not faces(target, unit, 135)`."),
    ("is in", Function::IsIn, &[Place, Word], Switch, "`unit is in \"woods\"`, or `is not in`: the terrain at a place."),
    ("crosses", Function::Crosses, &[Place, Place, Word], Switch, "`crosses(unit, place, \"woods\")`: whether that is anywhere on the straight line."),
    ("passes", Function::Passes, &[Place, Place, Place], Switch, "`passes(from, to, unit)`: whether a move is nearest to the unit part-way along."),
    ("nearest_point", Function::NearestPoint, &[Place, Place, Place], Place, "`nearest_point(from, to, unit)`: where that is."),
    ("slowed", Function::Slowed, &[Unit, Decimal], Decimal, "`slowed(unit, inches)`: what terrain leaves of a fall-back."),
    ("attacks", Function::Attacks, &[Unit, Unit], Switch, "`attacks(a, b)`: whether the first has made contact with the second."),
    ("owns", Function::Owns, &[Side, Objective], Switch, "`owns(side, objective)`: whether it is the owner."),
    ("wins_for", Function::WinsFor, &[Objective, Side], Switch, "`wins_for(objective, side)`: whether the scenario says that capturing it wins."),
    ("plus", Function::Plus, &[Cards, Whole], Cards, "`plus(cards, 5)`: with that card added."),
    ("stride", Function::Stride, &[Place, Place], Decimal, "`stride(from, to)`: how far the furthest man of a line goes."),
    ("bears", Function::Bears, &[Place, Place, Decimal], Switch, "`bears(unit, target, 4)`: whether any man of a line has one of the target's in range and sight."),
    ("centre", Function::Centre, &[Brigade], Place, "`centre(brigade)`: the middle of its units."),
    ("towards", Function::Towards, &[Place, Place, Decimal], Place, "`towards(from, to, 6)`: the place so far towards another."),
    ("beyond", Function::Beyond, &[Place, Whole, Decimal], Place, "`beyond(place, degrees, 6)`: the place so far on a bearing."),
    ("to_edge", Function::ToEdge, &[Place, Whole], Decimal, "`to_edge(place, degrees)`: how far the table goes on a bearing."),
    ("is_bare", Function::IsBare, &[Place, Decimal], Switch, "`is_bare(place, 6)`: whether a square so wide is on the table, with no terrain or unit, and none was laid there."),
    ("unmasked", Function::Unmasked, &[Unit, Place, Whole], Whole, "`unmasked(unit, target, 4)`: how many of so many stands across its front have no friend or terrain in their way."),
    ("parts", Function::Parts, &[Whole], Whole, "`parts(unit.size)`: how many parts a scenario gave it in, as in `4-3-3`."),
    ("part", Function::Part, &[Whole, Whole], Whole, "`part(unit.size, 2)`: one of those."),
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
    /// A side's is its first.
    BrigadeOf,
    HasBrigade,
    Facing,
    IsToArrive,
    Forward,
    PlaceOf,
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

/// Each owner and name, with what it gives and means.
#[rustfmt::skip]
pub(crate) const PROPERTIES: &[(Type, &str, Property, Type, &str)] = &[
    (Unit, "side", Property::SideOf, Side, "Its side."),
    (Unit, "place", Property::PlaceOf, Place, "Where it is, or where it left the table."),
    (Unit, "brigade", Property::BrigadeOf, Brigade, "Its brigade, or else one that is named after its side."),
    (Unit, "has_brigade", Property::HasBrigade, Switch, "Whether the scenario gave it one."),
    (Unit, "facing", Property::Facing, Whole, "Degrees clockwise from the north."),
    (Unit, "to_arrive", Property::IsToArrive, Switch, "Whether it is late, or in reserve."),
    (Side, "forward", Property::Forward, Whole, "The bearing away from its edge."),
    (Unit, "troop", Property::Troop, Word, "The name of its row of `troops`."),
    (Unit, "on_table", Property::OnTable, Switch, "Whether it has arrived, and has not been removed."),
    (Unit, "in_contact", Property::InContact, Switch, "Whether it attacks or is attacked."),
    (Unit, "attacking", Property::Attacking, Switch, "Whether it attacks."),
    (Unit, "points", Property::Points, Whole, "Its brigade's points."),
    (Unit, "wait_until", Property::WaitUntil, Whole, "The scenario's first turn in which it may move."),
    (Unit, "starts_limbered", Property::StartsLimbered, Switch, "The scenario's `limbered`."),
    (Unit, "from_home", Property::FromHome, Decimal, "The distance to its own edge."),
    (Unit, "is_first", Property::IsFirst, Switch, "Whether it is the first of its brigade."),
    (Unit, "deploys", Property::Deploys, Switch, "Whether its player sets it out, in its side's `zone`."),
    (Brigade, "holds_points", Property::HoldsPoints, Switch, "Of brigades that share a pool, only one does."),
    (Brigade, "side", Property::SideOf, Side, "Its side."),
    (Brigade, "points", Property::Points, Whole, "What it holds."),
    (Side, "enemy", Property::Enemy, Side, "The other side."),
    (Side, "score", Property::Score, Whole, "Its victory points, with the value of the objectives that it owns. If either side's is below 0, the results show both raised by as much."),
    (Side, "on_table", Property::UnitsOnTable, Whole, "How many of its units are."),
    (Side, "to_arrive", Property::UnitsToArrive, Whole, "How many have yet to come on."),
    (Side, "lost", Property::UnitsLost, Whole, "How many are routed or destroyed, and have not come back."),
    (Side, "goes_first", Property::GoesFirst, Switch, "Whether it has the initiative."),
    (Side, "retires", Property::Retires, Switch, "Whether it wins by getting away."),
    (Side, "must_save", Property::MustSave, Whole, "The stands that must then leave."),
    (Objective, "place", Property::PlaceOf, Place, "Where it is."),
    (Objective, "on_table", Property::OnTable, Switch, "Whether it is there, and has not been put aside."),
    (Objective, "radius", Property::Radius, Decimal, "How near a unit must be to hold it."),
    (Place, "cover", Property::Cover, Switch, "That column of its terrain. Any of your own is read likewise, and is 0 or `no` on open ground."),
    (Place, "advantage", Property::Advantage, Switch, "That column of its terrain."),
    (Battle, "turn", Property::Turn, Whole, "Counted from 1."),
    (Battle, "turns", Property::Turns, Whole, "The limit."),
    (Battle, "cards", Property::CardsTurned, Whole, "How many have been turned so far."),
    (Battle, "contacts", Property::Contacts, Whole, "How many are open."),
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
    TurnBy,
    Lay,
    Note,
    TakeInitiative,
    DiceForInitiative,
    Remove,
    Arrive,
    Enter,
    Reserve,
    Put,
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
        use Effect::{
            Credit, CreditPurchase, EndTurn, Note, RecordTest, ShowShot, TakeStock, Tally,
        };
        matches!(
            self,
            EndTurn | Note | Tally | Credit | CreditPurchase | RecordTest | TakeStock | ShowShot
        )
    }
}

/// How each is written, with a `_` for each value, and its use. Of two that start alike, the longer is first.
#[rustfmt::skip]
pub(crate) const PHRASES: &[(&str, Effect, &[Type], &str)] = &[
    ("_ moves to _", Effect::Move, &[Unit, Place], "`unit moves to place`: follows a route. To any other place it goes straight, as far as there is room."),
    ("_ advances _ towards _", Effect::Advance, &[Unit, Decimal, Place], "`unit advances 6 towards target`: straight, so far at most, whatever the going."),
    ("_ charges _ at _", Effect::Charge, &[Unit, Unit, Place], "`unit charges target at place`: follows a route into contact, and faces the target."),
    ("_ makes contact with _", Effect::MakeContact, &[Unit, Unit], "`unit makes contact with target`: opens a melee that lasts. A unit attacks one enemy at most."),
    ("_ ends its attack", Effect::EndAttack, &[Unit], "`unit ends its attack`: closes that."),
    ("_ falls back _ from _", Effect::Recoil, &[Unit, Decimal, Place], "`unit falls back 6 from target`: away from a place, as far as there is room."),
    ("_ falls back _", Effect::FallBack, &[Unit, Decimal], "`unit falls back 12`: towards its own edge. To see how far it went, name `from = unit.place` first."),
    ("_ turns to the nearest enemy by at most _", Effect::TurnToEnemy, &[Unit, Whole], "`unit turns to the nearest enemy by at most 60`: by so many degrees or fewer."),
    ("_ turns to the nearest enemy", Effect::TurnToEnemy, &[Unit], "`unit turns to the nearest enemy`: all the way."),
    ("_ turns to _ by at most _", Effect::Turn, &[Unit, Place, Whole], "`unit turns to place by at most 60`: by so many degrees or fewer."),
    ("_ turns to _", Effect::Turn, &[Unit, Place], "`unit turns to place`: all the way."),
    ("_ turns by _", Effect::TurnBy, &[Unit, Whole], "`unit turns by -90`: degrees clockwise; on a grid, as many whole facings as fit in them."),
    ("lay _ at _ , _ across", Effect::Lay, &[Word, Place, Decimal], "`lay \"woods\" at place, 6 across`: puts a square of terrain on a table of inches. A table's column of `(terrain)` may give the kind, or `\"nothing\"`."),
    ("note _ of _ by _", Effect::Note, &[Word, Brigade, Whole], "`note \"lost_melee\" of unit by 2`: adds to the journal."),
    ("_ takes the initiative", Effect::TakeInitiative, &[Side], "`side takes the initiative`: it goes first from now on."),
    ("dice for the initiative", Effect::DiceForInitiative, &[], "`dice for the initiative`: the higher d6 takes it."),
    ("remove _ as _", Effect::Remove, &[Unit, Word], "`remove unit as \"routed\"`, or `\"destroyed\"` or `\"withdrawn\"`: takes it off, and out of any contact."),
    ("reinforcements arrive", Effect::Arrive, &[], "`reinforcements arrive`: brings on those that are due. If no rule says this, it happens between turns."),
    ("reinforcements of _ arrive", Effect::Arrive, &[Side], "`reinforcements of side arrive`: the same for one side."),
    ("_ arrives at _", Effect::Enter, &[Unit, Place], "`unit arrives at place`: sets it down there, or as near as there is room, even if it is late, in reserve or removed. It keeps its sheet."),
    ("_ arrives", Effect::Enter, &[Unit], "`unit arrives`: brings it on where the scenario put it."),
    ("_ goes into reserve", Effect::Reserve, &[Unit], "`unit goes into reserve`: it is off the table, and not lost even if it was, until a step says that it `arrives`."),
    ("put _ at _", Effect::Put, &[Objective, Place], "`put objective at place`: moves it."),
    ("put _ aside", Effect::Put, &[Objective], "`put objective aside`: takes it off the table, where nobody can own it. `for each objective` still takes it."),
    ("_ captures _", Effect::Capture, &[Side, Objective], "`side captures objective`: its value counts in that side's `score`."),
    ("_ becomes neutral", Effect::Neutralise, &[Objective], "`objective becomes neutral`: it has no owner."),
    ("_ opens with _", Effect::Open, &[Brigade, Whole], "`brigade opens with 2`: its points at the start."),
    ("_ receives _", Effect::Receive, &[Brigade, Whole], "`brigade receives d6`: more points."),
    ("_ forfeits _", Effect::Forfeit, &[Brigade, Whole], "`brigade forfeits brigade.points`: loses them."),
    ("_ wins by _", Effect::Win, &[Side, Word], "`side wins by \"ending\"`: ends the battle at once."),
    ("draw by _", Effect::Draw, &[Word], "`draw by \"ending\"`: the same, with no winner."),
    ("the turn ends", Effect::EndTurn, &[], "`the turn ends`: marks that in the replay and the statistics. If no rule says this, it happens between turns."),
    ("tally _ of _ by _", Effect::Tally, &[Word, Side, Whole], "`tally \"hits\" of unit by 3`: counts for its side, and never down. A brigade or a side will do too."),
    ("tally _ of _", Effect::Tally, &[Word, Side], "`tally \"volleys\" of unit`: counts one."),
    ("credit the purchase with _", Effect::CreditPurchase, &[Whole], "`credit the purchase with 2`: records what it brought."),
    ("credit _ of _ with _", Effect::Credit, &[Word, Side, Whole], "`credit \"guns\" of unit with 2`: the same, later."),
    ("record test of _ : _ , _ , _ , _", Effect::RecordTest, &[Unit, Switch, Whole, Whole, Whole], "`record test of unit: not passed, pips, hits, level`: feeds the morale curves. The values are those that `curves pips, hits, level` declares."),
    ("record test of _ : _ , _ , _", Effect::RecordTest, &[Unit, Switch, Whole, Whole], "`record test of unit: not passed, hits, level`: with two curves."),
    ("record test of _ : _ , _", Effect::RecordTest, &[Unit, Switch, Whole], "`record test of unit: not passed, level`: with one."),
    ("record test of _ : _", Effect::RecordTest, &[Unit, Switch], "`record test of unit: not passed`: by the turn alone."),
    ("take stock of _ with _ idle , holding _", Effect::TakeStock, &[Side, Whole, Whole], "`take stock of side with 3 idle, holding side.cards`: records the turn's figures. If no rule says this, a unit is idle if it took no option."),
    ("take stock of _ with _ idle", Effect::TakeStock, &[Side, Whole], "`take stock of side with 3 idle`: the same, holding its points."),
    ("show shot from _ to _ scoring _", Effect::ShowShot, &[Place, Place, Whole], "`show shot from unit to target scoring hits`: draws it on the map."),
];

/// The functions, the properties and the steps: a line of Markdown for each.
pub fn built_ins() -> [Vec<String>; 3] {
    let mut properties = Vec::from_iter(PROPERTIES.iter().map(|(owner, name, .., meaning)| {
        format!("`{}.{name}`: {meaning}", format!("{owner:?}").to_lowercase())
    }));
    properties.sort();
    [
        FUNCTIONS.iter().map(|row| row.4.to_owned()).collect(),
        properties,
        PHRASES.iter().map(|row| row.3.to_owned()).collect(),
    ]
}
