//! Sets `cfg(has_release)` if `release/build.rs` found the last release in Git's history.

fn main() {
    println!("cargo::rerun-if-changed=build.rs");
    println!("cargo::rustc-check-cfg=cfg(has_release)");
    if std::env::var_os("DEP_RELEASE_FOUND").is_some() {
        println!("cargo::rustc-cfg=has_release");
    }
}
