// Drop shadows are baked from the shape of the art, which under WebGL only the browser holds.
/* global hostBitmap */
/* exported hostOpacity */

/** The opacity of each pixel of an atlas page. @param {number} file */
function hostOpacity(file) {
  const { width, height } = hostBitmap(file);
  const scratch = Object.assign(document.createElement('canvas'), { width, height });
  const context = /** @type {CanvasRenderingContext2D} */ (scratch.getContext('2d', { willReadFrequently: true }));
  context.drawImage(hostBitmap(file), 0, 0);
  const rgba = context.getImageData(0, 0, width, height).data;
  const opacity = new Uint8Array(width * height);
  for (let at = 0; at < opacity.length; at++) opacity[at] = rgba[at * 4 + 3];
  return opacity;
}
