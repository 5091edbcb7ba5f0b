//! Links for the same machine as the game's emulator.

fn main() {
    println!("cargo::rustc-link-search={}/../emulator", env!("CARGO_MANIFEST_DIR"));
    println!("cargo::rustc-link-arg=-Tlink.x");
    println!("cargo::rerun-if-changed=../emulator/memory.x");
}
