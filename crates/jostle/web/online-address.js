// The addresses of online play: a relay's, a room's, and the link that leads a page to a room.

import { readNumber } from "./address.js";

/** There are 32, so each is as likely as any other. None looks like another. */
const LETTERS = "abcdefghijkmnpqrstuvwxyz23456789";
/** So many letters hold 100 random bits. */
const NAME_LENGTH = 20;
/** A room starts with so many players, unless its link says otherwise. */
export const USUAL_PLAYERS = 2;

/** @typedef {{room: string, players: number | undefined, watches: boolean}} Arrival */

/** The parts of the page's address. A plus sign in a room's name is no space, as on the desktop. */
const readQuery = () => new URLSearchParams(location.search.replaceAll("+", "%2B"));

export const namesRoom = () => readQuery().has("room");

/**
 * What the page's address asks for, as in `?room=ws://HOST:PORT/NAME&players=3&watch`.
 * @returns {Arrival}
 */
export function readArrival() {
  const [query, players] = [readQuery(), readNumber("players", 8)];
  const room = readRoom(query.get("room") ?? "");
  return { room, players: players === undefined ? undefined : Number(players), watches: query.has("watch") };
}

/** @param {string} text */
function readRoom(text) {
  const noRoom = new Error(`in the address, room=${text} is no room: write ws://HOST:PORT/NAME, or wss://`);
  let url;
  try {
    url = new URL(text);
  } catch {
    throw noRoom;
  }
  if (!/^wss?:$/.test(url.protocol) || url.pathname === "/" || url.href.includes("#")) throw noRoom;
  if (url.protocol === "ws:" && location.protocol === "https:") {
    throw new Error(`a page from https: can only join a room at wss:, and not ${url}`);
  }
  return url.href;
}

/**
 * The page's address, with these parts changed, or where they are `undefined`, left out.
 * @param {Record<string, string | undefined>} changes
 */
function addressWith(changes) {
  const [url, query] = [new URL(location.href), readQuery()];
  for (const [name, value] of Object.entries(changes)) {
    if (value === undefined) query.delete(name);
    else query.set(name, value);
  }
  // A query may hold colons and slashes as they are, and a link is easier to read with them.
  url.search = String(query).replace(/%3A|%2F/g, decodeURIComponent);
  return url.href;
}

export const addressAlone = () => addressWith({ room: undefined, players: undefined, watch: undefined });

/** The link for a friend. It keeps what makes the match, since the friend may be the first to arrive. */
export const invitation = () => addressWith({ bot: undefined, debug: undefined, watch: undefined });

/**
 * The page's address in a new room, whose name nobody can guess.
 * @param {string} relay an address that ends in a slash
 * @param {number} players
 */
export function addressInNewRoom(relay, players) {
  const bytes = crypto.getRandomValues(new Uint8Array(NAME_LENGTH));
  const room = relay + Array.from(bytes, (byte) => LETTERS[byte % LETTERS.length]).join("");
  return addressWith({ room, players: players === USUAL_PLAYERS ? undefined : String(players), watch: undefined });
}

/** The page's own host as a relay, if it is one. Its rooms lie beside the page, so any proxy passes them on. */
export async function findOwnRelay() {
  const answer = await fetch(location.href, { method: "HEAD" }).catch(() => undefined);
  return answer?.headers.has("Jostle-Relay") ? new URL(".", location.href).href.replace("http", "ws") : undefined;
}
