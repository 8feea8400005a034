import copy

import pytest
from hypothesis import given
from hypothesis import strategies as st
from provider_events import STREAMS, chat, responses

from richinput.transcript.events import Signal, read_event

pytestmark = pytest.mark.usefixtures("lasting_imports")

SDK_TYPES = {
    "openai-chat": ("openai.types.chat", "ChatCompletionChunk"),
    "openai-responses": ("openai.types.responses", "ResponseStreamEvent"),
    "anthropic-messages": ("anthropic.types", "RawMessageStreamEvent"),
    "google-genai": ("google.genai.types", "GenerateContentResponse"),
    "ollama": ("ollama", "ChatResponse"),
}


def signals(events):
    return [signal for event in events for signal in read_event(event)]


def said(events, kind):
    return "".join(signal.text for signal in signals(events) if signal.kind == kind)


@pytest.mark.parametrize("api", STREAMS)
def test_dicts_are_read_and_left_as_they_were(api):
    events = copy.deepcopy(STREAMS[api])
    assert (said(events, "thinking"), said(events, "text")) == ("Hmm.", "Yes.")
    assert signals(events).count(Signal("tool")) == 1
    assert Signal("api", api) in signals(events)
    assert said(events, "model")
    assert events == STREAMS[api]


@pytest.mark.parametrize("api", STREAMS)
def test_the_sdks_own_types_accept_the_shapes_and_read_alike(api):
    module, name = SDK_TYPES[api]
    sdk_type = getattr(pytest.importorskip(module), name)
    adapter = pytest.importorskip("pydantic").TypeAdapter(sdk_type)
    objects = [adapter.validate_python(event) for event in STREAMS[api]]
    assert signals(objects) == signals(STREAMS[api])
    assert signals(each.model_dump() for each in objects) == signals(STREAMS[api])


def test_reasoning_sent_under_two_names_counts_once():
    assert said([chat(reasoning_content="a", reasoning="a")], "thinking") == "a"


def test_only_the_first_of_several_answers_is_read():
    assert said([chat(content="a"), chat(index=1, content="b")], "text") == "a"


def test_the_sdks_stream_helpers_repeat_nothing():
    events = [
        {"type": "chunk", "chunk": chat(content="a")},
        {"type": "content.delta", "delta": "a"},
        {"type": "text", "text": "a", "snapshot": "a"},
    ]
    assert said(events, "text") == "a"


def test_a_refusal_is_the_answer():
    assert said([chat(refusal="No"), responses("refusal.delta", delta=".")], "text") == "No."


@pytest.mark.parametrize(
    "event",
    [
        {"type": "error", "error": {"type": "overloaded_error", "message": "Busy"}},
        {"type": "error", "message": "Busy"},
        {"error": {"message": "Busy"}},
        {"error": "Busy"},
        responses("failed", response={"error": {"message": "Busy"}}),
    ],
)
def test_errors(event):
    assert said([event], "error") == "Busy"


@pytest.mark.parametrize("event", [None, 7, object(), {}, {"type": "ping"}, {"choices": []}])
def test_unknown_events_say_nothing(event):
    assert signals([event]) == []


keys = st.sampled_from(["type", "choices", "delta", "content", "candidates", "parts", "text"])
leaves = st.sampled_from([None, 1, "a", "content_block_delta", "response.output_text.delta"])


@given(
    st.recursive(leaves, lambda inner: st.lists(inner) | st.dictionaries(keys, inner), max_leaves=8)
)
def test_fuzz_malformed_events_never_raise(event):
    assert all(isinstance(signal.text, str) for signal in read_event(event))
