// The open system: its edits, undo and redo, and its place on the shelf.
import { python } from "../runtime/index.js";
import { ask, enqueue } from "./queue.js";
import * as shelf from "./shelf.js";
import { freshView, state, update } from "./state.js";
import { say } from "./text.js";
import * as waiting from "./waiting.js";

const MOST_UNDOS = 200;
export const undos = [];
export const redos = [];
export const current = { id: null, stamp: null };
let lastGesture = null;

const viewOptions = () => ({ all_rules: state.showsAllRules, grid: state.gridWish });

// A copy with another value at the path. Undo and the views rely on the original staying as it is.
function patched(whole, [key, ...rest], value) {
  const part = rest.length ? patched(whole[key], rest, value) : value;
  return Array.isArray(whole) ? whole.with(key, part) : { ...whole, [key]: part };
}

function present({ patches = [], ...shown }) {
  for (const [[name, ...path], value] of patches) {
    shown[name] = patched(shown[name] ?? state[name], path, value);
  }
  const results = shown.inference.outputs.map(({ text }) => text);
  const isChanged = shown.drawing && !shelf.isSameSystem(shown.document, state.document ?? {});
  update({ ...shown, results, revision: state.revision + (isChanged ? 1 : 0) });
  return isChanged;
}

function forgetTyping() {
  state.drafts.clear();
  state.errors.clear();
}

// If another tab has changed this system unseen, this tab's becomes a copy, and both are kept.
function save(isChanged) {
  const there = current.id && shelf.read(current.id);
  const isOvertaken = there && there.stamp !== current.stamp;
  if (isOvertaken && !isChanged) return;
  if (isOvertaken) update({ notice: { kind: "note", text: say("forked") } });
  if (isOvertaken || !current.id) current.id = shelf.newId();
  if (isChanged || !current.stamp) current.stamp = shelf.newId();
  const { document, results } = state;
  update({ isStored: shelf.write({ ...current, document, results, time: Date.now() }) });
  // A reload, or Back, returns each tab to its own system.
  if (history.state?.system !== current.id) history.replaceState({ system: current.id }, "");
}

function remember(document) {
  undos.push(document);
  undos.splice(0, undos.length - MOST_UNDOS);
  redos.length = 0;
}

// `name` and `values` are those of a function in edits.py or rule_edits.py. The edits of one
// `gesture` are undone together. `done` is called if Python accepts the edit.
export function edit(name, values, { key, place = "page", gesture, done } = {}) {
  async function run() {
    waiting.clear();
    if (!state.drawing) present(await ask("show", { document: state.document }));
    const before = state.document;
    const shown = await ask("change", { document: before, edit: name, values, ...viewOptions() });
    state.errors.delete(place);
    const isChanged = present(shown);
    if (isChanged) {
      if (!gesture || gesture !== lastGesture) remember(before);
      lastGesture = gesture;
      update({ notice: null, link: null });
    }
    save(isChanged);
    done?.(before);
  }
  // A second tap, before the first has had any effect, is not a second wish.
  key ??= JSON.stringify([name, values]);
  const mustWait = !["ready", "unavailable"].includes(python.state.phase);
  if (mustWait && !state.isOpening) waiting.add(state.document, { name, values, key });
  enqueue(run, { key, place });
}

// An edit by a button or a drag, after which refused text may belong to something else.
export function act(name, values, options = {}) {
  function done(before) {
    if (state.errors.size) forgetTyping();
    const lost = before.rules.length - state.document.rules.length;
    if (lost && ["delete_set", "delete_variable"].includes(name)) {
      update({ notice: { kind: "note", text: say("rulesWent", { count: lost }), undo } });
    }
    options.done?.();
  }
  edit(name, values, { ...options, done });
}

// Moves inputs to a pointer's place, or with `snap` off to exact values.
export function moveInputs(variables, values, snap = true) {
  function done() {
    for (const variable of variables) {
      state.drafts.delete(`input ${variable}`);
      state.errors.delete(`input ${variable}`);
    }
  }
  edit("set_inputs", { variables, values, snap }, { key: `inputs ${variables}`, done });
}

// Shows the same system with other choices of what to look at.
export function lookAgain(changes) {
  update(changes);
  const run = async () =>
    present(await ask("show", { document: state.document, ...viewOptions() }));
  enqueue(run, { key: "look" });
}

// The inputs keep their values, unless they are no longer the same inputs.
async function replaceSystem(other) {
  const ranges = ({ inputs }) => JSON.stringify(inputs.map(({ universe }) => universe));
  const { point } = ranges(other) === ranges(state.document) ? state.document : other;
  present(await ask("show", { document: { ...other, point }, ...viewOptions() }));
  forgetTyping();
  lastGesture = null;
  update({ notice: null, link: null });
}

function travel(from, to) {
  enqueue(async () => {
    if (!from.length) return;
    const left = state.document;
    await replaceSystem(from.at(-1));
    from.pop();
    to.push(left);
    save(true);
  });
}

export const undo = () => travel(undos, redos);
export const redo = () => travel(redos, undos);

const fitsGrid = ({ grid, document }) =>
  grid.cells && (document.inputs.length > 2 || !grid.elsewhere);

// `find` gives {document} and perhaps its record's id and a notice. What was open stays on the
// shelf, and a system that is there already is not added again.
export function open(find) {
  async function run() {
    try {
      const { document, notice = null, ...record } = await find();
      const shown = await ask("show", { document });
      const isSame = (each) => shelf.isSameSystem(each.document, shown.document);
      const { id = null, stamp = null } = record.id ? record : (shelf.list().find(isSame) ?? {});
      // What was typed into the stored system's inputs, while Python started, still waits.
      if (state.drawing || id !== current.id) forgetTyping();
      Object.assign(current, { id, stamp });
      undos.length = redos.length = 0;
      present(shown);
      const revision = state.revision + 1;
      update({ ...freshView(), revision, notice, surface: null, findings: null, steps: null });
      update({ rulesAs: fitsGrid(shown) ? "grid" : "sentences" });
      save(false);
    } finally {
      update({ isOpening: false, link: null });
    }
  }
  state.errors.delete("page");
  update({ menu: null });
  enqueue(run);
}

function followOtherTab() {
  const changed = () => {
    const there = current.id && shelf.read(current.id);
    return there && there.stamp !== current.stamp ? there : null;
  };
  async function run() {
    const there = changed();
    if (!there) return;
    const before = state.document;
    await replaceSystem(there.document);
    current.stamp = there.stamp;
    remember(before);
  }
  if (changed()) enqueue(run, { key: "other tab" });
  else if (state.menu === "open") update();
}

shelf.watch(followOtherTab);
