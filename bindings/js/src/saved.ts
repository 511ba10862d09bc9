/**
 * A saved world is a line of JSON, with what only the packages know, and then the crate's own saved world in the format
 * `postcard`. The Python package reads and writes the same.
 */

import { isPlain, show, typeOfId, wrongType } from "./check.js";
import type { Id } from "./types.js";

const FORMAT = "jostle-collide";
const VERSION = 1;
const NEW_LINE = 10;

export interface Saved {
  groups: string[];
  data: [Id, unknown][];
  world: Uint8Array;
}

export function pack({ groups, data, world }: Saved): Uint8Array<ArrayBuffer> {
  for (const [id, value] of data) requireJson(`the data of ${typeOfId(id)} ${id}`, value, []);
  const head = new TextEncoder().encode(`${JSON.stringify({ format: FORMAT, version: VERSION, groups, data })}\n`);
  const bytes = new Uint8Array(head.length + world.length);
  bytes.set(head);
  bytes.set(world, head.length);
  return bytes;
}

export function unpack(saved: Uint8Array | ArrayBuffer): Saved {
  const bytes = saved instanceof ArrayBuffer ? new Uint8Array(saved) : saved;
  if (!ArrayBuffer.isView(bytes) || bytes.BYTES_PER_ELEMENT !== 1) {
    throw wrongType("the saved world", saved, "a Uint8Array or an ArrayBuffer");
  }
  const end = bytes.indexOf(NEW_LINE) + 1;
  const { format, version, groups, data } = parse(bytes.subarray(0, end));
  if (format !== FORMAT) throw new RangeError("these bytes are not a saved world");
  const isName = (name: unknown) => typeof name === "string";
  const isEntry = (entry: unknown) => Array.isArray(entry) && entry.length === 2 && typeOfId(entry[0]) !== "";
  const hasGroups = Array.isArray(groups) && groups.length <= 32 && groups.every(isName);
  if (version !== VERSION || !hasGroups || !Array.isArray(data) || !data.every(isEntry)) throw damaged();
  return { groups, data, world: bytes.subarray(end) };
}

export function damaged(): RangeError {
  return new RangeError("the saved world is damaged, or is from a newer version of jostle-collide");
}

function parse(head: Uint8Array): Record<string, unknown> {
  try {
    return JSON.parse(new TextDecoder().decode(head)) ?? {};
  } catch {
    return {};
  }
}

/** Refuses what `JSON.stringify` would lose or change in silence, such as a sprite, a `Map` or NaN. */
function requireJson(name: string, value: unknown, parents: unknown[]): void {
  if (value === null || typeof value === "string" || typeof value === "boolean" || Number.isFinite(value)) return;
  if (typeof value !== "object" || !(Array.isArray(value) || isPlain(value)) || parents.includes(value)) {
    throw new TypeError(`${name} holds ${show(value)}, which JSON cannot: give save() a function that converts it`);
  }
  const parts = Array.isArray(value) ? value : Object.values(value).filter((part) => part !== undefined);
  for (const part of parts) requireJson(name, part, [...parents, value]);
}
