//! Accepts connections, and gives each a task.

use std::net::IpAddr;
use std::path::PathBuf;
use std::pin::pin;
use std::rc::Rc;
use std::time::Duration;

use jostle_net::Refusal;
use tokio::net::{TcpListener, TcpStream};
use tokio::sync::watch;
use tokio::task::spawn_local;
use tokio::time::{sleep, timeout};

use crate::http::Http;
use crate::limits::Limits;
use crate::log::Log;
use crate::quota::Quota;
use crate::rooms::Rooms;
use crate::socket;

/// The pause after the system has failed to accept a connection, as when it is out of files.
const ACCEPT_AGAIN: Duration = Duration::from_millis(100);

#[derive(Debug, Default)]
pub(crate) struct Settings {
    pub(crate) site: Option<PathBuf>,
    pub(crate) proxies: Vec<IpAddr>,
    pub(crate) limits: Limits,
    pub(crate) log: Log,
}

struct Server {
    http: Http,
    rooms: Rc<Rooms>,
    connections: Rc<Quota>,
    limits: Limits,
    log: Rc<Log>,
}

/// Serves until `end` comes, and then until the clients have been told.
pub(crate) async fn serve<T>(
    listener: TcpListener,
    Settings { site, proxies, limits, log }: Settings,
    end: impl Future<Output = T>,
) -> T {
    let log = Rc::new(log);
    let rooms = Rooms::new(limits, log.clone());
    let http = Http::new(site, proxies, limits, rooms.clone());
    let connections = Quota::new(limits.connections);
    let server = Rc::new(Server { http, rooms, connections, limits, log });

    // Each connection holds a receiver, so this both tells them all and waits for them all.
    let ending = watch::Sender::new(());
    let mut end = pin!(end);
    let result = loop {
        let accepted = tokio::select! {
            biased;
            result = &mut end => break result,
            accepted = listener.accept() => accepted,
        };
        match accepted {
            Ok((stream, peer)) => {
                let peer = peer.ip().to_canonical();
                spawn_local(server.clone().attend(stream, peer, ending.subscribe()));
            }
            Err(error) => {
                server.log.line(format_args!("cannot accept a connection: {error}"));
                sleep(ACCEPT_AGAIN).await;
            }
        }
    };
    drop(listener);
    ending.send_replace(());
    server.rooms.end_all();
    let _ = timeout(limits.close, ending.closed()).await;
    server.log.line(Refusal::ShutDown);
    result
}

impl Server {
    /// The whole life of one connection.
    async fn attend(
        self: Rc<Self>,
        stream: TcpStream,
        peer: IpAddr,
        mut ending: watch::Receiver<()>,
    ) {
        let refuse = |address, refusal: &Refusal| {
            self.log.line(format_args!("{address} is refused: {refusal}"));
        };
        // A proxy's connections belong to many addresses, which only their requests tell.
        let counted = (!self.http.is_proxy(peer)).then_some(peer);
        let Ok(_permit) = self.connections.take(counted).inspect_err(|why| refuse(peer, why))
        else {
            return;
        };
        // Without this, a tick would wait until the one before it is acknowledged.
        let _ = stream.set_nodelay(true);
        let upgrade = tokio::select! {
            biased;
            _ = ending.changed() => return,
            upgrade = self.http.serve(stream, peer) => upgrade,
        };
        match upgrade {
            Ok(Some((stream, visit))) => {
                let guest = self.rooms.enter(&visit.room, visit.address);
                let guest = guest.inspect_err(|why| refuse(visit.address, why));
                socket::serve(stream, guest, &self.limits).await;
            }
            Ok(None) => {}
            Err(cause) => self.log.line(format_args!("{peer} is dropped: {cause}")),
        }
    }
}
