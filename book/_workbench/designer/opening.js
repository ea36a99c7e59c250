// The ways to open a system: a template, a file, a link, or the shelf.
import { python } from "../runtime/index.js";
import { ask } from "./queue.js";
import { current, edit, open } from "./session.js";
import * as shelf from "./shelf.js";
import { state, update } from "./state.js";
import { say } from "./text.js";
import * as waiting from "./waiting.js";

const MOST_BYTES = 20_000_000;
const LINK = "#system=";

// While Python starts, the system that is about to be replaced would only mislead.
function openInstead(find) {
  update({ isOpening: python.state.phase !== "ready" });
  open(find);
}

export const openTemplate = (name) =>
  openInstead(async () => ({ document: await ask("open_template", { name }) }));

export function openStored(record) {
  openInstead(() => shelf.read(record.id) ?? record);
}

export function openFile(file) {
  if (file.size > MOST_BYTES) {
    state.errors.set("page", say("tooLarge", { name: file.name }));
    return update({ menu: null });
  }
  const bytes = file.arrayBuffer();
  openInstead(async () => {
    const values = { name: file.name, content: new Uint8Array(await bytes) };
    const { value, warnings } = await python.call("designer.page.open_file", values);
    // What follows the semicolon is advice for programs.
    const text = warnings.map((each) => each.replace(/; [^;]*$/, "")).join("\n");
    return { document: value, notice: text ? { kind: "warning", text } : null };
  });
}

// The link leaves the address once its system is on the shelf, so that a reload keeps later edits.
function openLink() {
  if (!location.hash.startsWith(LINK)) return false;
  const fragment = location.hash.slice(1);
  openInstead(async () => {
    history.replaceState(null, "", location.pathname + location.search);
    return { document: await ask("open_link", { fragment }) };
  });
  return true;
}

// The inputs and results were stored with the system, so they show before Python is back.
function resume() {
  const record = shelf.read(history.state?.system) ?? shelf.list()[0];
  if (!record || python.state.phase === "unavailable") return;
  Object.assign(current, { id: record.id, stamp: record.stamp });
  update({ document: record.document, results: record.results, drawing: null });
  open(() => shelf.read(record.id) ?? record);
}

// Makes the edits that were still waiting for Python when the page was left.
function catchUp(record) {
  if (!record) return false;
  openInstead(() => ({ document: record.document }));
  for (const { name, values, key } of record.edits) edit(name, values, { key });
  return true;
}

function followHistory() {
  const record = shelf.read(history.state?.system);
  if (!openLink() && record && record.id !== current.id) openStored(record);
}

export async function openAtStart() {
  const isOwnerGone = waiting.isInAnotherTab() && (await waiting.isOwnerGone());
  const hasEdits = catchUp(waiting.claim(isOwnerGone));
  if (!openLink() && !hasEdits) resume();
  addEventListener("popstate", followHistory);
}
