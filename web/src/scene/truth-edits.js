/** A distribution that the user draws: Gaussian blobs for each class, or a curve and its noise. */

import { withData } from "./edits.js";
import { MOST_BLOBS } from "./schema.js";

/**
 * @import { Place } from "./edits.js"
 * @import { Scene, SceneData, Task, View } from "./schema.js"
 * @typedef {NonNullable<SceneData["blobs"]>[number]} Blob Its `angle` is that of the first spread, in degrees.
 */

const KNOTS = 61;

/** What a drawn distribution starts as. @param {Task} task @returns {Partial<SceneData>} */
export function firstTruth(task) {
  if (task === "regression") {
    const y = Array.from({ length: KNOTS }, (_, i) =>
      Number((3 + 4 * Math.sin((2.2 * i) / KNOTS)).toFixed(2)),
    );
    return { curve: { x: [0.5, 9.5], y, noise: y.map(() => 0.5) } };
  }
  /** @type {Blob[]} */
  const blobs = [
    { class: 0, centre: [3.5, 4], spreads: [1.3, 0.7], angle: 60 },
    { class: 1, centre: [6.2, 5.8], spreads: [1, 1], angle: 0 },
  ];
  return { blobs, priors: [0.5, 0.5] };
}

/** A blob of a new class brings that class into being. @param {Scene} scene @param {number} ink @param {Place} place @param {View} view */
export function addBlob(scene, ink, { x, y }, view) {
  const { blobs = [], priors = [] } = scene.data;
  if (blobs.length >= MOST_BLOBS)
    throw new Error(`A distribution can have at most ${MOST_BLOBS} blobs.`);
  const spread = Number(
    (Math.min(view.x[1] - view.x[0], view.y[1] - view.y[0]) / 16).toPrecision(2),
  );
  const code = Math.min(ink, priors.length);
  const next = withData(scene, {
    blobs: [...blobs, { class: code, centre: [x, y], spreads: [spread, spread], angle: 0 }],
  });
  return code < priors.length
    ? next
    : withPrior(withData(next, { priors: [...priors, 0] }), code, 1 / (code + 1));
}

/** @param {Scene} scene @param {number} index @param {Partial<Blob>} changes */
export function changeBlob(scene, index, changes) {
  const { blobs = [] } = scene.data;
  return withData(scene, { blobs: blobs.with(index, { ...blobs[index], ...changes }) });
}

/** Pull the end of one axis of a blob, two spreads from its centre, to a place. @param {Blob} blob @param {number} axis @param {Place} place @returns {Partial<Blob>} */
export function stretched({ centre, spreads }, axis, { x, y }) {
  const [dx, dy, other] = [x - centre[0], y - centre[1], spreads[1 - axis]];
  const spread = Number(
    Math.min(Math.max(Math.hypot(dx, dy) / 2, other / 50), other * 50).toPrecision(3),
  );
  const angle = Math.round((Math.atan2(dy, dx) * 180) / Math.PI) - 90 * axis;
  return { spreads: axis ? [other, spread] : [spread, other], angle };
}

/** The place two spreads out, this many degrees round from the first axis. @param {Blob} blob @param {number} degrees */
export function onOutline({ centre, spreads, angle }, degrees) {
  const [turn, round] = [(angle * Math.PI) / 180, (degrees * Math.PI) / 180];
  const [u, v] = [2 * spreads[0] * Math.cos(round), 2 * spreads[1] * Math.sin(round)];
  return {
    x: centre[0] + u * Math.cos(turn) - v * Math.sin(turn),
    y: centre[1] + u * Math.sin(turn) + v * Math.cos(turn),
  };
}

/** A class goes with its last blob, and the classes after it move up. @param {Scene} scene @param {number} index */
export function removeBlob(scene, index) {
  const { blobs = [], priors = [] } = scene.data;
  const [gone, kept] = [blobs[index].class, blobs.toSpliced(index, 1)];
  if (kept.some((blob) => blob.class === gone)) return withData(scene, { blobs: kept });
  if (priors.length <= 2) throw new Error("A distribution needs two classes, each with a blob.");
  const renumbered = kept.map((blob) => ({
    ...blob,
    class: blob.class - Number(blob.class > gone),
  }));
  return withData(scene, { blobs: renumbered, priors: priors.toSpliced(gone, 1), classes: [] });
}

/** The other classes share what is left, in their present proportions. @param {Scene} scene @param {number} code @param {number} prior */
export function withPrior(scene, code, prior) {
  const { priors = [] } = scene.data;
  const others = priors.reduce((sum, share, i) => sum + (i === code ? 0 : share), 0);
  const shares = priors.map((share, i) => (i === code ? prior : ((1 - prior) * share) / others));
  return withData(scene, { priors: shares.map((share) => Number(share.toPrecision(4))) });
}

/**
 * Draw the curve, or the edge of its band two spreads out, through a stroke.
 * @param {Scene} scene @param {"curve" | "noise"} what @param {Place} from @param {Place} to
 */
export function sketch(scene, what, from, to) {
  const { curve } = scene.data;
  if (!curve) return scene;
  const step = (curve.x[1] - curve.x[0]) / (curve.y.length - 1);
  const [left, right] = from.x <= to.x ? [from, to] : [to, from];
  const values = (what === "curve" ? curve.y : curve.noise).map((old, knot) => {
    const x = curve.x[0] + knot * step;
    if (x < left.x - step || x > right.x + step) return old;
    const along =
      right.x > left.x ? Math.max(0, Math.min((x - left.x) / (right.x - left.x), 1)) : 0;
    const y = left.y + along * (right.y - left.y);
    return Number((what === "curve" ? y : Math.abs(y - curve.y[knot]) / 2).toPrecision(5));
  });
  return withData(scene, { curve: { ...curve, [what === "curve" ? "y" : "noise"]: values } });
}
