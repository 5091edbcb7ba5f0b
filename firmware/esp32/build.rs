//! Links with esp-hal's memory layout.

fn main() {
    println!("cargo::rustc-link-arg=-Tlinkall.x");
    if std::env::var("TARGET").is_ok_and(|target| target.starts_with("xtensa")) {
        // Xtensa links through GCC, which would add a C runtime.
        println!("cargo::rustc-link-arg=-nostartfiles");
    }
}
