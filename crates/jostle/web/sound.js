// Sound: the game mixes the samples, and each frame queues a few more behind those that play.

/** How far ahead samples are queued, in seconds. Less lags less, and drops out sooner. */
const LEAD = 0.07;
/** After a gap, samples start this far ahead, in seconds, to give the device time. */
const HEAD_START = 0.02;

export class Sound {
  #game;
  /** @type {AudioContext | undefined} */
  #context;
  /** The number of the first sample that is not queued yet. */
  #queued = 0;

  /** @param {import("./game.js").Game} game */
  constructor(game) {
    this.#game = game;
  }

  /** Call it at every press and touch: sound starts only then, and iOS locks it again when hidden. */
  unlock() {
    this.#chooseSession();
    try {
      if (!this.#context) {
        this.#context = new AudioContext({ latencyHint: "interactive" });
        this.#game.setSampleRate(this.#context.sampleRate);
      }
      if (this.#context.state !== "running") this.#context.resume().catch(() => {});
    } catch {
      // Sound is blocked or missing, and the game runs silent.
    }
  }

  /** Call it at every frame. */
  feed() {
    const context = this.#context;
    if (context?.state !== "running") return;
    this.#chooseSession();
    const { currentTime, sampleRate } = context;
    if (this.#queued <= currentTime * sampleRate) this.#queued = Math.ceil((currentTime + HEAD_START) * sampleRate);
    const count = Math.floor((currentTime + LEAD) * sampleRate) - this.#queued;
    if (count <= 0) return;

    const buffer = context.createBuffer(2, count, sampleRate);
    const samples = this.#game.samples(count);
    for (const side of [0, 1]) {
      const channel = buffer.getChannelData(side);
      for (let index = 0; index < count; index++) channel[index] = samples[2 * index + side];
    }
    const source = context.createBufferSource();
    source.buffer = buffer;
    source.connect(context.destination);
    // On a whole sample, and at the device's own rate, one piece joins the last with no click.
    source.start(this.#queued / sampleRate);
    this.#queued += count;
  }

  /**
   * An iPhone's silent switch mutes all but "playback". That also stops the player's own music, so
   * a muted game does not ask for it.
   */
  #chooseSession() {
    const { audioSession } = /** @type {{audioSession?: {type: string}}} */ (navigator);
    const type = this.#game.isMuted() ? "ambient" : "playback";
    if (audioSession && audioSession.type !== type) audioSession.type = type;
  }
}
