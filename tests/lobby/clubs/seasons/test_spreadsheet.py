import pytest

from rtff_lobby.clubs.seasons.spreadsheet import as_text

CONVERTED = ["=1+1", "+44", "-Bo-", "@home", "＝SUM(A1)", "007", "1-2", ".5", "£5", "(3)", "#N/A", "'Arry"]


@pytest.mark.parametrize("name", [*CONVERTED, "true", "FALSE", "Jan 2", "April 2", "mar-26"])
def test_what_a_spreadsheet_would_convert_follows_an_apostrophe(name):
    assert as_text(name) == f"'{name}"


@pytest.mark.parametrize("name", ["Ann", "Sam 2", "April", "Trueman", "⚽ Bo", "Ødegaard", "علي", "a=b"])
def test_any_other_name_is_left_alone(name):
    assert as_text(name) == name
