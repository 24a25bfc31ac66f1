/** The names that a condition can use. `pyml.lab.lessons.quantities` works out their values. */

/**
 * @typedef {object} Quantity
 * @property {string} [label] Those with one are shown to the student while a task is open.
 * @property {boolean} [share] Whether it is a percentage in classification.
 * @property {boolean} [slow] Whether it takes more than the fit.
 * @property {boolean} [family] Whether more of the name must follow, after a dot.
 */

/** @type {Record<string, Quantity>} */
export const QUANTITIES = {
  train: { label: "Training score", share: true },
  test: { label: "Test score", share: true },
  cv: { label: "Cross-validated score", share: true, slow: true },
  baseline: { label: "Baseline", share: true },
  best: { label: "Best possible", share: true },
  expected: { label: "Expected score", share: true, slow: true },
  train_loss: { label: "Training error", share: true },
  test_loss: { label: "Test error", share: true },
  risk: { label: "Expected error", share: true, slow: true },
  bayes_risk: { label: "Bayes risk", share: true },
  train_points: { label: "Training points" },
  test_points: { label: "Test points" },
  added_points: { label: "Points added" },
  removed_points: { label: "Points erased" },
  classes: { label: "Classes" },
  features: { label: "Features" },
  leaves: { label: "Leaves" },
  depth: { label: "Depth" },
  support_vectors: { label: "Support vectors" },
  nonzero: { label: "Weights that are not 0" },
  prediction: { label: "Prediction" },
  probability: { label: "Its probability", share: true },
  task: {},
  model: {},
  view: {},
  sentence: { slow: true },
  cell: { family: true, slow: true },
  settings: { family: true },
  option: { family: true },
  data: { family: true },
  focus: { family: true },
  fitted: { family: true },
};

/** @param {string} name */
export const quantityOf = (name) => QUANTITIES[name.split(".")[0]];
