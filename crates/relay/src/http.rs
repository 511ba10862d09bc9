//! A connection's one request: for a room, for the health check, or for a file of the site.

use std::cell::Cell;
use std::io;
use std::net::IpAddr;
use std::path::PathBuf;
use std::rc::Rc;

use http_body_util::{Either, Full};
use hyper::body::{Bytes, Incoming};
use hyper::header::{CACHE_CONTROL, CONNECTION, CONTENT_TYPE, HeaderValue};
use hyper::server::conn::http1;
use hyper::service::service_fn;
use hyper::upgrade::{self, Upgraded};
use hyper::{Request, StatusCode};
use hyper_util::rt::{TokioIo, TokioTimer};
use percent_encoding::percent_decode_str;
use tokio::net::TcpStream;
use tokio::time::timeout;
use tokio_tungstenite::tungstenite::handshake::server::create_response_with_body;
use tower_http::services::ServeDir;
use tower_http::services::fs::ServeFileSystemResponseBody as FileBody;

use crate::limits::{LONGEST_REQUEST, Limits};
use crate::rooms::Rooms;

type Response = hyper::Response<Either<Full<Bytes>, FileBody>>;

/// Who asks for which room.
pub(crate) struct Visit {
    pub(crate) address: IpAddr,
    pub(crate) room: Vec<u8>,
}

pub(crate) struct Http {
    site: Option<ServeDir>,
    proxies: Vec<IpAddr>,
    limits: Limits,
    rooms: Rc<Rooms>,
}

impl Http {
    pub(crate) fn new(
        site: Option<PathBuf>,
        proxies: Vec<IpAddr>,
        limits: Limits,
        rooms: Rc<Rooms>,
    ) -> Self {
        Self { site: site.map(ServeDir::new), proxies, limits, rooms }
    }

    pub(crate) fn is_proxy(&self, peer: IpAddr) -> bool {
        self.proxies.contains(&peer)
    }

    /// Answers the request. If that was for a WebSocket, the connection is given back.
    pub(crate) async fn serve(
        &self,
        stream: TcpStream,
        peer: IpAddr,
    ) -> Result<Option<(TokioIo<Upgraded>, Visit)>, &'static str> {
        let asked = Cell::new(None);
        let answer = async |request: Request<Incoming>| -> io::Result<Response> {
            let path = request.uri().path();
            let name = percent_decode_str(path.strip_prefix('/').unwrap_or(path)).collect();
            let Ok(switch) = create_response_with_body(&request, Full::default) else {
                return Ok(self.fetch(request, name).await);
            };
            let visit = Visit { address: self.address_of(&request, peer), room: name };
            asked.set(Some((upgrade::on(request), visit)));
            Ok(switch.map(Either::Left))
        };
        let connection = http1::Builder::new()
            .timer(TokioTimer::new())
            .header_read_timeout(self.limits.request)
            .max_buf_size(LONGEST_REQUEST)
            .serve_connection(TokioIo::new(stream), service_fn(&answer))
            .with_upgrades();
        match timeout(self.limits.download, connection).await {
            Err(_) => return Err("its download took too long"),
            Ok(Err(error)) if error.is_timeout() => return Err("it sent no request in time"),
            Ok(Err(error)) if error.is_parse_too_large() => return Err("its request is too long"),
            Ok(Err(error)) if error.is_parse() => return Err("it does not speak plain HTTP"),
            // Any other error means that the client has left, which needs no word.
            Ok(_) => {}
        }
        let Some((upgrade, visit)) = asked.take() else { return Ok(None) };
        Ok(upgrade.await.ok().map(|stream| (TokioIo::new(stream), visit)))
    }

    /// A proxy adds its client's address to the end of the header. What stands before that is the
    /// client's own claim.
    fn address_of(&self, request: &Request<Incoming>, peer: IpAddr) -> IpAddr {
        let forwarded = || {
            let header = request.headers().get_all("x-forwarded-for").iter().next_back()?;
            let last = header.as_bytes().rsplit(|&byte| byte == b',').next()?;
            str::from_utf8(last).ok()?.trim().parse().ok()
        };
        forwarded().filter(|_| self.is_proxy(peer)).unwrap_or(peer)
    }

    async fn fetch(&self, request: Request<Incoming>, name: Vec<u8>) -> Response {
        let mut response = if name == b"health" {
            let (rooms, clients) = self.rooms.counts();
            let json = format!("{{\"rooms\":{rooms},\"clients\":{clients}}}\n");
            whole(StatusCode::OK, "application/json", json)
        } else if let Some(file) = self.file(request, &name).await {
            file
        } else {
            whole(StatusCode::NOT_FOUND, "text/plain", "Not found\n".into())
        };
        let headers = response.headers_mut();
        // A browser must ask again each time, or a new page could get an old build's game.
        headers.insert(CACHE_CONTROL, HeaderValue::from_static("no-cache"));
        headers.insert(CONNECTION, HeaderValue::from_static("close"));
        // By this, a page knows that its own host has rooms.
        headers.insert("jostle-relay", HeaderValue::from_static("1"));
        response
    }

    async fn file(&self, request: Request<Incoming>, name: &[u8]) -> Option<Response> {
        let is_hidden = name.split(|byte| b"/\\".contains(byte)).any(|it| it.starts_with(b"."));
        let mut site = self.site.clone().filter(|_| !is_hidden)?;
        let response = site.try_call(request).await.ok()?;
        (response.status() != StatusCode::NOT_FOUND).then(|| response.map(Either::Right))
    }
}

fn whole(status: StatusCode, kind: &'static str, body: String) -> Response {
    let mut response = Response::new(Either::Left(body.into()));
    *response.status_mut() = status;
    response.headers_mut().insert(CONTENT_TYPE, HeaderValue::from_static(kind));
    response
}
