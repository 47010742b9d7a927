import js from '@eslint/js';
import globals from 'globals';

const inPage = ['host/browser/page/**', 'host/capabilities/src/*/page/**', 'plugins/*/page/**', 'plugins/examples/*/page/**'];

export default [
  { ignores: ['**/target/', '**/dist/', '**/.tabwarden/', 'host/*/bundles/', 'plugins/*/bundles/', 'plugins/*/vendor/', 'plugins/sdk-js/src/vendor/'] },
  js.configs.recommended,
  {
    linterOptions: { reportUnusedDisableDirectives: 'error' },
    rules: {
      eqeqeq: ['error', 'always', { null: 'ignore' }],
      'no-unused-vars': ['error', { argsIgnorePattern: '^_', ignoreRestSiblings: true }],
      'no-var': 'error',
      'prefer-const': 'error',
    },
  },
  { ignores: inPage, languageOptions: { globals: globals.nodeBuiltin } },
  { files: ['**/*.cjs'], languageOptions: { globals: globals.node } },
  // Tests hold pages' scripts as well as their own.
  { files: [...inPage, 'tests/**'], languageOptions: { globals: globals.browser } },
  { files: ['tests/**/*.jsx'], languageOptions: { parserOptions: { ecmaFeatures: { jsx: true } } } },
];
