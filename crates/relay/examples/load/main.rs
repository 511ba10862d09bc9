//! Fills a relay with rooms of four, and measures it. It needs Linux, and two cores:
//!
//! ```sh
//! cargo build --release -p jostle-relay --example load
//! taskset -c 1 target/release/examples/load [ROOMS [SECONDS]]
//! ```
//!
//! The relay is a process of its own on core 0. The players are real clients, over loopback.

mod player;
mod process;

use std::io::{self, BufRead, BufReader};
use std::net::{Ipv4Addr, SocketAddr};
use std::process::{Command, Stdio};
use std::time::Duration;
use std::{env, iter};

use futures_util::future::try_join_all;
use futures_util::{SinkExt, StreamExt};
use jostle_net::{Limits, Room, SEATS, SocketEvent, time_of};
use jostle_relay::Relay;
use tokio::net::TcpStream;
use tokio::time::{Instant, interval, sleep_until};
use tokio_tungstenite::client_async_with_config;
use tungstenite::protocol::WebSocketConfig;
use tungstenite::{ClientRequestBuilder, Message};

use self::player::Player;

type Result<T = ()> = std::result::Result<T, Box<dyn std::error::Error + Send + Sync>>;

/// The rooms open one after the other over this time. They are measured once it has passed twice.
const RAMP: Duration = Duration::from_secs(1);

fn main() -> Result {
    let args: Vec<String> = env::args().skip(1).collect();
    if args == ["relay"] {
        return be_the_relay();
    }
    let number = |index: usize, default| args.get(index).map_or(Ok(default), |arg| arg.parse());
    let (rooms, seconds) = (number(0, 200)?, number(1, 10)?);
    println!("a room after an hour: {:.1} MB more", room_hour()? as f64 / 1e6);
    let runtime = tokio::runtime::Builder::new_current_thread().enable_all().build()?;
    runtime.block_on(measure(rooms, Duration::from_secs(seconds.into())))
}

/// Runs a relay until standard input closes. It takes the players for a proxy, so that each room
/// can have an address of its own.
fn be_the_relay() -> Result {
    let relay = Relay::bind((Ipv4Addr::LOCALHOST, 0).into())?;
    println!("{}", relay.address());
    let _running = relay.proxy(Ipv4Addr::LOCALHOST.into()).rooms(usize::MAX).spawn();
    io::copy(&mut io::stdin(), &mut io::sink())?;
    Ok(())
}

async fn measure(rooms: u32, time: Duration) -> Result {
    let mut command = Command::new("taskset");
    command.args(["-c", "0"]).arg(env::current_exe()?).arg("relay");
    let mut relay = command.stdin(Stdio::piped()).stdout(Stdio::piped()).spawn()?;
    let output = BufReader::new(relay.stdout.take().ok_or("the relay has no output")?);
    let address: SocketAddr = output.lines().next().ok_or("the relay did not start")??.parse()?;
    let empty = process::memory(relay.id())?;

    let start = Instant::now();
    let (from, until) = (start + 2 * RAMP, start + 2 * RAMP + time);
    let seats = (0..rooms).flat_map(|room| (0..SEATS).map(move |seat| (room, seat)));
    let players = try_join_all(seats.map(|(room, seat)| {
        tokio::spawn(async move {
            sleep_until(start + RAMP * room / rooms).await;
            play(address, room, Player::new(room, seat), from, until).await
        })
    }));
    let cpu = || Result::Ok([process::cpu(relay.id())?, process::cpu(std::process::id())?]);
    sleep_until(from).await;
    let (before, memory) = (cpu()?, process::memory(relay.id())?);
    sleep_until(until).await;
    let after = cpu()?;
    let mut lateness = players.await?.into_iter().collect::<Result<Vec<_>>>()?.concat();
    relay.wait()?;

    lateness.sort_unstable();
    let [relay, players] = [0, 1].map(|it| 100.0 * (after[it] - before[it]).div_duration_f64(time));
    let per_room = memory.saturating_sub(empty) / u64::from(rooms.max(1));
    println!("{rooms} rooms of four: {} ticks arrived in {time:?}", lateness.len());
    println!("CPU: the relay {relay:.0}% of a core, the players {players:.0}%");
    println!("memory: {:.1} MB, and {} kB for each new room", empty as f64 / 1e6, per_room / 1000);
    for (name, share) in [("median", 0.5), ("99%", 0.99), ("99.9%", 0.999), ("worst", 1.0)] {
        let late = lateness.get((share * lateness.len().saturating_sub(1) as f64) as usize);
        println!("lateness, {name}: {:.1?}", late.ok_or("no tick arrived")?);
    }
    Ok(())
}

/// Plays at 60 frames a second, and gives the lateness of each tick that arrived in the measured
/// time. That is how much later it came than the pace of the player's earliest tick would have it.
async fn play(
    relay: SocketAddr,
    room: u32,
    mut player: Player,
    from: Instant,
    until: Instant,
) -> Result<Vec<Duration>> {
    let stream = TcpStream::connect(relay).await?;
    stream.set_nodelay(true)?;
    let request = ClientRequestBuilder::new(format!("ws://{relay}/{room}").parse()?)
        .with_header("X-Forwarded-For", Ipv4Addr::from_bits(room).to_string());
    let config = WebSocketConfig::default().read_buffer_size(1 << 10);
    let (mut socket, _) = client_async_with_config(request, stream, Some(config)).await?;

    let (start, mut frames) = (Instant::now(), interval(time_of(1)));
    // For each tick, when the match would have begun if the tick was on time.
    let mut beginnings = Vec::new();
    while Instant::now() < until {
        tokio::select! {
            _ = frames.tick() => player.frame(start.elapsed()),
            message = socket.next() => {
                let (message, now) = (message.ok_or("the relay hung up")??, Instant::now());
                player.wire.to_client.push_back(SocketEvent::Message(message.into_data().into()));
                let ticks = player.receive(now - start).filter(|_| now >= from);
                beginnings.extend(ticks.map(|tick| now - time_of(tick)));
            }
        }
        player.check()?;
        for message in player.wire.to_room.drain(..) {
            socket.send(Message::binary(message)).await?;
        }
    }
    let earliest = *beginnings.iter().min().ok_or("a player got no tick")?;
    Ok(beginnings.into_iter().map(|beginning| beginning - earliest).collect())
}

/// Plays a room for an hour of made-up time, and gives the memory that comes free when it goes.
fn room_hour() -> Result<u64> {
    let mut room = Room::new(0, Limits::default());
    let mut join = |seat| (room.connect([seat as u8; 16], Duration::ZERO), Player::new(0, seat));
    let mut players: [_; SEATS] = std::array::from_fn(&mut join);
    for now in (1..=3600 * 60).map(time_of) {
        room.advance(now);
        for (id, player) in &mut players {
            let messages = iter::from_fn(|| room.poll(*id));
            player.wire.to_client.extend(messages.map(SocketEvent::Message));
            player.receive(now);
            player.frame(now);
            player.check()?;
            player.wire.to_room.drain(..).for_each(|message| room.receive(*id, &message, now));
        }
    }
    let with_room = process::memory(std::process::id())?;
    drop(room);
    Ok(with_room - process::memory(std::process::id())?)
}
