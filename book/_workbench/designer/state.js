// All that the page shows. Views read it, and `update` changes it and draws them again.
import first from "python:designer.page.first_picture";
import { bestTurn } from "./camera.js";

export const choices = first.choices;

// What the reader has chosen to look at, as it is when a system has just been opened.
export const freshView = () => ({
  selected: { side: "inputs", variable: 0, value: 1 },
  gridWish: {},
  surfaceWish: {},
  showsAllRules: false,
  rulesListed: 100,
  newRule: { inputs: {}, outputs: {}, connective: "and", weight: "1", text: "" },
});

export const state = {
  ...first.shown, // document, drawing, sentences, grid and inference
  results: first.shown.inference.outputs.map(({ text }) => text),
  surface: first.surface,
  findings: first.findings,
  steps: null,
  revision: 0, // counts the changes of the system, but not of its inputs' values
  ...freshView(),
  tab: "sets",
  rulesAs: "grid",
  surfaceAs: "relief",
  turn: bestTurn(first.surface),
  stretches: true,
  menu: null,
  link: null,
  notice: null,
  isOpening: false,
  isBehind: false, // an edit waits for Python to start
  isStored: null,
  errors: new Map(), // by the place where each is shown
  drafts: new Map(), // what was typed in each field, until Python accepts it
};

const watchers = [];
let isDue = false;

export const watch = (watcher) => watchers.push(watcher);

export function update(changes = {}) {
  Object.assign(state, changes);
  if (isDue) return;
  isDue = true;
  // Not a microtask, so that a drag's next step reaches Python first, which works while we draw.
  setTimeout(() => {
    isDue = false;
    for (const watcher of watchers) watcher();
  });
}

// The selection, moved to the nearest variable and set that still exist.
export function selection() {
  const { side } = state.selected;
  const variable = Math.min(state.selected.variable, state.document[side].length - 1);
  const count = state.document[side][variable].sets.length;
  return { side, variable, value: Math.max(0, Math.min(state.selected.value, count - 1)) };
}

export const select = (changes) => update({ selected: { ...selection(), ...changes } });
