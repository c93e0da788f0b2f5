// Runs before a page's own script, and notes what `kineo test` reports, at `window.kineoWatch`.
{
  const MOST_LINES = 100000;
  /** @type {{ console: string[], problems: string[], trace: string[] }} */
  const notes = { console: [], problems: [], trace: [] };
  /** @type {WebGL2RenderingContext | null} */
  let gl = null;
  /** @param {string[]} list @param {string} line */
  const note = (list, line) => list.length < MOST_LINES && list.push(line);

  for (const level of /** @type {const} */ (['debug', 'log', 'info', 'warn', 'error'])) {
    console[level] = (...values) => {
      note(notes.console, `${level}: ${values.join(' ')}`);
      if (level === 'error') note(notes.problems, values.join(' '));
    };
  }
  addEventListener('error', (event) => console.error(event.message));
  addEventListener('unhandledrejection', (event) => console.error(event.reason));

  const { getError } = WebGL2RenderingContext.prototype;
  /** @param {string} where */
  const checkGl = (where) => {
    const code = gl && getError.call(gl);
    if (code) note(notes.problems, `GL error 0x${code.toString(16)}${where}`);
  };

  const canvases = /** @type {any} */ (HTMLCanvasElement.prototype);
  const { getContext } = canvases;
  canvases.getContext = function (/** @type {any[]} */ ...values) {
    const context = getContext.apply(this, values);
    if (context instanceof WebGL2RenderingContext) gl = context;
    return context;
  };

  /** Notes every GL call from now on, and so the one that an error comes from. */
  const traceGl = () => {
    const methods = /** @type {any} */ (WebGL2RenderingContext.prototype);
    /** @param {any} value */
    const brief = (value) => (value instanceof Object ? `${value.constructor.name}${value.length ?? ''}` : `${value}`.slice(0, 40));
    for (const [name, { value: method }] of Object.entries(Object.getOwnPropertyDescriptors(methods))) {
      if (typeof method !== 'function' || name === 'constructor') continue;
      methods[name] = function (/** @type {any[]} */ ...values) {
        const result = method.apply(this, values);
        const call = `${name}(${values.map(brief).join(', ')})`;
        note(notes.trace, call);
        checkGl(` in ${call}`);
        return result;
      };
    }
  };

  /** Why a player could not see the canvas, if so. @param {HTMLCanvasElement} canvas */
  const hiddenBy = (canvas) => {
    const { left, top, right, bottom } = canvas.getBoundingClientRect();
    if (right - left < 2 || bottom - top < 2) return 'it has no size';
    if (!canvas.checkVisibility({ opacityProperty: true, visibilityProperty: true })) return 'it is invisible';
    const x = (Math.max(left, 0) + Math.min(right, innerWidth)) / 2;
    const front = document.elementFromPoint(x, (Math.max(top, 0) + Math.min(bottom, innerHeight)) / 2);
    if (!front) return 'it lies outside the window';
    return canvas.parentNode?.contains(front) ? null : `a <${front.localName}> covers it`;
  };

  const look = () => {
    const canvas = /** @type {HTMLCanvasElement} */ (document.querySelector('canvas[data-state]'));
    const { left, top, right, bottom } = canvas.getBoundingClientRect();
    const { state, renderer } = canvas.dataset;
    const status = canvas.nextElementSibling?.textContent;
    return { state, renderer, status, hidden: hiddenBy(canvas), edges: [left, top, right, bottom] };
  };

  Object.assign(window, { kineoWatch: { traceGl, look, notes: () => (checkGl(''), notes) } });
}
