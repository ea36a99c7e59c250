// The output over the inputs: as a curve, as a map, or in relief. Each plot gives its SVG `content`,
// and a `paint` for the canvas beneath it, since thousands of cells are too slow as SVG.
import { rgb } from "d3-color";
import { scaleSequential } from "d3-scale";
import { interpolateViridis } from "d3-scale-chromatic";
import { line } from "d3-shape";
import { svg } from "lit-html";
import { CORNERS, camera } from "./camera.js";
import * as draw from "./drawing.js";
import { fitted, widthOf } from "./text.js";

export const HOLE = "#e5484d";
const endsOf = ({ places }) => [places[0], places.at(-1)];
export const colorScale = ({ range }) => scaleSequential(range, interpolateViridis);

// A faint mesh shows the slope where the colour changes little.
const darker = (color) => rgb(color).darker(0.4).formatHex();

const marker = (x, y) =>
  svg`<circle cx=${x} cy=${y} r="5.5" fill="#ffffff" stroke="#111111" stroke-width="2.5" />`;

function flatFrame(across, up, width, height) {
  const x = draw.scale(across.ends, [44, width - 14]);
  const y = draw.scale(up.ends, [height - 42, 26]);
  const axes = [
    draw.bottomAxis(x, height - 42),
    y
      .ticks(5)
      .map((value) => draw.label(38, y(value) + 4, draw.tickText(value), { anchor: "end" })),
    draw.label(x.range()[1], height - 5, fitted(across.name, width), {
      ...draw.STRONG,
      anchor: "end",
    }),
    draw.label(0, 13, fitted(up.name, width), { ...draw.STRONG, anchor: "start" }),
  ];
  return { x, y, axes };
}

const axisOf = (axis) => ({ name: axis.name, ends: endsOf(axis) });

// `at` has the inputs on the surface's axes, and `value` is the output there.
export function curvePlot(surface, { at, value, width, height }) {
  const [axis] = surface.axes;
  const up = { name: surface.name, ends: surface.range };
  const { x, y, axes } = flatFrame(axisOf(axis), up, width, height);
  const path = line((_, index) => x(axis.places[index]), y).defined((z) => z !== null);
  const step = Math.max(2, x(axis.places[1]) - x(axis.places[0]));

  function paint(context) {
    context.fillStyle = HOLE;
    for (const [index, z] of surface.values.entries()) {
      const left = x(axis.places[index]) - step / 2;
      if (z === null) context.fillRect(left, y.range()[0] - 12, step + 0.5, 12);
    }
  }

  const content = [
    y.ticks(5).map((z) => draw.segment(x.range()[0], y(z), x.range()[1], y(z), draw.FAINT)),
    axes,
    svg`<path d=${path(surface.values) ?? ""} fill="none" stroke=${draw.BLUE} stroke-width="2.5" />`,
    value === null ? null : marker(x(at[0]), y(value)),
  ];
  return { content, paint, inputsAt: (place) => [x.invert(place.x)] };
}

export function mapPlot(surface, { at, width, height }) {
  const [across, along] = surface.axes;
  const { x, y, axes } = flatFrame(axisOf(across), axisOf(along), width, height);
  const edges = ({ places }, scale) =>
    [places[0], ...places].map((place, k) => scale((place + (places[k] ?? place)) / 2));

  function paint(context) {
    const [xs, ys, color] = [edges(across, x), edges(along, y), colorScale(surface)];
    for (const [index, z] of surface.values.entries()) {
      const [i, j] = [index % across.places.length, Math.floor(index / across.places.length)];
      context.fillStyle = z === null ? HOLE : color(z);
      context.fillRect(xs[i], ys[j + 1] - 0.5, xs[i + 1] - xs[i] + 0.5, ys[j] - ys[j + 1] + 0.5);
    }
  }

  const content = [axes, marker(x(at[0]), y(at[1]))];
  return { content, paint, inputsAt: (place) => [x.invert(place.x), y.invert(place.y)] };
}

function polygon(context, points, fill, stroke) {
  context.beginPath();
  for (const [x, y] of points) context.lineTo(x, y);
  context.closePath();
  context.fillStyle = fill;
  context.strokeStyle = stroke;
  context.fill();
  context.stroke();
}

// Far cells are painted first. A cell with a corner where no rule fires is marked on the floor.
function paintRelief(context, surface, { project, depth }, h) {
  const { values } = surface;
  const count = surface.axes[0].places.length;
  const color = colorScale(surface);
  const share = (index) => index / (count - 1) - 0.5;
  const places = values.map((_, k) => [share(k % count), share(Math.floor(k / count))]);
  const points = places.map(([u, v], k) => project(u, v, h(values[k] ?? 0)));
  const floor = CORNERS.map(([u, v]) => project(u, v, 0));
  polygon(context, floor, "#8881", "#888");
  const cells = Array.from({ length: (count - 1) ** 2 }, (_, index) => {
    const k = index + Math.floor(index / (count - 1));
    const corners = [k, k + 1, k + count + 1, k + count];
    const isHole = corners.some((corner) => values[corner] === null);
    return { corners, isHole, far: depth(...places[k]) };
  });
  cells.sort((a, b) => b.isHole - a.isHole || b.far - a.far);
  for (const { corners, isHole } of cells) {
    const fill = isHole ? HOLE : color(corners.reduce((sum, k) => sum + values[k], 0) / 4);
    const outline = corners.map((k) => (isHole ? project(...places[k], 0) : points[k]));
    polygon(context, outline, fill, isHole ? HOLE : darker(fill));
  }
}

// A name that is too long to stand beside its axis goes in the corner below it.
function floorAxis(axis, scale, along, { width, height }) {
  const [middle] = along(0, 1);
  const isRight = middle > width / 2 + 8;
  const [x, y] = along(0, 1.42);
  const fits = draw.BOLD * widthOf(axis.name) < (isRight ? width - x : x) - 6;
  const [place, anchor] = fits
    ? [[x, y + 18], isRight ? "start" : "end"]
    : [[isRight ? width : 0, height - 10], isRight ? "end" : "start"];
  return [
    scale.ticks(3).map((value) => {
      const [x, y] = along(0.92 * scale(value), 1.17);
      return draw.label(x, y + 7, draw.tickText(value));
    }),
    draw.nameLabel(...place, axis.name, 0.4 * width, anchor),
  ];
}

export function reliefPlot(surface, { at, value, width, height, turn }) {
  const view = camera(turn, width, height);
  const { project, front } = view;
  const size = { width, height };
  const [u, v] = surface.axes.map((axis) => draw.scale(endsOf(axis), [-0.5, 0.5]));
  const h = draw.scale(surface.range, [0, 1]);
  const [leftmost] = CORNERS.toSorted((a, b) => project(...a, 0)[0] - project(...b, 0)[0]);
  const pole = (height) => project(...leftmost, height);
  const here = (height) => project(u(at[0]), v(at[1]), height);
  const content = [
    floorAxis(surface.axes[0], u, (place, out) => project(place, front[1] * out, 0), size),
    floorAxis(surface.axes[1], v, (place, out) => project(front[0] * out, place, 0), size),
    draw.segment(...pole(0), ...pole(1), draw.GREY),
    h.ticks(4).map((z) => {
      const [x, y] = pole(h(z));
      return h(z) > 0.05 ? draw.label(x - 5, y + 4, draw.tickText(z), { anchor: "end" }) : null;
    }),
    draw.nameLabel(0, pole(1)[1] - 18, surface.name, 0.4 * width, "start"),
    marker(...here(value === null ? 0 : h(value))),
  ];
  return { content, paint: (context) => paintRelief(context, surface, view, h) };
}
