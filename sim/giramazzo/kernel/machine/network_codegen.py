"""`networks.pick` and `appraise` in compiled code, for a block of lanes at once."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from itertools import pairwise
from typing import Any

from llvmlite import ir
from numba.core import cgutils, types

from giramazzo.kernel.machine import neon, networks
from giramazzo.kernel.machine.choice_log import FEATURES, RECORD, take_place
from giramazzo.kernel.machine.compiling import primitive
from giramazzo.kernel.machine.cursors import WORDS, CursorType
from giramazzo.kernel.machine.lanes import multiply_high
from giramazzo.kernel.machine.networks import (
    FRACTION_BITS,
    LARGEST,
    LARGEST_FEATURE,
    WEIGHT_FRACTION_BITS,
    padded,
)
from giramazzo.kernel.machine.registers import AVX2, AVX512, NEON, REGISTERS, concat, shuffle, split
from giramazzo.kernel.machine.vectors import (
    BLOCK_F32,
    BLOCK_I32,
    I1,
    I32,
    I64,
    LANES_TYPE,
    MASK_TYPE,
    WIDTH,
    as_floats,
    as_words,
    broadcast,
    call_llvm,
    constant,
    is_wide,
    store_whole,
)

_I16 = ir.IntType(16)
_ONE = 2**FRACTION_BITS  # in fixed point
# So far below any score that its odds are 0.
_BARRED = -(2**30)
# The sums to make side by side: enough to keep the processor busy, and few enough for its
# registers, of which a sum takes 2 of AVX-512's 32, 2 of AVX2's 16, and 8 of NEON's 32.
_AT_ONCE = 8 if REGISTERS is AVX512 else 4 if REGISTERS is AVX2 else 2


def _all(number: int) -> Any:
    return constant(BLOCK_I32, number)


class _Emitter:
    """Emits the IR. A pair is two 16-bit numbers in one word; `networks.py` has the meaning."""

    def __init__(self, context: Any, builder: Any) -> None:
        self.context, self.code = context, builder

    def allocate(self, vectors: int) -> Any:
        return cgutils.alloca_once(self.code, BLOCK_I32, vectors)

    def variable(self, value: Any) -> Any:
        return cgutils.alloca_once_value(self.code, value)

    def at(self, pointer: Any, *steps: Any) -> Any:
        for step in steps:
            pointer = self.code.gep(pointer, [I64(step) if isinstance(step, int) else step])
        return pointer

    @contextmanager
    def loop(self, count: Any, start: Any = None) -> Iterator[Any]:
        stop = I64(count) if isinstance(count, int) else count
        with cgutils.for_range(self.code, stop, start=start or I64(0), intp=I64) as loop:
            yield loop.index
            latch = self.code.block
        # Unrolled, these loops are no faster, and take seconds to compile.
        module = self.code.module
        hint = module.add_metadata([ir.MetaDataString(module, "llvm.loop.unroll.disable")])
        mark = ir.MDValue(module, [], name=str(len(module.metadata)))
        mark.operands = (mark, hint)
        mark.__class__ = _LoopId
        latch.terminator.set_metadata("llvm.loop", mark)

    def extreme(self, how: str, a: Any, b: Any) -> Any:
        return self.code.select(self.code.icmp_signed(how, a, b), a, b)

    def paired(self, low: Any, high: Any) -> Any:
        return self.code.or_(self.code.and_(low, _all(0xFFFF)), self.code.shl(high, _all(16)))

    def quantise(self, feature: Any) -> Any:
        code = self.code
        feature = code.fmul(feature, constant(BLOCK_F32, _ONE))
        most = constant(BLOCK_F32, LARGEST_FEATURE)
        feature = code.select(code.fcmp_ordered("<", feature, most), feature, most)
        bits = code.bitcast(feature, BLOCK_I32)
        # As unsigned integers, the bits of negative floats grow with their magnitude.
        least = code.bitcast(constant(BLOCK_F32, -LARGEST_FEATURE), BLOCK_I32)
        bits = code.select(code.icmp_unsigned("<", bits, least), bits, least)
        return code.fptosi(code.bitcast(bits, BLOCK_F32), BLOCK_I32)

    def pair_products(self, a: Any, b: Any) -> Any:
        code = self.code
        if not REGISTERS:
            lows = (code.ashr(code.shl(x, _all(16)), _all(16)) for x in (a, b))
            return code.add(code.mul(*lows), code.mul(*(code.ashr(x, _all(16)) for x in (a, b))))
        lanes, name = REGISTERS.lanes, REGISTERS.pair_products
        halves, parts = ir.VectorType(_I16, 2 * lanes), []
        for x, y in zip(split(code, a, lanes), split(code, b, lanes), strict=True):
            factors = code.bitcast(x, halves), code.bitcast(y, halves)
            parts.append(call_llvm(code, name, x.type, *factors))
        return concat(code, parts)

    def load_pairs(self, block: Any, same: bool = False, align: int | None = None) -> Any:
        """A factor for `add_products`. `same` promises one pair in all the lanes."""
        if REGISTERS is NEON:
            return (neon.load_one_pair if same else neon.load_pairs)(self.code, block)
        return broadcast(self.code, self.code.load(block, align=align))

    def add_products(self, total: Any, units: Any, weights: Any) -> None:
        code = self.code
        if REGISTERS is NEON:
            code.store(neon.with_products(code, code.load(total), units, weights), total)
        else:
            products = self.pair_products(units, weights)
            code.store(code.add(code.load(total), products), total)

    def relu_pair(self, low: Any, high: Any) -> Any:
        """Two sums clamped from 0 to `LARGEST`, and packed into the halves of a word."""
        code = self.code
        if not REGISTERS:
            held = (self.extreme(">", x, _all(0)) for x in (low, high))
            return self.paired(*(self.extreme("<", x, _all(LARGEST)) for x in held))
        if REGISTERS is NEON:
            return neon.relu_pair(code, low, high)
        lanes, parts = REGISTERS.lanes, []
        halves = ir.VectorType(_I16, 2 * lanes)
        # The instruction takes four words of each vector in turn.
        order = [lane // 4 * 8 + lane % 4 + side for lane in range(lanes) for side in (0, 4)]
        for x, y in zip(split(code, low, lanes), split(code, high, lanes), strict=True):
            both = call_llvm(code, REGISTERS.pack, halves, x, y)
            both = self.extreme(">", both, halves(None))
            parts.append(code.bitcast(shuffle(code, both, both, order), x.type))
        return concat(code, parts)

    def _folded(self, weights: Any, pairs: Any, inputs: int, count: int) -> tuple[Any, Any, Any]:
        """Many features are the same in all the games of a block. Those pairs go into the biases,
        for all the sums at once. With the biases come a list of the other pairs, and its length."""
        code, vectors = self.code, range(-(-count // WIDTH))
        same, others = (cgutils.alloca_once(code, I64, inputs // 2) for _ in range(2))
        length = self.variable(I64(0))
        with self.loop(inputs // 2) as pair:
            units, so_far = code.load(self.at(pairs, pair)), code.load(length)
            in_first_lane = broadcast(code, code.extract_element(units, I32(0)))
            differ = code.icmp_signed("!=", units, in_first_lane)
            differ = cgutils.is_not_null(code, code.bitcast(differ, ir.IntType(WIDTH)))
            code.store(pair, self.at(others, so_far))
            code.store(pair, self.at(same, code.sub(pair, so_far)))
            code.store(code.add(so_far, code.zext(differ, I64)), length)

        def row(*steps: Any) -> list[Any]:
            start = code.bitcast(self.at(weights, *steps), BLOCK_I32.as_pointer())
            return [self.at(start, k) for k in vectors]

        totals = [self.variable(code.load(each, align=4)) for each in row()]
        biases = self.allocate(len(vectors))
        with self.loop(code.sub(I64(inputs // 2), code.load(length))) as number:
            pair = code.load(self.at(same, number))
            units = self.load_pairs(self.at(pairs, pair), same=True)
            for total, each in zip(totals, row(count, code.mul(pair, I64(count))), strict=True):
                self.add_products(total, units, self.load_pairs(each, align=4))
        for k, total in enumerate(totals):
            code.store(code.load(total), self.at(biases, k))
        return code.bitcast(biases, I32.as_pointer()), others, code.load(length)

    def layer(
        self, weights: Any, pairs: Any, inputs: int, count: int, folds: bool, wanted_from: Any
    ) -> Any:
        """A hidden layer's units in pairs; or the last layer's sums, from `wanted_from` on."""
        code, hidden = self.code, wanted_from is None
        at_once = _AT_ONCE if count % _AT_ONCE == 0 else 4
        found = self.allocate(count // 2 if hidden else count)
        biases, listed, length = weights, None, inputs // 2
        if folds:
            biases, listed, length = self._folded(weights, pairs, inputs, count)
        start = None if hidden else code.udiv(wanted_from, I64(at_once))
        with self.loop(count // at_once, start) as group:
            first = code.mul(group, I64(at_once))
            totals = [
                self.variable(broadcast(code, code.load(self.at(biases, first, k))))
                for k in range(at_once)
            ]
            with self.loop(length) as number:
                pair = code.load(self.at(listed, number)) if folds else number
                row = self.at(weights, count, code.mul(pair, I64(count)), first)
                units = self.load_pairs(self.at(pairs, pair))
                for k, total in enumerate(totals):
                    self.add_products(total, units, self.load_pairs(self.at(row, k), same=True))
            sums = [code.ashr(code.load(total), _all(WEIGHT_FRACTION_BITS)) for total in totals]
            if hidden:
                sums = list(map(self.relu_pair, sums[::2], sums[1::2]))
            for k, each in enumerate(sums):
                code.store(each, self.at(found, code.mul(group, I64(len(sums))), k))
        return found

    def _allowed(self, options: Any, option: Any) -> Any:
        bit = broadcast(self.code, self.code.shl(I32(1), self.code.trunc(option, I32)))
        return self.code.icmp_signed("!=", self.code.and_(options, bit), _all(0))

    def first_option(self, options: Any, count: int) -> Any:
        """The lowest that any lane has."""
        code = self.code
        every = call_llvm(code, f"vector.reduce.or.v{WIDTH}i32", I32, options)
        every = code.or_(every, I32(1 << (count - 1)))
        return code.zext(code.cttz(every, I1(0)), I64)

    def sample(self, scores: Any, count: int, options: Any, first: Any, luck: Any) -> Any:
        """Inverse transform sampling of the softmax. Cumulative odds overwrite the scores."""
        code = self.code
        best, total = self.variable(_all(_BARRED)), self.variable(_all(0))
        choice = self.variable(broadcast(code, code.trunc(first, I32)))
        with self.loop(count, first) as option:
            score = code.load(self.at(scores, option))
            score = code.select(self._allowed(options, option), score, _all(_BARRED))
            store_whole(code, score, self.at(scores, option))
            code.store(self.extreme(">", score, code.load(best)), best)
        with self.loop(count, first) as option:
            shortfall = code.sub(code.load(best), code.load(self.at(scores, option)))
            halvings = self.extreme("<", code.lshr(shortfall, _all(FRACTION_BITS)), _all(31))
            rest = code.and_(shortfall, _all(_ONE - 1))
            odds = code.sub(_all(2 * _ONE), rest)
            odds = code.lshr(code.shl(odds, _all(15)), halvings)
            code.store(code.add(code.load(total), odds), total)
            code.store(code.load(total), self.at(scores, option))
        drawn = multiply_high(code, luck, code.load(total))
        with self.loop(count - 1, first) as option:
            passed = code.icmp_signed("<=", code.load(self.at(scores, option)), drawn)
            code.store(code.add(code.load(choice), code.zext(passed, BLOCK_I32)), choice)
        return code.load(choice)

    def odds_of(self, choice: Any, cumulative: Any, count: int, first: Any) -> list[Any]:
        """The choice's odds, and those of all the options."""
        code = self.code
        odds, before = self.variable(_all(0)), self.variable(_all(0))
        with self.loop(count, first) as option:
            so_far = code.load(self.at(cumulative, option))
            chosen = code.icmp_signed("==", choice, broadcast(code, code.trunc(option, I32)))
            own = code.sub(so_far, code.load(before))
            code.store(code.select(chosen, own, code.load(odds)), odds)
            code.store(so_far, before)
        return [code.load(odds), code.load(before)]

    def inputs(self, values: Any, kinds: Any) -> Any:
        """The features, quantised and in pairs."""
        code, pairs = self.code, self.allocate((len(kinds) + 1) // 2)

        def fixed(number: int) -> Any:
            if number == len(kinds):
                return _all(0)
            each, kind = code.extract_value(values, number), kinds[number]
            if kind == MASK_TYPE:
                return code.select(each, _all(_ONE), _all(0))
            return self.quantise(as_floats(self.context, code, each, kind, True))

        # A pair is stored before the next one needs its registers.
        for first in range(0, len(kinds), 2):
            code.store(self.paired(fixed(first), fixed(first + 1)), self.at(pairs, first // 2))
        return pairs

    def scores(self, start: Any, layout: Any, pairs: Any, first: Any) -> Any:
        """The last layer's sums, from the `first` on."""
        weights, sizes, found = self.at(start, layout._fields["weights"][1]), layout._sizes, pairs
        for number, (width, count) in enumerate(pairwise(padded(sizes))):
            wanted_from = first if number == len(sizes) - 2 else None
            found = self.layer(weights, found, width, count, number == 0, wanted_from)
            weights = self.at(weights, (1 + width // 2) * count)
        return found

    def log(
        self,
        start: Any,
        words: Callable[[], list[Any]],
        pairs: Any,
        count: int,
        block: Any,
        wide: bool,
    ) -> None:
        code = self.code
        address = code.load(code.bitcast(start, I64.as_pointer()), align=4)
        with code.if_then(cgutils.is_not_null(code, address), likely=False):
            head = code.inttoptr(address, I32.as_pointer())
            kinds = types.int64(WORDS, types.int64, types.int32, types.boolean)
            given = head, I64(FEATURES + count), code.extract_element(block, I32(0)), I1(wide)
            place = self.context.compile_internal(code, take_place, kinds, given)
            with code.if_then(cgutils.is_not_null(code, place)):

                def write(word: Any, row: Any) -> None:
                    word = word if wide else code.extract_element(word, I32(0))
                    at = self.at(head, place, code.mul(row, I64(RECORD)))
                    code.store(word, code.bitcast(at, word.type.as_pointer()), align=4)

                for row, each in enumerate(words()):
                    write(each, I64(row))
                with self.loop(count) as pair:
                    write(code.load(self.at(pairs, pair)), code.add(pair, I64(FEATURES)))


class _LoopId(ir.MDValue):  # type: ignore[misc]
    """LLVM wants a loop's hints in a node that names itself, which llvmlite cannot hash."""

    __hash__ = object.__hash__


def _reads(network: Any, features: Any) -> bool:
    sizes = getattr(network.kind, "_sizes", None) if isinstance(network, CursorType) else None
    if not (sizes and isinstance(features, types.BaseTuple) and len(features) == sizes[0]):
        return False
    return all(is_wide(kind) or isinstance(kind, types.Number | types.Boolean) for kind in features)


def _define_pick(network: Any, features: Any, *numbers: Any) -> Any:
    if not _reads(network, features):
        return None
    wide, count = is_wide(*features, *numbers), network.kind._sizes[-1]

    def codegen(context: Any, code: Any, cursor: Any, values: Any, *args: Any) -> Any:
        emit, start = _Emitter(context, code), code.extract_value(cursor, 0)
        options, luck, who, when, block = (
            as_words(context, code, *each, True) for each in zip(args, numbers, strict=True)
        )
        options = code.and_(options, _all(2**count - 1))
        who = code.select(code.icmp_signed("==", options, _all(0)), _all(-1), who)
        pairs, first = emit.inputs(values, features), emit.first_option(options, count)
        scores = emit.scores(start, network.kind, pairs, first)
        choice = emit.sample(scores, count, options, first, luck)

        def words() -> list[Any]:
            return [who, when, options, choice, *emit.odds_of(choice, scores, count, first)]

        emit.log(start, words, pairs, (len(features) + 1) // 2, block, wide)
        chosen = code.and_(code.shl(_all(1), choice), options)
        return chosen if wide else code.extract_element(chosen, I32(0))

    return (LANES_TYPE if wide else types.int32), codegen


def _define_appraise(network: Any, features: Any, *numbers: Any) -> Any:
    def codegen(context: Any, code: Any, cursor: Any, values: Any, *args: Any) -> None:
        emit, start = _Emitter(context, code), code.extract_value(cursor, 0)
        *words, block = (as_words(context, code, *x, True) for x in zip(args, numbers, strict=True))
        pairs = emit.inputs(values, features)
        sums = emit.scores(start, network.kind, pairs, I64(0))
        words += [code.load(emit.at(sums, k)) for k in range(network.kind._sizes[-1])]
        emit.log(start, lambda: words, pairs, (len(features) + 1) // 2, block, True)

    return (types.none, codegen) if _reads(network, features) else None


pick = primitive(_define_pick)(networks.pick)
appraise = primitive(_define_appraise)(networks.appraise)
