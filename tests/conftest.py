import os
import pkgutil

import pytest
from hypothesis import HealthCheck, settings

# Commands that the tests start inherit this too.
os.environ["RICHINPUT_RAISE_FAULTS"] = "1"
os.environ.pop("ACCESSIBLE", None)
# Without cached bytecode, each of those hundreds of commands would compile the package again.
os.environ.pop("PYTHONDONTWRITEBYTECODE", None)

settings.register_profile(
    "seeded",
    derandomize=True,
    database=None,
    deadline=None,
    max_examples=60,
    suppress_health_check=list(HealthCheck),
)
settings.register_profile(
    "fuzz", settings.get_profile("seeded"), derandomize=False, max_examples=400
)
settings.load_profile("seeded")


class InjectedFault(Exception):
    pass


@pytest.fixture
def inject_fault(monkeypatch, caplog):
    """Makes the function of a dotted name raise, for every call or those that `when` picks.

    The test then fails unless that fault, and no other, was contained and logged.
    """

    def inject(name, when=lambda *arguments: True):
        sound = pkgutil.resolve_name(name)

        def faulty(*arguments, **keywords):
            if when(*arguments):
                raise InjectedFault(name)
            return sound(*arguments, **keywords)

        monkeypatch.setattr(name, faulty)
        monkeypatch.delenv("RICHINPUT_RAISE_FAULTS", raising=False)

    yield inject
    logged = [record for record in caplog.get_records("call") if record.name == "richinput"]
    assert {record.exc_info[0] for record in logged} == {InjectedFault}
