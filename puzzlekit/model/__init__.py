"""Variables, expressions, constraints and rules, and the evaluator that judges an answer by them."""
