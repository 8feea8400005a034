"""Real prose, typed at random speeds while questions come and go, never answers one."""

import random
import re
from itertools import cycle
from pydoc_data.topics import topics

from chat_host import Chat

from richinput import Config
from richinput.choosing import ENTER
from richinput.testing import Wait
from richinput.transcript.conversation import Conversation
from richinput.transcript.questions import Question
from richinput.transcript.running import Running
from richinput.ui.tty.answering import hear, presses_of

CHOICES = {"y": "yes", "n": "no", "a": "always", "t": "this time", "i": "ignore"}


def messages(chance):
    """Gives runs of a few words from Python's manual, for ever. Many start with a choice's key."""
    words = cycle(re.findall(r"[A-Za-z][A-Za-z,.]*", " ".join(topics.values())))
    while True:
        message = " ".join(next(words) for _ in range(chance.choice([1, 1, 1, 2, 4])))
        if message not in CHOICES:  # That and Enter is how a question is answered.
            yield message


def gap(chance):
    return chance.choice([0.01, 0.1, 0.1, 0.3, 1, 10]) * chance.uniform(0.5, 2)


def test_over_10000_questions_none_is_answered_and_the_draft_is_the_prose():
    chance, now = random.Random(1), [0.0]
    running = Running(Conversation(Config(), lambda: now[0]))
    prose, arrived, questions, keys_held = [], [], [], 0
    running.has_draft = lambda: bool(arrived) and arrived[-1] != ENTER

    def withdraw():
        if running.question:
            running.withdraw(running.question)
        arrived.extend(running.given_back)
        running.given_back = ""

    for message in messages(chance):
        for press in presses_of(message + ENTER):
            if chance.random() < 0.2:
                withdraw()
                questions.append(Question("Run this?", CHOICES))
                running.ask(questions[-1], None)
                questions[-1].choosing.show()
            now[0] += gap(chance)
            prose.append(press.data)
            passed_on = hear(running.question.choosing, press, []) if questions else [press]
            keys_held += not passed_on
            arrived += [each.data for each in passed_on]
        if len(questions) >= 10_000:
            break
    withdraw()
    assert "".join(arrived) == "".join(prose)
    assert {question.answer.result() for question in questions} == {None}
    assert keys_held > 1000


def test_in_a_running_prompt():
    chance, sent, questions = random.Random(2), [], []
    with Chat() as chat:
        for _, message in zip(range(8), messages(chance), strict=False):
            sent.append(message)
            for key in message + ENTER:
                if chance.random() < 0.2:
                    if questions:
                        chat.call(questions[-1].cancel)
                    questions.append(chat.spawn(chat.transcript.ask_async("Run this?", CHOICES)))
                chat.send(Wait(gap(chance)), key)
        assert chat.submitted == sent
        assert not [each for each in questions if each.done() and not each.cancelled()]
