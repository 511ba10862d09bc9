//! A web server for trying a game: on loopback, and of the game's files alone.

use std::io::{self, BufRead, BufReader, Read, Write};
use std::net::{Ipv4Addr, TcpListener, TcpStream};
use std::thread;

use super::File;
use crate::failure::{Failure, Outcome};
use crate::output::print_line;

const USUAL_PORT: u16 = 8000;
/// The most bytes of a request that are read.
const LONGEST_REQUEST: u64 = 64 << 10;

/// Serves until the process is ended.
pub(super) fn serve(files: &[File], port: Option<u16>) -> Outcome {
    let listen = |port| TcpListener::bind((Ipv4Addr::LOCALHOST, port));
    let listener = port.map_or_else(|| listen(USUAL_PORT).or_else(|_| listen(0)), listen);
    let listener = listener.map_err(|error| {
        Failure::new(format_args!("cannot serve on port {}: {error}", port.unwrap_or(USUAL_PORT)))
    })?;
    print_line(format_args!("http://{}/", listener.local_addr()?))?;

    // A browser opens connections that it may never use, so each gets a thread of its own.
    thread::scope(|threads| {
        for browser in listener.incoming().flatten() {
            threads.spawn(move || answer(&browser, files));
        }
    });
    Ok(())
}

/// Answers one request. It fails only if the browser has left, which needs no word.
fn answer(mut browser: &TcpStream, files: &[File]) -> io::Result<()> {
    let mut lines = BufReader::new(browser.take(LONGEST_REQUEST)).lines().map_while(Result::ok);
    let request = lines.next().unwrap_or_default();
    // To close with the headers unread would reset the connection.
    lines.take_while(|header| !header.is_empty()).for_each(drop);

    let path = request.split([' ', '?']).nth(1).unwrap_or_default().trim_start_matches('/');
    let wanted = if path.is_empty() { "index.html" } else { path };
    let (status, kind, body) = match files.iter().find(|(name, _)| name == wanted) {
        Some((name, bytes)) => ("200 OK", content_type(name), bytes.as_slice()),
        None => ("404 Not Found", "text/plain", &b"Not found"[..]),
    };
    let head = format!(
        "HTTP/1.1 {status}\r\nContent-Type: {kind}\r\nContent-Length: {}\r\n\
         Cache-Control: no-store\r\nConnection: close\r\n\r\n",
        body.len()
    );
    browser.write_all(head.as_bytes())?;
    if request.starts_with("HEAD ") { Ok(()) } else { browser.write_all(body) }
}

fn content_type(name: &str) -> &'static str {
    match name.rsplit('.').next() {
        Some("html") => "text/html; charset=utf-8",
        Some("css") => "text/css",
        Some("js") => "text/javascript",
        Some("bin") => "application/octet-stream",
        _ => "text/plain",
    }
}
