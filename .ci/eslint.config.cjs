const { configs } = require("@eslint/js");
const globals = require("globals");

module.exports = [
  configs.recommended,
  { languageOptions: { globals: globals.node } },
  // These are written as LeetCode takes them, for a harness to call.
  {
    files: ["tests/cli/solutions/**"],
    languageOptions: { globals: globals.mocha },
    rules: { "no-unused-vars": "off" },
  },
];
