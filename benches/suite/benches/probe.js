// Runs before a page's own script, and records the main-thread time of each frame.
// WebGL draw calls are dropped, since without a GPU they would hold up the page; uploads are kept.
// A 2D canvas is made to finish its drawing within the frame.
{
  const times = [];
  let frame = { at: -1, spent: 0 };
  let drawing = false;
  let painted;

  for (const { prototype } of [WebGLRenderingContext, WebGL2RenderingContext]) {
    for (const name of ['drawArrays', 'drawElements', 'drawArraysInstanced', 'drawElementsInstanced']) {
      const draw = prototype[name];
      prototype[name] = function (a, b, c, d, e) {
        if (drawing) draw.call(this, a, b, c, d, e);
      };
    }
  }
  // Phaser instances through an extension of WebGL 1.
  const { getExtension } = WebGLRenderingContext.prototype;
  WebGLRenderingContext.prototype.getExtension = function (name) {
    const extension = getExtension.call(this, name);
    if (name !== 'ANGLE_instanced_arrays') return extension;
    const draw = Object.getPrototypeOf(extension).drawArraysInstancedANGLE;
    return Object.assign(extension, { drawArraysInstancedANGLE: (...values) => drawing && draw.apply(extension, values) });
  };

  const { getContext } = HTMLCanvasElement.prototype;
  HTMLCanvasElement.prototype.getContext = function (kind, options) {
    const context = getContext.call(this, kind, options);
    if (kind === '2d' && this.width >= 1280 && !painted?.canvas.isConnected) painted = context;
    return context;
  };

  const request = requestAnimationFrame;
  globalThis.requestAnimationFrame = (callback) =>
    request((at) => {
      if (at !== frame.at) {
        times.push(frame.spent);
        frame = { at, spent: 0 };
      }
      const start = performance.now();
      callback(at);
      if (painted?.canvas.isConnected) painted.getImageData(0, 0, 1, 1);
      frame.spent += performance.now() - start;
    });

  /** The times of the next frames: those of a second, and at least `count`. */
  const nextFrames = (count) =>
    new Promise((done) => {
      const [first, end] = [times.length, performance.now() + 1000];
      const check = () => (times.length >= first + count && performance.now() > end ? done(times.slice(first)) : setTimeout(check, 50));
      check();
    });
  const showNextFrame = () => {
    drawing = true;
    return new Promise((done) => request(() => request(() => done(true))));
  };
  Object.assign(globalThis, { times, nextFrames, showNextFrame });
}
