// The tests' side of the studio game, at `window.studio`, with a tap on its speakers.

/** Runs on the audio thread, and posts each block of both sides. */
const TAP = `registerProcessor('tap', class extends AudioWorkletProcessor {
  process([[left = new Float32Array(128), right = left]]) {
    this.port.postMessage([left, right]);
    return true;
  }
});`;

const studio = {
  /** @type {[string, (answer: string) => void][]} */
  waiting: [],
  /** @type {AudioContext | undefined} */
  context: undefined,
  /** @type {Float32Array[][]} */
  blocks: [],
  /** The nodes that lead somewhere. @type {Set<AudioNode>} */
  connected: new Set(),
  /** @type {WeakRef<AudioBuffer>[]} */
  buffers: [],
  started: 0,
  tapped: false,

  nextOrders: () => studio.waiting[0]?.[0],
  /** @param {string} text */
  answer: (text) => studio.waiting.shift()?.[1](text),
  /** @param {string} orders */
  order: (orders) => new Promise((answer) => studio.waiting.push([orders, answer])),

  /** The next samples at the speakers, while the page is stuck for `stall` ms. @param {number} seconds */
  async hear(seconds, stall = 0) {
    const count = Math.ceil((seconds * 48000) / 128);
    for (const end = performance.now() + stall; performance.now() < end; );
    while (studio.blocks.length < count) await new Promise((later) => setTimeout(later, 20));
    const side = (/** @type {number} */ side) => studio.blocks.slice(0, count).flatMap((block) => [...block[side]]);
    return [side(0), side(1)];
  },

  /** The bytes of samples that are still in memory. */
  decodedBytes: () => studio.buffers.reduce((sum, weak) => sum + 4 * (weak.deref()?.length ?? 0), 0),
};
Object.assign(window, { studio });

/** @type {(this: AudioNode, to: AudioNode, output?: number, input?: number) => AudioNode} */
const realConnect = AudioNode.prototype.connect;
const realDisconnect = AudioNode.prototype.disconnect;
const realStart = AudioBufferSourceNode.prototype.start;

Object.assign(AudioNode.prototype, {
  /** @this {AudioNode} @param {AudioNode} to @param {number} [output] @param {number} [input] */
  connect(to, output, input) {
    studio.connected.add(this);
    if (to instanceof AudioDestinationNode) {
      this.context.audioWorklet.addModule(URL.createObjectURL(new Blob([TAP], { type: 'text/javascript' }))).then(() => {
        const tap = new AudioWorkletNode(this.context, 'tap', { numberOfOutputs: 0 });
        tap.port.onmessage = ({ data }) => (studio.tapped = studio.blocks.push(data) > 0);
        realConnect.call(this, tap);
      });
    }
    return realConnect.call(this, to, output, input);
  },
  /** @this {AudioNode} */
  disconnect() {
    studio.connected.delete(this);
    Reflect.apply(realDisconnect, this, []);
  },
});

AudioBufferSourceNode.prototype.start = function (when) {
  studio.started++;
  const { buffer } = this;
  if (buffer && !studio.buffers.some((weak) => weak.deref() === buffer)) studio.buffers.push(new WeakRef(buffer));
  realStart.call(this, when);
};

window.AudioContext = class extends AudioContext {
  constructor() {
    super({ sampleRate: 48000 });
    studio.context = this;
  }
};
