// The contenders in JavaScript. The program `bindings` in the repository's `bench` runs this script, and its
// `script.rs` says what they tell each other.

import { serve } from "./serve.js";

/** @import { Build } from "./types.js" */

// A process loads only the library that it plays.
const jostle = () => import("./jostle.js");
const arcade = () => import("./arcade.js");
const rapier = () => import("./rapier.js");

/** @type {Record<string, Record<string, () => Promise<Build>>>} */
const SCENES = {
  level_crowd: {
    jostle: async () => (await jostle()).steps,
    "jostle, events": async () => (await jostle()).stepsWithEvents,
    Arcade: async () => (await arcade()).bodies(),
    Rapier: async () => (await rapier()).bodies(),
    "Rapier, SIMD": async () => (await rapier()).bodies({ simd: true }),
  },
  level_moves: {
    jostle: async () => (await jostle()).moves,
    "Rapier, controller": async () => (await rapier()).characters(),
    "Rapier, controller, SIMD": async () => (await rapier()).characters({ simd: true }),
  },
  wrong: {
    jostle: async () => (await jostle()).steps,
    Arcade: async () => (await arcade()).bodies(),
    "Arcade, precise": async () => (await arcade()).bodies({ substeps: 10 }),
    Rapier: async () => (await rapier()).bodies(),
    "Rapier, precise": async () => (await rapier()).bodies({ precise: true }),
    "Rapier, SIMD": async () => (await rapier()).bodies({ simd: true }),
    "Rapier, SIMD, precise": async () => (await rapier()).bodies({ simd: true, precise: true }),
    "Rapier, controller": async () => (await rapier()).characters(),
  },
};

const [scene, name] = process.argv.slice(2);
if (scene === undefined) {
  const names = Object.entries(SCENES).map(([scene, contenders]) => [scene, Object.keys(contenders)]);
  console.log(JSON.stringify(Object.fromEntries(names)));
} else {
  await serve(await SCENES[scene][name]());
}
