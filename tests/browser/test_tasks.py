"""What waits in the other task."""

import pytest

WINE = {"data": {"table": "builtin:wine", "removed": [3]}}


@pytest.mark.slow
def test_a_table_does_not_replace_what_was_left_in_the_other_task(lab):
    def after(button):
        lab.press(button)
        lab.results()
        return lab.scene()

    moons = lab.scene()
    after("Regress")
    lab.set({"data": {"table": "builtin:diabetes"}})
    assert after("Classify")["data"]["table"] == "builtin:diabetes"  # It is new, so it goes along.
    lab.set(moons)
    assert after("Regress")["data"]["table"] == "builtin:diabetes"
    assert after("Classify") == moons

    lab.set(WINE)
    edited = lab.scene()
    after("Regress")
    lab.set({"data": {"table": "builtin:house_prices"}})
    assert after("Classify") == edited
