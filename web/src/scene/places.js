/**
 * A file's columns by place, as a link gives them. A name is one of the file's cells, and in a file
 * with no header it may be a private value, so no name enters a link.
 *
 * In the tab, `data.columns` lists the file's names. In a link it is their count, and the columns
 * are called "Column 1", "Column 2" and so on.
 */

/** @import { Scene } from "./schema.js" */

/** @param {number} place From 0. */
const numbered = (place) => `Column ${place + 1}`;

/** Every mention of a column, but for edits. @param {Scene} scene */
export const mentions = ({ data: { features = [], target = "", kinds = [] }, axes }) => [
  ...new Set([
    ...features,
    target,
    ...kinds.map(([name]) => name),
    ...(Array.isArray(axes) ? axes : []),
  ]),
];

/** @param {Scene} scene @param {Map<string, string>} names @param {string[] | number} columns @returns {Scene} */
function renamed(scene, names, columns) {
  const rename = (name = "") => names.get(name) ?? "";
  const { data, axes } = scene;
  return {
    ...scene,
    ...(Array.isArray(axes) && { axes: axes.map(rename) }),
    data: {
      ...data,
      columns,
      target: rename(data.target),
      features: data.features?.map(rename),
      ...(data.kinds && { kinds: data.kinds.map(([name, kind]) => [rename(name), kind]) }),
    },
  };
}

/** Where the places are not known, the count is 0, which no file matches. @param {Scene} scene */
export function byPlace(scene) {
  const { columns } = scene.data;
  const used = mentions(scene);
  if (typeof columns === "number" && used.every((name) => /^Column \d+$/.test(name))) return scene;
  const known = new Set(Array.isArray(columns) ? columns : []);
  const placed = used.every((name) => known.has(name));
  const names = new Map([...(placed ? known : used)].map((name, place) => [name, numbered(place)]));
  return renamed(scene, names, placed ? known.size : 0);
}

/** The scene on a file with these columns, or null if they are not the ones it needs. @param {Scene} scene @param {string[]} columns */
export function byName(scene, columns) {
  const count = scene.data.columns;
  const isLink = typeof count === "number";
  if (isLink && count !== columns.length) return null;
  const names = new Map(columns.map((name, place) => [isLink ? numbered(place) : name, name]));
  return mentions(scene).every((name) => names.has(name)) ? renamed(scene, names, columns) : null;
}
