//! Has cargo rebuild the server when a file is added to the page, which it would not otherwise see.

fn main() {
    println!("cargo::rerun-if-changed=page");
}
