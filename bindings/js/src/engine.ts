/** Instances of the WebAssembly module, and calls into them. */

import { Answer } from "./answer.js";
import { refusal } from "./errors.js";

/** The exports of `../wasm`. Each number is an address, but for the counts. */
interface Exports {
  memory: WebAssembly.Memory;
  new_channel(): number;
  reserve_numbers(channel: number, count: number): number;
  reserve_bytes(channel: number, count: number): number;
  new_world(): number;
  drop_world(world: number): void;
  copy_world(world: number, source: number): void;
}

/** One of the exports that take their arguments from the channel. */
type Operation = (world: number, channel: number) => number;

/**
 * Finalizers only run between tasks, so a loop that makes and drops worlds would fill one instance's memory. Past this
 * size, new worlds go into a new instance. The garbage collector frees an old one at any time, once its worlds are gone.
 */
const CROWDED_BYTES = 128 << 20;

let compiled: WebAssembly.Module | undefined;
let newest: Engine | undefined;

/**
 * Starts the package with its `.wasm` file, compiled or as bytes. Only `jostle-collide/slim` needs this call.
 */
export function init(wasm: WebAssembly.Module | BufferSource): void {
  compiled = wasm instanceof WebAssembly.Module ? wasm : new WebAssembly.Module(wasm);
}

/** One instance of the module, which holds any number of worlds. */
export class Engine {
  readonly exports: Exports & Record<string, Operation>;
  private readonly channel: number;
  private readonly finalizer: FinalizationRegistry<number>;
  private numbers = new Float64Array();
  /** Where the arguments go in `numbers`, and how many fit there. */
  private input = 0;
  private room = 0;

  /** The instance for a new world. */
  static current(): Engine {
    if (compiled === undefined) throw new Error("call init() with the .wasm file before you make a world");
    if (newest === undefined || newest.exports.memory.buffer.byteLength > CROWDED_BYTES) newest = new Engine(compiled);
    return newest;
  }

  private constructor(module: WebAssembly.Module) {
    this.exports = new WebAssembly.Instance(module).exports as Engine["exports"];
    this.channel = this.exports.new_channel();
    this.finalizer = new FinalizationRegistry(this.exports.drop_world);
  }

  /** Makes a world that lives as long as `owner`, and gives its address. */
  newWorld(owner: object): number {
    const world = this.exports.new_world();
    this.finalizer.register(owner, world);
    return world;
  }

  /** Calls an export, and throws if it refuses. */
  call(name: string, world: number, values: ArrayLike<number>): Answer {
    if (values.length > this.room) {
      this.input = this.exports.reserve_numbers(this.channel, values.length) >>> 3;
      this.room = values.length;
    }
    let numbers = this.view();
    for (let place = 0; place < values.length; place++) numbers[this.input + place] = values[place] as number;
    const start = ((this.exports[name] as Operation)(world, this.channel) >>> 3) + 1;
    numbers = this.view();
    const count = numbers[start - 1] as number;
    const answer = new Answer(numbers, start, start + (Math.abs(count) | 0));
    if (count < 0) throw refusal(answer);
    return answer;
  }

  /** Gives bytes to the next call. */
  send(bytes: Uint8Array): void {
    this.bytes(this.exports.reserve_bytes(this.channel, bytes.length) >>> 0, bytes.length).set(bytes);
  }

  /** A part of the memory, until the next call. */
  bytes(address: number, length: number): Uint8Array {
    return new Uint8Array(this.exports.memory.buffer, address, length);
  }

  /** The memory as numbers. A view is emptied when the memory grows. */
  private view(): Float64Array {
    if (this.numbers.length === 0) this.numbers = new Float64Array(this.exports.memory.buffer);
    return this.numbers;
  }
}
