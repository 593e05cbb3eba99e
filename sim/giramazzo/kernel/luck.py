"""Counter-based random numbers: luck is a pure function of seed, game and place in the game.

So a game is the same in any lane, batch or thread, a policy cannot disturb the deal, and two sets
of rules get common random numbers. It is Threefry-2x32 with 13 rounds (Salmon and others, 2011).
"""

from giramazzo.kernel.machine.compiling import inline
from giramazzo.kernel.machine.lanes import Lanes, rotate, word
from giramazzo.kernel.state import LuckKey

# Independent streams, one for each purpose. A decision's number is added to the last two.
HAND, EVENT, UNSEEN, POLICY, NOISE = 0, 1, 2, 4, 8


@inline
def _mix(a: Lanes, b: Lanes, rotation: int) -> tuple[Lanes, Lanes]:
    a = word(a + b)
    return a, word(rotate(b, rotation) ^ a)


@inline
def _mix_four(a: Lanes, b: Lanes, rotations: tuple[int, int, int, int]) -> tuple[Lanes, Lanes]:
    a, b = _mix(a, b, rotations[0])
    a, b = _mix(a, b, rotations[1])
    a, b = _mix(a, b, rotations[2])
    return _mix(a, b, rotations[3])


@inline
def threefry(key0: Lanes, key1: Lanes, low: Lanes, high: Lanes) -> tuple[Lanes, Lanes]:
    key2 = word(key0 ^ key1 ^ 0x1BD11BDA)
    a, b = _mix_four(word(low + key0), word(high + key1), (13, 15, 26, 6))
    a, b = _mix_four(word(a + key1), word(b + key2 + 1), (17, 29, 16, 24))
    a, b = _mix_four(word(a + key2), word(b + key0 + 2), (13, 15, 26, 6))
    return _mix(word(a + key0), word(b + key1 + 3), 17)


@inline
def place_in_game(round_: int, lap: int, seat: int) -> int:
    """The counter's first word. Its low four bits are left for the purpose."""
    return word((round_ << 10) | (lap << 6) | (seat << 4))


@inline
def luck_at(key: LuckKey, place: int, purpose: int, number: int) -> tuple[Lanes, Lanes]:
    """Two random words: the `number`th pair for this purpose at this place of the key's game."""
    return threefry(key.low, key.high, word(place | purpose), word(number))
