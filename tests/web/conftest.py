import pytest

from tests.web.devices import PHONE, TV, Device, chromium


@pytest.fixture(scope="module")
def browser():
    with chromium() as browser:
        yield browser


@pytest.fixture
def device(browser, stack):
    """Makes devices on the shared stack. A script error on any of them fails the test."""
    made = []

    def make(shape, **options):
        made.append(Device(browser, stack.url, shape, **options))
        return made[-1]

    yield make
    for each in made:
        each.context.close()
    assert [fault for each in made for fault in each.faults] == []


@pytest.fixture
def phone(device):
    return lambda **options: device(PHONE, **options)


@pytest.fixture
def tv(device):
    return lambda: device(TV)
