// The canvas, scaled to the room that it has.

/** With a mouse, a whole scale is taken if the picture gets at least this share of its full width. */
const LEAST_SHARE = 2 / 3;

export class Screen {
  #canvas;

  /**
   * @param {HTMLCanvasElement} canvas
   * @param {HTMLElement} stage the room that it may take
   * @param {[number, number]} size
   */
  constructor(canvas, stage, size) {
    this.#canvas = canvas;
    [canvas.width, canvas.height] = size;
    canvas.hidden = false;
    const fit = () => this.#fit(stage.getBoundingClientRect());
    new ResizeObserver(fit).observe(stage);
    // Another monitor can change the ratio and leave the size in CSS pixels as it was.
    const watchRatio = () => {
      fit();
      matchMedia(`(resolution: ${devicePixelRatio}dppx)`).addEventListener("change", watchRatio, { once: true });
    };
    watchRatio();
  }

  /** @param {ImageData} frame */
  show(frame) {
    this.#canvas.getContext("2d", { alpha: false })?.putImageData(frame, 0, 0);
  }

  /**
   * Where an event lies, in pixels of the frame.
   * @param {PointerEvent} event
   * @returns {[number, number]}
   */
  locate({ clientX, clientY }) {
    const { left, top, width } = this.#canvas.getBoundingClientRect();
    const scale = width / this.#canvas.width;
    return [(clientX - left) / scale, (clientY - top) / scale];
  }

  /**
   * Lays an element over a part of the frame.
   * @param {HTMLElement} element
   * @param {number[]} area the x, y, width and height
   */
  cover({ style }, area) {
    const { left, top, width } = this.#canvas.getBoundingClientRect();
    const [x, y, w, h] = area.map((length) => (length * width) / this.#canvas.width);
    Object.assign(style, { left: `${left + x}px`, top: `${top + y}px`, width: `${w}px`, height: `${h}px` });
  }

  /** @param {DOMRect} room */
  #fit(room) {
    const { width, height, style } = this.#canvas;
    const ratio = devicePixelRatio;
    const full = Math.min(room.width / width, room.height / height) * ratio;
    // Layout rounds lengths, so an exact fit may be reported as half a device pixel short.
    const whole = Math.floor(full + 0.5 / Math.min(width, height));
    // A whole scale keeps all pixels of one size. On a phone, they are too small for that to show.
    const fills = document.body.classList.contains("touch") || whole < full * LEAST_SHARE;
    const scale = fills ? full : whole;
    const left = Math.round((room.left + room.width / 2) * ratio - (width * scale) / 2);
    const top = Math.round((room.top + room.height / 2) * ratio - (height * scale) / 2);
    // Unlike a width or a position, a transform is not rounded by layout.
    style.transform = `translate(${left / ratio}px, ${top / ratio}px) scale(${scale / ratio})`;
  }
}
