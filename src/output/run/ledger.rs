//! The ledger and the journal. A large battle gives them millions of rows, so each row is written as
//! it is made.

use std::io::{self, Write};

use crate::analysis::{Run, VariantResult};
use crate::game::{Flow, Side, Vocabulary};
use crate::output::Document;
use crate::output::cells::{Sheet, ratio, text};
use crate::output::layouts;

pub struct LedgerFile {
    pub name: &'static str,
    has_opening: bool,
    items: Vec<(&'static str, Flow)>,
}

impl LedgerFile {
    pub fn ledger(vocabulary: &Vocabulary) -> Option<Self> {
        Some(Self {
            name: vocabulary.ledger?,
            has_opening: true,
            items: vocabulary.flows().collect(),
        })
    }

    pub fn journal(vocabulary: &Vocabulary) -> Option<Self> {
        let name = vocabulary.journal.as_ref()?.file;
        Some(Self { name, has_opening: false, items: vocabulary.entries().collect() })
    }

    pub fn document<'a>(self, run: &'a Run<'a>) -> Document<'a> {
        Document::new(self.name, move |file| {
            let mut sheet =
                Sheet::new(file, &Vec::from_iter(layouts::LEDGER.headings()), &run.study.swept)?;
            run.variants.iter().try_for_each(|result| self.write(result, &mut sheet))?;
            sheet.finish()
        })
    }

    /// Every item has a row in every turn that some battle reached, noughts included, so that a pivot
    /// table has no holes.
    fn write(&self, result: &VariantResult<'_>, sheet: &mut Sheet<impl Write>) -> io::Result<()> {
        let (outline, tally) = (&result.outline, result.tally());
        let turns_reached =
            tally.sides[Side::First].by_turn.iter().take_while(|turn| turn.battles > 0).count();
        for (account, holder) in outline.accounts.iter().enumerate() {
            let opening = self.has_opening.then_some((0, ("opening", Flow::Opening)));
            let in_play = (1..=turns_reached)
                .flat_map(|turn| self.items.iter().map(move |&item| (turn, item)));
            for (turn, (item, flow)) in opening.into_iter().chain(in_play) {
                let total = tally.ledger.total(turn, account, flow);
                let (side, brigade) = (text(&outline.sides[holder.side]), text(&holder.name));
                let per_battle = ratio(total, tally.battles);
                let cells = [
                    side,
                    brigade,
                    turn.to_string(),
                    item.to_owned(),
                    total.to_string(),
                    per_battle,
                ];
                sheet.row(result.variant, cells)?;
            }
        }
        Ok(())
    }
}
