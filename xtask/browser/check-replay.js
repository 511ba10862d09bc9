// Plays a replay in a game's WebAssembly module, and prints how it ends.
// Usage: node check-replay.js GAME.wasm RUN.replay

import { readFileSync } from "node:fs";

/** @type {(type: string, path: string | URL) => string} */
const dataUrl = (type, path) => `data:${type};base64,${readFileSync(path).toString("base64")}`;

// As a file, Node would take the page's module for CommonJS.
/** @type {typeof import("../../crates/jostle/web/game.js")} */
const { Game } = await import(dataUrl("text/javascript", new URL("../../crates/jostle/web/game.js", import.meta.url)));

const [module, replay] = process.argv.slice(2);
const game = await Game.load(dataUrl("application/wasm", module));
console.log(JSON.stringify(game.check(readFileSync(replay, "utf8"))));
