/**
 * What the page's address asks for, as in `?level=2&seed=7&bot&debug`.
 * @returns {import("./game.js").Start}
 */
export function readAddress() {
  const query = new URLSearchParams(location.search);
  if (query.has("room") && !document.getElementById("room")) throw new Error("this game has no online play");
  const seed = readNumber("seed", 64) ?? BigInt(Math.floor(Math.random() * 1e6));
  return { seed, level: Number(readNumber("level", 32) ?? 0), bot: query.has("bot"), debug: query.has("debug") };
}

/**
 * The whole number that the page's address has under this name, if any.
 * @param {string} name
 * @param {number} bits
 */
export function readNumber(name, bits) {
  const text = new URLSearchParams(location.search).get(name);
  if (text === null) return undefined;
  if (/^\d+$/.test(text) && BigInt(text) >> BigInt(bits) === 0n) return BigInt(text);
  throw new Error(`in the address, ${name}=${text} is not a whole number below 2^${bits}`);
}
