/**
 * What the page's address asks for, as in `?level=2&seed=7&bot&debug`.
 * @returns {import("./game.js").Start}
 */
export function readAddress() {
  const query = new URLSearchParams(location.search);
  /** @type {(name: string, bits: number) => bigint | undefined} */
  const number = (name, bits) => {
    const text = query.get(name);
    if (text === null) return undefined;
    if (/^\d+$/.test(text) && BigInt(text) >> BigInt(bits) === 0n) return BigInt(text);
    throw new Error(`in the address, ${name}=${text} is not a whole number below 2^${bits}`);
  };
  const seed = number("seed", 64) ?? BigInt(Math.floor(Math.random() * 1e6));
  return { seed, level: Number(number("level", 32) ?? 0), bot: query.has("bot"), debug: query.has("debug") };
}
