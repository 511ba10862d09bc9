//! The levels: a layout each, and the malware that comes.
//!
//! `cargo run --release -p jostle-tanks --example difficulty` shows how the bot fares in each.

#[derive(Debug, Hash)]
pub(crate) struct Stage {
    pub(crate) name: &'static str,
    pub(crate) layout: &'static str,
    /// How many bugs, worms, spammers and rootkits.
    pub(crate) enemies: [u32; 4],
    /// The most on the field.
    pub(crate) at_once: usize,
    /// The least ticks from one arrival to the next.
    pub(crate) pace: u32,
    /// For how many ticks an enemy wanders, and then hunts the players, before it goes for the core.
    pub(crate) patience: u32,
    /// An enemy's chance in 1,000 of firing in a tick, with nothing in its sights.
    pub(crate) fury: u32,
    /// The rank of the boss, or 0 for none.
    pub(crate) boss: u32,
}

/// One stage to a line, with its fields in their order.
macro_rules! stages {
    ($folder:literal: $($name:literal $file:literal $enemies:tt $($number:literal)*;)*) => {[$({
        let [at_once, pace, patience, fury, boss] = [$($number),*];
        let layout = include_str!(concat!("../levels/", $folder, "/", $file, ".txt"));
        Stage { name: $name, layout, enemies: $enemies, at_once: at_once as usize, pace, patience, fury, boss }
    }),*]};
}

/// What comes in a level of the player's own.
pub(crate) static CUSTOM: Stage = Stage {
    name: "Your level",
    layout: "",
    enemies: [10, 4, 4, 2],
    at_once: 4,
    pace: 150,
    patience: 600,
    fury: 8,
    boss: 0,
};

pub(crate) static SECTORS: [Stage; 12] = stages! { "reboot":
    //                                  enemies     at once, pace, patience, fury, boss
    "Boot sector"    "01-boot-sector"    [17, 3, 0, 0]   4  180  900   5  0;
    "Memory bank"    "02-memory-bank"    [12, 6, 2, 0]   4  170  840   6  0;
    "Heat sink"      "03-heat-sink"      [11, 3, 5, 1]   4  160  780   7  0;
    "Ribbon cable"   "04-ribbon-cable"   [8, 8, 2, 2]    4  150  720   8  0;
    "Bad blocks"     "05-bad-blocks"     [7, 3, 6, 4]    4  140  600  10  0;
    "North bridge"   "06-north-bridge"   [6, 6, 5, 3]    4  130  600  10  0;
    "The die"        "07-the-die"        [8, 4, 4, 4]    4  130  660  10  0;
    "Logic gates"    "08-logic-gates"    [3, 9, 4, 4]    4  110  480  12  0;
    "Side channel"   "09-side-channel"   [4, 5, 6, 5]    4  100  480  13  0;
    "Checksum"       "10-checksum"       [2, 6, 6, 6]    4   90  420  14  0;
    "Meltdown"       "11-meltdown"       [2, 4, 9, 5]    5   90  420  15  0;
    "Kernel"         "12-kernel"         [0, 6, 6, 8]    5   80  360  16  0;
};

pub(crate) static ARENAS: [Stage; 15] = stages! { "zero-day":
    //                                    enemies     at once, pace, patience, fury, boss
    "Sandbox"        "01-sandbox"        [7, 1, 0, 0]    3  120  300   5  0;
    "Handshake"      "02-handshake"      [6, 4, 0, 0]    4  100  270   6  0;
    "Packet loss"    "03-packet-loss"    [6, 3, 3, 0]    4   90  240   7  0;
    "Honeypot"       "04-honeypot"       [6, 4, 2, 2]    4   80  210   8  0;
    "Daemon"         "05-daemon"         [6, 0, 0, 0]    2  420  210   6  1;
    "Pinball"        "06-pinball"        [6, 6, 3, 3]    5   60  180  10  0;
    "Dark net"       "07-dark-net"       [5, 8, 4, 3]    5   55  160  11  0;
    "Tunnel"         "08-tunnel"         [5, 6, 5, 6]    6   50  140  12  0;
    "Crosstalk"      "09-crosstalk"      [4, 6, 9, 5]    6   45  120  13  0;
    "Botnet"         "10-botnet"         [6, 8, 0, 0]    4  180  120  10  2;
    "Overflow"       "11-overflow"       [6, 6, 8, 8]    7   35  100  16  0;
    "Race condition" "12-race-condition" [0, 18, 6, 6]   7   30   80  17  0;
    "Deadlock"       "13-deadlock"       [2, 6, 10, 14]  8   25   60  18  0;
    "Ring zero"      "14-ring-zero"      [0, 10, 12, 14] 8   20   40  20  0;
    "Patient zero"   "15-patient-zero"   [0, 8, 6, 6]    5  120   60  16  3;
};
