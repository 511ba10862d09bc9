//! Games play through a real nginx with TLS, which spreads their rooms over two relays. Its
//! configuration is the manual's, with other ports and files.

use std::fs::{self, File};
use std::io::{BufRead, BufReader};
use std::net::{TcpListener, TcpStream};
use std::path::{Path, PathBuf};
use std::process::{Child, Command, Stdio};
use std::thread::sleep;
use std::time::{Duration, Instant};

use serde_json::Value;

use crate::tools::{Result, Tool, jostle, root, scratch_folder, tool};

const ROOMS_AT_ONCE: usize = 4;
/// The relays' ports decide where a name goes, so one may get no room at first.
const MOST_ROUNDS: usize = 8;
const TICKS: u64 = 120;
/// How long anything may take before the step fails.
const PATIENCE: Duration = Duration::from_secs(60);

pub(crate) fn check() -> Result {
    // Cargo is asked once, so that a room's players start together.
    let program = PathBuf::from(jostle("")?.get_program());
    let folder = scratch_folder("hosting")?;
    make_certificates(&folder)?;
    let logs = ["first", "second"].map(|name| folder.join(format!("{name}.log")));
    let (_first, first) = start_relay(&program, &logs[0])?;
    let (_second, second) = start_relay(&program, &logs[1])?;
    let (_nginx, port) = start_nginx(&folder, [&first, &second])?;

    for round in 1..=MOST_ROUNDS {
        let rooms = (0..ROOMS_AT_ONCE).map(|room| format!("wss://localhost:{port}/{round}-{room}"));
        let game = |room: &str| start_game(&program, &folder, room);
        let pair = |room: String| Ok([game(&room)?, game(&room)?]);
        rooms.map(pair).collect::<Result<Vec<_>>>()?.into_iter().try_for_each(check_match)?;
        let matches = |log| fs::read_to_string(log).map(|it| it.matches("match begins").count());
        let (first, second) = (matches(&logs[0])?, matches(&logs[1])?);
        eprintln!("The relays have carried {first} and {second} matches.");
        if first + second != round * ROOMS_AT_ONCE {
            return Err("the relays' logs do not show each match once".into());
        } else if first > 0 && second > 0 {
            return Ok(());
        }
    }
    Err("nginx gave all rooms to one relay".into())
}

/// A program that is ended when this is dropped.
struct Process(Child);

impl Process {
    fn start(command: &mut Command) -> Result<Self> {
        let child = command.stdout(Stdio::piped()).spawn();
        let failure =
            |error| format!("cannot run {command:?}: {error}; .ci/run lists what CI needs");
        Ok(Self(child.map_err(failure)?))
    }

    fn first_line(&mut self) -> Result<String> {
        let mut lines = BufReader::new(self.0.stdout.take().ok_or("it was read before")?).lines();
        Ok(lines.next().ok_or("a program ended with no output")??)
    }
}

impl Drop for Process {
    fn drop(&mut self) {
        let _ = (self.0.kill(), self.0.wait());
    }
}

fn wait_until(what: &str, mut is_done: impl FnMut() -> bool) -> Result {
    let start = Instant::now();
    while !is_done() {
        if start.elapsed() > PATIENCE {
            return Err(format!("waited in vain until {what}").into());
        }
        sleep(Duration::from_millis(20));
    }
    Ok(())
}

/// An authority that only this step trusts, and its certificate for `localhost`.
fn make_certificates(folder: &Path) -> Result {
    let new = "req -x509 -days 1 -noenc -newkey ec -pkeyopt ec_paramgen_curve:P-256";
    let openssl = |args| tool("openssl", &format!("{new} {args}")).current_dir(folder).run();
    openssl("-subj /CN=authority -keyout authority.key -out authority.pem")?;
    openssl(
        "-subj /CN=localhost -keyout privkey.pem -out fullchain.pem \
         -CA authority.pem -CAkey authority.key \
         -addext subjectAltName=DNS:localhost -addext basicConstraints=CA:FALSE",
    )
}

/// A relay, and its address and port.
fn start_relay(program: &Path, log: &Path) -> Result<(Process, String)> {
    let mut relay = tool(program, "relay --port 0 --proxy 127.0.0.1");
    let mut relay = Process::start(relay.stderr(File::create(log)?))?;
    let address = relay.first_line()?.replace("ws://", "").replace('/', "");
    Ok((relay, address))
}

fn start_nginx(folder: &Path, relays: [&str; 2]) -> Result<(Process, u16)> {
    let address = TcpListener::bind("127.0.0.1:0")?.local_addr()?;
    let manual = fs::read_to_string(root().join("docs/hosting.md"))?;
    let block = manual.split("```").find_map(|block| block.strip_prefix("nginx"));
    let mut site = block.ok_or("docs/hosting.md has no configuration for nginx")?.to_owned();
    for (theirs, ours) in [
        ("127.0.0.1:8001;", format!("{};", relays[0])),
        ("127.0.0.1:8002;", format!("{};", relays[1])),
        ("listen 443", format!("listen {address}")),
        ("/etc/ssl/play.example.com/", String::new()),
    ] {
        if !site.contains(theirs) {
            return Err(format!("docs/hosting.md no longer has `{theirs}`").into());
        }
        site = site.replace(theirs, &ours);
    }
    // This nginx is one process, and writes only in its folder.
    let temporary = ["client_body", "fastcgi", "proxy", "scgi", "uwsgi"];
    let temporary = temporary.map(|kind| format!("{kind}_temp_path temporary;\n")).concat();
    let main = "daemon off;\nmaster_process off;\npid nginx.pid;\nevents {}";
    let http = format!("http {{\naccess_log off;\n{temporary}{site}}}");
    fs::write(folder.join("nginx.conf"), format!("{main}\n{http}\n"))?;

    let nginx = Process::start(tool("nginx", "-e stderr -c nginx.conf -p").arg(folder))?;
    wait_until("nginx listens", || TcpStream::connect(address).is_ok())?;
    Ok((nginx, address.port()))
}

fn start_game(program: &Path, folder: &Path, room: &str) -> Result<Process> {
    let mut game = tool(program, "play reboot --level 1 --headless --bot --players 2");
    game.args(["--ticks", &TICKS.to_string(), "--room", room]);
    Process::start(game.env("SSL_CERT_FILE", folder.join("authority.pem")))
}

/// The two players of a room had a seat each, and played all ticks to one hash.
fn check_match(players: [Process; 2]) -> Result {
    let [first, second] = players.map(|mut player| -> Result<Value> {
        wait_until("a match ends", || !matches!(player.0.try_wait(), Ok(None)))?;
        Ok(serde_json::from_str(&player.first_line()?)?)
    });
    let (first, second) = (first?, second?);
    let have_played = [&first, &second].iter().all(|it| it["tick"] == TICKS && it["seat"].is_u64());
    let agree = first["hash"].is_string() && first["hash"] == second["hash"];
    if have_played && agree && first["seat"] != second["seat"] {
        Ok(())
    } else {
        Err(format!("a room's players ended with {first} and {second}").into())
    }
}
