use proptest::prelude::*;
use proptest::sample::select;

use super::approach::Approach::{Attack, Defend, Left, Right, Withdraw};
use super::*;
use crate::dice::scripted::{Scripted, Step, d6};
use crate::dice::{Dice, Streams};
use crate::game::Recorder;
use crate::game::Shape;
use crate::game::Side::{First as UNION, Second as CONFEDERATE};
use crate::input::Group;
use crate::scenario::testing::{at, with_setup};
use crate::scenario::{FORM, Field, GroundRules, Outfit, Unit};
use sandtable_ground::Edge;

/// Both sides have so many units of four stands, in brigades of four, of which the last is a gun.
fn scenario(
    table: [i32; 2],
    units: usize,
    approaches: [Approach; 2],
    more: &str,
) -> Result<Scenario, Problem> {
    let row = |unit: usize| {
        format!(
            "{{ side = 'both', name = 'u{unit}', brigade = 'b{}', arm = '{}' }}",
            unit / 4,
            if unit % 4 == 3 { "artillery" } else { "infantry" }
        )
    };
    let changes = format!(
        "scenario.table = {{ width = {}, depth = {} }}\nscenario.units = [{}]\nplayers = {{ union.approach = '{}', confederate.approach = '{}' }}\n{more}\n{}",
        table[0],
        table[1],
        (0..units).map(row).collect::<Vec<_>>().join(", "),
        approaches[0],
        approaches[1],
        if more.contains("pieces") { "" } else { "scenario.generator = {}" }
    );
    with_setup(&changes, |setup| {
        let rules = GroundRules {
            frontage: Length(300),
            terrain: Group::read(&setup.rules[0].require("terrain")?)?,
            generator: Group::read(&setup.rules[0].require("generator")?)?,
        };
        let outfit = |unit: &Unit, _: &Cursor<'_>| {
            let is_gun = unit.shape == Shape::Gun;
            Ok(Outfit { stands: if is_gun { 1 } else { 4 }, is_gun, line: 1, keeps_back: false })
        };
        let needs = Needs {
            system: "test",
            form: &FORM,
            ground: sandtable_language::Ground::Inches,
            rules: [&rules; 2],
            legend: &[],
            troops: &[("infantry".to_owned(), Shape::Foot), ("artillery".to_owned(), Shape::Gun)],
            troop_key: "arm",
            facing_key: "facing",
            unit_keys: &[],
            side_keys: &[],
            has: Parts { initiative: true, retreat: true, limbers: true, ..Parts::default() },
            has_objectives: true,
            appearing: &[],
        };
        Scenario::read(setup, &needs, outfit, &mut Vec::new()).map(|(scenario, _)| scenario)
    })
}

fn rolled(scenario: &Scenario, dice: &mut impl Dice) -> (Field, Recorder) {
    let mut log = Recorder::default();
    (Field::set_up(scenario, dice, &mut log), log)
}

/// The Union picks the north edge, the approaches are fixed, and then come the `rest`.
fn scripted(scenario: &Scenario, pairs: usize, rest: &[i32]) -> Field {
    let picks = vec![Step { faces: 1, shows: 1 }; 2 * pairs];
    let order = [1, 1].map(|shows| Step { faces: steps::LOTS, shows });
    let rolls = order.into_iter().chain([d6(5), d6(2)]).chain(picks);
    rolled(scenario, &mut Scripted::new(rolls.chain(rest.iter().copied().map(d6)))).0
}

fn cells(as_printed: bool) -> Vec<String> {
    let cell = |pair| match Clash::of(pair, as_printed) {
        Some(clash) => {
            let kind = Generator::KINDS[clash.position()];
            assert_eq!(kind.attacker, clash.attacker());
            kind.name.replace(' ', "")
                + ["", "/A", "/B"][kind.attacker.map_or(0, |side| 1 + side as usize)]
        }
        None => "again".to_owned(),
    };
    Approach::ALL
        .iter()
        .map(|&row| {
            Approach::ALL.iter().map(|&column| cell([row, column])).collect::<Vec<_>>().join(" ")
        })
        .collect()
}

#[test]
fn all_25_cells_of_the_table_and_the_two_that_differ_as_printed() {
    let mut table = [
        "meeting1 meeting2 meeting2 frontal/A rearguard/A",
        "meeting2 meeting2 meeting2 flank/A rearguard/A",
        "meeting2 meeting2 meeting2 flank/A rearguard/A",
        "frontal/B flank/B flank/B again again",
        "rearguard/B rearguard/B rearguard/B again again",
    ];
    assert_eq!(cells(false), table);
    table[1..3].fill("flank/A meeting2 meeting2 flank/A rearguard/A");
    assert_eq!(cells(true), table);
}

#[test]
fn even_choices_give_of_21_battles_1_8_4_2_and_6_of_each_kind() {
    let mut scenario = scenario([96, 60], 1, [Attack; 2], "").unwrap();
    scenario.generator.as_mut().unwrap().habits = [Habit::EVEN; 2];
    let mut counts = [0.0_f64; 8];
    for battle in 1..=21_000 {
        let field = Field::set_up(&scenario, &mut Streams::for_battle(1, battle), &mut ());
        counts[usize::from(field.layout.kind)] += 1.0;
    }
    for (count, expected) in
        counts.into_iter().zip([1000.0_f64, 8000.0, 2000.0, 2000.0, 1000.0, 1000.0, 3000.0, 3000.0])
    {
        assert!((count - expected).abs() < 4.5 * expected.sqrt(), "{counts:?}");
    }
}

#[test]
fn after_going_again_ten_times_it_is_meeting_1() {
    let field = scripted(&scenario([96, 60], 4, [Defend, Withdraw], "").unwrap(), 10, &[]);
    assert_eq!(
        (field.layout.kind, field.layout.first_move, field.objectives().len()),
        (0, None, 0)
    );
}

#[test]
fn a_defender_is_surprised_on_a_6_in_the_east_and_a_5_in_the_west_and_the_attacker_moves_first() {
    let front = |theatre: &str, roll| {
        let scenario = scenario(
            [96, 60],
            4,
            [Attack, Defend],
            &format!("rules.generator.theatre = '{theatre}'"),
        )
        .unwrap();
        let field = scripted(&scenario, 1, &[roll]);
        let objectives: Vec<_> =
            field.objectives().iter().map(|objective| (objective.value, objective.owner)).collect();
        assert_eq!(
            (field.layout.first_move, objectives),
            (Some(UNION), vec![(15, Some(CONFEDERATE)); 2])
        );
        field.place(0).y / 100
    };
    assert_eq!(
        [front("eastern", 5), front("eastern", 6), front("western", 4), front("western", 5)],
        [42, 30, 42, 30]
    );
}

#[test]
fn the_higher_d6_takes_the_long_edge_with_more_cover() {
    let woods =
        "scenario.terrain = [{ name = 'w', kind = 'woods', x = 2, y = 5, width = 6, depth = 6 }]";
    for (table, edges) in
        [([96, 60], [Edge::South, Edge::North]), ([60, 96], [Edge::West, Edge::East])]
    {
        assert_eq!(
            scripted(&scenario(table, 4, [Attack; 2], woods).unwrap(), 1, &[]).layout.edges,
            edges
        );
    }
}

#[test]
fn scatter_shifts_a_brigade_stops_it_at_an_end_and_delays_one_pushed_past_its_edge() {
    let after = |table, rolls: &[i32]| {
        let scenario = scenario(
            table,
            1,
            [Attack; 2],
            "rules.generator = { scatter = true, wide_end_gap = 12 }",
        )
        .unwrap();
        let posting = scripted(&scenario, 1, &[&[3], rolls].concat()).layout.postings[1];
        (posting.start, posting.arrives)
    };
    let shifts: [&[i32]; 5] = [&[1], &[4, 2], &[4, 3], &[5, 5], &[6, 4]];
    assert_eq!(
        shifts.map(|rolls| after([96, 60], rolls)),
        [(48, 18), (42, 18), (36, 18), (66, 18), (48, 6)].map(|(x, y)| (at(x, y), 1))
    );
    assert_eq!(after([32, 32], &[4, 6]), (at(0, 4), 1));
    assert_eq!(
        [1, 3, 5].map(|roll| after([96, 36], &[6, roll])),
        [1, 2, 3].map(|turn| (at(48, 0), turn))
    );
}

#[test]
fn a_retiring_side_has_a_turn_to_start_home_and_a_share_of_its_stands_to_save() {
    let rules = "rules.generator = { retires_from = 3, escapes_with = 0.5 }";
    let scenario = scenario([96, 60], 4, [Attack, Withdraw], rules).unwrap();
    let field = scripted(&scenario, 1, &[]);
    let retreat = field.layout.retreat.unwrap();
    assert_eq!((retreat.side, retreat.from, field.to_save(&scenario)), (CONFEDERATE, 3, 7));
}

#[test]
fn a_defender_s_reserve_has_its_share_of_the_stands_and_comes_on_late_at_its_own_edge() {
    let arrivals = |units, approaches, rolls: &[i32]| {
        let reserve = "rules.generator = { reserve_share = 0.25, reserve_arrives = 3 }";
        let scenario = scenario([96, 60], units, approaches, reserve).unwrap();
        let field = scripted(&scenario, 1, rolls);
        let late =
            field.layout.postings.iter().zip(&scenario.outfits).filter(|own| own.0.arrives > 1);
        late.map(|(own, outfit)| (outfit.stands, own.arrives, own.start)).collect::<Vec<_>>()
    };
    // A quarter of 26 stands is 7: one of the two guns, and two regiments.
    let mut reserve = arrivals(8, [Left, Defend], &[1]);
    reserve.sort_by_key(|own| own.0);
    assert_eq!(reserve, [1, 4, 4].map(|stands| (stands, 3, at(48, 0))));
    assert_eq!(arrivals(1, [Left, Defend], &[1]), []);
    assert_eq!(arrivals(8, [Left, Withdraw], &[]), []);
}

#[test]
fn scatter_leaves_a_brigade_s_reserve_out_of_it() {
    let rules = "rules.generator = { scatter = true, reserve_share = 0.1 }";
    let field =
        scripted(&scenario([96, 60], 2, [Attack, Defend], rules).unwrap(), 1, &[1, 1, 6, 6]);
    let mut postings =
        [2, 3].map(|unit| field.layout.postings[unit]).map(|own| (own.start, own.arrives));
    postings.sort_by_key(|own| own.1);
    assert_eq!(postings, [(at(48, 0), 1), (at(48, 0), 4)]);
}

#[test]
fn dice_decide_where_each_brigade_and_each_unit_stands() {
    let (scenario, mut leftmost) = (scenario([96, 60], 8, [Attack; 2], "").unwrap(), [0.0_f64; 8]);
    for battle in 1..=4000 {
        let field = Field::set_up(&scenario, &mut Streams::for_battle(1, battle), &mut ());
        let frame = Frame::new(&scenario, field.layout.edges[UNION]);
        let mut line = Vec::from_iter(scenario.army(UNION));
        line.sort_by_key(|&unit| frame.as_seen(field.place(unit)).x);
        assert!(
            line.chunks(4).all(|own| own.iter().all(|unit| unit / 4 == own[0] / 4)),
            "{line:?}"
        );
        leftmost[line[0]] += 1.0;
    }
    assert!(leftmost.iter().all(|own| (own - 500.0).abs() < 4.5 * 21.0), "{leftmost:?}");
}

/// Whether a place is allowed, in inches from the side's own left and towards it from the centre.
/// This is the rules' table written out afresh.
fn is_in_zone(
    own: Approach,
    enemy: Approach,
    has_surprise: bool,
    (left, right, back): (i32, i32, i32),
) -> bool {
    let within = |left_gap, right_gap| left >= left_gap * 100 && right >= right_gap * 100;
    let is_behind = back >= if has_surprise { 0 } else { 1200 };
    match (own, enemy) {
        (Withdraw, Attack | Left | Right) => within(12, 12) && back >= 0,
        (Defend, Left | Right) => within(24, 24) && is_behind,
        (Attack, Defend) => is_behind && (has_surprise || within(24, 24)),
        (Left, Defend) => {
            left <= 1200 || (is_behind && within(if has_surprise { 0 } else { 24 }, 24))
        }
        (Right, Defend) => {
            right <= 1200 || (is_behind && within(24, if has_surprise { 0 } else { 24 }))
        }
        (Left, Attack | Left | Right) => within(0, 12) && is_behind,
        (Right, Attack | Left | Right) => within(12, 0) && is_behind,
        _ => within(12, 12) && is_behind,
    }
}

proptest! {
    #![proptest_config(crate::seeded_cases(1500))]

    #[test]
    fn every_deployment_lies_in_its_zone(
        table in (24..140, 24..140), units in 1_usize..30, seed in any::<u64>(),
        approaches in [select(Approach::ALL), select(Approach::ALL)],
    ) {
        let pieces = "rules.terrain.lake.movement = 0\nrules.generator = { theatre = 'western', reserve_share = 0.1 }\nscenario.generator.pieces = [
            { name = 'a', kind = 'woods', width = 20, depth = 9 }, { name = 'b', kind = 'lake', width = 9, depth = 9 }, { name = 'c', kind = 'wall', width = 14, depth = 2 }]";
        let scenario = match scenario([table.0, table.1], units, approaches, pieces) {
            Ok(scenario) => scenario,
            Err(refusal) => {
                let is_cramped = table.0.max(table.1) < 90 || table.0.min(table.1) < 48;
                prop_assert!(is_cramped && refusal.message().contains("too small for a zone"), "{}", refusal);
                return Ok(());
            }
        };
        let (field, log) = rolled(&scenario, &mut Streams::for_battle(seed, 1));
        let starts = Vec::from_iter(field.layout.postings.iter().filter(|own| own.arrives == 1).map(|own| own.start));
        for (position, start) in starts.iter().enumerate() {
            let is_apart = |other: &Point| other.distance_squared(*start) >= scenario.frontage.squared();
            prop_assert!(scenario.table.contains(*start) && starts[..position].iter().all(is_apart));
        }
        let is_surprised = log.log.iter().any(|entry| entry.data["step"] == "surprise" && entry.data["roll"].as_i64() >= Some(5));
        let (corner, mut rearguard, mut stands) = (scenario.table.max, 0, 0);
        for (unit, posting) in scenario.units.iter().zip(&field.layout.postings) {
            let Point { x, y } = posting.start;
            let place = match field.layout.edges[unit.side] {
                Edge::South => (x, corner.x - x, corner.y / 2 - y),
                Edge::North => (corner.x - x, x, y - corner.y / 2),
                Edge::West => (corner.y - y, y, corner.x / 2 - x),
                Edge::East => (y, corner.y - y, x - corner.x / 2),
            };
            let (own, enemy) = (approaches[unit.side], approaches[unit.side.enemy()]);
            prop_assert!(is_in_zone(own, enemy, is_surprised && own != Defend, place), "{} at {}", unit, posting.start);
            prop_assert!(posting.arrives > 1 || !field.ground(unit.side).is_barred(posting.start, posting.start));
            if field.layout.retreat.is_some_and(|retreat| retreat.side == unit.side) {
                stands += scenario.outfits[unit.id].stands;
                rearguard += if place.2 <= 1200 { scenario.outfits[unit.id].stands } else { 0 };
                prop_assert!(place.2 <= 1200 || posting.limbered == (unit.shape == Shape::Gun));
            }
        }
        prop_assert!(4 * rearguard >= stands);
    }
}
