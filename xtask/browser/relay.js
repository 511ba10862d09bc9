// A real `jostle relay` on loopback, which serves the target folder, and players on the desktop.

import { spawn } from "node:child_process";
import { once } from "node:events";
import { createInterface } from "node:readline";
import { after } from "node:test";
import { COMMAND, TARGET } from "./host.js";

/**
 * They outlast their tests, since a page whose relay ends first would log that as an error.
 * @type {import("node:child_process").ChildProcess[]}
 */
const children = [];
after(() => children.map((child) => child.kill("SIGKILL")));

/**
 * Starts the `jostle` command.
 * @param {string[]} args
 */
export function run(...args) {
  const child = spawn(COMMAND, args, { stdio: ["ignore", "pipe", "pipe"] });
  const running = { child, ended: once(child, "close"), stderr: "" };
  child.stderr.on("data", (text) => {
    running.stderr += text;
  });
  children.push(child);
  return running;
}

/** @param {string[]} flags */
export async function startRelay(...flags) {
  const relay = run("relay", "--port=0", "--site", TARGET, ...flags);
  const [site] = await once(createInterface(relay.child.stdout), "line");
  const rooms = site.replace("http", "ws");
  /** @type {(page: string, name: string) => string} */
  const link = (page, name) => `${site}${page}?room=${rooms}${name}`;
  return Object.assign(relay, { site, rooms, link });
}
