"""The one generator: a plugin proposes, and this mends, thins and steers towards a level of difficulty."""
