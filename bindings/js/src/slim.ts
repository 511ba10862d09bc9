/** The package without its inlined module. Call `init` with `jostle-collide/jostle-collide.wasm` first. */

export { init } from "./engine.js";
export type * from "./types.js";
export { World } from "./world.js";
