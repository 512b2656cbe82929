//! Battles a second, with all statistics on. The machine is noisy: compare lines of one run.

use criterion::{Criterion, Throughput};
use sandtable::Study;

const BATTLES: u64 = 4096;

fn main() {
    let mut criterion = Criterion::default().sample_size(10).configure_from_args();
    let mut group = criterion.benchmark_group("battles");
    group.throughput(Throughput::Elements(BATTLES));

    let all_cores = rayon::current_num_threads();
    let cases = [
        ("bilbos-hill, one thread", "bilbos-hill", 1),
        ("bilbos-hill, all cores", "bilbos-hill", all_cores),
        ("meeting, one thread", "meeting", 1),
        (
            "firefight, one thread",
            concat!(env!("CARGO_MANIFEST_DIR"), "/tests/acceptance/firefight.toml"),
            1,
        ),
    ];
    for (label, name, threads) in cases {
        let study = Study::open(name, &["variants=[]", &format!("battles={BATTLES}")])
            .expect("the study is valid");
        let pool = rayon::ThreadPoolBuilder::new()
            .num_threads(threads)
            .build()
            .expect("threads can be started");
        group.bench_function(label, |bencher| bencher.iter(|| pool.install(|| study.run())));
    }
    group.finish();
    criterion.final_summary();
}
