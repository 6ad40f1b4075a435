"""Head to head, round robin and knockout, for any game. Pure: a draw and its results give the rest."""
