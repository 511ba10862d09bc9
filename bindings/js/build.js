// Builds `dist` from the Rust in `wasm` and the TypeScript in `src`. npm runs this to install the package from this
// folder. The tarball of `cargo xtask bindings` has no scripts.

import { execFileSync, execSync } from "node:child_process";
import { existsSync, mkdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { dirname, join, resolve } from "node:path";
import { fileURLToPath } from "node:url";
import { deflateRawSync } from "node:zlib";

const TARGET = "wasm32-unknown-unknown";

process.chdir(dirname(fileURLToPath(import.meta.url)));
// An install from this folder does not fetch the tools that the build needs.
if (!existsSync("node_modules/esbuild")) {
  execSync("npm ci --prefix . --include=dev --ignore-scripts --no-audit --no-fund", { stdio: ["ignore", 2, 2] });
}
const { build } = await import("esbuild");

const wasm = compile();
rmSync("dist", { recursive: true, force: true });
mkdirSync("dist");
writeFileSync("dist/jostle-collide.wasm", wasm);

// Each entry is one file, so that a page can take it alone.
/** @type {import("esbuild").BuildOptions} */
const common = { bundle: true, format: "esm", target: "es2022", outdir: "dist", minifySyntax: true };
await build({ ...common, entryPoints: ["src/slim.ts"] });
await build({
  ...common,
  entryPoints: ["src/index.ts"],
  define: { PACKED_WASM: JSON.stringify(deflateRawSync(wasm, { level: 9 }).toString("base64")) },
  footer: {
    js: `/*! This file includes a part of fflate.\n\n${readFileSync("node_modules/fflate/LICENSE", "utf8")}\n*/`,
  },
});
execFileSync(process.execPath, ["node_modules/typescript/bin/tsc", "--emitDeclarationOnly"], { stdio: "inherit" });

/** Compiles the module, and gives its bytes. */
function compile() {
  // Where rustup cannot add the target, this is the folder of a toolchain that has it.
  const toolchain = process.env.JOSTLE_CROSS_TOOLCHAIN;
  const cargo = toolchain ? join(toolchain, "bin/cargo") : "cargo";
  const env = toolchain ? { ...process.env, RUSTC: join(toolchain, "bin/rustc") } : process.env;
  const folder = resolve(process.env.CARGO_TARGET_DIR ?? "../../target");
  const args = ["rustc", "--release", "--locked", "--target", TARGET, "--target-dir", folder];
  // The linker would pad each call's target to five bytes.
  execFileSync(cargo, [...args, "--", "-Clink-arg=--compress-relocations"], { cwd: "wasm", env, stdio: "inherit" });
  return readFileSync(join(folder, TARGET, "release/jostle_collide_wasm.wasm"));
}
