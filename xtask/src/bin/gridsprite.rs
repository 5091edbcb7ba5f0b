//! The `gridsprite` command.

fn main() -> std::process::ExitCode {
    gridsprite::cli::main()
}
