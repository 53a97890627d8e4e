"""What every reader of typed text shares: plain characters, comments, titles, and the note that quotes the titles."""
