// A game with the feature `online`. `src/shell/web/online.rs` has the other side.
// Only such a game gets the files whose names begin with "online".

import { Game } from "./game.js";
import { namesRoom, readArrival } from "./online-address.js";
import { RoomDialog } from "./online-dialog.js";
import { Socket } from "./online-socket.js";

/** With no message for so many milliseconds, the game is called anyway, so that it can connect again. */
const QUIET = 300;

export class OnlineGame extends Game {
  #socket = new Socket(() => this.#keepSeat());
  #dialog = new RoomDialog((address) => this.#restart(address));
  /** The address of the room that the game is in. */
  #room = "";
  /** @type {ReturnType<typeof setTimeout> | undefined} */
  #timer;
  #mustRestart = false;
  /**
   * What has stopped the game. One that comes between frames is thrown by the next.
   * @type {unknown}
   */
  #error;

  main() {
    super.main();
    this.#dialog.offer(this.call("jostle_seats"));
  }

  /** @param {import("./game.js").Start} start */
  start(start) {
    [this.isOnline, this.#mustRestart] = [namesRoom(), false];
    this.#dialog.start(this.isOnline);
    this.#showMatch(false);
    if (!this.isOnline) return super.start(start);
    try {
      return this.#join(start, readArrival());
    } catch (error) {
      throw this.#stop(error);
    }
  }

  /** @param {number} milliseconds */
  frame(milliseconds) {
    if (this.#error) throw this.#error;
    if (this.#mustRestart) return "over";
    const state = super.frame(milliseconds);
    // To start again would be to play the room's log up to the same end.
    if (state === "over" && this.isOnline) throw this.#stop(new Error("a player has quit the game"));
    return state;
  }

  /** @param {boolean} focused */
  focus(focused) {
    super.focus(focused && !this.#dialog.isOpen);
  }

  /**
   * @protected
   * @param {string} name
   * @param {(number | bigint)[]} args
   */
  call(name, ...args) {
    try {
      return super.call(name, ...args);
    } catch (error) {
      throw this.#stop(error);
    }
  }

  /**
   * @protected
   * @returns {Record<string, (...args: number[]) => unknown>}
   */
  imports() {
    return {
      ...super.imports(),
      socket_open: () => this.#socket.open(this.#room),
      socket_send: (at, length) => this.#socket.send(this.bytes(at, length).slice()),
      socket_close: () => this.#socket.close(),
      socket_poll: () => {
        const event = this.#socket.poll();
        if (event) this.send(event.data);
        return event?.kind ?? 0;
      },
    };
  }

  /**
   * @param {import("./game.js").Start} start
   * @param {import("./online-address.js").Arrival} arrival
   * @returns {import("./game.js").About}
   */
  #join({ seed, level, bot, debug }, { room, players, watches }) {
    this.#room = room;
    this.send(room);
    const about = this.ask("jostle_join", seed, level, Number(bot), Number(debug), players ?? -1, Number(watches));
    this.#keepSeat();
    return JSON.parse(about);
  }

  /** A hidden tab gets no frames, and its timers are slowed, but its messages come on time. */
  #keepSeat() {
    clearTimeout(this.#timer);
    this.#timer = setTimeout(() => this.#keepSeat(), QUIET);
    try {
      const missing = this.call("jostle_keep_seat");
      if (missing >= 0) this.#dialog.follow(missing);
      if (missing === 0) this.#showMatch(true);
    } catch (error) {
      this.#stop(error);
    }
  }

  /** @param {boolean} hasBegun */
  #showMatch(hasBegun) {
    document.body.classList.toggle("in-match", hasBegun);
    const heading = hasBegun ? "The match has stopped" : "Could not join the room";
    this.failureHeading = this.isOnline ? heading : undefined;
  }

  /**
   * Gives up any seat, which a reload or a closed tab does not. The page then starts the game again.
   * @param {string} address
   */
  #restart(address) {
    clearTimeout(this.#timer);
    this.call("jostle_close");
    history.replaceState(null, "", address);
    this.#mustRestart = true;
    // A game that is paused gets its next frame only after an event.
    dispatchEvent(new Event("focus"));
  }

  /**
   * Makes way for the page's message, and gives the first error, which any later ones follow from.
   * @param {unknown} error
   */
  #stop(error) {
    clearTimeout(this.#timer);
    this.#socket.close();
    this.#dialog.close();
    this.#error ??= error;
    return this.#error;
  }
}
