// A match in a tab that is behind another. Playwright keeps its pages visible, so this one is under WebDriver.
// It takes a while, so it runs in Chromium alone, unless JOSTLE_ENGINE names another.

import assert from "node:assert/strict";
import { test } from "node:test";
import { PROBE } from "./host.js";
import { startRelay } from "./relay.js";
import { DEVICES, hold, open, report, wait } from "./rig.js";
import { Browser, until } from "./webdriver.js";

const ENGINE = process.env.JOSTLE_ENGINE ?? "chromium";
/** Ten seconds. */
const HIDDEN_TICKS = 600;

/** Runs in the page. At each change of its visibility, it notes how things stand. */
function noteVisibility() {
  let sent = 0;
  const send = WebSocket.prototype.send;
  WebSocket.prototype.send = function (message) {
    sent++;
    send.call(this, message);
  };
  window.notes = [];
  document.addEventListener("visibilitychange", () => {
    notes.push({ hidden: document.hidden, tick: jostle.report().tick, sent });
  });
}

test("a hidden tab keeps its seat, never stalls the other player, and catches up", async (t) => {
  const [relay, browser] = [await startRelay(), new Browser()];
  t.after(() => browser.stop());
  await browser.start(ENGINE);
  const reach = (condition) => until(condition, () => browser.evaluate(`window.jostle?.report().${condition}`));
  const tab = await browser.send("GET", "window");
  const { handle: otherTab } = await browser.send("POST", "window/new", { type: "tab" });
  const show = (handle) => browser.send("POST", "window", { handle });

  await show(tab);
  await browser.send("POST", "window/rect", { width: 500, height: 500 });
  await browser.open(`${relay.site}${PROBE}`);
  await until("the button", () => browser.evaluate("document.querySelector('#online:not([hidden])') !== null"));
  await browser.evaluate(`(${noteVisibility})()`);
  for (const id of ["online", "room-make"]) {
    const { x, y } = await browser.evaluate(`document.getElementById("${id}").getBoundingClientRect().toJSON()`);
    await browser.click(x + 20, y + 20);
  }
  await reach("seat === 1");
  const link = await browser.evaluate("document.getElementById('room-link').innerText");

  // The maker goes to send the link, and the match begins meanwhile.
  await show(otherTab);
  const other = await open(t, link, { device: DEVICES.small });
  await wait(other, 30);
  await show(tab);
  await reach("tick > 60");

  await show(otherTab);
  const { second_x, tick } = await hold(other, "KeyD", HIDDEN_TICKS);
  assert.ok(second_x > 0.9 * HIDDEN_TICKS, `the other player has gone only ${second_x} pixels`);
  await show(tab);
  await reach(`tick > ${tick}`);
  await browser.key("keyDown", "z");
  await other.waitForFunction("jostle.report().taps === 1");

  assert.deepEqual(relay.stderr.match(/takes seat \d|watches|refused|has left/g), ["takes seat 1", "takes seat 2"]);

  relay.child.kill();
  await other.getByText("the relay has shut down").waitFor();
  await reach(`hash === "${(await report(other)).hash}"`);

  // Firefox gives a hidden tab a few frames, and the driver of WebKit hides none.
  if (ENGINE !== "chromium") return;
  const notes = (await browser.evaluate("notes")).slice(-4);
  const [, beforeMatch, hidden, back] = notes;
  assert.equal(notes.map((note) => note.hidden).join(), "true,false,true,false");
  assert.deepEqual([beforeMatch.tick, back.tick], [0, hidden.tick], "a hidden tab has no frames");
  assert.ok(back.sent - hidden.sent >= 10, "it has gone on talking to the relay");
});
