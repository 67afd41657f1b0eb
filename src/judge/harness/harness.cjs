// Loads solution.js as LeetCode would, and gives it one board for each line of input.
const fs = require("fs");
const readline = require("readline");
const vm = require("vm");

const say = (text) => process.stdout.write(`\n@life-sparse ${text}\n`);

process.on("uncaughtException", (error) => {
  const lines = String(error?.stack ?? error).split("\n");
  const isOurs = (line) => /^\s+at /.test(line) && !line.includes("solution.js");
  console.error(lines.filter((line) => !isOurs(line)).join("\n"));
  process.exit(1);
});

try {
  // LeetCode offers lodash as `_`.
  globalThis._ = require("lodash");
} catch {}

const source = fs.readFileSync("solution.js", "utf8") + "\n;return gameOfLife;";
const load = vm.compileFunction(source, ["require", "module", "exports"], { filename: "solution.js" });
const solution = load(require, { exports: {} }, {});
const asArray = (_, value) => (ArrayBuffer.isView(value) ? Array.from(value) : value);

say("ready");
readline.createInterface({ input: process.stdin }).on("line", (line) => {
  const board = JSON.parse(line);
  solution(board);
  say(JSON.stringify(board, asArray));
});
