import pytest

from richinput.transcript.rules import Origin, ThinkingRule, thinking_kind


@pytest.mark.parametrize(
    ("origin", "kind"),
    [
        (Origin("openai-responses", "azure", "gpt-5"), "summary"),
        (Origin("google-genai", "", "gemini-2.5-pro"), "summary"),
        (Origin("anthropic-messages", "Anthropic"), "summary"),
        (Origin("anthropic-messages", "", "claude-sonnet-4-5"), "summary"),
        (Origin("anthropic-messages", "", "MiniMax-M2"), "trace"),
        (Origin("anthropic-messages", "a-gateway", "claude-sonnet-4-5"), "trace"),
        (Origin("openai-chat", "", "claude-sonnet-4-5"), "trace"),
        (Origin(), "trace"),
    ],
)
def test_built_in_rules(origin, kind):
    assert thinking_kind(origin) == kind


@pytest.mark.parametrize(
    ("winner", "loser"),
    [
        ({"api": "a", "provider": "p"}, {"model": "m"}),
        ({"model": "M"}, {"provider": "p"}),
        ({"provider": "p"}, {"api": "a"}),
        ({"model": "m", "api": "a"}, {"provider": "p", "api": "a"}),
        ({"model": "m", "provider": "p"}, {"model": "m", "api": "a"}),
        ({"api": "a"}, {"model": "m", "api": "other"}),
    ],
)
def test_precedence_holds_in_either_order(winner, loser):
    rules = [ThinkingRule("summary", **winner), ThinkingRule("trace", **loser)]
    assert thinking_kind(Origin("a", "p", "m"), rules) == "summary"
    assert thinking_kind(Origin("a", "p", "m"), rules[::-1]) == "summary"


def test_among_equals_the_later_rule_wins_so_a_host_can_overrule_ours():
    rule = ThinkingRule("trace", api="responses")
    assert thinking_kind(Origin("openai-responses"), [rule]) == "trace"


@pytest.mark.parametrize("pattern", ["*qwen", "(", 7, b"qwen"])
def test_a_bad_pattern_is_named_with_its_selector(pattern):
    with pytest.raises(ValueError, match="model is not a regular expression") as caught:
        ThinkingRule("trace", model=pattern)
    assert repr(pattern) in str(caught.value)


def test_a_bad_kind_is_named():
    with pytest.raises(ValueError, match="'digest'"):
        ThinkingRule("digest")
