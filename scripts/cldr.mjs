// Prints the baker's table of plural rules and number formats.
//
//   node scripts/cldr.mjs PATH/TO/cldr-core > crates/kineo-bake/src/import/language/cldr.txt
//
// The rules come from the npm package `cldr-core`, and the number formats from Node's own copy of CLDR.

import { readFileSync } from 'node:fs';
import { argv, stdout, versions } from 'node:process';

/** @param {string} path */
const read = (path) => JSON.parse(readFileSync(`${argv[2]}/${path}`, 'utf8'));

/**
 * Prints one line for each value, with all the locales that have it.
 * @param {string} kind
 * @param {[string, string][]} pairs
 */
function print(kind, pairs) {
  for (const value of new Set(pairs.map((pair) => pair[1]))) {
    const locales = pairs.filter((pair) => pair[1] === value).map((pair) => pair[0]);
    stdout.write(`${kind}|${locales.join(' ')}|${value}\n`);
  }
}

/** @param {Record<string, string>} categories */
const rules = (categories) =>
  Object.entries(categories)
    .map(([name, rule]) => `${name.split('-').at(-1)}: ${rule.split('@')[0].trim()}`)
    .filter((rule) => !rule.startsWith('other'))
    .join('; ');

/**
 * The decimal and group signs in hexadecimal, the fewest digits that are grouped, and the size of
 * the groups after the first.
 * @param {string} locale
 */
function numbers(locale) {
  const format = new Intl.NumberFormat([locale, 'en'], { numberingSystem: 'latn' });
  const parts = format.formatToParts(123456789.5);
  /** @param {string} type */
  const sign = (type) => (parts.find((part) => part.type === type)?.value ?? ',').charCodeAt(0).toString(16);
  const fewest = [4, 5, 6].find((digits) => format.format(10 ** (digits - 1)).length > digits) ?? 99;
  const later = parts.filter((part) => part.type === 'integer').at(-2)?.value.length ?? 3;
  return `${sign('decimal')} ${sign('group')} ${fewest} ${later}`;
}

stdout.write(
  `# Written by scripts/cldr.mjs from Unicode CLDR ${read('package.json').version} (rules) and ${versions.cldr} (numbers). See UNICODE-LICENSE.\n`,
);
const cardinal = read('supplemental/plurals.json').supplemental['plurals-type-cardinal'];
const ordinal = read('supplemental/ordinals.json').supplemental['plurals-type-ordinal'];
for (const [kind, table] of Object.entries({ cardinal, ordinal })) {
  print(
    kind,
    Object.keys(table).map((locale) => [locale, rules(table[locale])]),
  );
}
/** @param {string} locale */
const differs = (locale) => !locale.includes('-') || numbers(locale) !== numbers(locale.replace(/-\w+$/, ''));
const locales = new Set([...Object.keys(cardinal), ...read('availableLocales.json').availableLocales.full]);
print(
  'numbers',
  [...locales].filter((locale) => locale.split('-')[0] in cardinal && differs(locale)).map((locale) => [locale, numbers(locale)]),
);
