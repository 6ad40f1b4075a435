"""A line-up reads the same however it was typed, pasted or saved."""

import unicodedata

import pytest

from rtff_feed_ingest.own_matches.making import understand

XI = [
    "Đorđević", "O'Neill", "van Dijk", "Müller-Lüdenscheidt", "St Juste", "N. Kanté",
    "Çalhanoğlu", "Cam Bench", "Vinícius Jr.", "손흥민", "محمد صلاح",
]  # fmt: skip
BENCH = ["Ødegaard", "Иванов"]
NUMBERED = [f"{number} {name}" for number, name in enumerate(XI, 1)]
SUBS = "Subs: " + ", ".join(BENCH)
PLAIN = "\n".join([*XI, "Subs:", *BENCH])
FULL_WIDTH = str.maketrans("0123456789,:()", "０１２３４５６７８９，：（）")


def each(pattern, between="\n"):
    return between.join(pattern.format(n=n, name=name) for n, name in enumerate(XI, 1)) + "\n" + SUBS


def rows(between):
    return between.join(", ".join(XI[start:end]) for start, end in ((0, 1), (1, 5), (5, 8), (8, 11)))


WITHOUT_NUMBERS = {
    "one a line": PLAIN,
    "commas": ", ".join(XI) + "\n" + SUBS,
    "one line": ",".join(XI) + ". " + SUBS + ".",
    "and": ", ".join(XI[:-1]) + f" and {XI[-1]}\n{SUBS}",
    "CRLF and BOM": "\ufeff" + PLAIN.replace("\n", "\r\n") + "\r\n\r\n",
    "CR": PLAIN.replace("\n", "\r"),
    "double spaced": PLAIN.replace("\n", "\n\n"),
    "no-break spaces": PLAIN.replace(" ", "\xa0").replace("\n", "\xa0\n"),
    "NFD": unicodedata.normalize("NFD", PLAIN),
    "curly apostrophe": PLAIN.replace("'", "’"),
    "direction marks": each("\u200f{name}\u200e"),
    "tabs": each("{name}", "\t"),
    "Arabic commas": each("{name}", "، "),
    "Chinese commas": each("{name}", "、"),
    "bullets": each("• {name}"),
    "dashes": each("- {name}"),
    "bold": each("*{name}*"),
    "quoted": each('"{name}"', ","),
    "emoji": each("⚽️ {name} 🇧🇷👍🏽"),
    "emoji between": each("{name}", " 🔴 "),
    "news site": f"Red Lion (4-3-3): {rows('; ')}.\nSubs not used: {', '.join(BENCH)}.\nManager: Al Gray",
    "German paper": f"Red Lion: {rows(' - ')}\nErsatzbank: {', '.join(BENCH)}\nTrainer: Al Gray",
    "bench in brackets": f"{', '.join(XI)} ({SUBS})",
    "who replaced whom": PLAIN.replace("van Dijk", "van Dijk (Ødegaard, 67')"),
    "captain and keeper": PLAIN.replace("Đorđević", "Đorđević (GK)").replace("Juste", "Juste (c)"),
    "other brackets": PLAIN.replace("Đorđević", "Đorđević [gk]").replace("Juste", "Juste ©"),
    "formation above": f"4-2-3-1\n{PLAIN}",
    "bare formation": f"442\n{PLAIN}",
    "title above": f"🔴 Starting XI v Alder Park 🔴\n{PLAIN}\n#COYR https://example.org/a",
    "title with a colon": f"Our lot for Sunday:\n{PLAIN}",
    "title set apart": f"Red Lion\n\n{PLAIN}",
    "title over a list": f"Red Lion\n{', '.join(XI)}\n{SUBS}",
    "title and formation": f"Red Lion 4–4–2\n{PLAIN}",
    "the team's own name": f"harbour\n{PLAIN}",
    "chat message": f"[12/03/2026, 10:15] Dave: Team for today\nKO 10:30\n{PLAIN}\nCome on lads!",
    "Substitutes": PLAIN.replace("Subs:", "\nSUBSTITUTES"),
    "Bench": PLAIN.replace("Subs:\n", "🪑 Bench - "),
    "marked subs": "\n".join([*XI, *(f"{name} (sub)" for name in BENCH)]),
    "Sub's": PLAIN.replace("Subs:\n", "Sub's: "),
    "Subs today": PLAIN.replace("Subs:", "Subs today:"),
    "subs after a comma": f"{', '.join(XI)}, subs {', '.join(BENCH)}",
    "subs after a dash": f"{', '.join(XI)} Subs - {', '.join(BENCH)}",
    "Japanese bench": PLAIN.replace("Subs:", "ベンチ："),
    "Jr. after a comma": PLAIN.replace(" Jr.", ", Jr."),
    "Jr. in brackets": PLAIN.replace("Jr.", "(Jr.)"),
    "captain in full": PLAIN.replace("Juste", "Juste captain"),
    "a date above": f"Saturday 12 March\n{PLAIN}",
    "a league above": f"Sunday League Div 2\n{PLAIN}",
    "a score above": f"Red Lion 2-1 Alder\n{PLAIN}",
    "chatter below": f"{PLAIN}\nMeet at 9.30\n\nCome on you reds",
    "headings on one line": "GK: {}, DF: {}; Midfield: {} FW: {}. ".format(*rows("|").split("|")) + SUBS,
    "unspaced headings": PLAIN.replace("손흥민", "FW손흥민"),
    "coach below": f"{PLAIN}\nHead coach:\nAl Gray",
    "coach in brackets": f"{PLAIN}\nAl Gray (coach)",
    "headings": "GK: {}\nDefenders: {}\nMidfield\n{}\nFW: {}\n".format(*rows("|").split("|")) + SUBS,
}
WITH_NUMBERS = {
    "before": each("{n} {name}"),
    "with stops": each("{n}. {name}"),
    "with brackets": each("{n}) {name}"),
    "with dashes": each("{n} - {name}"),
    "with colons": each("{n}: {name}"),
    "with hashes": each("#{n} {name}", ", "),
    "after": each("{name} {n}", ", "),
    "after in brackets": each("{name} ({n})"),
    "after a dash": each("{name} – {n}"),
    "after a comma": each("{name}, {n}", "; "),
    "spreadsheet": "No\tName\n" + each("{n}\t{name}"),
    "CSV": "number,name\n" + each("{n},{name}"),
    "no separators": each("{n} {name}", " "),
    "only brackets before": each("({n}) {name}", " "),
    "only brackets after": each("{name} ({n})", " "),
    "ordinals": each("{n}º {name}"),
    "Japanese counters": each("{n}番 {name}"),
    "full width": each("{n} {name}", ",").translate(FULL_WIDTH),
    "Arabic digits": each("{n} {name}").translate(str.maketrans("0123456789", "٠١٢٣٤٥٦٧٨٩")),
    "keycaps": each("{n}\ufe0f\u20e3 {name}"),
    "under any title": "Red Lion\n" + each("{n} {name}"),
    "on the line above": "".join(f"{n}\n{name}\n" for n, name in enumerate(XI, 1))
    + "Subs\n12\n"
    + "\n13\n".join(BENCH),
    "on the line below": each("{name}\n{n}"),
}


def read(text):
    return understand({"name": "Harbour", "line_up": text})


@pytest.mark.parametrize("form", [*WITHOUT_NUMBERS, *WITH_NUMBERS])
def test_every_form_gives_the_same_team(form):
    understood = read((WITHOUT_NUMBERS | WITH_NUMBERS)[form])
    listed = understood.footballers
    assert [(one.name, one.starter) for one in listed] == [(name, name in XI) for name in XI + BENCH]
    assert [one.name for one in listed if one.position == "GK"] == XI[:1]
    assert [one.number for one in listed[:11]] == ([*range(1, 12)] if form in WITH_NUMBERS else [None] * 11)
    assert understood.problems == []
    assert read(understood.line_up).footballers == listed


@pytest.mark.parametrize(
    ("text", "positions"),
    [
        (PLAIN, "GDDDDMMMMFF"),
        (f"3-5-2\n{PLAIN}", "GDDDMMMMMFF"),
        (f"Red Lion (1-4-2-3-1)\n{PLAIN}", "GDDDDMMMMMF"),
        (rows("; "), "GDDDDMMMFFF"),
        (rows("\n"), "GDDDDMMMFFF"),
        (PLAIN.replace("van Dijk", "van Dijk GK"), "DDGDDMMMMFF"),
        (PLAIN.replace("van Dijk", "🧤 van Dijk"), "DDGDDMMMMFF"),
        (PLAIN.replace("O'Neill", "O'Neill (ST, c)").replace("Иванов", "Иванов (GK)"), "GFDDDMMMMFF"),
    ],
)
def test_positions_come_from_marks_then_the_formation_then_the_order(text, positions):
    assert "".join(one.position[0] for one in read(text).footballers if one.starter) == positions


@pytest.mark.parametrize("between", ["\n", ", "])
@pytest.mark.parametrize(
    "marked",
    [
        *("{} (C, GK)", "{} (GK, debut)", "{} (in goal)", "{} (GK", "{} goalkeeper", "{} - GK"),
        *("{} (вр)", "{} (حارس مرمى)", "GK: {}", "GK - {}", "Goalkeeper: {}", "In goal: {}"),
    ],
)
def test_a_keeper_who_is_marked_later_in_the_list_keeps_goal(marked, between):
    listed = read(between.join(XI).replace("van Dijk", marked.format("van Dijk"))).footballers
    assert [one.name for one in listed] == XI
    assert [one.name for one in listed if one.position == "GK"] == ["van Dijk"]


@pytest.mark.parametrize(
    ("text", "problem"),
    [
        ("\n".join(XI[:10]), "It has 10 starters"),
        ("Starting XI\n" + "\n".join(XI[:10]), "It has 10 starters"),
        ("Red Lion\n" + "\n".join(NUMBERED[:10]), "It has 10 starters"),
        ("\n".join([*XI, "Ames"]), "It has 12 starters"),
        ("\n".join(["JJ", *XI]), "It has 12 starters"),
        ("Saturday 12 March\n" + "\n".join(XI[:10]), "It has 10 starters"),
        (", ".join(XI[:10]).replace(" Jr.", ", Jr."), "It has 10 starters"),
        (", ".join([*XI, "Ames"]), "It has 12 starters"),
        ("\n".join([*XI, "", *BENCH]), 'Put "Subs:" before'),
        pytest.param("a:" * 2000, "the limit is 40", id="nothing but labels"),
        ("", "It has 0 starters"),
        (PLAIN.replace("Иванов", "VAN  DIJK"), "van Dijk is in it twice"),
        (PLAIN.replace("Dijk", "Dijk (GK)").replace("Juste", "Juste (GK)"), "2 goalkeepers"),
        (PLAIN.replace("Dijk", "D" * 90), "1 to 80 characters"),
        (PLAIN + "".join(f"\nSub{'x' * n}" for n in range(1, 30)), "the limit is 40"),
    ],
)
def test_a_line_up_that_cannot_be_used_says_why(text, problem):
    assert problem in " ".join(read(text).problems)


def test_what_is_not_a_footballer_is_shown():
    understood = read(WITHOUT_NUMBERS["news site"])
    assert (understood.title, understood.formation) == ("Red Lion", "4-3-3")
    assert understood.ignored == ["Manager: Al Gray"]
    assert read(WITHOUT_NUMBERS["who replaced whom"]).ignored == ["(Ødegaard, 67')"]
