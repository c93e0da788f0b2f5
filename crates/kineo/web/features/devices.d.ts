// What devices.js uses of `host.js`, beyond host.d.ts.

declare const keyCodes: string[];
