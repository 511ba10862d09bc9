//! `jostle relay`. Its rooms and limits are tested in `jostle-relay`.

mod folder;

use std::net::TcpListener;

use folder::Folder;

#[test]
fn a_relay_that_cannot_start_says_why() {
    let (folder, taken) = (Folder::new(), TcpListener::bind("127.0.0.1:0").unwrap());
    let port = taken.local_addr().unwrap().port();
    folder.fails(&format!("relay --port {port}"), 1, &format!("cannot listen on 127.0.0.1:{port}"));
    folder.fails("relay --port 0 --site missing", 1, "missing: cannot serve this folder");
    folder.fails("relay --port 0 --site hall.json", 1, "hall.json: cannot serve this folder");
    folder.fails("relay --port 0 --bind nowhere", 2, "--bind");
}

#[cfg(unix)]
#[test]
fn a_relay_serves_on_loopback_until_a_signal_and_then_tells_its_clients() {
    use std::io::{BufRead, BufReader, Read, Write};
    use std::net::TcpStream;
    use std::process::{Command, Stdio};

    const UPGRADE: &str = "Connection: Upgrade\r\nUpgrade: websocket\r\n\
        Sec-WebSocket-Version: 13\r\nSec-WebSocket-Key: AAAAAAAAAAAAAAAAAAAAAA==\r\n";
    /// The frames of the refusal `ShutDown`, and of the WebSocket's end.
    const GOODBYE: [u8; 6] = [0x82, 2, 0, 16, 0x88, 0];

    let folder = Folder::new();
    for signal in ["INT", "TERM"] {
        let mut command = Command::new(env!("CARGO_BIN_EXE_jostle"));
        command.args(["relay", "--port", "0", "--site"]).arg(folder.path());
        let mut relay = command.stdout(Stdio::piped()).stderr(Stdio::piped()).spawn().unwrap();
        let address = BufReader::new(relay.stdout.take().unwrap()).lines().next().unwrap().unwrap();
        let port = address.trim_start_matches("http://127.0.0.1:").trim_end_matches('/');
        let get = |path: &str, headers: &str| {
            let mut stream = TcpStream::connect(format!("127.0.0.1:{port}")).unwrap();
            write!(stream, "GET {path} HTTP/1.1\r\n{headers}\r\n").unwrap();
            stream
        };
        let read = |mut stream: TcpStream| {
            let mut bytes = Vec::new();
            stream.read_to_end(&mut bytes).map(|_| bytes).unwrap()
        };
        let client = get("/lobby", UPGRADE);
        let mut log = BufReader::new(relay.stderr.take().unwrap()).lines().map(Result::unwrap);
        let first_line = log.next().unwrap();
        let file = read(get("/hall.json", ""));

        Command::new("sh")
            .arg("-c")
            .arg(format!("kill -{signal} {}", relay.id()))
            .status()
            .unwrap();
        assert!(read(client).ends_with(&GOODBYE));
        assert!(relay.wait().unwrap().success());
        assert!(file.ends_with(folder::HALL.as_bytes()));
        assert_eq!(first_line, "room 1 `lobby`: opened by 127.0.0.1");
        assert_eq!(log.last().unwrap(), "the relay has shut down");
    }
}
