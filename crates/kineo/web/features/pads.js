// Reads the Gamepad API.
/* exported hostPadsPoll, hostPad */

/** @type {(Gamepad | null)[]} */
let padsSeen = [];

/** Looks at the pads, and gives how many slots there are. */
function hostPadsPoll() {
  try {
    padsSeen = navigator.getGamepads();
  } catch {
    // The API is missing on insecure pages, and throws in frames that forbid it.
    padsSeen = [];
  }
  return padsSeen.length;
}

/**
 * Gives -2 for an empty slot, -1 for the standard layout, and otherwise the number of axes.
 * @param {number} slot @param {Float32Array} buttons @param {Float32Array} axes
 */
function hostPad(slot, buttons, axes) {
  const pad = padsSeen[slot];
  if (!pad?.connected) return -2;
  pad.buttons.forEach((button, number) => (buttons[number] = button.value || +button.pressed));
  pad.axes.forEach((value, number) => (axes[number] = value));
  return pad.mapping === 'standard' ? -1 : pad.axes.length;
}
