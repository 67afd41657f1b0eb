import javascript from "@eslint/js";
import globals from "globals";
import typescript from "typescript-eslint";

export default [
  { ignores: ["dist", "generated"] },
  javascript.configs.recommended,
  ...typescript.configs.recommendedTypeChecked.map((config) => ({ ...config, files: ["page/**/*.ts"] })),
  { files: ["page/**/*.ts"], languageOptions: { parserOptions: { projectService: true } } },
  // Tests run in Node, and send functions to the browser.
  { files: ["**/*.js"], languageOptions: { globals: { ...globals.node, ...globals.browser } } },
];
