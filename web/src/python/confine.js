/** Has the browser keep students' code from other sites, whatever that code finds in its worker. */

let confined = false;

/**
 * A `data:` worker takes on the page's Content Security Policy as it starts, and cannot shed it.
 * The page itself asks no other site for anything, so it loses nothing by the policy.
 */
export function confineToSite() {
  if (confined) return;
  confined = true;
  // In a sandboxed frame, browsers differ on what 'self' is.
  const site = location.protocol.startsWith("http") ? `'self' ${location.origin}` : "";
  const sources = `${site} data: blob:`;
  const content = [
    `connect-src ${sources}`,
    `font-src ${sources}`,
    `img-src ${sources}`,
    `script-src ${sources} 'unsafe-inline' 'unsafe-eval'`,
  ].join("; ");
  const policy = document.createElement("meta");
  document.head.append(Object.assign(policy, { httpEquiv: "Content-Security-Policy", content }));
}
