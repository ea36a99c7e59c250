// The exam's answer with the reader's own numbers. It is all that prints while its tab is open.
import { html, nothing } from "lit-html";
import { guard } from "lit-html/directives/guard.js";
import { message } from "../runtime/index.js";
import { blockDiagram } from "./block-diagram.js";
import { button } from "./controls.js";
import { linesOf, outputPlot, plotScales, setPlot } from "./set-plot.js";
import { state } from "./state.js";
import { say } from "./text.js";

const [WIDTH, HEIGHT] = [340, 150];

// KaTeX is on every page of the book. Python has escaped the names in the formula.
function typeset(tex) {
  const element = document.createElement("span");
  window.katex.render(tex, element, { throwOnError: false, strict: false });
  return element;
}

const formula = (tex) => guard([tex], () => typeset(tex));
// The keyboard must be able to scroll a wide formula.
const formulas = (list) =>
  html`<div class="formulas" tabindex="0">${list.map((tex) => html`<div>${formula(tex)}</div>`)}</div>`;
const figure = (description, content) =>
  html`<svg class="drawing" viewBox="0 0 ${WIDTH} ${HEIGHT}" role="img" aria-label=${description}>${content}</svg>`;

function definition(side, { universe, sets }, index) {
  const { drawing, inference, document } = state.steps;
  const variable = drawing[side][index];
  const marks =
    side === "inputs" ? { at: document.point[index], degrees: inference.degrees[index] } : {};
  const role = side === "outputs" && document.kind === "sugeno" ? "functions" : side;
  const lines = linesOf(variable, inference.outputs[index]);
  const plot = setPlot(variable, lines, plotScales(variable, WIDTH, HEIGHT), marks);
  return html`<div class="step">
    <div><p>${say(`steps.${role}`, variable)} ${formula(universe)}</p>
      ${figure(say("setsOf", variable), plot)}</div>
    ${formulas(sets)}
  </div>`;
}

const piecesTable = (pieces) =>
  html`<table>
    <thead><tr>${["piece", "height", "area", "moment"].map((key) => html`<th>${say(`steps.${key}`)}</th>`)}</tr></thead>
    <tbody>${pieces.map(
      ([a, b, left, right, area, moment]) =>
        html`<tr><td>${say("fromTo", { low: a, high: b })}</td>
          <td>${left === right ? left : say("fromTo", { low: left, high: right })}</td>
          <td>${area}</td><td>${moment}</td></tr>`,
    )}</tbody>
  </table>`;

function outputFigure(output) {
  const { drawing, inference } = state.steps;
  const variable = drawing.outputs[output];
  const plot = outputPlot(inference.outputs[output], plotScales(variable, WIDTH, HEIGHT));
  return figure(say("outputSetOf", variable), plot);
}

const step = (each, number, output) =>
  html`<div class="step">
    <div><p><b>${number}. ${say(`steps.${each.step}`)}</b> ${say(`steps.${each.step}.how`)}</p>
      ${each.picture ? outputFigure(output) : nothing}</div>
    <div>${each.pieces ? piecesTable(each.pieces) : nothing}${formulas(each.formulas)}</div>
  </div>`;

function structure() {
  const { document, definitions, signals } = state.steps;
  const entry = (side) => (variable, index) =>
    html`<li>${formula(definitions[side][index].symbol)}: ${variable.name}</li>`;
  const list = (side) =>
    html`<p><b>${say(side)}</b></p><ul>${document[side].map(entry(side))}</ul>`;
  return html`<div class="step">
    <div>${["inputs", "outputs"].map(list)}</div>${blockDiagram(document.kind, signals)}
  </div>`;
}

function sheet() {
  const { document, drawing, sentences, definitions, shared, outputs } = state.steps;
  const ownSteps = (steps, output) => [
    outputs.length > 1 ? html`<h4>${say("steps.of", drawing.outputs[output])}</h4>` : nothing,
    steps.map((each, index) => step(each, shared.length + index + 1, output)),
  ];
  return html`<div class="sheet">
    <h2>${say(`steps.${document.kind}`, document)}</h2>
    <h3>${say("steps.diagram")}</h3>${structure()}
    <h3>${say("steps.sets")}</h3>
    ${["inputs", "outputs"].map((side) => definitions[side].map((each, index) => definition(side, each, index)))}
    <h3>${say("tab.rules")}</h3>
    <ul>${sentences.map((text, index) => html`<li><b>R${index + 1}:</b> ${text}</li>`)}</ul>
    <h3>${say("steps.calculation")}</h3>
    ${shared.map((each, index) => step(each, index + 1))}${outputs.map(ownSteps)}
  </div>`;
}

export function stepsTab() {
  if (!state.steps) return html`<p class="hint">${say("steps.waiting")}</p>`;
  if (state.steps.refusal) return message("warning", state.steps.refusal);
  return html`<div class="heading">
      <p class="hint">${say("steps.hint")}</p>${button(say("print"), () => print(), "wb-once")}
    </div>
    ${guard([state.steps], sheet)}`;
}
