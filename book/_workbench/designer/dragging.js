// Follows a mouse, pen or finger from its pointerdown, in the coordinates of the drawing under it.
const SLACK = 4; // pixels that a tap may wander
const pointersDown = new Set();

export const isDragging = () => pointersDown.size > 0;

// These include a finger on a slider, which the browser follows itself.
addEventListener("pointerdown", ({ pointerId }) => pointersDown.add(pointerId), true);
for (const type of ["pointerup", "pointercancel"]) {
  addEventListener(type, ({ pointerId }) => pointersDown.delete(pointerId), true);
}

// `move` gets the place and the starting place; `tap`, the place of a press that did not move.
// A finger that scrolls the page does neither.
export function drag(down, { move, tap = move }) {
  if (down.button) return;
  const picture = down.target.closest("svg");
  const toPicture = picture.getScreenCTM().inverse();
  const placeOf = ({ clientX, clientY }) =>
    new DOMPoint(clientX, clientY).matrixTransform(toPicture);
  const start = placeOf(down);
  const ended = new AbortController();
  let hasMoved = false;

  function listen(type, action) {
    const filter = (event) => event.pointerId === down.pointerId && action(placeOf(event));
    addEventListener(type, filter, { signal: ended.signal });
  }

  listen("pointermove", (place) => {
    const upwards = down.pointerType === "touch" ? 0 : place.y - start.y;
    hasMoved ||= Math.hypot(place.x - start.x, upwards) > SLACK;
    if (hasMoved) move(place, start);
  });
  listen("pointerup", () => {
    ended.abort();
    if (!hasMoved) tap?.(start, start);
  });
  listen("pointercancel", () => ended.abort());
}
