// Runs the `main` of a WebAssembly program that needs nothing from outside. A panic fails.
// Usage: node run-wasm.js PROGRAM.wasm

import { readFileSync } from "node:fs";

const { instance } = await WebAssembly.instantiate(readFileSync(process.argv[2]));
process.exitCode = /** @type {(count: number, args: number) => number} */ (instance.exports.main)(0, 0);
