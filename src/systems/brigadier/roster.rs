//! Rosters: a row of circles for each Combat Factor, which are crossed out from the top.

use super::rules::Rosters;
use crate::input::{Cursor, Move, Node, Problem, Setting, Value, to_each};

pub const MOST_CIRCLES: i32 = 1000;
const MOST_IN_STOCK: usize = 20;

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Roster {
    /// The CF with so many circles left, from none.
    factors: Vec<u8>,
}

impl Roster {
    /// `rows` are from the top.
    fn of_rows(top: i32, rows: &[i32]) -> Self {
        let from_the_last = rows.iter().enumerate().rev();
        let factors = from_the_last.flat_map(|(row, &circles)| {
            std::iter::repeat_n(top as u8 - row as u8, circles as usize)
        });
        Self { factors: [0].into_iter().chain(factors).collect() }
    }

    #[inline]
    pub fn circles(&self) -> i32 {
        self.factors.len() as i32 - 1
    }

    /// Its CF with so many circles `left`.
    #[inline]
    pub fn factor(&self, left: i32) -> i32 {
        self.factors[left as usize].into()
    }

    /// The circles in each row, from the top.
    pub fn rows(&self) -> Vec<usize> {
        self.factors[1..].chunk_by(|a, b| a == b).rev().map(<[u8]>::len).collect()
    }
}

impl Rosters {
    fn rows(&self) -> i32 {
        self.top - self.last + 1
    }

    /// So many circles, spread evenly.
    pub fn spread(&self, circles: i32) -> Roster {
        let (each, spares) = (circles / self.rows(), circles % self.rows());
        let has_a_spare =
            |row: i32| if self.spares_at_top { row < spares } else { row >= self.rows() - spares };
        Roster::of_rows(
            self.top,
            &(0..self.rows()).map(|row| each + i32::from(has_a_spare(row))).collect::<Vec<_>>(),
        )
    }

    /// Checks the rules that depend on each other.
    pub fn check(&self, cursor: &Cursor<'_>) -> Result<(), Problem> {
        if self.last > self.top {
            return Err(cursor
                .require("last")?
                .problem(format!("is {}, above the top row's {}", self.last, self.top))
                .at(&cursor.require("top")?.node.origin)
                .help("lower it, or raise `top`")
                .clash());
        }
        self.check_size(&cursor.require("usual")?, self.usual).map_err(Problem::clash)?;
        let stock = cursor.require("stock")?.list()?;
        stock.iter().zip(&self.stock.0).try_for_each(|(written, &circles)| {
            self.check_size(written, circles).map_err(Problem::clash)
        })
    }

    fn check_size(&self, written: &Cursor<'_>, circles: i32) -> Result<(), Problem> {
        let least = self.least.max(self.rows());
        if (least..=self.most).contains(&circles) {
            return Ok(());
        }
        Err(written
            .problem(format!("is an impossible roster: it has {circles} circles in all"))
            .note(format!(
                "`rules.roster` allows {} to {}, with at least one in each of {} rows",
                self.least,
                self.most,
                self.rows()
            ))
            .help(match least <= self.most {
                true => format!("give it from {least} to {}, or change those limits", self.most),
                false => "raise `rules.roster.most`".to_owned(),
            }))
    }

    /// A unit's own: so many circles in all, or each row's, as a list or like "4-3-3-3-3-2".
    pub fn read_own(&self, written: &Cursor<'_>) -> Result<Roster, Problem> {
        const WANTED: &str =
            r#"a number of circles, or each row's from the top, like "4-3-3-3-3-2""#;

        let rows: Vec<i32> = match &written.node.value {
            Value::List(_) => written
                .list()?
                .iter()
                .map(|row| row.whole(0..=MOST_CIRCLES))
                .collect::<Result<_, _>>()?,
            Value::Text(text) => {
                let row =
                    |row: &str| row.trim().parse().ok().filter(|circles| *circles <= MOST_CIRCLES);
                text.split('-')
                    .map(row)
                    .collect::<Option<_>>()
                    .ok_or_else(|| written.mismatch(WANTED))?
            }
            _ => vec![
                written
                    .whole(-MOST_CIRCLES..=MOST_CIRCLES)
                    .map_err(|_| written.mismatch(WANTED))?,
            ],
        };
        if let [circles] = rows[..] {
            return self.check_size(written, circles).map(|()| self.spread(circles));
        }
        let fault = match rows.iter().position(|&circles| circles == 0) {
            _ if rows.len() != self.rows() as usize => format!("it has {} rows", rows.len()),
            Some(row) => format!("its row for CF {} is empty", self.top - row as i32),
            None => {
                return self
                    .check_size(written, rows.iter().sum())
                    .map(|()| Roster::of_rows(self.top, &rows));
            }
        };
        Err(written.problem(format!("is an impossible roster: {fault}")).help(format!(
            "give {} rows of at least one circle, for CF {} down to {}",
            self.rows(),
            self.top,
            self.last
        )))
    }
}

/// The sizes of the rosters that can be dealt.
#[derive(Clone, Debug)]
pub struct Stock(pub Vec<i32>);

impl Setting for Stock {
    type Limits = ();

    fn read(cursor: &Cursor<'_>, (): ()) -> Result<Self, Problem> {
        let sizes = cursor.list_of(1..=MOST_IN_STOCK, "rosters")?;
        sizes.iter().map(|size| size.whole(1..=MOST_CIRCLES)).collect::<Result<_, _>>().map(Self)
    }

    fn allowed((): ()) -> String {
        format!("a list of 1 to {MOST_IN_STOCK} numbers of circles")
    }

    /// Without the first, and without the last.
    fn moves(stock: &Node) -> Vec<Move> {
        let shorter = [stock.items().split_first(), stock.items().split_last()];
        to_each(shorter.into_iter().flatten().map(|(_, rest)| Node::list(rest.to_vec())))
    }
}
