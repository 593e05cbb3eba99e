"""A person's sitting at a game: what is told, what is asked, and what they type."""

import re
import sys
from collections.abc import Iterable
from pathlib import Path

from giramazzo.api.play_sitting import Sitting
from giramazzo.api.replay import replay
from giramazzo.api.typed_moves import NO_BID, moves_named
from giramazzo.errors import RunError
from giramazzo.invocation import our_command
from giramazzo.presentation import play
from giramazzo.presentation.text.blocks import Block, Line, as_text
from giramazzo.presentation.text.matchup import rules_blocks
from giramazzo.presentation.text.names import player_name
from giramazzo.runner.execution.progress import in_notebook
from giramazzo.runner.interactive.decisions import BIDDING, Answer, Decision
from giramazzo.translation import _


class _Leaving(Exception):
    pass


def _commands() -> dict[str, str]:
    # Translators: these are typed, so give each a different first letter.
    return {
        "hint": _("hint"),
        "undo": _("undo"),
        "table": _("table"),
        "rules": _("rules"),
        "quit": _("quit"),
    }


def _command_in(typed: str) -> str | None:
    """Any beginning of its word will do."""
    found = [key for key, word in _commands().items() if word.casefold().startswith(typed)]
    return found[0] if len(found) == 1 else None


def _numbered(decision: Decision, number: int) -> Answer:
    choice = decision.choices[number - 1]
    return choice._replace(bid=NO_BID) if choice in BIDDING else choice


def _show(blocks: Iterable[Block]) -> None:
    if text := as_text(blocks):
        print(f"\n{text}", flush=True)


def _say(*sentences: str) -> None:
    _show(map(Line, sentences))


def _how_to_type() -> str:
    return _(
        "Type a move's number, or its first words, and press Enter. Or type a word, or its first "
        "letter: {hint} for advice, {undo} to take back your last move, {table} to see the "
        "position again, {rules} for the scoring and the cards seen, {quit} to stop. The game is "
        "saved after every move."
    ).format(**_commands())


def _to_type(command: str, option: str, path: Path) -> str:
    if in_notebook() or hasattr(sys, "ps1"):
        return f"gm.{command}({option}={str(path)!r})"
    return our_command(command, f"--{option}", str(path))


def _wants_review() -> bool:
    """Only a person is asked: a program's fixed input has no answer for it."""
    if not (in_notebook() or all(each and each.isatty() for each in (sys.stdin, sys.stdout))):
        return False
    prompt = _("Would you like a review of what decided this game? (yes/no)")
    try:
        typed = input(f"\n{prompt} ")
    except (EOFError, UnicodeDecodeError):
        return False
    return typed.strip()[:1].casefold() in ("y", _("yes")[0])


def offer_review(path: Path, retrain: bool) -> None:
    """Of a game that is over. Its judges learn the rules only if the game's did."""
    if _wants_review():
        print(f"\n{replay(saved=path, retrain=retrain)}", flush=True)
    else:
        sentence = _("To see what decided this game, and your worst moves:")
        print(f"\n{sentence}\n  {_to_type('replay', 'saved', path)}", flush=True)


class Dialogue:
    def __init__(self, sitting: Sitting) -> None:
        game, saved = sitting.game, sitting.saved
        self._sitting, self._game, self._saved = sitting, game, saved
        self._seat, self._settings = saved.seat, game.scenario.settings
        self._names = game.scenario.line_up.names
        self._names[self._seat] = _("you")
        self._told = 0  # moments
        self._has_hinted = False

    def play(self) -> None:
        try:
            self._welcome()
            while decision := self._own_decision():
                self._show_position(decision)
                if answer := self._ask(decision):
                    self._sitting.take(answer)
            _say(_("This game is over. Another seed deals other cards."))
        except (_Leaving, EOFError):
            self._say_how_to_resume()
        except KeyboardInterrupt:
            self._say_how_to_resume()
            raise
        except RunError as error:
            raise RunError(f"{error}\n{self._how_to_resume()}") from error

    def _welcome(self) -> None:
        saved = self._saved
        title = _("You are {seat} of {players} players, seed {seed}").format(
            seat=player_name(self._seat), players=saved.players, seed=saved.seed
        )
        _show([Line(title, "heading"), *rules_blocks(saved.rules, saved.players)])
        _show(self._sitting.of_opponents)
        _say(_how_to_type())
        if saved.made:
            _say(_("The saved game goes on."))
            self._told = self._sitting.last_own_moment

    def _own_decision(self) -> Decision | None:
        decision = self._sitting.own_decision()
        _show(play.story(self._game, self._names, self._seat, self._told))
        self._told = len(self._game.moments())
        return decision

    def _how_to_resume(self) -> str:
        command = _to_type("play", "save", self._sitting.path)
        return _("To go on with the saved game:") + f"\n  {command}"

    def _say_how_to_resume(self) -> None:
        print(f"\n{self._how_to_resume()}", flush=True)

    def _show_position(self, decision: Decision) -> None:
        seen = self._game.seen_by(self._seat)
        _show(play.position(decision, seen, self._settings, self._names))

    def _ask(self, decision: Decision) -> Answer | None:
        """None if the player went back instead."""
        answer = self._read(decision)
        if answer is None or answer.bid != NO_BID:
            return answer
        if len(decision.bids) == 1:
            return answer._replace(bid=decision.bids[0])
        return self._read(decision, answer._replace(bid=0))

    def _read(self, decision: Decision, chosen: Answer | None = None) -> Answer | None:
        """Asks until it gets a choice, or the bid for one that is `chosen`, or an undo.

        While a bid is asked for, an undo only drops the choice.
        """
        prompt = _("Your choice ({low}-{high}, or ? for help):")
        allowed = range(1, len(decision.choices) + 1)
        if chosen:
            prompt, allowed = _("Your whole bid, in gold ({low}-{high}, or {undo}):"), decision.bids
        limits = {"low": allowed[0], "high": allowed[-1], **_commands()}
        while True:
            try:
                typed = input(prompt.format(**limits) + " ").strip().rstrip(".").casefold()
            except UnicodeDecodeError:
                typed = ""
            if typed.isdecimal() and len(typed) < 20 and int(typed) in allowed:
                return (
                    chosen._replace(bid=int(typed)) if chosen else _numbered(decision, int(typed))
                )
            match _command_in(typed):
                case "undo":
                    if chosen or self._undo():
                        return None
                case "quit":
                    raise _Leaving
                case "hint":
                    self._hint(decision)
                case "table":
                    self._show_position(decision)
                case "rules":
                    _show(rules_blocks(self._saved.rules, self._saved.players))
                    _show(play.reminders(self._game.seen_by(self._seat), self._settings))
                case _ if typed in ("?", _("help"), _("save")):
                    _say(_how_to_type())
                case _ if moves := self._moves_named(typed, decision, chosen):
                    if move := self._only_legal(moves, decision):
                        return move
                case _:
                    sentence = _("Please type a number from {low} to {high}, or ? for help.")
                    _say(sentence.format(**limits))

    def _moves_named(self, typed: str, decision: Decision, chosen: Answer | None) -> set[Answer]:
        """A line that is copied whole starts with its number, which must agree with its words."""
        if typed.isdecimal():
            return set()
        seen = self._game.seen_by(self._seat)
        # A new action's title may start with a number too.
        moves = moves_named(typed, seen, self._settings, chosen)
        if not chosen and (line := re.fullmatch(r"([0-9]{1,2})\W+(\D.*)", typed)):
            choice = decision.choices[int(line[1]) - 1 : int(line[1])]
            named = moves_named(line[2], seen, self._settings)
            moves |= {move for move in named if move._replace(bid=0) in choice}
        return moves

    def _only_legal(self, moves: set[Answer], decision: Decision) -> Answer | None:
        """If there is not just one, the player is told why."""
        offered = [move for move in moves if move._replace(bid=0) in decision.choices]
        if not offered:
            _say(_("That move is not legal now. These are:"))
            self._show_menu(decision, decision.choices)
        elif len(offered) > 1:
            fitting = {move._replace(bid=0) for move in offered}
            _say(_("That fits several choices. Type the number of yours:"))
            self._show_menu(decision, sorted(fitting, key=decision.choices.index))
        elif offered[0].bid == NO_BID or decision.allows(offered[0]):
            return offered[0]
        else:
            sentence = _("That bid is not legal now. It can be from {low} to {high}.")
            _say(sentence.format(low=decision.bids[0], high=decision.bids[-1]))
        return None

    def _show_menu(self, decision: Decision, choices: Iterable[Answer]) -> None:
        _show(play.menu(decision, choices, self._game.seen_by(self._seat), self._settings))

    def _undo(self) -> bool:
        if not self._sitting.undo():
            _say(_("You have made no move yet, so there is nothing to take back."))
            return False
        self._told = len(self._game.moments())
        _say(_("Your last move is taken back, with all that followed it."))
        return True

    def _hint(self, decision: Decision) -> None:
        if not self._has_hinted and (caution := self._sitting.hint_caution):
            _say(caution)
        answer, self._has_hinted = self._sitting.hint(self._game.made), True
        _show([play.hint(answer, decision, self._game.seen_by(self._seat), self._settings)])
