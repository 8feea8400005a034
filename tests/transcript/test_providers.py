"""What `stream` shows for each provider's shapes, as dicts and as its SDK's own objects."""

import io
import re
import warnings
from itertools import pairwise
from typing import get_args

import pytest
from hypothesis import example, given
from hypothesis import strategies as st
from provider_events import MESSAGE, REASONING, RESPONSE, anthropic, chat, google, ollama, responses

import richinput
from richinput.lines.theme import Theme
from richinput.transcript.conversation import Conversation
from richinput.transcript.events import read_event
from richinput.transcript.flow import DrawContext
from richinput.transcript.presenter import Scrollback
from richinput.transcript.rules import Origin
from richinput.transcript.turn import Turn

pytestmark = pytest.mark.usefixtures("lasting_imports")

CHUNK = "openai.types.chat", "ChatCompletionChunk"
COMPLETION = "openai.types.chat", "ChatCompletion"
TEXT_COMPLETION = "openai.types", "Completion"
RESPONSE_EVENT = "openai.types.responses", "ResponseStreamEvent"
WHOLE_RESPONSE = "openai.types.responses", "Response"
MESSAGE_EVENT = "anthropic.types", "RawMessageStreamEvent"
WHOLE_MESSAGE = "anthropic.types", "Message"
GOOGLE = "google.genai.types", "GenerateContentResponse"
MISTRAL = "mistralai.client.models", "CompletionEvent"
WHOLE_MISTRAL = "mistralai.client.models", "ChatCompletionResponse"
OLLAMA, GENERATED = ("ollama", "ChatResponse"), ("ollama", "GenerateResponse")

THOUGHT = "▸ Thought · 1 line"
CUT_OFF = "■ Cut off: the length limit was reached"
FILTERED = "■ Stopped by the provider's content filter"
REFUSED = "■ Refused by the model"
THINKING_PART = {"type": "thinking", "thinking": [{"type": "text", "text": "Hm."}]}
YES = {"type": "text", "text": "Yes."}


def finished(event, reason, name="finish_reason", within="choices"):
    return event | {within: [event[within][0] | {name: reason}]}


def completion(reason="stop", **message):
    choice = {"index": 0, "message": {"role": "assistant", **message}, "finish_reason": reason}
    usage = {"prompt_tokens": 1, "completion_tokens": 1, "total_tokens": 2}
    return chat() | {"object": "chat.completion", "choices": [choice], "usage": usage}


def text_completion(text, reason):
    choice = {"index": 0, "text": text, "finish_reason": reason}
    return chat() | {"object": "text_completion", "choices": [choice]}


def mistral(reason=None, **delta):
    return {"data": finished(chat(**delta), reason)}


def output(*content):
    fields = {"id": "m", "role": "assistant", "status": "completed"}
    return {"type": "message", "content": list(content), **fields}


def incomplete(reason):
    return RESPONSE | {"status": "incomplete", "incomplete_details": {"reason": reason}}


def stopped(reason):
    delta = {"stop_reason": reason}
    return {"type": "message_delta", "delta": delta, "usage": {"output_tokens": 1}}


def google_ending(reason, *parts):
    return finished(google(*parts), reason, "finishReason", "candidates")


HALF_RESPONSE = responses("output_text.delta", content_index=0, delta="Half", logprobs=[])
HALF_MESSAGE = anthropic("delta", delta={"type": "text_delta", "text": "Half"})
OUTPUT_TEXT = {"type": "output_text", "text": "Yes.", "annotations": []}
SUMMARY = REASONING | {"summary": [{"type": "summary_text", "text": "Hm."}]}
DETAILS = [{"type": "reasoning.text", "text": "Hm."}, {"type": "reasoning.encrypted", "data": "x"}]
BLOCKS = [{"type": "thinking", "thinking": "Hm.", "signature": ""}, YES]

# A list is a stream, and a dict a whole response.
CASES = [
    (CHUNK, [chat(content="Half"), finished(chat(), "length")], ["Half", CUT_OFF]),
    (CHUNK, [finished(chat(), "content_filter")], [FILTERED]),
    (CHUNK, [chat(refusal="No"), chat(refusal="."), finished(chat(), "stop")], ["No.", REFUSED]),
    (CHUNK, [chat(reasoning_details=DETAILS), chat(content="Yes.")], [THOUGHT, "Yes."]),
    (COMPLETION, completion(content="Yes.", reasoning="Hm."), [THOUGHT, "Yes."]),
    (COMPLETION, completion("length", content="Half"), ["Half", CUT_OFF]),
    (
        RESPONSE_EVENT,
        [HALF_RESPONSE, responses("incomplete", response=incomplete("max_output_tokens"))],
        ["Half", CUT_OFF],
    ),
    (RESPONSE_EVENT, [responses("refusal.delta", content_index=0, delta="No.")], ["No.", REFUSED]),
    (WHOLE_RESPONSE, RESPONSE | {"output": [SUMMARY, output(OUTPUT_TEXT)]}, [THOUGHT, "Yes."]),
    (
        WHOLE_RESPONSE,
        RESPONSE | {"output": [output({"type": "refusal", "refusal": "No."})]},
        ["No.", REFUSED],
    ),
    (WHOLE_RESPONSE, incomplete("content_filter"), [FILTERED]),
    (MESSAGE_EVENT, [HALF_MESSAGE, stopped("max_tokens")], ["Half", CUT_OFF]),
    (MESSAGE_EVENT, [stopped("refusal"), {"type": "message_stop"}], [REFUSED]),
    (MESSAGE_EVENT, [HALF_MESSAGE, stopped("end_turn"), HALF_MESSAGE], ["Half", "Half"]),
    (WHOLE_MESSAGE, MESSAGE | {"content": BLOCKS, "stop_reason": "tool_use"}, [THOUGHT, "Yes."]),
    (GOOGLE, google_ending("STOP", {"text": "Yes."}), ["Yes."]),
    (GOOGLE, [google_ending("MAX_TOKENS", {"text": "Half"})], ["Half", CUT_OFF]),
    (GOOGLE, [google_ending("SAFETY")], [FILTERED]),
    (GOOGLE, [google_ending("LANGUAGE")], ["■ Stopped early: language"]),
    (
        GOOGLE,
        {"promptFeedback": {"blockReason": "PROHIBITED_CONTENT"}},
        ["■ The provider blocked the request: prohibited content"],
    ),
    (MISTRAL, [mistral(content=[THINKING_PART]), mistral(content="Yes.")], [THOUGHT, "Yes."]),
    (MISTRAL, [mistral("error", content="Half")], ["Half", "■ Stopped early: error"]),
    (
        WHOLE_MISTRAL,
        completion("model_length", content=[THINKING_PART, YES]),
        [THOUGHT, "Yes.", CUT_OFF],
    ),
    (TEXT_COMPLETION, [text_completion("Half", "length")], ["Half", CUT_OFF]),
    (OLLAMA, [ollama(content="Half"), ollama("length")], ["Half", CUT_OFF]),
    (OLLAMA, ollama("stop", content="<think>Hm.</think>Yes."), [THOUGHT, "Yes."]),
    (GENERATED, [{"response": "", "thinking": "Hm."}, {"response": "Yes."}], [THOUGHT, "Yes."]),
]


def shown(events):
    """Gives the printed paragraphs, without the time and level of any thinking."""
    file = io.StringIO()
    richinput.stream(events, file=file)
    return re.sub(r" for \S+( · high)?", "", file.getvalue()).strip().split("\n\n")


def turn_of(*chunks):
    turn = Turn(Conversation(richinput.Config(), lambda: 0), Origin())
    for chunk in chunks:
        turn.feed(chunk)
    turn.end()
    return turn


@pytest.mark.parametrize(("sdk_type", "events", "expected"), CASES)
def test_dicts(sdk_type, events, expected):
    assert shown(events) == expected


@pytest.mark.parametrize(("sdk_type", "events", "expected"), CASES)
def test_the_sdks_own_objects(sdk_type, events, expected):
    kind = getattr(pytest.importorskip(sdk_type[0]), sdk_type[1])
    parse = pytest.importorskip("pydantic").TypeAdapter(kind).validate_python
    assert shown([*map(parse, events)] if isinstance(events, list) else parse(events)) == expected


def test_every_abnormal_end_that_the_sdks_know_gets_a_label():
    def labels(event):
        return any(signal.kind == "unfinished" for signal in read_event(event))

    reasons = get_args(pytest.importorskip("anthropic.types").StopReason)
    assert {reason for reason in reasons if not labels(stopped(reason))} == {
        *("end_turn", "stop_sequence", "tool_use", "pause_turn")
    }
    reasons = pytest.importorskip("google.genai.types").FinishReason
    assert {reason.value for reason in reasons if not labels(google_ending(reason))} <= {
        *("STOP", "FINISH_REASON_UNSPECIFIED", "CONTINUATION")
    }


def test_another_servers_word_for_a_normal_end_gets_no_label():
    assert shown([finished(chat(content="Yes."), "eos")]) == ["Yes."]


@pytest.mark.parametrize(
    "between",
    [
        chat(tool_calls=[{"index": 0}]),
        finished(chat(), "stop"),
        chat(reasoning="Hm."),
        responses("output_item.done", item={"type": "message"}),
    ],
)
@pytest.mark.parametrize(("end", "start"), [("", ""), ("\n", ""), ("\n", "\n"), ("", "\n\n")])
def test_one_blank_line_parts_the_messages_in_the_source(between, end, start):
    turn = turn_of("I will check." + end, between, start + "# Result")
    assert turn.source == "I will check.\n\n# Result"


@given(
    st.sampled_from(
        [
            ("<think>a < b </thin</think>\n\nYes <think>", "a < b </thin", "Yes <think>"),
            (" \n<think>\n\n</think>\n\nYes", "", "Yes"),
            ("<think>cut </thi", "cut </thi", ""),
            ("<thing>", "", "<thing>"),
            ("<thi", "", "<thi"),
            ("`<think>` is a tag", "", "`<think>` is a tag"),
            ("Hm, `a` < b.\n</think>\n\nYes </think>", "Hm, `a` < b.\n", "Yes </think>"),
            ("Is `</think>` it?</think>Yes", "Is `</think>` it?", "Yes"),
            ("</think>\n\nYes", "", "Yes"),
            ("```\n</think>\n```", "", "```\n</think>\n```"),
            ("It ends at </think> here.", "", "It ends at </think> here."),
            ('Split on "</think>".', "", 'Split on "</think>".'),
            ("So it is 4. </think> Yes", "So it is 4. ", "Yes"),
            ("Use <think> and </think>.", "", "Use <think> and </think>."),
            ("a \\</think> </thi", "", "a \\</think> </thi"),
            ("\ufeff<think>a</think># Yes", "a", "# Yes"),
            ("\ufeff# Yes", "", "# Yes"),
            ("<think>\ud83d\ude00</think>\ud83d\ude00", "😀", "😀"),
        ]
    ),
    st.sets(st.integers(1, 42)),
)
@example(("It ends at </think> here.", "", "It ends at </think> here."), {11, 19})
def test_text_is_sorted_alike_however_it_is_cut(case, cuts):
    text, thinking, answer = case
    edges = [0, *sorted(cuts), 99]
    turn = turn_of(*(text[start:end] for start, end in pairwise(edges)))
    assert ("".join(part.source for part in turn.thoughts), turn.source) == (thinking, answer)


def drawn(*chunks):
    """Draws a frame after each chunk, and gives the rows that end up printed, and the source."""
    conversation, scrollback = Conversation(richinput.Config(), lambda: 0), Scrollback()
    turn, context = Turn(conversation, Origin()), DrawContext(40, 20, Theme())
    for chunk in (*chunks, None):
        turn.feed(chunk) if chunk else turn.end()
        for operation in conversation.draw(context):
            scrollback.apply(operation)
    return [row.text for row in scrollback.take_settled(context)], turn.source


def test_text_before_a_lone_closer_folds_away_if_it_is_not_printed():
    rows = ["▸ Thought for 0.0s · 1 line", "", "Yes."]
    assert drawn("Let me ", "see.</th", "ink>", "\n\nYes.") == (rows, "Yes.")


def test_printed_text_before_a_lone_closer_stays_whole_but_is_not_the_answer():
    rows, source = drawn("One.\n\nTwo", " more.\n", "End.</think>Yes.")
    assert ([*filter(None, rows)], source) == (["One.", "Two more.", "End.", "Yes."], "Yes.")


def test_a_lone_closer_leaves_earlier_messages_alone():
    turn = turn_of("First.", finished(chat(), "stop"), "Hm", ".</think>Second.")
    assert (turn.source, turn.thoughts[0].source) == ("First.\n\nSecond.", "Hm.")


def test_surrogates_are_joined_across_thinking_deltas_and_a_last_half_is_kept():
    turn = turn_of(chat(reasoning="a\ud83d"), chat(reasoning="\ude00"), "b\ud83d")
    assert (turn.thoughts[0].source, turn.source) == ("a😀", "b\ud83d")


def test_a_byte_order_mark_that_is_cut_between_bytes_is_dropped():
    assert turn_of(b"\xef\xbb", b"\xbf# Title").source == "# Title"


def test_geminis_code_and_its_result_get_a_fence_each():
    code = {"executableCode": {"language": "PYTHON", "code": "print('```')\n"}}
    result = {"codeExecutionResult": {"outcome": "OUTCOME_OK", "output": "```\n"}}
    events = [google({"text": "See:"}, code), google(result, {"text": "Done."})]
    source = "See:\n\n````python\nprint('```')\n````\n\n````\n```\n````\n\nDone."
    assert turn_of(*events).source == source
    parse = pytest.importorskip(GOOGLE[0]).GenerateContentResponse.model_validate
    assert turn_of(*map(parse, events)).source == source


def test_choices_of_an_unknown_shape_warn():
    assert turn_of({"choices": [{"words": "Hi", "finish_reason": "stop"}]}).warning


class Unheard:
    content = "Hello"


def test_a_stream_with_nothing_understood_warns_once_and_names_the_type():
    with pytest.warns(RuntimeWarning, match=r"stream of \S*Unheard") as caught:
        assert shown([Unheard(), Unheard(), None]) == [""]
    assert [warning.filename for warning in caught] == [__file__]


@pytest.mark.parametrize(
    ("events", "text"),
    [([], ""), ([Unheard(), "Hi"], "Hi"), ([{"type": "ping"}, chat(content="")], "")],
)
def test_any_other_stream_gives_no_warning(events, text):
    with warnings.catch_warnings():
        warnings.simplefilter("error")
        assert shown(events) == [text]
