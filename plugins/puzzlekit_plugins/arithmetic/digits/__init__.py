"""What `fill-in` and `alphametic` share: reading arithmetic with unknown digits, its rules and its picture."""
