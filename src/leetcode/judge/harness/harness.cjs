// Loads solution.js as LeetCode would, and gives it one board for each line of input.
const fs = require("fs");
const path = require("path");
const readline = require("readline");
const vm = require("vm");

const say = (text) => process.stdout.write(`\n@life-sparse ${text}\n`);

process.on("uncaughtException", (error) => {
  const lines = String(error?.stack ?? error).split("\n");
  const isOurs = (line) => /^\s+at /.test(line) && !line.includes("solution.js");
  console.error(lines.filter((line) => !isOurs(line)).join("\n"));
  process.exit(1);
});

// Packages are looked for beside the user's file, in their folder, and where npm puts global ones.
const [solutionPath, workingFolder] = process.argv.slice(2);
const paths = [path.dirname(solutionPath), workingFolder, path.join(process.execPath, "../../lib")];

function requirePackage(name) {
  try {
    return require(require.resolve(name, { paths }));
  } catch (error) {
    if (error.code !== "MODULE_NOT_FOUND") throw error;
    fs.writeSync(1, `\n@life-sparse lacks the package ${name}; get it with \`npm install ${name}\`\n`);
    process.exit(1);
  }
}

// LeetCode offers lodash as `_`, unless the solution has its own.
const define = (value) => Object.defineProperty(globalThis, "_", { value, writable: true })._;
Object.defineProperty(globalThis, "_", {
  configurable: true,
  get: () => define(requirePackage("lodash")),
  set: define,
});

const source = fs.readFileSync("solution.js", "utf8") + "\n;return gameOfLife;";
const load = vm.compileFunction(source, ["require", "module", "exports"], { filename: "solution.js" });
const solution = load(requirePackage, { exports: {} }, {});
const asArray = (_, value) => (ArrayBuffer.isView(value) ? Array.from(value) : value);

say("ready");
readline.createInterface({ input: process.stdin }).on("line", (line) => {
  const board = JSON.parse(line);
  solution(board);
  say(JSON.stringify(board, asArray));
});
