//! A desktop of a test's own: an X server, a folder, and `jostle` in a window.

use std::fs::{self, File};
use std::io::{BufRead, BufReader};
use std::path::{Path, PathBuf};
use std::process::{Child, Command, Stdio};
use std::time::{Duration, Instant};

use jostle::{Color, Image};
use serde_json::Value;
use tempfile::TempDir;

/// Asks until there is an answer. The limit is only there to end a test that has failed.
pub(crate) fn eventually<T>(what: &str, mut ask: impl FnMut() -> Option<T>) -> T {
    let began = Instant::now();
    loop {
        if let Some(answer) = ask() {
            return answer;
        }
        assert!(began.elapsed() < Duration::from_secs(60), "never saw {what}");
        std::thread::sleep(Duration::from_millis(50));
    }
}

/// Runs a headless game, and gives its end and its messages.
pub(crate) fn report_of(game: &mut Command) -> (Value, String) {
    let output = game.output().unwrap();
    let messages = String::from_utf8(output.stderr).unwrap();
    assert!(output.status.success(), "{messages}");
    (serde_json::from_slice(&output.stdout).unwrap(), messages)
}

/// A process that ends with its test.
pub(crate) struct Process(pub(crate) Child);

impl Process {
    pub(crate) fn start(command: &mut Command) -> Self {
        Self(command.spawn().unwrap_or_else(|error| panic!("cannot run {command:?}: {error}")))
    }
}

impl Drop for Process {
    fn drop(&mut self) {
        let _ = (self.0.kill(), self.0.wait());
    }
}

pub(crate) struct Desktop {
    _server: Process,
    display: String,
    folder: TempDir,
}

impl Desktop {
    pub(crate) fn new() -> Self {
        let folder = tempfile::tempdir().unwrap();
        let mut xvfb = Command::new("Xvfb");
        xvfb.args(["-displayfd", "1", "-screen", "0", "1024x768x24", "-noreset", "-fbdir"]);
        let mut server = Process::start(xvfb.arg(folder.path()).stdout(Stdio::piped()));
        let number = BufReader::new(server.0.stdout.take().unwrap()).lines().next();
        Self { _server: server, display: format!(":{}", number.unwrap().unwrap()), folder }
    }

    pub(crate) fn path(&self, name: &str) -> PathBuf {
        self.folder.path().join(name)
    }

    /// A program that sees this desktop's display, folders and sound server, and no others.
    pub(crate) fn command(&self, program: &str, args: &str) -> Command {
        let mut command = Command::new(program);
        command.args(args.split_whitespace()).current_dir(self.folder.path());
        command.env("DISPLAY", &self.display).env_remove("WAYLAND_DISPLAY");
        for variable in ["HOME", "XDG_CONFIG_HOME", "XDG_RUNTIME_DIR"] {
            command.env(variable, self.folder.path());
        }
        command.env("XDG_DATA_HOME", self.path("data"));
        command.env("PULSE_SERVER", format!("unix:{}", self.path("sound").display()));
        command
    }

    pub(crate) fn jostle(&self, args: &str) -> Command {
        self.command(env!("CARGO_BIN_EXE_jostle"), args)
    }

    /// The engine's test game `options`, which `cargo xtask ci window` builds.
    pub(crate) fn options(&self, args: &str) -> Command {
        self.example("options", args)
    }

    /// Any of the test games that it builds.
    pub(crate) fn example(&self, name: &str, args: &str) -> Command {
        let folder = Path::new(env!("CARGO_BIN_EXE_jostle")).with_file_name("examples");
        self.command(folder.join(name).to_str().unwrap(), args)
    }

    pub(crate) fn xdotool(&self, args: &str) -> String {
        let output = self.command("xdotool", args).output().expect("these tests need xdotool");
        String::from_utf8(output.stdout).unwrap().trim().to_owned()
    }

    /// Waits for a window, and gives its id.
    pub(crate) fn only_window(&self) -> String {
        let find =
            || Some(self.xdotool("search --onlyvisible --class .")).filter(|id| !id.is_empty());
        let ids = eventually("a window", find);
        assert_eq!(ids.lines().count(), 1, "there is more than one window");
        ids
    }

    /// Starts `jostle`, waits for its window, and gives that the focus.
    pub(crate) fn open(&self, jostle: &mut Command) -> Window<'_> {
        let process = Process::start(jostle.stderr(File::create(self.path("stderr")).unwrap()));
        let program = jostle.get_program().to_str().unwrap().to_owned();
        let window = Window { desktop: self, process, program, id: self.only_window() };
        window.focus();
        window
    }

    /// What a replay ends in.
    pub(crate) fn play_back(&self, file: &str) -> Value {
        report_of(self.jostle("replay --headless").arg(file)).0
    }

    /// The whole screen, from the XWD file that the server draws in.
    pub(crate) fn screen(&self) -> Image {
        let file = fs::read(self.path("Xvfb_screen0")).unwrap();
        let words = file.as_chunks::<4>().0;
        let [header, width, height, colors] = [0, 4, 5, 19].map(|at| u32::from_be_bytes(words[at]));
        let pixels = file[(header + colors * 12) as usize..].as_chunks::<4>().0;
        Image::from_fn(width, height, |x, y| {
            Color::hex(u32::from_le_bytes(pixels[(y * width + x) as usize]) & 0xff_ffff)
        })
    }
}

pub(crate) struct Window<'a> {
    desktop: &'a Desktop,
    program: String,
    process: Process,
    pub(crate) id: String,
}

impl Window<'_> {
    pub(crate) fn focus(&self) {
        self.desktop.xdotool(&format!("windowfocus --sync {}", self.id));
    }

    /// Presses a key that saves a file, and takes that file.
    pub(crate) fn ask_for(&self, key: &str, extension: &str) -> Vec<u8> {
        self.desktop.xdotool(&format!("key {key}"));
        let path = eventually("the saved file", || {
            let mut paths =
                fs::read_dir(self.desktop.path(".")).unwrap().map(|entry| entry.unwrap().path());
            paths.find(|path| path.to_string_lossy().ends_with(&format!("-1.{extension}")))
        });
        let bytes = fs::read(&path).unwrap();
        fs::remove_file(path).unwrap();
        bytes
    }

    /// The game's own frame, by way of F12.
    pub(crate) fn screenshot(&self) -> Image {
        jostle::read_png("a screenshot", &self.ask_for("F12", "png")).unwrap()
    }

    /// Waits until this much of the screen shows the frame of a game that stands still, at the
    /// largest whole scale, between black bars.
    pub(crate) fn until_it_fills(&self, [width, height]: [u32; 2]) {
        let frame = self.screenshot();
        let scale = (width / frame.width()).min(height / frame.height());
        let left = (width - frame.width() * scale) / 2;
        let top = (height - frame.height() * scale) / 2;
        // The engine's own notices lie along the bottom, and are in no screenshot.
        let expected = Image::from_fn(width, height / 2, |x, y| {
            let inside = x.checked_sub(left).zip(y.checked_sub(top));
            inside.and_then(|(x, y)| frame.get(x / scale, y / scale)).unwrap_or(Color::BLACK)
        });
        let shown = || self.desktop.screen().crop(0, 0, width, height / 2);
        eventually("the frame on the screen", || (shown() == expected).then_some(()));
    }

    /// How the game stands now, by way of F9.
    pub(crate) fn report(&self) -> Value {
        fs::write(self.desktop.path("now"), self.ask_for("F9", "replay")).unwrap();
        match self.program.contains("/examples/") {
            true => {
                report_of(&mut self.desktop.command(&self.program, "--headless --replay now")).0
            }
            false => self.desktop.play_back("now"),
        }
    }

    pub(crate) fn until(&self, what: &str, holds: impl Fn(&Value) -> bool) -> Value {
        eventually(what, || Some(self.report()).filter(&holds))
    }

    /// Leaves with Escape, and gives the messages.
    pub(crate) fn close(self) -> String {
        self.close_with("Escape")
    }

    pub(crate) fn close_with(self, key: &str) -> String {
        self.desktop.xdotool(&format!("key {key}"));
        self.until_it_ends()
    }

    /// Waits for the game to end well, and gives the messages.
    pub(crate) fn until_it_ends(mut self) -> String {
        let status = eventually("the exit", || self.process.0.try_wait().unwrap());
        let messages = fs::read_to_string(self.desktop.path("stderr")).unwrap();
        assert!(status.success(), "{messages}");
        messages
    }
}
