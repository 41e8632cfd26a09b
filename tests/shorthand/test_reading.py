"""Games as players write them: each comes out right, or is refused by name."""

import contextlib
import contextvars
import itertools
import random
import re
from dataclasses import replace

import pytest

from tests.random_rules import random_rules
from tests.support import DATA
from upcard import Rules, UpcardError, load_rules
from upcard.game.load import load_game, parse_game, parse_rules, with_settings
from upcard.game.offers import make_offer
from upcard.game.presets import PRESETS, USUAL
from upcard.game.remarks import Remark, collected
from upcard.game.shorthand import describe_game, game_title, shorthand


@pytest.fixture(autouse=True)
def remarks():
    with collected() as heard:
        yield heard


def rows(name):
    lines = (DATA / name).read_text(encoding="utf-8").splitlines()[1:]
    return [tuple(line.split("\t")) for line in lines]


def assert_reads_as(text, differences):
    expected = parse_rules({"preset": "usual"} | dict(d.split("=") for d in differences.split()))
    read = parse_game(text)
    assert read.penetration == pytest.approx(expected.penetration, abs=5e-5), text
    assert replace(read, penetration=expected.penetration) == expected, text


@pytest.mark.parametrize(("text", "differences"), rows("games.tsv"))
def test_listed_games_in_any_case_order_and_punctuation(text, differences):
    assert_reads_as(text, differences)
    long = r"no \w+|\S+ pen|6 decks|late surrender|1 deck cut|dealer .*17|resplit aces|6-5 payoffs"
    phrases = re.findall(rf"(?i){long}|[^\s,]+", text)
    rng = random.Random(text)
    for between in (" ", ",", ", ", "; ", " / ", " | ", " - ", "\n", "\t"):
        for case in (str.upper, str.lower, str.title):
            rng.shuffle(phrases)
            assert_reads_as(case(between.join(phrases)), differences)


@pytest.mark.parametrize(("text", "expected"), rows("written_games.tsv"))
def test_surveys_placards_and_prose(text, expected):
    for written in (text, text.upper()):
        if expected.startswith("!"):
            with pytest.raises(UpcardError, match=f"(?i){re.escape(expected[1:])}") as refusal:
                parse_game(written)
            assert "Did you mean '" not in str(refusal.value)
        else:
            assert_reads_as(written, expected)


@pytest.mark.parametrize(
    ("text", "cards"),
    [("6D 5/6", 260), ("6D 4/6", 208), ("2D 70/104", 70), ("spanish 1 deck cut", 240)],
)
def test_the_cut_card_is_exactly_where_it_was_said_to_be(text, cards):
    assert parse_game(text).cut_card == cards


def test_any_game_reads_back_from_its_description():
    rng = random.Random(12)
    games = [*PRESETS.values(), parse_game("2D 70/104 $25-$5000"), replace(USUAL, penetration=1e-5)]
    for _ in range(150):
        rules = random_rules(rng, penetration=rng.choice([0, 0.02, 0.675, 1, rng.random()]))
        games.append(replace(rules, side_bets=[offer.name for offer in rules.side_bets]))
    for rules in games:
        assert parse_game(describe_game(rules)) == parse_game(game_title(rules)) == rules
        assert shorthand(load_rules(shorthand(rules))) == shorthand(rules)


def test_a_side_bet_on_its_own_terms_does_not_read_back_as_another():
    rules = replace(USUAL, side_bets=[make_offer("21+3", {"max_bet": 25})])
    with pytest.raises(UpcardError, match="own terms"):
        parse_game(describe_game(rules))


# Every kind of word that release 1 took, by option, with the value that it gave.
RELEASED = {
    "preset": {name: name for name in PRESETS if name in ("classic", "online", "no-hole-card")}
    | {"european": "european", "single_deck-6-5": "single-deck-6-5", "Downtown": "downtown"},
    "decks": {"SD": 1, "DD": 2, "4D": 4, "06D": 6, "8 decks": 8, "1-deck": 1, "2DECKS": 2},
    "hit_soft_17": {"H17": True, "S17": False},
    "double_on": {"DOA": "any", "DA2": "any", "D9-11": "9-11", "D9": "hard-9-11"}
    | {"D10": "hard-10-11"},
    "double_after_split": {"DAS": True, "NDAS": False, "no DAS": False, "no-das": False},
    "max_hands": {"SP1": 1, "SP4": 4, "3 hands": 3, "2-hand": 2, "4HANDS": 4},
    "resplit_aces": {"RSA": True, "NRSA": False, "noRSA": False},
    "hit_split_aces": {"HSA": True, "NHSA": False, "no HSA": False},
    "surrender": {"LS": "late", "ES": "early", "NS": "none", "NSR": "none", "no LS": "none"},
    "hole_card": {"PEEK": "peek", "ENHC": "none", "NHC": "none", "ENHC OBO": "none-original-bets"},
    "insurance": {"NI": False},
    "charlie": {"5CC": 5, "0CC": 0},
    "blackjack_pays": {"6:5": "6:5", "6/5": "6:5", "BJ7/5": "7:5", "2/2": "1:1", "150:100": "3:2"}
    | {"2/1": "2:1", "1:1": "1:1"},
    "penetration": {"75%": 0.75, "0%": 0, ".5%": 0.005, "100%": 1, "10%": 0.1, "11%": 0.11},
    "side_bets": {"21+3": "21+3", "lucky-ladies": "lucky-ladies"},
}


def test_released_words_keep_their_meaning_beside_any_other():
    for first, second in itertools.permutations(RELEASED, 2):
        for one, other in itertools.product(RELEASED[first], RELEASED[second]):
            meant = parse_rules({first: RELEASED[first][one], second: RELEASED[second][other]})
            assert parse_rules(f"{one} {other}") == parse_rules(f"{one},{other}") == meant


def test_python_is_warned_of_the_classic_game():
    with collected():
        assert load_rules("6D H17 DAS") == Rules(hit_soft_17=True, double_after_split=True)
    with pytest.warns(Remark, match="only on 9 to 11 and no resplits.*'usual 6D H17 DAS'"):
        contextvars.Context().run(load_rules, "6D H17 DAS")


@pytest.mark.parametrize(
    ("start", "text", "settings", "said"),
    [
        ("classic", "6D DOA", [], ["with no resplits."]),
        ("classic", "6D DOA RSA", [], ["no resplits", "'RSA' has no effect"]),
        ("classic", "6D DOA RSA", ["max_hands=4"], []),
        ("classic", "6D DOA SP4", [], []),
        ("classic", "classic H17", [], []),
        ("classic", "usual 6D H17 DAS", [], []),
        ("usual", "6D H17 DAS RSA", [], []),
        ("usual", "spanish 21 S17", [], []),
        ("usual", "nrs,rsa", [], ["'rsa' has no effect"]),
        ("usual", "DAS DSA", [], ["'DSA' has no effect"]),
        ("usual", "classic", ["resplit_aces=true"], ["'resplit aces' has no effect"]),
        ("usual", "2D H17 NM PV", [], ["'NM', 'PV'"]),
        ("usual", "Vegas Strip 8D H17 DAS", [], ["adds RSA LS"]),
        ("usual", "online 8D DAS", [], ["adds D9-11 SP2"]),
        ("usual", "H17 70/104", [], ["2 decks"]),
        ("usual", "ENHC surrender vs 2-10", [], ["taken as ES10"]),
        ("usual", "ENHC surrender", [], ["taken as late surrender"]),
        ("usual", "ENHC LS", [], []),
        ("usual", "6D surrender", [], []),
        ("usual", "6D 2 hands", [], ["not as spots"]),
        ("usual", "6D split to 2 hands", [], []),
        ("usual", "6D 21+3 $10", [], ["not of the side bet"]),
        ("usual", "6D $10 21+3", [], []),
        ("usual", "2 to 1 insurance", [], ["what insurance pays"]),
        ("usual", "6D 5/10", [], ["not as betting limits"]),
        ("usual", "6D 99.5%", [], ["not as the return"]),
        ("usual", "DD 10-11", [], ["not as double deck"]),
        ("usual", "dealer doesn't peek", [], ["taken as ENHC"]),
        ("usual", "8 Spanish decks H17", [], ["add 'Spanish 21'"]),
        ("usual", "6D free doubles", [], ["add 'Free Bet'"]),
        ("usual", "both dealer cards face up", [], ["add 'Double Exposure'"]),
        ("usual", "dealer cards exposed, ties lose", [], []),
    ],
)
def test_what_was_assumed_is_said(remarks, start, text, settings, said):
    load_game(text, settings, start=start)
    assert len(remarks) == len(said)
    assert all(words in remark for words, remark in zip(said, remarks, strict=True))


def test_a_file_means_the_same_as_a_game_and_says_so(remarks, tmp_path):
    (tmp_path / "mine.toml").write_text("decks = 2")
    assert load_game(str(tmp_path / "mine.toml")) == Rules(decks=2)
    assert 'preset = "usual"' in remarks[0]
    with pytest.raises(UpcardError, match="not a preset"):
        parse_game(str(tmp_path / "mine.toml"))


@pytest.mark.parametrize(
    ("settings", "options"),
    [
        ("penetration=4.5/6", {"penetration": 0.75}),
        ("penetration=3 decks", {"penetration": 0.5}),
        ("penetration=156 cards", {"penetration": 0.5}),
        ("penetration=80 percent", {"penetration": 0.8}),
        ("penetration=CSM", {"penetration": 0}),
        ("penetration=1 deck cut|decks=8", {"penetration": 0.875, "decks": 8}),
        ("surrender=ES10", {"surrender": "early", "surrender_against_ace": False}),
        ("surrender=no", {"surrender": "none"}),
        ("hole_card=ENHC|double_on=D10", {"hole_card": "none", "double_on": "hard-10-11"}),
        ("decks=two|min_bet=$25|max_bet=$1,000", {"decks": 2, "min_bet": 25, "max_bet": 1000}),
    ],
)
def test_settings_take_the_same_words(settings, options):
    assert with_settings(PRESETS["downtown"], ["decks=6", *settings.split("|")]) == replace(
        PRESETS["downtown"], **{"decks": 6} | options
    )


@pytest.mark.parametrize(
    "setting", ["penetration=6/5", "blackjack_pays=5/6", "surrender=H17", "das=true", "decks=H17"]
)
def test_a_setting_changes_only_its_own_option(setting):
    with pytest.raises(UpcardError):
        with_settings(USUAL, [setting])


@pytest.mark.parametrize(
    ("text", "meant"),
    [("vegas-stirp", "vegas-strip"), ("6D surender", "surrender"), ("nosurrender", None)],
)
def test_only_a_slip_of_the_keys_gets_a_suggestion(text, meant):
    with pytest.raises(UpcardError) as refusal:
        parse_game(text)
    assert re.findall("Did you mean '(.*)'", str(refusal.value)) == [meant] * bool(meant)


def test_no_jumble_of_words_gives_a_traceback():
    rng = random.Random(3)
    words = [word for text, _ in rows("written_games.tsv") for word in re.split(r"\b", text)]
    words += ["0", "0/0", "1/0", "٣", "²", "9" * 30, "=", "decks=", "side_bets=x", "x=1", "$0"]
    for _ in range(1500):
        with contextlib.suppress(UpcardError):
            read = parse_game(rng.choice(["", " "]).join(rng.choices(words, k=rng.randint(1, 5))))
            assert parse_game(describe_game(read)) == read
