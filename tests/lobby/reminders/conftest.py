import pytest

from tests.lobby.reminders.quiet_lobby import QuietLobby
from tests.support.push_service import push_service


@pytest.fixture
def lobby(lobby_service, monkeypatch):
    monkeypatch.setenv("RTFF_PUSH_SERVICES", f"{push_service().origin} {push_service('other').origin}")
    return QuietLobby(lobby_service)
