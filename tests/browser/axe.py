"""What axe-core finds against WCAG 2.2, levels A and AA."""

from web.build.paths import WEB

_SOURCE = WEB / "node_modules" / "axe-core" / "axe.min.js"
_RUN = """async (within) => {
  const { violations } = await axe.run(within ?? document, {
    runOnly: ["wcag2a", "wcag2aa", "wcag21a", "wcag21aa", "wcag22aa"],
    resultTypes: ["violations"],
    iframes: false,
  });
  return violations.flatMap(({ id, nodes }) =>
    nodes.map(({ target, failureSummary }) => `${id} at ${target}: ${failureSummary}`));
}"""


def violations(page, within=None):
    """One string for each fault in a page or a frame, or in the part that a CSS selector names."""
    if not page.evaluate("'axe' in window"):
        page.evaluate(f"() => {{ {_SOURCE.read_text('utf-8')} }}")
    return [" ".join(fault.split()) for fault in page.evaluate(_RUN, within)]
