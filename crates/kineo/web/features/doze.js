// Runs a still game from a slow timer, as asking for every frame keeps the whole browser awake.
/* global FRAME, frame, measuredAt, nextFrame:writable, signal, webgl */
/* exported hostDoze */

let dozeTimer = 0;

/** Puts off the frame after this one. @param {number} milliseconds */
function hostDoze(milliseconds) {
  clearTimeout(dozeTimer);
  dozeTimer = setTimeout(dozeWake, milliseconds);
  // The host asks for its next frame once this one returns.
  queueMicrotask(() => dozeTimer && cancelAnimationFrame(nextFrame));
}

/** Runs the ticks that are owed, and goes back to frames unless the game dozes on. @param {Event} [input] */
function dozeWake(input) {
  if (!dozeTimer) return;
  clearTimeout(dozeTimer);
  dozeTimer = 0;
  // The host starts the frames again after either of these.
  if (document.hidden || webgl?.isContextLost()) return;
  signal(FRAME, 0, performance.now());
  if (dozeTimer && !input && measuredAt === devicePixelRatio) return;
  clearTimeout(dozeTimer);
  dozeTimer = 0;
  cancelAnimationFrame(nextFrame);
  nextFrame = requestAnimationFrame(frame);
}

// These run before the host's own listeners, so that input is not given to a tick in the past.
for (const type of ['keydown', 'keyup', 'pointerdown', 'pointermove', 'pointerup', 'wheel', 'input', 'click']) {
  addEventListener(type, dozeWake, { capture: true, passive: true });
}
