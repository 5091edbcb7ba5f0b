//! `cargo xtask` with every reader. The lean build runs it when a file needs one.

fn main() -> std::process::ExitCode {
    gridsprite::chores::main()
}
