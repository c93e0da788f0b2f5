// Reports what the keys are called, what they type, touch screens and fullscreen.
/* global canvas, keyCodes */
/* exported hostDevicesNext */

/** Three numbers to a report, as src/controls/web reads them. @type {number[] | undefined} */
let devicesReports;
/** The label last reported for each key. @type {Record<string, string>} */
const devicesLabels = {};

/** @param {string} code @param {string} key */
function devicesLabel(code, key) {
  const label = [key.toUpperCase(), key].find((text) => /^\S$/u.test(text));
  if (label && devicesLabels[code] !== label && keyCodes.includes(code)) {
    devicesReports?.push(1, keyCodes.indexOf(code), Number((devicesLabels[code] = label).codePointAt(0)));
  }
}

/** @param {KeyboardEvent} event */
function devicesOnKey(event) {
  // Windows shows AltGr as Control and Alt.
  const isShortcut = event.metaKey || (event.ctrlKey && !event.altKey);
  if (isShortcut || /** @type {Element} */ (event.target).matches?.(':read-write')) return;
  if (!(event.shiftKey || event.altKey || event.getModifierState('AltGraph'))) devicesLabel(event.code, event.key);
  if (/^.$/u.test(event.key)) devicesReports?.push(0, Number(event.key.codePointAt(0)), 0);
}

function devicesFullscreen() {
  const box = canvas.parentElement;
  if (document.fullscreenEnabled && box?.requestFullscreen) devicesReports?.push(3, +!!document.fullscreenElement, 0);
}

/** The next number of the reports. */
function hostDevicesNext() {
  if (!devicesReports) {
    devicesReports = matchMedia('(pointer:coarse)').matches ? [2, 0, 0] : [];
    devicesFullscreen();
    addEventListener('fullscreenchange', devicesFullscreen);
    addEventListener('keydown', devicesOnKey);
    // Only Chromium can tell a key's label before it is pressed, and not in every frame.
    /** @type {{ keyboard?: { getLayoutMap?(): Promise<Map<string, string>> } }} */ (navigator).keyboard
      ?.getLayoutMap?.()
      .then((layout) => layout.forEach((key, code) => code in devicesLabels || devicesLabel(code, key)), Boolean);
  }
  return devicesReports.shift();
}
