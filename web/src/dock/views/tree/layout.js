/** Which nodes of a tree are unfolded, and where each one goes. */

import { max, min } from "d3-array";
import { hierarchy, tree as tidy } from "d3-hierarchy";

/**
 * @import { HierarchyPointNode } from "d3-hierarchy"
 * @import { Label } from "../../../scene/schema.js"
 *
 * @typedef {object} Node See `pyml/lab/views/trees/diagram.py`.
 * @property {string} route The answers on the way to it, such as "yn".
 * @property {string} label
 * @property {string} detail
 * @property {number} weight Its share of the rows.
 * @property {number[]} shares
 * @property {number} leaves
 * @property {boolean} cutShort Whether it has children that were not sent.
 * @typedef {{ title: string, nodes: Node[], classes: Label[], chosen: string | null, lit: string | null, clears: string[] }} Tree
 * @typedef {Node & { width: number }} Sized
 * @typedef {HierarchyPointNode<Sized>} Placed
 */

export const NODE_HEIGHT = 22;
const FONT = "12px system-ui, sans-serif";
const WIDEST = 200;
const GAP = 6;
const MARGIN = 4;
const UNDER_LAST = 16; // for the count of a folded node
const [CLOSEST_LEVELS, FARTHEST_LEVELS] = [35, 60];
const MOST_TRIES = 60;

const ruler = document.createElement("canvas").getContext("2d");

/** @param {Node} node */
function widthOf({ label, leaves, shares }) {
  if (!ruler) return WIDEST;
  ruler.font = FONT;
  const mark = leaves === 1 && shares.length ? 14 : 0;
  return Math.min(Math.ceil(ruler.measureText(label).width) + 12 + mark, WIDEST);
}

/** @param {Map<string, Sized>} nodes @param {Set<string>} open */
function place(nodes, open) {
  /** @param {Sized} node */
  const children = ({ route }) =>
    open.has(route) ? [..."yn"].flatMap((answer) => nodes.get(route + answer) ?? []) : [];
  const layout = /** @type {import("d3-hierarchy").TreeLayout<Sized>} */ (tidy())
    .nodeSize([1, 1])
    .separation((a, b) => (a.data.width + b.data.width) / 2 + GAP);
  const root = layout(hierarchy(/** @type {Sized} */ (nodes.get("")), children));
  const left = min(root, (node) => node.x - node.data.width / 2) ?? 0;
  const right = max(root, (node) => node.x + node.data.width / 2) ?? 0;
  return { root, left, width: right - left + 2 * MARGIN };
}

/**
 * The paths to the chosen and the lit node are unfolded, and then the largest nodes while they fit.
 * @param {Tree} tree
 * @param {Map<string, boolean>} byHand Whether the user unfolded or folded a node.
 * @param {{ width: number, height: number }} room
 */
export function layOut(tree, byHand, room) {
  const nodes = new Map(tree.nodes.map((node) => [node.route, { ...node, width: widthOf(node) }]));
  const parents = tree.nodes.filter((node) => node.leaves > 1 && !node.cutShort);
  /** @param {string} route */
  const leadsOn = (route) =>
    route === "" || [tree.chosen, tree.lit].some((end) => end !== route && end?.startsWith(route));
  const open = new Set(parents.map((node) => node.route).filter(leadsOn));
  const spare = room.height - NODE_HEIGHT - UNDER_LAST - MARGIN;
  const widest = Math.max(room.width, place(nodes, open).width);
  let tries = 0;
  for (const { route } of parents.sort((a, b) => b.weight - a.weight)) {
    const fits = open.has(route.slice(0, -1)) && (route.length + 1) * CLOSEST_LEVELS <= spare;
    if (open.has(route) || !fits || tries++ > MOST_TRIES) continue;
    if (place(nodes, open.add(route)).width > widest) open.delete(route);
  }
  for (const [route, unfolded] of byHand) unfolded ? open.add(route) : open.delete(route);

  const { root, left, width } = place(nodes, open);
  const level = Math.min(Math.max(spare / (root.height || 1), CLOSEST_LEVELS), FARTHEST_LEVELS);
  /** @type {Placed[]} In reading order. */
  const placed = [];
  root.eachBefore((node) => {
    node.x += MARGIN - left;
    node.y = MARGIN + node.depth * level;
    placed.push(node);
  });
  return { placed, width, height: MARGIN + root.height * level + NODE_HEIGHT + UNDER_LAST };
}
