"""Reads the files of MegaMek, MekBay and MekHQ and people's own rosters, and writes a force for a game."""
