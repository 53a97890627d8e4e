"""Masyu, which Simon Tatham calls Pearl."""

from puzzlekit import Model, PencilPuzzle, answers, codes, fields


class Masyu(PencilPuzzle):
    """Draw one loop that passes every white and black circle. It joins the middles of cells, and never meets itself.

    It goes straight through a white circle, and turns in the cell before it or the cell after it, or in both.
    It turns at a black circle, and goes straight through the cells before it and after it.
    """

    circles = fields.Symbols(dict.fromkeys("wWoO○", "white") | dict.fromkeys("bB*●", "black"))
    answer = answers.Paths()

    known_as = ("Pearl", "Pearls")
    example_text = "10x10:aWaWcWcWBbWaWfWbWeBbWeWfWbBeWWaWWbBeWdBdWlBcBa"
    tatham = codes.Tatham(
        "pearl", codes.Characters(circles, others={"W": "white", "B": "black"}), ignored="dn", least=5
    )
    puzzlink = codes.PuzzLink(
        "mashu masyu pearl", codes.Triples(circles), refused={"f": "the loop must visit every cell"}
    )

    def rules(self, model: Model, lines: answers.Lines) -> None:
        white, black = ([clue for clue in self.circles if clue[1] == colour] for colour in ("white", "black"))
        at_white, at_black = self.circles.of("white"), self.circles.of("black")
        model.rule("the loop goes straight through the {1} circle at {0}".format, lines.straight(at_white), each=white)
        turns_soon = lines.arms(at_white, most=2).sum(axis=1) < 4
        model.rule("the loop turns next to the {1} circle at {0}".format, turns_soon, each=white)
        model.rule("the loop turns at the {1} circle at {0}".format, lines.turns(at_black), each=black)
        runs_on = (lines.arms(at_black, most=2) != 1).all(axis=1)
        model.rule("each line from the {1} circle at {0} runs straight for two cells".format, runs_on, each=black)
        lines.form_one_loop(model)
