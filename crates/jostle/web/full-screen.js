// The full screen, which the game, the page's button and the browser can each switch.

export class FullScreen {
  #game;
  /** What the game was last told, or last asked for. */
  #known = false;

  /** @param {import("./game.js").Game} game */
  constructor(game) {
    this.#game = game;
  }

  /** Call it at every frame. */
  follow() {
    const wanted = this.#game.isFullScreen();
    if (wanted === this.#known) return;
    this.#known = wanted;
    // A browser refuses unless a key or a click came just before, and an iPhone always does.
    this.#switch(wanted).catch(() => this.noteChange());
  }

  toggle() {
    this.#switch(!document.fullscreenElement).catch(() => {});
  }

  /** Tells the game how things stand. Says whether the full screen has ended against its wish. */
  noteChange() {
    const was = this.#known;
    this.#known = Boolean(document.fullscreenElement);
    this.#game.setFullScreen(this.#known);
    return was && !this.#known;
  }

  /** @param {boolean} on */
  async #switch(on) {
    await (on ? document.documentElement.requestFullscreen() : document.exitFullscreen());
  }
}
