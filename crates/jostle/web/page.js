// The page: it loads the game, passes on the browser's events, and runs a frame at each refresh.

import { Game } from "./game.js";
import { Gamepads } from "./gamepads.js";
import { unpack } from "./lzma.js";
import { Screen } from "./screen.js";
import { Sound } from "./sound.js";
import { TouchPad } from "./touch.js";

/** @param {string} id */
const element = (id) => /** @type {HTMLElement} */ (document.getElementById(id));

/** @param {string} url */
async function load(url) {
  try {
    const response = await fetch(url);
    if (!response.ok) throw new Error(`${response.status} ${response.statusText}`);
    return await Game.load(unpack(new Uint8Array(await response.arrayBuffer())));
  } catch (error) {
    throw new Error(`${url}: ${error instanceof Error ? error.message : error}`);
  }
}

/**
 * What the address asks for, as in `?level=2&seed=7&bot`.
 * @returns {import("./game.js").Start}
 */
function start() {
  const query = new URLSearchParams(location.search);
  /** @type {(name: string, bits: number) => bigint | undefined} */
  const number = (name, bits) => {
    const text = query.get(name);
    if (text === null) return undefined;
    if (/^\d+$/.test(text) && BigInt(text) >> BigInt(bits) === 0n) return BigInt(text);
    throw new Error(`in the address, ${name}=${text} is not a whole number below 2^${bits}`);
  };
  const seed = number("seed", 64) ?? BigInt(Math.floor(Math.random() * 1e6));
  return { seed, level: Number(number("level", 32) ?? 0), bot: query.has("bot") };
}

/**
 * @param {string} heading
 * @param {unknown} error
 */
function showFailure(heading, error) {
  element("heading").textContent = heading;
  element("detail").textContent = error instanceof Error ? error.message : String(error);
  element("message").classList.add("failed");
  element("message").hidden = false;
}

class Page {
  #game;
  #name;
  #screen;
  #sound;
  #pad;
  #gamepads = new Gamepads();
  /** Aborted by a crash, after which the game can give its replay and nothing else. */
  #alive = new AbortController();
  #frameRequested = false;
  /** @type {Set<string>} */
  #usedKeys = new Set();

  /** @param {Game} game */
  constructor(game) {
    const { name, title, size, buttons } = game.start(start());
    document.title = title;
    document.body.classList.toggle("touch", matchMedia("(pointer: coarse)").matches);
    element("message").hidden = true;
    element("tools").hidden = false;
    element("screen").setAttribute("aria-label", title);

    this.#game = game;
    this.#name = name;
    this.#sound = new Sound(game);
    this.#pad = new TouchPad(element("cross"), element("face"), buttons);
    this.#screen = new Screen(/** @type {HTMLCanvasElement} */ (element("screen")), element("stage"), size);
    game.onframe = (frame) => this.#screen.show(frame);

    this.#listenToDevices();
    this.#listenToTools();
    this.#wake();
  }

  #listenToDevices() {
    this.#on(window, ["keydown", "keyup"], (event) => this.#key(/** @type {KeyboardEvent} */ (event)));
    const pointerEvents = ["pointerdown", "pointermove", "pointerup", "pointercancel"];
    this.#on(window, pointerEvents, (event) => this.#pointer(/** @type {PointerEvent} */ (event)));
    this.#on(window, ["keydown", "pointerdown", "touchend"], () => this.#sound.unlock());

    this.#on(window, ["focus"], () => this.#focus(true));
    this.#on(window, ["blur", "pagehide"], () => this.#focus(false));
    this.#on(document, ["visibilitychange"], () => this.#focus(!document.hidden));

    // `touch-action` is not enough for iOS, which would still zoom and select.
    this.#on(window, ["contextmenu", "touchstart", "touchmove", "gesturestart"], (event) => {
      if (!(event.target instanceof HTMLButtonElement) && event.cancelable) event.preventDefault();
    });
  }

  #listenToTools() {
    const [mute, fullScreen] = [element("mute"), element("full-screen")];
    this.#on(mute, ["click"], () => mute.setAttribute("aria-pressed", String(this.#game.toggleMute())));
    fullScreen.hidden = !document.fullscreenEnabled;
    this.#on(fullScreen, ["click"], () => {
      const change = document.fullscreenElement ? document.exitFullscreen() : document.documentElement.requestFullscreen();
      change.catch(() => {});
    });
    for (const id of ["replay", "crash-replay"]) element(id).addEventListener("click", () => this.#saveReplay());
    // A clicked tool must not keep the keys.
    this.#on(element("tools"), ["mousedown"], (event) => event.preventDefault());
  }

  /**
   * @param {EventTarget} target
   * @param {string[]} types
   * @param {(event: Event) => void} listener
   */
  #on(target, types, listener) {
    /** @param {Event} event */
    const guarded = (event) => {
      this.#guard(() => listener(event));
      this.#wake();
    };
    for (const type of types) target.addEventListener(type, guarded, { passive: false, signal: this.#alive.signal });
  }

  /** @param {() => void} action */
  #guard(action) {
    if (this.#alive.signal.aborted) return;
    try {
      action();
    } catch (error) {
      this.#alive.abort();
      showFailure("The game has crashed", error);
      element("crash-replay").hidden = false;
    }
  }

  #wake() {
    if (this.#frameRequested) return;
    this.#frameRequested = true;
    requestAnimationFrame((time) => this.#guard(() => this.#frame(time)));
  }

  /** @param {number} time */
  #frame(time) {
    this.#frameRequested = false;
    this.#gamepads.poll(this.#game);
    const state = this.#game.frame(time);
    this.#sound.feed();
    if (state === "over") this.#game.start(start());
    if (state !== "idle") this.#wake();
  }

  /** @param {KeyboardEvent} event */
  #key(event) {
    const down = event.type === "keydown";
    // The browser's shortcuts stay its own. The modifiers themselves can be a game's keys.
    if (down && (event.ctrlKey || event.metaKey || event.altKey) && !/^(Control|Alt)/.test(event.code)) return;
    // A repeat is no new press, but the browser must be kept from it just as from the first.
    if (event.repeat) {
      if (this.#usedKeys.has(event.code)) event.preventDefault();
      return;
    }
    const outcome = this.#game.key(event.code, down);
    if (outcome === "unused") return;
    this.#usedKeys.add(event.code);
    event.preventDefault();
    if (outcome === "save replay") this.#saveReplay();
  }

  /** @param {PointerEvent} event */
  #pointer(event) {
    if (event.type === "pointerdown") {
      // In a frame of another page, the keys come here only once it has the focus.
      window.focus();
      this.#focus(true);
      if (event.pointerType === "touch") document.body.classList.add("touch");
    }
    if (this.#pad.follow(event)) this.#game.touch(this.#pad.held);
    else if (!(event.target instanceof HTMLButtonElement)) this.#game.pointer(this.#screen.locate(event), event.buttons);
  }

  /** @param {boolean} focused */
  #focus(focused) {
    if (!focused) this.#pad.release();
    this.#game.focus(focused);
  }

  #saveReplay() {
    const link = document.createElement("a");
    link.href = URL.createObjectURL(new Blob([this.#game.replay()], { type: "application/octet-stream" }));
    link.download = `${this.#name}.replay`;
    link.click();
    setTimeout(() => URL.revokeObjectURL(link.href), 60_000);
  }
}

try {
  const game = await load("game.wasm.lzma");
  new Page(game);
  // For the browser's console, and for tests.
  const jostle = { report: () => game.report(), replay: () => game.replay() };
  Object.assign(window, { jostle });
} catch (error) {
  showFailure("The game could not start", error);
}
