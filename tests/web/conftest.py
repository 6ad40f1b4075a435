import pytest

from tests.web.devices import PHONE, TV, Device, chromium


def pytest_configure(config):
    config.addinivalue_line("markers", "layouts: each check also measures its screen at 320 px and 200% text")


@pytest.fixture(scope="module")
def browser():
    with chromium() as browser:
        yield browser


@pytest.fixture
def device(browser, stack, request):
    """Makes devices on the shared stack. A script error on any of them fails the test."""
    made = []
    is_measured = bool(request.node.get_closest_marker("layouts"))

    def make(shape, **options):
        made.append(Device(browser, stack.url, shape, is_measured, **options))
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
