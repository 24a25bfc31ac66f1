"""The player, thumbnails, formulas and the stage's overlay, as a lecturer works them."""

from playwright.sync_api import expect

MOONS = {"generator": "moons", "n": 80, "noise": 0.25, "seed": 0}


def show(lab, model, view, tab="inside", **params):
    chosen = {"name": model, "params": params}
    lab.set({"data": MOONS, "model": chosen, "panel": {"tab": tab, "view": view}})
    lab.page.wait_for_selector(".view-main[aria-busy=false] .view-panel")


def test_the_player_and_thumbnails_change_what_the_stage_shows_and_says(lab):
    page = lab.page
    show(lab, "RandomForestClassifier", "member", n_estimators=5)
    player = page.get_by_role("group", name="Steps")
    expect(lab.status).to_contain_text("Showing member 1 alone")
    first = lab.pixels()
    lab.press("Step forward")
    expect(lab.status).to_contain_text("Showing member 2 alone")
    assert (lab.pixels() != first).any(axis=2).mean() > 0.01
    lab.press("Play")
    expect(player).to_contain_text("5 of 5", timeout=15_000)
    expect(player.get_by_role("button", name="Play")).to_be_visible()
    player.get_by_role("slider").fill("2")
    expect(lab.status).to_contain_text("Showing member 3 alone")

    show(lab, "StackingClassifier", "base-models")
    tiles = page.locator("button.thumbnail")
    expect(tiles).to_have_count(4)
    pictures = tiles.locator("canvas").evaluate_all("all => all.map(each => each.toDataURL())")
    assert len(set(pictures)) == 4
    expect(lab.status).not_to_contain_text("Showing")
    tiles.nth(1).click()
    expect(tiles.nth(1)).to_have_attribute("aria-pressed", "true")
    expect(lab.status).to_contain_text("Showing one member, linear model")


def test_explain_follows_a_click_and_neighbours_follow_the_pointer(lab):
    page = lab.page
    show(lab, "LogisticRegression", "explain", "explain")
    lab.press("Select")
    for place in [(3, 9), (7, 1)]:
        lab.click(*place)
        focus = lab.scene()["focus"]
        (answer,) = lab.predict([[focus["x"], focus["y"]]])
        assert answer == ("A" if place[1] > 5 else "B")
        expect(page.locator(".view-sentence:not(.stale)")).to_contain_text(f"predicts “{answer}”")
    expect(page.locator(".view-panel math").first).to_be_visible()
    expect(page.locator(".view-panel .temml-error")).to_have_count(0)

    show(lab, "KNeighborsClassifier", "neighbours")
    for place, answer in [((3, 9), "A"), ((7, 1), "B")]:
        page.mouse.move(*lab.at(*place))
        expect(page.locator(".view-sentence:not(.stale)")).to_contain_text(f"choose {answer}")
    assert "focus" not in lab.scene()


def test_the_stage_follows_the_systems_theme_while_the_page_is_busy(lab):
    page = lab.page
    page.evaluate("""() => {
        const header = document.querySelector("page-header");
        const channel = new MessageChannel();
        channel.port1.onmessage = () => {
            header.requestUpdate();
            channel.port2.postMessage(null);
        };
        channel.port2.postMessage(null);
    }""")
    for scheme in ["dark", "light", "dark"]:
        page.emulate_media(color_scheme=scheme)
        page.evaluate("new Promise(done => requestAnimationFrame(() => setTimeout(done)))")
        assert (lab.pixels().mean() < 128) == (scheme == "dark")


def test_a_loss_that_barely_falls_still_has_a_bowl_and_a_readable_axis(lab):
    sine = {"generator": "sine", "n": 60, "noise": 0.25, "seed": 0}
    panel = {"tab": "inside", "view": "loss-surface"}
    lab.set(
        {"task": "regression", "data": sine, "model": {"name": "LinearRegression"}, "panel": panel}
    )
    for title in ["From the side", "The loss on the way"]:
        chart = lab.page.locator(".view-panel", has_text=title)
        ticks = chart.locator("[aria-label='y-axis tick label'] text")
        expect(ticks.nth(1)).to_be_visible(timeout=30_000)
        assert all(0.59 < float(text) < 0.6 for text in ticks.all_text_contents())
