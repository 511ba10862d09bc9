// The page: it loads the game, passes on the browser's events, and runs a frame at each refresh.

import { readAddress } from "./address.js";
import { download, unpack } from "./download.js";
import { element, isOnButton } from "./element.js";
import { FullScreen } from "./full-screen.js";
import { Game } from "./game.js";
import { Gamepads } from "./gamepads.js";
import { Keyboard, preventScrolling } from "./keyboard.js";
import { Screen } from "./screen.js";
import { Sound } from "./sound.js";
import { TouchPad } from "./touch.js";
import { Typing } from "./typing.js";

/** One notch of a wheel scrolls about so many pixels, lines or pages, by a `WheelEvent`'s `deltaMode`. */
const NOTCH = [100, 3, 1];

/** @param {string} url */
async function load(url) {
  // Only a game with online play has the dialog of a room, and the scripts for it.
  const game = element("room") ? new (await import("./online.js")).OnlineGame() : new Game();
  try {
    const file = await download(url, (bytes) => element("progress").setAttribute("value", String(bytes)));
    await game.load(await unpack(file));
    return game;
  } catch (error) {
    throw new Error(`${url}: ${error instanceof Error ? error.message : error}`);
  }
}

/**
 * @param {string} heading
 * @param {unknown} error
 */
function showFailure(heading, error) {
  element("heading").textContent = heading;
  element("detail").textContent = error instanceof Error ? error.message : String(error);
  element("message").className = "failed";
  element("message").hidden = false;
}

/** @param {ImageData} icon */
function showIcon(icon) {
  const canvas = Object.assign(document.createElement("canvas"), { width: icon.width, height: icon.height });
  canvas.getContext("2d")?.putImageData(icon, 0, 0);
  element("icon").setAttribute("href", canvas.toDataURL());
}

/** Whether the player is with the game. In a frame of another page, keys come only with the focus. */
const isInFront = () => !document.hidden && (window === top || document.hasFocus());

class Page {
  #game;
  #name;
  #screen;
  #sound;
  #fullScreen;
  #keyboard;
  #pad;
  #typing;
  #gamepads = new Gamepads();
  /** Aborted by a crash, after which the game can give its replay and nothing else. */
  #alive = new AbortController();
  #frameRequested = false;
  #focused = true;
  /** Whether the last press of the pointer was meant for the game. */
  #pressIsForGame = false;
  /**
   * The tick at which the game was asked to pause, until it has had a tick to do so.
   * @type {number | undefined}
   */
  #pauseAskedAt;

  /** @param {Game} game */
  constructor(game) {
    game.onicon = showIcon;
    const about = game.start(readAddress());
    const { name, title, size } = about;
    document.title = title;
    element("message").hidden = true;
    element("tools").hidden = false;
    element("screen").setAttribute("aria-label", title);

    this.#game = game;
    this.#name = name;
    this.#sound = new Sound(game);
    this.#fullScreen = new FullScreen(game);
    this.#keyboard = new Keyboard(game);
    this.#pad = new TouchPad(element("cross"), element("face"), element("stick"), about);
    if (matchMedia("(pointer: coarse)").matches) this.#useTouch();
    this.#screen = new Screen(/** @type {HTMLCanvasElement} */ (element("screen")), element("stage"), size);
    this.#typing = new Typing(game, /** @type {HTMLInputElement} */ (element("typing")), this.#screen);
    game.onframe = (frame) => this.#screen.show(frame);

    this.#listenToDevices();
    this.#listenToTools();
    if (window !== top) window.focus();
    this.#focus(isInFront());
    this.#wake();
  }

  #listenToDevices() {
    this.#on(window, ["keydown"], (event) => this.#press(/** @type {KeyboardEvent} */ (event)));
    this.#on(window, ["keyup"], (event) => this.#keyboard.release(/** @type {KeyboardEvent} */ (event)));
    const pointerEvents = ["pointerdown", "pointermove", "pointerup", "pointercancel"];
    this.#on(window, pointerEvents, (event) => this.#pointer(/** @type {PointerEvent} */ (event)));
    this.#on(window, ["keydown", "pointerdown", "touchend"], () => this.#sound.unlock());
    this.#on(window, ["wheel"], (event) => this.#wheel(/** @type {WheelEvent} */ (event)));

    this.#on(element("typing"), ["input", "compositionend"], (event) => {
      this.#typing.read(event instanceof InputEvent && event.isComposing);
    });
    this.#on(element("stage"), ["touchend"], () => this.#typing.showKeyboard());
    // A click on the picture must not take the focus from the text.
    this.#on(element("stage"), ["mousedown"], (event) => this.#typing.isOpen && event.preventDefault());

    this.#on(window, ["focus"], () => this.#focus(true));
    this.#on(window, ["blur", "pagehide"], () => this.#focus(false));
    this.#on(document, ["visibilitychange"], () => this.#focus(isInFront()));

    // `touch-action` is not enough for iOS, which would still zoom and select.
    this.#on(window, ["contextmenu", "touchstart", "touchmove", "gesturestart"], (event) => {
      if (!isOnButton(event) && event.cancelable) event.preventDefault();
    });
  }

  #listenToTools() {
    this.#on(element("mute"), ["click"], () => this.#game.toggleMute());
    element("full-screen").hidden = !document.fullscreenEnabled;
    this.#on(element("full-screen"), ["click"], () => this.#fullScreen.toggle());
    // The Esc that leaves the full screen never reaches the page as a key.
    this.#on(document, ["fullscreenchange"], () => this.#fullScreen.noteChange() && this.#pause());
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
      showFailure(this.#game.failureHeading ?? "The game has crashed", error);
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
    if (this.#gamepads.poll(this.#game)) this.#sound.unlock();
    const state = this.#game.frame(time);
    this.#sound.feed();
    this.#showMute();
    this.#fullScreen.follow();
    this.#typing.follow();
    element("stage").classList.toggle("no-cursor", !this.#game.showsCursor());
    this.#finishPause();
    if (state === "over") this.#game.start(readAddress());
    if (state !== "idle") this.#wake();
  }

  /** The switch is the engine's, and a key or a game's menu may have moved it. */
  #showMute() {
    const [button, muted] = [element("mute"), String(this.#game.isMuted())];
    if (button.getAttribute("aria-pressed") !== muted) button.setAttribute("aria-pressed", muted);
  }

  /** @param {KeyboardEvent} event */
  #press(event) {
    const wasFocused = this.#focused;
    const isTyped = !isOnButton(event) && this.#typing.press(event);
    const use = isTyped ? "used" : this.#keyboard.press(event);
    if (use === "unused") return;
    this.#focus(true);
    if (use === "pause" && wasFocused) this.#pause();
    if (use === "save replay") this.#saveReplay();
  }

  /** @param {WheelEvent} event */
  #wheel(event) {
    // With Ctrl, the wheel zooms the page.
    if (event.ctrlKey || !this.#focused || !this.#game.listening().wheel) return;
    event.preventDefault();
    // Systems differ in the size of a notch. A touchpad sends small parts of one, which add up.
    const notches = [event.deltaX, event.deltaY].map((delta) => delta / NOTCH[event.deltaMode]);
    const [right, down] = notches.map((turn) =>
      Math.abs(turn) < 0.5 ? turn : Math.sign(turn) * Math.round(Math.abs(turn)),
    );
    this.#game.wheel(right, down);
  }

  /** @param {PointerEvent} event */
  #pointer(event) {
    if (event.type === "pointerdown") {
      // The click that ends a pause must not choose from a menu as well.
      this.#pressIsForGame = this.#focused && !isOnButton(event);
      window.focus();
      this.#focus(true);
      if (event.pointerType === "touch") this.#useTouch();
    }
    if (this.#pad.follow(event)) this.#game.touch(this.#pad);
    // A menu chooses what the pointer comes up over, so a press that is taken away ends off the picture.
    else if (event.type === "pointercancel") this.#game.pointer([-1, -1], 0);
    else this.#game.pointer(this.#screen.locate(event), this.#pressIsForGame ? event.buttons : 0);
  }

  #useTouch() {
    document.body.classList.add("touch");
    this.#game.touch(this.#pad);
  }

  /** @param {boolean} focused */
  #focus(focused) {
    if (!focused) {
      this.#pad.release();
      this.#keyboard.releaseAll();
    }
    this.#focused = focused;
    this.#game.focus(focused);
    element("resume").hidden = focused;
  }

  /** Interrupts the game as a lost focus does, at which a game opens its pause menu. */
  #pause() {
    if (!this.#focused || this.#game.isOnline) return;
    this.#focus(false);
    this.#focus(true);
    this.#pauseAskedAt = this.#game.report().tick;
  }

  /** A game that has no pause of its own is stopped until the next key or click. */
  #finishPause() {
    if (this.#pauseAskedAt === undefined) return;
    const { tick, state } = this.#game.report();
    if (tick === this.#pauseAskedAt) return;
    this.#pauseAskedAt = undefined;
    if (state === "playing") this.#focus(false);
  }

  #saveReplay() {
    const link = document.createElement("a");
    link.href = URL.createObjectURL(new Blob([this.#game.replay()], { type: "application/octet-stream" }));
    link.download = `${this.#name}.replay`;
    link.click();
    setTimeout(() => URL.revokeObjectURL(link.href), 60_000);
  }
}

// This listener outlasts a crash, at which the player is likely to be holding keys.
addEventListener("keydown", preventScrolling);
try {
  const game = await load("game.bin");
  game.main();
  new Page(game);
  // For the browser's console, and for tests.
  const jostle = { report: () => game.report(), replay: () => game.replay() };
  Object.assign(window, { jostle });
} catch (error) {
  showFailure("The game could not start", error);
}
