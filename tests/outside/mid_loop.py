from puzzlekit import PencilPuzzle, answers, codes, fields


class MidLoop(PencilPuzzle):
    """Draw one loop through every dot, so that each dot is the middle of a straight stretch of the loop."""

    dots = fields.Dots()
    answer = answers.Paths()
    example_text = "https://puzz.link/p?midloop/5/5/qejejen88eme"
    puzzlink = codes.PuzzLink("midloop", codes.HexDots(dots))

    def rules(self, model, lines):
        for dot in self.dots:
            first, last = dot.cells[0], dot.cells[-1]
            (left, _, up, _), (_, right, _, down) = lines.arms([first, last])
            across, along = (left == right) & (left > 0), (up == down) & (up > 0)
            if first == last:
                holds = across | along
            elif first.row == last.row:
                holds = lines.horizontal[first] & (left == right)
            else:  # no line passes through a corner
                holds = lines.vertical[first] & (up == down) & (first.col == last.col)
            model.rule("the dot at {} is the middle of a straight stretch", holds, each=[dot])
        lines.form_one_loop(model)
