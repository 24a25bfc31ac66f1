"""The tree diagram, by mouse and by keyboard."""

from playwright.sync_api import expect

NOISY = {
    "data": {"generator": "moons", "n": 400, "noise": 0.5, "seed": 0},
    "model": {"name": "DecisionTreeClassifier"},
    "panel": {"tab": "inside", "view": "tree"},
}


def test_nodes_are_chosen_folded_and_linked_to_the_stage(lab):
    page = lab.page
    lab.set(NOISY)

    def node(route):
        return page.locator(f"[role=treeitem][data-route='{route}']")

    node("n").click()
    expect(node("n")).to_have_attribute("aria-selected", "true")
    expect(page.locator(".view-sentence")).to_contain_text("This node holds")
    for key, route in [("ArrowLeft", "y"), ("ArrowUp", ""), ("ArrowDown", "y")]:
        page.keyboard.press(key)
        expect(node(route)).to_be_focused()
        expect(node(route)).to_have_attribute("aria-selected", "true")
    assert lab.scene()["panel"]["options"] == {"node": "y"}

    page.keyboard.press("Enter")
    expect(node("y")).to_have_attribute("aria-expanded", "false")
    expect(node("yy")).to_have_count(0)
    node("y").locator(".tree-fold").click()
    expect(node("yy")).to_be_visible()

    lab.press("Select")
    lab.stage.click()
    leaf = page.locator("[role=treeitem].leaf.lit")
    expect(leaf).to_be_in_viewport()
    focus = lab.scene()["focus"]
    expect(leaf).to_have_text(lab.predict([[focus["x"], focus["y"]]])[0])
