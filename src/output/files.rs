//! The names of the CSV files that a command writes and its report reads back.

pub const APPROACHES: &str = "approaches.csv";
pub const ATTRITION: &str = "attrition.csv";
pub const BATTLES: &str = "battles.csv";
pub const CURVES: &str = "morale_curves.csv";
pub const EFFECTS: &str = "sensitivity.csv";
pub const ENDINGS: &str = "endings.csv";
pub const GOALS: &str = "goals.csv";
pub const LADDER: &str = "ladder.csv";
pub const MATCHUPS: &str = "matchups.csv";
pub const MEASURES: &str = "measures.csv";
pub const PURCHASES: &str = "purchases.csv";
pub const RULES_USED: &str = "rules_used.csv";
pub const SCENARIOS: &str = "scenarios.csv";
pub const SKILL_CHECK: &str = "skill_check.csv";
pub const SPENDING: &str = "spending.csv";
pub const STANDINGS: &str = "standings.csv";
pub const VERDICTS: &str = "verdicts.csv";
pub const WIN_RATES: &str = "win_rates.csv";
