"""Keys that the planner assists, each after its draft and the keys that lead up to it."""

from richinput.testing import Key

NL, TASK, BACKSPACE = Key("s-enter"), Key("c-x t"), Key("backspace")

ASSISTED_KEYS = [
    ("‸", ["word"], "("),
    ("‸", ["``"], "`"),
    ("‸", ["pay $"], "7"),
    ("‸", ["a ("], BACKSPACE),
    ("1. a‸\n2. b", [], NL),
    ("1. a‸\n2. b", [NL], NL),
    ("1. a‸", [NL, "-"], " "),
    ("- a\n- ‸b\n  c", [], "\t"),
    ("- [ ] a‸", ["b"], TASK),
    ("‸", ["$\\fr"], "\t"),
    ("‸", ["(a)"], "["),
    ("a bc‸", [Key("s-left", 2)], "*"),
    ("- abc‸", [Key("s-left", 2)], NL),
]
