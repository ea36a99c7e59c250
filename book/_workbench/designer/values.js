// The inputs and the results. They need only the document, so a stored system has them at once.
import { html, nothing } from "lit-html";
import { live } from "lit-html/directives/live.js";
import { errorAt, errorId } from "./controls.js";
import * as draw from "./drawing.js";
import { smallViewer } from "./rule-viewer.js";
import { edit } from "./session.js";
import { outputSet } from "./set-plot.js";
import { state, update } from "./state.js";
import { smallSurface } from "./surface-card.js";
import { resultText, say, short } from "./text.js";

const UNFINISHED = /^\s*[-+−]?[.,]?$|\de[-+]?$/i;
const accepted = new Map(); // each input's text, as typed, and the number that Python read from it

function type(variable, { type, target }) {
  const [place, text] = [`input ${variable}`, target.value];
  if (type === "change" && !state.drafts.has(place)) return;
  state.drafts.set(place, text);
  if (type === "input" && UNFINISHED.test(text)) return update();

  function done() {
    accepted.set(place, { text, value: state.document.point[variable] });
    if (state.drafts.get(place) === text) state.drafts.delete(place);
  }

  edit("set_inputs", { variables: [variable], values: [text] }, { key: place, place, done });
}

function input({ name, universe: [low, high] }, variable) {
  const place = `input ${variable}`;
  const value = state.document.point[variable];
  const last = accepted.get(place);
  const text = state.drafts.get(place) ?? (last?.value === value ? last.text : short(value, 10));
  const change = (event) => type(variable, event);
  const typed = Number.parseFloat(state.drafts.get(place)?.replace(",", "."));
  const isOutside = value < low || value > high;
  const range = { low: draw.tickText(low, 6), high: draw.tickText(high, 6) };
  // A phone's decimal keypad has no minus sign.
  return html`<div class="input">
    <label for="input-${variable}">${name}</label>
    <input type="range" class="wb-slider" aria-label=${say("slider", { name })} min=${low} max=${high}
      step=${state.drawing?.inputs[variable].step ?? "any"}
      .value=${live(String(Number.isFinite(typed) ? typed : value))} @input=${change}>
    <input id="input-${variable}" class="wb-field" data-input=${name} autocomplete="off"
      inputmode=${low < 0 ? "text" : "decimal"} .value=${live(text)}
      aria-invalid=${state.errors.has(place)} aria-describedby=${errorId(place)}
      @input=${change} @change=${change}>
    ${errorAt(place)}
    ${isOutside ? html`<p class="hint">${say("outsideRange", range)}</p>` : nothing}
  </div>`;
}

function smallOutputSet(index) {
  const x = draw.scale(state.drawing.outputs[index].range, [2, 94]);
  const y = draw.scale([0, 1], [39, 2]);
  return html`<svg viewBox="0 0 96 40" aria-hidden="true">
    ${draw.segment(2, 39, 94, 39, draw.GREY)}${outputSet(state.inference.outputs[index], x, y)}
  </svg>`;
}

// A number for inputs that have since been changed would be a wrong one.
function result({ name }, index) {
  const text = state.isBehind && state.drafts.size ? "…" : state.results[index];
  return html`<div class="result">
    <div><label for="output-${index}">${name}</label>
      <output id="output-${index}" data-output=${name} class=${text === null ? "none" : ""}
        >${resultText(text)}</output></div>
    ${state.drawing ? smallOutputSet(index) : nothing}
  </div>`;
}

const longestName = () => Math.max(2, ...state.document.inputs.map(({ name }) => name.length));

export const values = (isNarrow) =>
  html`<div class="inputs" style="--longest-name: ${longestName()}"
      role="group" aria-label=${say("inputs")}>
      ${state.document.inputs.map(input)}
    </div>
    <div class="results" role="group" aria-label=${say("outputs")}>
      ${state.document.outputs.map(result)}
      ${isNarrow && state.drawing ? [smallSurface(), smallViewer()] : nothing}
    </div>`;
