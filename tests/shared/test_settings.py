import pytest

from rtff_shared.settings import SettingError, number


@pytest.mark.parametrize(("text", "value"), [("", 8), ("  ", 8), (" 2 ", 2), ("2.5", 2.5)])
def test_a_number_forgives_spaces_and_a_blank_one_is_unset(monkeypatch, text, value):
    monkeypatch.setenv("RTFF_POOL_SIZE", text)
    assert number("RTFF_POOL_SIZE", 8, least=2) == value


@pytest.mark.parametrize("text", ["many", "1", "inf", "nan"])
def test_a_bad_number_is_refused_by_name(monkeypatch, text):
    monkeypatch.setenv("RTFF_POOL_SIZE", text)
    with pytest.raises(SettingError, match=f"^RTFF_POOL_SIZE must be a number from 2 up, not '{text}'$"):
        number("RTFF_POOL_SIZE", 8, least=2)
