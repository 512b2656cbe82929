//! Checks that what is declared for studies and results names things that the rulebook has.

use super::{Checker, find};
use crate::error::Result;
use crate::syntax::Name;
use crate::{Kind, Type};

impl Checker<'_> {
    pub(super) fn inventory(&mut self) -> Result<()> {
        let (document, book) = (self.document, &mut self.book);
        let highlights = document.highlights.iter().map(|own| find("tally", own, &book.tallies));
        book.highlights = highlights.collect::<Result<_>>()?;
        document.curves.iter().try_for_each(|own| find("curve", own, crate::CURVES).map(drop))?;
        if let Some(journal) = book.inventory.journal.as_ref().filter(|_| book.points.is_none()) {
            let help = "add a line like `points \"order\" in \"orders.csv\"`";
            return Err(journal
                .file
                .1
                .error("a journal is kept beside a ledger, and there is none", help));
        }
        let paths = document.parameters.iter().map(|own| &own.path);
        for (ban, setting) in book
            .inventory
            .bans
            .iter()
            .flat_map(|ban| ban.settings.iter().map(move |own| (ban, own)))
        {
            find(
                "purchase",
                &Name::new(&ban.name, setting.span),
                book.purchases.iter().map(|own| &own.name),
            )?;
            let parameter =
                find("parameter", &Name::new(&setting.path, setting.span), paths.clone())?;
            document.parameters[parameter].domain.check(&setting.value, setting.value_span)?;
        }
        let numbers = document.parameters.iter().flat_map(|own| match &own.domain.kind {
            Some(Kind::Whole(_)) if own.domain.words.is_empty() => vec![own.path.clone()],
            Some(Kind::Bands(columns)) => {
                columns.iter().map(|column| format!("{}.{}", own.path, column.name)).collect()
            }
            _ => Vec::new(),
        });
        let numbers = Vec::from_iter(numbers);
        for grant in &book.inventory.grants {
            for (path, span) in &grant.paths {
                let name = Name::new(path, *span);
                let keys = document
                    .keys
                    .iter()
                    .map(|own| &own.key.text)
                    .filter(|_| grant.each == Type::Unit);
                find("whole number that can be raised", &name, keys.chain(&numbers))?;
            }
        }
        Ok(())
    }
}
