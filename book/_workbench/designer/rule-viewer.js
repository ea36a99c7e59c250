// A row for each rule and a column for each variable. An input is dragged in its column.
import { html, nothing, svg } from "lit-html";
import { tick } from "./controls.js";
import { drag } from "./dragging.js";
import * as draw from "./drawing.js";
import { lookAgain, moveInputs } from "./session.js";
import { area, outputSet, stick } from "./set-plot.js";
import { state } from "./state.js";
import { fitted, say } from "./text.js";

const [LEFT, TOP, GAP, NARROWEST] = [40, 26, 14, 60];

function layOut(width) {
  const { inputs, outputs } = state.drawing;
  const { room } = state.inference;
  const pitch = Math.max(NARROWEST, (width - LEFT + GAP - 2) / (inputs.length + outputs.length));
  const rowHeight = room > 4 ? 50 : 66;
  const columns = [...inputs, ...outputs].map(({ range }, index) =>
    draw.scale(range, [LEFT + index * pitch, LEFT + (index + 1) * pitch - GAP]),
  );
  const floor = TOP + room * rowHeight;
  return {
    inputs: columns.slice(0, inputs.length),
    outputs: columns.slice(inputs.length),
    cell: pitch - GAP,
    rows: Array.from({ length: room }, (_, row) =>
      draw.scale([0, 1], [TOP + (row + 1) * rowHeight - 2, TOP + row * rowHeight + 20]),
    ),
    floor,
    width: Math.round(LEFT + columns.length * pitch - GAP + 2),
    height: floor + 88,
  };
}

// A clause has its own line only if a hedge or a NOT changes its set's.
const lineOf = (side, { line, variable, value }) =>
  line ?? state.drawing[side][variable].sets[value].line;

const outline = (line, x, y) =>
  svg`<path d=${draw.curve(line, x, y)} fill="none" stroke=${draw.GREY} />`;

// The inner drawing shows only what lies below the degree.
function premise(clause, x, y) {
  const [line, { degree }] = [lineOf("inputs", clause), clause];
  const [left, width] = [x.range()[0], x.range()[1] - x.range()[0]];
  const [top, height] = [y(degree), y(0) - y(degree)];
  const fill = svg`<svg x=${left} y=${top} width=${width} height=${height}
    viewBox="${left} ${top} ${width} ${height}">${area(line, x, y, draw.BLUE)}</svg>`;
  return [outline(line, x, y), height > 0.1 ? fill : nothing];
}

function conclusion(clause, x, y) {
  if (clause.stick) {
    const at = x(clause.stick[0]);
    return [draw.segment(at, y(0), at, y(1), draw.GREY), stick(clause.stick, x, y)];
  }
  const [line, { concluded }] = [lineOf("outputs", clause), clause];
  return [outline(line, x, y), concluded ? area(concluded, x, y, draw.ORANGE) : nothing];
}

function row({ rule, strength, premises, conclusions }, y, layout) {
  const fires = strength !== "0";
  const color = fires ? draw.INK : draw.GREY;
  const joiner = state.document.rules[rule].connective === "or" ? `${say("or")} ` : "";

  function cell(x, index, clauses, picture) {
    const here = clauses.filter(({ variable }) => variable === index);
    const words = here.map((each) => (premises.indexOf(each) > 0 ? joiner : "") + each.words);
    const [left] = x.range();
    return [
      here.map((each) => picture(each, x, y)),
      draw.label(left, y(1) - 4, fitted(words.join(" "), layout.cell), { anchor: "start", color }),
    ];
  }

  return [
    draw.label(0, y(0) - 16, `R${rule + 1}`, { anchor: "start", color, weight: fires ? 700 : 400 }),
    fires ? draw.label(0, y(0) - 1, strength, { anchor: "start", color: draw.BLUE }) : nothing,
    layout.inputs.map((x, index) => cell(x, index, premises, premise)),
    layout.outputs.map((x, index) => cell(x, index, conclusions, conclusion)),
  ];
}

function heading({ name, range }, x, floor, cell) {
  const [left, right] = x.range();
  return [
    draw.nameLabel((left + right) / 2, 17, name, cell + GAP / 2),
    draw.label(left, floor + 14, draw.tickText(range[0], 3), { anchor: "start" }),
    draw.label(right, floor + 14, draw.tickText(range[1], 3), { anchor: "end" }),
  ];
}

function inputColumn(x, index, { floor, cell, rows }) {
  const at = x(state.document.point[index]);
  const grab = (event) =>
    drag(event, { move: (place) => moveInputs([index], [x.invert(place.x)]) });
  return [
    heading(state.drawing.inputs[index], x, floor, cell),
    rows.map((y) => draw.segment(at, y(0) + 2, at, y(1), draw.INK, 1.5)),
    svg`<rect class="grip" x=${x.range()[0] - GAP / 2} y=${TOP} width=${cell + GAP}
      height=${floor - TOP} fill="none" @pointerdown=${grab} />`,
  ];
}

function outputColumn(x, index, { floor, cell }) {
  const y = draw.scale([0, 1], [floor + 70, floor + 22]);
  const { value } = state.inference.outputs[index];
  const [left, right] = x.range();
  const at = Math.min(Math.max(x(value), left + 20), right - 20);
  return [
    heading(state.drawing.outputs[index], x, y(0), cell),
    draw.segment(left, y(0), right, y(0), draw.GREY),
    value === null ? nothing : draw.label(at, y(1) - 5, draw.tickText(value, 4), draw.STRONG),
    outputSet(state.inference.outputs[index], x, y),
  ];
}

// Gives the drawing and its size, which is wider than `width` if there are many variables.
export function ruleDrawing(width) {
  const layout = layOut(width);
  const words = say("allRulesTogether");
  const floors = (x) =>
    layout.rows.map((y) => draw.segment(x.range()[0], y(0), x.range()[1], y(0), draw.FAINT));
  const content = [
    [...layout.inputs, ...layout.outputs].map(floors),
    state.inference.rows.map((each, index) => row(each, layout.rows[index], layout)),
    layout.inputs.map((x, index) => inputColumn(x, index, layout)),
    layout.outputs.map((x, index) => outputColumn(x, index, layout)),
    draw.label(layout.outputs[0].range()[0] - GAP, layout.floor + 58, words, {
      anchor: "end",
      color: draw.INK,
    }),
  ];
  return { content, width: layout.width, height: layout.height };
}

function picture(room) {
  const { content, width, height } = ruleDrawing(room);
  const isWide = width > room + 1;
  return html`<div class="scrolls" tabindex=${isWide ? 0 : nothing} role="group"
      aria-label=${say("ruleViewer")}>
    <svg class="drawing ${isWide ? "" : "draggable"}" style="min-width: ${isWide ? width : 0}px"
      viewBox="0 0 ${width} ${height}" role="img" aria-label=${say("ruleViewerAlt")}>${content}</svg>
  </div>`;
}

export function ruleViewer() {
  const { fired, rows } = state.inference;
  const count = state.document.rules.length;
  const showAll = (showsAllRules) => lookAgain({ showsAllRules });
  return html`<section class="card viewer" aria-labelledby="viewer-title">
    <div class="heading">
      <h2 id="viewer-title">${say("ruleViewer")}</h2>
      <span class="caption">${say(rows.length < fired ? "strongest" : "firing", { fired, count, shown: rows.length })}</span>
    </div>
    ${count ? draw.atFullWidth("viewer", picture) : html`<p class="hint">${say("noRulesToView")}</p>`}
    ${count > 9 ? tick(say("showAllRules"), state.showsAllRules, showAll) : nothing}
  </section>`;
}

// On a narrow screen the viewer is out of sight, so its strongest rules stay beside the results.
export function smallViewer() {
  const { rows, strengths } = state.inference;
  const firing = rows.filter(({ rule }) => strengths[rule] > 0);
  const strongest = firing.sort((a, b) => strengths[b.rule] - strengths[a.rule]).slice(0, 4);
  const entry = ({ rule, strength }) =>
    html`<span style="--strength: ${strengths[rule].toFixed(2)}"><b>R${rule + 1}</b> ${strength}</span>`;
  return html`<p class="small-viewer">${strongest.sort((a, b) => a.rule - b.rule).map(entry)}</p>`;
}
