"""The server and the page of `puzzlekit play`. All of it is private, the routes too."""
