"""The kernel's slow, obvious twin: the rules in plain Python, with lists of cards.

It shares no code with giramazzo, so that a mistake would have to be made twice to go unseen.
`play` plays a game by itself; `follow` checks a game that something else has played.
"""

from twin.following import follow
from twin.game import Result
from twin.playing import play

__all__ = ["Result", "follow", "play"]
