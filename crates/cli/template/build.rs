//! Has Cargo build the game again when a file is added to `assets`.

fn main() {
    println!("cargo::rerun-if-changed=assets");
}
