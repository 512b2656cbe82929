//! The commands and their flags. A doc comment here is what `--help` prints.

use std::path::PathBuf;

use clap::{Args, Parser, Subcommand, ValueEnum, value_parser};

use crate::study::{BASELINE, MOST_BATTLES};

/// Plays tabletop wargames many thousands of times, to show how a change of rules shifts the
/// balance.
#[derive(Debug, Parser)]
#[command(name = "sandtable", version, after_help = "Try: sandtable run bilbos-hill")]
pub struct Arguments {
    #[command(subcommand)]
    pub command: Command,
}

#[derive(Debug, Subcommand)]
pub enum Command {
    /// Play every variant of a study, print the findings and write the results folder
    Run(RunArguments),
    /// Show one battle of a run exactly as it was played
    Replay(ReplayArguments),
    /// Work out the exact chances of one mechanic
    Odds(OddsArguments),
    /// Show every parameter of a system: its path, default and meaning, and whether it is a ruling
    Rules {
        /// A system, such as staff-points
        system: String,
        /// Write CSV
        #[arg(long)]
        csv: bool,
    },
    /// Show the built-in studies, systems, scenarios, presets and players
    List,
    /// Write NAME.toml, a commented study to start from; the name of a built-in study gives a copy
    /// of it
    Init {
        /// What to call the file
        name: PathBuf,
    },
    /// Read a study and all its variants without playing
    Check(StudyArguments),
}

#[derive(Debug, Args)]
pub struct StudyArguments {
    /// A study file, the name of a built-in study, or a results folder
    pub study: PathBuf,
    /// Battles for each variant, instead of the study's number
    #[arg(long, value_name = "N", value_parser = battle_number)]
    pub battles: Option<u64>,
    /// The seed of the dice, instead of the study's
    #[arg(long, value_name = "S")]
    pub seed: Option<u64>,
    /// Change the study before its variants apply, like rules.costs.charge=3; may be repeated
    #[arg(long, value_name = "PATH=VALUE")]
    pub set: Vec<String>,
    /// Show no progress, findings or summary
    #[arg(long, short)]
    pub quiet: bool,
}

#[derive(Debug, Args)]
pub struct RunArguments {
    #[command(flatten)]
    pub study: StudyArguments,
    /// The results folder [default: results/STUDY/run]
    #[arg(long, value_name = "DIR")]
    pub out: Option<PathBuf>,
    /// Threads to play on; the results are the same for any number [default: one for each core]
    #[arg(long, value_name = "T", value_parser = value_parser!(u16).range(1..=1024))]
    pub threads: Option<u16>,
    /// Also write battles.csv, with a row for every battle
    #[arg(long)]
    pub battles_csv: bool,
    /// Write no HTML report (this version never writes one)
    #[arg(long)]
    pub no_report: bool,
}

#[derive(Debug, Args)]
pub struct ReplayArguments {
    #[command(flatten)]
    pub study: StudyArguments,
    /// Which battle, counting from 1
    #[arg(long, value_name = "N", value_parser = battle_number)]
    pub battle: u64,
    /// Which variant
    #[arg(long, value_name = "V", default_value = BASELINE, allow_hyphen_values = true)]
    pub variant: String,
    #[arg(long, value_enum, default_value_t)]
    pub format: ReplayFormat,
}

#[derive(Clone, Copy, Debug, Default, ValueEnum)]
pub enum ReplayFormat {
    /// Every card, roll, purchase and result, to follow with a pencil
    #[default]
    Text,
    /// The same events as JSON, one a line
    Jsonl,
}

#[derive(Debug, Args)]
pub struct OddsArguments {
    /// A system, such as staff-points
    pub system: String,
    /// A mechanic, such as fire; `sandtable list` shows them all
    pub mechanic: String,
    /// The situation, like men=10 rapid=true
    #[arg(value_name = "KEY=VALUE")]
    pub keys: Vec<String>,
    /// Change a rule first, like rules.fire.rapid=8; may be repeated
    #[arg(long, value_name = "PATH=VALUE")]
    pub set: Vec<String>,
    /// Write CSV, to twelve decimals
    #[arg(long)]
    pub csv: bool,
}

/// Takes 20_000 as a study does.
fn battle_number(text: &str) -> Result<u64, String> {
    let number = text.replace('_', "").parse().ok();
    number
        .filter(|number| (1..=MOST_BATTLES).contains(number))
        .ok_or_else(|| format!("write a whole number from 1 to {MOST_BATTLES}"))
}
