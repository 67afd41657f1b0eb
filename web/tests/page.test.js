// The page, used as people use it. Expected cells and reports come from the program.
import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { after, test } from "node:test";
import axe from "axe-core";
import { DESKTOP, PHONE, ROOT, launch, program } from "./support.js";

const site = await launch();
after(site.close);

const [LIVE, EMPTY, BORN, DIED] = ["16,28,48", "255,255,255", "0,114,178", "224,123,0"];
const HALO =
  "@RULE Halo\n@TABLE\nn_states:3\nneighborhood:vonNeumann\nsymmetries:permute\n0,1,0,0,0,2\n@COLORS\n2 10 200 30\n";

const run = (input, generations, ...more) =>
  program(["run", input, "--gens", String(generations), "--to", "rle", ...more]);
const at = (x, y, body) => `#CXRLE Pos=${x},${y}\nx = 0, y = 0\n${body}`;
const soup = (side) => program(["soup", "--size", `${side}x${side}`, "--seed", "1", "--density", "0.5"]);

function asUser(name, body, options) {
  test(name, async () => {
    const user = await site.visit(options);
    await body(user, user.page);
    await user.leave();
  });
}

async function emptyPlane(user) {
  await user.press("Open");
  await user.press("Empty plane");
  await user.hasOpened();
  await user.sees("population", "0");
}

asUser(
  "it opens on something moving",
  async (user) => {
    await user.sees("generation", /^(?!12\d$)\d/);
    await user.press("Pause");
    await user.settled();
    const reached = await user.sees("generation", /\d/);
    await user.has(run("gosper-glider-gun", reached.replaceAll(",", "")));
  },
  { ...DESKTOP, reducedMotion: "no-preference" },
);

asUser("with reduced motion it waits, and steps both ways", async (user) => {
  await user.sees("generation", "120");
  await user.press("Step forward");
  await user.sees("generation", "121");
  await user.keys("b", "b");
  await user.sees("generation", "119");
  await user.has(run("gosper-glider-gun", 119));
  await user.goTo(10n ** 18n);
  assert.equal(await user.page.getAttribute("#population", "title"), "166,666,666,666,666,713");
  await user.press("Back to the start");
  await user.sees("population", "36");
});

asUser("every family of rules, and every grid, runs as in the program", async (user) => {
  const bundled = [
    "acorn",
    "bosco-bug",
    "brain-ship",
    "hex-spinner",
    "history-glider",
    "investigator-source",
    "jvn-builder",
    "super-labels",
    "wireworld-clock",
    "wolfram-30",
  ];
  const rules = ["B3/S2-i34q", "B017/S01", "B3/S23:T70,66", "B3/S23:K70*,66", "345/2/4"];
  const texts = [
    ...bundled.map((name) => run(name, 0)),
    ...rules.map((rule) => program(["convert", "-", "--rule", rule], soup(64))),
  ];
  for (const text of texts) {
    await user.open(text);
    await user.goTo(201);
    await user.has(program(["run", "-", "--gens", "201"], text));
  }
});

asUser("a soup is the program's, and is drawn where its cells are", async (user, page) => {
  await user.press("Open");
  await page.getByText("Random soup").click();
  await page.fill("#soup-side", "300");
  await user.press("Make the soup");
  await user.hasOpened();
  await user.goTo(3000);
  await user.has(program(["run", "-", "--gens", "3000"], soup(300)));
  await user.open("glider");
  await user.sees("population", "5");
  const colours = [EMPTY, LIVE, EMPTY, EMPTY, EMPTY, LIVE, LIVE, LIVE, LIVE];
  await user.seesColours(...colours.map((colour, cell) => [cell % 3, Math.floor(cell / 3), colour]));
});

asUser("drawing, selecting, turning and stamping can be undone", async (user) => {
  await emptyPlane(user);
  await user.drag([0, 0], [4, 0]);
  await user.click(0, 1);
  await user.click(4, 0);
  await user.has("4o$o!");
  await user.tool("Select");
  await user.drag([0, 0], [3, 1]);
  await user.press("Turn");
  await user.has(at(1, -1, "2o$bo$bo$bo!"));
  await user.press("Undo");
  await user.drag([0, 0], [3, 1]);
  await user.press("Cut");
  await user.sees("population", "0");
  await user.press("Flip");
  await user.click(2, 1);
  await user.click(2, 6);
  await user.has("4o$3bo4$4o$3bo!");
  await user.keys("Control+z", "Control+z", "Control+z", "Control+y", "Control+y");
  await user.has("4o$3bo!");
});

asUser("the library is searched and stamped from, and the rule is changed", async (user, page) => {
  await emptyPlane(user);
  await user.press("Open");
  await page.fill("#search", "COPPER");
  await user.press("Stamp copperhead");
  await user.hasOpened();
  await user.sees("stamp-bar", /stamp/);
  await user.click(0, 0);
  await user.sees("population", String(JSON.parse(program(["run", "copperhead", "--gens", "0", "--json"])).population));
  await user.enter("rule", "highlife:T40,40");
  await user.sees("rule", "B36/S23:T40,40");
  await user.has(program(["convert", "copperhead", "--rule", "B36/S23:T40,40", "--at", "center"]));
  await user.enter("rule", "B3/S23:P3,3");
  await user.sees("error-text", /would be lost/);
});

asUser("a pattern comes with its rule file, in its colours, and survives a reload", async (user, page) => {
  await user.chooseFiles({ "Halo.rule": HALO, "dot.rle": "x = 1, y = 1, rule = Halo\nA!" });
  await user.hasOpened();
  await user.sees("rule", "Halo");
  await user.tool("Draw");
  await page.selectOption("#pen", "2");
  await user.click(3, 0);
  await user.goTo(1);
  await user.seesColours([1, 0, "10,200,30"]);
  await page.reload();
  await user.sees("generation", "1");
  await user.has(`#CXRLE Pos=-1,-1\nx = 5, y = 3, rule = Halo\n.B$BAB.B$.B!\n${HALO}`);
});

asUser("a bad file is refused by line, names stay text, and patterns can be pasted and dropped", async (user, page) => {
  await user.open("#N <img src=x>\n#C <b>bold</b> [[ ZOOM 4 ]]\n3o!");
  await user.press("<img src=x>");
  await user.sees("report-text", "<b>bold</b> [[ ZOOM 4 ]]");
  await user.chooseFiles({ "bad.rle": "x = 3, y = 2\nobo$\nb?o!" });
  await user.sees("error-text", /bad.rle, line 3, column 2: unexpected character '\?'/);
  await user.keys("Escape");
  await user.has("3o!");
  await page.evaluate(() => navigator.clipboard.writeText(".O.\nOOO\n"));
  await user.keys("Control+v");
  await user.sees("population", "4");
  await page.evaluate(() => {
    const dataTransfer = new DataTransfer();
    dataTransfer.items.add(new File(["7o!"], "row.rle"));
    dispatchEvent(new DragEvent("drop", { dataTransfer }));
  });
  await user.sees("population", "7");
});

asUser("objects are named, counted and found", async (user) => {
  await user.open(at(0, 0, "2o8bo$2o9bo$9b3o!"));
  await user.sees("population", "9");
  await user.click(11, 1);
  await user.sees("report-text", /^5 cells, taken alone: spaceship \(glider\), period 4/);
  await user.open("r-pentomino");
  await user.fromMenu("Identify the pattern");
  await user.sees("report-text", program(["identify", "r-pentomino"]).replace("r-pentomino: ", "").trimEnd());
  await user.open(run("gosper-glider-gun", 30));
  await user.sees("population", "41");
  await user.tool("Select");
  await user.drag([21, 9], [27, 13]);
  await user.press("Find copies");
  await user.sees("report-text", /^1 in any phase/);
  await user.goTo(3n * 10n ** 18n + 30n);
  await user.press("Find copies");
  await user.sees("report-text", /^100,000,000,000,000,001 in any phase/);
});

asUser("two generations and two patterns are compared", async (user, page) => {
  await user.open("glider");
  await user.goTo(1);
  await user.fromMenu("Compare…");
  await user.press("Compare generations");
  await user.sees("report-text", /^different: 2 born, 2 died/);
  await user.seesColours([0, 1, BORN], [1, 0, DIED]);
  await user.goTo(40);
  await user.fromMenu("Compare…");
  await page.fill("#compare-text", "bo$2bo$3o!");
  await user.press("Compare patterns");
  const verdict = program(["diff", "glider", "-"], run("glider", 40)).split("\n")[0];
  assert.equal((await user.sees("report-text", /^moved/)).split("\n")[0], verdict);
});

asUser("pictures are saved, and a format that would lose the grid is refused", async (user, page) => {
  await user.open("x = 3, y = 3, rule = B3/S23:T8,8\nbo$2bo$3o!");
  assert.equal((await user.saved("Save a PNG")).toString("latin1", 1, 4), "PNG");
  assert.equal((await user.saved("Save a GIF")).toString("latin1", 0, 6), "GIF89a");
  await user.press("Share");
  await page.selectOption("#format", "life106");
  await user.press("Save the file");
  await user.sees("error-text", /torus/);
});

asUser("a link holds the pattern, generation and view, and does not overwrite work", async (user, page) => {
  await user.goTo(10n ** 18n);
  await user.keys("f");
  const scale = await user.sees("position", /^1:2\^/);
  await user.press("Share");
  const link = await user.sees("link", /#v=1&/);
  const friend = await site.visit(DESKTOP, new URL(link).hash);
  await friend.sees("population", "1.666e17");
  await friend.sees("position", scale);
  await friend.leave();

  await user.keys("Escape");
  await emptyPlane(user);
  await user.drag([0, 0], [2, 0]);
  await user.has("3o!");
  await page.goto(`${site.address}#${readFileSync(join(ROOT, "tests/released/link-version-1.txt"), "utf8").trim()}`);
  await user.sees("generation", "100");
  await user.has(run("glider", 100));
  await page.goto(link.slice(0, -20));
  await user.sees("error-text", /cut short/);
  await page.reload();
  await user.sees("population", "5");
  await user.press("Open");
  await page.getByText("Your patterns").click();
  await page.getByRole("button", { name: /^Untitled/ }).click();
  await user.hasOpened();
  await user.sees("population", "3");
  await page.reload();
  await user.sees("title", "Untitled");
});

asUser("a long run and a long question can both be stopped", async (user) => {
  const text = program(["convert", "-", "--rule", "B34/S34:T600,600"], soup(600));
  await user.open(text);
  await user.enter("generation", "1e12");
  await user.press("Stop");
  await user.sees("generation-label", "Generation");
  await user.goTo(5);
  await user.fromMenu("Compare…");
  await user.enter("compare-generation", "1e12");
  await user.press("Stop");
  await user.sees("error-text", /^Stopped/);
  await user.keys("Escape");
  await user.has(program(["run", "-", "--gens", "5"], text));
});

asUser("a board is explained, and solutions are judged", async (user, page) => {
  await user.fromMenu("LeetCode 289…");
  await user.sees("after", program(["run", "[[0,1,0],[0,0,1],[1,1,1],[0,0,0]]"]).replace(/\D/g, ""));
  await page.fill("#cell", "3");
  await user.sees("verdict", "Row 1, column 0 is dead, with 3 live neighbours: reproduction. It is written as 2.");
  await user.sees("between", "0-10201111000");
  const judged = async (source, expected) => {
    await page.fill("#solution", source);
    await user.press("Judge");
    await user.sees("outcome", expected);
  };
  const solution = (source) => `var gameOfLife = function (board) {
    const old = ${source};
    board.forEach((row, r) => row.forEach((_, c) => {
      let near = -old[r][c];
      for (const i of [-1, 0, 1]) for (const j of [-1, 0, 1]) near += old[r + i]?.[c + j] ?? 0;
      row[c] = near === 3 || (near === 2 && old[r][c]) ? 1 : 0;
    }));
  };`;
  await judged(solution("board.map((row) => [...row])"), /^passed: right on all/);
  await judged(solution("board"), /updating in place[^]*smallest board/);
  await judged("function gameOfLife(board) { board[9][9] = 1; }", /^crash: TypeError/);
  await judged("function gameOfLife() { for (;;); }", "hang: no answer within 2 s on this board: [[0]]");
  await judged("function (", /SyntaxError/);
});

asUser("a pattern is drawn, selected and named by keyboard alone", async (user) => {
  await user.keys("o", "Tab", "Tab", "Enter");
  await user.hasOpened();
  await user.sees("population", "0");
  await user.page.focus("#canvas");
  await user.keys("Enter", "ArrowRight", "Enter", "ArrowRight", "Enter");
  await user.sees("population", "3");
  await user.keys("s", "Enter", "ArrowLeft", "ArrowLeft", "Enter");
  await user.sees("selection-bar", /Turn/);
  await user.keys("r", "m", "Enter");
  await user.sees("report-text", /blinker/);
  await user.has(at(1, -1, "o$o$o!"));
});

asUser(
  "on a phone, one finger draws and two zoom",
  async (user, page) => {
    await emptyPlane(user);
    const touch = await page.context().newCDPSession(page);
    const fingers = (type, ...points) =>
      touch.send("Input.dispatchTouchEvent", { type, touchPoints: points.map(([x, y], id) => ({ x, y, id })) });
    await fingers("touchStart", await user.pixelOf(-3, 0));
    await fingers("touchMove", await user.pixelOf(3, 0));
    await fingers("touchEnd");
    await user.sees("population", "7");
    await user.sees("position", /^9:1/);
    await fingers("touchStart", [140, 300], [200, 300]);
    await fingers("touchMove", [110, 300], [230, 300]);
    await fingers("touchEnd");
    await user.sees("position", /^18:1/);
    await user.has(at(-3, 0, "7o!"));
    assert.equal(await page.evaluate(() => document.documentElement.scrollWidth), PHONE.viewport.width);
  },
  PHONE,
);

for (const [name, options] of Object.entries({
  "light desktop": DESKTOP,
  "dark phone": { ...PHONE, colorScheme: "dark" },
})) {
  asUser(
    `axe finds no fault on a ${name}`,
    async (user, page) => {
      await page.evaluate(axe.source);
      const check = async () => {
        await user.settled();
        const { violations } = await page.evaluate(() => globalThis.axe.run());
        assert.deepEqual(
          violations.map(({ id, nodes }) => `${id}: ${nodes[0].html}`),
          [],
        );
        await user.keys("Escape");
      };
      await user.keys("Control+a");
      await user.press("Identify");
      await user.sees("report-text", /gun/);
      await check();
      await user.press("Open");
      await user.sees("library", /copperhead/);
      await check();
      await user.press("Share").then(check);
      await user.press("More").then(check);
      for (const item of ["Compare…", "LeetCode 289…", "Help and keys"]) await user.fromMenu(item).then(check);
    },
    options,
  );
}
