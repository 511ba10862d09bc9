// Runs the `main` of a WebAssembly program that needs nothing from outside. A panic fails.
// Usage: node run-wasm.js PROGRAM.wasm

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";

// The zip library links wasm-bindgen, whose imports the program names and must never call.
const refusals = new Proxy({}, { get: (_, name) => () => assert.fail(`the program called ${String(name)}`) });
const imports = new Proxy({}, { get: () => refusals });

const { instance } = await WebAssembly.instantiate(readFileSync(process.argv[2]), imports);
process.exitCode = /** @type {(count: number, args: number) => number} */ (instance.exports.main)(0, 0);
