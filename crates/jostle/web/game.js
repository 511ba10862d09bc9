// The game's WebAssembly module, behind plain methods. `src/shell/web` has the other side.

/** The buttons, in the order of their bits. */
export const BUTTONS = ["up", "down", "left", "right", "a", "b", "x", "y", "l", "r", "select", "start"];

/**
 * The bit of a button.
 * @param {string | undefined} name
 */
export const bit = (name) => 1 << BUTTONS.indexOf(name ?? "");

/** @typedef {[button: number, label: string][]} Labels */
/** @typedef {{name: string, title: string, size: [number, number], buttons: number, aims: boolean, labels: Labels}} About */
/** @typedef {{seed: bigint, level: number, bot: boolean, debug: boolean}} Start */
/** @typedef {"unused" | "used" | "save replay" | "pause"} KeyUse */

export class Game {
  /** @type {Record<string, (...args: (number | bigint)[]) => number>} */
  #exports = {};
  #memory = new WebAssembly.Memory({ initial: 0 });
  #reply = "";
  /** @type {string | undefined} */
  #failure;

  /** Whether it plays in a room, where nothing pauses it. */
  isOnline = false;
  /**
   * What the page calls a failure of this run, if that is not a crash.
   * @type {string | undefined}
   */
  failureHeading;
  /**
   * Is given each frame, whose pixels last only as long as the call.
   * @type {(frame: ImageData) => void}
   */
  onframe = () => {};
  /**
   * Is given the game's icon at the start, if it has one. Its pixels last only as long as the call.
   * @type {(icon: ImageData) => void}
   */
  onicon = () => {};

  /**
   * Call it once, before all else.
   * @param {ArrayBuffer} bytes
   */
  async load(bytes) {
    const compiled = await WebAssembly.compile(bytes);
    const imports = /** @type {WebAssembly.Imports} */ ({ jostle: this.imports() });
    // A dependency may ask for wasm-bindgen's glue and never call it, as `zip` does.
    for (const { module, name } of WebAssembly.Module.imports(compiled)) {
      imports[module] ??= {};
      imports[module][name] ??= () => {
        throw new Error(`the game called ${module}.${name}, which a jostle page does not have`);
      };
    }
    const instance = await WebAssembly.instantiate(compiled, imports);
    if (!("jostle_start" in instance.exports)) throw new Error("it is not a jostle game");
    this.#exports = /** @type {any} */ (instance.exports);
    this.#memory = /** @type {WebAssembly.Memory} */ (instance.exports.memory);
  }

  /** Runs the game's `main`, and throws its error or its panic. Call it once, before the first start. */
  main() {
    this.call("jostle_before_main");
    if (this.call("main", 0, 0) !== 0) this.call("jostle_main_failed");
  }

  /**
   * @param {Start} start
   * @returns {About}
   */
  start({ seed, level, bot, debug }) {
    return JSON.parse(this.ask("jostle_start", seed, level, Number(bot), Number(debug)));
  }

  /** @param {number} milliseconds */
  frame(milliseconds) {
    return /** @type {const} */ (["over", "running", "idle"])[this.call("jostle_frame", milliseconds)];
  }

  /**
   * @param {string} code
   * @param {boolean} down
   * @returns {KeyUse}
   */
  key(code, down) {
    this.send(code);
    return /** @type {const} */ (["unused", "used", "save replay", "pause"])[this.call("jostle_key", Number(down))];
  }

  toggleMute() {
    this.call("jostle_toggle_mute");
  }

  isMuted() {
    return this.call("jostle_is_muted") !== 0;
  }

  /** @param {boolean} on */
  setFullScreen(on) {
    this.call("jostle_set_full_screen", Number(on));
  }

  isFullScreen() {
    return this.call("jostle_is_full_screen") !== 0;
  }

  showsCursor() {
    return this.call("jostle_shows_cursor") !== 0;
  }

  /** @param {boolean} focused */
  focus(focused) {
    this.call("jostle_focus", Number(focused));
  }

  /**
   * Gives the touch pad's buttons and stick, and makes touch the device in use.
   * @param {{held: number, aim: [number, number]}} pad
   */
  touch({ held, aim }) {
    this.call("jostle_touch", held, ...aim);
  }

  /** What the game asked for in its last tick. */
  listening() {
    const bits = this.call("jostle_listening");
    return { text: (bits & 1) !== 0, press: (bits & 2) !== 0, wheel: (bits & 4) !== 0 };
  }

  /** Where text is being typed, if it is: the x, y, width and height in pixels of the frame. */
  textArea() {
    return this.listening().text ? [0, 1, 2, 3].map((part) => this.call("jostle_text_area", part)) : undefined;
  }

  /** @param {string} text finished text */
  type(text) {
    this.send(text);
    this.call("jostle_type", 0);
  }

  /** @param {string} text all that an input method is composing now */
  compose(text) {
    this.send(text);
    this.call("jostle_type", 1);
  }

  /** @param {string} code of a key that edits text */
  typeKey(code) {
    this.send(code);
    this.call("jostle_type", 2);
  }

  /**
   * @param {number} right in notches
   * @param {number} down
   */
  wheel(right, down) {
    this.call("jostle_wheel", right, down);
  }

  /**
   * @param {number} player
   * @param {number} buttons
   * @param {readonly number[]} axes
   */
  gamepad(player, buttons, axes) {
    this.call("jostle_gamepad", player, buttons, ...[0, 1, 2, 3].map((axis) => axes[axis] ?? 0));
  }

  /**
   * @param {[number, number]} at in pixels of the frame
   * @param {number} buttons
   */
  pointer(at, buttons) {
    this.call("jostle_pointer", ...at, buttons);
  }

  /** @param {number} rate */
  setSampleRate(rate) {
    this.call("jostle_sample_rate", rate);
  }

  /**
   * The next `count` pairs of a left and a right sample, which last only until the next call.
   * @param {number} count
   */
  samples(count) {
    const at = this.call("jostle_samples", count) >>> 0;
    return new Float32Array(this.#memory.buffer, at, 2 * count);
  }

  /** @returns {{tick: number, state: string}} what a headless run would print now */
  report() {
    return JSON.parse(this.ask("jostle_report"));
  }

  /** The text of this run's replay. It works after a crash too. */
  replay() {
    return this.ask("jostle_replay");
  }

  /**
   * @protected
   * @param {string} name
   * @param {(number | bigint)[]} args
   */
  call(name, ...args) {
    this.#failure = undefined;
    try {
      const result = this.#exports[name](...args);
      if (this.#failure === undefined) return result;
    } catch (trap) {
      // A panic gives its message and then traps, which says less.
      if (this.#failure === undefined) throw trap;
    }
    throw new Error(this.#failure);
  }

  /**
   * @protected
   * @param {string} name
   * @param {(number | bigint)[]} args
   */
  ask(name, ...args) {
    this.#reply = "";
    this.call(name, ...args);
    return this.#reply;
  }

  /**
   * Puts text or bytes into the game's inbox.
   * @protected
   * @param {string | Uint8Array} data
   */
  send(data) {
    const bytes = typeof data === "string" ? new TextEncoder().encode(data) : data;
    this.bytes(this.#exports.jostle_inbox(bytes.length), bytes.length).set(bytes);
  }

  /**
   * A part of the game's memory, which lasts only until the next call.
   * @protected
   * @param {number} at
   * @param {number} length
   */
  bytes(at, length) {
    return new Uint8Array(this.#memory.buffer, at >>> 0, length);
  }

  /**
   * @protected
   * @returns {Record<string, (...args: number[]) => unknown>}
   */
  imports() {
    /** @type {(at: number, length: number) => string} */
    const text = (at, length) => new TextDecoder().decode(this.bytes(at, length));
    /** @type {(at: number, width: number, height: number) => ImageData} */
    const image = (at, width, height) =>
      new ImageData(new Uint8ClampedArray(this.#memory.buffer, at >>> 0, width * height * 4), width, height);
    /** @type {(action: () => number) => number} */
    const unlessBlocked = (action) => {
      try {
        return action();
      } catch {
        return -1;
      }
    };
    return {
      now: () => performance.now(),
      present: (at, width, height) => this.onframe(image(at, width, height)),
      icon: (at, width, height) => this.onicon(image(at, width, height)),
      reply: (at, length) => {
        this.#reply = text(at, length);
      },
      warn: (at, length) => console.warn(text(at, length)),
      fail: (at, length) => {
        this.#failure = text(at, length);
      },
      load: (at, length) =>
        unlessBlocked(() => {
          const value = localStorage.getItem(text(at, length));
          if (value !== null) this.send(value);
          return Number(value !== null);
        }),
      store: (key, keyLength, value, valueLength) =>
        unlessBlocked(() => {
          localStorage.setItem(text(key, keyLength), text(value, valueLength));
          return 0;
        }),
      remove: (at, length) =>
        unlessBlocked(() => {
          localStorage.removeItem(text(at, length));
          return 0;
        }),
      list: (at, length) =>
        unlessBlocked(() => {
          const prefix = text(at, length);
          const own = Object.keys(localStorage).filter((key) => key.startsWith(prefix));
          this.send(own.map((key) => key.slice(prefix.length)).join("\n"));
          return 0;
        }),
    };
  }
}
