"""The game, played by many games at once. `rounds.py` is the place to start reading.

A value of type `Lanes` holds one number for each game of a block, so `seat.gold += 3` pays that
seat in all of them, and `when(condition, 3)` stands in for an `if`. A plain `if` is for what all
the games share: the rules, the round and whose turn it is.
"""
