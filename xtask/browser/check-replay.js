// Plays a replay in a game's WebAssembly module, and prints how it ends.
// Usage: node check-replay.js GAME.wasm.lzma RUN.replay

import { readFileSync } from "node:fs";

/**
 * Imports one of the page's modules, which as a file Node would take for CommonJS.
 * @param {string} name
 */
function fromThePage(name) {
  const source = readFileSync(new URL(`../../crates/jostle/web/${name}`, import.meta.url));
  return import(`data:text/javascript;base64,${source.toString("base64")}`);
}

/** @type {typeof import("../../crates/jostle/web/game.js")} */
const { Game } = await fromThePage("game.js");
/** @type {typeof import("../../crates/jostle/web/lzma.js")} */
const { unpack } = await fromThePage("lzma.js");

const [module, replay] = process.argv.slice(2);
const game = await Game.load(unpack(readFileSync(module)));
console.log(JSON.stringify(game.check(readFileSync(replay, "utf8"))));
