"""What `stream` shows for agent frameworks and newer APIs, on each SDK's own types."""

import asyncio
import io
import re

import pytest
from provider_events import MESSAGE, RESPONSE, STREAMS, anthropic

import richinput

THOUGHT = "▸ Thought · 1 line"
CUT_OFF = "■ Cut off: the length limit was reached"
FILTERED = "■ Stopped by the provider's content filter"

pytestmark = [
    pytest.mark.filterwarnings("error:richinput understood nothing"),
    pytest.mark.usefixtures("lasting_imports"),
]


def shown(events):
    """Gives the printed paragraphs, without the time and level of any thinking."""
    file = io.StringIO()
    richinput.stream(events, file=file)
    return re.sub(r" for \S+( · high)?", "", file.getvalue()).strip().split("\n\n")


def parsed(kind, values):
    return [*map(pytest.importorskip("pydantic").TypeAdapter(kind).validate_python, values)]


def test_a_pydantic_ai_run_with_thinking_and_a_tool():
    ai = pytest.importorskip("pydantic_ai")
    from pydantic_ai.models.function import DeltaThinkingPart, DeltaToolCall, FunctionModel

    async def model(messages, info):
        if len(messages) == 1:
            yield {0: DeltaThinkingPart(content="Hm")}
            yield {0: DeltaThinkingPart(content="m.")}
            yield "Let me "
            yield "look."
            yield {2: DeltaToolCall("look", "{}")}
        else:
            yield "Yes"
            yield "."

    def look():
        return "the tool's result"

    async def run():
        agent = ai.Agent(FunctionModel(stream_function=model), tools=[look])
        async with agent.run_stream_events("Hi") as events:
            return [event async for event in events]

    events = asyncio.run(run())
    assert shown(events) == shown(events[-1].result) == [THOUGHT, "Let me look.", "Yes."]
    events[-1].result.response.finish_reason = "length"
    assert shown(events)[-2:] == ["Yes.", CUT_OFF]
    response = ai.ModelResponse([ai.TextPart("Half")], finish_reason="content_filter")
    assert shown(response) == ["Half", FILTERED]


def test_langchains_chunks_bare_and_wrapped():
    messages = pytest.importorskip("langchain_core.messages")
    chunk, claude = messages.AIMessageChunk, {"model_provider": "anthropic"}
    chunks = [
        chunk([{"type": "thinking", "thinking": "Hm", "index": 0}], response_metadata=claude),
        chunk("", additional_kwargs={"reasoning_content": "m."}),
        chunk("Let me ", additional_kwargs={"reasoning_content": ""}),
        chunk([{"type": "text", "text": "look."}], additional_kwargs={"reasoning_content": ""}),
        chunk("", tool_call_chunks=[{"name": "f", "args": "", "id": "c", "index": 1}]),
        messages.ToolMessage("the tool's result", tool_call_id="c"),
        chunk("Half", response_metadata={"stop_reason": "max_tokens"}),
    ]
    for wrap in (
        lambda each: each,
        lambda each: (each, {"langgraph_node": "model"}),
        lambda each: ("messages", (each, {})),
        lambda each: {"type": "messages", "ns": (), "data": (each, {})},
    ):
        assert shown(map(wrap, chunks)) == [THOUGHT, "Let me look.", "Half", CUT_OFF]
    whole = messages.AIMessage("Half", response_metadata={"finish_reason": "SAFETY"})
    assert shown(whole) == shown(whole.model_dump()) == ["Half", FILTERED]


@pytest.mark.filterwarnings("ignore:.*(beta|experimental)")
@pytest.mark.parametrize("version", ["v2", "v3"])
def test_langchains_event_streams_repeat_nothing(version):
    fakes = pytest.importorskip("langchain_core.language_models.fake_chat_models")

    async def run():
        model = fakes.GenericFakeChatModel(messages=iter(["Yes it is."]))
        events = model.astream_events("Hi", version=version)
        return [event async for event in (await events if version == "v3" else events)]

    assert shown(asyncio.run(run())) == ["Yes it is."]


def test_openai_agents():
    agents = pytest.importorskip("agents")
    from openai.types.responses import ResponseOutputMessage, ResponseStreamEvent

    content = [{"type": "output_text", "text": "Yes.", "annotations": []}]
    message = ResponseOutputMessage(
        id="m", type="message", role="assistant", status="completed", content=content
    )
    cut = RESPONSE | {"incomplete_details": {"reason": "max_output_tokens"}}
    last = {"type": "response.incomplete", "sequence_number": 9, "response": cut}
    raw = parsed(ResponseStreamEvent, [*STREAMS["openai-responses"][:-1], last])
    agent = agents.Agent(name="a")
    events = [
        agents.AgentUpdatedStreamEvent(agent),
        *map(agents.RawResponsesStreamEvent, raw),
        agents.RunItemStreamEvent(
            "message_output_created", agents.MessageOutputItem(agent, message)
        ),
    ]
    assert shown(events) == [THOUGHT, "Yes.", CUT_OFF]
    responses = [agents.ModelResponse([message], agents.Usage(), "r")]
    result = agents.RunResult("Hi", [], responses, "Yes.", [], [], [], [], None, agent)
    assert shown(result) == ["Yes."]


def test_the_claude_agent_sdk_with_and_without_partial_messages():
    sdk = pytest.importorskip("claude_agent_sdk")

    def said(*blocks, **fields):
        return sdk.AssistantMessage(list(blocks), "claude-sonnet-4-5", **fields)

    def result(subtype="success", **fields):
        return sdk.ResultMessage(subtype, 1, 1, subtype != "success", 1, "s", **fields)

    whole = [
        sdk.SystemMessage("init", {}),
        said(sdk.ThinkingBlock("Hmm.", "s"), message_id=MESSAGE["id"]),
        said(sdk.TextBlock("Yes."), sdk.ToolUseBlock("t", "Task", {})),
        said(sdk.TextBlock("a subagent's words"), parent_tool_use_id="t"),
        sdk.UserMessage([sdk.ToolResultBlock("t", "the tool's result")]),
    ]
    pieces = [sdk.StreamEvent("u", "s", event) for event in STREAMS["anthropic-messages"]]
    assert shown([*whole, result(result="Yes.")]) == [THOUGHT, "Yes."]
    assert shown([*pieces, *whole, result(result="Yes.")]) == [THOUGHT, "Yes."]
    assert shown([*pieces, said(sdk.TextBlock("New."), message_id="n")])[-2:] == ["Yes.", "New."]
    cut = [
        sdk.StreamEvent("u", "s", anthropic("delta", delta={"type": "text_delta", "text": "Half"})),
        sdk.StreamEvent(
            "u", "s", {"type": "message_delta", "delta": {"stop_reason": "max_tokens"}}
        ),
        result(stop_reason="max_tokens"),
    ]
    assert shown(cut) == ["Half", CUT_OFF]
    assert shown([*whole, result(stop_reason="max_tokens")])[-1] == CUT_OFF
    assert shown([result("error_max_turns")]) == ["■ Error: max turns"]
    assert shown([said(sdk.TextBlock("Busy"), error="rate_limit")]) == ["■ Error: Busy"]


def test_googles_interactions():
    types = pytest.importorskip("google.genai.interactions")

    def step(kind, **fields):
        return {"event_type": f"step.{kind}", "index": 0, **fields}

    def words(text):
        return {"type": "text", "text": text}

    steps = [
        {"type": "thought", "summary": [words("Hmm.")]},
        {"type": "model_output", "content": [words("Half")]},
    ]
    whole = {"id": "i", "status": "budget_exceeded", "steps": steps}
    events = [
        {"event_type": "interaction.created", "interaction": {"id": "i", "status": "in_progress"}},
        step("start", step={"type": "thought"}),
        step("delta", delta={"type": "thought_summary", "content": words("Hmm.")}),
        step("stop"),
        step("start", step={"type": "model_output", "content": [words("Ha")]}),
        step("delta", delta=words("lf")),
        {"event_type": "interaction.completed", "interaction": whole},
    ]
    expected = [THOUGHT, "Half", "■ Stopped early: budget exceeded"]
    assert shown(events) == shown(parsed(types.InteractionSSEEvent, events)) == expected
    assert shown(types.Interaction(**whole)) == expected
    run = {"type": "code_execution_call", "arguments": {"code": "1", "language": "python"}}
    code = [
        step("delta", delta=run),
        step("delta", delta={"type": "code_execution_result", "result": "2"}),
    ]
    source = richinput.stream(parsed(types.InteractionSSEEvent, code), file=io.StringIO())
    assert source == "```python\n1\n```\n\n```\n2\n```"
    assert shown([types.ErrorEvent(error={"message": "Busy"})]) == ["■ Error: Busy"]


def test_bedrocks_converse():
    service = pytest.importorskip("botocore.session").Session().get_service_model("bedrock-runtime")
    from botocore.validate import validate_parameters

    def block(kind, **fields):
        return {f"contentBlock{kind}": {"contentBlockIndex": 0, **fields}}

    events = [
        {"messageStart": {"role": "assistant"}},
        block("Delta", delta={"reasoningContent": {"text": "Hmm."}}),
        block("Stop"),
        block("Delta", delta={"text": "Let me look."}),
        block("Start", start={"toolUse": {"toolUseId": "t", "name": "f"}}),
        block("Delta", delta={"text": "Half"}),
        {"messageStop": {"stopReason": "guardrail_intervened"}},
        {"throttlingException": {"message": "Busy"}},
    ]
    for event in events:
        validate_parameters(event, service.shape_for("ConverseStreamOutput"))
    assert shown(events) == [THOUGHT, "Let me look.", "Half", FILTERED, "■ Error: Busy"]
    content = [{"reasoningContent": {"reasoningText": {"text": "Hmm."}}}, {"text": "Half"}]
    output = {"message": {"role": "assistant", "content": content}}
    validate_parameters(output, service.shape_for("ConverseOutput"))
    assert shown({"output": output, "stopReason": "max_tokens"}) == [THOUGHT, "Half", CUT_OFF]


def test_llms_events():
    event = pytest.importorskip("llm.parts").StreamEvent
    events = [
        *(event("reasoning", "Hmm."), event("text", "Let me look.")),
        *(event("tool_call_name", "f"), event("tool_call_args", "{}"), event("text", "Yes.")),
    ]
    assert shown(events) == [THOUGHT, "Let me look.", "Yes."]
