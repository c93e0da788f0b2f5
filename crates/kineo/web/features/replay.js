// Replays: the page's copy of the recording, and `kineoReplay`, through which tools drive a game.
/* global canvas, hostFail, hostOption */
/* exported hostReplayFetch, hostReplayKept, hostReplayAppend, hostReplayWarn, hostReplayFail,
   hostReplaySeconds, hostReplayTarget, hostReplayReached */

/** @typedef {{ tick: number, ended: boolean, differs: boolean }} ReplayPlace */

const replayKey = `kineo-replay ${location.pathname}`;
/** The recording so far, a character to a byte. */
let replayText = '';
let replayTarget = 0;
/** @type {((place: ReplayPlace) => void) | undefined} */
let replayArrived;

/** @param {string} text A character to a byte. */
function replayBytes(text) {
  return Uint8Array.from(text, (character) => character.charCodeAt(0));
}

/** A file of this site. It blocks, as the game cannot start without it. @param {string} url */
function hostReplayFetch(url) {
  try {
    if (new URL(url, location.href).origin !== location.origin) return;
    const request = new XMLHttpRequest();
    request.open('GET', url, false);
    request.overrideMimeType('text/plain; charset=x-user-defined');
    request.send();
    if (request.status === 200) return replayBytes(request.responseText);
  } catch (error) {
    console.error(error);
  }
}

/** Hands over, once, what `kineoReplay.keep` stored. */
function hostReplayKept() {
  try {
    const text = sessionStorage.getItem(replayKey);
    sessionStorage.removeItem(replayKey);
    if (text) return replayBytes(text);
  } catch {
    // A page that may not use storage has kept nothing.
  }
}

/** @param {Uint8Array} bytes The next of the recording. */
function hostReplayAppend(bytes) {
  if (!replayText && hostOption('record') !== null) replayOfferDownload();
  for (const byte of bytes) replayText += String.fromCharCode(byte);
}

function replayOfferDownload() {
  const button = Object.assign(document.createElement('button'), { textContent: 'Save replay' });
  button.style.cssText = 'position:fixed;top:8px;right:8px;z-index:9';
  button.onclick = () => {
    const href = URL.createObjectURL(new Blob([replayBytes(replayText)]));
    Object.assign(document.createElement('a'), { href, download: hostOption('record') || 'run.replay' }).click();
    URL.revokeObjectURL(href);
    canvas.focus();
  };
  document.body.append(button);
}

/** @param {string} message */
function hostReplayWarn(message) {
  console.warn(message);
}

/** @param {string} reason */
function hostReplayFail(reason) {
  hostFail(reason);
}

function hostReplaySeconds() {
  return performance.now() / 1000;
}

/** The tick up to which a replay is to be verified. */
function hostReplayTarget() {
  return replayTarget;
}

/** Says that verifying has stopped, and that this frame shows the tick. @param {number} tick @param {boolean} ended @param {boolean} differs */
function hostReplayReached(tick, ended, differs) {
  replayArrived?.({ tick, ended, differs });
  replayArrived = undefined;
}

Object.assign(globalThis, {
  kineoReplay: {
    /** The file of the run so far. */
    bytes: () => replayBytes(replayText),
    /** Has the next load of this page resume the run. It throws if storage is full or denied. */
    keep: () => sessionStorage.setItem(replayKey, replayText),
    /** Verifies up to a tick, the end or the first difference. It rejects if the game stops. */
    playTo: (tick = Infinity) =>
      new Promise((arrived, failed) => {
        [replayTarget, replayArrived] = [tick, arrived];
        const check = () => {
          if (canvas.dataset.state === 'failed') failed(new Error(document.body.innerText));
          else if (replayArrived === arrived) setTimeout(check, 100);
        };
        check();
      }),
  },
});
