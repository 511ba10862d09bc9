import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import { CHECKOUT } from "./checkout.js";

test("the tarball has no scripts and no dependencies", { skip: !process.env.JOSTLE_CHECKOUT }, () => {
  const manifest = JSON.parse(readFileSync(new URL(import.meta.resolve("jostle-collide/package.json"))));
  assert.deepEqual([manifest.name, manifest.scripts, manifest.dependencies], ["jostle-collide", undefined, undefined]);
});

for (const page of ["docs/bindings.md", "bindings/js/README.md"]) {
  test(`the programs in ${page} print what their comments say`, () => {
    const programs = [...readFileSync(`${CHECKOUT}/${page}`, "utf8").matchAll(/```js\n(.*?)```/gs)];
    assert.ok(programs.length > 0);
    for (const [, input] of programs) {
      const env = { ...process.env, FORCE_COLOR: "0" };
      const printed = execFileSync(process.execPath, ["--input-type=module"], { input, env, encoding: "utf8" });
      assert.equal(printed, input.match(/console\.log.* \/\/ (.*\n)/)[1]);
    }
  });
}
