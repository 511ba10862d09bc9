// "Play online": the button, and the dialog that makes a room, shows its link, and leaves it.

import { element } from "./element.js";
import { addressAlone, addressInNewRoom, findOwnRelay, invitation, USUAL_PLAYERS } from "./online-address.js";

/** The page would give these to the game, or keep the browser from selecting text with them. */
const OWN_EVENTS = ["keydown", "pointerdown", "pointermove", "touchstart", "touchmove", "contextmenu", "wheel"];
const LOOPBACK = /^(localhost|127\.[\d.]+|\[::1\])$/;

export class RoomDialog {
  #dialog = /** @type {HTMLDialogElement} */ (element("room"));
  #players = /** @type {HTMLSelectElement} */ (element("room-players"));
  /** Where a new room is made. It is empty while there is nowhere. */
  #relay = "";
  #isInRoom = false;
  /** Whether the room waited for players when it was last heard of. */
  #isWaiting = false;

  /** @param {(address: string) => void} restart starts the game again, from another address of this page */
  constructor(restart) {
    element("tools").append(element("online"));
    element("message").append(element("ways-out"));
    for (const type of OWN_EVENTS) this.#dialog.addEventListener(type, (event) => event.stopPropagation());
    // To the page, the dialog is like another window, which takes the focus and gives it back.
    this.#dialog.onclose = () => dispatchEvent(new Event("focus"));

    element("online").onclick = () => this.#open();
    element("room-cancel").onclick = () => this.close();
    element("room-close").onclick = () => this.close();
    element("room-copy").onclick = copyLink;
    element("room-make").onclick = () => restart(addressInNewRoom(this.#relay, Number(this.#players.value)));
    element("room-leave").onclick = () => {
      this.close();
      restart(addressAlone());
    };
    // A game that has failed cannot start again, so these two load the page anew.
    element("try-again").onclick = () => location.reload();
    element("play-alone").onclick = () => location.assign(addressAlone());
  }

  get isOpen() {
    return this.#dialog.open;
  }

  close() {
    this.#dialog.close();
  }

  /**
   * Offers to make a room, if the game has seats for friends, and there is a relay.
   * @param {number} seats
   */
  async offer(seats) {
    if (seats < USUAL_PLAYERS) return;
    const counts = Array.from({ length: seats - 1 }, (_, index) => USUAL_PLAYERS + index);
    this.#players.replaceChildren(...counts.map((count) => new Option(`${count} players`, String(count))));
    element("room-size").hidden = counts.length === 1;
    this.#relay = this.#dialog.dataset.relay || (await findOwnRelay()) || "";
    this.#showButton();
  }

  /**
   * Call it whenever the game starts.
   * @param {boolean} isInRoom
   */
  start(isInRoom) {
    [this.#isInRoom, this.#isWaiting] = [isInRoom, false];
    document.body.classList.toggle("in-room", isInRoom);
    this.#showButton();
    element("ways-out").hidden = !isInRoom;
    element("room-new").hidden = isInRoom;
    element("room-invitation").hidden = !isInRoom;
    element("room-heading").textContent = isInRoom ? "Connecting…" : "Play online";
    element("room-link").textContent = invitation();
    element("room-copy").textContent = "Copy link";
    element("room-hint").textContent = LOOPBACK.test(location.hostname)
      ? "Open this link in another window. It works on this computer only."
      : "Send this link to a friend. Whoever has it can join.";
    if (this.isOpen) element("room-copy").focus();
  }

  /**
   * Opens while the room waits, so that the link is at hand, and closes as the match begins.
   * @param {number} missing how many more players the room waits for
   */
  follow(missing) {
    const [heading, isWaiting] = [element("room-heading"), missing > 0];
    const players = missing === 1 ? "1 more player" : `${missing} more players`;
    const words = isWaiting ? `Waiting for ${players}…` : "The match is on";
    if (heading.textContent !== words) heading.textContent = words;
    if (isWaiting === this.#isWaiting) return;
    this.#isWaiting = isWaiting;
    if (isWaiting) this.#open();
    else this.close();
  }

  #open() {
    if (!this.isOpen) this.#dialog.showModal();
    dispatchEvent(new Event("blur"));
  }

  #showButton() {
    element("online").hidden = !this.#isInRoom && !this.#relay;
    element("online").textContent = this.#isInRoom ? "Room" : "Play online";
  }
}

/** A page from another host's plain http: has no `clipboard`, but may copy what is selected. */
async function copyLink() {
  getSelection()?.selectAllChildren(element("room-link"));
  try {
    await navigator.clipboard.writeText(invitation());
  } catch {
    if (!document.execCommand("copy")) return;
  }
  element("room-copy").textContent = "Copied";
}
