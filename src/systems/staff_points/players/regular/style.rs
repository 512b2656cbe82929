//! The weights behind `regular`'s judgement. Each is a pure number that scales something taken
//! from the rules in force: a volley, a range, a move or a card. The values come from self-play.

#[derive(Clone, Copy, Debug)]
pub struct Style {
    // A hit is worth 1, and then this much more...
    /// for each figure's worth of hits that the target has already taken, up to `focus_limit` figures;
    pub focus: f32,
    pub focus_limit: f32,
    /// for each test that the target has been seen to fail;
    pub finish_off: f32,
    /// for a target worth twice the usual victory points;
    pub prize: f32,
    /// for a target that stands on an objective.
    pub holder: f32,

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
    pub keepers: f32,
    /// The worth of a move towards an objective while there is time in hand, in actions.
    pub claim: f32,
    /// Cards to spare at which an objective can wait no longer.
    pub slack: f32,
    /// The odds in units at which it closes on an objective that the enemy holds.
    pub press: f32,

    /// What falling back costs a unit, in actions.
    pub repulse: f32,
    /// The share of an objective's worth that is credited to a charge that might clear it.
    pub storm: f32,
    /// The cards that each hit is thought to have cost an enemy's level.
    pub wear: f32,

    /// A unit pulls out of range if its next test looks to be this near a rout.
    pub shaken: f32,
    /// A unit makes for home if it looks to be this near a rout `foresight` tests from now.
    pub doomed: f32,
    pub foresight: f32,
}

impl Style {
    pub const CLUB: Self = Self {
        focus: 0.15,
        focus_limit: 3.0,
        finish_off: 0.0,
        prize: 0.2,
        holder: 0.2,
        hurry: 0.6,
        stand_off: 0.95,
        objective_pull: 0.5,
        leash: 1.0,
        detour: 0.5,
        keepers: 2.0,
        claim: 1.2,
        slack: 2.0,
        press: 1.5,
        repulse: 1.5,
        storm: 0.3,
        wear: 0.8,
        shaken: 15.0,
        doomed: 0.0,
        foresight: 2.0,
    };
}
