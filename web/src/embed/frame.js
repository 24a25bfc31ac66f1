/** The page inside another page's frame: its layout, its height, and when Python starts. */

import { engine } from "../state.js";
import { FullSize } from "./full-size.js";
import { answerHost } from "./host.js";
import "./frame.css";

/** Call it once the page is rendered. @param {import("./host.js").Api} api */
export function settleInFrame(api) {
  document.documentElement.classList.add("framed");
  let started = false;
  function start() {
    if (!started) engine.start();
    started = true;
    sight.disconnect();
  }
  const sight = new IntersectionObserver((entries) => {
    if (entries.some((entry) => entry.isIntersecting)) start();
  });
  answerHost(api, start);
  document.querySelector(".centre")?.append(new FullSize());
  sight.observe(document.body);
  reportHeight();
}

/** frame.css makes the ruler as tall as the frame should be, whatever its height is now. */
function reportHeight() {
  const ruler = Object.assign(document.createElement("div"), { className: "ruler" });
  let reported = 0;
  new ResizeObserver(([{ contentRect }]) => {
    const height = Math.ceil(contentRect.height);
    if (height === reported || !height) return;
    reported = height;
    // Canvas takes an object or its JSON, but other platforms only the JSON.
    parent.postMessage(JSON.stringify({ subject: "lti.frameResize", height }), "*");
  }).observe(document.body.appendChild(ruler));
}
