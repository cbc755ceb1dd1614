//! Reads MLIR, runs passes on it and prints it.

#[global_allocator]
static ALLOCATOR: mimalloc::MiMalloc = mimalloc::MiMalloc;

fn main() -> std::process::ExitCode {
    shirr_cli::opt::Tool::default().main()
}
