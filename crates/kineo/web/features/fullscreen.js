// Enters and leaves fullscreen, where the browser has it.
/* global canvas */
/* exported hostFullscreen */

let fullscreenWanted = false;

function fullscreenEnter() {
  if (!fullscreenWanted || !document.fullscreenEnabled) return;
  // The canvas's box, so that text fields and menus come along.
  canvas.parentElement?.requestFullscreen?.().then(
    () => (fullscreenWanted = false),
    // It takes a recent click or key, which a pad's button is not.
    () => ['pointerup', 'keydown'].forEach((type) => addEventListener(type, fullscreenEnter, { once: true })),
  );
}

/** @param {boolean} on */
function hostFullscreen(on) {
  fullscreenWanted = on;
  if (on) fullscreenEnter();
  else if (document.fullscreenElement) document.exitFullscreen();
}
