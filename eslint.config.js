import js from '@eslint/js';
import globals from 'globals';

export default [
  { ignores: ['**/target/', '**/dist/'] },
  js.configs.recommended,
  {
    languageOptions: { ecmaVersion: 2022, globals: globals.browser },
    rules: { eqeqeq: 'error', 'no-var': 'error', 'prefer-const': 'error' },
  },
  // These are joined into one module, so they share top-level names and may shadow the browser's.
  {
    files: ['crates/**'],
    languageOptions: { sourceType: 'script' },
    rules: { 'no-redeclare': ['error', { builtinGlobals: false }] },
  },
];
