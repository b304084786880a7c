"""Game night: the line-up before a game, one sheet after it, and a plan for the money."""
