// Runs before a page's own script, and records the main-thread time of each frame that draws.
// WebGL draw calls are dropped, since without a GPU they would hold up the page; uploads are kept.
{
  const times = [];
  Object.assign(globalThis, { times });
  let frame = { at: -1, spent: 0, drew: false };

  for (const name of ['drawArrays', 'drawElements', 'drawArraysInstanced', 'drawElementsInstanced']) {
    const draw = WebGL2RenderingContext.prototype[name];
    WebGL2RenderingContext.prototype[name] = function (...values) {
      frame.drew = true;
      if (globalThis.showing) draw.apply(this, values);
    };
  }

  const put = CanvasRenderingContext2D.prototype.putImageData;
  CanvasRenderingContext2D.prototype.putImageData = function (...values) {
    frame.drew = true;
    put.apply(this, values);
  };

  const request = requestAnimationFrame;
  globalThis.requestAnimationFrame = (callback) =>
    request((at) => {
      if (at !== frame.at) {
        if (frame.drew) times.push(frame.spent);
        frame = { at, spent: 0, drew: false };
      }
      const start = performance.now();
      callback(at);
      frame.spent += performance.now() - start;
    });
}
