"""Chooses what to tell a player about a position."""

from collections.abc import Collection
from dataclasses import dataclass, replace
from enum import Enum, auto

from minesweeper_textual.coach.proofs import Proof, Prover, Rule, obvious_mines
from minesweeper_textual.coach.steps import Guess
from minesweeper_textual.engine.geometry import Cell, distance, neighbours
from minesweeper_textual.engine.position import FLAG, Position
from minesweeper_textual.solver.guessing import choose_guess
from minesweeper_textual.solver.odds import Odds

_MOST_CELLS_TRIED = 200
_LONG_PROOFS_COMPARED = 4


class HintKind(Enum):
    SAFE = auto()
    MINE = auto()
    WRONG_FLAG = auto()
    GUESS = auto()


@dataclass(frozen=True)
class Hint:
    """``numbers`` and ``settled``, with the mine total if it ``uses_counter``, force ``cell``."""

    kind: HintKind
    cell: Cell
    position: Position
    basis: Proof | Guess | None
    """None for the first click, which needs no reason."""
    numbers: frozenset[Cell] = frozenset()
    settled: frozenset[Cell] = frozenset()
    """Mines that it takes as known: proved, and but for a wrong flag, flagged or explained."""
    derived: frozenset[Cell] = frozenset()
    """Unflagged mines that it proves on the way."""
    sources: frozenset[Cell] = frozenset()
    """The numbers that prove those."""

    @property
    def rule(self) -> Rule | None:
        return self.basis.rule if isinstance(self.basis, Proof) else None

    @property
    def uses_counter(self) -> bool:
        return self.rule is Rule.MINE_COUNTER


class Coach:
    """Explains one position. A flag counts only once the numbers have proved it right."""

    def __init__(self, position: Position, explained_mines: Collection[Cell] = ()) -> None:
        self._position = position
        self.odds = Odds.of(position)
        self._mines = set(self.odds.mine_cells())
        self._flags = {cell for cell, shown in enumerate(position.cells) if shown == FLAG}
        self._settled = self._mines & self._flags.union(explained_mines)
        self._obvious = obvious_mines(position)
        self._by_numbers = self.odds.proved_without_counter()
        self._prover = Prover(position, self._settled.union(self._obvious))

    def hint(self, near: Cell) -> Hint:
        """A wrong flag, else the simplest step near a cell, else the best guess."""
        safe = self._nearest(self.odds.safe_cells(), near)
        if not safe:
            return self._guess()
        if wrong := [cell for cell in safe if cell in self._flags]:
            return replace(self.explain(wrong[0]), kind=HintKind.WRONG_FLAG)
        proof = self._simplest(safe, near)
        if proof.rule >= Rule.SEVERAL_NUMBERS:
            proof = self._stepping_stone(proof) or proof
        return self._hint_from(proof, self._prover)

    def next_opening(self) -> Hint:
        """The safe cell that is simplest to explain, or else the best guess."""
        safe = self.odds.safe_cells()
        return self.explain(self._simplest(safe, near=0).cell) if safe else self._guess()

    def explain(self, cell: Cell) -> Hint:
        """Why a cell that is proved safe, or proved a mine, is so."""
        known = set() if cell in self._obvious else self._settled.union(self._obvious)
        if cell not in self._by_numbers:  # counting is clearest with every other mine found
            known |= self._mines & self._by_numbers
        prover = Prover(self._position, known - {cell})
        return self._hint_from(self._prove(cell, prover), prover)

    def _prove(self, cell: Cell, prover: Prover) -> Proof:
        is_mine = cell in self._mines
        if simple := prover.simple_proof(cell, is_mine):
            return simple
        if cell in self._by_numbers:
            return prover.proof_from_numbers(cell, is_mine)
        return prover.proof_from_counter(cell, is_mine)

    def _simplest(self, cells: list[Cell], near: Cell) -> Proof:
        by_numbers = [cell for cell in cells if cell in self._by_numbers][:_MOST_CELLS_TRIED]
        simple = [self._prover.simple_proof(cell, cell in self._mines) for cell in by_numbers]
        if found := [proof for proof in simple if proof]:
            return min(found, key=lambda proof: self._difficulty(proof, near))
        hardest = by_numbers[:_LONG_PROOFS_COMPARED] or cells[:1]
        proofs = [self._prove(cell, self._prover) for cell in hardest]
        return min(proofs, key=lambda proof: len(proof.constraints))

    def _difficulty(self, proof: Proof, near: Cell) -> tuple[bool, int]:
        unflagged = self._mines_beside(proof).intersection(self._obvious) - self._settled
        reach = distance(self._position.size, proof.cell, near)
        return proof.rule > Rule.ONE_NUMBER, reach + 2 * len(unflagged)

    def _stepping_stone(self, proof: Proof) -> Proof | None:
        """A mine that a long proof rests on, and that is easier to show first."""
        pending = (self._mines & self._by_numbers).difference(self._settled, self._obvious)
        if proof.rule is Rule.SEVERAL_NUMBERS:
            pending &= self._mines_beside(proof)
        if not pending:
            return None
        stone = self._simplest(self._nearest(pending, proof.cell), proof.cell)
        easier = (stone.rule, len(stone.constraints)) < (proof.rule, len(proof.constraints))
        return stone if easier else None

    def _hint_from(self, proof: Proof, prover: Prover) -> Hint:
        counting = proof.rule is Rule.MINE_COUNTER
        used = prover.known_mines if counting else prover.known_mines & self._mines_beside(proof)
        derived = used.intersection(self._obvious) - self._settled
        sources = {self._obvious[mine] for mine in derived}
        around = neighbours(self._position.size)
        pointed_at = {cell for source in sources for cell in around[source]} & self._mines
        return Hint(
            HintKind.MINE if proof.is_mine else HintKind.SAFE,
            proof.cell,
            self._position,
            proof,
            frozenset(sources.union(constraint.number for constraint in proof.constraints)),
            used - derived,
            frozenset(pointed_at - self._settled - {proof.cell}),
            frozenset(sources),
        )

    def _guess(self) -> Hint:
        cell = choose_guess(self.odds)
        risks = self.odds.risks()
        guess = Guess(risks[cell], min(risks.values()), self.odds.exact)
        return Hint(HintKind.GUESS, cell, self._position, guess)

    def _mines_beside(self, proof: Proof) -> set[Cell]:
        around = neighbours(self._position.size)
        return self._mines & {cell for each in proof.constraints for cell in around[each.number]}

    def _nearest(self, cells: Collection[Cell], near: Cell) -> list[Cell]:
        return sorted(cells, key=lambda cell: (distance(self._position.size, cell, near), cell))
