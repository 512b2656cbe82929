//! Splits a rulebook into lines, each holding those that are indented under it.

use std::iter::Peekable;

use crate::Span;
use crate::error::Result;

const DEEPEST: usize = 24;
const TAB: usize = 4;

#[derive(Clone, Debug)]
pub struct Line {
    /// Without its indent and any comment.
    pub span: Span,
    pub children: Vec<Line>,
}

impl Line {
    /// Those under it at any depth, in order.
    pub fn descendants(&self) -> Vec<&Self> {
        let with_own = |child| std::iter::once(child).chain(Self::descendants(child));
        self.children.iter().flat_map(with_own).collect()
    }
}

pub fn split(text: &str, file: Span) -> Result<Vec<Line>> {
    let mut next = file.start;
    let written = file.of(text).split_inclusive('\n').filter_map(|line| {
        let start = next;
        next += line.len();
        let code = before_comment(line).trim_end();
        let indent = &code[..code.len() - code.trim_start().len()];
        let width = indent.chars().map(|space| if space == '\t' { TAB } else { 1 }).sum::<usize>();
        let span = Span { start: start + indent.len(), end: start + code.len() };
        (!code.is_empty()).then_some((width, span))
    });
    nest(&mut written.peekable(), None, 0)
}

pub fn is_quote(letter: char) -> bool {
    matches!(letter, '"' | '“' | '”')
}

fn before_comment(line: &str) -> &str {
    let mut is_quoted = false;
    let starts_comment = |letter| {
        is_quoted ^= is_quote(letter);
        letter == '#' && !is_quoted
    };
    line.split(starts_comment).next().unwrap_or_default()
}

/// Takes the lines that are indented by more than their parent is.
fn nest(
    lines: &mut Peekable<impl Iterator<Item = (usize, Span)>>,
    parent: Option<usize>,
    depth: usize,
) -> Result<Vec<Line>> {
    let (mut nested, mut first) = (Vec::new(), None);
    while let Some((indent, span)) = lines.next_if(|&(indent, _)| Some(indent) > parent) {
        if indent != *first.get_or_insert(indent) {
            return Err(span.error(
                "this line is not in line with any above it",
                "indent it as far as the others of its block",
            ));
        }
        if depth == DEEPEST {
            return Err(span.error(
                format!("this line is inside more than {DEEPEST} others"),
                "move some of the steps into a rule of their own",
            ));
        }
        nested.push(Line { span, children: nest(lines, Some(indent), depth + 1)? });
    }
    Ok(nested)
}
