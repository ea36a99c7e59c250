// Drags the designer's first input, or a handle of the chosen set, by one step in each frame. It
// gives the milliseconds from each move until a frame shows it or a later one, and the same for the
// surface. `side` is that of the set, or null for the input.
async ({ side, handle }) => {
  const frame = () => new Promise(requestAnimationFrame);
  const painted = () => frame().then(() => new Promise((resolve) => setTimeout(resolve)));
  // The system is stored as it is drawn, so storage tells which move the page has reached.
  const reached = () => {
    const { document } = JSON.parse(localStorage[`softlib.designer.${history.state.system}`]);
    return side ? document[side][0].sets[1].parameters[handle] : document.point[0];
  };
  const [moves, frames, surfaces] = [[], [], []];
  const note = (list, value) => painted().then(() => list.push([performance.now(), value]));
  const observe = (selector, action) => {
    const options = { attributes: true, characterData: true, subtree: true };
    new MutationObserver(action).observe(document.querySelector(selector), options);
  };
  let asked = null;
  const post = Worker.prototype.postMessage;
  Worker.prototype.postMessage = function (request) {
    if (String(request).includes("page.surface")) asked = reached();
    post.call(this, request);
  };
  observe(".viewer", () => note(frames, reached()));
  observe(".editor", () => note(frames, reached()));
  observe(".surface canvas", () => note(surfaces, asked));

  const slider = document.querySelector(".designer input[type=range]");
  const handles = [...document.querySelectorAll(".handle")];
  const lefts = handles.map((each) => each.getBoundingClientRect().x);
  const places = handles.map((each) => Number(each.ariaValueNow));
  const pixelsPerUnit = (lefts[1] - lefts[0]) / (places[1] - places[0]);
  const pointer = (type, distance) => {
    const clientX = lefts[handle] + distance * pixelsPerUnit;
    handles[handle].dispatchEvent(new PointerEvent(type, { clientX, bubbles: true }));
  };
  if (side) pointer("pointerdown", 0);
  // A step is 0.1, in a universe from −3 to 3.
  const start = side ? places[handle] : -3;
  for (let step = 1; step <= 10 * (3 - start); step++) {
    await painted();
    moves.push([performance.now(), start + step / 10]);
    if (side) pointer("pointermove", step / 10);
    else {
      slider.value = moves.at(-1)[1];
      slider.dispatchEvent(new Event("input"));
    }
  }
  if (side) pointer("pointerup", 0);
  await new Promise((resolve) => setTimeout(resolve, 1500));
  const delays = (shown) =>
    moves.map(([time, value]) => {
      const found = shown.find(([when, shows]) => when > time && shows > value - 0.01);
      return found ? found[0] - time : null;
    });
  return { repaint: delays(frames), surface: delays(surfaces) };
};
