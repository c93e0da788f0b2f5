// What resolution.js uses of `host.js`, beyond host.d.ts and doze.d.ts.

declare let softwareSide: number;
