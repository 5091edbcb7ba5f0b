//! `cargo xtask`: the `gridsprite` command, and this repository's chores.

fn main() -> std::process::ExitCode {
    gridsprite::chores::main()
}
