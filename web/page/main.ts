// Starts the page. All that is about Life happens in the engine: these files only ask and show.
import { setUpAnalysis } from "./analysis";
import { setUpBoard } from "./board";
import { setUpControls } from "./controls";
import { dialog, element } from "./dom";
import { startEngine } from "./engine";
import { setUpGraph } from "./graph";
import { setUpJudge } from "./judge";
import { setUpKeyboard } from "./keyboard";
import { attempt, clearError, closeReport, on } from "./messages";
import { openFirst, setUpOpening } from "./open";
import { act, runPlayer } from "./player";
import { setUpPointer } from "./pointer";
import { setUpSharing } from "./share";
import { setUpTools } from "./tools";
import { recover, watchWork } from "./work";

function setUpDialogs(): void {
  on("help", "click", () => dialog("help").showModal());
  on("menu", "click", ({ target }) => target instanceof HTMLButtonElement && element("menu").hidePopover());
  on("close-error", "click", clearError);
  on("close-report", "click", () => {
    closeReport();
    return act((engine) => engine.dropFinding());
  });
  for (const each of document.querySelectorAll("dialog")) on(each, "close", clearError);
}

startEngine(recover);
watchWork();
setUpControls();
setUpTools();
setUpPointer();
setUpKeyboard();
setUpGraph();
setUpOpening();
setUpSharing();
setUpAnalysis();
setUpBoard();
setUpJudge();
setUpDialogs();
attempt(runPlayer);
attempt(openFirst);
