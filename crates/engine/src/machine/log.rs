//! What has been told of one battle so far.

use std::sync::Arc;

use sandtable_language::Span;

use crate::{Event, Excess, Fact, Layout, Options};

/// A replay tells no more than this of one battle.
const MOST_EVENTS: usize = 2_000_000;

#[derive(Default)]
pub struct Log {
    pub facts: Vec<Fact>,
    pub events: Vec<Event>,
    /// The facts that count against a battle's limit, whether or not they are kept.
    pub(super) records: usize,
    pub excess: Option<(Excess, Span)>,
    /// The table, if the rules have laid terrain on it.
    pub(super) layout: Option<Arc<Layout>>,
}

impl Log {
    pub fn new(options: Options) -> Self {
        /// All logs grow at once, so none could use the room that another has outgrown.
        const USUAL_FACTS: usize = 512;

        let facts = Vec::with_capacity(if options.keeps_facts { USUAL_FACTS } else { 0 });
        Self { facts, ..Self::default() }
    }

    pub fn clear(&mut self) {
        self.facts.clear();
        self.events.clear();
        (self.records, self.excess, self.layout) = (0, None, None);
    }

    /// A battle that has made the `most` records is about to be cut short, and keeps no more.
    #[inline(always)]
    pub fn note(&mut self, (options, most): (Options, usize), fact: Fact) {
        // Wants are heard only in some battles, and must change none.
        self.records += usize::from(!matches!(fact, Fact::Wanted { .. }));
        if options.keeps_facts
            && (self.facts.len() < most.saturating_mul(2) || fact == Fact::TurnBegan)
        {
            self.facts.push(fact);
        }
        if options.keeps_events {
            self.tell(options, Event::Fact(fact));
        }
    }

    pub(super) fn tell(&mut self, options: Options, event: Event) {
        let is_wanted = !options.only_positions
            || matches!(
                event,
                Event::Moved { .. } | Event::Shot { .. } | Event::Fact(Fact::Lost { .. })
            );
        self.events.extend((is_wanted && self.events.len() < MOST_EVENTS).then_some(event));
    }
}
