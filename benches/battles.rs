//! Battles a second, with all statistics on. The machine is noisy: compare lines of one run.

use criterion::{Criterion, Throughput};
use sandtable::Study;

const BATTLES: u64 = 4096;
const EXPERT_BATTLES: u64 = 8;

fn main() {
    let mut criterion = Criterion::default().sample_size(10).configure_from_args();
    let mut group = criterion.benchmark_group("battles");
    let all_cores = rayon::current_num_threads();
    let cases = [
        ("bilbos-hill, one thread", "bilbos-hill", 1),
        ("bilbos-hill, all cores", "bilbos-hill", all_cores),
        ("meeting, one thread", "meeting", 1),
        ("crossroads, one thread", "crossroads", 1),
        ("two-towns, one thread", "two-towns", 1),
        ("approaches, one thread", "approaches", 1),
        ("philadelphia, one thread", "philadelphia", 1),
        ("convoy, one thread", "convoy", 1),
        ("carriers, one thread", "carriers", 1),
        (
            "firefight, one thread",
            concat!(env!("CARGO_MANIFEST_DIR"), "/tests/acceptance/firefight.toml"),
            1,
        ),
    ];
    let usual = cases.map(|(label, name, threads)| (label, name, threads, BATTLES, "players={}"));
    let both = "players={ union = 'expert', confederate = 'expert' }";
    let experts = ("bilbos-hill, experts, one thread", "bilbos-hill", 1, EXPERT_BATTLES, both);
    let ten_armies = concat!(env!("CARGO_MANIFEST_DIR"), "/benches/ten-armies.toml");
    let large = ("190 units, one thread", ten_armies, 1, BATTLES / 16, "players={}");
    for (label, name, threads, battles, players) in usual.into_iter().chain([large, experts]) {
        let edits = ["variants=[]", &format!("battles={battles}"), players];
        let study = Study::open(name, &edits).expect("the study is valid");
        group.throughput(Throughput::Elements(battles));
        let pool = rayon::ThreadPoolBuilder::new()
            .num_threads(threads)
            .build()
            .expect("threads can be started");
        group.bench_function(label, |bencher| bencher.iter(|| pool.install(|| study.run())));
    }
    group.finish();
    criterion.final_summary();
}
