// How a game loads, and what the page says when it fails.

import assert from "node:assert/strict";
import { spawn } from "node:child_process";
import { once } from "node:events";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { createInterface } from "node:readline";
import { test } from "node:test";
import { pathToFileURL } from "node:url";
import { gunzipSync, gzipSync } from "node:zlib";
import { answers, COMMAND, OUTPUT, PROBE, ROOT, TARGET } from "./host.js";
import { startRelay } from "./relay.js";
import { open, wait } from "./rig.js";

const MODULE = readFileSync(join(TARGET, PROBE, "game.bin"));

/** Opens a game whose host gives this answer for its module, and gives the failure that shows. */
async function failure(t, game, answer) {
  const before = (page) => page.route("**/game.bin", (route) => route.fulfill(answer));
  const page = await open(t, game, { before, mayFail: true });
  await page.getByText("The game could not start").waitFor();
  return page.innerText("#detail");
}

/** A game's module, as if a file that is built into it had been damaged where it holds `text`. */
function withDamagedFile(game, text) {
  const module = gunzipSync(readFileSync(join(TARGET, game, "game.bin")));
  const at = module.indexOf(text);
  assert.ok(at > 0);
  return { body: gzipSync(module.fill("!", at, at + text.length)) };
}

test("a slow download shows its progress, and no complaint", async (t) => {
  const half = MODULE.length >> 1;
  let finish;
  answers.set(`/${PROBE}game.bin`, (response) => {
    response.write(MODULE.subarray(0, half));
    finish = () => response.end(MODULE.subarray(half));
  });
  t.after(() => answers.clear());
  const page = await open(t, PROBE);
  await page.locator(`#progress[value="${half}"][max="${MODULE.length}"]`).waitFor();
  assert.equal((await page.innerText("#message")).trim(), "Loading…");
  await page.screenshot({ path: join(OUTPUT, "loading.png") });
  finish();
  await wait(page, 1);
});

test("a page that is opened from disk asks for a server", async (t) => {
  const page = await open(t, pathToFileURL(join(TARGET, PROBE, "index.html")).href, { mayFail: true });
  await page.getByText("They need a web server").waitFor();
  assert.ok(await page.isHidden("#heading"));
});

for (const [what, answer, words] of [
  ["is missing", { status: 404 }, /^game\.bin: 404/],
  ["is cut off", { body: MODULE.subarray(0, MODULE.length / 2) }, /^game\.bin: .*cut off/],
  ["is damaged", { body: Buffer.from(MODULE).fill(7, 5000, 5004) }, /^game\.bin: .*damaged/],
  ["is a host's error page", { body: "<!doctype html><title>Not found</title>" }, /^game\.bin: .*another file/],
]) {
  test(`a page whose module ${what} says so`, async (t) => {
    assert.match(await failure(t, PROBE, answer), words);
  });
}

test("an error that `main` returns before `App::run` shows its own message", async (t) => {
  const message = await failure(t, "web-starter/", withDamagedFile("web-starter", "</map>"));
  assert.match(message, /^island\.tmx:\d+:\d+: .* \(at src\/assets\.rs:\d+:\d+\)$/);
});

test("a panic before `App::run` shows its own message", async (t) => {
  const picture = readFileSync(join(ROOT, "crates/jostle/tests/games/colour-key.png"));
  const message = await failure(t, PROBE, withDamagedFile(PROBE, picture));
  assert.match(message, /^panicked at .*probe\.rs:\d+:\d+:\ncolour-key\.png: /);
});

test("a wrong value in the address is named", async (t) => {
  const page = await open(t, `${PROBE}?seed=<i>x`);
  await page.getByText("seed=<i>x is not a whole number").waitFor();
});

test("a panic shows its message as text, and offers the replay that led to it", async (t) => {
  const page = await open(t, PROBE);
  await wait(page, 1);
  await page.keyboard.press("KeyV");
  await page.getByText("<b>y</b> was pressed").waitFor();
  await page.screenshot({ path: join(OUTPUT, "panic.png") });
  const [download] = await Promise.all([page.waitForEvent("download"), page.click("#crash-replay")]);
  const { inputs, checks } = JSON.parse(readFileSync(await download.path(), "utf8"));
  const Y = 128;
  assert.deepEqual(inputs.at(-1), [1, Y]);
  assert.equal(
    atob(checks).length,
    inputs.reduce((sum, [ticks]) => sum + ticks, 0),
    "only the last tick never ended",
  );
});

test("an error from a tick shows with its tick and its line", async (t) => {
  const page = await open(t, PROBE);
  await wait(page, 1);
  await page.keyboard.press("KeyC");
  await page.getByText(/at tick \d+: x was pressed \(at .*probe\.rs:/).waitFor();
  await page.locator("#crash-replay").waitFor();
});

test("`jostle web --serve` serves the game on loopback, and nothing else, and `--relay` has its rooms", async (t) => {
  const { rooms } = await startRelay();
  const args = ["web", "--example=probe", "--output", join(OUTPUT, "served"), "--serve", "--port=0", "--relay", rooms];
  const server = spawn(COMMAND, args, { cwd: ROOT, stdio: ["ignore", "pipe", "inherit"] });
  t.after(() => server.kill() && once(server, "exit"));
  let address;
  for await (address of createInterface(server.stdout)) if (address.startsWith("http")) break;
  assert.match(address, /^http:\/\/127\.0\.0\.1:\d+\/$/);
  const page = await open(t, `${address}?seed=1`);
  assert.equal((await wait(page, 1)).game, "probe");
  assert.equal((await fetch(`${address}Cargo.toml`)).status, 404);

  for (const button of ["#online", "#room-make"]) await page.click(button);
  await page.getByText("Waiting for 1 more player").waitFor();
  assert.ok(page.url().startsWith(`${address}?seed=1&room=${rooms}`), page.url());
});
