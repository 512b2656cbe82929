//! The pages in headless Chromium, at the widths of a phone and a desktop. `probe.js` does the
//! looking.

use std::process::Command;

use serde_json::Value;

use super::report::{AWKWARD, awkward_study};
use super::*;

const BROWSERS: [&str; 3] = ["chromium", "chromium-browser", "google-chrome"];

/// Nothing, after saying so, on a machine without one.
fn browser(test: &str) -> Option<&'static str> {
    let found =
        BROWSERS.into_iter().find(|name| Command::new(name).arg("--version").output().is_ok());
    if found.is_none() {
        leave_out(test, "Chromium is not on the path", "SANDTABLE_NEEDS_BROWSER");
    }
    found
}

/// What the probe found of each page at each width, and the lines of the console.
fn look(browser: &str, dir: &TestDir, pages: &[&str]) -> (Vec<Value>, Vec<String>) {
    let probe = include_str!("probe.js");
    dir.write("probe.html", format!("<!DOCTYPE html><pre id=found></pre><script>const PAGES = {pages:?};</script><script>{probe}</script>"));
    let mut command = Command::new(browser);
    command.args([
        "--headless",
        "--disable-gpu",
        "--no-first-run",
        "--disable-background-networking",
        "--disable-component-update",
        "--disable-sync",
        "--disable-quic",
        "--host-resolver-rules=MAP * ~NOTFOUND",
        "--allow-file-access-from-files",
        "--enable-logging=stderr",
        "--dump-dom",
    ]);
    // Chromium will not start its sandbox for the superuser.
    #[cfg(unix)]
    if std::os::unix::fs::MetadataExt::uid(&fs::metadata(dir.path("probe.html")).unwrap()) == 0 {
        command.arg("--no-sandbox");
    }
    let output = command
        .arg(format!("--user-data-dir={}", dir.path("profile").display()))
        .arg(dir.path("probe.html"))
        .output()
        .unwrap();
    let [page, log] =
        [output.stdout, output.stderr].map(|bytes| String::from_utf8_lossy(&bytes).into_owned());
    let encoded = page
        .split_once("<pre id=\"found\">")
        .and_then(|(_, rest)| rest.split_once("</pre>"))
        .unwrap_or_else(|| panic!("{log}"))
        .0;
    let mut parts = encoded.split('%');
    let mut bytes = parts.next().unwrap().as_bytes().to_vec();
    for part in parts {
        bytes.push(u8::from_str_radix(&part[..2], 16).unwrap());
        bytes.extend(part[2..].bytes());
    }
    let found: Vec<Value> = serde_json::from_slice(&bytes).unwrap_or_else(|_| panic!("{log}"));
    assert_eq!(found.len(), 2 * pages.len());
    (found, log.lines().filter(|line| line.contains(":CONSOLE")).map(str::to_owned).collect())
}

fn faults(page: &Value) -> Vec<&'static str> {
    ["sideways", "requests", "empty", "crowded"]
        .into_iter()
        .filter(|fault| page[fault] != false && page[fault] != 0)
        .collect()
}

#[test]
fn the_probe_sees_every_kind_of_fault() {
    let Some(browser) = browser("the check of the browser's probe") else { return };
    let dir = TestDir::new();
    dir.write(
        "bad.html",
        "<!DOCTYPE html><div class=chart style='width:2000px;height:50px'></div><img src=absent.png><script>oops()</script>\
         <div class=ticks><span style='position:absolute'>1</span><span style='position:absolute'>2</span></div>",
    );
    let (found, console) = look(browser, &dir, &["bad.html"]);
    assert_eq!(faults(&found[1]), ["sideways", "requests", "empty", "crowded"]);
    assert!(console.iter().any(|line| line.contains("oops")), "{console:?}");
}

#[test]
fn every_kind_of_page_is_sound_and_its_battles_end_as_they_were_counted() {
    let Some(browser) = browser("the reports and replays in a browser") else { return };
    let dir = TestDir::with_study(&awkward_study());
    let sweep = "--set=sweep={ 'rules.costs.charge' = [1, 2], 'scenario.turns' = { from = 1, to = 8, step = 1 } }";
    dir.ok(&["run", "study.toml", "--out=run", "--battles-csv", "--skill-check=1"]);
    dir.ok(&["run", "study.toml", "--out=sweep", "--battles=20", sweep]);
    dir.ok(&[
        "run",
        "study.toml",
        "--out=line",
        "--battles=1",
        "--set=sweep.'rules.fire.rapid'=[4, 9, 12]",
    ]);
    dir.ok(&["report", "sweep", "--against=run"]);
    dir.ok(&["compare", "study.toml", "--out=compare", "--battles=20"]);
    dir.ok(&["tune", "study.toml", "--out=tune"]);
    dir.ok(&[
        "sensitivity",
        "study.toml",
        "--out=sensitivity",
        "--battles=20",
        "--only=scenario",
        "--only=purchase",
    ]);
    dir.write("replay.html", dir.ok(&["replay", "run", "--battle=3", "--format=html"]));

    let reports = ["run", "sweep", "line", "compare", "tune", "sensitivity"]
        .map(|folder| format!("{folder}/report.html"));
    let pages: Vec<_> = reports.iter().map(String::as_str).chain(["replay.html"]).collect();
    let (found, console) = look(browser, &dir, &pages);
    assert_eq!(console, [""; 0]);
    for page in &found {
        let (name, text) = (&page["page"], page["text"].as_str().unwrap());
        assert_eq!(faults(page), [""; 0], "{name}");
        assert!(
            page["charts"].as_u64() >= Some(if name == "replay.html" { 1 } else { 3 }),
            "{name}"
        );
        assert!(
            AWKWARD.iter().all(|awkward| text.contains(awkward)) && text.contains(&"N".repeat(200)),
            "{name}"
        );
        assert!(
            !text.contains("&amp;") && !text.contains("&lt;") && !text.contains("'="),
            "{name}"
        );
        assert!(
            page["battles"].as_array().unwrap().iter().all(|battle| battle["obeys"] == true),
            "{name}"
        );
    }

    let (counted, [run, .., replay]) = (dir.table("run/battles.csv"), &found[..]) else {
        unreachable!()
    };
    let watched: Vec<_> =
        [run, replay].iter().flat_map(|page| page["battles"].as_array().unwrap()).collect();
    assert_eq!(watched.len(), 4);
    for battle in watched {
        let row = counted
            .row(&[("variant", "baseline"), ("battle", battle["battle"].as_str().unwrap_or("3"))]);
        let [first, second] = [AWKWARD[0], AWKWARD[1]]
            .map(|side| format!("{side} {}", row.text(&format!("points_{side}"))));
        let result = if row.text("winner") == "draw" {
            "A draw".to_owned()
        } else {
            format!("{} wins", row.text("winner"))
        };
        assert_eq!(battle["ending"], format!("{result}. Victory points: {first}, {second}"));
        assert!(
            ["march", "hit", "miss"]
                .iter()
                .all(|trace| battle["traces"].as_array().unwrap().contains(&(*trace).into()))
        );
    }

    let logged = events(&dir.ok(&["replay", "run", "--battle=3", "--format=jsonl"]));
    let last_sheets = logged
        .iter()
        .rev()
        .take_while(|event| event["event"] != "turn_end")
        .filter(|event| event["event"] == "sheet");
    let cells: Vec<_> = replay["battles"][0]["sheets"]
        .as_array()
        .unwrap()
        .iter()
        .map(|cell| cell.as_str().unwrap())
        .collect();
    let expected: Vec<_> = last_sheets
        .map(|sheet| ["figures", "hits", "pips", "level"].map(|entry| sheet[entry].to_string()))
        .collect();
    assert!(
        cells.chunks(5).rev().map(|row| &row[1..]).eq(expected.iter().map(|sheet| &sheet[..])),
        "{cells:?}"
    );
}

#[test]
fn the_pages_of_the_other_systems_and_of_the_generator_are_sound() {
    let Some(browser) = browser("the other systems' pages in a browser") else { return };
    let (dir, mut pages) = (TestDir::new(), vec!["rolled/scenario-1.html".to_owned()]);
    dir.ok(&["scenario", "--out=rolled"]);
    let others = SYSTEMS[1..].iter().map(|&(_, study)| ("run", study));
    for (command, study) in others.chain([("run", "approaches"), ("compare", "approaches")]) {
        dir.ok(&[command, study, "--battles=40", &format!("--out={command}-{study}")]);
        pages.push(format!("{command}-{study}/report.html"));
    }
    let (found, console) =
        look(browser, &dir, &pages.iter().map(String::as_str).collect::<Vec<_>>());
    assert_eq!(console, [""; 0]);
    for page in &found {
        let (name, battles) = (page["page"].as_str().unwrap(), page["battles"].as_array().unwrap());
        assert_eq!(faults(page), [""; 0], "{name}");
        assert!(!name.starts_with("run") || !battles.is_empty(), "{name}");
        assert!(battles.iter().all(|battle| battle["obeys"] == true), "{name}");
    }
}
