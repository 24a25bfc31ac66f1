/** `<pyml-lab>`, built as dist/pyml-lab.js: a frame with the page's verbs and events. */

import { pack } from "../scene/packing.js";

/** @typedef {{ message: object, resolve: (value: any) => void, reject: (error: Error) => void }} Call */

const SCRIPT = /** @type {HTMLScriptElement | null} */ (document.currentScript);
const SITE = new URL("index.html", SCRIPT?.src || location.href);
const FIRST_HEIGHT = 480; // until the frame tells its own

class PymlLab extends HTMLElement {
  static observedAttributes = ["src", "scene", "sandbox", "height", "projector"];

  #shadow = this.attachShadow({ mode: "open" });
  /** @type {HTMLIFrameElement | null} */
  #frame = null;
  /** @type {string | null} Where calls go, once the frame listens. */
  #origin = null;
  /** @type {Map<number, Call>} */
  #waiting = new Map();
  #calls = 0;
  #height = FIRST_HEIGHT;

  get ready() {
    return this.#call("ready");
  }

  /** @param {unknown} scene */
  setScene(scene) {
    return this.#call("setScene", scene);
  }

  getScene() {
    return this.#ask("getScene");
  }

  getResults() {
    return this.#ask("getResults");
  }

  /** @param {unknown} rows */
  predict(rows) {
    return this.#ask("predict", rows);
  }

  /** Start again from the attributes. */
  async reload() {
    const frame = document.createElement("iframe");
    Object.assign(frame, {
      title: this.title || "pyml",
      loading: "lazy",
      allow: "clipboard-write",
    });
    Object.assign(frame.style, { display: "block", width: "100%", border: "0" });
    const sandbox = this.getAttribute("sandbox");
    if (sandbox !== null) frame.setAttribute("sandbox", sandbox);
    [this.#frame, this.#origin] = [frame, null];
    this.#resize();

    const url = new URL(this.getAttribute("src") ?? SITE, document.baseURI);
    if (this.hasAttribute("projector")) url.searchParams.set("projector", "");
    const scene = this.getAttribute("scene");
    if (scene !== null) url.hash += `${url.hash ? "&" : ""}scene=${await pack(scene)}`;
    frame.src = url.href;
    if (frame === this.#frame) this.#shadow.replaceChildren(frame);
  }

  connectedCallback() {
    this.style.display ||= "block";
    addEventListener("message", this.#receive);
    this.reload();
  }

  disconnectedCallback() {
    removeEventListener("message", this.#receive);
    [this.#frame, this.#origin] = [null, null];
    this.#shadow.replaceChildren();
    for (const { reject } of this.#waiting.values())
      reject(new Error("The <pyml-lab> was removed from the page."));
    this.#waiting.clear();
  }

  /** @param {string} name */
  attributeChangedCallback(name) {
    if (name === "height") this.#resize();
    else if (this.#frame) this.reload();
  }

  #resize() {
    this.#frame?.setAttribute("height", this.getAttribute("height") ?? String(this.#height));
  }

  /** A question is answered even out of view. @param {string} verb @param {unknown} [argument] */
  #ask(verb, argument) {
    if (this.#frame) this.#frame.loading = "eager";
    return this.#call(verb, argument);
  }

  /** @param {string} verb @param {unknown} [argument] @returns {Promise<any>} */
  #call(verb, argument) {
    return new Promise((resolve, reject) => {
      const message = { pyml: 1, id: ++this.#calls, verb, argument: structuredClone(argument) };
      this.#waiting.set(message.id, { message, resolve, reject });
      this.#post(message);
    });
  }

  /** @param {object} message */
  #post(message) {
    if (this.#origin) this.#frame?.contentWindow?.postMessage(message, this.#origin);
  }

  /** @param {MessageEvent} event */
  #receive = ({ source, origin, data }) => {
    if (!source || source !== this.#frame?.contentWindow) return;
    if (typeof data === "string") {
      this.#height = JSON.parse(data).height;
      this.#resize();
    } else if (data.event === "loaded") {
      this.#origin = origin === "null" ? "*" : origin;
      this.#post({ pyml: 1, id: 0, verb: "listen" });
      for (const { message } of this.#waiting.values()) this.#post(message);
    } else if (data.event) {
      this.dispatchEvent(new CustomEvent(data.event, { detail: data.detail, bubbles: true }));
    } else {
      const call = this.#waiting.get(data.id);
      this.#waiting.delete(data.id);
      if (data.error) call?.reject(new Error(data.error));
      else call?.resolve(data.value);
    }
  };
}

if (!customElements.get("pyml-lab")) customElements.define("pyml-lab", PymlLab);
