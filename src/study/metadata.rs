//! The metadata of a checkpoint, which says what its battles are of.

use serde::{Deserialize, Serialize};

use super::changes::{changes_between, shared_once};
use super::{Manifest, Plan, Practice, Study};
use crate::batch::Shard;
use crate::input::{Change, Problem};

/// What is being done with a study.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Task {
    pub command: String,
    /// Those that decide which battles are played or what is kept of them, and are not in the study.
    pub flags: Vec<String>,
    pub shard: Option<Shard>,
}

#[derive(Debug, Serialize, Deserialize)]
pub struct CheckpointMetadata {
    pub task: Task,
    manifest: Manifest,
}

impl CheckpointMetadata {
    pub fn new(task: Task, study: &Study) -> Self {
        Self { manifest: Manifest::new(study, &task.command, study.battles, Vec::new()), task }
    }

    pub fn read(bytes: &[u8]) -> Option<Self> {
        serde_json::from_slice(bytes).ok()
    }

    pub fn bytes(&self) -> Vec<u8> {
        serde_json::to_vec(self).expect("it is plain data")
    }

    pub fn into_study(self) -> Result<Study, Problem> {
        self.manifest.into_study()
    }

    /// The most for each variant.
    pub fn battles(&self) -> u64 {
        self.manifest.battles
    }

    pub fn plan(&self) -> Plan {
        self.manifest.plan
    }

    pub fn practice(&self) -> Option<Practice> {
        self.manifest.practice
    }

    /// The battles that its skill check is to play.
    pub fn skill_check(&self) -> Option<u64> {
        if self.task.command != "sensitivity" {
            return self.plan().skill_check;
        }
        Some(self.manifest.sensitivity.clone().unwrap_or_default().expert_battles(self.battles()))
    }

    /// The version that wrote it, if that plays the same system differently from `other`'s.
    pub fn other_build(&self, other: &Self) -> Option<&str> {
        let (own, other) = (&self.manifest, &other.manifest);
        (own.study.system == other.study.system && own.signature != other.signature)
            .then_some(&own.stamp.version)
    }

    /// Each way in which it is of another game than `other`, like "the seed is 2, not 1". Titles,
    /// expectations, numbers of battles and shards are no such difference.
    pub fn differences_from(&self, other: &Self) -> Vec<String> {
        let outline = |metadata: &Self| {
            let (Task { command, flags, .. }, manifest) = (&metadata.task, &metadata.manifest);
            let list = |items: &[String]| {
                if items.is_empty() { "none".to_owned() } else { items.join(" ") }
            };
            // These cut the battles into other waves, or draw other intervals.
            let stop = match manifest.plan {
                Plan { until_verdict: true, .. } => "at a verdict",
                Plan { precision: Some(_), .. } => "at a precision",
                _ => "after a number of battles",
            };
            [
                ("the command is", command.clone()),
                ("the system is", manifest.study.system.clone()),
                ("the seed is", manifest.seed.to_string()),
                ("the flags are", list(flags)),
                ("play stops", stop.to_owned()),
                ("the players to compare are", list(&manifest.study.entrants)),
            ]
        };
        let pairs = outline(self).into_iter().zip(outline(other));
        let mut found: Vec<_> = pairs
            .filter(|(own, other)| own != other)
            .map(|((what, own), (_, other))| format!("{what} {own}, not {other}"))
            .collect();
        // A quick try may be extended to a run with practice, which plays every battle afresh.
        let last = other.manifest.practice.filter(|last| !last.is_quick);
        if let Some((own, last)) = self.manifest.practice.zip(last) {
            let sizes = [
                ("the practice is", own.battles, last.battles),
                ("the pairs of players number", own.pairs.into(), last.pairs.into()),
            ];
            let other = sizes.into_iter().filter(|(_, own, last)| own != last);
            found.extend(other.map(|(what, own, last)| format!("{what} {own}, not {last}")));
        }
        let (own, other) = (&self.manifest.study, &other.manifest.study);
        if own.system != other.system {
            return found;
        }
        if own.texts.rulebook != other.texts.rulebook {
            found.push("the rulebook is different".to_owned());
        }
        if own.texts.house_rules != other.texts.house_rules {
            found.push("the house rules are different".to_owned());
        }
        // A rule or a knob that only one of them has is newer than the other, and at its default.
        let mut changes = shared_once(changes_between(&other.baseline, &own.baseline));
        changes.retain(|change| change.from.is_some() || change.path.0[0] == "scenario");
        found.extend(changes.iter().map(tell));
        if found.is_empty() && own.baseline.get("scenario") != other.baseline.get("scenario") {
            found.push("the scenario is different".to_owned());
        }
        if own.tune.as_ref().and_then(|tune| tune.get("knobs"))
            != other.tune.as_ref().and_then(|tune| tune.get("knobs"))
        {
            found.push("the knobs to tune are different".to_owned());
        }
        if found.is_empty() {
            let mut pairs = own.variants.iter().zip(&other.variants);
            let first = pairs.find(|(own, other)| own.changes != other.changes);
            found
                .extend(first.map(|(own, _)| format!("the variant \"{}\" is different", own.name)));
            let [own, other] = [own, other].map(|study| study.variants.len());
            found.extend((own != other).then(|| format!("the variants number {own}, not {other}")));
        }
        found
    }
}

fn tell(Change { path, from, to }: &Change) -> String {
    const LONGEST: usize = 120;

    let from = from.as_ref().map_or("left out".to_owned(), ToString::to_string);
    Some(format!("`{path}` is {to}, not {from}"))
        .filter(|told| told.len() <= LONGEST)
        .unwrap_or_else(|| format!("`{path}` is different"))
}
