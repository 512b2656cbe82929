//! The `sandtable` command.

/// The system's allocator leaves a hole for every game that is compiled, which triples the memory of
/// a large sweep.
#[global_allocator]
static ALLOCATOR: mimalloc::MiMalloc = mimalloc::MiMalloc;

fn main() -> std::process::ExitCode {
    sandtable::command_line()
}
