// What doze.js uses of `host.js`, beyond host.d.ts.

declare const FRAME: number;
declare let nextFrame: number;
declare let measuredAt: number;
declare function frame(now: number): void;
