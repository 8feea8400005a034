"""A character is hidden only where it is plainly markup."""

import html
import re

import pytest
from file_editing import editing
from prompt_toolkit.formatted_text import to_formatted_text
from rule_switch import without
from typist import Typist

from assist.literal_rules import RULES
from richinput import Config, render
from richinput.syntax.html import to_html
from richinput.testing import Key, drive

AS_TYPED = r"""
Plot cost ($) against rate ($/h).
echo $(date) $(whoami)$(pwd) "$a$file" ${x}$y
from $.50-$.75
r*cos(2π*t) and r*sin(2π*t)
(a+b)*h*(1/2)
width*height*depth, len*width*height and a*b*c
COUNT(*) or SUM(*)
(a)**b + (c)**d and x**2 + y**2 and a**b + c**d
int *a, *b; char **argv, char* s
int open(const Path *path, Mode* mode);
int *a, char* b
const char *name, size_t* length,
Node *left; Node* right;
Foo *a = (Foo*) b
char **argv, char** envp
int f(char **, int**)
const GLchar *const*string
int *const* p
std::vector<int> *v, std::vector<T>* w)
node *a, node* b
is it char *s or char* s?
const char *Name, int* Size)
$(A)$(B) and ^$(name)$
void *(*fn)(void *), f(*args, **kwargs)
return *static_cast<Node*>(p);
join("*", a, "*") + "**" + b + "**"
/* one */ x /** two **/
// -*- mode: c -*-
line 88, in __enter__ with __FILE__ and __aexit__.
_fields_ = _a_b_ + '_c_'
C:\work\_tmp\.cache and C:\_x and \\server\share and .\_build
^\d+\.\d+\*$ and \[.*\] and a\|b
sed 's/\(.*\)/\1/; s/\([a-z]\)//' \( -name a \)
print("a \"b\" \\ \$HOME")
route '/user/<int:id>' by Ada <ada@example.org>
handlers[name](event) and [=](x) and [a-z](a|b)
@pkg/_a_/b.py and src/*a*/x.py and **/*.js or **/lib/**
ls *test*.py *.c *.h
case $a in *gz* | *zip*) ;;
if a==b and c==d or x == y
[[1, 2], [3, 4]] and a[[0]] and [[ -f x ]]
[^a-z] and [^0-9]+ and x[^abc]
replace("&lt;", x)
dx*dy*dz
__get__/__set__
__class__.__name__
*a*/x.py or y/*b*
f(**kw) or (a+b)**n
PS1=$USER:$ and $d:$* and ^$foo|$
C:\Program Files (x86)\_cache or then it is %APPDATA%\_x
test $?-$! and sed s/\(foo\|bar\)/x/
$a=$b $dir:$HOME $name.$ext $one|$two
see $\sum _{i}a_{i} *b* \_ $ or \frac{a}_{b} _{c}
""".strip().split("\n")
AS_TYPED += [
    "gcc a.c \\\n  -o a",
    "import os\n# read the port\nport = 1",
    "git add .\n# commit\ngit commit",
    "import os\n# Read the port.\n# It may be unset.\nport = 1",
    'name = "Done."\n# comment',
    "Marks:\n>= 50 passes",
    ">>> 1 + 1",
    "empty: ``\n``",
]


class NoParts:
    def math(self, tex, display):
        return "<math>"

    def paragraph(self, source):
        return None


def page_text(source, literal=()):
    return html.unescape(re.sub(r"<[^<>]*>", "", to_html(source, NoParts(), literal)))


@pytest.mark.parametrize("source", AS_TYPED)
def test_code_and_paths_show_as_typed(source):
    assert render(source, 200).plain == source
    assert page_text(source).split() == source.split()


def test_they_show_as_typed_in_the_field_too():
    source = "\n\n".join(AS_TYPED)
    for reveal in ("block", "span"):
        shown = drive([], default=source, rows=150, columns=100, config=Config(reveal=reveal))
        assert "\n".join(shown.rows).endswith(source)


@pytest.mark.parametrize(
    ("source", "expected"),
    [
        ("*a* _b_ **c** __d e__ __Note__ ***f***", "a b c d e Note f"),
        ('(*a*), "*b*"; *c*. *d (e)*! *a) f*', '(a), "b"; c. d (e)! a) f'),
        ("*one*-off—*two*'s *what?*", "one-off—two's what?"),
        ("un*believ*able, *re*read, the *n*th", "unbelievable, reread, the nth"),
        ("**a**/**b** **$5**/h **1) x** **.env** **1**st", "a/b $5/h 1) x .env 1st"),
        ("**a *b* c** **_d_** *`e`* *$x$* *[f](/g)*", "a b c d e x f (/g)"),
        ("*see COUNT(*) and a*b here* **x**2 y**", "see COUNT(*) and a*b here x**2 y"),
        ("*this*/*that*, so...*no*", "this/that, so...no"),
        ("*t*(12) = 3 (*p*=0.03) in *Nature*[1]", "t(12) = 3 (p=0.03) in Nature[1]"),
        ("see *one, Two* again, *56*(5)", "see one, Two again, 56(5)"),
        ("$(a_n)$, $(xy)$ and $(AB)$", "(aₙ), (xy) and (AB)"),
        (r"$\alpha = 1 $, $ x^2 + 1$ and $a + b $.", "α = 1, x² + 1 and a + b."),
        ("**$(a_n)$** $(ABCD)$, $x_i $ and $ 2^n$", "(aₙ) (ABCD), xᵢ and 2ⁿ"),
        ("$`x^2`$ and $`a *b* c`$", "x² and a ∗ b ∗ c"),
        ("*Guns, Germs* (1997); ___both___", "Guns, Germs (1997); both"),
        ("***a**, b* **1) c:**d **$Y=$**", "a, b 1) c:d Y ="),
        ("**Total:**100, ~~5~~6", "Total:100, 56"),
        (r"\*\*Note.\*\* the price.\*", "**Note.** the price.*"),
        ("$x = 10.$ $|AB| = |CD|$, $Y=$ 5, ${x}$", "x = 10. |AB| = |CD|, Y = 5, x"),
        ("**Part one**\n# A", "Part one\nA\n" + "━" * 200),
        ('He said "yes."\n# A', 'He said "yes."\nA\n' + "━" * 200),
        ("[a](b)\n# A", "a (b)\nA\n" + "━" * 200),
        ("这是文字\n# 标题", "这是文字\n标题\n" + "━" * 200),
        ("这是*重点*和**注意：**先", "这是重点和注意：先"),
        (
            r"\*a\* snake\_case \$5 \[1\] \`b\` \<c\> \# \==d\==",
            "*a* snake_case $5 [1] `b` <c> # ==d==",
        ),
        ("1\\. a\n\\- b\n\\> c", "1. a\n- b\n> c"),
        ("a[b](http://c) [d](e) [[1]](f) &lt;", "ab (http://c) d (e) [1] (f) <"),
    ],
)
def test_ordinary_markup_is_still_hidden(source, expected):
    assert render(source, 200).plain == expected


def is_left_alone(text, rule):
    if rule.name.startswith("typed"):
        return Typist().retype(text).source == text
    return render(text, 200).plain == text


@pytest.mark.parametrize("rule", RULES, ids=lambda rule: rule.name)
def test_each_rule_is_needed_for_its_example_and_spares_its_counter_example(rule):
    assert is_left_alone(rule.example, rule)
    assert not is_left_alone(rule.counter_example, rule)
    with without(rule):
        assert not is_left_alone(rule.example, rule)


def test_a_hosts_tokens_show_as_typed_in_their_own_role():
    config = Config(literal=[r"@\S+", r"\[Pasted #\d+\]", "x*"])
    source = "*see* @*a*&lt; and [Pasted #1](b) `@c` $y @d$"
    shown = render(source, config=config)
    assert shown.plain == "see @*a*&lt; and [Pasted #1](b) @c $y @d$"
    tokens = [text for style, text in to_formatted_text(shown) if "richinput.literal" in style]
    assert tokens == ["@*a*&lt;", "[Pasted #1]", "@d$"]
    assert page_text(source, config.literal).strip() == shown.plain
    assert "│ @*a* │" in render("|h|\n|-|\n|@*a* |", config=config).plain


@pytest.mark.parametrize("source", ["# 12 is open", ">b is\n>b too", "- 7 up"])
def test_a_token_is_not_read_as_a_blocks_marker(source):
    config = Config(literal=[r"# \d+", r">\w", r"- \d"])
    assert render(source, config=config).plain == source


@pytest.mark.parametrize("reveal", ["block", "span"])
@pytest.mark.parametrize(
    ("draft", "expected"),
    [
        ("!rm *a* b\n\n**c** `d` e", ["!rm *a* b", "", "**c** `d` e"]),
        ("/add *a* b\n**c** d\n\n*e* f", ["/add *a* b", "c d", "", "e f"]),
        ("![a](b) *c* d", ["▣ a", "c d"]),
    ],
)
def test_a_hosts_command_is_source(draft, expected, reveal):
    shown = drive([Key("left"), Key("right")], default=draft, config=Config(reveal=reveal))
    if draft.startswith("!["):
        assert all(part in shown.rows[0] for part in expected)
    else:
        assert [row.removeprefix("> ") for row in shown.rows] == expected


def test_a_file_holds_no_command(tmp_path):
    note = tmp_path / "note.md"
    note.write_text("!not a command\n\n*a* b\n")
    with editing(note) as driver:
        assert "  a b" in driver.screen().rows
