"""The page in Firefox."""

from marionette_driver import By, Wait

PATIENCE_SECONDS = 120
UNCAUGHT = """
const errors = Services.console.getMessageArray().filter(
  (each) => each instanceof Ci.nsIScriptError && !(each.flags & (each.warningFlag | each.infoFlag))
    && /^(http|file|blob|data):/.test(each.sourceName));
Services.console.reset();
return errors.map(String);
"""


class Window:
    def __init__(self, driver):
        self.driver = driver
        driver.timeout.implicit = driver.timeout.script = PATIENCE_SECONDS
        driver.set_window_rect(width=1366, height=853)

    def evaluate(self, expression):
        """In the page's own scope, and awaited."""
        return self.driver.execute_script(f"return {expression}", sandbox=None)

    def until(self, expression):
        Wait(self.driver, PATIENCE_SECONDS).until(lambda _: self.evaluate(expression))

    def find(self, selector):
        return self.driver.find_element(By.CSS_SELECTOR, selector)

    def results(self):
        return self.evaluate("pyml.getResults()")

    def drag(self, start, end):
        """Between two places on the stage, in pixels from its centre."""
        stage = self.find("#stage")
        mouse = self.driver.actions.sequence("pointer", "mouse", {"pointerType": "mouse"})
        mouse.pointer_move(*start, origin=stage).pointer_down()
        mouse.pointer_move(*end, origin=stage).pointer_up().perform()

    def take_errors(self):
        with self.driver.using_context("chrome"):
            return self.driver.execute_script(UNCAUGHT)
