// Drawing a game on the box that the server drew, with its letters as buttons.

import { find } from "../page.js";
import { inCapitals, obstacle, routes } from "./rules.js";

/** @typedef {{ x: number, y: number }} Point */
/** @typedef {Point & { letter: string, side: number, element: Element, middle: Point }} Spot */

const COLOURS = 6;
const SIDE_NAMES = ["top", "right", "bottom", "left"];

export class Box {
  #segments = 0;
  /** @type {Spot | undefined} */
  #tip;

  /**
   * @param {SVGSVGElement} svg
   * @param {string[]} sides
   */
  constructor(svg, sides) {
    this.svg = svg;
    this.sides = sides;
    this.paths = find(".paths", SVGGElement, svg);
    this.band = shape("polyline", {});
    this.reach = svg.classList.contains("crowded") ? 15 : 42;
    const elements = [...svg.querySelectorAll(".spot")];
    const letters = sides.flatMap((side, n) => [...side].map((letter) => ({ letter, side: n })));
    this.spots = letters.map(({ letter, side }, n) => this.#button(elements[n], letter, side));
    svg.setAttribute("role", "group");
    svg.setAttribute("aria-label", `The box ${inCapitals(sides.join(" "))}`);
  }

  /**
   * @param {string[]} played
   * @param {string} word the one in hand
   */
  draw(played, word) {
    const chain = word ? [...played, word] : played;
    const trails = routes(this.sides, chain).map((route, n) =>
      route.flatMap((side, at) => this.spots.filter((s) => s.side === side && s.letter === chain[n][at])),
    );
    const lines = trails.flatMap((trail, n) =>
      trail.slice(1).map((to, at) => segment(trail[at], to, `${colour(n)}${n < played.length ? " done" : ""}`)),
    );
    if (lines.length === this.#segments + 1) lines.at(-1)?.[0].classList.add("fresh");
    this.#segments = lines.length;
    this.#tip = word ? trails.at(-1)?.at(-1) : undefined;
    this.band.setAttribute("class", `band ${colour(played.length)}`);
    this.paths.replaceChildren(...lines.flat(), this.band);
    for (const spot of this.spots) {
      const first = trails.findIndex((trail) => trail.includes(spot));
      const classes = ["spot", first < 0 ? "" : `used ${colour(first)}`];
      if (spot === trails[0]?.[0]) classes.push("start");
      if (spot === this.#tip) classes.push("tip");
      const place = this.sides.length === 4 ? SIDE_NAMES[spot.side] : `side ${spot.side + 1}`;
      spot.element.setAttribute("class", classes.join(" "));
      spot.element.setAttribute("aria-label", `${inCapitals(spot.letter)}, ${place}${first < 0 ? "" : ", used"}`);
      spot.element.setAttribute("aria-disabled", `${Boolean(obstacle(this.sides, word, spot.letter))}`);
    }
  }

  /**
   * The line from the last letter to a finger that is still down.
   * @param {Point} [to]
   */
  stretch(to) {
    this.band.setAttribute("points", this.#tip && to ? points(this.#tip, to) : "");
  }

  /**
   * @param {Element} element
   * @param {string} letter
   * @param {number} side
   * @returns {Spot}
   */
  #button(element, letter, side) {
    const [dot, label] = element.children;
    const [x, y] = ["cx", "cy"].map((name) => Number(dot.getAttribute(name)));
    const [labelX, labelY] = ["x", "y"].map((name) => Number(label.getAttribute(name)));
    const middle = { x: (x + labelX) / 2, y: (y + labelY) / 2 };
    element.append(shape("circle", { class: "reach", cx: middle.x, cy: middle.y, r: this.reach }));
    element.setAttribute("role", "button");
    element.setAttribute("tabindex", "0");
    element.setAttribute("data-letter", letter);
    return { x, y, letter, side, element, middle };
  }
}

/** @param {number} turn */
export function colour(turn) {
  return `c${turn % COLOURS}`;
}

/**
 * A line and its arrowhead, as in puzzles/drawing.py.
 * @param {Point} from
 * @param {Point} to
 * @param {string} classes
 */
function segment(from, to, classes) {
  const [dx, dy] = [to.x - from.x, to.y - from.y];
  const scale = 11 / Math.hypot(dx, dy);
  const tip = { x: from.x + 0.62 * dx, y: from.y + 0.62 * dy };
  /** @param {number} turn */
  const barb = (turn) => ({ x: tip.x - scale * (dx - turn * dy), y: tip.y - scale * (dy + turn * dx) });
  return [
    shape("polyline", { class: classes, points: points(from, to), pathLength: 1 }),
    shape("path", { class: classes, d: `M${points(barb(0.6), tip, barb(-0.6))}` }),
  ];
}

/** @param {Point[]} all */
function points(...all) {
  return all.map(({ x, y }) => `${x.toFixed(1)},${y.toFixed(1)}`).join(" ");
}

/**
 * @param {string} tag
 * @param {Record<string, string | number>} attributes
 */
function shape(tag, attributes) {
  const element = document.createElementNS("http://www.w3.org/2000/svg", tag);
  for (const [name, value] of Object.entries(attributes)) element.setAttribute(name, `${value}`);
  return element;
}
