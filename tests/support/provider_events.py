"""One reply as each API streams it: the thought "Hmm.", the answer "Yes." and a tool call."""


def chat(index=0, **delta):
    head = {"id": "c", "object": "chat.completion.chunk", "created": 1, "model": "qwen3"}
    return head | {"choices": [{"index": index, "delta": delta}]}


def responses(kind, **fields):
    place = {"sequence_number": 1, "output_index": 0, "item_id": "i"}
    return {"type": f"response.{kind}", **place, **fields}


def anthropic(kind, **fields):
    return {"type": f"content_block_{kind}", "index": 0, **fields}


def google(*parts):
    content = {"role": "model", "parts": list(parts)}
    return {"modelVersion": "gemini-2.5-pro", "candidates": [{"content": content}]}


def ollama(done_reason=None, **message):
    ending = {"done": bool(done_reason), "done_reason": done_reason}
    return {"model": "qwen3", "message": {"role": "assistant", "content": "", **message}, **ending}


RESPONSE = {
    **{"id": "r", "object": "response", "created_at": 1, "model": "gpt-5", "output": []},
    **{"parallel_tool_calls": True, "tool_choice": "auto", "tools": []},
    "reasoning": {"effort": "high"},
}
REASONING = {"type": "reasoning", "id": "i", "summary": []}
MESSAGE = {
    **{"id": "m", "type": "message", "role": "assistant", "content": []},
    **{"model": "claude-sonnet-4-5", "usage": {"input_tokens": 1, "output_tokens": 1}},
}
CALL = {"name": "f", "arguments": ""}

STREAMS = {
    "openai-chat": [
        chat(role="assistant", content=""),
        chat(reasoning_content="Hm"),
        chat(reasoning="m"),
        chat(reasoning_text=".", content=None),
        chat(content="Yes."),
        chat(tool_calls=[{"index": 0, "function": CALL}]),
    ],
    "openai-responses": [
        responses("created", response=RESPONSE),
        responses("output_item.added", item=REASONING),
        responses(
            "reasoning_summary_part.added",
            summary_index=0,
            part={"type": "summary_text", "text": ""},
        ),
        responses("reasoning_summary_text.delta", summary_index=0, delta="Hmm"),
        responses("reasoning_summary_text.done", summary_index=0, text="Hmm"),
        responses("reasoning_text.delta", content_index=0, delta="."),
        responses("output_item.done", item=REASONING),
        responses("output_text.delta", content_index=0, delta="Yes.", logprobs=[]),
        responses("output_text.done", content_index=0, text="Yes.", logprobs=[]),
        responses("output_item.added", item={"type": "function_call", "call_id": "c", **CALL}),
        responses("completed", response=RESPONSE),
    ],
    "anthropic-messages": [
        {"type": "message_start", "message": MESSAGE},
        anthropic("start", content_block={"type": "thinking", "thinking": "", "signature": ""}),
        anthropic("delta", delta={"type": "thinking_delta", "thinking": "Hmm."}),
        anthropic("delta", delta={"type": "signature_delta", "signature": "s"}),
        anthropic("stop"),
        anthropic("start", content_block={"type": "text", "text": ""}),
        anthropic("delta", delta={"type": "text_delta", "text": "Yes."}),
        anthropic("start", content_block={"type": "tool_use", "id": "t", "name": "f", "input": {}}),
        anthropic("delta", delta={"type": "input_json_delta", "partial_json": "{}"}),
        {"type": "message_stop"},
    ],
    "google-genai": [
        google({"text": "Hm", "thought": True}),
        google({"text": "m.", "thought": True}, {"text": "Yes."}),
        google({"functionCall": {"name": "f", "args": {}}}),
    ],
    "ollama": [
        ollama(thinking="Hmm."),
        ollama(content="Yes."),
        ollama(tool_calls=[{"function": {"name": "f", "arguments": {}}}]),
        ollama("stop"),
    ],
}
