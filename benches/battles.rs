//! Battles a second, with all statistics on. The machine is noisy: compare lines of one run.
//! `docs/speed.md` has the figures.

use criterion::measurement::WallTime;
use criterion::{BenchmarkGroup, Criterion, SamplingMode, Throughput};
use rayon::ThreadPoolBuilder;
use sandtable::Study;

const BATTLES: u64 = 4096;
const HILL: &str = "bilbos-hill";

struct Group<'a>(BenchmarkGroup<'a, WallTime>);

impl<'a> Group<'a> {
    fn new(criterion: &'a mut Criterion, name: &str) -> Self {
        let mut group = criterion.benchmark_group(name);
        group.sampling_mode(SamplingMode::Flat);
        Self(group)
    }

    /// Times so many `battles` of each variant. The study has only those that `edit` gives it.
    fn play(&mut self, label: &str, (name, edit): (&str, &str), battles: u64, threads: usize) {
        let study =
            Study::open(name, &["variants=[]", "practice=0", &format!("battles={battles}"), edit]);
        let study = study.expect("the study is valid");
        let pool = ThreadPoolBuilder::new().num_threads(threads).build().expect("threads start");
        self.0.throughput(Throughput::Elements(battles * study.variants().len() as u64));
        self.0.bench_function(label, |bencher| bencher.iter(|| pool.install(|| study.run())));
    }
}

fn as_written(name: &str) -> (&str, &str) {
    (name, "players={}")
}

fn systems(mut group: Group<'_>) {
    for study in [HILL, "crossroads", "two-towns", "philadelphia", "convoy"] {
        group.play(study, as_written(study), BATTLES, 1);
    }
}

fn threads(mut group: Group<'_>) {
    group.play("one", as_written(HILL), 4 * BATTLES, 1);
    group.play("all", as_written(HILL), 4 * BATTLES, rayon::current_num_threads());
}

fn sizes(mut group: Group<'_>) {
    const FEWEST: u64 = 500;

    for times in [1, 10, 100] {
        group.play(&format!("battles x {times}"), as_written(HILL), FEWEST * times, 1);
    }
    for times in [1, 10, 100] {
        // A cap that is never reached makes another variant of the same game.
        let variant = |n| format!("{{ name = '{n}', rules.morale.cap = {} }}", 1000 - n);
        let others =
            format!("variants=[{}]", (1..times).map(variant).collect::<Vec<_>>().join(","));
        group.play(&format!("variants x {times}"), (HILL, &others), FEWEST, 1);
    }
    let ten_armies = concat!(env!("CARGO_MANIFEST_DIR"), "/benches/ten-armies.toml");
    group.play("units x 10", as_written(ten_armies), FEWEST, 1);
    let firefight = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/acceptance/firefight.toml");
    group.play("two regiments", as_written(firefight), 100 * FEWEST, 1);
}

fn experts(mut group: Group<'_>) {
    group.play("one", (HILL, "players.union=expert"), 16, 1);
    group.play("two", (HILL, "players={ union = 'expert', confederate = 'expert' }"), 16, 1);
}

fn main() {
    let mut criterion = Criterion::default().sample_size(10).configure_from_args();
    systems(Group::new(&mut criterion, "systems"));
    threads(Group::new(&mut criterion, "threads"));
    sizes(Group::new(&mut criterion, "sizes"));
    experts(Group::new(&mut criterion, "experts"));
    criterion.final_summary();
}
