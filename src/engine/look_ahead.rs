//! The `expert`: before each of its choices it simulates the rest of the battle many times, under
//! different ideas, and acts on those that did best.
//!
//! A rollout is too noisy to judge one idea by, and there are too few to give each idea its own. So
//! every rollout tries several ideas at once, [`Credit`] works out what each was worth, and the
//! worse ideas are dropped after each round.

use super::credit::{Credit, MOST_IDEAS, Mix};
use super::{Game, Outcome, Player, Side};
use crate::dice::{Dice, Imagined, Purpose, Roll, Stream};

/// For each round: in a mix, how many times as likely a subject is to be left alone as to get any
/// one idea. At first most ideas are bad, and a good one cannot show its worth in a wrecked battle.
const RESTRAINTS: [i32; 5] = [6, 4, 2, 1, 1];
/// The share of the ideas that goes on to the next round, and the fewest that do.
const SURVIVING: f32 = 0.55;
const FEWEST: usize = 3;
/// Rollouts that share one imagined world and its dice, and are compared with each other.
const TRIALS_A_WORLD: usize = 8;

type Idea<G> = <<G as Game>::Player as Player>::Idea;

/// What a system supplies to get an expert. The real state is shown only to [`Self::chooser`] and
/// [`Self::imagine`], so nothing else can peek.
pub trait Imagination: Game {
    /// Whether ideas that leave the same [`Self::evaluate`] after one step are as good as the same,
    /// so that only the first need be tried.
    const SIFTS_IDEAS: bool = true;

    /// The most for each idea at each of the side's choices; 0 if it does not look ahead.
    fn rollouts(&self, side: Side) -> usize;

    /// The steps after which a rollout is cut short and judged by [`Self::evaluate`].
    fn horizon(&self) -> usize;

    /// Whose choice the next step is, which that step will begin by showing to both sides.
    fn chooser(&self, state: &Self::State) -> Option<Side>;

    /// Copies into `world` all that `side` knows, and rolls for the rest.
    fn imagine(
        &self,
        state: &Self::State,
        side: Side,
        dice: &mut impl Roll,
        world: &mut Self::State,
    );

    /// Offers each idea with a number for its subject. Two ideas on one subject are never combined.
    fn ideas(&self, world: &Self::State, side: Side, offer: impl FnMut(usize, Idea<Self>));

    /// What an enemy takes `side` to play, since it does not know its strategy.
    fn usual_player(&self, side: Side) -> Self::Player;

    /// How good an ending is for `side`, from -1 to 1. Telling a narrow result from a clear one
    /// takes much of the luck out of a rollout.
    fn worth(&self, outcome: &Outcome, side: Side) -> f32;

    /// The same for a battle that has not ended.
    fn evaluate(&self, world: &Self::State, side: Side) -> f32;
}

/// A lead as a worth from -1 to 1, by arithmetic that is the same on every machine.
pub fn squashed(lead: f32, worth_a_half: f32) -> f32 {
    lead / (lead.abs() + worth_a_half)
}

/// One side's expert, with its buffers.
pub struct LookAhead<G: Imagination> {
    side: Side,
    dice: Stream,
    world: G::State,
    stand_ins: [G::Player; 2],
    /// With their subjects, which lie together.
    ideas: Vec<(usize, Idea<G>)>,
    /// What it acted on last, and starts by thinking well of.
    favourites: Vec<Idea<G>>,
    credit: Credit,
}

impl<G: Imagination> LookAhead<G> {
    /// Nothing for a side that does not look ahead.
    pub fn new(game: &G, side: Side) -> Option<Box<Self>> {
        (game.rollouts(side) > 0).then(|| {
            Box::new(Self {
                side,
                dice: Stream::from_seed(0),
                world: game.new_state(),
                stand_ins: Side::BOTH.map(|seat| {
                    if seat == side { game.new_player(seat) } else { game.usual_player(seat) }
                }),
                ideas: Vec::with_capacity(MOST_IDEAS),
                favourites: Vec::with_capacity(MOST_IDEAS),
                credit: Credit::default(),
            })
        })
    }

    /// Forgets the last battle, and takes the only dice that it may roll in the next.
    pub fn prepare(&mut self, dice: Stream) {
        self.dice = dice;
        self.favourites.clear();
    }

    /// Briefs `player` for the choice that it is about to make.
    #[inline(never)]
    pub fn advise(&mut self, game: &G, state: &G::State, player: &mut G::Player) {
        self.gather_ideas(game, state);
        let (seed, evaluate) = (self.dice.next_seed(), game.evaluate(&self.world, self.side));
        let mut alive = self.distinct_ideas(game, state, player, seed);
        let favourites = alive.iter().filter(|&idea| self.favourites.contains(&self.ideas[idea].1));
        self.credit.reset(self.ideas.len(), favourites.collect());

        // A battle that is all but won or lost is worth less thought.
        let closeness = 1.0 - evaluate.abs();
        let budget =
            ((game.rollouts(self.side) * alive.len()) as f32 * closeness * closeness) as usize;
        let (mut spent, mut world) = (0, 0);
        for (round, restraint) in RESTRAINTS.into_iter().enumerate() {
            if round > 0 {
                let survivors = (alive.len() as f32 * SURVIVING) as usize;
                alive = self.credit.best_of(alive, survivors.max(FEWEST));
                alive = alive.iter().filter(|&idea| self.credit.may_help(idea)).collect();
            }
            while !alive.is_empty() && spent < budget * (round + 1) / RESTRAINTS.len() {
                spent += self.try_world(
                    game,
                    state,
                    player,
                    (alive, restraint),
                    Imagined::new(seed, world),
                );
                world += 1;
            }
            self.credit.settle();
        }

        let best =
            by_subject(&self.ideas, alive).flat_map(|rivals| self.credit.best_of(rivals, 1).iter());
        self.favourites.clear();
        self.favourites
            .extend(best.filter(|&idea| self.credit.helps(idea)).map(|idea| self.ideas[idea].1));
        player.brief(self.favourites.iter().copied());
    }

    /// Where there are too many, each is as likely to be kept as the next.
    fn gather_ideas(&mut self, game: &G, state: &G::State) {
        game.imagine(state, self.side, &mut self.dice, &mut self.world);
        self.ideas.clear();
        let mut offered = 0;
        game.ideas(&self.world, self.side, |subject, idea| {
            offered += 1;
            if offered > MOST_IDEAS {
                match self.dice.roll(offered as i32) as usize - 1 {
                    dropped @ ..MOST_IDEAS => self.ideas.remove(dropped),
                    _ => return,
                };
            }
            let place = self.ideas.partition_point(|other| other.0 <= subject);
            self.ideas.insert(place, (subject, idea));
        });
    }

    /// Leaves out ideas that would change nothing in the coming step, or do just what another does.
    fn distinct_ideas(&mut self, game: &G, state: &G::State, player: &G::Player, seed: u64) -> Mix {
        let count = self.ideas.len();
        if !G::SIFTS_IDEAS {
            return (0..count).collect();
        }
        let mut effect = |mix| {
            [0, 1]
                .map(|world| self.roll_out(game, state, player, mix, Imagined::new(seed, world), 1))
        };
        let mut effects = [effect(Mix::default()); MOST_IDEAS + 1];
        (0..count)
            .filter(|&idea| {
                effects[idea + 1] = effect([idea].into_iter().collect());
                !effects[..=idea].contains(&effects[idea + 1])
            })
            .collect()
    }

    /// Tries some mixes on the same dice, and returns how many.
    fn try_world(
        &mut self,
        game: &G,
        state: &G::State,
        player: &G::Player,
        (alive, restraint): (Mix, i32),
        dice: Imagined,
    ) -> usize {
        let (mut trials, mut tried) = ([(Mix::default(), 0.0); TRIALS_A_WORLD], 0);
        for _ in 0..TRIALS_A_WORLD {
            let mix = self.mix_at_random(alive, restraint);
            // The same mix in the same world would only play out the same.
            if trials[..tried].iter().all(|&(other, _)| other != mix) {
                let worth = self.roll_out(game, state, player, mix, dice.clone(), game.horizon());
                trials[tried] = (mix, worth);
                tried += 1;
            }
        }
        self.credit.add_world(&trials[..tried]);
        tried
    }

    /// One of the ideas on each subject, or none.
    fn mix_at_random(&mut self, alive: Mix, restraint: i32) -> Mix {
        let pick = |rivals: Mix| {
            rivals.iter().nth(self.dice.roll(rivals.len() as i32 + restraint) as usize - 1)
        };
        by_subject(&self.ideas, alive).filter_map(pick).collect()
    }

    fn roll_out(
        &mut self,
        game: &G,
        state: &G::State,
        player: &G::Player,
        mix: Mix,
        mut dice: Imagined,
        steps: usize,
    ) -> f32 {
        let Self { side, world, stand_ins, ideas, .. } = self;
        game.imagine(state, *side, dice.of(Purpose::Players, *side), world);
        stand_ins[side.enemy()].take_over(None);
        stand_ins[*side].take_over(Some(player));
        stand_ins[*side].brief(mix.iter().map(|idea| ideas[idea].1));
        let ending = (0..steps).find_map(|_| game.step(world, stand_ins, &mut dice, &mut ()));
        ending.map_or_else(|| game.evaluate(world, *side), |outcome| game.worth(&outcome, *side))
    }
}

/// The ideas that are still `alive` on each subject that has any.
fn by_subject<I>(ideas: &[(usize, I)], alive: Mix) -> impl Iterator<Item = Mix> {
    let mut rest = alive.iter().peekable();
    std::iter::from_fn(move || {
        let subject = ideas[*rest.peek()?].0;
        Some(std::iter::from_fn(|| rest.next_if(|&idea| ideas[idea].0 == subject)).collect())
    })
}
