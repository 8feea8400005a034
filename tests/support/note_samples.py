"""The markup of real notes and answers, each with the rows that it shows at 30 columns."""

TOP, BOTTOM = "╭─ sh " + "─" * 21, "╰" + "─" * 26
RULE, TITLE_RULE = "─" * 30, "━" * 30

NOTES = [
    ("> [!tip] Short *cut*\n> body", ["│ ✓ Tip: Short cut", "│ body"]),
    ("> [!faq]- Why?\n> > [!my-own]+\n> > so", ["│ ▲ Faq: Why?", "│ │ ● My-Own", "│ │ so"]),
    ("> [!note] T\n> # Head", ["│ ● Note: T", "│ Head", "│ " + "━" * 28]),
    ("This is ==vital *too*== here", ["This is vital too here"]),
    ("See [[Page#a_b_|*words*]] now", ["See [[Page#a_b_|*words*]] now"]),
    ("![[plot.png|400]] ![[Note]]", ["▣ (plot.png) ![[Note]]"]),
    ("Fact[^1].\n\n[^1]: A *source*.", ["Fact[1].", "", "[1] A source."]),
    ("[^1]: a\n[^b]: c\n\n    more", ["[1] a", "[^b] c", "", "     more"]),
    ("10<sup>3</sup> H<sub>2</sub>O x<sub>Q r</sub>", ["10³ H₂O x_(Q r)"]),
    ("<kbd>Ctrl</kbd><kbd>*</kbd> a<br>b", ["Ctrl * a<br>b"]),
    ("a<sup>b <sup>*c*</sup>", ["a<sup>b <sup>c</sup>"]),
    (
        "|h|\n|-|\n|a<br>**b<BR />c**|",
        ["┌───┐", "│ h │", "├───┤", "│ a │", "│ b │", "│ c │", "└───┘"],
    ),
    ("$$\nx\n\n= y\n$$\nafter", ["  x = y", "after"]),
    ("So: $$\nx\n=\ny\n$$ then", ["So:", "  x = y", "then"]),
    ("a\n*So* $$x\n- y$$", ["a", "So", "  x − y"]),
    ("> $$\nx\n- y\n$$\n> on", ["│   x − y", "│ on"]),
    ("> [!note]\n> So $$\nx\n> $$", ["│ ● Note", "│ So", "│   x"]),
    ("1. $$\nx\n   $$\n2. b", ["1.   x", "2. b"]),
    ("Let $Y =$ the count", ["Let Y = the count"]),
    ("If$k$ is odd, $n$is $]0,1[$", ["Ifk is odd, nis ]0, 1["]),
    ("$\n\\sum _{i}a_{i}\n$", ["∑ᵢ aᵢ"]),
    ("|a|b|\n|-:|\n|1|22|", ["┌───┬────┐", "│ a │ b  │", "├───┼────┤", "│ 1 │ 22 │", "└───┴────┘"]),
    ("- i\n|a|\n|-|\n|1|", ["• i", "┌───┐", "│ a │", "├───┤", "│ 1 │", "└───┘"]),
    ("**Note:**save first", ["Note:save first"]),
    ("ก่อน**(ไทย)**หลัง", ["ก่อน(ไทย)หลัง"]),
    (
        "```md\n```sh\nls\n```\nin\n```\n*out*",
        ["── md " + "─" * 24, "```sh", "ls", "```", "in", RULE, "out"],
    ),
    (
        "1. ```sh\nif a\n    b\n\nfi\n   ```\n2. *c*",
        [f"1. {TOP}", "   │ if a", "   │     b", "   │", "   │ fi", f"   {BOTTOM}", "2. c"],
    ),
    ("1. ```sh\nmake\n```\n2. *c*", [f"1. {TOP}", "   │ make", f"   {BOTTOM}", "2. c"]),
    ("- a = 1\n+ a = 2", ["• a = 1", "+ a = 2"]),
]

# Each of these could be mistaken for one of the above.
WELL_FORMED = [
    ("$$\nx\n\nSome *prose*.\n\n$$\ny\n$$", ["$$", "x", "", "Some prose.", "", "  y"]),
    ("$$\nx\n\n$$\ny\n$$", ["$$", "x", "", "  y"]),
    ("$$\nx\n\n$$y$$", ["$$", "x", "", "  y"]),
    ("$$\n\n# H\n$$", ["$$", "", "H", TITLE_RULE, "$$"]),
    ("- a $$\n- b $$", ["• a $$", "• b $$"]),
    ("> $$\n> x\n\n*b*", ["│ $$", "│ x", "", "b"]),
    ("```md\n```sh\n```\n*out*", ["── md " + "─" * 24, "```sh", RULE, "out"]),
    (
        "1. ```sh\n   a\n\n*b*\n\n```\nc\n```",
        [
            f"1. {TOP}",
            "   │ a",
            "   │",
            f"   {BOTTOM}",
            "b",
            "",
            RULE,
            "c",
            RULE,
        ],
    ),
    ("a | b\n--|--|--", ["a | b", "--|--|--"]),
    (
        "# Title\ntext.\n# Next\na\n## Sub",
        ["Title", TITLE_RULE, "text.", "Next", TITLE_RULE, "a", "Sub", "───"],
    ),
]
