from pygments.lexers.python import PythonLexer

from richinput.rendering.highlight import highlight


def test_the_lexer_reads_neither_an_indent_nor_a_line_end(monkeypatch):
    read, stock = [], PythonLexer.get_tokens_unprocessed

    def noting(self, text):
        for token in stock(self, text):
            read.append(token[2])
            yield token

    monkeypatch.setattr(PythonLexer, "get_tokens_unprocessed", noting)
    colored = [*highlight("python", ["  del unread", "\t\tdel unread"])]
    assert read == ["del", " ", "unread"]
    assert colored == [
        ((indent, ""), ("del ", "token.keyword"), ("unread", "")) for indent in ("  ", "\t\t")
    ]


def test_a_diff_keeps_the_meaning_of_its_first_column():
    assert [*highlight("diff", ["-a", " -a"])] == [(("-a", "token.deleted"),), ((" -a", ""),)]
