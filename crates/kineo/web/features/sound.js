// Sound, as Web Audio nodes. The game has worked out buses and fades, so a voice is only its
// buffers and a gain for each side. A long sound is decoded a few seconds at a time.
/* global canvas, webgl, files, download */
/* exported hostSoundAdd, hostSoundDecode, hostSoundStream, hostSoundSet, hostSoundStop, hostSoundIsBusy */

/**
 * @typedef {object} SoundPart Decoded samples, and their place in a voice.
 * @property {AudioBuffer} buffer
 * @property {number} from Seconds of the voice before it.
 * @property {AudioBufferSourceNode} [node]
 * @property {number} [when] The context's time at which `node` starts.
 *
 * @typedef {object} SoundVoice
 * @property {{ key: number, file: number, rate: number, samples: number, looped: boolean }} sound
 * @property {number} asked When the game asked for it, in the page's milliseconds.
 * @property {SoundPart[]} parts
 * @property {number[]} levels Of the left and the right.
 * @property {number} pitch 0 until the game gives it, and in a pause.
 * @property {number} time A time of the context, from which `pitch` holds.
 * @property {number} place Seconds into the voice at `time`.
 * @property {number} lead How far ahead changes are set, so that their moment is known exactly.
 * @property {GainNode[]} [gains]
 * @property {ChannelSplitterNode} [splitter]
 * @property {boolean} [complete] No more parts will come.
 * @property {boolean} [stopped]
 * @property {(value?: unknown) => void} [wake] Lets its stream look for work.
 */

/** The most memory that decoded effects keep between playings. */
const SOUND_CACHE_BYTES = 32 << 20;
/** The time constant of a change in level. A sudden one would click. */
const SOUND_GLIDE = 0.004;

/** Null if the browser has none to give. @type {AudioContext | null | undefined} */
let soundContext;
/** @type {ChannelMergerNode} */
let soundSpeakers;
/** @type {Map<number, SoundVoice>} */
const soundVoices = new Map();
/** From the least recently played. @type {Map<number, { decoded: Promise<AudioBuffer | void>, bytes: number }>} */
const soundCache = new Map();

function soundOpen() {
  if (soundContext !== undefined) return soundContext;
  try {
    soundContext = new AudioContext();
    soundSpeakers = soundContext.createChannelMerger(2);
    soundSpeakers.connect(soundContext.destination);
    soundContext.onstatechange = () => {
      soundSync();
      soundVoices.forEach((voice, id) => {
        // Effects that were missed must not all sound at once.
        const isStale = !(voice.gains || voice.sound.looped || voice.lead) && performance.now() - voice.asked > 300;
        if (isStale) hostSoundStop(id);
        else soundSchedule(voice);
      });
    };
    soundSync();
  } catch (error) {
    soundContext = null;
    console.warn(`The game is silent: ${error}`);
  }
  return soundContext;
}

/** Plays only while the game does. A browser may refuse until a gesture, and again after a phone call. */
function soundSync() {
  const state = soundContext?.state;
  if (document.hidden || canvas.dataset.state === 'failed' || webgl?.isContextLost()) {
    if (state === 'running') soundContext?.suspend();
  } else if (state !== 'running' && navigator.userActivation?.hasBeenActive !== false) {
    soundContext?.resume().catch(() => {});
  }
}

for (const gesture of ['pointerdown', 'pointerup', 'touchend', 'keydown']) {
  addEventListener(gesture, () => soundOpen() && soundSync(), true);
}
for (const change of ['visibilitychange', 'webglcontextlost', 'webglcontextrestored']) {
  addEventListener(change, soundSync, true);
}
new MutationObserver(soundSync).observe(document.body, { subtree: true, attributeFilter: ['data-state'] });

/** Starts the parts of a voice that have no node yet, each at its exact time. @param {SoundVoice} voice */
function soundSchedule(voice) {
  const context = soundContext;
  if (context?.state !== 'running' || !voice.pitch || voice.stopped) return;
  for (const part of voice.parts.filter((part) => !part.node)) {
    part.when = voice.time + (part.from - voice.place) / voice.pitch;
    if (!voice.gains || part.when < context.currentTime) {
      // It is the first part, or it came late.
      part.when = voice.time = context.currentTime + voice.lead;
      voice.place = part.from;
    }
    const gains = (voice.gains ??= voice.levels.map((level, side) => {
      const gain = new GainNode(context, { gain: level });
      gain.connect(soundSpeakers, 0, side);
      return gain;
    }));
    const loop = voice.sound.looped && !voice.lead;
    const node = (part.node = new AudioBufferSourceNode(context, { buffer: part.buffer, playbackRate: voice.pitch, loop }));
    if (part.buffer.numberOfChannels > 1) {
      const splitter = (voice.splitter ??= context.createChannelSplitter(2));
      node.connect(splitter);
      gains.forEach((gain, side) => splitter.connect(gain, side));
    } else gains.forEach((gain) => node.connect(gain));
    node.onended = () => {
      node.disconnect();
      voice.parts = voice.parts.filter((other) => other !== part);
      voice.wake?.();
    };
    node.start(part.when);
  }
}

/** @param {SoundPart} part */
function soundUnschedule(part) {
  if (!part.node) return;
  part.node.onended = null;
  part.node.stop();
  part.node.disconnect();
  part.node = undefined;
}

/**
 * Decodes the piece at `row` of `pieces`, which kineo-pack describes, after `room` silent samples.
 * @param {SoundVoice} voice @param {Uint8Array} file @param {Uint32Array} pieces @param {number} row
 */
async function soundDecode({ sound }, file, pieces, row, room = 0) {
  const [head, start, end, reach] = [pieces[0], ...pieces.subarray(row, row + 3)];
  const piece = new Uint8Array(head + end - start);
  piece.set(file.subarray(0, head));
  piece.set(file.subarray(start, end), head);
  // A WAV file, which starts with an R, states its own length and that of its data.
  if (piece[0] === 82) {
    const fields = new DataView(piece.buffer);
    fields.setUint32(4, piece.length - 8, true);
    fields.setUint32(head - 4, end - start, true);
  }
  // At the sound's own rate, as resampling would blur the ends.
  const decoded = await new OfflineAudioContext(1, 1, sound.rate).decodeAudioData(piece.buffer);
  const first = row > 1 ? pieces[row - 1] : 0;
  const count = (row + 3 < pieces.length ? reach : sound.samples) - first;
  // Decoders differ in what they drop at a cut, so samples are counted back from the end.
  const skip = start === head && head ? first : decoded.length - (reach - first);
  const buffer = new AudioBuffer({ length: room + count, sampleRate: sound.rate, numberOfChannels: decoded.numberOfChannels });
  for (let channel = 0; channel < buffer.numberOfChannels; channel++) {
    const samples = decoded.getChannelData(channel).subarray(Math.max(skip, 0), skip + count);
    buffer.getChannelData(channel).set(samples, room + Math.max(-skip, 0));
  }
  return buffer;
}

/** @param {SoundVoice} voice @param {unknown} error */
function soundComplain(voice, error) {
  console.error(`Could not play ${files[voice.sound.file].url}: ${error}`);
}

/** @param {SoundVoice} voice @param {Promise<AudioBuffer | void>} decoded */
async function soundPlayWhole(voice, decoded) {
  soundCache.delete(voice.sound.key);
  soundCache.set(voice.sound.key, { decoded, bytes: voice.sound.samples * 8 });
  const buffer = await decoded;
  if (buffer) voice.parts.push({ buffer, from: 0 });
  voice.complete = true;
  soundSchedule(voice);
}

/**
 * Adds a voice, which waits for `hostSoundSet`. Gives true if it needs `hostSoundDecode` or `hostSoundStream`.
 * @param {number} id @param {number} key @param {number} file @param {number} rate @param {number} samples
 * @param {boolean} looped
 */
function hostSoundAdd(id, key, file, rate, samples, looped) {
  if (!soundOpen()) return false;
  const sound = { key, file, rate, samples, looped };
  const voice = { sound, asked: performance.now(), parts: [], levels: [], pitch: 0, time: 0, place: 0, lead: 0 };
  const cached = soundCache.get(key);
  soundVoices.set(id, voice);
  if (cached) soundPlayWhole(voice, cached.decoded);
  return !cached;
}

/** Gives a voice a short sound. @param {number} id @param {Uint8Array} pieces @param {Uint8Array} file */
function hostSoundDecode(id, pieces, file) {
  const voice = /** @type {SoundVoice} */ (soundVoices.get(id));
  const decoded = soundDecode(voice, file, new Uint32Array(pieces.slice().buffer), 1);
  soundPlayWhole(voice, decoded.catch((error) => soundComplain(voice, error)));
  let total = 0;
  for (const [key, entry] of [...soundCache].reverse()) {
    if ((total += entry.bytes) > SOUND_CACHE_BYTES) soundCache.delete(key);
  }
}

/** Gives a voice a long sound. @param {number} id @param {Uint8Array} pieces */
function hostSoundStream(id, pieces) {
  const voice = /** @type {SoundVoice} */ (soundVoices.get(id));
  voice.lead = 0.06;
  soundFeed(voice, new Uint32Array(pieces.slice().buffer))
    .catch((error) => soundComplain(voice, error))
    .then(() => (voice.complete = true));
}

/** Fetches a long sound, and keeps two pieces decoded ahead. @param {SoundVoice} voice @param {Uint32Array} pieces */
async function soundFeed(voice, pieces) {
  const { file, rate, looped } = voice.sound;
  let [bytes, received, failure] = [new Uint8Array(), 0, ''];
  download(files[file], (count, partial) => {
    [bytes, received] = [partial, count];
    voice.wake?.();
  }).catch((error) => {
    failure = error;
    voice.wake?.();
  });
  // Neighbours share this many samples and fade across them, which hides a start between two samples.
  const overlap = Math.ceil(rate / 100);
  /** @type {Float32Array[]} */
  const tails = [];
  for (let row = 1, played = 0; row < pieces.length; row += 3) {
    while (!voice.stopped && (received < pieces[row + 1] || voice.parts.length > 2)) {
      if (failure) throw failure;
      await new Promise((wake) => (voice.wake = wake));
    }
    if (voice.stopped) return;
    const [shared, isLast] = [played && overlap, row + 3 === pieces.length];
    const buffer = await soundDecode(voice, bytes, pieces, row, shared);
    for (let channel = 0; channel < buffer.numberOfChannels; channel++) {
      const out = buffer.getChannelData(channel);
      out.set(tails[channel] ?? []);
      const tail = out.subarray(-overlap);
      tails[channel] = tail.map((sample, at) => (sample * at) / overlap);
      if (looped || !isLast) tails[channel].forEach((rising, at) => (tail[at] -= rising));
    }
    voice.parts.push({ buffer, from: (played - shared) / rate });
    soundSchedule(voice);
    played += buffer.length - shared;
    if (isLast && looped) row = -2;
  }
}

/** @param {number} id @param {number} volume @param {number} pan @param {number} pitch */
function hostSoundSet(id, volume, pan, pitch) {
  const voice = soundVoices.get(id);
  if (!voice || !soundContext) return;
  const { currentTime, sampleRate } = soundContext;
  // A speed changes only between blocks of 128 samples.
  const time = Math.max(voice.time, (Math.ceil(((currentTime + voice.lead) * sampleRate) / 128) * 128 - 0.01) / sampleRate);
  voice.levels = [volume * Math.sqrt(1 - pan), volume * Math.sqrt(1 + pan)];
  voice.gains?.forEach(({ gain }, side) => gain.setTargetAtTime(voice.levels[side], time, SOUND_GLIDE));
  if (pitch === voice.pitch) return;
  if (voice.gains) {
    voice.place += (time - voice.time) * voice.pitch;
    voice.time = time;
  }
  voice.pitch = pitch;
  for (const part of voice.parts) {
    if (part.from > voice.place) soundUnschedule(part);
    else part.node?.playbackRate.setValueAtTime(pitch, time);
  }
  soundSchedule(voice);
}

/** @param {number} id */
function hostSoundStop(id) {
  const voice = soundVoices.get(id);
  if (!voice) return;
  soundVoices.delete(id);
  voice.stopped = true;
  voice.wake?.();
  if (!voice.gains) return;
  for (const { gain, context } of voice.gains) {
    gain.cancelScheduledValues(context.currentTime).setTargetAtTime(0, context.currentTime, SOUND_GLIDE);
  }
  setTimeout(() => {
    voice.parts.forEach(soundUnschedule);
    voice.gains?.forEach((gain) => gain.disconnect());
    voice.splitter?.disconnect();
  }, 100);
}

/** Whether a voice has more to play, and can be heard. @param {number} id */
function hostSoundIsBusy(id) {
  const voice = soundVoices.get(id);
  if (!voice || (voice.complete && !voice.parts.length)) return false;
  // A short effect may end in game time before the gesture that caused it has woken the context.
  return soundContext?.state === 'running' || performance.now() - voice.asked < 300;
}
