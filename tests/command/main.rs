//! The `sandtable` command, run as a designer runs it.

mod acceptance;
mod armies;
mod background;
mod backups;
mod bad_input;
mod balance;
mod browser;
#[cfg(unix)]
mod cluster;
mod compare;
mod docs;
mod editors;
mod edits;
mod example_games;
mod examples;
mod figures;
mod files;
mod generator;
mod grids;
mod handout;
mod house_rules;
mod language_docs;
mod layers;
mod library;
mod limits;
mod listings;
mod mangled;
mod measures;
mod practice;
mod price;
mod reach;
mod real_games;
mod replays;
mod report;
mod results;
#[cfg(unix)]
mod resume;
mod rulebook_arrivals;
mod rulebook_balance;
mod rulebook_limits;
mod rulebook_routes;
mod rulebook_scenarios;
mod rulebook_steps;
mod rulebook_values;
mod rulebooks;
mod saved_sheets;
mod sensitivity;
mod shards;
mod sheets;
mod specimens;
mod spread;
mod spreadsheets;
mod stopping;
mod strategies;
mod systems;
mod tables;
#[cfg(unix)]
mod taplo;
mod train;
mod tune;
mod tuned_file;
mod typing;
mod warnings;
mod workbench;

use std::collections::BTreeMap;
use std::fs;
use std::io::Write;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};

use tempfile::TempDir;

/// The top of a study of the published battle.
const HEAD: &str = "system = \"staff-points\"\nscenario = \"bilbos-hill\"\n";
/// Leaves out a built-in study's variants.
const BASELINE_ONLY: &str = "--set=variants=[]";

/// Each system, with the built-in study that shows it off.
const SYSTEMS: [(&str, &str); 5] = [
    ("staff-points", "bilbos-hill"),
    ("brigadier", "crossroads"),
    ("dice-assignment", "two-towns"),
    ("deadly-divisor", "philadelphia"),
    ("naval", "convoy"),
];
const ON_THE_OPEN_TABLE: &[(&str, &str)] = SYSTEMS.split_at(3).0;

fn repository(path: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join(path)
}

fn built_in_studies() -> Vec<String> {
    let files = fs::read_dir(repository("configs")).unwrap().map(|own| own.unwrap().file_name());
    let mut names = Vec::from_iter(
        files.filter_map(|own| Some(own.to_str()?.strip_suffix(".toml")?.to_owned())),
    );
    names.sort();
    names
}

fn firefight() -> String {
    fs::read_to_string(repository("tests/acceptance/firefight.toml")).unwrap()
}

#[track_caller]
fn assert_close(a: f64, b: f64) {
    assert!((a - b).abs() < 1e-8, "{a} is not {b}");
}

/// Says that a test was left out, or fails it if the variable `needed` is set.
fn leave_out(test: &str, why: &str, needed: &str) {
    assert!(std::env::var_os(needed).is_none(), "{why}");
    // The test harness would swallow `eprintln!`.
    let note = format!("left out, as {why}: {test}\n");
    std::io::stderr().write_all(note.as_bytes()).unwrap();
}

/// What was printed, with its lines run together, so that wrapping cannot hide a phrase.
fn unwrapped(text: &str) -> String {
    text.split_whitespace().collect::<Vec<_>>().join(" ")
}

/// An empty folder to work in.
struct TestDir(TempDir);

struct Ran {
    code: i32,
    out: String,
    err: String,
}

impl TestDir {
    fn new() -> Self {
        Self(TempDir::new().unwrap())
    }

    fn with_study(text: &str) -> Self {
        let dir = Self::new();
        dir.write("study.toml", text);
        dir
    }

    /// With a copy of a folder of the repository.
    fn with_copy_of(folder: &str) -> Self {
        let dir = Self::new();
        dir.copy_in(&repository(folder), "");
        dir
    }

    fn copy_in(&self, folder: &Path, to: &str) {
        for file in fs::read_dir(folder).unwrap().map(Result::unwrap) {
            let name = format!("{to}{}", file.file_name().display());
            match file.path().is_dir() {
                true => self.copy_in(&file.path(), &format!("{name}/")),
                false => self.write(&name, fs::read(file.path()).unwrap()),
            }
        }
    }

    fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    fn write(&self, name: &str, text: impl AsRef<[u8]>) {
        fs::create_dir_all(self.path(name).parent().unwrap()).unwrap();
        fs::write(self.path(name), text).unwrap();
    }

    fn read(&self, name: &str) -> String {
        fs::read_to_string(self.path(name)).unwrap_or_else(|error| panic!("{name}: {error}"))
    }

    fn names_in(&self, folder: &str) -> Vec<String> {
        let mut names: Vec<_> = fs::read_dir(self.path(folder))
            .unwrap()
            .map(|entry| entry.unwrap().file_name().into_string().unwrap())
            .collect();
        names.sort();
        names
    }

    /// A checkpoint's bytes depend on the threads and on when it was saved, so it is no result.
    fn results_in(&self, folder: &str) -> Vec<String> {
        let mut names = self.names_in(folder);
        names.retain(|name| name != ".lock" && !name.starts_with("checkpoint."));
        names
    }

    fn attempt(&self, arguments: &[&str]) -> Ran {
        Self::outcome(&mut self.command(arguments))
    }

    /// With no cache. Practice takes far longer than a test's battles, so there is none unless
    /// study.toml or the arguments name it.
    fn command(&self, arguments: &[&str]) -> Command {
        let mut command = Command::new(assert_cmd::cargo::cargo_bin!("sandtable"));
        command.args(arguments).current_dir(self.path("")).stderr(Stdio::piped());
        let study = fs::read_to_string(self.path("study.toml")).unwrap_or_default();
        let plays = [
            "run",
            "compare",
            "tune",
            "sensitivity",
            "train",
            "replay",
            "price",
            "games",
            "handout",
        ];
        if arguments.first().is_some_and(|own| plays.contains(own))
            && !(study + &arguments.concat()).contains("practice")
        {
            command.arg("--practice=0");
        }
        command.env("SANDTABLE_CACHE", "");
        command
    }

    fn outcome(command: &mut Command) -> Ran {
        let output = command.output().unwrap();
        let [out, err] =
            [output.stdout, output.stderr].map(|bytes| String::from_utf8(bytes).unwrap());
        Ran { code: output.status.code().unwrap(), out, err }
    }

    /// Runs a command that must succeed, and returns what it printed.
    #[track_caller]
    fn ok(&self, arguments: &[&str]) -> String {
        let ran = self.attempt(arguments);
        assert_eq!(ran.code, 0, "{arguments:?}\n{}", ran.err);
        ran.out
    }

    /// Runs a command that must be refused as bad input, with all of `words` in the message.
    #[track_caller]
    fn refused(&self, arguments: &[&str], words: &[&str]) {
        let before = self.names_in("");
        let Ran { code, out, err } = self.attempt(arguments);
        assert_eq!((code, out.as_str()), (2, ""), "{arguments:?}\n{err}");
        words.iter().for_each(|word| assert!(err.contains(word), "no `{word}` in\n{err}"));
        assert_eq!(self.names_in(""), before, "something was written");
    }

    #[track_caller]
    fn assert_same_files(&self, one: &str, other: &str) {
        assert_eq!(self.results_in(one), self.results_in(other));
        for name in self.results_in(one) {
            let [one, other] =
                [one, other].map(|own| fs::read(self.path(own).join(&name)).unwrap());
            assert!(one == other, "{name}");
        }
    }

    /// Runs a command into `out` on one thread, and checks that other numbers give the same bytes.
    #[track_caller]
    fn ok_on_any_threads(&self, arguments: &[&str]) -> String {
        let printed = self.ok(&[arguments, &["--threads=1", "--out=out"]].concat());
        for threads in ["2", "5"] {
            self.ok(&[arguments, &["--threads", threads, "--out", threads]].concat());
            self.assert_same_files("out", threads);
        }
        printed
    }

    /// The winner of a replayed battle.
    fn winner(&self, arguments: &[&str]) -> String {
        let replay = events(&self.ok(&[&["replay", "--format=jsonl"], arguments].concat()));
        replay.last().unwrap()["winner"].as_str().unwrap().to_owned()
    }

    fn table(&self, name: &str) -> Table {
        Table::parse(&self.read(name))
    }
}

/// A CSV file, read by its headings.
struct Table(Vec<Row>);

#[derive(Debug)]
struct Row(BTreeMap<String, String>);

impl Table {
    fn parse(text: &str) -> Self {
        Self(
            csv::Reader::from_reader(text.as_bytes())
                .deserialize()
                .map(|row| Row(row.unwrap()))
                .collect(),
        )
    }

    fn rows<'t>(&'t self, cells: &[(&str, &str)]) -> Vec<&'t Row> {
        self.0
            .iter()
            .filter(|row| cells.iter().all(|(heading, cell)| row.text(heading) == *cell))
            .collect()
    }

    #[track_caller]
    fn row(&self, cells: &[(&str, &str)]) -> &Row {
        let rows = self.rows(cells);
        assert_eq!(rows.len(), 1, "rows with {cells:?}");
        rows[0]
    }

    fn sum(&self, heading: &str, cells: &[(&str, &str)]) -> f64 {
        self.rows(cells).iter().map(|row| row.number(heading)).sum()
    }
}

impl Row {
    fn text(&self, heading: &str) -> &str {
        self.0.get(heading).unwrap_or_else(|| panic!("no column {heading}"))
    }

    fn number(&self, heading: &str) -> f64 {
        self.text(heading)
            .parse()
            .unwrap_or_else(|_| panic!("{heading} is not a number in {self:?}"))
    }
}

fn events(jsonl: &str) -> Vec<serde_json::Value> {
    jsonl.lines().map(|line| serde_json::from_str(line).unwrap()).collect()
}
