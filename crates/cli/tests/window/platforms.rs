//! Each game under X11, under Wayland, and as a Windows program under Wine.

use std::fs;
use std::path::PathBuf;
use std::process::{Command, Stdio};

use serde_json::Value;

use crate::desktop::{Desktop, Process, eventually};
use crate::sound;

const GAMES: [&str; 4] = ["wander", "wick", "reboot", "zero-day"];
const FLAGS: &str = "--level 1 --seed 1 --record run.replay";

/// Sees a game open, take keys and fill the screen. Its recording must then play back here, which
/// checks the hash at every tick.
fn play(desktop: &Desktop, game: &mut Command, fill_the_screen: &str) {
    let window = desktop.open(game);
    let has_colour = || desktop.screen().pixels().iter().any(|pixel| pixel.r != pixel.g);
    eventually("the first frame", || has_colour().then_some(()));
    // The mouse is drawn on the screen, so it goes where nothing is compared. Weston follows only
    // its moves, and may have missed where it began, so it crosses the whole screen.
    desktop.xdotool("mousemove 0 0 sleep 0.1 mousemove 1023 767");

    let x = |report: &Value| report["player"]["box"][0].as_f64();
    let start = x(&window.until("the player", |now| x(now).is_some()));
    desktop.xdotool("keydown Left");
    window.until("the player move", |now| x(now).is_some() && x(now) < start);
    desktop.xdotool("keyup Left key F2");
    desktop.xdotool(&fill_the_screen.replace("ID", &window.id));
    window.until_it_fills([1024, 768]);

    let last = window.report();
    window.close();
    assert_eq!(desktop.play_back("run.replay"), last);
}

#[test]
#[ignore = "needs Xvfb"]
fn each_game_plays_under_x11() {
    for game in GAMES {
        let desktop = Desktop::new();
        // With no window manager, there is nobody to answer F11.
        let fill = "windowsize ID 1024 768 windowmove ID 0 0";
        play(&desktop, &mut desktop.jostle(&format!("play {game} {FLAGS}")), fill);
    }
}

/// Weston runs as a window of the X server, through which it gets keys and shows its picture.
#[test]
#[ignore = "needs Xvfb and Weston"]
fn each_game_plays_under_wayland() {
    const GREY: &str = "[shell]\nbackground-color=0xff404040\npanel-position=none\n";
    for (game, renderer) in GAMES.into_iter().zip(["gl", "gl", "software", "gl"]) {
        let desktop = Desktop::new();
        fs::write(desktop.path("weston.ini"), GREY).unwrap();
        let flags = "--backend=x11-backend.so --use-pixman --width=1024 --height=768";
        let mut weston = desktop.command("weston", flags);
        let _weston = Process::start(weston.args(["--socket=wayland", "--log=weston.log"]));
        eventually("Weston", || desktop.path("wayland").exists().then_some(()));

        let mut game = desktop.jostle(&format!("play {game} {FLAGS}"));
        game.env_remove("DISPLAY").env("WAYLAND_DISPLAY", "wayland");
        play(&desktop, game.env("JOSTLE_RENDERER", renderer), "key F11");
    }
}

/// A Windows of a test's own, with the programs that `cargo xtask ci wine` has built.
struct Wine {
    desktop: Desktop,
    programs: PathBuf,
}

impl Wine {
    fn on(desktop: Desktop) -> Self {
        let programs = std::env::var_os("JOSTLE_WINDOWS_BUILD").expect("`cargo xtask ci wine`");
        let wine = Self { desktop, programs: programs.into() };
        let mut boot = wine.command("wineboot", "--init");
        assert!(boot.stderr(Stdio::null()).status().unwrap().success());
        wine
    }

    fn command(&self, program: &str, args: &str) -> Command {
        let mut command = self.desktop.command(program, args);
        command.env("WINEPREFIX", self.desktop.path("wine")).env("WINEPATH", &self.programs);
        // Wine would offer to download .NET and a browser.
        command.env("WINEDLLOVERRIDES", "mscoree,mshtml=").env("WINEDEBUG", "-all");
        command
    }
}

impl Drop for Wine {
    /// Ends the programs of this Windows alone.
    fn drop(&mut self) {
        let _ = self.command("wineserver", "--kill").status();
    }
}

#[test]
#[ignore = "needs Xvfb and Wine"]
fn each_game_plays_under_wine() {
    let wine = Wine::on(Desktop::new());
    for game in GAMES {
        play(&wine.desktop, &mut wine.command("wine", &format!("{game}.exe {FLAGS}")), "key F11");

        let bot = "--headless --level 1 --bot --ticks 3600";
        let here = wine.desktop.jostle(&format!("play {game} {bot}")).output().unwrap();
        let there = wine.command("wine", &format!("{game}.exe {bot}")).output().unwrap();
        let report = |bytes: &[u8]| serde_json::from_slice::<Value>(bytes).unwrap();
        assert_eq!(report(&there.stdout), report(&here.stdout));
    }
}

#[test]
#[ignore = "needs Xvfb, Wine and PulseAudio"]
fn sound_reaches_the_device_under_wine() {
    let desktop = Desktop::new();
    let _server = sound::server(&desktop, &["speakers"]);
    let wine = Wine::on(desktop);
    let window = wine.desktop.open(&mut wine.command("wine", "wander.exe"));
    sound::listen(&wine.desktop, "speakers", sound::loud);
    assert!(!window.close().contains("no sound"));
}

#[test]
#[ignore = "needs Xvfb and Wine"]
fn a_release_has_no_console_window_and_still_prints_under_wine() {
    let wine = Wine::on(Desktop::new());
    for program in GAMES {
        // A program's header says whether Windows makes it a console. 2 is no, and 3 is yes.
        let file = fs::read(wine.programs.join(format!("{program}.exe"))).unwrap();
        let header = u32::from_le_bytes(file[0x3c..0x40].try_into().unwrap()) as usize;
        assert_eq!(file[header + 0x5c], 2, "{program}");
    }

    // `script` gives Wine a terminal, and that makes a console for `cmd`.
    let in_a_console = |line: &str| {
        fs::write(wine.desktop.path("run.bat"), format!("@wander.exe {line}\r\n")).unwrap();
        let mut script = wine.command("script", "--quiet /dev/null --command");
        let output = script.arg("stty cols 400 rows 24; wine cmd /c run.bat").output().unwrap();
        String::from_utf8_lossy(&output.stdout).into_owned()
    };
    let shown = in_a_console("--headless --ticks 7");
    assert!(shown.contains(r#""wander""#), "{shown}");
    let shown = in_a_console("--wrong");
    assert!(shown.contains("unexpected"), "{shown}");
    in_a_console("--headless --ticks 7 > report.json");
    let report = fs::read(wine.desktop.path("report.json")).unwrap();
    assert_eq!(serde_json::from_slice::<Value>(&report).unwrap()["tick"], 7);
}
