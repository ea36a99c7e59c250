// The views that may lag a little behind a drag: the surface, the checks and the exam's steps.
import { python } from "../runtime/index.js";
import { bestTurn } from "./camera.js";
import { isDragging } from "./dragging.js";
import { ask, sleep } from "./queue.js";
import { state, update } from "./state.js";
import { warmUp } from "./warm-up.js";

const SIZES = [13, 21, 41]; // of the surface, in points along a side
// The milliseconds that a surface may take.
const ALLOWED = { inDrag: 5, afterEdit: 60, atRest: 4000 };
const REST = 200;
let timePerPoint = Infinity;
let lastSurfaceTime = 0;

// `fetch` runs whenever `key()` is new and not null, and then leaves Python free for a while.
// With `waitsForRest`, it runs only once the key has stopped changing.
function follower(key, fetch, { waitsForRest = false, shown = null } = {}) {
  let isRunning = false;
  return async () => {
    if (isRunning) return;
    isRunning = true;
    for (let wanted = key(); wanted !== null && wanted !== shown; wanted = key()) {
      if (waitsForRest) await sleep(REST);
      if (key() !== wanted) continue;
      const start = performance.now();
      await fetch().catch((error) => state.errors.set("page", error.message));
      shown = wanted;
      update();
      await sleep(Math.min(500, 50 + 2 * (performance.now() - start)));
    }
    isRunning = false;
  };
}

// The inputs and the output of the surface: those wished for, as far as the system has them.
export function surfaceChoice() {
  const { inputs, outputs } = state.document;
  const { across = 0, along, output = 0 } = state.surfaceWish;
  const first = across < inputs.length ? across : 0;
  const others = [...inputs.keys()].filter((index) => index !== first);
  const second = others.includes(along) ? [along] : others.slice(0, 1);
  return { axes: [first, ...second], output: output < outputs.length ? output : 0 };
}

function surfaceKey() {
  if (!state.drawing) return null;
  const { axes, output } = surfaceChoice();
  const held = state.document.point.filter((_, index) => !axes.includes(index));
  return JSON.stringify([state.revision, axes, output, held]);
}

const largestWithin = (time) =>
  SIZES.findLast((size) => size ** 2 * timePerPoint < time) ?? SIZES[0];

// A draft is for the middle of a drag. Its time would include the wait behind the drag's steps.
async function fetchSurface(size, isDraft = false) {
  const start = performance.now();
  const wish = { ...surfaceChoice(), size, is_draft: isDraft };
  const surface = await ask("surface", { document: state.document, ...wish });
  lastSurfaceTime = performance.now();
  if (!isDraft) timePerPoint = (lastSurfaceTime - start) / size ** 2;
  if (!state.surface) update({ turn: bestTurn(surface) });
  update({ surface: { ...surface, size, isDraft } });
}

// During a drag, and for a system that is slow or not yet timed, a coarse surface comes first.
function fetchFirstSurface() {
  if (!state.surface) return fetchSurface(SIZES[0]);
  const isMoving = isDragging() || performance.now() - lastSurfaceTime < 2 * REST;
  return fetchSurface(largestWithin(isMoving ? ALLOWED.inDrag : ALLOWED.afterEdit), isMoving);
}

async function fetchSteps() {
  const { document, drawing, inference, sentences } = state;
  try {
    const steps = await ask("steps", { document });
    update({ steps: { ...steps, document, drawing, inference, sentences } });
  } catch (error) {
    update({ steps: { refusal: error.message } });
  }
}

const needsRefining = () =>
  state.surface?.isDraft || state.surface?.size < largestWithin(ALLOWED.atRest);
const wantsSteps = () => state.drawing && state.tab === "steps" && python.state.phase === "ready";
const followers = [
  follower(surfaceKey, fetchFirstSurface, { shown: surfaceKey() }),
  follower(
    () => (needsRefining() ? state.surface : null),
    () => fetchSurface(largestWithin(ALLOWED.atRest)),
    { waitsForRest: true },
  ),
  follower(
    () => (state.drawing ? state.revision : null),
    async () => update({ findings: await ask("check", { document: state.document }) }),
    { waitsForRest: true, shown: state.revision },
  ),
  follower(() => (wantsSteps() ? `${state.revision} ${state.document.point}` : null), fetchSteps),
  follower(() => (python.state.phase === "ready" ? "once" : null), warmUp, { waitsForRest: true }),
];

export function follow() {
  if (python.state.phase === "unavailable") return;
  for (const each of followers) each();
}
