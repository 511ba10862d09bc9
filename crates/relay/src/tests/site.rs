//! Requests that are not for a room.

use std::fs;

use tempfile::TempDir;

use super::*;

/// A relay that serves `site/` of a folder, beside which lies a secret.
fn site(change: impl FnOnce(&mut Limits)) -> (Rig, TempDir) {
    let folder = tempfile::tempdir().unwrap();
    for name in ["secret", "site/index.html", "site/pong/main.js", "site/.git/secret"] {
        let path = folder.path().join(name);
        fs::create_dir_all(path.parent().unwrap()).unwrap();
        fs::write(path, name).unwrap();
    }
    let mut relay = relay().site(folder.path().join("site")).unwrap();
    change(&mut relay.settings.limits);
    (Rig::new(relay), folder)
}

#[test]
fn a_path_is_a_file_to_a_browser_and_a_room_to_a_websocket() {
    let (rig, _folder) = site(|_| {});
    for (path, kind, file) in
        [("/?seed=1", "text/html", "index.html"), ("/pong/main.js", "text/javascript", "main.js")]
    {
        let answer = rig.get(path);
        assert!(answer.starts_with("HTTP/1.1 200") && answer.ends_with(file), "{answer}");
        assert!(answer.contains(kind) && answer.contains("cache-control: no-cache"), "{answer}");
    }
    assert!(rig.request("HEAD / HTTP/1.1\r\n\r\n").contains("\r\njostle-relay: 1\r\n"));
    assert!(rig.peer("index.html").seated().is_ok());
}

#[test]
fn nothing_hidden_or_outside_the_site_is_served() {
    let (rig, folder) = site(|_| {});
    let absolute = format!("/{}", folder.path().join("secret").display());
    let outside = ["/../secret", "/%2e%2e/secret", "/pong/..%2f..%2fsecret", &absolute];
    for path in outside.into_iter().chain(["/.git/secret", "/%2egit/secret", "/none", "/a%00"]) {
        assert!(rig.get(path).starts_with("HTTP/1.1 404"), "{path}");
    }
    assert!(Rig::new(relay()).get("/Cargo.toml").starts_with("HTTP/1.1 404"));
}

#[test]
fn a_request_that_is_slow_or_never_comes_is_dropped() {
    let (rig, _folder) = site(|limits| limits.request = SHORT);
    for start in ["", "GET / HTTP/1.1\r\nHost: "] {
        assert_eq!(rig.request(start), "");
        rig.expect_log("127.0.0.1 is dropped: it sent no request in time");
    }
}

#[test]
fn a_request_that_is_too_long_or_not_http_is_dropped() {
    let (rig, _folder) = site(|_| {});
    rig.request(&format!("GET / HTTP/1.1\r\nCookie: {}\r\n\r\n", "a".repeat(16 << 10)));
    rig.expect_log("its request is too long");
    rig.request("\x16\x03\x01 is how TLS starts");
    rig.expect_log("it does not speak plain HTTP");
    assert!(rig.get("/").starts_with("HTTP/1.1 200"));
}

#[test]
fn a_download_has_a_limit_of_time_and_a_match_does_not() {
    let (rig, folder) = site(|limits| limits.download = 10 * SHORT);
    let mut player = rig.peer("room").seated().unwrap();
    fs::File::create(folder.path().join("site/large")).unwrap().set_len(16 << 20).unwrap();
    let mut deaf = rig.connect();
    deaf.write_all(b"GET /large HTTP/1.1\r\n\r\n").unwrap();
    rig.expect_log("its download took too long");
    assert!((1..16 << 20).contains(&read_to_end(deaf).len()));
    player.press(1);
}
