"""The rules of Totally Football. Begin with `referee`, which turns a match and a move into the next match."""
