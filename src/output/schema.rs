//! The study file as JSON Schema, with which an editor completes keys and marks mistakes as they
//! are typed. It never refuses what sandtable accepts; `check` refuses more.
//!
//! Mistakes are found by `if` and `then`, which pick the study's system. Taplo, the language server
//! of the usual TOML editors, follows neither when it completes, and offers nothing beside an
//! `allOf`. So completions come from one side of an `anyOf` whose other side allows anything.

use serde_json::{Map, Value as Json, json};

use crate::catalog::{Entry, HOUSE_RULES, studies, systems};
use crate::game::Knob;
use crate::input::{Column, Holds, List};
use crate::lists::distinct;
use crate::study::{FEWEST_PAIRS, MOST_BATTLES, MOST_PAIRS, MOST_PRACTICE};

type Keys = Map<String, Json>;

/// Stands for a system's name in the definitions that are only for completing.
const OFFERED: &str = "offered";

/// It completes the keys of the `offered` systems, and checks those of any.
pub fn study_schema(offered: &[&Entry]) -> String {
    // A file of house rules can add any key, so a study that names one is left to `check`.
    let names_one = json!({ "type": "object", "required": [HOUSE_RULES] });
    let anywhere = json!({ "anyOf": [
        names_one,
        { "properties": { "sweep": names_one }, "required": ["sweep"] },
        { "properties": { "variants": { "contains": names_one } }, "required": ["variants"] },
    ] });
    let or_else = |otherwise: Json, system: &Entry| {
        json!({
            "if": { "properties": { "system": { "const": system.name } }, "required": ["system"], "not": anywhere },
            "then": { "properties": systems_own(system, system.name) },
            "else": otherwise,
        })
    };
    let mut completions = json!({ "properties": {}, "definitions": {} });
    for system in offered {
        let own = json!({ "properties": systems_own(system, OFFERED), "definitions": definitions(system, OFFERED) });
        unite(&mut completions, own, (offered.len() > 1).then_some(system.name));
    }
    let mut schema = json!({
        "$schema": "http://json-schema.org/draft-07/schema#",
        "title": "A sandtable study",
        "type": "object",
        "properties": top(),
        "additionalProperties": false,
        "anyOf": [{}, { "properties": completions["properties"] }],
        "definitions": completions["definitions"],
    });
    let checked = systems().into_iter().flat_map(|system| definitions(system, system.name));
    unite(&mut schema, json!({ "definitions": checked.collect::<Keys>() }), None);
    unite(&mut schema, systems().into_iter().rfold(json!({}), or_else), None);
    format!("{schema:#}\n")
}

/// Adds what `schema` offers to `all`. If it is one `system` of several, its meanings and defaults
/// are told under that name.
fn unite(all: &mut Json, schema: Json, system: Option<&str>) {
    match schema {
        Json::Object(mut keys) if all.is_null() || all.is_object() => {
            if let (Some(system), Some(Json::String(meaning))) = (system, keys.get("description")) {
                let default = keys.get("default").map(|value| format!(" Default: {value}."));
                let own = format!("{system}: {meaning}{}", default.unwrap_or_default());
                let earlier = all["description"].as_str().map(|earlier| format!("{earlier}\n\n"));
                all["description"] = (earlier.unwrap_or_default() + &own).into();
                keys.remove("default");
            }
            if all.is_null() {
                *all = json!({});
            }
            keys.into_iter().for_each(|(key, own)| unite(&mut all[key], own, system));
        }
        Json::Array(items) if let Some(known) = all.as_array_mut() => {
            let new: Vec<_> = items.into_iter().filter(|item| !known.contains(item)).collect();
            known.extend(new);
        }
        _ if all.is_null() => *all = schema,
        _ => {}
    }
}

fn keys<K: Into<String>>(entries: impl IntoIterator<Item = (K, Json)>) -> Keys {
    entries.into_iter().map(|(key, schema)| (key.into(), schema)).collect()
}

fn table(keys: Keys) -> Json {
    json!({ "type": "object", "properties": keys, "additionalProperties": false })
}

fn described(mut schema: Json, meaning: &str) -> Json {
    schema["description"] = meaning.into();
    schema
}

/// A list, or a table that picks some of its rows.
fn rows(row: &Json) -> Json {
    // While a key is being typed under [[heading]], Taplo looks one list too deep.
    let mut item = row.clone();
    if row.get("properties").is_some() {
        item["items"] = row.clone();
    }
    json!({ "type": ["array", "object"], "items": item, "additionalProperties": row })
}

/// Any text, with these to choose from.
fn suggesting<'a>(names: impl Iterator<Item = &'a str>) -> Json {
    json!({ "anyOf": [among(names), { "type": "string" }] })
}

fn one_of(names: &[(&str, &str)]) -> Json {
    among(names.iter().map(|&(name, _)| name))
}

/// An `enum` may not be empty.
fn among<'a>(names: impl Iterator<Item = &'a str>) -> Json {
    match &distinct(names)[..] {
        [] => json!({ "type": "string" }),
        names => json!({ "enum": names }),
    }
}

pub(super) fn top() -> Keys {
    let bounds = ["between", "at_least", "at_most", "target", "within"].map(|key| (key, json!({})));
    let expectation =
        table(keys([("measure", json!({ "type": "string" }))].into_iter().chain(bounds)));
    let entries = [
        ("format", json!({ "const": 1 }), "The version of this file format."),
        (
            "title",
            json!({ "type": "string" }),
            "Heads the findings. It is the file's name if left out.",
        ),
        (
            "base",
            suggesting(studies().into_iter().map(|study| study.name)),
            "A file or a built-in study to build on.",
        ),
        (
            "system",
            json!({ "anyOf": [
                { "enum": systems().iter().map(|system| system.name).collect::<Vec<_>>() },
                { "type": "string", "pattern": r"\.[Rr][Uu][Ll][Ee][Ss](\.[Tt][Xx][Tt])?$" },
            ] }),
            "The rules to play: a built-in system, or a rulebook's file.",
        ),
        (
            "battles",
            json!({ "type": "integer", "minimum": 1, "maximum": MOST_BATTLES }),
            "For each variant: 10,000 if left out.",
        ),
        (
            "seed",
            json!({ "type": "integer", "minimum": 0 }),
            "Fixes the dice. It is 1 if left out.",
        ),
        (
            "practice",
            json!({ "type": "integer", "minimum": 0, "maximum": MOST_PRACTICE }),
            "Battles in which each pair of players adapts to a variant: 2,000 if left out, or 20,000 in a new game, or 0 with under 1,000 battles. At 0, they play as shipped.",
        ),
        (
            "pairs",
            json!({ "type": "integer", "minimum": FEWEST_PAIRS, "maximum": MOST_PAIRS }),
            "Pairs of players that practise apart: 8 if left out. More give narrower ranges.",
        ),
        (
            "scenario",
            json!({}),
            "A built-in scenario, a file, or a table. A game with ground or troops needs one.",
        ),
        ("presets", json!({}), "Named sets of rule changes."),
        ("house_rules", json!({}), "Files of house rules, and sheets of troops or terrain."),
        ("rules", json!({}), "What differs from the system's own rules."),
        ("rules_for", json!({}), "The same, for one side."),
        (
            "players",
            json!({}),
            "Who plays each side: a name, or a table of tactics, spending, approach and knobs. They are regular and balanced if left out.",
        ),
        ("strategies", json!({}), "Players of your own, by name."),
        (
            "variants",
            json!({}),
            "Each is the study plus its own changes. It has a name, perhaps an about, and any of presets, house_rules, rules, rules_for, scenario, players and strategies.",
        ),
        ("sweep", json!({ "type": "object" }), "Paths, each with a list of values or a range."),
        ("expect", rows(&expectation), "Makes a run a pass-or-fail check of the baseline."),
        (
            "compare",
            json!({}),
            "The entrants of a tournament: lists of tactics, spending, approaches and strategies.",
        ),
        ("tune", tune(&expectation), "The goals and knobs of a tuning."),
    ];
    keys(entries.map(|(key, schema, meaning)| (key, described(schema, meaning))))
}

fn tune(goal: &Json) -> Json {
    let battles = || json!({ "type": "integer", "minimum": 0, "maximum": MOST_BATTLES });
    let entries = [
        (
            "goals",
            rows(goal),
            "What the tuned game must show: up to 20, each written like an expectation.",
        ),
        (
            "knobs",
            json!({ "type": "object" }),
            "Up to 30 paths that may change, each with up to 1,000 values, written like a sweep.",
        ),
        (
            "budget",
            battles(),
            "Battles for the search and its confirmation: at least 1,000, and 40 times the study's if left out.",
        ),
        (
            "skill_check",
            battles(),
            "Battles for experts to play under the tuned rules: a hundredth of the study's if left out.",
        ),
        (
            "keep_order",
            json!({ "type": "boolean" }),
            "Unless this is false, a table that rises from row to row is not tuned to fall, nor the other way about.",
        ),
    ];
    table(keys(entries.map(|(key, schema, meaning)| (key, described(schema, meaning)))))
}

fn definitions(system: &Entry, name: &str) -> Keys {
    let system = system.with_its_house_rules();
    let parts =
        [("rules", rules(system)), ("scenario", scenario(system)), ("player", player(system))];
    keys(parts.map(|(part, schema)| (format!("{name}-{part}"), schema)))
}

/// `name` is that of the definitions to refer to.
fn systems_own(system: &Entry, name: &str) -> Keys {
    let part = |part: &str| json!({ "$ref": format!("#/definitions/{name}-{part}") });
    let each = |own: &str| json!({ "type": "object", "additionalProperties": part(own) });
    let list = |item: Json| json!({ "type": "array", "items": item });
    let presets = system.presets().entries().iter().map(|preset| preset.key.as_str());
    let mut layer = keys([
        ("presets", list(among(presets))),
        ("house_rules", list(json!({ "type": "string" }))),
        ("rules", part("rules")),
        ("rules_for", each("rules")),
        ("scenario", part("scenario")),
        ("players", each("player")),
        ("strategies", each("player")),
    ]);
    let mut variant = keys([("name", json!({})), ("about", json!({ "type": "string" }))]);
    variant.extend(layer.clone());
    let entrants = [
        ("tactics", system.tactics),
        ("spending", system.spending),
        ("approaches", system.approaches),
    ];
    let entrants = entrants
        .into_iter()
        .filter(|(_, names)| !names.is_empty())
        .map(|(key, names)| (key, rows(&one_of(names))));
    let compare = table(keys(entrants.chain([("strategies", json!({}))])));
    layer.extend(keys([("variants", rows(&table(variant))), ("compare", compare)]));
    layer
}

fn rules(system: &Entry) -> Json {
    let mut rules = table(Keys::new());
    for parameter in system.parameters().iter().filter(|own| own.path.0[0] != HOUSE_RULES) {
        let (last, tables) = parameter.path.0.split_last().expect("a parameter has a name");
        let mut within = &mut rules;
        // A study may add rows to these, which are not checked here.
        let is_open = system.book.extensible.contains(&parameter.path.0[0].as_str());
        for key in tables {
            within = &mut within["properties"][key];
            within["type"] = "object".into();
            within["additionalProperties"] = is_open.into();
        }
        let mut own = described(parameter.schema.clone(), &parameter.meaning);
        own["default"] = json!(parameter.default);
        within["properties"][last] = own;
    }
    rules
}

fn scenario(system: &Entry) -> Json {
    let name = suggesting(system.scenarios.iter().map(|scenario| scenario.name));
    let own = [
        ("base", described(name.clone(), "A scenario to start from.")),
        ("title", json!({ "type": "string" })),
    ];
    let plain = system.form.keys.iter().map(|&(key, meaning)| (key, described(json!({}), meaning)));
    let lists = system.form.lists.iter().map(|&own| (own.key, list(system, own)));
    let mut scenario = table(keys(own.into_iter().chain(plain).chain(lists)));
    scenario["type"] = json!(["string", "object"]);
    scenario["anyOf"] = json!([name["anyOf"][0], {}]);
    scenario
}

fn list(system: &Entry, list: &List) -> Json {
    let cell = |column: &Column| {
        let schema = match column.holds {
            Holds::Name if ["points", "between"].contains(&column.key) => {
                json!({ "type": ["string", "array"] })
            }
            Holds::Name if column.key == "arm" => among(system.book.library.troops()),
            Holds::Name | Holds::NameFrom(_) => json!({ "type": ["string", "integer"] }),
            Holds::Word(words) => one_of(words),
            Holds::Switch => json!({ "type": "boolean" }),
            Holds::Series => json!({}),
            _ => json!({ "anyOf": [{ "type": "number" }, { "const": "none" }] }),
        };
        (column.key, described(schema, column.meaning))
    };
    let file = ("file", described(json!({ "type": "string" }), "A spreadsheet of more rows."));
    let mut schema = rows(&table(keys(list.columns.iter().map(cell).chain([file]))));
    schema["type"] = json!(["string", "array", "object"]);
    described(schema, "A list, or the name of a spreadsheet.")
}

fn player(system: &Entry) -> Json {
    let knob = |knob: &Knob| {
        let kind = if knob.is_whole { "integer" } else { "number" };
        let schema = json!({ "type": kind, "minimum": knob.limits.start(), "maximum": knob.limits.end(), "default": knob.default });
        (knob.name, described(schema, knob.meaning))
    };
    let brigade = table(keys(system.knobs().filter(|knob| knob.by_brigade).map(knob)));
    let own = [
        ("base", json!({ "type": "string" })),
        ("about", json!({ "type": "string" })),
        ("tactics", one_of(system.tactics)),
        ("spending", one_of(system.spending)),
        ("brigades", json!({ "type": "object", "additionalProperties": brigade })),
    ];
    let approach = system.approaches.first().map(|_| ("approach", json!({})));
    let mut player = table(keys(own.into_iter().chain(approach).chain(system.knobs().map(knob))));
    player["type"] = json!(["string", "object"]);
    player
}
