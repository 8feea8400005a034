"""Keeps the text of a stock control, such as a search row, from acting on the terminal."""

from __future__ import annotations

from prompt_toolkit.layout.processors import Processor, Transformation, TransformationInput

from richinput.text.controls import visible


class VisibleControls(Processor):
    """prompt_toolkit shows C0 and C1 controls, but passes bidirectional overrides on."""

    def apply_transformation(self, given: TransformationInput) -> Transformation:
        typed = "".join(text for _, text, *_ in given.fragments)
        return Transformation(
            [(style, visible(text)) for style, text, *_ in given.fragments],
            source_to_display=lambda at: at + len(visible(typed[:at])) - len(typed[:at]),
        )
