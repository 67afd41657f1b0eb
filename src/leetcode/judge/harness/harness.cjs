// Loads solution.js as LeetCode would, and gives it one board for each line of input.
const fs = require("fs");
const { SourceMap } = require("module");
const path = require("path");
const readline = require("readline");
const vm = require("vm");

const NAMES = ["gameOfLife", "game_of_life", "GameOfLife"];
const TEST_FUNCTIONS = ["describe", "it", "test", "beforeEach", "afterEach"];

const say = (text) => process.stdout.write(`\n@life-sparse ${text}\n`);
let isLoading = true;
let loadError;

/** A place in solution.js, as a place in the TypeScript that it came from, if it did. */
function place(line, column) {
  if (!fs.existsSync("solution.js.map")) return `solution.js:${line}`;
  const map = new SourceMap(JSON.parse(fs.readFileSync("solution.js.map", "utf8")));
  return `solution.ts:${map.findEntry(line - 1, column - 1).originalLine + 1}`;
}

function report(error) {
  const places = [...String(error?.stack).matchAll(/solution\.js:(\d+)(?::(\d+))?/g)];
  const frames = places.map(([, line, column]) => `    at ${place(Number(line), Number(column ?? 1))}`);
  console.error([String(error), ...frames].join("\n"));
}

process.on("uncaughtException", (error) => {
  if (loadError && error instanceof ReferenceError) report(loadError);
  report(error);
  process.exit(1);
});

/** Stands in for a package that is not installed. It matters only if the solution itself uses it. */
function absent(name) {
  const use = () => {
    if (isLoading) return standIn;
    fs.writeSync(1, `\n@life-sparse lacks the package ${name}; get it with \`npm install ${name}\`\n`);
    return process.exit(1);
  };
  const standIn = new Proxy(function () {}, { get: use, apply: use, construct: use });
  return standIn;
}

// Packages are looked for beside the user's file, in their folder, and where npm puts global ones.
const paths = [...process.argv.slice(2), path.join(process.execPath, "../../lib")];

function requirePackage(name) {
  try {
    return /^(node:)?test$/.test(name) ? absent(name) : require(require.resolve(name, { paths }));
  } catch (error) {
    if (error.code !== "MODULE_NOT_FOUND") throw error;
    return absent(name);
  }
}

// LeetCode offers lodash as `_`, unless the solution has its own.
const define = (value) => Object.defineProperty(globalThis, "_", { value, writable: true })._;
Object.defineProperty(globalThis, "_", {
  configurable: true,
  get: () => define(requirePackage("lodash")),
  set: define,
});
for (const name of TEST_FUNCTIONS) globalThis[name] = () => {};

/** A module as a script, with every line where it was. */
function asScript(source) {
  const imported = (_, names, from) =>
    `const ${names.replace(/^\* as /, "").replace(/ as /g, ": ")} = require(${from})`;
  return source
    .replace(/^#!.*/, "")
    .replace(/^import\s+([^'";]+?)\s+from (['"].*?['"])/gm, imported)
    .replace(/^export\s*\{[^}]*\}/gm, (list) => list.replace(/[^\n]/g, ""))
    .replace(/^export default (?!function \w|class \w)/m, "module.exports = ")
    .replace(/^export (default )?/gm, "");
}

/** Runs the file, and gives what its top level calls by some name. Its own tests may throw. */
function load(source, module) {
  let lookUp;
  const script = `expose((name) => eval(name)); ${asScript(source)}`;
  const run = vm.compileFunction(script, ["expose", "require", "module", "exports"], { filename: "solution.js" });
  try {
    run((given) => (lookUp = given), requirePackage, module, module.exports);
  } catch (error) {
    loadError = error;
  }
  return (name) => {
    try {
      return lookUp(name);
    } catch {
      return undefined;
    }
  };
}

/** The function by its usual name, or else as a method of a class or an export. */
function find(source) {
  const module = { exports: {} };
  const lookUp = load(source, module);
  const isFunction = (value) => typeof value === "function";
  const methodOf = (holder) => {
    const name = NAMES.find((name) => isFunction(holder?.[name] ?? holder?.prototype?.[name]));
    return name && ((board) => (holder[name] ? holder : new holder())[name](board));
  };
  const classes = [...source.matchAll(/\b(?:class|var) (\w+)/g)].map(([, name]) => name);
  const holders = [module.exports, ...["Solution", ...classes].map(lookUp)];
  const exported = [module.exports, module.exports.default];
  return [...NAMES.map(lookUp), ...holders.map(methodOf), ...exported].find(isFunction);
}

const solution = find(fs.readFileSync("solution.js", "utf8"));
isLoading = false;
if (!solution) {
  // With nothing said, the judge gives the signature.
  if (loadError) report(loadError);
  process.exit(1);
}
const asArray = (_, value) => (ArrayBuffer.isView(value) ? Array.from(value) : value);

say("ready");
readline.createInterface({ input: process.stdin }).on("line", (line) => {
  const board = JSON.parse(line);
  solution(board);
  say(JSON.stringify(board, asArray));
});
