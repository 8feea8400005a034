"""Describes the public interface as JSON. Run it with a release installed to pin that release."""

import asyncio
import inspect
import json

from prompt_toolkit import PromptSession
from prompt_toolkit.input import DummyInput
from prompt_toolkit.output import DummyOutput

import assist
import richinput
import richinput.testing

_PROTOCOLS = ("__enter__", "__exit__", "__aenter__", "__aexit__", "__str__", "__iter__")


async def _reply_class(session):
    async with richinput.Transcript(session) as transcript, transcript.reply() as reply:
        return type(reply)


def public_objects():
    """Each exported name, and the class of each object that the exports return."""
    session = PromptSession(input=DummyInput(), output=DummyOutput())
    exported = {
        f"{module.__name__}.{name}": getattr(module, name)
        for module in (richinput, richinput.testing, assist)
        for name in module.__all__
    }
    return exported, {
        "attach()": type(richinput.attach(session)),
        "render()": type(richinput.render("")),
        "Transcript.reply()": asyncio.run(_reply_class(session)),
    }


def parameters(function):
    """Each parameter as its name, its kind and its default, which is None if it has none."""
    return [
        [each.name, each.kind.name, None if each.default is each.empty else repr(each.default)]
        for each in inspect.signature(function).parameters.values()
    ]


def _is_ours(cls):
    return cls.__module__.partition(".")[0] in ("richinput", "assist")


def _members(cls):
    names = {name for base in filter(_is_ours, cls.__mro__) for name in vars(base)}
    names |= set(getattr(cls, "__dataclass_fields__", ()))
    for name in sorted(names):
        if name[0] != "_" or name in _PROTOCOLS or name.startswith("__pt_"):
            yield name, getattr(cls, name, None)


def _describe(thing):
    if isinstance(thing, property) and thing.fset:
        return {"kind": "settable"}
    if not callable(thing):
        return {"kind": "value"}
    kind = "coroutine" if inspect.iscoroutinefunction(thing) else "function"
    return {"kind": kind, "parameters": parameters(thing)}


def interface():
    exported, returned = public_objects()
    found = {}
    for name, thing in (exported | returned).items():
        if not inspect.isclass(thing):
            found[name] = _describe(thing)
            continue
        if name in exported:  # Only we construct the others.
            bases = [base.__name__ for base in thing.__mro__[:-1] if not _is_ours(base)]
            found[name] = {"kind": "class", "parameters": parameters(thing), "bases": bases}
        found |= {f"{name}.{member}": _describe(value) for member, value in _members(thing)}
    return found


if __name__ == "__main__":
    entries = (f"{json.dumps(name)}: {json.dumps(entry)}" for name, entry in interface().items())
    print("{\n" + ",\n".join(entries) + "\n}")
