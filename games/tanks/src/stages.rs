//! The levels: a layout each, and the malware that comes.
//!
//! `cargo run -p jostle-tanks --example difficulty` shows how the bot fares in each.

use crate::upgrade::{Loadout, Upgrade};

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
    /// The upgrades that every enemy has.
    pub(crate) mutations: &'static [Upgrade],
}

impl Stage {
    /// Every enemy's.
    pub(crate) fn loadout(&self) -> Loadout {
        let mut loadout = Loadout::default();
        self.mutations.iter().for_each(|&upgrade| loadout.add(upgrade));
        loadout
    }
}

/// One stage to a line, with its fields in their order.
macro_rules! stages {
    ($folder:literal: $(
        $name:literal $file:literal $enemies:tt
        $at_once:literal $pace:literal $patience:literal $fury:literal $boss:literal
        $($mutation:ident)*;
    )*) => {
        [$(Stage {
            name: $name,
            layout: include_str!(concat!("../levels/", $folder, "/", $file, ".txt")),
            enemies: $enemies,
            at_once: $at_once,
            pace: $pace,
            patience: $patience,
            fury: $fury,
            boss: $boss,
            mutations: &[$(Upgrade::$mutation),*],
        }),*]
    };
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
    mutations: &[],
};

pub(crate) static SECTORS: [Stage; 12] = stages! { "reboot":
    //                                   enemies   at once  pace  patience  fury  boss
    "Boot sector"    "01-boot-sector"    [17, 3, 0, 0]   4   180       900     4     0;
    "Memory bank"    "02-memory-bank"    [14, 4, 2, 0]   4   180       900     4     0;
    "Heat sink"      "03-heat-sink"      [11, 3, 5, 1]   4   160       780     6     0;
    "Bad blocks"     "04-bad-blocks"     [8, 3, 6, 3]    4   140       600     9     0;
    "Ribbon cable"   "05-ribbon-cable"   [8, 8, 2, 2]    4   150       720     7     0;
    "The die"        "06-the-die"        [8, 4, 4, 4]    4   140       660     8     0;
    "Side channel"   "07-side-channel"   [4, 5, 6, 5]    4   130       540     9     0;
    "North bridge"   "08-north-bridge"   [5, 6, 5, 4]    4   130       540     9     0;
    "Meltdown"       "09-meltdown"       [2, 4, 9, 5]    4    90       420    14     0;
    "Checksum"       "10-checksum"       [2, 6, 6, 6]    4   100       420    12     0;
    "Logic gates"    "11-logic-gates"    [5, 8, 3, 4]    4   140       600     8     0;
    "Kernel"         "12-kernel"         [0, 6, 6, 8]    4    80       360    16     0;
};

pub(crate) static ARENAS: [Stage; 15] = stages! { "zero-day":
    //                                   enemies   at once  pace  patience  fury  boss
    "Cold start"     "01-cold-start"     [9, 1, 0, 0]    3   120       300     5     0;
    "Handshake"      "02-handshake"      [8, 4, 0, 0]    4    90       270     7     0;
    "Packet loss"    "03-packet-loss"    [7, 4, 3, 0]    4    80       240     9     0;
    "Honeypot"       "04-honeypot"       [8, 4, 2, 2]    4    80       240     9     0;
    "Daemon"         "05-daemon"         [5, 2, 0, 0]    2   300       120     8     1;
    "Pinball"        "06-pinball"        [6, 6, 4, 4]    6    45       150    14     0 LoadBalancer;
    "Dark net"       "07-dark-net"       [5, 8, 6, 5]    7    35       100    19     0 Sandbox;
    "Tunnel"         "08-tunnel"         [5, 6, 6, 7]    7    35       100    20     0 Sandbox Turbo Loopback;
    "Crosstalk"      "09-crosstalk"      [6, 6, 8, 8]    7    30        90    20     0 Multithread;
    "Botnet"         "10-botnet"         [6, 6, 2, 2]    3   150        90    14     2;
    "Overflow"       "11-overflow"       [6, 6, 8, 12]   8    22        80    24     0 Multithread;
    "Race condition" "12-race-condition" [0, 20, 10, 10] 9    15        40    28     0 Sandbox Turbo Multithread;
    "Ring zero"      "13-ring-zero"      [0, 12, 12, 16] 9    24        20    40     0 Sandbox LoadBalancer Multithread Overclock;
    "Deadlock"       "14-deadlock"       [2, 8, 14, 16]  9    15        20    34     0 Sandbox LoadBalancer Multithread;
    "Patient zero"   "15-patient-zero"   [0, 6, 6, 5]    4   140        60    16     3;
};
