// Three browser engines, each behind its own WebDriver server.

import { spawn } from "node:child_process";
import { once } from "node:events";
import { createServer } from "node:net";
import { setTimeout } from "node:timers/promises";

/** How long a browser may take over anything, in milliseconds. Only a failing test waits so long. */
const PATIENCE = 120_000;

/** Chromium refuses to start as root with its sandbox on. */
const SANDBOX = process.getuid?.() === 0 ? ["--no-sandbox"] : [];
const CHROMIUM_FLAGS = ["--headless", "--disable-gpu", "--disable-background-networking", "--disable-component-update"];

/** @type {Record<string, {driver: string[], capabilities: object}>} */
export const ENGINES = {
  chromium: {
    driver: ["chromedriver"],
    capabilities: { "goog:chromeOptions": { args: [...CHROMIUM_FLAGS, ...SANDBOX] } },
  },
  firefox: { driver: ["geckodriver"], capabilities: { "moz:firefoxOptions": { args: ["-headless"] } } },
  webkit: {
    driver: ["xvfb-run", "--auto-servernum", "--server-args=-screen 0 1280x900x24", "WebKitWebDriver"],
    capabilities: {},
  },
};

/**
 * Asks again and again until the answer is true, and gives it.
 * @template T
 * @param {string} what
 * @param {() => Promise<T>} ask
 */
export async function until(what, ask) {
  for (const end = Date.now() + PATIENCE; Date.now() < end; await setTimeout(30)) {
    const answer = await ask();
    if (answer) return answer;
  }
  throw new Error(`waited in vain for ${what}`);
}

async function freePort() {
  const server = createServer().listen(0, "127.0.0.1");
  await once(server, "listening");
  const { port } = /** @type {import("node:net").AddressInfo} */ (server.address());
  await once(server.close(), "close");
  return port;
}

export class Browser {
  #address = "";
  #stopDriver = () => {};
  version = "";

  /** @param {string} engine one of `ENGINES` */
  async start(engine) {
    const [{ driver, capabilities }, port] = [ENGINES[engine], await freePort()];
    // In a process group of its own, the driver can be ended with all that it started.
    const child = spawn(driver[0], [...driver.slice(1), `--port=${port}`], { stdio: "ignore", detached: true });
    await once(child, "spawn");
    this.#stopDriver = () => process.kill(-Number(child.pid));
    this.#address = `http://127.0.0.1:${port}`;
    await until(driver.join(" "), () => this.send("GET", "status").catch(() => false));
    const session = await this.send("POST", "session", { capabilities: { alwaysMatch: capabilities } });
    this.#address += `/session/${session.sessionId}`;
    this.version = session.capabilities.browserVersion;
    await this.send("POST", "window/rect", { width: 1200, height: 860 });
  }

  async stop() {
    await fetch(this.#address, { method: "DELETE" }).catch(() => {});
    this.#stopDriver();
  }

  /**
   * Sends one of WebDriver's commands, and gives its value.
   * @param {"GET" | "POST"} method
   * @param {string} command
   * @param {object} [body]
   * @returns {Promise<any>}
   */
  async send(method, command, body) {
    const headers = { "Content-Type": "application/json" };
    const response = await fetch(`${this.#address}/${command}`, { method, headers, body: JSON.stringify(body) });
    const { value } = await response.json();
    if (!response.ok) throw new Error(`${command}: ${value.error}: ${value.message}`);
    return value;
  }

  /** @param {string} url */
  open(url) {
    return this.send("POST", "url", { url });
  }

  /** @param {string} expression */
  evaluate(expression) {
    return this.send("POST", "execute/sync", { script: `return ${expression}`, args: [] });
  }

  /**
   * @param {"keyDown" | "keyUp"} type
   * @param {string} value a character, or WebDriver's code for another key
   */
  key(type, value) {
    return this.send("POST", "actions", { actions: [{ type: "key", id: "keys", actions: [{ type, value }] }] });
  }

  /**
   * @param {number} x
   * @param {number} y
   */
  click(x, y) {
    const move = { type: "pointerMove", x: Math.round(x), y: Math.round(y) };
    const actions = [move, { type: "pointerDown", button: 0 }, { type: "pointerUp", button: 0 }];
    return this.send("POST", "actions", { actions: [{ type: "pointer", id: "mouse", actions }] });
  }

  async screenshot() {
    return Buffer.from(await this.send("GET", "screenshot"), "base64");
  }
}
