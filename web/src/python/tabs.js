import packages from "../../generated/tab-packages.json" with { type: "json" };

/** Whether a request needs the tabs' code, which is not among the first downloads. @param {string} name */
export const isForTabs = (name) => packages.includes(name.split(".")[0]);
