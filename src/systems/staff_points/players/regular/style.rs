//! The weights behind `regular`'s judgement. Each is a pure number that scales something taken from
//! the rules in force: a volley, a range, a move, a card or the d100. The values come from
//! self-play.

#[derive(Clone, Copy, Debug)]
pub struct Style {
    // A hit is worth 1, and then this much more...
    /// for each figure's worth of hits that the target has already taken, up to `focus_limit`
    /// figures;
    pub focus: f32,
    pub focus_limit: f32,
    /// for a gun;
    pub gun: f32,
    /// for a target worth twice the usual victory points;
    pub prize: f32,
    /// for a target that stands on an objective;
    pub holder: f32,
    /// and for each hit that driving it off would be worth.
    pub pressure: f32,

    /// The worth of a bought move towards the enemy, in actions.
    pub hurry: f32,
    /// The share of its range at which a unit stops to fire.
    pub stand_off: f32,
    /// How much an enemy's distance from the objectives counts against going after it.
    pub objective_pull: f32,
    /// How far a side that is ahead goes from its objectives to fight, in ranges.
    pub leash: f32,
    /// How far a unit goes out of its way for cover, in moves.
    pub detour: f32,

    /// Units sent to stand on each objective.
    pub keepers: i32,
    /// How far inside an objective's rim a keeper goes, as a share of its radius.
    pub depth: f32,
    /// Cards to spare at which an objective can wait no longer.
    pub slack: f32,
    /// The worth in actions of a keeper's move towards its objective, and of one that can wait no
    /// longer.
    pub claim: f32,
    pub last_chance: f32,

    /// What falling back costs a unit, in actions.
    pub repulse: f32,
    /// The share of an objective's worth that is credited to a charge that might clear it.
    pub storm: f32,
    /// How much less that is for each card to come, in which the enemy could return.
    pub patience: f32,
    /// The cards that each hit is thought to have cost an enemy's level.
    pub wear: f32,

    /// A unit leaves the line if its level looks to be this near a rout `foresight` tests from now.
    pub margin: f32,
    pub foresight: f32,
    /// The share of its brigade's points that a unit can hope to be mended with.
    pub relief: f32,
    /// The worth in actions of a shaken unit's move out of range, and of a doomed unit's move home.
    pub retire: f32,
    pub escape: f32,
}

impl Style {
    pub const CLUB: Self = Self {
        focus: 0.04,
        focus_limit: 1.43,
        gun: -0.19,
        prize: 0.86,
        holder: 0.27,
        pressure: 0.07,
        hurry: 0.47,
        stand_off: 0.42,
        objective_pull: 1.46,
        leash: 0.01,
        detour: 0.85,
        keepers: 2,
        depth: 0.89,
        slack: 4.74,
        claim: 2.57,
        last_chance: 6.27,
        repulse: 2.19,
        storm: 0.36,
        patience: 1.19,
        wear: 0.39,
        margin: 9.68,
        foresight: 1.05,
        relief: 0.4,
        retire: 1.19,
        escape: 6.03,
    };
}
