import js from '@eslint/js';
import globals from 'globals';
import ts from 'typescript-eslint';

const INEXACT = 'sin cos tan asin acos atan atan2 sinh cosh tanh asinh acosh atanh pow exp expm1 log log2 log10 log1p hypot cbrt random'; // prettier-ignore
const message = 'This differs between engines or runs, and would give one seed two levels. See src/core/maths.ts.';

const exactMaths = {
  'no-restricted-properties': [
    'error',
    ...INEXACT.split(' ').map((property) => ({ object: 'Math', property, message })),
    ...['localeCompare', 'toLocaleString', 'toLocaleLowerCase', 'toLocaleUpperCase'].map((property) => ({
      property,
      message,
    })),
  ],
  'no-restricted-syntax': ['error', { selector: '[operator="**"], [operator="**="]', message }],
  'no-restricted-globals': [
    'error',
    ...['Date', 'performance', 'Intl', 'crypto', 'structuredClone', 'process', 'Buffer'].map((name) => ({
      name,
      message,
    })),
  ],
};

export default ts.config(
  { ignores: ['**/dist', '**/out', 'examples/**/*.tsx', 'starters/**/*.tsx', 'test/**/fixtures'] },
  js.configs.recommended,
  ts.configs.recommended,
  {
    languageOptions: { globals: { ...globals.node, ...globals.browser } },
    rules: {
      eqeqeq: 'error',
      '@typescript-eslint/no-unused-vars': ['error', { ignoreRestSiblings: true, argsIgnorePattern: '^_' }],
    },
  },
  { files: ['src/**', 'studio/**'], rules: { 'max-lines': ['error', { max: 400 }] } },
  { files: ['src/**'], ignores: ['src/node/**', 'src/cli/**'], rules: exactMaths },
);
