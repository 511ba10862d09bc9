// The touch pad. A finger presses whatever it is over now, so a thumb can slide.

import { BUTTONS, bit } from "./game.js";

/** The middle of the cross or the stick that does nothing, as a share of its width. */
const DEAD_ZONE = 0.08;
/** The stick is tilted all the way this far from its middle, as a share of its width. */
const FULL_TILT = 0.35;
/** A button answers this far outside its edge, in CSS pixels. */
const MARGIN = 14;
/** The slope of 22.5°, half way between a straight and a diagonal. */
const DIAGONAL = Math.SQRT2 - 1;

export class TouchPad {
  #cross;
  #stick;
  /** @type {HTMLElement[]} */
  #buttons = Array.from(document.querySelectorAll("[data-button]"));
  /** @type {HTMLElement[]} */
  #ways = Array.from(document.querySelectorAll("[data-way]"));
  /**
   * A finger that lands on the cross or the stick stays with it until it lifts, however far it strays.
   * @type {Map<number, {on?: HTMLElement, held: number, aim?: [number, number]}>}
   */
  #fingers = new Map();

  /**
   * @param {HTMLElement} cross
   * @param {HTMLElement} face
   * @param {HTMLElement} stick
   * @param {import("./game.js").About} about
   */
  constructor(cross, face, stick, { buttons: shown, aims, labels }) {
    this.#cross = cross;
    this.#stick = stick;
    stick.hidden = !aims;
    stick.parentElement?.classList.toggle("aims", aims);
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

  /** @returns {[number, number]} the stick's tilt, with a length of at most 1 */
  get aim() {
    return [...this.#fingers.values()].find((finger) => finger.aim)?.aim ?? [0, 0];
  }

  /**
   * Follows a finger, and says whether it is one of the pad's.
   * @param {PointerEvent} event
   */
  follow(event) {
    if (event.type === "pointerdown" && event.target instanceof Element && event.target.closest(".side")) {
      // Buttons lie close to the stick, so it has no margin.
      const aims = !this.#stick.hidden && distance(this.#stick, event) === 0;
      const on = distance(this.#cross, event) <= 2 * MARGIN ? this.#cross : undefined;
      this.#fingers.set(event.pointerId, { on: aims ? this.#stick : on, held: 0 });
    }
    const finger = this.#fingers.get(event.pointerId);
    if (!finger) return false;
    if (finger.on === this.#stick) finger.aim = this.#tilt(event);
    else finger.held = finger.on ? this.#direction(event) : this.#button(event);
    if (event.type === "pointerup" || event.type === "pointercancel") this.#fingers.delete(event.pointerId);
    this.#light();
    return true;
  }

  release() {
    this.#fingers.clear();
    this.#light();
  }

  /** @param {PointerEvent} event */
  #direction(event) {
    const [x, y] = offset(this.#cross, event);
    const across = Math.abs(x) > Math.abs(y) * DIAGONAL ? bit(x < 0 ? "left" : "right") : 0;
    const along = Math.abs(y) > Math.abs(x) * DIAGONAL ? bit(y < 0 ? "up" : "down") : 0;
    return across | along;
  }

  /**
   * @param {PointerEvent} event
   * @returns {[number, number]}
   */
  #tilt(event) {
    const [x, y] = offset(this.#stick, event);
    const full = Math.max(FULL_TILT, Math.hypot(x, y));
    return [x / full, y / full];
  }

  /** @param {PointerEvent} event */
  #button(event) {
    const near = this.#buttons.filter((button) => !button.hidden && distance(button, event) <= MARGIN);
    const [nearest] = near.sort((one, other) => distance(one, event) - distance(other, event));
    return nearest ? bit(nearest.dataset.button) : 0;
  }

  #light() {
    const { held, aim } = this;
    for (const { classList, dataset } of [...this.#buttons, ...this.#ways]) {
      classList.toggle("held", Boolean(held & bit(dataset.button ?? dataset.way)));
    }
    this.#stick.classList.toggle("held", aim.some(Boolean));
    this.#stick.style.cssText = `--x: ${aim[0]}; --y: ${aim[1]}`;
  }
}

/**
 * Where an event lies from an element's middle, as a share of its size. It is zero in the dead zone.
 * @param {HTMLElement} element
 * @param {PointerEvent} event
 */
function offset(element, { clientX, clientY }) {
  const { left, top, width, height } = element.getBoundingClientRect();
  const [x, y] = [(clientX - left) / width - 0.5, (clientY - top) / height - 0.5];
  return Math.hypot(x, y) < DEAD_ZONE ? [0, 0] : [x, y];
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
