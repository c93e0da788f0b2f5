// The browser's side of a game: fetching, the canvas, events and the frame loop.
// `kineo build` puts this after the generated glue, which calls the `host…` functions.
/* global __wbg_init, kineoSignal */
/* exported kineoBoot, hostIntroduce, hostOption, hostSize, hostWebgl, hostRefused, hostPresent,
   hostRequest, hostRelease, hostIsImage, hostBytes, hostBitmap, hostPixels, softwareSide */

/** @typedef {{ url: string, size: number, image?: boolean, start?: boolean }} Download */

// The numbers of `signal` in src/web/mod.rs.
const FRAME = 0, RESIZE = 1, KEY = 2, MOUSE_BUTTON = 3, MOUSE_MOVE = 4, TOUCH_DOWN = 5, TOUCH_UP = 6;
const WHEEL = 7, BLUR = 8, HIDDEN = 9, PROGRESS = 10, LOADED = 11, FAILED = 12, NEW_CONTEXT = 13;

let canvas = /** @type {HTMLCanvasElement} */ (document.querySelector('canvas[data-state]'));
const status = /** @type {HTMLElement} */ (canvas.nextElementSibling);
/** @type {WebGL2RenderingContext | null} */
let webgl = null;
/** @type {Download[]} */
let files = [];
/** Files that have arrived, by number. @type {(Uint8Array | ImageBitmap | undefined)[]} */
const arrived = [];
/** @type {string[]} */
let keyCodes = [];
/** The canvas in device pixels, when the browser says exactly. @type {ResizeObserverSize | undefined} */
let exactSize;
/** The pixel ratio at which the canvas was measured; 0 once it must be measured again. */
let measuredAt = 0;
/** With no WebGL, the canvas has at most the pixels of a square of this side. */
let softwareSide = 4096;
/** Whether the module can take signals. */
let started = false;
/** The canvas's `data-state`, which is slow to read from the page. */
let state = 'loading';
let nextFrame = 0;
/** The timer that gives up on a lost context. */
let patience = 0;

/**
 * Stops the game and shows why. Only the first reason counts.
 * @param {unknown} reason @param {string} [file] @param {number} [line]
 */
function hostFail(reason, file, line) {
  if (state === 'failed') return;
  canvas.dataset.state = state = 'failed';
  // A release has no message for a check that fails inside the engine, or for a lack of memory.
  if (reason instanceof WebAssembly.RuntimeError) reason = `${reason}\nA build with --debug may say more.`;
  status.textContent = `The game stopped.\n${reason}${file ? `\nat ${file}:${line}` : ''}`;
  console.error(status.textContent);
}

/** @param {number} kind */
function signal(kind, number = 0, x = 0, y = 0) {
  try {
    if (started && state !== 'failed') kineoSignal(kind, number, x, y);
  } catch (error) {
    hostFail(error);
  }
}

/**
 * Gives up on a link that has gone silent.
 * @template T @param {Promise<T>} step @returns {Promise<T>}
 */
function inTime(step) {
  return new Promise((done, fail) => {
    step.then(done, fail);
    setTimeout(fail, 15000, 'the server is silent');
  });
}

/**
 * Fetches a file, with two more tries if the link or the server falters, and decodes an image.
 * @param {Download} file @param {(received: number, bytes: Uint8Array) => void} progress
 * @returns {Promise<Uint8Array | ImageBitmap>}
 */
async function download(file, progress, tries = 1) {
  try {
    const response = await inTime(fetch(file.url, { cache: tries > 1 ? 'reload' : 'default' }));
    if (!response.ok) throw `the server answered ${response.status}`;
    const bytes = new Uint8Array(file.size);
    const reader = /** @type {ReadableStream<Uint8Array>} */ (response.body).getReader();
    let received = 0;
    for (let chunk; (chunk = (await inTime(reader.read())).value); progress(received, bytes)) {
      if (received + chunk.length <= file.size) bytes.set(chunk, received);
      received += chunk.length;
    }
    if (received !== file.size) throw `it has ${received} bytes, not ${file.size}`;
    if (!file.image) return bytes;
    return await createImageBitmap(new Blob([bytes]), { premultiplyAlpha: 'premultiply', colorSpaceConversion: 'none' });
  } catch (error) {
    if (tries > 2) throw `Could not load ${file.url}: ${error}`;
    await new Promise((done) => setTimeout(done, 400 * tries));
    return download(file, progress, tries + 1);
  }
}

/** Fetches a file in the background. @param {number} file */
function hostRequest(file) {
  download(files[file], (received) => signal(PROGRESS, file, received)).then(
    (content) => {
      arrived[file] = content;
      signal(LOADED, file);
    },
    (error) => {
      console.error(error);
      signal(FAILED, file);
    },
  );
}

/** @param {number} file */
function hostRelease(file) {
  if (files[file].image) hostBitmap(file)?.close();
  arrived[file] = undefined;
}

/** @param {number} file */
function hostIsImage(file) {
  return files[file].image;
}

/** Hands over a file's bytes. @param {number} file */
function hostBytes(file) {
  const bytes = arrived[file];
  hostRelease(file);
  return bytes;
}

/** An atlas page for WebGL. It is kept, in case the context is lost. @param {number} file */
function hostBitmap(file) {
  return /** @type {ImageBitmap} */ (arrived[file]);
}

/** Hands over an atlas page's pixels, with straight alpha. @param {number} file */
function hostPixels(file) {
  const { width, height } = hostBitmap(file);
  const scratch = Object.assign(document.createElement('canvas'), { width, height });
  const context = /** @type {CanvasRenderingContext2D} */ (scratch.getContext('2d', { willReadFrequently: true }));
  context.drawImage(hostBitmap(file), 0, 0);
  hostRelease(file);
  return new Uint32Array(context.getImageData(0, 0, width, height).data.buffer);
}

/** @param {string} title @param {string} codes The keys that the engine knows, in its order. */
function hostIntroduce(title, codes) {
  document.title = title;
  keyCodes = codes.trim().split(' ');
}

/** @param {string} name */
function hostOption(name) {
  return new URLSearchParams(location.search).get(name);
}

/** @param {number} axis */
function hostSize(axis) {
  return axis ? canvas.height : canvas.width;
}

function hostWebgl() {
  return webgl;
}

/** Answers a shader that did not build. A lost context refuses all, until it is back. @param {unknown} why */
function hostRefused(why) {
  if (webgl?.isContextLost()) return;
  if (started || hostOption('renderer')) return hostFail(`WebGL refused a shader: ${why}`);
  console.warn('WebGL refused a shader, so the game draws without it:', why);
  leaveWebgl();
}

/** Canvas 2D needs a canvas that never had another context. */
function leaveWebgl() {
  canvas.replaceWith((canvas = /** @type {HTMLCanvasElement} */ (canvas.cloneNode())));
  canvas.dataset.renderer = 'canvas';
  webgl = null;
  listenToCanvas();
}

/**
 * Shows part of the software renderer's picture, whose corner is at `x`, `y`.
 * @param {Uint32Array<ArrayBuffer>} pixels @param {number} stride @param {number} x @param {number} y
 * @param {[number, number, number, number]} part
 */
function hostPresent(pixels, stride, x, y, ...part) {
  const image = new ImageData(new Uint8ClampedArray(pixels.buffer, pixels.byteOffset, pixels.byteLength), stride);
  canvas.getContext('2d', { alpha: false })?.putImageData(image, x, y, ...part);
}

/** Gives the canvas a pixel for each device pixel, within what phones can allocate. */
function measure() {
  measuredAt = devicePixelRatio;
  const box = canvas.getBoundingClientRect();
  let [width, height] = [box.width * measuredAt, box.height * measuredAt];
  // An emulated pixel ratio leaves the exact size wrong, so it only settles the rounding.
  if (exactSize && Math.hypot(exactSize.inlineSize - width, exactSize.blockSize - height) < 2) {
    [width, height] = [exactSize.inlineSize, exactSize.blockSize];
  }
  const longest = webgl?.getParameter(webgl.MAX_RENDERBUFFER_SIZE) || 8192;
  const shrink = Math.min(1, longest / width, longest / height, (webgl ? 4096 : softwareSide) / Math.sqrt(width * height));
  [width, height] = [Math.round(width * shrink) || 1, Math.round(height * shrink) || 1];
  if (width === canvas.width && height === canvas.height) return false;
  Object.assign(canvas, { width, height });
  return true;
}

/** @param {number} now */
function frame(now) {
  if (measuredAt !== devicePixelRatio && measure()) signal(RESIZE, 0, canvas.width, canvas.height);
  signal(FRAME, 0, now);
  if (state === 'loading') canvas.dataset.state = state = 'running';
  if (state === 'running') nextFrame = requestAnimationFrame(frame);
}

/** Runs frames only while there is something to show them on. */
function wakeOrSleep() {
  cancelAnimationFrame(nextFrame);
  signal(HIDDEN);
  if (!started || document.hidden || webgl?.isContextLost()) signal(BLUR);
  else nextFrame = requestAnimationFrame(frame);
}

/** @param {KeyboardEvent} event */
function onKey(event) {
  const key = keyCodes.indexOf(event.code);
  const down = event.type === 'keydown';
  // What is typed into a field of the page is not for the game.
  if (key < 0 || (down && /** @type {Element} */ (event.target).matches?.(':read-write'))) return;
  if (!event.repeat) signal(KEY, key, +down);
  // macOS sends no release for a key that is let go while Command is held.
  if (!down && event.key === 'Meta') signal(BLUR);
  if (!(event.ctrlKey || event.metaKey || event.altKey || /^(F\d|Tab)/.test(event.code))) event.preventDefault();
}

/** @param {PointerEvent} event */
function onPointer(event) {
  const box = canvas.getBoundingClientRect();
  const x = ((event.clientX - box.left) * canvas.width) / box.width;
  const y = ((event.clientY - box.top) * canvas.height) / box.height;
  const cancelled = event.type === 'pointercancel';
  if (event.type === 'pointerdown') {
    canvas.focus();
    if (event.isTrusted) canvas.setPointerCapture(event.pointerId);
  }
  if (cancelled && event.pointerType === 'mouse') signal(BLUR);
  else if (event.pointerType === 'mouse') {
    signal(MOUSE_MOVE, 0, x, y);
    // A second button comes as a move, with `button` set.
    if (event.button >= 0) for (const button of [0, 1, 2]) signal(MOUSE_BUTTON, button, (event.buttons >> button) & 1);
  } else if (cancelled) signal(TOUCH_UP, event.pointerId, NaN);
  else signal(event.buttons ? TOUCH_DOWN : TOUCH_UP, event.pointerId, x, y);
}

/** Goes on with a context that has forgotten everything. */
function startAfresh() {
  clearTimeout(patience);
  signal(NEW_CONTEXT);
  wakeOrSleep();
}

function listenToCanvas() {
  new ResizeObserver(([entry]) => {
    exactSize = entry.devicePixelContentBoxSize?.[0];
    measuredAt = 0;
  }).observe(canvas);
  canvas.onpointerdown = canvas.onpointermove = canvas.onpointerup = canvas.onpointercancel = onPointer;
  canvas.oncontextmenu = (event) => event.preventDefault();
  canvas.onwheel = (event) => {
    // Pixels, lines or pages to a notch.
    const notch = [100, 3, 1][event.deltaMode];
    signal(WHEEL, 0, event.deltaX / notch, event.deltaY / notch);
    event.preventDefault();
  };
  canvas.addEventListener('webglcontextlost', (event) => {
    event.preventDefault();
    patience = setTimeout(() => {
      console.warn('WebGL was lost, so the game draws without it');
      leaveWebgl();
      startAfresh();
    }, 3000);
    wakeOrSleep();
  });
  canvas.addEventListener('webglcontextrestored', startAfresh);
  canvas.addEventListener('contextrestored', startAfresh);
}

/** Loads and starts the game. @param {{ wasm: Download, files: Download[], shaders?: boolean }} site */
async function kineoBoot(site) {
  files = site.files;
  try {
    const bar = /** @type {HTMLProgressElement} */ (status.firstElementChild);
    const first = [site.wasm, ...files.filter((file) => file.start)];
    bar.max = first.reduce((sum, file) => sum + file.size, 0);
    const contents = Promise.all(
      first.map((file) => {
        let counted = 0;
        return download(file, (received) => {
          bar.value += received - counted;
          counted = received;
        });
      }),
    );
    // Making a context takes a while, so it happens while the files are on their way.
    const wanted = hostOption('renderer');
    if (wanted !== 'canvas') webgl = canvas.getContext('webgl2', { alpha: false, antialias: false, depth: false });
    canvas.dataset.renderer = 'webgl';
    // The software renderer is faster than a GPU that is emulated, but cannot run a game's own shaders.
    const driver = webgl?.getParameter(webgl.getExtension('WEBGL_debug_renderer_info')?.UNMASKED_RENDERER_WEBGL ?? webgl.RENDERER);
    if (!webgl || (!wanted && !site.shaders && /SwiftShader|llvmpipe|Basic Render/.test(driver))) leaveWebgl();
    else listenToCanvas();
    measure();
    const [wasm, ...rest] = await contents;
    rest.forEach((content, row) => (arrived[files.indexOf(first[row + 1])] = content));
    if (wanted && wanted !== canvas.dataset.renderer) throw `The renderer "${wanted}" is not available.`;
    await __wbg_init(/** @type {Uint8Array<ArrayBuffer>} */ (wasm));
    addEventListener('keydown', onKey);
    addEventListener('keyup', onKey);
    addEventListener('blur', () => signal(BLUR));
    document.addEventListener('visibilitychange', wakeOrSleep);
    started = true;
    wakeOrSleep();
  } catch (error) {
    hostFail(error);
  }
}
