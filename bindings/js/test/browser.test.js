// The package in Chromium: from a script tag, with its .wasm file, and bundled into the example.

import assert from "node:assert/strict";
import { existsSync } from "node:fs";
import { basename, delimiter, join } from "node:path";
import { after, test } from "node:test";
import { fileURLToPath } from "node:url";
import { build } from "esbuild";
import { chromium } from "playwright-core";

const path = (name) => fileURLToPath(import.meta.resolve(name));
const executablePath = process.env.PATH.split(delimiter)
  .map((folder) => join(folder, "chromium"))
  .find(existsSync);
const browser = await chromium.launch({ executablePath, args: ["--disable-gpu"] });
after(() => browser.close());

/** Opens a site, which `answer` gives each file of. The test fails if the page has an error. */
async function open(t, answer) {
  const [page, errors] = [await browser.newPage({ viewport: { width: 960, height: 576 } }), []];
  page.on("pageerror", (error) => errors.push(error.message));
  t.after(() => page.close().then(() => assert.deepEqual(errors, [])));
  await page.route("**/*", (route) => route.fulfill(answer(basename(route.request().url()))));
  await page.goto("http://localhost/index.html");
  return page;
}

const STARTS = {
  "a script tag": 'import { World } from "./index.js";',
  "the .wasm file": `import { init, World } from "./slim.js";
    init(await WebAssembly.compileStreaming(fetch("jostle-collide.wasm")));`,
};
for (const [name, start] of Object.entries(STARTS)) {
  test(`it starts from ${name}`, async (t) => {
    const body = `<script type="module">${start}
      const world = new World();
      world.addWall({ box: [100, 0, 1, 64] });
      document.title = world.moveBody(world.addBody({ box: [0, 30, 4, 4] }), 1000, 0).x;</script>`;
    const exported = { "index.js": "", "slim.js": "/slim", "jostle-collide.wasm": "/jostle-collide.wasm" };
    const page = await open(t, (file) =>
      file in exported ? { path: path(`jostle-collide${exported[file]}`) } : { body, contentType: "text/html" },
    );
    await page.waitForFunction(() => document.title === "96");
  });
}

test("the Phaser example plays with real keys", async (t) => {
  const { outputFiles } = await build({
    entryPoints: [path("../example/game.js")],
    bundle: true,
    format: "esm",
    write: false,
  });
  const bundle = { body: outputFiles[0].text, contentType: "text/javascript" };
  const page = await open(t, (file) => (file === "game.js" ? bundle : { path: path(`../example/${file}`) }));
  await page.evaluate(async () => Object.assign(window, await import("./game.js")));
  await page.waitForFunction("world.bodies().length > 0");
  await page.evaluate("window.hero = world.bodies().find((body) => world.data(body).name === 'hero')");
  const hold = async (key, until) => {
    await page.keyboard.down(key);
    await page.waitForFunction(until);
    await page.keyboard.up(key);
    await page.waitForFunction("world.velocity(hero).x === 0 && world.velocity(hero).y === 0");
  };

  const bush = (column) => `world.cell(world.grids()[0], ${column}, 4) === 4`;
  const shoot = async () => {
    const before = await page.evaluate("world.hash().toString()");
    // A shot that has come and gone has used up an id, which changes the hash.
    await hold("Space", `world.bodies().length === 4 && world.hash() !== ${before}n`);
  };

  // The hero pushes a crate to the wire, and walks up to the pond. The wire stops a shot at the bush behind it.
  await hold("ArrowRight", "world.position(hero).x === 204");
  await hold("ArrowUp", "world.position(hero).y === 64");
  await hold("ArrowRight", "world.position(hero).x === 220");
  await shoot();
  // A shot clears the bush on the other side, and the way to a gem.
  await hold("ArrowLeft", "world.position(hero).x === 128");
  await shoot();
  await hold("ArrowLeft", "world.position(hero).x === 16");
  assert.deepEqual(await page.evaluate(`[${bush(16)}, ${bush(7)}, world.walls().length]`), [true, false, 4]);
  if (process.env.JOSTLE_SCREENSHOT) await page.screenshot({ path: process.env.JOSTLE_SCREENSHOT });
});
