// Gamepads. The first to be used is the first player's, and so on for all four.

/** Where the engine's twelve buttons, the triggers and the sticks' buttons lie in the web's standard layout. */
const STANDARD = [12, 13, 14, 15, 0, 1, 2, 3, 4, 5, 8, 9, 6, 7, 10, 11];

export class Gamepads {
  /**
   * Each player's gamepad, by its index.
   * @type {(number | undefined)[]}
   */
  #seats = [undefined, undefined, undefined, undefined];
  /** The bits of the buttons that were down on any gamepad at the last frame. */
  #down = 0;

  /**
   * Call it at every frame. It says whether a button has gone down.
   * @param {import("./game.js").Game} game
   */
  poll(game) {
    const pads = connected();
    this.#seats = this.#seats.map((seat) => pads.find((pad) => pad.index === seat)?.index);
    for (const pad of pads) {
      const free = this.#seats.indexOf(undefined);
      const inUse = held(pad) !== 0 || pad.axes.slice(0, 2).some((tilt) => Math.abs(tilt) > 0.5);
      if (inUse && free >= 0 && !this.#seats.includes(pad.index)) this.#seats[free] = pad.index;
    }
    this.#seats.forEach((seat, player) => {
      const pad = pads.find((pad) => pad.index === seat);
      game.gamepad(player, pad ? held(pad) : 0, pad ? sticks(pad) : []);
    });
    const before = this.#down;
    this.#down = pads.reduce((bits, pad) => bits | held(pad), 0);
    return (this.#down & ~before) !== 0;
  }
}

/** @returns {Gamepad[]} */
function connected() {
  try {
    return navigator.getGamepads().filter((pad) => pad !== null);
  } catch {
    // An insecure page, or a frame that the host does not allow them.
    return [];
  }
}

/**
 * Outside the standard layout, the third axis is often a trigger, which rests at a full tilt.
 * @param {Gamepad} pad
 */
function sticks(pad) {
  return pad.axes.slice(0, pad.mapping === "standard" ? 4 : 2);
}

/** @param {Gamepad} pad */
function held(pad) {
  return STANDARD.reduce((bits, place, index) => bits | (Number(pad.buttons[place]?.pressed) << index), 0);
}
