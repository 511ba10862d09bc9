// Unpacks an .lzma file. The game's module comes in one, since that is a fifth smaller than with
// gzip, and just as small from a host that compresses nothing.

const HEADER = 13;
/** The longest match is 273 bytes, and costs over a hundredth of a byte. */
const GREATEST_RATIO = 1 << 15;

/** Reads bits, each by a chance that adapts. A table of chances holds how often each was 0, out of 2,048. */
class RangeDecoder {
  #bytes;
  #at = HEADER;
  // Unsigned 32-bit numbers, which stay fast in a typed array.
  #state = Uint32Array.of(0xffffffff, 0);

  /** @param {Uint8Array} bytes */
  constructor(bytes) {
    this.#bytes = bytes;
    for (let count = 0; count < 5; count++) this.#shiftIn();
  }

  /**
   * @param {Uint16Array} chances
   * @param {number} index
   */
  bit(chances, index) {
    const state = this.#state;
    const bound = (state[0] >>> 11) * chances[index];
    const bit = state[1] < bound ? 0 : 1;
    if (bit) {
      state[0] -= bound;
      state[1] -= bound;
      chances[index] -= chances[index] >> 5;
    } else {
      state[0] = bound;
      chances[index] += (2048 - chances[index]) >> 5;
    }
    this.#refill();
    return bit;
  }

  /**
   * A number of `count` bits, highest first, each by a chance that depends on those before it.
   * @param {Uint16Array} chances
   * @param {number} start
   * @param {number} count
   */
  tree(chances, start, count) {
    let node = 1;
    while (node < 1 << count) node = node * 2 + this.bit(chances, start + node);
    return node - (1 << count);
  }

  /**
   * Likewise, lowest bit first.
   * @param {Uint16Array} chances
   * @param {number} start
   * @param {number} count
   */
  reversedTree(chances, start, count) {
    const bits = this.tree(chances, start, count);
    let value = 0;
    for (let at = 0; at < count; at++) value = value * 2 + ((bits >> at) & 1);
    return value;
  }

  /**
   * Bits that are as often 0 as 1.
   * @param {number} count
   */
  evenBits(count) {
    const state = this.#state;
    let value = 0;
    while (count-- > 0) {
      state[0] >>>= 1;
      const bit = state[1] < state[0] ? 0 : 1;
      state[1] -= bit * state[0];
      value = value * 2 + bit;
      this.#refill();
    }
    return value;
  }

  /** Whether the stream ends here, as only an undamaged one does. */
  get isFinished() {
    return this.#state[1] === 0 && this.#at === this.#bytes.length;
  }

  #refill() {
    if (this.#state[0] >= 1 << 24) return;
    this.#state[0] <<= 8;
    this.#shiftIn();
  }

  #shiftIn() {
    if (this.#at >= this.#bytes.length) throw new Error("it is cut off");
    this.#state[1] = (this.#state[1] << 8) | this.#bytes[this.#at++];
  }
}

/** @param {number} count */
const evenChances = (count) => new Uint16Array(count).fill(1024);

/**
 * Gives a reader of match lengths: short, middling or long, after two bits that say which.
 * @param {RangeDecoder} input
 * @returns {(phase: number) => number}
 */
function lengths(input) {
  const [choice, short, middling, long] = [2, 128, 128, 256].map(evenChances);
  return (phase) => {
    if (!input.bit(choice, 0)) return 2 + input.tree(short, phase * 8, 3);
    return input.bit(choice, 1) ? 18 + input.tree(long, 0, 8) : 10 + input.tree(middling, phase * 8, 3);
  };
}

/**
 * Gives a reader of match distances: a slot for the two highest bits, and then the rest.
 * @param {RangeDecoder} input
 * @returns {(length: number) => number}
 */
function distances(input) {
  const [slots, near, lowest] = [256, 128, 16].map(evenChances);
  return (length) => {
    const slot = input.tree(slots, Math.min(length - 2, 3) * 64, 6);
    if (slot < 4) return 1 + slot;
    const bits = (slot >> 1) - 1;
    const base = (2 + (slot & 1)) * 2 ** bits;
    if (slot < 14) return 1 + base + input.reversedTree(near, base - slot, bits);
    return 1 + base + input.evenBits(bits - 4) * 16 + input.reversedTree(lowest, 0, 4);
  };
}

/**
 * Unpacks a file whose header states its size.
 * @param {Uint8Array} bytes
 */
export function unpack(bytes) {
  const input = new RangeDecoder(bytes);
  const size = Number(new DataView(bytes.buffer, bytes.byteOffset).getBigUint64(5, true));
  if (bytes[0] >= 225 || size > bytes.length * GREATEST_RATIO) throw new Error("it is no LZMA file");
  const [contextBits, placeBits, phaseBits] = [bytes[0] % 9, Math.floor(bytes[0] / 9) % 5, Math.floor(bytes[0] / 45)];

  const literals = evenChances(0x300 << (contextBits + placeBits));
  const [isMatch, isLong, isRepeat, isOlder] = [192, 192, 12, 36].map(evenChances);
  const [newLength, repeatLength, newDistance] = [lengths(input), lengths(input), distances(input)];
  const output = new Uint8Array(size);
  /** The last four distances, latest first. */
  const recent = [1, 1, 1, 1];
  /** What kinds of item came last. Below 7, the very last was a literal. */
  let state = 0;

  for (let at = 0; at < size; ) {
    const phase = at % (1 << phaseBits);
    if (!input.bit(isMatch, state * 16 + phase)) {
      const context = (at % (1 << placeBits) << contextBits) + ((at ? output[at - 1] : 0) >> (8 - contextBits));
      // After a match, the byte that would have carried it on picks the chances, until the two differ.
      const expected = state < 7 ? -1 : output[at - recent[0]];
      let node = 1;
      for (let left = 7, agrees = expected >= 0; left >= 0; left--) {
        const hint = (expected >> left) & 1;
        const bit = input.bit(literals, context * 0x300 + (agrees ? (1 + hint) << 8 : 0) + node);
        agrees &&= bit === hint;
        node = node * 2 + bit;
      }
      output[at++] = node;
      state = Math.max(0, state - (state < 10 ? 3 : 6));
      continue;
    }

    let length = 1;
    if (input.bit(isRepeat, state)) {
      let which = 0;
      while (which < 3 && input.bit(isOlder, which * 12 + state)) which++;
      recent.unshift(...recent.splice(which, 1));
      if (which > 0 || input.bit(isLong, state * 16 + phase)) length = repeatLength(phase);
      state = state >= 7 ? 11 : length > 1 ? 8 : 9;
    } else {
      length = newLength(phase);
      recent.copyWithin(1, 0)[0] = newDistance(length);
      state = state >= 7 ? 10 : 7;
    }
    if (recent[0] > at || at + length > size) throw new Error("it is damaged");
    for (const end = at + length; at < end; at++) output[at] = output[at - recent[0]];
  }
  if (!input.isFinished) throw new Error("it is damaged");
  return output;
}
