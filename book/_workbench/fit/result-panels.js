// Steps 5 and 6: the training and its test.
import { html, nothing } from "lit-html";
import { message, python } from "../runtime/index.js";
import { canTrain, download, stop, train } from "./actions.js";
import { errorCurves, scatter, series } from "./charts.js";
import { faultIn, hint, numberField, panel } from "./fields.js";
import { columnAt, state } from "./state.js";
import { count, number, percent, say, sentence } from "./text.js";

const FEW_ROWS = 20;
const CLEARLY = 0.95; // an error must be below this share of another to count as lower

const placeholder = (text) => html`<p class="fit-placeholder">${text}</p>`;

function status({ choices, result }, run) {
  const curves = run ? run.curves : result?.curves;
  if (!curves) return run && say(python.state.phase === "ready" ? "preparing" : "waiting");
  const { best, checking } = curves;
  const facts = { best, epoch: checking.length, error: number(checking[best - 1] ?? null) };
  if (!run && facts.epoch < result.choices.epochs) return say("stopped", facts);
  if (!run) return say(best === facts.epoch ? "stillFalling" : "finished", facts);
  return say(run.stop.signal.aborted ? "stopping" : "running", { ...facts, ...choices });
}

function trainingPanel(work, width) {
  const { run, trainingFault } = state;
  const { choices, outline, result } = work;
  const curves = run ? run.curves : result?.curves;
  const elsewhere = outline.fault && outline.fault.group !== "training";
  const epochs = run ? choices.epochs : curves?.training.length;
  // On a phone, the status under the chart may be out of sight.
  const action = run ? (run.stop.signal.aborted ? "stopHeard" : "stop") : "train";
  return panel(
    "training",
    html`<div class="fit-fields">
        <fieldset ?disabled=${Boolean(run)}>${numberField("epochs", say("epochs"))}</fieldset>
        <button type="button" class="wb-button primary wb-once fit-train"
          aria-disabled=${run ? run.stop.signal.aborted : !canTrain()}
          @click=${() => (state.run ? stop() : train())}>${say(action)}</button>
      </div>
      ${faultIn("training")}
      ${hint(elsewhere && say("mendFirst", { group: say(`${outline.fault.group}Heading`) }))}
      ${message("error", !outline.fault && trainingFault)}
      ${curves ? errorCurves(curves, epochs, width) : placeholder(run ? "" : say("untrained"))}
      <p class="fit-status" role="status" aria-busy=${Boolean(run?.curves)}>${status(work, run)}</p>
      ${run ? nothing : result?.warnings.map((text) => message("warning", sentence(text)))}`,
  );
}

function verdict({ anfis, plane, mean }) {
  if (anfis >= CLEARLY * mean && plane >= CLEARLY * mean) return say("verdict.mean");
  // Errors that are only rounding say nothing about which model is better.
  const [ours, theirs] = [anfis, plane].map((error) => Math.max(error, 1e-6 * mean));
  if (theirs < CLEARLY * ours) return say("verdict.worse");
  if (ours >= CLEARLY * theirs) return say("verdict.plane");
  return say("verdict.better", { percent: percent(anfis / plane) });
}

function errorBars({ errors, rows }, target) {
  const largest = Math.max(...Object.values(errors)) || 1;
  const bar = ([model, error]) => html`<div class=${model}>
    <span>${say(`model.${model}`)}</span>
    <span class="bar" style="width: ${(100 * error) / largest}%"></span>
    <span data-error=${model}>${number(error)}</span>
  </div>`;
  return html`${hint(say("testErrors", { target, rows: count(rows) }))}
    <div class="fit-errors">${Object.entries(errors).map(bar)}</div>
    <p class="fit-verdict">${verdict(errors)}</p>`;
}

function findings({ test, choices }, width) {
  const target = columnAt(choices.target).name;
  const unanswered = test.unanswered && say("unanswered", { count: count(test.unanswered) });
  if (!test.rows) return message("warning", unanswered);
  const isPoor = test.errors.anfis > test.errors.mean / 2;
  const lacksPast = isPoor && columnAt(choices.target).isSeries && !choices.past;
  return html`${errorBars(test, target)} ${message("warning", unanswered)}
    ${message("note", lacksPast && say("tryPast"))}
    ${hint(test.rows < FEW_ROWS && say("fewRows"))}
    ${scatter(test.points, target, width)}
    ${choices.inOrder || choices.past ? series(test.points, target, width) : nothing}
    ${hint(test.outside && say("outside", { count: count(test.outside) }))}
    ${hint(say("compare"))}`;
}

function testPanel({ choices, result }, width) {
  if (!result) return panel("test", placeholder(say("untested")));
  const isStale = JSON.stringify(choices) !== JSON.stringify(result.choices);
  return panel(
    "test",
    html`${message("note", isStale && !state.run && say("stale"))}
      <div class=${isStale || state.run ? "fit-outdated" : ""}>${findings(result, width)}</div>
      <div class="wb-row fit-exits">
        <a class="wb-button primary wb-once" href="designer.html#${result.fragment}"
          target=${state.isKept ? nothing : "_blank"}>${say("designer")}</a>
        <button type="button" class="wb-button wb-once" aria-disabled=${state.isSaving}
          @click=${download}>${say("download")}</button>
      </div>
      ${message("error", state.savingFault)}`,
  );
}

export const resultPanels = (work, width) => [trainingPanel(work, width), testPanel(work, width)];
