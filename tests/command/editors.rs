//! The schema, shell completions and the man page.

use super::*;

/// Says whether a study fits the schema, or else why not.
fn validator() -> impl Fn(&str) -> Result<(), String> {
    let (mut schemas, mut compiler) = (boon::Schemas::new(), boon::Compiler::new());
    compiler
        .add_resource("urn:study", serde_json::from_str(&TestDir::new().ok(&["schema"])).unwrap())
        .unwrap();
    let schema = compiler.compile("urn:study", &mut schemas).unwrap();
    move |study| {
        schemas
            .validate(&toml::from_str(study).unwrap(), schema)
            .map_err(|error| format!("{error:#}"))
    }
}

fn toml_files(folder: &str) -> Vec<String> {
    let paths = fs::read_dir(repository(folder)).unwrap().map(|file| file.unwrap().path());
    paths
        .filter(|path| path.extension() == Some("toml".as_ref()))
        .map(|path| fs::read_to_string(path).unwrap())
        .collect()
}

#[test]
fn the_schema_accepts_every_shipped_study_and_scenario() {
    let validate = validator();
    let studies =
        ["configs", "configs/templates", "configs/signatures", "docs/samples", "tests/acceptance"]
            .map(toml_files)
            .concat();
    assert!(studies.len() > 20);
    studies.iter().for_each(|study| validate(study).unwrap());
    let systems = SYSTEMS.iter().map(|own| own.0).chain(["fifteen-hits", "awi-hex", "book-of-war"]);
    for scenario in toml_files("configs/scenarios") {
        assert!(
            systems
                .clone()
                .any(|system| validate(&format!("system = '{system}'\n[scenario]\n{scenario}"))
                    .is_ok()),
            "{scenario}"
        );
    }
}

#[test]
fn the_schema_knows_each_systems_own_keys_and_ranges() {
    let validate = validator();
    for (system, _) in SYSTEMS {
        let defaults = Table::parse(&TestDir::new().ok(&["rules", system, "--csv"]));
        let line = |row: &Row| {
            let value = row.text("default");
            let is_toml = toml::from_str::<toml::Table>(&format!("a = {value}")).is_ok();
            format!(
                "{} = {}\n",
                row.text("path"),
                if is_toml { value.to_owned() } else { format!("'{value}'") }
            )
        };
        validate(&format!(
            "system = '{system}'\n[rules]\n{}",
            defaults.0.iter().map(line).collect::<String>()
        ))
        .unwrap();
    }
    let faults = [
        "batles = 1",
        "rules.costs.chrage = 1",
        "rules.costs.charge = -1",
        "rules_for.union.morale.pips = 'hant'",
        "rules.deck.extra = 1",
        "players.union.spending = 'horde'",
        "presets = ['x']",
        "scenario.units = [{ arm = 'navy' }]",
        "variants = [{ name = 'v', scenario.units.15th.figurs = 3 }]",
    ];
    faults.iter().for_each(|fault| {
        assert!(validate(&format!("system = 'staff-points'\n{fault}")).is_err(), "{fault}")
    });
}

#[test]
fn completions_and_the_man_page_have_every_command() {
    let dir = TestDir::new();
    let help = dir.ok(&["--help"]);
    let lines = help
        .lines()
        .skip_while(|line| *line != "Commands:")
        .skip(1)
        .take_while(|line| !line.is_empty());
    let commands: Vec<_> = lines
        .filter_map(|line| line.split_whitespace().next())
        .filter(|&name| name != "help")
        .collect();
    assert!(commands.len() > 15);
    for shell in ["bash", "zsh", "fish", "powershell"] {
        let script = dir.ok(&["completions", shell]);
        assert!(
            commands.iter().chain(&["until-verdict"]).all(|word| script.contains(word)),
            "{shell}"
        );
    }
    let page = dir.ok(&["man"]);
    assert!(page.contains(".TH sandtable 1") && page.contains(r"\-\-until\-verdict"));
    commands.iter().for_each(|command| {
        assert!(page.contains(&format!(".SH SANDTABLE {}\n", command.to_uppercase())))
    });
}
