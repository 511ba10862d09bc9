// Online play from a page, through a real relay.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { jostle, ORIGIN, OUTPUT, PROBE, SLOTS } from "./host.js";
import { run, startRelay } from "./relay.js";
import { DEVICES, hold, open, report, wait } from "./rig.js";
import { until } from "./webdriver.js";

const REBOOT = "web/reboot/";
/** The relay seals a press a few ticks after it is made, and on a busy machine, later. */
const reach = (page, condition) => page.waitForFunction(`window.jostle?.report().${condition}`);
const press = (page, name) => page.getByRole("button", { name, exact: true }).click();
const openSmall = (t, address, options) => open(t, address, { device: DEVICES.small, ...options });
const phone = (held) => ({ ...DEVICES[held], deviceScaleFactor: 1 });
const shows = (page, text) => page.getByText(text).waitFor();

async function makeRoom(page, players) {
  await press(page, "Play online");
  if (players) await page.getByLabel("Start with").selectOption(`${players} players`);
  await press(page, "Make a room");
  await shows(page, "Waiting for");
  return page.innerText("#room-link");
}

/** Over loopback alone, the others' inputs can arrive so soon that a page never predicts one wrongly. */
function delayRelay(page) {
  return page.routeWebSocket(/./, (socket) => {
    const [relay, later] = [socket.connectToServer(), (send) => (value) => setTimeout(send, 50, value)];
    relay.onMessage(later((message) => socket.send(message)));
    relay.onClose(later(() => socket.close()));
  });
}

async function downloadReplay(page) {
  const [download] = await Promise.all([page.waitForEvent("download"), page.click("#crash-replay")]);
  return readFileSync(await download.path(), "utf8");
}

async function assertFailure(page, heading, detail) {
  await page.locator(".failed").waitFor();
  assert.match(await page.innerText("#detail"), detail);
  assert.equal(await page.innerText("#heading"), heading);
  assert.equal(await page.isVisible("#crash-replay"), heading === "The match has stopped");
  assert.ok(await page.isVisible("#play-alone"));
}

test("the desktop and a page play Reboot from its title to the same replay, until the relay ends", async (t) => {
  const relay = await startRelay();
  const page = await open(t, `${relay.site}${REBOOT}?seed=1`, { before: delayRelay });
  const link = await makeRoom(page);
  assert.equal((await report(page)).state, "title");
  await page.screenshot({ path: join(OUTPUT, "room-desktop.png") });
  const file = join(OUTPUT, "online-desktop.replay");
  const desktop = run("play", "reboot", "--room", link, "--headless", "--bot", "--record", file);

  await wait(page, 45);
  await page.keyboard.press("KeyZ");
  await reach(page, "state === 'playing'");
  await page.keyboard.press("KeyZ");
  const { player } = await report(page);
  await page.keyboard.down("ArrowLeft");
  await reach(page, `player.box[0] < ${player.box[0]}`);
  await page.keyboard.up("ArrowLeft");
  for (const key of ["KeyZ", "KeyW", "ArrowRight"]) await hold(page, key, 30);
  await page.screenshot({ path: join(OUTPUT, "online-reboot.png") });

  relay.child.kill();
  await assertFailure(page, "The match has stopped", /^the relay has shut down$/);
  await page.screenshot({ path: join(OUTPUT, "online-stopped.png") });
  await desktop.ended;
  assert.equal(await downloadReplay(page), readFileSync(file, "utf8"));
  const { seat, rollbacks, ...end } = await report(page);
  assert.deepEqual(jostle("replay", "--headless", file), end);
  assert.ok(seat === 1 && rollbacks > 0, "the page has had to follow the bot's moves");
});

test("a phone makes a room for three, its link seats the others, and a seat is free once it is left", async (t) => {
  const relay = await startRelay();
  const maker = await open(t, `${relay.site}${PROBE}?debug`, { device: phone("portrait") });
  await maker.context().grantPermissions(["clipboard-read", "clipboard-write"]);
  const link = await makeRoom(maker, 3);
  assert.match(link, /\/\?room=ws:\/\/127\.0\.0\.1:\d+\/web-probe\/[a-z2-9]{20}&players=3$/);
  await shows(maker, "Waiting for 2 more players");
  await maker.screenshot({ path: join(OUTPUT, "room-portrait.png") });
  // As on a page from another host's plain http:.
  await maker.evaluate("window.clipboard = navigator.clipboard; delete Navigator.prototype.clipboard");
  await maker.getByText("Copy link").tap();
  await shows(maker, "Copied");
  assert.equal(await maker.evaluate("clipboard.readText()"), link);

  const second = await open(t, link, { device: phone("landscape") });
  await shows(second, "Waiting for 1 more player");
  await second.screenshot({ path: join(OUTPUT, "room-landscape.png") });
  const { y, height } = await second.locator("#room-leave").boundingBox();
  assert.ok(height >= 44 && y + height <= DEVICES.landscape.viewport.height);
  const watcher = await openSmall(t, `${link}&watch`);
  await shows(watcher, "Waiting for 1 more player");
  const third = await openSmall(t, link);
  const seats = await Promise.all([maker, second, third, watcher].map(async (page) => (await wait(page, 1)).seat));
  assert.deepEqual(seats, [1, 2, 3, null]);
  assert.ok(await maker.isHidden("#room"), "the dialog makes way for the match");
  await maker.getByText("<i>Tap").tap();
  await reach(watcher, "taps === 1");

  await press(second, "Room");
  await press(second, "Leave");
  await reach(second, "seat === undefined");
  assert.equal(second.url(), `${relay.site}${PROBE}`);
  assert.equal((await wait(second, 2)).taps, 0);
  await watcher.goto(link);
  await reach(watcher, "seat === 2");
  assert.notEqual(await makeRoom(second, 3), link);
});

test("nothing pauses a match, and a reload gets the same seat back", async (t) => {
  const relay = await startRelay();
  const first = await openSmall(t, relay.link(PROBE, "a"));
  await reach(first, "seat === 1");
  const second = await openSmall(t, relay.link(PROBE, "a"));
  await wait(second, 1);
  await second.keyboard.down("KeyD");
  await second.keyboard.press("Escape");
  await reach(first, "second_x >= 30");
  await second.evaluate("dispatchEvent(new Event('blur'))");
  await wait(second, 30);
  assert.ok(await second.isHidden("#resume"));

  // The first seat is free now, and would go to anyone who is new.
  await press(first, "Room");
  await press(first, "Leave");
  const before = await wait(second, 5);
  await second.reload();
  await reach(second, `tick > ${before.tick}`);
  await second.keyboard.down("ArrowRight");
  await reach(second, `second_x > ${before.second_x}`);
  assert.equal((await report(second)).seat, 2);
});

test("a game offers online play only if it has the feature, several seats, and a relay", async (t) => {
  const relay = await startRelay();
  const page = await openSmall(t, relay.link("web/wander/", "a"));
  await shows(page, "this game has no online play");
  assert.equal(await page.locator("#online").count(), 0);
  for (const address of [`${relay.site}${SLOTS}`, `${ORIGIN}/${PROBE}`]) {
    await page.goto(address);
    await wait(page, 10);
    assert.ok(await page.isHidden("#online"), address);
  }
});

test("the dialog pauses a game that is played alone, and has the keys", async (t) => {
  const page = await openSmall(t, `${(await startRelay()).site}${PROBE}`);
  await press(page, "Play online");
  const { tick } = await report(page);
  await page.keyboard.press("KeyZ");
  await page.screenshot({ path: join(OUTPUT, "room-new.png") });
  assert.equal((await report(page)).tick, tick);
  await page.keyboard.press("Escape");
  await wait(page, 5);
  assert.equal((await hold(page, "KeyZ", 2)).taps, 1);
});

test("a room that cannot be joined says why, as text, and leads back to playing alone", async (t) => {
  const relay = await startRelay("--rooms=1");
  run("play", "reboot", "--headless", "--bot", "--room", `${relay.rooms}<b>a+b`);
  await until("the room", async () => relay.stderr.includes("takes seat 1"));
  const page = await openSmall(t, PROBE, { mayFail: true });
  const [unread, unjoined] = ["The game could not start", "Could not join the room"];
  for (const [address, heading, detail] of [
    [relay.link(PROBE, "<b>a+b"), unjoined, /^the room plays another game, `reboot`$/],
    [relay.link(PROBE, "b"), unjoined, /^the relay is full$/],
    [relay.link(PROBE, "b".repeat(129)), unjoined, /^a room's name must have 1 to 128 bytes$/],
    [`${relay.link(PROBE, "b")}&players=5`, unread, /^probe takes 1 to 4 players, not 5$/],
    [relay.link(PROBE, ""), unread, /is no room: write ws:\/\/HOST:PORT\/NAME/],
    [`${ORIGIN}/${PROBE}?room=<img src=x>`, unread, /room=<img src=x> is no room/],
    [`${ORIGIN}/${PROBE}?room=${ORIGIN.replace("http", "ws")}/a`, unjoined, /^cannot reach the relay: .* no relay$/],
  ]) {
    await page.goto(address);
    await assertFailure(page, heading, detail);
  }
  await press(page, "Play alone");
  await page.waitForURL(`${ORIGIN}/${PROBE}`);
  await wait(page, 1);
  assert.equal((await hold(page, "KeyZ", 2)).taps, 1);
});

test("a page from https: says that it cannot join a room at ws:", async (t) => {
  const relay = await startRelay();
  const answerWithoutTls = async (route) =>
    route.fulfill({ response: await route.fetch({ url: route.request().url().replace("https", "http") }) });
  const before = (page) => page.route(/^https:/, answerWithoutTls);
  const page = await openSmall(t, relay.link(PROBE, "a").replace("http", "https"), { before });
  await assertFailure(page, "The game could not start", /^a page from https: can only join a room at wss:/);
});

test("a page whose relay is gone tries again for a while, and then offers the match so far", async (t) => {
  const relay = await startRelay();
  const page = await openSmall(t, `${relay.link(PROBE, "a")}&players=1`, { mayFail: true });
  await wait(page, 1);
  await page.keyboard.press("KeyZ");
  await reach(page, "taps === 1");
  relay.child.kill("SIGKILL");
  for (let tries = 0; tries < 2; tries++) await page.waitForEvent("websocket");
  assert.ok(await page.isHidden("#message"));

  await page.evaluate("{ const now = performance.now.bind(performance); performance.now = () => now() + 15_000; }");
  await assertFailure(page, "The match has stopped", /^the relay has gone away: /);
  const { hash, inputs } = JSON.parse(await downloadReplay(page));
  const end = await report(page);
  assert.deepEqual([hash, inputs.reduce((sum, [ticks]) => sum + ticks, 0)], [end.hash, end.tick]);
});
