"""Whatever the user does, in any order, the last state of each piece of their work can be had."""

import random

import pytest

from tests.browser.playground import Playground
from tests.browser.sharing import (
    allow_filling_storage,
    follow,
    go_back,
    kept_points,
    pack,
    reload,
    version_1,
)

LINK = pack(version_1() | {"view": version_1()["view"] | {"tab": "report"}})


class User:
    """Knows only what was on the screen: an edit outdates the state that it was made on."""

    def __init__(self, playground, seed):
        self.rng = random.Random(seed)
        self.set_full = allow_filling_storage(playground)
        self.full = False
        self.tabs = []
        self.last_states = []
        self.take_up(playground)

    def take_up(self, tab):
        tab.page.on("dialog", lambda dialog: dialog.accept())
        self.tabs.append(tab)
        self.tab = tab

    def edit(self):
        before = self.tab.doc["points"]
        row = [self.rng.random() for _ in before["X"][0]]
        self.tab.js("actions.addPoints(arg)", {"X": [row], "y": before["y"][:1], "test": [False]})
        self.last_states = [points for points in self.last_states if points != before]
        self.last_states.append(self.tab.doc["points"])

    def example(self):
        self.tab.load_dataset(self.rng.choice(["xor", "sine"]), size=20)

    def bring_in(self):
        self.tab.load_points([[self.rng.random(), at] for at in range(4)], [-1, 1, -1, 1])
        self.last_states.append(self.tab.doc["points"])

    def lesson(self):
        follow(self.tab, self.rng.choice(["#lesson=street", "#lesson=regression/tube"]))

    def link(self):
        follow(self.tab, self.rng.choice(["", "?from=mail"]) + LINK)

    def back(self):
        if self.tab.js("navigation.canGoBack"):
            go_back(self.tab)

    def reload(self):
        reload(self.tab)

    def other_tab(self):
        if len(self.tabs) == 2:
            self.tab = self.tabs[self.tab is self.tabs[0]]
            return
        self.take_up(Playground(self.tab.page.context.new_page(), self.tab.url))
        follow(self.tab, "")

    def bring_back(self):
        self.tab.js(
            """Promise.all(["work/shelf.js", "share/opening.js"].map(load)).then(
                 async ([{ allEntries }, { bringBack }]) => {
                   const entries = await allEntries();
                   if (entries.length) await bringBack(entries[arg % entries.length]);
                 })""",
            self.rng.randrange(99),
        )

    def fill_or_free_storage(self):
        self.full = not self.full
        self.set_full(self.full)

    def act(self):
        acts = [self.edit] * 4 + [self.example, self.bring_in, self.lesson, self.link, self.back]
        acts += [self.reload, self.other_tab, self.bring_back, self.fill_or_free_storage]
        act = self.rng.choice(acts)
        act()
        return act.__name__


@pytest.mark.slow
@pytest.mark.parametrize("seed", range(6))
def test_the_last_state_of_every_piece_of_work_can_be_recovered(playground, seed):
    user = User(playground, seed)
    acts = [user.act() for _ in range(30)]

    within_reach = [
        points for tab in user.tabs for points in [tab.doc["points"], *kept_points(tab)]
    ]
    assert user.last_states
    assert [points for points in user.last_states if points not in within_reach] == [], acts

    # Given room, all of it outlasts the tabs.
    user.set_full(False)
    for tab in user.tabs:
        tab.page.goto("about:blank")
    fresh = Playground(playground.page.context.new_page(), playground.url)
    follow(fresh, "")
    kept = kept_points(fresh)
    assert [points for points in user.last_states if points not in kept] == [], acts
    assert [problem for tab in (*user.tabs, fresh) for problem in tab.problems()] == []
