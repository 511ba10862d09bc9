// Plays what the Rust program asks for, and times it.

import { createInterface } from "node:readline";

/** @import { Build, Movers } from "./types.js" */

/**
 * Answers each line of the input, until it ends.
 * @param {Build} build
 */
export async function serve(build) {
  /** @type {Movers | undefined} */
  let movers;
  for await (const line of createInterface({ input: process.stdin })) {
    const request = JSON.parse(line);
    if (movers && "ticks" in request) {
      console.log(JSON.stringify(play(movers, Float64Array.from(request.velocities), request.ticks)));
    } else {
      movers?.free?.();
      movers = build(request);
      console.log("null");
    }
  }
}

/**
 * @param {Movers} movers
 * @param {Float64Array} velocities
 * @param {number} ticks
 */
function play(movers, velocities, ticks) {
  const played = Array.from({ length: ticks }, () => {
    const start = performance.now();
    movers.steer(velocities);
    const steered = performance.now();
    movers.step();
    const stepped = performance.now();
    const positions = movers.positions();
    return { step: stepped - steered, whole: performance.now() - start, positions };
  });
  return played.map(({ step, whole, positions }) => [step * 1e6, whole * 1e6, Array.from(positions)]);
}
