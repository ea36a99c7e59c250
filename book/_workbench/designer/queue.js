// Requests that change the system run one at a time, each on the result of the one before.
import { python } from "../runtime/index.js";
import { state, update } from "./state.js";

const tasks = [];
let isRunning = false;
let unanswered = 0;

export const sleep = (milliseconds) => new Promise((resolve) => setTimeout(resolve, milliseconds));
export const isBusy = () => isRunning || unanswered > 0;

export async function ask(name, values) {
  unanswered++;
  try {
    return (await python.call(`designer.page.${name}`, values)).value;
  } finally {
    unanswered--;
  }
}

// A task replaces the last waiting one if it has the same `key`, so a drag never falls behind.
// Its failure is shown at `place`.
export function enqueue(run, { key, place = "page" } = {}) {
  if (key && tasks.at(-1)?.key === key) tasks.pop();
  tasks.push({ run, key, place });
  if (!isRunning) runAll();
}

async function runAll() {
  isRunning = true;
  if (python.state.phase !== "ready") update({ isBehind: true });
  try {
    await python.start();
  } catch {
    // The page was opened from a folder, as <python-status> says.
    tasks.length = 0;
    state.drafts.clear();
  }
  while (tasks.length) {
    const { run, place } = tasks.shift();
    try {
      await run();
    } catch (error) {
      state.errors.set(place, error.message);
      update();
    }
  }
  isRunning = false;
  if (state.isBehind || state.isOpening) update({ isBehind: false, isOpening: false });
}
