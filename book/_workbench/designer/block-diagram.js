// The block diagram that questions 3 and 4 ask for, laid out as in their chapters.
import { html, nothing, svg } from "lit-html";
import * as draw from "./drawing.js";
import { say } from "./text.js";

const [WIDTH, LEFT, RIGHT, MIDDLE, BASE] = [340, 110, 310, 210, 64];
const [TOP, BLOCK, PITCH] = [48, 26, 54];
const BLOCKS = {
  mamdani: ["fuzzification", "rules", "aggregation", "defuzzification"],
  sugeno: ["fuzzification", "strengths", "conclusions", "aggregation", "defuzzification"],
};

const topOf = (block) => TOP + block * PITCH;
const middleOf = (block) => topOf(block) + BLOCK / 2;
const words = (x, y, text, anchor) => draw.label(x, y + 4, text, { color: draw.INK, anchor });
const upright = (x, y, text) =>
  svg`<g transform="translate(${x},${y}) rotate(-90)">${words(0, 0, text)}</g>`;

const box = (left, top, right, bottom, color) =>
  svg`<rect x=${left} y=${top} width=${right - left} height=${bottom - top} rx="4" fill="none"
    stroke=${color} stroke-width="1.4" />`;

const arrow = (x1, y1, x2, y2, color = draw.INK, dashes = "none") => [
  draw.segment(x1, y1, x2, y2, color, 1.2, dashes),
  svg`<path d="M0,0l-7,-3.5v7z" fill=${color}
    transform="translate(${x2},${y2}) rotate(${(Math.atan2(y2 - y1, x2 - x1) * 180) / Math.PI})" />`,
];

const information = (x1, x2, y) => arrow(x1, y, x2, y, draw.GREEN, "4 3");

// Rule evaluation and aggregation together are the inference.
const inference = () => [
  box(LEFT - 22, topOf(1) - 5, RIGHT + 6, topOf(2) + BLOCK + 5, draw.BLUE),
  upright(LEFT - 11, middleOf(1.5), say("diagram.inference")),
  [0, 3].map((block) => information(BASE, LEFT, middleOf(block))),
  information(BASE, LEFT - 22, middleOf(1.5)),
];

// The crisp inputs also go straight to the output functions.
const directPath = () => [
  svg`<path d="M${MIDDLE},${TOP - 18}H${RIGHT + 22}V${middleOf(2)}" fill="none"
    stroke=${draw.INK} stroke-width="1.2" />`,
  arrow(RIGHT + 22, middleOf(2), RIGHT, middleOf(2)),
  BLOCKS.sugeno.map((_, block) => information(BASE, LEFT, middleOf(block))),
];

// `signals` are the symbols of what enters each block, and of what leaves the last.
export function blockDiagram(kind, signals) {
  const blocks = BLOCKS[kind];
  const end = topOf(blocks.length);
  const bottom = end - PITCH + BLOCK;
  const block = (name, index) => [
    box(LEFT, topOf(index), RIGHT, topOf(index) + BLOCK, draw.BLUE),
    words(MIDDLE, middleOf(index), say(`diagram.${name}`)),
    index ? words(MIDDLE + 10, topOf(index) - 15, signals[index], "start") : nothing,
    arrow(MIDDLE, topOf(index) + BLOCK, MIDDLE, topOf(index + 1)),
  ];
  return html`<svg class="drawing" viewBox="0 0 ${WIDTH} ${end + 62}" role="img"
      aria-label=${blocks.map((name) => say(`diagram.${name}`)).join(" → ")}>
    ${words(MIDDLE, 9, signals[0])}${arrow(MIDDLE, 20, MIDDLE, TOP)}
    ${blocks.map(block)}${words(MIDDLE, end + 10, signals.at(-1))}
    ${box(12, TOP, BASE, bottom, draw.GREEN)}
    ${upright(30, (TOP + bottom) / 2, say("diagram.base"))}
    ${upright(46, (TOP + bottom) / 2, say("diagram.contents"))}
    ${kind === "sugeno" ? directPath() : inference()}
    ${arrow(12, end + 34, 44, end + 34)}${words(52, end + 34, say("diagram.computation"), "start")}
    ${information(12, 44, end + 52)}${words(52, end + 52, say("diagram.information"), "start")}
  </svg>`;
}
