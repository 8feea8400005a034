"""A draft as pieces, rendered or source, for one caret and one width."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import replace
from typing import NamedTuple

from richinput.editor.focus import Focus
from richinput.editor.pieces import Cell, Piece
from richinput.editor.rendered_pieces import rendered_piece
from richinput.editor.scene import Scene
from richinput.editor.source_pieces import folded_piece, source_piece


class RowPlace(NamedTuple):
    piece: Piece
    number: int


class Projection(Scene):
    """The rows of a scene. It lays out only the pieces that it is asked for."""

    def __post_init__(self) -> None:
        super().__post_init__()
        self._pieces: dict[int, Piece] = {}

    def with_caret(self, caret: int) -> Projection:
        """How the draft would show if the caret were moved."""
        return replace(self, focus=Focus(caret))

    def piece_at(self, position: int) -> Piece:
        piece = self._pieces.get(position)
        if piece is None:
            piece = (
                folded_piece(self, position)
                or rendered_piece(self, position)
                or source_piece(self, position)
            )
            for known in (position, piece.start, piece.stop - 1):
                self._pieces[known] = piece
        return piece

    def place_of(self, position: int) -> tuple[RowPlace, int]:
        """The row and the column at which the cursor shows for `position`."""
        piece = self.piece_at(position)
        cell: Cell = piece.cell_of(position, self.metrics)
        return RowPlace(piece, cell.row), cell.column

    def rows_after(self, place: RowPlace) -> Iterator[RowPlace]:
        piece, first = place.piece, place.number + 1
        while True:
            yield from (RowPlace(piece, number) for number in range(first, len(piece.rows)))
            if piece.stop > len(self.draft.text):
                return
            piece, first = self.piece_at(piece.stop), 0

    def rows_before(self, place: RowPlace) -> Iterator[RowPlace]:
        """Nearest first."""
        piece, count = place
        while True:
            yield from (RowPlace(piece, number) for number in reversed(range(count)))
            if not piece.start:
                return
            piece = self.piece_at(piece.start - 1)
            count = len(piece.rows)
