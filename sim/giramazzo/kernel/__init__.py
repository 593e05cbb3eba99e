"""The game, played for many games at once, each in a SIMD lane. Start at `rounds.py`.

A value of type `Lanes` holds one number for each game of a block, so `seat.gold += 3` pays that
seat in all of them, and `when(condition, 3)` stands in for an `if`. A plain `if` is for what all
the games share: the rules, the round and whose turn it is. `machine/README.md` has an example.
"""
