// A control that removes itself, as the last rule's Delete does, hands the focus to one nearby.
let path = []; // the control that last had the focus, and then all that holds it

addEventListener("focusin", (event) => {
  path = event.composedPath();
});

export function keepingFocus(draw) {
  const focused = document.activeElement;
  draw();
  if (focused.isConnected) return;
  const holder = path.find((each) => each.isConnected && each.querySelector("button"));
  [...(holder?.querySelectorAll("button") ?? [])].at(-1)?.focus({ preventScroll: true });
}
