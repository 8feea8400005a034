"""What the menu lists, in which order, and when."""

from __future__ import annotations

from richinput.config.options import DEFAULT_KEYS, Config
from richinput.ui.settings.entries import ColorEntry, Entry, KeyEntry, MacroEntry


def sections(config: Config) -> dict[str, list[Entry]]:
    """Lists the entries that apply under `config`, by section."""
    rich = config.enabled and config.input == "rich"
    filled = config.thinking_box == "background"
    bordered = config.thinking_box == "bordered"
    previews = config.thinking_while != "collapse" or config.thinking_after == "preview"
    # fmt: off
    listed: dict[str, list[tuple[bool, Entry]]] = {
        "Input": [
            (True, Entry("enabled", "Live preview", "Off leaves every input a plain one.")),
            (config.enabled, Entry("input", "Show as", "Source also turns assistance off.")),
            (rich, Entry(
                "reveal", "Reveal by", "What opens at the caret. Auto is span in the file editor."
            )),
            (rich, Entry("assist", "Assistance", "Continues lists, closes pairs, completes TeX.")),
            (rich and config.assist, Entry("pairs", "Pairs", "The openers that get a closer.")),
            (config.enabled, Entry("dock", "Dock", "A rendering of the draft, above the input.")),
            (config.enabled, Entry("max_height", "Most rows", "Auto grows up to the screen.")),
            (rich, Entry("fold_lines", "Fold pastes over", "In lines; 0 never folds.")),
            (config.enabled, Entry(
                "kitty_keyboard", "Kitty keyboard",
                "Tells Shift+Enter from Enter. Auto is on only in richinput's own prompt.",
            )),
        ],
        "Rendering": [
            (True, Entry("theme", "Theme", "Auto asks the terminal for its background.")),
            (True, Entry("math", "Math", "Off leaves formulas as TeX.")),
            (rich and config.math, Entry(
                "math_preview", "Formula preview", "Shows a formula below it while you edit it."
            )),
            (True, Entry("graphics", "Graphics", "Auto asks the terminal. Off draws with text.")),
            (True, Entry("images", "Images", "Off reads no image file.")),
            (True, Entry("mermaid", "Diagrams", "Off leaves Mermaid as code.")),
            (True, Entry(
                "block_protocol", "Block protocol",
                "Sends answers as blocks to a terminal that offers to lay them out.",
            )),
        ],
        "Thinking": [
            (True, Entry("thinking_style", "Style", "Muted is italic and toned down.")),
            (True, Entry("thinking_box", "Box", "What sets thinking apart from the answer.")),
            (filled, ColorEntry("thinking_background", "Colour", "The box's fill.")),
            (filled, Entry("thinking_padding_x", "Side padding", "Columns left and right.")),
            (filled, Entry("thinking_padding_y", "Top padding", "Rows above and below.")),
            (bordered, ColorEntry("thinking_border_color", "Colour", "The border's colour.")),
            (bordered, Entry("thinking_border", "Border", "Only a thin one can be rounded.")),
            (bordered and config.thinking_border == "thin", Entry(
                "thinking_rounded", "Rounded", "The border's corners."
            )),
            (True, Entry("thinking_header", "Header", "A row with the label and the time taken.")),
            (True, Entry("thinking_label", "Label", "What thinking is called.")),
            (True, Entry(
                "thinking_while", "While thinking", "Auto previews traces and hides summaries."
            )),
            (True, Entry("thinking_after", "Afterwards", "Auto collapses it to one row.")),
            (previews, Entry("thinking_preview_rows", "Preview rows", "The last rows shown.")),
        ],
        "Macros": [(config.math, MacroEntry.named(name)) for name in (*config.macros, "")],
        "Keys": [(config.enabled, KeyEntry.named(action)) for action in DEFAULT_KEYS],
    }
    # fmt: on
    shown = {title: [entry for applies, entry in rows if applies] for title, rows in listed.items()}
    return {title: entries for title, entries in shown.items() if entries}
