// What the peers' pages share: the launch options, and the drifting of `src/drift.rs`.

export const [WIDTH, HEIGHT] = [1920, 1080];
export const BACKGROUND = 0x102030;

const options = new URLSearchParams(location.search);
export const [scene, count] = [options.get('scene'), Number(options.get('n'))];
export const onCanvas = options.get('renderer') === 'canvas';

export const between = (low, high) => low + (high - low) * Math.random();
export const below = (limit) => Math.floor(limit * Math.random());
export const times = (length, make) => Array.from({ length }, (_, number) => make(number));

/** Tells the benchmark which workloads the page has, and whether each runs with no GPU. */
export function offer(workloads, needWebGl) {
  globalThis.twins = Object.keys(workloads).map((name) => [name, !needWebGl.includes(name)]);
}

/** A step that moves each of `things` with `place(thing, x, y)`. */
export function drifting(things, place) {
  const fill = (low, high) => Float32Array.from(things, () => between(low, high));
  const [x, y, speedX, speedY] = [fill(0, WIDTH), fill(0, HEIGHT), fill(-4, 4), fill(-4, 4)];
  return () => {
    for (let i = 0; i < things.length; i++) {
      x[i] += speedX[i];
      y[i] += speedY[i];
      if (x[i] < 0 || x[i] >= WIDTH) speedX[i] = -speedX[i];
      if (y[i] < 0 || y[i] >= HEIGHT) speedY[i] = -speedY[i];
      place(things[i], x[i], y[i]);
    }
  };
}
