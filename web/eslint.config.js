// Patterns here start at the top of the repository, where `npm run lint` runs ESLint so that it reaches the tests.

import js from '@eslint/js';
import { defineConfig } from 'eslint/config';
import { fileURLToPath, URL } from 'node:url';
import ts from 'typescript-eslint';

export default defineConfig(
  { ignores: ['web/dist'] },
  js.configs.recommended,
  { languageOptions: { globals: { WebAssembly: 'readonly' } } },
  // tsc checks this script's names.
  { files: ['native/**/*.js'], rules: { 'no-undef': 'off' } },
  {
    files: ['**/*.ts'],
    extends: [ts.configs.strictTypeChecked, ts.configs.stylisticTypeChecked],
    languageOptions: {
      parserOptions: { project: 'tsconfig.json', tsconfigRootDir: fileURLToPath(new URL('.', import.meta.url)) },
    },
    rules: {
      '@typescript-eslint/no-confusing-void-expression': ['error', { ignoreArrowShorthand: true }],
      '@typescript-eslint/restrict-template-expressions': ['error', { allowNumber: true }],
      // Text from a scene is only ever shown as text.
      'no-restricted-properties': [
        'error',
        { property: 'innerHTML' },
        { property: 'outerHTML' },
        { property: 'insertAdjacentHTML' },
      ],
      'no-restricted-imports': ['error', { patterns: ['lit/directives/unsafe-*'] }],
    },
  },
);
