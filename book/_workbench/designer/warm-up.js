// A browser optimises code only once it has run for a while, so the first drag would take twice as
// long as later ones. While the reader is idle, a set of a template is dragged out of sight.
import { isDragging } from "./dragging.js";
import { ask, isBusy, sleep } from "./queue.js";

const STEPS = 20;

async function askWhenIdle(name, values) {
  while (isBusy() || isDragging()) await sleep(100);
  return ask(name, values);
}

export async function warmUp() {
  const document = await askWhenIdle("open_template", { name: "controller" });
  const start = document.outputs[0].sets[1].parameters;
  const set = { side: "outputs", variable: 0, value: 1, start, handle: 2 };
  for (let step = 0; step < STEPS; step++) {
    const values = { ...set, x: step / 10 };
    await askWhenIdle("change", { document, edit: "drag_set", values });
    const wish = { axes: [0, 1], output: 0, size: 13, is_draft: true };
    await askWhenIdle("surface", { document, ...wish });
  }
}
