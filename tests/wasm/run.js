// Runs the module that is built from lib.rs. The acorn settles with 633 cells.
const assert = require("node:assert");
const { readFileSync } = require("node:fs");

WebAssembly.instantiate(readFileSync(process.argv[2])).then(({ instance }) => {
  assert.strictEqual(instance.exports.acorn_population(1e9), 633);
  console.log("HashLife runs as WebAssembly");
});
