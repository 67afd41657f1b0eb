// Installs the page's packages, and builds its engine into generated/.
import { spawnSync } from "node:child_process";
import { existsSync, statSync } from "node:fs";

const TARGET = "wasm32-unknown-unknown";
const BUILT = `../target/web/${TARGET}/web/engine.wasm`;

function run(command, help) {
  if (spawnSync(command, { shell: true, stdio: "inherit" }).status !== 0) {
    console.error(help ?? `error: \`${command}\` failed`);
    process.exit(1);
  }
}

function isOlder(file, than) {
  return !existsSync(file) || statSync(file).mtimeMs < statSync(than).mtimeMs;
}

if (isOlder("node_modules/.package-lock.json", "package-lock.json")) run("npm ci");

const libraries = spawnSync("rustc", ["--print", "target-libdir", "--target", TARGET], { encoding: "utf8" });
if (!existsSync(libraries.stdout?.trim() ?? "")) {
  const command = `rustup target add ${TARGET}`;
  run(command, `error: the page needs Rust with its WebAssembly target; get that with \`${command}\``);
}

const cargo = "--locked --target-dir ../target/web";
run(`cargo build ${cargo} --profile web --target ${TARGET}`);
if (isOlder("generated/engine_bg.wasm", BUILT)) {
  run(`cargo run ${cargo} --profile tool --package life-sparse-bindgen -- ${BUILT} generated`);
}
