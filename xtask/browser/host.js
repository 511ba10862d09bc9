// A plain web host on loopback, which serves the target folder, and what all the tests share.

import { execFileSync } from "node:child_process";
import { once } from "node:events";
import { existsSync, mkdirSync, readdirSync, readFileSync } from "node:fs";
import { createServer } from "node:http";
import { extname, join, resolve } from "node:path";
import { fileURLToPath } from "node:url";

export const ROOT = fileURLToPath(new URL("../..", import.meta.url));
export const TARGET = resolve(ROOT, process.env.CARGO_TARGET_DIR ?? "target");
/** Screenshots and downloads are left here, to be looked at. */
export const OUTPUT = join(TARGET, "browser");
mkdirSync(OUTPUT, { recursive: true });

/** The folder of a game that reports whatever reaches it. */
export const PROBE = "web-probe/";
/** The folder of a game with stereo sound, an icon, and keys for the full screen and the cursor. */
export const OPTIONS = "web-options/";
/** The folder of a game that saves its whole state to slots. */
export const SLOTS = "web-slots/";
/** The folder of a game with a text field, a screen that rebinds, four players and a second stick. */
export const CONTROLS = "web-controls/";
export const GAMES = readdirSync(join(TARGET, "web"), { withFileTypes: true })
  .filter((entry) => entry.isDirectory())
  .map((entry) => entry.name);

export const COMMAND = join(TARGET, "debug/jostle");

/**
 * Runs the `jostle` command, and gives the JSON that it prints.
 * @param {string[]} args
 */
export const jostle = (...args) => JSON.parse(execFileSync(COMMAND, args, { encoding: "utf8" }));

/**
 * A test's own answers, by path.
 * @type {Map<string, (response: import("node:http").ServerResponse) => void>}
 */
export const answers = new Map();

/** @type {Record<string, string>} */
const TYPES = { ".html": "text/html", ".css": "text/css", ".js": "text/javascript" };

const server = createServer((request, response) => {
  const path = new URL(request.url ?? "", "http://127.0.0.1").pathname.replace(/\/$/, "/index.html");
  const [answer, file] = [answers.get(path), join(TARGET, path)];
  response.setHeader("Content-Type", TYPES[extname(path)] ?? "application/octet-stream");
  if (answer) answer(response);
  else if (existsSync(file)) response.end(readFileSync(file));
  else response.writeHead(404).end();
});
// A browser's idle connections must not keep the tests from ending.
server.on("connection", (socket) => socket.unref());
await once(server.listen(0, "127.0.0.1").unref(), "listening");
const { port } = /** @type {import("node:net").AddressInfo} */ (server.address());
export const ORIGIN = `http://127.0.0.1:${port}`;

/**
 * The address of a long page on another site, with a game in a frame at its top.
 * @param {string} path the game's, below the target folder
 * @param {number} width
 * @param {number} height
 */
export function framed(path, width, height) {
  const frame = `<iframe src="${ORIGIN}/${path}" width="${width}" height="${height}" style="border: 0"></iframe>`;
  const html = `<!doctype html><link rel="icon" href="data:,"><body style="margin: 0; width: 300vw; height: 300vh">`;
  answers.set("/framed.html", (response) => response.end(`${html}${frame}<input>`));
  return `http://localhost:${port}/framed.html`;
}
