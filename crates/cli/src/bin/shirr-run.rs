//! Interprets an MLIR function, or compares two programs.

#[global_allocator]
static ALLOCATOR: mimalloc::MiMalloc = mimalloc::MiMalloc;

fn main() -> std::process::ExitCode {
    shirr_cli::run::main()
}
