//! Small rulebooks: what is refused, and the exact odds of what is not.

use crate::{Exact, Help, read};

const HEAD: &str = "rulebook 1\nsystem \"test\"\nground inches\ntroops:\n  troop | size\n  infantry | 4\n\
    endings:\n  ending | in_words\n  time | \"at the end\"\nat the turn limit, draw by \"time\"\n\
    turn:\n  play rest\nphase rest:\n  the turn ends\n";

/// The odds of some steps that answer a number.
fn odds(steps: &str) -> Vec<(i64, f64)> {
    let book = read(&format!("{HEAD}odds test, of \"it\", such as \"\":\n{steps}")).unwrap();
    let odds = Exact::new(&book, [&[]; 2], 0).odds(book.mechanics[0].rule, &[]).unwrap();
    let rounded = |chance: f64| (chance * 1e9).round() / 1e9;
    odds.into_iter()
        .map(|(value, chance)| (value.number().unwrap().digits(), rounded(chance)))
        .collect()
}

fn value(expression: &str) -> i64 {
    let [(value, 1.0)] = odds(&format!("  answer {expression}"))[..] else {
        panic!("it is not certain")
    };
    value
}

/// The words that an error points at, and its message.
fn refusal(text: &str) -> (String, String) {
    let error = read(text).unwrap_err();
    assert_ne!(error.help, Help::Text(String::new()));
    (error.span.of(text).to_owned(), error.message)
}

#[test]
fn arithmetic_is_exact_and_says_how_it_rounds() {
    assert_eq!(value("2 + 3 x 4 - -1"), 15);
    assert_eq!(
        ["7 / 2 rounded up", "7 / 2 rounded down", "-7 / 2 rounded up", "-7 / 2 rounded down"]
            .map(value),
        [4, 3, -3, -4]
    );
    assert_eq!(value("1.1 x 10 rounded up"), 11);
    assert_eq!(value("1\n    + 10 if 2 > 1\n    - 100 if 2 is 1"), 11);
}

#[test]
fn a_named_roll_is_made_once_and_each_written_roll_afresh() {
    assert_eq!(odds("  roll = d2\n  answer roll + roll"), [(2, 0.5), (4, 0.5)]);
    assert_eq!(odds("  answer d2 + d2"), [(2, 0.25), (3, 0.5), (4, 0.25)]);
}

#[test]
fn cards_are_drawn_without_being_put_back() {
    assert_eq!(odds("  answer total(draw(2, [1, 1, 2, 2, 2]))"), [(2, 0.1), (3, 0.6), (4, 0.3)]);
    assert_eq!(odds("  answer beats(shuffle([1, 3]), [2, 0])"), [(1, 0.5), (2, 0.5)]);
}

#[test]
fn a_repeat_stops_when_its_condition_fails() {
    let steps = "  tries = 0\n  hit = no\n  repeat 3 times while not hit:\n    add 1 to tries\n    set hit to d2 is 1\n  answer tries";
    assert_eq!(odds(steps), [(1, 0.5), (2, 0.25), (3, 0.25)]);
}

#[test]
fn a_rulebook_starts_with_a_version_that_this_release_reads() {
    assert!(refusal("system \"test\"").1.contains("starts with the version"));
    assert!(refusal(&HEAD.replace("rulebook 1", "rulebook 2")).1.contains("version 2"));
}

#[test]
fn what_is_ambiguous_or_could_not_end_is_refused_at_its_place() {
    for (more, place, cause) in [
        ("  a = 7 / 2", "7 / 2", "how it rounds"),
        ("  a = yes and no or yes", "or", "two ways"),
        ("  a = 2 * 3", "*", "means nothing"),
        ("  a = 1 + yes", "yes", "number"),
        ("  a = sise", "sise", "not a known"),
        ("  again()\nrule again():\n  again()", "again", "inside itself"),
        ("rule unused():\n  stop", "unused", "nothing uses"),
        ("  if yes:\n      stop\n    stop", "stop", "not in line"),
        ("stated big = 11 (0 to 10)", "11", "brackets allow"),
    ] {
        let (words, message) = refusal(&format!("{HEAD}{more}"));
        assert!(words == place && message.contains(cause), "{more}: `{words}`, {message}");
    }
}

#[test]
fn a_unit_may_return_if_it_can_be_placed_but_not_if_it_only_moves() {
    let returns = |route: &str| {
        let steps = "  for each listed unit:\n    unit chooses orders:\n      option go:\n";
        let text = format!("{HEAD}{steps}        route {route}\n        unit moves to place\n");
        read(&text).unwrap().has.returns
    };
    assert_eq!(
        ["onto the table", "in its zone", "anywhere within 6"].map(returns),
        [true, true, false]
    );
}

#[test]
fn objectives_only_score_unless_a_rule_has_another_use_for_them() {
    let only_score = |steps: &str| {
        let capture = "  for each objective:\n    for each side where not owns(side, objective):\n      side captures objective\n";
        read(&format!("{HEAD}{capture}{steps}\n")).unwrap().has.objectives_only_score
    };
    let wins = |test| {
        format!(
            "  for each side where any(each objective where {test}):\n    side wins by \"time\""
        )
    };
    assert!(only_score(""));
    assert!(only_score(&wins("owns(side, objective) and wins_for(objective, side)")));
    assert!(!only_score(&wins("owns(side, objective) or wins_for(objective, side)")));
    assert!(!only_score(&wins("owns(side, objective)")));
    assert!(!only_score("  for each objective:\n    put objective aside"));
    assert!(!only_score(
        "  for each objective:\n    for each side where owns(side, objective):\n      add 1 to side.score"
    ));
}
