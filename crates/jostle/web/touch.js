// The touch pad. A finger presses whatever it is over now, so a thumb can slide.

import { BUTTONS, bit } from "./game.js";

/** The middle of the cross that presses nothing, as a share of its width. */
const DEAD_ZONE = 0.08;
/** A button answers this far outside its edge, in CSS pixels. */
const MARGIN = 14;
/** The slope of 22.5°, half way between a straight and a diagonal. */
const DIAGONAL = Math.SQRT2 - 1;

export class TouchPad {
  #cross;
  /** @type {HTMLElement[]} */
  #buttons = Array.from(document.querySelectorAll("[data-button]"));
  /** @type {HTMLElement[]} */
  #ways = Array.from(document.querySelectorAll("[data-way]"));
  /**
   * A finger that lands on the cross steers until it lifts, however far it strays.
   * @type {Map<number, {steers: boolean, held: number}>}
   */
  #fingers = new Map();

  /**
   * @param {HTMLElement} cross
   * @param {HTMLElement} face
   * @param {number} shown the bits of the buttons that the game uses
   * @param {import("./game.js").Labels} labels
   */
  constructor(cross, face, shown, labels) {
    this.#cross = cross;
    const words = new Map(labels.map(([button, label]) => [BUTTONS[button], label]));
    for (const button of this.#buttons) {
      button.hidden = !(shown & bit(button.dataset.button));
      button.textContent = words.get(button.dataset.button ?? "") ?? button.textContent;
    }
    if (shown & (bit("x") | bit("y"))) face.className = "four";
    else if (!(shown & bit("a") && shown & bit("b"))) face.className = "one";
  }

  /** The bits of the buttons that are down. */
  get held() {
    return [...this.#fingers.values()].reduce((held, finger) => held | finger.held, 0);
  }

  /**
   * Follows a finger, and says whether it is one of the pad's.
   * @param {PointerEvent} event
   */
  follow(event) {
    if (event.type === "pointerdown" && event.target instanceof Element && event.target.closest(".side")) {
      this.#fingers.set(event.pointerId, { steers: distance(this.#cross, event) <= 2 * MARGIN, held: 0 });
    }
    const finger = this.#fingers.get(event.pointerId);
    if (!finger) return false;
    finger.held = finger.steers ? this.#direction(event) : this.#button(event);
    if (event.type === "pointerup" || event.type === "pointercancel") this.#fingers.delete(event.pointerId);
    this.#light();
    return true;
  }

  release() {
    this.#fingers.clear();
    this.#light();
  }

  /** @param {PointerEvent} event */
  #direction({ clientX, clientY }) {
    const { left, top, width, height } = this.#cross.getBoundingClientRect();
    const [x, y] = [(clientX - left) / width - 0.5, (clientY - top) / height - 0.5];
    if (Math.hypot(x, y) < DEAD_ZONE) return 0;
    const across = Math.abs(x) > Math.abs(y) * DIAGONAL ? bit(x < 0 ? "left" : "right") : 0;
    const along = Math.abs(y) > Math.abs(x) * DIAGONAL ? bit(y < 0 ? "up" : "down") : 0;
    return across | along;
  }

  /** @param {PointerEvent} event */
  #button(event) {
    const near = this.#buttons.filter((button) => !button.hidden && distance(button, event) <= MARGIN);
    const [nearest] = near.sort((one, other) => distance(one, event) - distance(other, event));
    return nearest ? bit(nearest.dataset.button) : 0;
  }

  #light() {
    const { held } = this;
    for (const { classList, dataset } of [...this.#buttons, ...this.#ways]) {
      classList.toggle("held", Boolean(held & bit(dataset.button ?? dataset.way)));
    }
  }
}

/**
 * How far an event lies outside an element's box.
 * @param {HTMLElement} element
 * @param {PointerEvent} event
 */
function distance(element, { clientX: x, clientY: y }) {
  const { left, right, top, bottom } = element.getBoundingClientRect();
  return Math.hypot(Math.max(left - x, 0, x - right), Math.max(top - y, 0, y - bottom));
}
