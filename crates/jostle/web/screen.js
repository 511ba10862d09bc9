// The canvas, scaled by a whole number of the device's own pixels.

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

  /** @param {DOMRect} room */
  #fit(room) {
    const { width, height, style } = this.#canvas;
    const ratio = devicePixelRatio;
    // Layout rounds lengths, so an exact fit may be reported as half a device pixel short.
    const fits = Math.min((room.width * ratio + 0.5) / width, (room.height * ratio + 0.5) / height);
    const scale = Math.max(1, Math.floor(fits));
    const left = Math.round((room.left + room.width / 2) * ratio - (width * scale) / 2);
    const top = Math.round((room.top + room.height / 2) * ratio - (height * scale) / 2);
    // Unlike a width or a position, a transform is not rounded by layout.
    style.transform = `translate(${left / ratio}px, ${top / ratio}px) scale(${scale / ratio})`;
  }
}
