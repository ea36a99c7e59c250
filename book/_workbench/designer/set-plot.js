// A variable's sets over its universe, and the output fuzzy set.
import { svg } from "lit-html";
import * as draw from "./drawing.js";
import { fitted, widthOf } from "./text.js";

const MOST_LABELS = 11;

export function plotScales(variable, width, height) {
  return {
    x: draw.scale(variable.range, [34, width - 22]),
    y: draw.scale([0, 1], [height - 26, 32]),
  };
}

// A Sugeno function has no line: it is a singleton at its value for the present inputs.
export function linesOf(variable, result) {
  const stick = (place) => [Array(3).fill(place), [0, 1, 0]];
  return variable.sets.map((set, index) => set.line ?? stick(result.places[index]));
}

function peakOf([places, degrees]) {
  const top = Math.max(...degrees);
  return (places[degrees.indexOf(top)] + places[degrees.lastIndexOf(top)]) / 2;
}

// The chosen set's name comes first. One that would overlap goes a line higher, or is left out.
function names(variable, lines, { x, y }, chosen) {
  const [left, right] = x.range();
  const order = variable.sets.length <= MOST_LABELS ? [...variable.sets.keys()] : [];
  const taken = [[], []]; // on each line
  return [...new Set([chosen, ...order])].map((index) => {
    if (!variable.sets[index]) return null;
    const room = (1.65 * (right - left)) / (index === chosen ? 3 : variable.sets.length);
    const words = fitted(variable.sets[index].label, room);
    const half = widthOf(words) / 2 + 2;
    const at = Math.min(Math.max(x(peakOf(lines[index])), half), right + 22 - half);
    const isClear = ([other, reach]) => Math.abs(at - other) >= half + reach;
    const line = taken.findIndex((others) => others.every(isClear));
    if (line < 0) return null;
    taken[line].push([at, half]);
    const weight = index === chosen ? 700 : 400;
    return draw.label(at, y(1) - 11 - 12 * line, words, { color: draw.colorOf(index), weight });
  });
}

const frame = ({ x, y }) => [
  [0, 0.5, 1].map((share) => {
    const degree = share * y.domain()[1];
    return [
      draw.segment(x.range()[0], y(degree), x.range()[1], y(degree), draw.FAINT),
      draw.label(x.range()[0] - 13, y(degree) + 4, draw.tickText(degree, 2), { anchor: "end" }),
    ];
  }),
  draw.bottomAxis(x, y(0)),
];

export const setCurves = (lines, { x, y }, chosen, thickness = 1.6) =>
  lines.map((line, index) => {
    const color = draw.colorOf(index);
    return svg`<path d=${draw.filled(line, x, y)} fill=${color}
        fill-opacity=${index === chosen ? 0.25 : 0.07} />
      <path d=${draw.curve(line, x, y)} fill="none" stroke=${color} stroke-linejoin="round"
        stroke-width=${index === chosen ? 2.8 : thickness} />`;
  });

// `at` is the input's or the output's value, and `degrees` are an input's degrees there.
export function setPlot(variable, lines, scales, { chosen, at = null, degrees = [] }) {
  const { x, y } = scales;
  const dot = (degree, index) =>
    degree > 0.005
      ? svg`<circle cx=${x(at)} cy=${y(degree)} r="3.5" fill=${draw.colorOf(index)} />`
      : null;
  return [
    frame(scales),
    setCurves(lines, scales, chosen),
    names(variable, lines, scales, chosen),
    at === null ? null : draw.segment(x(at), y(0), x(at), y(1) - 6, draw.INK, 1.2, "4 3"),
    degrees.map(dot),
  ];
}

// A sum of conclusions can pass 1.
export const topOf = ({ line, sticks }) =>
  (line ? line[1] : sticks.map(([, height]) => height)).reduce((a, b) => Math.max(a, b), 1);

export const area = (line, x, y, color) =>
  svg`<path d=${draw.filled(line, x, y)} fill=${color} fill-opacity="0.45" stroke=${color}
    stroke-linejoin="round" />`;

export const stick = ([place, height], x, y) =>
  draw.segment(x(place), y(0), x(place), y(height), draw.ORANGE, 3.5);

// The output fuzzy set, and a line at the crisp output.
export function outputSet(result, x, unitY) {
  const y = unitY.copy().domain([0, topOf(result)]);
  const [floor, ceiling] = y.range();
  return [
    result.line ? area(result.line, x, y, draw.ORANGE) : result.sticks.map((s) => stick(s, x, y)),
    result.value === null
      ? null
      : draw.segment(x(result.value), floor, x(result.value), ceiling, draw.INK, 2.2),
  ];
}

export function outputPlot(result, { x, y }) {
  return [frame({ x, y: y.copy().domain([0, topOf(result)]) }), outputSet(result, x, y)];
}
