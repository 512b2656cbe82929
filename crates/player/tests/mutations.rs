//! Changes the shipped rulebooks and house rules at random. Whatever comes of it must be refused at
//! a place in its text, or be played to an end.
//!
//! `MUTATIONS=FIRST..LAST` tries other cases than the usual few, as for a long run.

use std::path::Path;
use std::sync::Arc;
use std::time::Instant;

use sandtable_engine::{
    Brigade, Layout, Objective, Options, Posting, Setup, Start, Unit, compile, mix, play,
};
use sandtable_ground::{Cells, Edge, Effects, Grid, Length, Point, Rect};
use sandtable_language::{Error, Exact, Ground, Library, Rulebook, Value, locate};
use sandtable_player::{Agent, Model, Policy, Tactics};

const UNITS_A_SIDE: usize = 3;
const ODD_WORDS: &str = "0 1 -1 2 64 65 100 101 1000 1001 10000 999999999 1000000000 9223372036854775807 \
    0.5 0.000001 1.0000001 d0 d1 d1000000 2d6 1000d1000 nobody yes no \"\" \"none\" [] [0] ( ) : , . | { } \" é 💥 \u{0} \t";

struct Random(u64);

impl Random {
    fn below(&mut self, bound: usize) -> usize {
        self.0 = mix(self.0, 1);
        (self.0 % bound.max(1) as u64) as usize
    }

    fn of<'a, T>(&mut self, items: &'a [T]) -> &'a T {
        &items[self.below(items.len())]
    }
}

fn texts(folder: &str) -> Vec<String> {
    let folder = Path::new(env!("CARGO_MANIFEST_DIR")).join("../..").join(folder);
    let mut paths: Vec<_> = folder.read_dir().unwrap().map(|file| file.unwrap().path()).collect();
    paths.retain(|path| path.extension().is_some_and(|own| own == "rules"));
    paths.sort();
    paths.iter().map(|path| std::fs::read_to_string(path).unwrap()).collect()
}

/// Runs of letters and digits, and each character between them.
fn words(text: &str) -> Vec<&str> {
    let is_inside = |letter: char| letter.is_alphanumeric() || letter == '_';
    let ends = text.char_indices().map(|(at, letter)| (at + letter.len_utf8(), letter));
    let ends =
        ends.filter(|&(end, letter)| !is_inside(letter) || !text[end..].starts_with(is_inside));
    let mut start = 0;
    ends.map(|(end, _)| &text[std::mem::replace(&mut start, end)..end]).collect()
}

fn mutate(text: &str, other: &str, random: &mut Random) -> String {
    let mut lines: Vec<String> = text.lines().map(str::to_owned).collect();
    let is_code = |line: &&str| !line.trim().is_empty() && !line.trim().starts_with('#');
    let donors: Vec<_> =
        text.lines().chain(other.lines().take(text.lines().count())).filter(is_code).collect();
    let at = random.below(lines.len());
    let donor = donors.get(random.below(donors.len())).copied().unwrap_or_default();
    let Some(line) = lines.get(at).cloned() else { return donor.to_owned() };
    let (indent, mut own) = (&line[..line.len() - line.trim_start().len()], words(&line));
    let named: Vec<_> =
        (0..own.len()).filter(|&word| own[word].starts_with(char::is_alphanumeric)).collect();
    let word = if named.is_empty() { 0 } else { *random.of(&named) };
    let (odd, lent): (Vec<_>, _) = (ODD_WORDS.split(' ').collect(), words(donor.trim()));
    match random.below(12) {
        0 => drop(lines.remove(at)),
        1 => lines.insert(at, line.clone()),
        2 => lines.insert(at, format!("{indent}{}", donor.trim())),
        3 => lines[at] = format!("{indent}{}", donor.trim()),
        4 => {
            lines[at] = format!(
                "{indent}{}{}",
                random.of(&["repeat 10000 times: ", "if d2 is 1: ", "for each unit: ", "  "]),
                line.trim()
            )
        }
        5 => lines[at] = own[..word].concat() + &lent[random.below(lent.len())..].concat(),
        6 => lines.swap(at, at.saturating_sub(1 + random.below(3))),
        kind if !own.is_empty() => {
            let numbers: Vec<_> = named
                .iter()
                .copied()
                .filter(|&word| own[word].starts_with(char::is_numeric))
                .collect();
            let names: Vec<_> =
                lent.iter().copied().filter(|word| word.starts_with(char::is_alphabetic)).collect();
            match kind {
                7 | 8 if !numbers.is_empty() => own[*random.of(&numbers)] = *random.of(&odd[..17]),
                9 | 10 if !names.is_empty() => own[word] = *random.of(&names),
                _ => own[word] = *random.of(&odd),
            }
            lines[at] = own.concat();
        }
        _ => {}
    }
    lines.join("\n")
}

/// A few units of each side, close enough to fight.
fn battle(
    book: Arc<Rulebook>,
    values: Vec<Value>,
    random: &mut Random,
) -> Result<(Setup, Layout), Error> {
    let grid = match book.ground {
        Ground::Hexes => Some(Cells::Hexes),
        Ground::Squares { has_diagonals, .. } => Some(Cells::Squares { has_diagonals }),
        _ => None,
    }
    .map(|cells| Grid { cells, columns: 4, rows: 4, pitch: Grid::USUAL_PITCH });
    let table =
        grid.map_or(Rect { min: Point::default(), max: Point { x: 2400, y: 2400 } }, Grid::table);
    let place = |column: usize, row: usize| {
        let at = Point { x: 300 + 600 * column as i32, y: 300 + 600 * row as i32 };
        grid.map_or(at, |grid| grid.centre([column as i32, row as i32]))
    };
    let each = if book.troops.is_empty() { 1 } else { UNITS_A_SIDE };
    let (mut units, mut postings) = (Vec::new(), Vec::new());
    for (side, file) in (0..2).flat_map(|side| (0..each).map(move |file| (side, file))) {
        let troop = random.below(book.troops.len());
        let attributes = Exact::new(&book, [&values; 2], side)
            .equip(troop, &vec![None; book.attributes.len()])?;
        let (name, arrives_on) = (format!("{side} {file}"), if file == 2 { 3 } else { 1 });
        let deploys = book.deployment.is_some() && file == 1;
        units.push(Unit {
            name,
            side,
            brigade: side,
            has_brigade: file > 0,
            troop,
            troop_name: book.troops.get(troop).map(|own| own.0.clone()).unwrap_or_default(),
            attributes,
            parts: Vec::new(),
            order: None,
            ground: side,
            deploys,
            arrives_on,
        });
        postings.push(Some(Posting {
            start: place(file, 2 * side),
            facing: 180 * side as u16,
            limbered: false,
            arrives: 1,
            wait_until: 1,
        }));
    }
    let mut ground = sandtable_ground::Ground::new(table, 1);
    let woods =
        Effects { cover: true, advantage: true, blocks_sight: true, movement: 0.5, kind: 0 };
    ground.add(Rect::spanning(place(0, 1), place(1, 2)), woods);
    let knobs: Vec<_> = book.knobs.iter().map(|knob| knob.default.clone()).collect();
    let zone = |side: usize| {
        book.deployment.as_ref().map(|_| Rect::spanning(place(0, 2 * side), place(3, 2 * side + 1)))
    };
    let setup = Setup {
        settings: [values.clone(), values],
        table,
        grid,
        kinds: vec!["woods".to_owned()],
        effects: vec![vec![woods]; 2],
        terrain_words: [(); 2].map(|()| sandtable_language::terrain_words()),
        added_cells: Default::default(),
        zones: [0, 1].map(zone),
        has_arrivals: true,
        can_break_off: true,
        frontage: Length(grid.map_or(300, |_| Grid::HEX_PITCH)),
        turns: 4,
        units,
        sequence: [0, 1].map(|side| (side * each..(side + 1) * each).collect()),
        brigades: Vec::from([0, 1].map(|side| Brigade {
            name: side.to_string(),
            side,
            account: side,
            knobs: knobs.clone(),
        })),
        accounts: vec![0, 1],
        objectives: 1,
        policies: [0, 1]
            .map(|_| (0..book.policies.len()).filter(|_| random.below(6) == 0).collect()),
        book,
    };
    let layout = Layout {
        edges: [Edge::South, Edge::North],
        grounds: vec![ground.clone(), ground],
        sights: None,
        blanks: Vec::new(),
        first_move: None,
        breaks_at: [Some(2), None],
        objectives: vec![Objective {
            at: place(2, 1),
            radius: Length(300),
            value: 5,
            owner: None,
            wins_for: None,
        }],
        postings,
        retreat: None,
        head_starts: [0; 2],
        kind: 0,
    };
    Ok((setup, layout))
}

fn try_out(texts: &[String], random: &mut Random) -> Result<(), Error> {
    let names: Vec<_> = (1..texts.len()).map(|number| number.to_string()).collect();
    let house_rules: Vec<_> =
        names.iter().zip(&texts[1..]).map(|(name, text)| (name.as_str(), text.as_str())).collect();
    let library = Library::read(&texts[0], &house_rules)?;
    let book = Arc::new(library.rulebook(&Vec::from_iter(0..house_rules.len()))?);
    let values: Vec<_> = library.parameters().iter().map(|own| own.default.clone()).collect();
    (0..=house_rules.len())
        .for_each(|own| drop(library.describe(own.checked_sub(1), &values, true)));
    for requirement in &book.requirements {
        Exact::new(&book, [&values; 2], 0).constant(&requirement.condition)?;
    }
    if let Some(mechanic) = book.mechanics.get(random.below(book.mechanics.len().min(4))) {
        let given = |own: &sandtable_language::Given| {
            let word = own.domain.words.first().map(|word| Value::Word(word.as_str().into()));
            own.default
                .clone()
                .or(word)
                .or(Some(Value::whole(2)).filter(|two| own.domain.allows(two)))
        };
        if let Some(givens) = mechanic.question.givens.iter().map(given).collect::<Option<Vec<_>>>()
            && let Ok(odds) = Exact::new(&book, [&values; 2], 0).ask(mechanic, &givens)
        {
            assert!((odds.values().sum::<f64>() - 1.0).abs() < 1e-6, "the chances are {odds:?}");
        }
    }
    let (setup, layout) = battle(book, values, random)?;
    let (program, layout, model) = (compile(setup)?, Arc::new(layout), Model::default());
    let policy = Policy::new(&program, &model);
    // Alone and told, a battle is as it is among others.
    let results = [(1, true), (3, false)].map(|(battles, keeps_events)| {
        let (options, mut first) = (Options { keeps_events, ..Options::default() }, None);
        let start = |number| Start {
            number,
            key: mix(random.0, number),
            layout: Arc::clone(&layout),
            position: None,
            hears_wants: true,
        };
        let mut agent =
            Agent::new([(&policy, &model); 2], [Tactics::Random; 2], options.instructions);
        play(&program, &mut (0..battles).map(start), &mut agent, options, &mut |battle| {
            if battle.number == 0 {
                first = Some((
                    battle.winner,
                    battle.ending,
                    battle.turns,
                    battle.scores,
                    battle.facts.to_vec(),
                ));
            }
        });
        first.expect("every battle ends")
    });
    assert_eq!(results[0], results[1]);
    Ok(())
}

#[test]
fn a_changed_rulebook_is_refused_or_played() {
    let cases = std::env::var("MUTATIONS").unwrap_or_else(|_| "0..1500".to_owned());
    let [first, last] = <[_; 2]>::try_from(Vec::from_iter(
        cases.split("..").map(|end| end.parse::<u64>().unwrap()),
    ))
    .unwrap();
    let rulebooks = [texts("configs/rulebooks"), texts("tests/cases/games")].concat();
    let house_rules = texts("configs/house-rules");
    let amended = rulebooks.iter().find(|own| own.contains("system \"staff-points\"")).unwrap();
    let (mut played, mut slowest, mut failed) = (0, Vec::new(), Vec::new());
    for case in first..last {
        let mut random = Random(mix(case, 0));
        let mut texts = match random.below(4) {
            0 => [amended]
                .into_iter()
                .chain((0..1 + random.below(3)).map(|_| random.of(&house_rules)))
                .cloned()
                .collect(),
            _ => vec![random.of(&rulebooks).clone()],
        };
        for _ in 0..1 + random.below(2) * random.below(4) {
            let (other, text) = (random.of(&rulebooks), texts.last_mut().unwrap());
            *text = mutate(text, other, &mut random);
        }
        let began = Instant::now();
        let outcome = std::panic::catch_unwind(std::panic::AssertUnwindSafe(|| {
            try_out(&texts, &mut random).inspect_err(|error| {
                let (file, span) = locate(texts.iter().map(String::as_str), error.span);
                assert!(
                    texts[file].get(span.start..span.end).is_some() && !error.message.is_empty()
                );
            })
        }));
        slowest.push((began.elapsed(), case));
        slowest.sort_by(|a, b| b.cmp(a));
        slowest.truncate(5);
        match outcome {
            Ok(outcome) => played += u64::from(outcome.is_ok()),
            Err(_) => failed.push(case),
        }
        if last == first + 1 {
            println!("{}", texts.last().unwrap());
        }
    }
    println!(
        "{played} of {} were played. The slowest, and their numbers: {slowest:?}",
        last - first
    );
    assert_eq!(failed, [0; 0]);
    assert!(
        last - first < 100 || (1..9).contains(&(10 * played / (last - first))),
        "{played} were played"
    );
}
