"""Head to head, round robin and knockout, for either game. Pure: a draw and its results give the rest."""
