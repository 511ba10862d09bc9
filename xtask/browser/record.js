// Records a game's bot in its WebAssembly module, and prints how the run ends.
// Usage: node record.js game.bin TICKS OUT.replay

import { readFileSync, writeFileSync } from "node:fs";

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
/** @type {typeof import("../../crates/jostle/web/download.js")} */
const { unpack } = await fromThePage("download.js");

// Node has neither a screen nor a browser's storage.
Object.assign(globalThis, { ImageData: class {}, localStorage: { getItem: () => null } });

const [module, ticks, replay] = process.argv.slice(2);
const game = new Game();
await game.load(await unpack(new Blob([readFileSync(module)])));
game.main();
game.start({ seed: 1n, level: 0, bot: true, debug: false });
for (let frame = 0; frame < Number(ticks); frame++) game.frame((frame * 1000) / 60);
writeFileSync(replay, game.replay());
console.log(JSON.stringify(game.report()));
