//! A side's player as the study gives it.

use crate::engine::{Knobs, TacticsName, usual_player};
use crate::input::{Cursor, Problem, Setting};

/// `Spending` names a policy, and `Doctrine` has the knobs.
#[derive(Clone, Copy, Debug)]
pub struct Strategy<Spending, Doctrine> {
    pub tactics: TacticsName,
    pub spending: Spending,
    pub doctrine: Doctrine,
}

impl<S: Setting<Limits = ()>, D: Knobs> Strategy<S, D> {
    pub fn read(player: &Cursor<'_>) -> Result<Self, Problem> {
        if let Some(brigade) = player.list_at("brigades")?.first() {
            return Err(brigade
                .problem("cannot be set, as this system's knobs are for a whole side")
                .help("remove it"));
        }
        Ok(Self {
            tactics: Setting::read(&player.require("tactics")?, ())?,
            spending: Setting::read(&player.require("spending")?, ())?,
            doctrine: D::read(&[player])?,
        })
    }

    pub fn usual() -> Self {
        Self::read(&Cursor::new(&usual_player(), "")).expect("every knob has a default")
    }
}
