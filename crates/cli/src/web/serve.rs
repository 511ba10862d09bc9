//! A web server for trying a game: on loopback, and of the game's files alone.

use std::net::Ipv4Addr;

use tiny_http::{Header, Response, Server};

use super::File;
use crate::failure::{Failure, Outcome};
use crate::output::print_line;

const USUAL_PORT: u16 = 8000;

/// Serves until the process is ended.
pub(super) fn serve(files: &[File], port: Option<u16>) -> Outcome {
    let listen = |port| Server::http((Ipv4Addr::LOCALHOST, port));
    let server = port.map_or_else(|| listen(USUAL_PORT).or_else(|_| listen(0)), listen).map_err(
        |error| {
            Failure::new(format_args!(
                "cannot serve on port {}: {error}",
                port.unwrap_or(USUAL_PORT)
            ))
        },
    )?;
    print_line(format_args!("http://{}/", server.server_addr()))?;

    for request in server.incoming_requests() {
        let path = request.url().split('?').next().unwrap_or_default().trim_start_matches('/');
        let wanted = if path.is_empty() { "index.html" } else { path };
        let mut response = match files.iter().find(|(name, _)| name == wanted) {
            Some((_, bytes)) => Response::from_data(bytes.as_slice()),
            None => Response::from_string("Not found").with_status_code(404),
        };
        for (name, value) in [("Content-Type", content_type(wanted)), ("Cache-Control", "no-store")]
        {
            Header::from_bytes(name, value)
                .into_iter()
                .for_each(|header| response.add_header(header));
        }
        // A browser that has left needs no answer.
        let _ = request.respond(response);
    }
    Ok(())
}

fn content_type(name: &str) -> &'static str {
    match name.rsplit('.').next() {
        Some("html") => "text/html; charset=utf-8",
        Some("css") => "text/css",
        Some("js") => "text/javascript",
        Some("lzma") => "application/octet-stream",
        _ => "text/plain",
    }
}
