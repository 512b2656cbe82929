//! Refuses goals that no game could meet, whatever its rules.

use microlp::{ComparisonOp, OptimizationDirection};

use crate::batch::{Measure, Overall, Quantity};
use crate::game::Side;
use crate::input::Problem;
use crate::study::Expectation;
use crate::words::listed;

/// An interval has some width, so bounds that leave no more room than this cannot hold one.
const HAIR: f64 = 1e-6;

pub fn check_goals(goals: &[Expectation]) -> Result<(), Problem> {
    let mut at_odds: Vec<_> = goals.iter().collect();
    if can_all_hold(&at_odds) {
        return Ok(());
    }
    // Leave out each that is no part of the trouble.
    for position in (0..goals.len()).rev() {
        let goal = at_odds.remove(position);
        if can_all_hold(&at_odds) {
            at_odds.insert(position, goal);
        }
    }
    let told = listed(&at_odds.iter().map(|goal| format!("`{goal}`")).collect::<Vec<_>>());
    let problem = match at_odds[..] {
        [_] => {
            Problem::new(format!("the goal {told} can never be met, as it leaves no room for luck"))
                .help("allow some room, like `within = 0.02` or `at_most = 0.01`")
        }
        _ => Problem::new(format!("the goals {told} contradict each other"))
            .help("widen one of them, or leave it out"),
    };
    let problem = match at_odds.iter().all(|goal| goal.measure == at_odds[0].measure) {
        true => problem,
        false => problem
            .note("these measures depend on each other, as wins, losses and draws add up to 1"),
    };
    Err(at_odds.iter().fold(problem, |problem, goal| problem.at(&goal.written.origin)))
}

fn can_all_hold(goals: &[&Expectation]) -> bool {
    let leaves_room = |one: &&Expectation| {
        let alike = goals.iter().filter(|other| other.measure == one.measure);
        alike.clone().all(|other| other.possible_bounds().1 - one.possible_bounds().0 > HAIR)
    };
    goals.iter().all(leaves_room) && verdicts_can_add_up(goals)
}

/// Whether any shares of wins, losses and draws would meet the goals that are about them.
fn verdicts_can_add_up(goals: &[&Expectation]) -> bool {
    let mut shares = microlp::Problem::new(OptimizationDirection::Minimize);
    let [first, second, draws] = [(); 3].map(|()| shares.add_var(0.0, (0.0, 1.0)));
    shares.add_constraint([(first, 1.0), (second, 1.0), (draws, 1.0)], ComparisonOp::Eq, 1.0);
    // Neither a comeback nor a decisive result can be a draw.
    let [comebacks, decisiveness] = [(); 2].map(|()| shares.add_var(0.0, (0.0, 1.0)));
    for undrawn in [comebacks, decisiveness] {
        shares.add_constraint([(undrawn, 1.0), (draws, 1.0)], ComparisonOp::Le, 1.0);
    }
    let [droughts, gluts] = [(); 2].map(|()| Side::BOTH.map(|_| shares.add_var(0.0, (0.0, 1.0))));
    for goal in goals {
        let wins = |side: Side| ([first, second][side], 1.0);
        let terms = match goal.measure {
            Measure::DRAW_RATE => vec![(draws, 1.0)],
            Measure::Of(side, Quantity::WinRate) => vec![wins(side)],
            Measure::Of(side, Quantity::Score) => vec![wins(side), (draws, 0.5)],
            Measure::Overall(Overall::ComebackRate) => vec![(comebacks, 1.0)],
            Measure::Overall(Overall::Decisiveness) => vec![(decisiveness, 1.0)],
            Measure::Of(side, Quantity::WinRateAfterDrought) => vec![(droughts[side], 1.0)],
            Measure::Of(side, Quantity::WinRateAfterGlut) => vec![(gluts[side], 1.0)],
            Measure::DeathSpiral(side) => vec![(droughts[side], -1.0), (gluts[side], 1.0)],
            _ => continue,
        };
        let (least, most) = goal.possible_bounds();
        shares.add_constraint(&terms, ComparisonOp::Ge, least + HAIR / 4.0);
        shares.add_constraint(&terms, ComparisonOp::Le, most - HAIR / 4.0);
    }
    shares.solve().is_ok()
}
