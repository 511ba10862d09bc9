//! Setting a relay up, running it, and ending it.

use std::net::{IpAddr, SocketAddr};
use std::path::PathBuf;
use std::thread::{self, JoinHandle};
use std::{fs, io};

use tokio::net::{TcpListener, TcpSocket};
use tokio::runtime::{self, Runtime};
use tokio::sync::oneshot;
use tokio::task::LocalSet;

use crate::limits::SEND_BUFFER;
use crate::log::Log;
use crate::server::{self, Settings};

/// How many connections may wait to be accepted.
const BACKLOG: u32 = 1024;

/// Why a relay cannot start.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum Error {
    /// The port is in use or not allowed, or the address is not this computer's.
    #[error("cannot listen on {0}: {1}")]
    Listen(SocketAddr, io::Error),
    /// The site is no folder that can be read.
    #[error("{}: cannot serve this folder: {}", .0.display(), .1)]
    Site(PathBuf, io::Error),
    /// The system does not let the relay hear that it should end.
    #[error("cannot listen for signals: {0}")]
    Signals(io::Error),
}

/// A relay that has its port. It answers once it is [run](Self::run) or [spawned](Self::spawn).
#[derive(Debug)]
#[must_use = "a relay does nothing until it is run or spawned"]
pub struct Relay {
    listener: TcpListener,
    address: SocketAddr,
    runtime: Runtime,
    pub(crate) settings: Settings,
}

impl Relay {
    /// Listens on an address. With port 0, the system picks a free one.
    pub fn bind(address: SocketAddr) -> Result<Self, Error> {
        let bind = || {
            let runtime = runtime::Builder::new_current_thread().enable_all().build()?;
            let listener = runtime.block_on(async { listen(address) })?;
            let address = listener.local_addr()?;
            Ok(Self { listener, address, runtime, settings: Settings::default() })
        };
        bind().map_err(|cause| Error::Listen(address, cause))
    }

    /// The address that it listens on.
    pub fn address(&self) -> SocketAddr {
        self.address
    }

    /// Serves the files in a folder too, except those whose names start with a dot.
    pub fn site(mut self, folder: impl Into<PathBuf>) -> Result<Self, Error> {
        let folder = folder.into();
        fs::read_dir(&folder).map_err(|cause| Error::Site(folder.clone(), cause))?;
        self.settings.site = Some(folder);
        Ok(self)
    }

    /// Trusts the proxy at this address to name each client, at the end of `X-Forwarded-For`.
    /// Otherwise all of its clients share the limits of one address. There may be several.
    pub fn proxy(mut self, address: IpAddr) -> Self {
        self.settings.proxies.push(address.to_canonical());
        self
    }

    /// Allows so many rooms at once. The default is 200.
    pub fn rooms(mut self, most: usize) -> Self {
        self.settings.limits.rooms.in_all = most;
        self
    }

    /// Gives each line of the log to `write`, on another thread. Without this, the relay is quiet.
    pub fn log(mut self, write: impl FnMut(&str) + Send + 'static) -> Self {
        self.settings.log = Log::new(write);
        self
    }

    /// Runs until Ctrl+C, SIGINT or SIGTERM, and then tells its clients that it ends.
    pub fn run(self) -> Result<(), Error> {
        self.run_until(signal()).map_err(Error::Signals)
    }

    /// Runs on a thread of its own, until the result is dropped.
    pub fn spawn(self) -> Running {
        let (keep_running, dropped) = oneshot::channel();
        let thread = thread::spawn(move || drop(self.run_until(dropped)));
        Running(Some((keep_running, thread)))
    }

    fn run_until<T>(self, end: impl Future<Output = T>) -> T {
        LocalSet::new().block_on(&self.runtime, server::serve(self.listener, self.settings, end))
    }
}

/// A relay on its thread. Dropping this tells its clients, waits up to two seconds for them to
/// hang up, and ends it.
#[derive(Debug)]
#[must_use = "the relay ends when this is dropped"]
pub struct Running(Option<(oneshot::Sender<()>, JoinHandle<()>)>);

impl Drop for Running {
    fn drop(&mut self) {
        if let Some((keep_running, thread)) = self.0.take() {
            drop(keep_running);
            // A panic on that thread has been reported already.
            let _ = thread.join();
        }
    }
}

fn listen(address: SocketAddr) -> io::Result<TcpListener> {
    let socket = if address.is_ipv4() { TcpSocket::new_v4() } else { TcpSocket::new_v6() }?;
    // A relay that restarts gets its port back at once. On Windows, this would let it steal one.
    socket.set_reuseaddr(cfg!(unix))?;
    // Each connection inherits this.
    socket.set_send_buffer_size(SEND_BUFFER)?;
    socket.bind(address)?;
    socket.listen(BACKLOG)
}

#[cfg(unix)]
async fn signal() -> io::Result<()> {
    use tokio::signal::unix::{SignalKind, signal};
    let mut terminate = signal(SignalKind::terminate())?;
    tokio::select! {
        _ = terminate.recv() => Ok(()),
        interrupt = tokio::signal::ctrl_c() => interrupt,
    }
}

#[cfg(not(unix))]
async fn signal() -> io::Result<()> {
    tokio::signal::ctrl_c().await
}
