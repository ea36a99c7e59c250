// What the plots share. Colours are attributes, with their light values, so a saved picture has them.
import { scaleLinear } from "d3-scale";
import { line } from "d3-shape";
import { html, svg } from "lit-html";
import { ref } from "lit-html/directives/ref.js";
import { withMark } from "../runtime/index.js";
import { update } from "./state.js";
import { inTwoLines, rounded, short } from "./text.js";

export const BLUE = "var(--figure-blue, #0072b2)";
export const ORANGE = "var(--figure-orange, #c85200)";
export const INK = "var(--figure-ink, #222222)";
export const GREY = "var(--figure-grey, #6e6e6e)";
export const FAINT = "var(--figure-faint, #dddddd)";
export const PAPER = "var(--figure-paper, #ffffff)";
export const BOLD = 1.08; // how much wider than plain text
export const STRONG = { color: INK, weight: 700 };
export const GREEN = "var(--figure-green, #00855f)";
const PURPLE = "var(--figure-purple, #aa4499)";
const GOLD = "var(--figure-gold, #997000)";

export const colorOf = (index) => [BLUE, ORANGE, GREEN, PURPLE, GOLD][index % 5];

export const scale = (domain, range) => scaleLinear(domain, range).clamp(true);

// A step of a drag leaves most lines as they were, so each keeps its paths, by their scales.
const MOST_PATHS = 100;
const paths = new WeakMap();

export function curve(points, x, y) {
  const [places, degrees] = points;
  const scales = String([x.domain(), x.range(), y.domain(), y.range()]);
  if (!(paths.get(points)?.size < MOST_PATHS)) paths.set(points, new Map());
  const kept = paths.get(points);
  if (!kept.has(scales)) kept.set(scales, line(x, (_, k) => y(degrees[k])).digits(1)(places));
  return kept.get(scales);
}

export const filled = (points, x, y) => `${curve(points, x, y)}V${y(0)}H${x(points[0][0])}Z`;

export const segment = (x1, y1, x2, y2, color, width = 1, dashes = "none") =>
  svg`<path d="M${x1},${y1}L${x2},${y2}" stroke=${color} stroke-width=${width}
    stroke-dasharray=${dashes} pointer-events="none" />`;

export const label = (x, y, words, { anchor = "middle", color = GREY, weight = 400 } = {}) =>
  svg`<text x=${x} y=${y} text-anchor=${anchor} fill=${color} font-weight=${weight}
    pointer-events="none">${words}</text>`;

// A variable's name, in bold, which is wider. If it takes two lines, they lie either side of `y`.
export const nameLabel = (x, y, name, room, anchor) =>
  inTwoLines(name, room / BOLD).map((words, line, { length }) =>
    label(x, y + 13 * line - 6.5 * (length - 1), words, { ...STRONG, anchor }),
  );

export const tickText = (value, digits = 10) =>
  (Math.abs(value) >= 1e6 && short(value, 3) === short(value, digits)
    ? withMark(rounded(value, 3).toExponential())
    : short(value, digits)
  ).replace(/^-/, "−");

// About one round value to each `spacing` pixels, and fewer if they are long.
export function ticksOf(x, spacing = 60) {
  const length = Math.abs(x.range()[1] - x.range()[0]);
  const longest = Math.max(...x.ticks(5).map((value) => tickText(value).length));
  return x.ticks(Math.max(2, length / Math.max(spacing, 14 * longest)));
}

export const bottomAxis = (x, floor) => [
  segment(x.range()[0], floor, x.range()[1], floor, GREY),
  ticksOf(x).map((value) => [
    segment(x(value), floor, x(value), floor + 4, GREY),
    label(x(value), floor + 19, tickText(value)),
  ]),
];

const widths = new Map();
const observer = new ResizeObserver((entries) => {
  for (const { target, contentRect } of entries) {
    if (contentRect.width) widths.set(target.dataset.plot, Math.floor(contentRect.width));
  }
  update();
});
const observe = (ruler) => ruler && observer.observe(ruler);

// Draws at the width that there is, so that text keeps its size on any screen.
export const atFullWidth = (name, draw) =>
  html`<div data-plot=${name} ${ref(observe)}></div>${draw(widths.get(name) ?? 330)}`;
