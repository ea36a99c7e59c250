// The surface, with the choice of its inputs and output.
import { html, nothing } from "lit-html";
import { guard } from "lit-html/directives/guard.js";
import { ref } from "lit-html/directives/ref.js";
import { menu, namesOf, switcher } from "./controls.js";
import { drag } from "./dragging.js";
import { atFullWidth, tickText } from "./drawing.js";
import { surfaceChoice } from "./followers.js";
import { moveInputs } from "./session.js";
import { state, update } from "./state.js";
import { colorScale, curvePlot, HOLE, mapPlot, reliefPlot } from "./surface-plots.js";
import { say } from "./text.js";

const TURNS = { ArrowLeft: [-30, 0], ArrowRight: [30, 0], ArrowUp: [0, -20], ArrowDown: [0, 20] };
export const heightFor = (width) => Math.round(Math.min(0.9 * width, 420));

// The surface may still be that of the system before a variable was deleted.
export function surfacePlot(width, form = state.surfaceAs) {
  const { surface, document, inference, turn } = state;
  const at = surface.axes.map(({ input, places }) => document.point[input] ?? places[0]);
  const value = inference.outputs[surface.output]?.value ?? null;
  const plot = surface.axes.length === 1 ? curvePlot : { map: mapPlot, relief: reliefPlot }[form];
  return plot(surface, { at, value, width, height: heightFor(width), turn });
}

export function paintOn(canvas, width, paint, sharpness = Math.min(2, devicePixelRatio)) {
  Object.assign(canvas, { width: width * sharpness, height: heightFor(width) * sharpness });
  const context = canvas.getContext("2d");
  context.scale(sharpness, sharpness);
  paint(context);
  return canvas;
}

const canvases = {};

function copyToSmall() {
  const { large, small } = canvases;
  if (!large || !small) return;
  const context = small.getContext("2d");
  context.clearRect(0, 0, small.width, small.height);
  context.drawImage(large, 0, 0, small.width, small.height);
}

function keepSmall(canvas) {
  canvases.small = canvas;
  copyToSmall();
}

function turnFrom({ round, up }, right, down) {
  update({ turn: { round: round + right / 90, up: Math.min(1, Math.max(0.15, up + down / 200)) } });
}

function picture(width) {
  const { content, paint, inputsAt } = surfacePlot(width);
  const { surface, surfaceAs, turn } = state;
  const inputs = surface.axes.map(({ input }) => input);
  const move = inputsAt
    ? (place) => moveInputs(inputs, inputsAt(place))
    : (place, start) => turnFrom(turn, place.x - start.x, place.y - start.y);

  function press(event) {
    if (inputsAt || !TURNS[event.key]) return;
    event.preventDefault();
    turnFrom(turn, ...TURNS[event.key]);
  }

  function repaint(canvas) {
    canvases.large = canvas && paintOn(canvas, width, paint);
    copyToSmall();
  }

  return html`<div class="layers">
    <canvas ${guard([surface, surfaceAs, turn, width], () => ref(repaint))}></canvas>
    <svg class="drawing draggable ${inputsAt ? "aims" : "turns"}" role="img"
      viewBox="0 0 ${width} ${heightFor(width)}" tabindex=${inputsAt ? nothing : 0}
      aria-label=${say("surfaceAlt", { name: surface.name, inputs: surface.axes.map(({ name }) => name).join(", ") })}
      @pointerdown=${(event) => drag(event, { move })} @keydown=${press}>${content}</svg>
  </div>`;
}

function legend() {
  const { range, axes, values, name } = state.surface;
  const color = colorScale({ range: [0, 8] });
  const ramp = Array.from({ length: 9 }, (_, index) => color(index));
  const isRelief = axes.length === 2 && state.surfaceAs === "relief";
  const colors = html`<span>${name} ${tickText(range[0], 3)}
    <i class="ramp" style="background: linear-gradient(to right, ${ramp.join()})"></i>
    ${tickText(range[1], 3)}</span>`;
  return html`<p class="legend">
    ${axes.length === 2 && !isRelief ? colors : nothing}
    ${values.includes(null) ? html`<span><i style="background: ${HOLE}"></i> ${say("noRuleFires")}</span>` : nothing}
    <span>${say(isRelief ? "dragToTurn" : "tapToAim")}</span>
  </p>`;
}

function axisMenus() {
  const { inputs, outputs } = state.drawing;
  const { axes, output } = surfaceChoice();
  const [across, along] = axes;
  const wish = (changes) => update({ surfaceWish: { across, along, output, ...changes } });
  const others = namesOf(inputs).filter(([index]) => index !== across);
  const inputMenus = [
    menu(say("firstAxis"), namesOf(inputs), across, (across) => wish({ across })),
    menu(say("secondAxis"), others, along, (along) => wish({ along })),
  ];
  return html`<div class="fields wrapping">
    ${inputs.length > 2 ? inputMenus : nothing}
    ${outputs.length > 1 ? menu(say("output"), namesOf(outputs), output, (output) => wish({ output })) : nothing}
  </div>`;
}

export function surfaceCard() {
  const forms = ["relief", "map"].map((form) => [form, say(`surfaceAs.${form}`)]);
  const choose = (surfaceAs) => update({ surfaceAs });
  const hasTwo = state.drawing.inputs.length > 1;
  return html`<section class="card surface" aria-labelledby="surface-title">
    <div class="heading">
      <h2 id="surface-title">${say("surface")}</h2>
      ${hasTwo ? switcher(say("surfaceAs"), forms, state.surfaceAs, choose) : nothing}
    </div>
    ${axisMenus()}
    ${atFullWidth("surface", (width) => (state.surface ? [picture(width), legend()] : html`<div style="height: ${heightFor(width)}px"></div>`))}
  </section>`;
}

// On a narrow screen the surface is out of sight, so a small copy stays beside the results.
export const smallSurface = () =>
  state.surface?.axes.length === 2
    ? html`<canvas class="small-surface" width="165" height="148" ${ref(keepSmall)}></canvas>`
    : nothing;
