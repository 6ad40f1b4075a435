"""A program or a script written against release 0.1.0 finds every name, argument, command and flag."""

from importlib import import_module

import pytest

from tests.releases import kept, offered

KEPT = kept.read(kept.FORMAT_1 / "offered.json.xz")


def breaks(was, now, name):
    for choice in was.get("choices", ()):
        if choice not in now.get("choices", ()):
            yield f"{name} has lost {choice}"
    if "arguments" in was:
        yield from (f"{name}: {each}" for each in argument_breaks(was["arguments"], now.get("arguments", {})))
    for member, shape in was.get("members", {}).items():
        if member in now.get("members", {}):
            yield from breaks(shape, now["members"][member], f"{name}.{member}")
        else:
            yield f"{name}.{member} is gone"


def argument_breaks(was, now):
    for place, (name, (kind, optional)) in enumerate(was.items()):
        if name not in now:
            yield f"{name} is gone"
        elif kind != "KEYWORD_ONLY" and (list(now).index(name), now[name][0]) != (place, kind):
            yield f"{name} has moved"
        elif optional and not now[name][1]:
            yield f"{name} has become required"
    yield from (f"{name} is new and required" for name in now if name not in was and not now[name][1])


@pytest.mark.parametrize("path", KEPT["names"])
def test_every_offered_name_imports_from_its_place_and_takes_its_arguments(path):
    module, names = import_module(path), KEPT["names"][path]
    assert [name for name in names if not hasattr(module, name)] == []
    assert [name for name in names if name not in getattr(module, "__all__", names)] == []
    shapes = {name: offered.shape(getattr(module, name)) for name in names}
    assert [each for name in names for each in breaks(names[name], shapes[name], name)] == []


@pytest.mark.parametrize(
    ("changed", "found"),
    [
        (lambda match, seed=None, ruleset=None: None, []),
        (lambda seed, match: None, ["f: match has moved", "f: seed has moved"]),
        (lambda match, *, seed=None: None, ["f: seed has moved"]),
        (
            lambda match, seed, ruleset: None,
            ["f: seed has become required", "f: ruleset is new and required"],
        ),
        (lambda match, key=None: None, ["f: seed is gone"]),
    ],
)
def test_only_a_trailing_optional_argument_may_be_added(changed, found):
    assert list(breaks(offered.shape(lambda match, seed=None: None), offered.shape(changed), "f")) == found


def assert_still_accepts(was, now, name):
    assert now.get("takes_value") == was.get("takes_value"), name
    assert was["required"] or not now["required"], name
    assert now["many"] or not was["many"], name
    assert not now["choices"] or (was["choices"] and set(was["choices"]) <= set(now["choices"])), name


@pytest.mark.parametrize("command", KEPT["commands"])
def test_every_command_takes_its_flags_and_arguments(command):
    was, now = KEPT["commands"][command], offered.commands()[command]
    for flag, usage in was["flags"].items():
        assert_still_accepts(usage, now["flags"][flag], flag)
    count = len(was["arguments"])
    for usage, today in zip(was["arguments"], now["arguments"][:count], strict=True):
        assert_still_accepts(usage, today, "an argument")
    added = [usage for flag, usage in now["flags"].items() if flag not in was["flags"]]
    assert not any(usage["required"] for usage in [*added, *now["arguments"][count:]])
