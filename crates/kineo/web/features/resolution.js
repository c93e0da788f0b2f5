// Makes the canvas smaller while the software renderer draws it.
/* global measuredAt:writable, softwareSide:writable */
/* exported hostLimitCanvas, measuredAt, softwareSide */

/** @param {number} pixels */
function hostLimitCanvas(pixels) {
  softwareSide = Math.min(Math.sqrt(pixels), 4096);
  measuredAt = 0;
}
