from prompt_toolkit.buffer import Buffer
from prompt_toolkit.document import Document

from richinput.ui.toolkit.buffers import keep_two_documents


def test_the_buffer_hands_out_the_replacement_and_forgets_old_ones():
    buffer, made = Buffer(), []

    def replacement(*state):
        made.append(Document(*state))
        return made[-1]

    keep_two_documents(buffer, replacement)
    for text in ("a", "b", "c", "a"):
        buffer.document = Document(text)
        assert buffer.document is buffer.document is made[-1]
    assert [document.text for document in made] == ["a", "b", "c", "a"]
