// Loads Phaser in Node. It asks about the browser as it loads, and its game objects need a scene.

const nothing = () => null;
const context = { fillRect: nothing, getImageData: nothing };
const element = () => ({ style: {}, getContext: () => context });
Object.assign(globalThis, {
  window: globalThis,
  document: { documentElement: {}, createElement: element },
  Image: class {},
});
globalThis.navigator ??= /** @type {Navigator} */ ({ userAgent: "" });

export const { default: Phaser } = await import("phaser");

/** A stand-in for a scene, which has a camera and nothing else. */
export const scene = /** @type {Phaser.Scene} */ (
  /** @type {unknown} */ ({
    cameras: { main: new Phaser.Cameras.Scene2D.Camera(0, 0, 1, 1) },
    sys: { scale: {}, queueDepthSort: nothing },
  })
);
