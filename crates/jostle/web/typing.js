// Typed text. It goes through an unseen <input>, because only that gets dead keys, input methods and a phone's keyboard.

/** The input starts with this space of no width, since some phones report a Backspace only if it deletes something. */
const FILLER = "\u200b";
/** These keys act on the game's text, and never on the input's. */
const EDITING_KEYS = /^(Backspace|Delete|Arrow(Up|Down|Left|Right)|Home|End|Enter|Escape)$/;

export class Typing {
  #game;
  #input;
  #screen;
  /** The input's text as far as the game has had it. A composition may follow it. */
  #sent = FILLER;
  /** Whether a key has gone down since the typing began. The one that began it may still repeat. */
  #hasOwnKey = false;

  /**
   * @param {import("./game.js").Game} game
   * @param {HTMLInputElement} input
   * @param {import("./screen.js").Screen} screen
   */
  constructor(game, input, screen) {
    this.#game = game;
    this.#input = input;
    this.#screen = screen;
  }

  get isOpen() {
    return !this.#input.hidden;
  }

  /** Call it at every frame. The input lies over the game's text, so that a phone keeps that in sight. */
  follow() {
    const area = this.#game.textArea();
    if (area) this.#screen.cover(this.#input, area);
    if (Boolean(area) === this.isOpen) return;
    this.#input.blur();
    this.#input.hidden = !area;
    this.#hasOwnKey = false;
    this.#reset();
    this.focus();
  }

  focus() {
    if (this.isOpen) this.#input.focus();
  }

  /** An iPhone shows its keyboard only if the focus arrives during a tap, and so does a phone that has hidden it. */
  showKeyboard() {
    this.#input.blur();
    this.focus();
  }

  /**
   * Takes a key that went down, and says whether it is typing's. Function keys and Tab are not.
   * @param {KeyboardEvent} event
   */
  press(event) {
    if (!this.isOpen || /^(F\d+|Tab)$/.test(event.key)) return false;
    this.focus();
    this.#hasOwnKey ||= !event.repeat;
    // Safari sends the key that ends a composition after its end, with the input method's code.
    if (event.isComposing || event.keyCode === 229) return true;
    if (!this.#hasOwnKey) event.preventDefault();
    else if (EDITING_KEYS.test(event.key)) {
      event.preventDefault();
      if (!event.repeat || !/Enter|Escape/.test(event.key)) this.#game.typeKey(event.key);
    } else if ((event.ctrlKey || event.metaKey) && /^[azy]$/i.test(event.key) && !event.altKey) {
      // Selecting all, undo and redo would act on text that nobody sees.
      event.preventDefault();
    }
    return true;
  }

  /**
   * Tells the game how the input's text has changed. Comparing works with every keyboard, whatever events it sends.
   * @param {boolean} isComposing
   */
  read(isComposing) {
    const [before, now] = [Array.from(this.#sent), Array.from(this.#input.value)];
    let same = 0;
    while (same < before.length && before[same] === now[same]) same++;
    for (const _ of before.slice(same)) this.#game.typeKey("Backspace");
    const added = now.slice(same).join("");
    this.#game.compose(isComposing ? added : "");
    if (!isComposing) this.#game.type(added);
    this.#sent = now.slice(0, isComposing ? same : undefined).join("");
    // A change of the value would break off a composition, so the text is left to grow.
    if (!isComposing && (now[0] !== FILLER || now.length > 1000)) this.#reset();
  }

  #reset() {
    this.#input.value = FILLER;
    this.#sent = FILLER;
  }
}
