// The keyboard, shared between the game, the page's buttons and the browser.

import { isOnButton } from "./element.js";

const SCROLL_KEYS = /^(Arrow|Page|Home|End|Space)/;
/** The keys that work a button which has the focus, or move on from it. */
const BUTTON_KEYS = /^(Tab|Shift|Enter|NumpadEnter|Space)/;

/**
 * A frame hands the keys that it has no use for to the page around it, which would scroll.
 * @param {KeyboardEvent} event
 */
export function preventScrolling(event) {
  const hasOwnUse = event.target instanceof HTMLInputElement || (event.code === "Space" && isOnButton(event));
  const isShortcut = event.metaKey || (event.altKey && /Left|Right|Home/.test(event.code));
  if (SCROLL_KEYS.test(event.code) && !hasOwnUse && !isShortcut) event.preventDefault();
}

export class Keyboard {
  #game;
  /**
   * The keys that are down, and what the game made of each.
   * @type {Map<string, import("./game.js").KeyUse>}
   */
  #held = new Map();

  /** @param {import("./game.js").Game} game */
  constructor(game) {
    this.#game = game;
  }

  /**
   * Passes a press on to the game, unless it is another's, and says what the game made of it.
   * @param {KeyboardEvent} event
   * @returns {import("./game.js").KeyUse}
   */
  press(event) {
    if (this.#isShortcut(event) || this.#isForButtons(event)) return "unused";
    // A repeat is no new press, but the browser must be kept from it just as from the first.
    if (event.repeat) {
      if (this.#isUsing(event.code)) event.preventDefault();
      return "unused";
    }
    const use = this.#game.key(event.code, true);
    this.#held.set(event.code, use);
    if (use === "unused") return use;
    event.preventDefault();
    // Any other key of the game's takes the focus back from a button.
    if (document.activeElement instanceof HTMLElement && isOnButton(event)) document.activeElement.blur();
    return use;
  }

  /** @param {KeyboardEvent} event */
  release(event) {
    if (this.#isUsing(event.code)) event.preventDefault();
    // While Cmd is down, macOS does not report the keys that come up.
    if (event.key === "Meta" || event.code.startsWith("Meta")) this.releaseAll();
    this.#held.delete(event.code);
    this.#game.key(event.code, false);
  }

  releaseAll() {
    for (const code of this.#held.keys()) this.#game.key(code, false);
    this.#held.clear();
  }

  /** @param {string} code */
  #isUsing(code) {
    return (this.#held.get(code) ?? "unused") !== "unused";
  }

  /**
   * A key with a modifier is the browser's, unless the game has bound that modifier.
   * @param {KeyboardEvent} event
   */
  #isShortcut({ code, ctrlKey, altKey, metaKey }) {
    if (/^(Control|Alt)/.test(code)) return metaKey;
    /** @param {string} modifier */
    const isBound = (modifier) => this.#isUsing(`${modifier}Left`) || this.#isUsing(`${modifier}Right`);
    return metaKey || (ctrlKey && !isBound("Control")) || (altKey && !isBound("Alt"));
  }

  /**
   * Tab is a game's key only during play or a wait for any key, and Shift+Tab never is, so the keyboard can always leave.
   * @param {KeyboardEvent} event
   */
  #isForButtons(event) {
    if (isOnButton(event)) return BUTTON_KEYS.test(event.code);
    if (event.code !== "Tab") return false;
    const { text, press } = this.#game.listening();
    return event.shiftKey || text || (!press && this.#game.report().state !== "playing");
  }
}
