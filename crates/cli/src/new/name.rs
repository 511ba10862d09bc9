//! Which names a game can have: those that `cargo new` takes, and that do not clash with jostle.

use unicode_ident::{is_xid_continue, is_xid_start};

/// Cargo adds to a name for its own files, and crates.io takes no more.
const LONGEST: usize = 64;

const KEYWORDS: &str = "Self abstract as async await become box break const continue crate do dyn \
    else enum extern false final fn for if impl in let loop macro match mod move mut override priv \
    pub ref return self static struct super trait true try type typeof unsafe unsized use virtual \
    where while yield";
const LIBRARIES: &str = "alloc core proc-macro proc_macro std test";
const BUILD_FOLDERS: &str = "build deps examples incremental";
const DEVICES: &str = "aux con nul prn com1 com2 com3 com4 com5 com6 com7 com8 com9 \
    lpt1 lpt2 lpt3 lpt4 lpt5 lpt6 lpt7 lpt8 lpt9";
const OURS: &str = "jostle jostle-assets jostle-cli jostle-collide jostle-draw jostle-macros";

/// Says what is wrong with a name, and offers one like it.
pub(super) fn check(name: &str) -> Result<(), String> {
    let Some(fault) = fault(name) else { return Ok(()) };
    Err(format!("a game cannot be called {name:?}: {fault}. Try `{}`", mended(name)))
}

fn fault(name: &str) -> Option<String> {
    let is_in = |list: &str, name: &str| list.split(' ').any(|word| word == name);
    if let Some(odd) = name.chars().find(|&c| !is_allowed(c)) {
        return Some(format!("Cargo takes only letters, digits, `-` and `_`, and not {odd:?}"));
    }
    let fault = if !name.starts_with(|c| is_xid_start(c) || c == '_') {
        "Cargo needs it to begin with a letter or `_`"
    } else if name.len() > LONGEST {
        return Some(format!("it is longer than {LONGEST} bytes"));
    } else if is_in(KEYWORDS, name) {
        "it is a keyword of Rust"
    } else if is_in(LIBRARIES, name) {
        "one of Rust's own libraries has that name"
    } else if is_in(BUILD_FOLDERS, name) {
        "Cargo has a build folder of that name"
    } else if is_in(DEVICES, &name.to_lowercase()) {
        "on Windows, no file can have that name"
    } else if is_in(OURS, &name.replace('_', "-")) {
        "one of jostle's own crates has that name"
    } else {
        return None;
    };
    Some(fault.to_owned())
}

fn is_allowed(c: char) -> bool {
    is_xid_continue(c) || c == '-'
}

fn mended(name: &str) -> String {
    let words = name.split(|c| !is_allowed(c)).filter(|word| !word.is_empty());
    let plain = words.collect::<Vec<_>>().join("-").to_lowercase();
    let mut tries = [plain.clone(), format!("my-{plain}")].into_iter();
    let good = tries.find(|name| !plain.is_empty() && fault(name).is_none());
    good.unwrap_or_else(|| "my-game".to_owned())
}
