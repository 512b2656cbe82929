//! `battles.csv`: a row for every battle, however many, in little memory.
//!
//! Threads finish in any order, and rows must follow the study's. So each outcome goes at once to
//! its own place in a scratch file, which is turned into CSV when the run ends.

use std::fs::File;
use std::io::{self, BufReader, Read, Seek, SeekFrom, Write};
use std::sync::Mutex;

use super::cells::Sheet;
use super::tables::winner;
use crate::analysis::Run;
use crate::batch::Verdict;
use crate::engine::Outcome;

pub const FILE_NAME: &str = "battles.csv";
const RECORD: usize = 12;

pub struct BattleLog {
    battles: u64,
    /// The scratch file, until a write to it fails.
    scratch: Mutex<io::Result<File>>,
}

impl BattleLog {
    pub(super) fn new(scratch: File, battles: u64) -> Self {
        Self { battles, scratch: Mutex::new(Ok(scratch)) }
    }

    /// Keeps one variant's outcomes for the battles numbered from `first`. A failure is reported
    /// when the log is written.
    pub fn record(&self, variant: usize, first: u64, outcomes: &[Outcome]) {
        let bytes: Vec<u8> = outcomes.iter().flat_map(encode).collect();
        let offset = (variant as u64 * self.battles + first - 1) * RECORD as u64;
        let mut scratch = self.scratch.lock().expect("no thread panics while it writes");
        if let Ok(file) = &mut *scratch
            && let Err(error) =
                file.seek(SeekFrom::Start(offset)).and_then(|_| file.write_all(&bytes))
        {
            *scratch = Err(error);
        }
    }

    pub(super) fn write(self, run: &Run<'_>, file: impl Write) -> io::Result<()> {
        let mut scratch =
            BufReader::new(self.scratch.into_inner().expect("no thread panics while it writes")?);
        scratch.rewind()?;
        let points = run.baseline().outline.sides.iter().map(|side| format!("points_{side}"));
        let headings: Vec<_> = ["battle", "winner", "reason", "turns"]
            .map(str::to_owned)
            .into_iter()
            .chain(points)
            .collect();
        let mut sheet = Sheet::new(file, &headings, &run.study.swept)?;
        for result in &run.variants {
            for battle in 1..=self.battles {
                let mut record = [0; RECORD];
                scratch.read_exact(&mut record)?;
                let Outcome { winner: side, reason, turns, points } = decode(record);
                let (winner, reason) = (
                    winner(&result.outline, side),
                    result.outline.vocabulary.reasons[usize::from(reason)].to_owned(),
                );
                sheet.row(
                    result.variant,
                    [
                        battle.to_string(),
                        winner,
                        reason,
                        turns.to_string(),
                        points[0].to_string(),
                        points[1].to_string(),
                    ],
                )?;
            }
        }
        sheet.finish()
    }
}

fn encode(outcome: &Outcome) -> [u8; RECORD] {
    let ([t0, t1], [[a0, a1, a2, a3], [b0, b1, b2, b3]]) =
        (outcome.turns.to_le_bytes(), outcome.points.map(u32::to_le_bytes));
    [Verdict(outcome.winner).index() as u8, outcome.reason, t0, t1, a0, a1, a2, a3, b0, b1, b2, b3]
}

fn decode([verdict, reason, t0, t1, a0, a1, a2, a3, b0, b1, b2, b3]: [u8; RECORD]) -> Outcome {
    let points = [[a0, a1, a2, a3], [b0, b1, b2, b3]].map(u32::from_le_bytes);
    Outcome {
        winner: Verdict::ALL[usize::from(verdict)].0,
        reason,
        turns: u16::from_le_bytes([t0, t1]),
        points,
    }
}
