// What the reader does with an open table: choose, train, stop and download.
import { python, saveFile } from "../runtime/index.js";
import { columnAt, state, update, updateWork } from "./state.js";
import { say } from "./text.js";

const askOutline = python.newestOnly("fit.plan.outline");

export async function choose(changes) {
  const { source } = state.work;
  const choices = { ...state.work.choices, ...changes };
  update({ trainingFault: "" });
  updateWork({ choices, outline: { ...state.work.outline, fault: null, isOutdated: true } });
  try {
    const reply = await askOutline({ source, choices });
    if (reply && state.work.choices === choices) updateWork({ outline: reply.value });
  } catch (error) {
    update({ trainingFault: error.message });
  }
}

// The old target takes the new one's place among the inputs.
export function chooseTarget(target) {
  const { choices } = state.work;
  const freed = columnAt(choices.target).kind === "numbers" ? [choices.target] : [];
  const others = choices.inputs.filter((index) => index !== target);
  const inputs = others.length < choices.inputs.length ? [...others, ...freed] : others;
  choose({ target, inputs: inputs.sort((a, b) => a - b), inOrder: columnAt(target).isSeries });
}

export function chooseInput(index, isWanted) {
  const others = state.work.choices.inputs.filter((each) => each !== index);
  choose({ inputs: isWanted ? [...others, index].sort((a, b) => a - b) : others });
}

export const canTrain = () => !state.work.outline.fault && !state.opening;

export async function train() {
  if (!canTrain()) return;
  const { source, choices } = state.work;
  const run = { stop: new AbortController(), curves: null };
  update({ run, trainingFault: "" });
  const onStep = (curves) => {
    run.curves = curves;
    update({});
  };
  try {
    await python.start();
    if (state.run !== run) return;
    const options = { onStep, signal: run.stop.signal };
    const { value, warnings } = await python.job(
      "fit.training.train",
      { source, choices },
      options,
    );
    if (state.run === run) updateWork({ result: { ...value, choices, warnings } });
  } catch (error) {
    if (state.run === run) update({ trainingFault: error.message });
  }
  if (state.run === run) update({ run: null });
}

// Before the first epoch there is nothing to keep, and so nothing to wait for.
export function stop() {
  state.run.stop.abort();
  update({ run: state.run.curves && state.run });
}

// A Romanian reader's browser is often in English, so the page's language counts too.
function localDecimal() {
  const locales = [undefined, document.documentElement.lang]; // undefined is the browser's own
  return locales.some((locale) => (0.5).toLocaleString(locale).includes(",")) ? "," : ".";
}

export async function download() {
  if (state.isSaving) return;
  const { source, result } = state.work;
  const { choices, fragment } = result;
  const target = columnAt(choices.target).name;
  const keys = ["line", "predicted", "part", "training", "checking", "test", "unused"];
  const words = Object.fromEntries(keys.map((key) => [key, say(`csv.${key}`, { target })]));
  const request = { source, choices, fragment, words, local_decimal: localDecimal() };
  update({ isSaving: true, savingFault: "" });
  try {
    const csv = await python.call("fit.predictions.as_csv", request);
    const name = source.name.replace(/\.\w+$/, "");
    saveFile(say("downloadName", { name }), csv.value, "text/csv");
  } catch (error) {
    update({ savingFault: error.message });
  }
  update({ isSaving: false });
}
