// Edits that wait for Python to start. The tab keeps them against a reload, and the browser keeps a
// copy against the tab's closing. A lock, which ends with the tab, shows that the copy has an owner.
const KEY = "softlib.designer-waiting";

// The record is {version, document, edits}, with the document that the edits are to be made on.
function read(storage = "sessionStorage") {
  try {
    const record = JSON.parse(window[storage].getItem(KEY));
    return record?.version === 1 ? record : null;
  } catch {
    return null;
  }
}

let release = null; // ends this tab's hold on the lock

function write(record) {
  if (!release) {
    const held = new Promise((resolve) => {
      release = resolve;
    });
    navigator.locks?.request(KEY, { mode: "shared" }, () => held).catch(() => {});
  }
  try {
    for (const each of [sessionStorage, localStorage]) each.setItem(KEY, JSON.stringify(record));
  } catch {
    // The storage is blocked or full. The edits still wait in the page.
  }
}

// As in the queue, an edit replaces the last one if it has the same key.
export function add(document, edit) {
  const edits = read()?.edits ?? [];
  if (edits.at(-1)?.key === edit.key) edits.pop();
  write({ version: 1, document, edits: [...edits, edit] });
}

// Gives the record that this tab is to carry out: its own, or that of a tab that has closed.
export function claim(isOwnerGone) {
  const record = read() ?? (isOwnerGone ? read("localStorage") : null);
  if (record) write(record);
  return record;
}

export const isInAnotherTab = () => !read() && read("localStorage") !== null;

export async function isOwnerGone() {
  const locks = await navigator.locks?.query().catch(() => null);
  return !locks?.held.some(({ name }) => name === KEY);
}

export function clear() {
  if (!release) return;
  release();
  release = null;
  if (!read()) return;
  if (localStorage.getItem(KEY) === sessionStorage.getItem(KEY)) localStorage.removeItem(KEY);
  sessionStorage.removeItem(KEY);
}
