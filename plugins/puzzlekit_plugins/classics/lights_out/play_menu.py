"""What the game in the browser offers and says."""

from puzzlekit_plugins.classics.lights_out.wiring import PATTERNS

MENU: dict[str, tuple[int | str, ...]] = {
    "n": (3, 4, 5, 6, 7, 8, 9, 10, 12, 15),
    "mod": (2, 3, 4, 5),
    "pattern": tuple(PATTERNS),
}

GUIDE = {
    "Order does not matter": (
        "A light only counts the presses that reach it, and with two states a second press takes back the first. "
        "So a solution is just a set of buttons, and finding it is solving one linear equation for each light."
    ),
    "Chasing the lights": (
        "On the classic board, go down row by row and press under each light that is on. That leaves lights only in "
        "the bottom row, and they tell you what to press in the top row before you chase once more. On 5×5, press "
        "r1c1 and r1c2 if r5c1 is on, r1c1 and r1c4 if r5c2 is on, and r1c4 if r5c3 is on."
    ),
    "Quiet patterns": (
        "Some sets of presses change nothing at all. Adding one to a solution gives another, which may be shorter: "
        "5×5 has three of them, so four solutions. They also tell which boards are hopeless: a classic board can be "
        "solved just when each quiet pattern covers an even number of the lights that are on."
    ),
    "Variants": "States is how many a light has, Pattern is what a press changes, and Torus joins the opposite edges.",
}
