import js from '@eslint/js';
import hooks from 'eslint-plugin-react-hooks';
import { defineConfig } from 'eslint/config';
import typescript from 'typescript-eslint';

export default defineConfig({ ignores: ['target'] }, js.configs.recommended, {
  files: ['**/*.{ts,tsx}'],
  extends: [typescript.configs.strictTypeChecked],
  plugins: { 'react-hooks': hooks },
  languageOptions: { parserOptions: { projectService: true } },
  rules: {
    'react-hooks/rules-of-hooks': 'error',
    'react-hooks/exhaustive-deps': 'error',
    // It takes the options of every ECharts series for those of one kind, where they are deprecated.
    '@typescript-eslint/no-deprecated': 'off',
    '@typescript-eslint/switch-exhaustiveness-check': 'error',
    '@typescript-eslint/restrict-template-expressions': ['error', { allowNumber: true }],
    '@typescript-eslint/no-confusing-void-expression': ['error', { ignoreArrowShorthand: true }],
    'no-restricted-syntax': [
      'error',
      {
        selector: "JSXAttribute[name.name='dangerouslySetInnerHTML'], MemberExpression[property.name='innerHTML']",
        message: "Users' text must stay text.",
      },
    ],
  },
});
