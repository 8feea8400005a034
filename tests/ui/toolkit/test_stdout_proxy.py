import io

from prompt_toolkit.application import create_app_session
from prompt_toolkit.output.plain_text import PlainTextOutput
from prompt_toolkit.patch_stdout import StdoutProxy

from richinput.ui.toolkit.output import taking_proxied_text


def test_only_text_for_that_output_is_taken_and_only_meanwhile():
    file, taken = io.StringIO(), []
    output = PlainTextOutput(file)
    with create_app_session(output=output), StdoutProxy(raw=True) as proxy:
        with taking_proxied_text(output, lambda *text: taken.append(text)):
            proxy.write("a\n")
        with taking_proxied_text(PlainTextOutput(io.StringIO()), lambda *text: taken.append(text)):
            proxy.write("b\n")
        proxy.write("c\n")
    assert (taken, file.getvalue()) == ([("a\n", True)], "b\nc\n")
