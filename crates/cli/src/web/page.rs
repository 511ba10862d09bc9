//! The page's files, made to fit one game.

use std::fs;
use std::path::Path;

use super::{File, read, script};
use crate::failure::{Failure, Outcome};

/// The names of the files that only a game with online play needs begin with this.
const ONLINE: &str = "online";
/// It is no file of the site, but a part of `index.html`.
const DIALOG: &str = "online.html";

/// What a page is told of its game.
pub(super) struct Page<'a> {
    /// The page bears the name until the game has started and given its title.
    pub(super) name: &'a str,
    /// For the progress bar, since not every host says a file's size.
    pub(super) module_size: usize,
    pub(super) is_online: bool,
    pub(super) relay: Option<&'a str>,
}

impl Page<'_> {
    /// The files of the site, from those in the engine's `web` folder.
    pub(super) fn read(&self, folder: &Path) -> Outcome<Vec<File>> {
        let text = |name: &str| -> Outcome<String> {
            Ok(String::from_utf8_lossy(&read(&folder.join(name))?).into_owned())
        };
        let mut files = Vec::new();
        for entry in fs::read_dir(folder).map_err(|error| Failure::in_file(folder, error))? {
            let entry = entry.map_err(|error| Failure::in_file(folder, error))?;
            let name = entry.file_name().to_string_lossy().into_owned();
            let bytes = match name.as_str() {
                DIALOG => continue,
                _ if name.starts_with(ONLINE) && !self.is_online => continue,
                "index.html" => {
                    let dialog = if self.is_online { text(DIALOG)? } else { String::new() };
                    self.fill_in(&text(&name)?, &dialog).into_bytes()
                }
                _ if name.ends_with(".js") || name.ends_with(".css") => {
                    script::without_comments(&text(&name)?).into_bytes()
                }
                _ => read(&entry.path())?,
            };
            files.push((name, bytes));
        }
        Ok(files)
    }

    fn fill_in(&self, index: &str, dialog: &str) -> String {
        (index.replace("{online}", dialog))
            .replace("{size}", &self.module_size.to_string())
            .replace("{title}", &escape(self.name))
            .replace("{relay}", &escape(self.relay.unwrap_or_default()))
    }
}

/// Text that stays text in an element or an attribute, and has no place that is still to fill in.
fn escape(text: &str) -> String {
    text.replace('&', "&amp;").replace('<', "&lt;").replace('"', "&quot;").replace('{', "&#123;")
}

/// Reads `--relay`, as the address that a room's name is added to.
pub(super) fn parse_relay(text: &str) -> Result<String, &'static str> {
    let is_relay = |address: &http::Uri| {
        let host = address.host().unwrap_or_default();
        let host_and_port = address.port_u16().map_or(host.into(), |port| format!("{host}:{port}"));
        matches!(address.scheme_str(), Some("ws" | "wss"))
            && !host.is_empty()
            && address.authority().is_some_and(|it| it.as_str() == host_and_port)
    };
    if text.contains(['?', '#']) || !text.parse().is_ok_and(|address| is_relay(&address)) {
        return Err("write ws://HOST:PORT or wss://HOST:PORT, with or without the port or a path");
    }
    Ok(format!("{}/", text.trim_end_matches('/')))
}

#[cfg(test)]
mod tests {
    use super::*;

    fn site(is_online: bool, relay: Option<&str>) -> (Vec<String>, String) {
        let folder = Path::new(concat!(env!("CARGO_MANIFEST_DIR"), "/../jostle/web"));
        let files = Page { name: "a", module_size: 1, is_online, relay }.read(folder).unwrap();
        let (_, index) = files.iter().find(|(name, _)| name == "index.html").unwrap();
        let index = String::from_utf8(index.clone()).unwrap();
        assert!(!index.contains('{'), "{index}");
        (files.into_iter().map(|(name, _)| name).collect(), index)
    }

    #[test]
    fn only_a_game_with_online_play_gets_its_files() {
        let (names, index) = site(false, None);
        assert!(names.contains(&"page.js".into()) && !names.concat().contains(ONLINE), "{names:?}");
        assert!(!index.contains(ONLINE), "{index}");

        let (names, index) = site(true, None);
        assert!(names.contains(&"online.js".into()) && !names.contains(&DIALOG.into()));
        assert_eq!(index.matches(r#"data-relay="""#).count(), 1, "{index}");
    }

    #[test]
    fn a_relays_address_stays_text_in_the_page() {
        let (_, index) = site(true, Some(r#"ws://a/"><b>&amp;{title}/"#));
        assert!(index.contains(r#"data-relay="ws://a/&quot;>&lt;b>&amp;amp;&#123;title}/""#));
    }

    #[test]
    fn a_relay_is_a_websocket_address_that_a_name_can_follow() {
        for (text, relay) in [
            ("ws://127.0.0.1:9", "ws://127.0.0.1:9/"),
            ("ws://[::1]:9/", "ws://[::1]:9/"),
            ("wss://example.org/rooms", "wss://example.org/rooms/"),
        ] {
            assert_eq!(parse_relay(text).as_deref(), Ok(relay));
        }
        let others = ["", "a:9", "https://a", "javascript:a", "ws://", "ws://:9", "ws://a b"];
        let nearly = ["ws://a:b", "ws://a:99999", "ws://me@a", "ws://a/?b", "ws://a/#b"];
        for text in others.into_iter().chain(nearly) {
            assert!(parse_relay(text).is_err(), "{text}");
        }
    }
}
