//! The keys that a rulebook adds to a side's row of a scenario. Its rules read them as parameters.

use sandtable_ground::Block;
use sandtable_language::{NONE, Rulebook, SideKey, SideValue, Value};

use crate::input::{Cursor, Problem};
use crate::scenario::Scenario;
use crate::words::listed;

/// Each, with the position of its parameter.
pub fn side_keys(book: &Rulebook) -> impl Iterator<Item = (&SideKey, usize)> {
    let position = |key: &SideKey| book.parameters.iter().position(|own| own.path == key.name);
    book.inventory.side_keys.iter().filter_map(move |key| Some((key, position(key)?)))
}

/// Those that hold a word, or one of the side's `troops`.
pub fn read_words(
    book: &Rulebook,
    row: &Cursor<'_>,
    troops: &[&str],
    values: &mut [Value],
) -> Result<(), Problem> {
    for (key, position) in side_keys(book) {
        let words =
            Vec::from_iter(book.parameters[position].domain.words.iter().map(String::as_str));
        let word = match (key.holds, row.get_unless_none(&key.name)) {
            (SideValue::Troop, Some(written)) => troops[written.one_of("troop type", troops)?],
            (SideValue::Word, Some(written)) => words[written.one_of(&key.name, &words)?],
            _ if words.contains(&NONE) => NONE,
            _ => {
                let named_after = row.require("name")?.one_of(&key.name, &words).map_err(|_| {
                    let each = words.iter().map(|word| format!("\"{word}\""));
                    let help = format!("give it one of {}", listed(&Vec::from_iter(each)));
                    row.problem(format!("has no `{}`", key.name)).help(help)
                });
                words[named_after?]
            }
        };
        values[position] = Value::Word(word.into());
    }
    Ok(())
}

/// Those that name a piece of terrain.
pub fn read_places(
    book: &Rulebook,
    row: &Cursor<'_>,
    scenario: &Scenario,
    values: &mut [Value],
) -> Result<(), Problem> {
    for (key, position) in side_keys(book).filter(|(key, _)| key.holds == SideValue::Place) {
        let Some(written) = row.get_unless_none(&key.name) else { continue };
        let names = &scenario.terrain_names[..scenario.layout.terrain.len()];
        let piece = written.one_of("place on the map", names)?;
        let middle = scenario.layout.terrain[piece].area.centre();
        let at = match (&scenario.layout.map, scenario.grid) {
            (Some(map), _) => {
                let squares = map.letters[piece].1.iter().map(|&own| Block::from(own));
                map.grid.place(squares.reduce(Block::joined).expect("a letter has a square"))
            }
            (None, grid) => grid.map_or(middle, |grid| grid.snap(middle)),
        };
        values[position] = Value::Place([at.x, at.y]);
    }
    Ok(())
}
