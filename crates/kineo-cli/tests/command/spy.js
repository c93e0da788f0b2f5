// Runs before a page's own script, and counts what that asks of the browser, at `window.spy`.
{
  const spy = {
    /** Calls on WebGL and 2D contexts. */
    drawingCalls: 0,
    /** GL objects created and not deleted. */
    glObjects: 0,
    /** @type {WebGL2RenderingContext | undefined} */
    gl: undefined,
    /** @type {WebAssembly.Memory | undefined} */
    memory: undefined,
  };
  Object.assign(window, { spy });

  /**
   * Calls `observe` after each call of a method.
   * @param {any} owner
   * @param {string} name
   * @param {(receiver: any, values: any[], result: any) => void} observe
   */
  const watch = (owner, name, observe) => {
    const original = Object.getOwnPropertyDescriptor(owner, name)?.value;
    if (typeof original !== 'function' || name === 'constructor') return;
    owner[name] = function (/** @type {any[]} */ ...values) {
      const result = original.apply(this, values);
      observe(this, values, result);
      return result;
    };
  };

  for (const { prototype } of [WebGL2RenderingContext, CanvasRenderingContext2D]) {
    for (const name of Object.getOwnPropertyNames(prototype)) {
      watch(prototype, name, (context, [object]) => {
        spy.drawingCalls++;
        if (!(context instanceof WebGL2RenderingContext)) return;
        spy.gl = context;
        if (name.startsWith('create')) spy.glObjects++;
        if (name.startsWith('delete') && object) spy.glObjects--;
      });
    }
  }
  for (const name of ['instantiate', 'instantiateStreaming']) {
    watch(WebAssembly, name, (_owner, _values, result) => {
      result.then(
        (/** @type {any} */ loaded) => (spy.memory = loaded.instance.exports.memory),
        () => {},
      );
    });
  }
}
