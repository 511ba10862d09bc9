/** Exact 2D collision for top-down games. Start with {@link World}. */

import { inflateSync } from "fflate";
import { init } from "./engine.js";

export type * from "./types.js";
export { World } from "./world.js";

/** The module, deflated and in Base64, which the build fills in. Base64 alone would gzip a third larger. */
declare const PACKED_WASM: string;

const text = atob(PACKED_WASM);
const packed = new Uint8Array(text.length).map((_, place) => text.charCodeAt(place));
init(inflateSync(packed) as Uint8Array<ArrayBuffer>);
