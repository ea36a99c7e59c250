import pytest

from softlib import fuzzy
from softlib.fuzzy import Clause, Rule

speed = fuzzy.partition("road speed", (0, 1), ["very low", "low", "not safe", "safe", "mulțime"])
gap = fuzzy.partition("gap", (0, 1), ["small", "hot and cold", "small"])
brake = fuzzy.partition("brake", (0, 1), ["soft", "hard"])
horn = fuzzy.partition("horn", (0, 1), ["off", "on"])
HARD = [(0, 1)]


def read(sentence):
    return fuzzy.Mamdani([speed, gap], [brake, horn], [sentence]).rules[0]


@pytest.mark.parametrize(
    ("sentence", "rule"),
    [
        ("if road speed is very low then brake is hard", Rule([(0, 0)], HARD)),
        ("IF Road  Speed IS Low, THEN brake is hard", Rule([(0, 1)], HARD)),
        ("If road speed is low then brake is hard.", Rule([(0, 1)], HARD)),
        ("if road speed is not low then brake is hard", Rule([(0, 1, True)], HARD)),
        ("if road speed is not safe then brake is hard", Rule([(0, 2)], HARD)),
        ("if road speed is mul\u0163ime then brake is hard", Rule([(0, 4)], HARD)),
        (
            "if gap is hot and cold and gap is small#2 then brake is hard",
            Rule([(1, 1), (1, 2)], HARD),
        ),
        (
            "if gap is small#1 or road speed is low then brake is hard",
            Rule([(1, 0), (0, 1)], HARD, "or"),
        ),
        (
            "if road speed is low then brake is not soft and horn is on, with weight 0,25",
            Rule([(0, 1)], [Clause(0, 0, negated=True), Clause(1, 1)], weight=0.25),
        ),
        ("if not road speed is low then brake is hard", Rule([(0, 1, True)], HARD)),
        ("if not (road speed is not low) then brake is hard", Rule([(0, 1)], HARD)),
        (
            "if not road speed is low and gap is small#1 then not brake is soft",
            Rule([(0, 1, True), (1, 0)], [(0, 0, True)]),
        ),
        ("if road speed is very safe then brake is hard", Rule([(0, 3, False, 2)], HARD)),
        ("if road speed is not somewhat low then brake is hard", Rule([(0, 1, True, 0.5)], HARD)),
        ("if road speed is very very safe then brake is hard", Rule([(0, 3, False, 4)], HARD)),
        (
            "if road speed is low^1.3 then brake is extremely hard",
            Rule([(0, 1, False, 1.3)], [(0, 1, False, 3)]),
        ),
    ],
)
def test_sentences(sentence, rule):
    assert read(sentence) == rule


@pytest.mark.parametrize(
    "sentence",
    [
        "If (road speed is low) or (gap is not small#1) then (brake is hard)(horn is on) (0.5)",
        "12. If road speed is low or gap is not small#1 then brake is hard, horn is on (0.5)",
        "1. If (road speed is low) or (gap isn't small#1), then (brake is hard) and (horn is on)"
        " (0.5000)",
        "R3: (road speed==low) | (gap~=small#1) => (brake=hard)(horn=on) (0.5)",
        "road speed==low | gap~=small#1 => brake=hard, horn=on (.5)",
        "2. (road speed == low) || (gap != small#1) => (brake == hard) && (horn == on) (0.5)",
    ],
)
def test_rules_as_matlab_and_octave_show_them(sentence):
    assert read(sentence) == Rule([(0, 1), (1, 0, True)], [(0, 1), (1, 1)], "or", 0.5)


def test_names_may_hold_brackets_and_symbols():
    level = fuzzy.partition("level (m^3)", (0, 1), ["<=5", "(5, 9)", "R&D (1)", "is"])
    rules = [f"If (level (m^3) is {label}) then (brake is hard) (1)" for label in level.labels]
    system = fuzzy.Mamdani([level], [brake], rules)
    assert [rule.premises[0].value for rule in system.rules] == [0, 1, 2, 3]
    assert system.replace(rules=system.sentences) == system


@pytest.mark.parametrize("power", [0.5, 1, 2, 3, 4, 1.7])
@pytest.mark.parametrize("value", [0, 1, 3])
def test_hedges_and_not_are_told_from_labels_that_start_with_them(value, power):
    system = fuzzy.Mamdani([speed], [brake], [Rule([(0, value, True, power)], HARD)])
    assert system.replace(rules=system.sentences) == system


def test_a_hedged_clause_unpacks_as_a_triple():
    assert tuple(Clause(1, 2, True, power=2)) == (1, 2, True)


@pytest.mark.parametrize(
    ("sentence", "message"),
    [
        ("if road sped is low then brake is hard", "input 'road sped'; did you mean 'road speed'"),
        ("if road speed is lwo then brake is hard", "'lwo'; did you mean 'low'"),
        ("if road speed is low then break is hard", "output 'break'; did you mean 'brake'"),
        ("if gap is small then brake is hard", "did you mean 'small#"),
        ("road speed is low then brake is hard", "expected 'if' before 'road'"),
        ("if road speed is low", "expected 'then' at the end"),
        ("if road speed is then brake is hard", "value of road speed is missing before 'then'"),
        ("if road speed is low then brake is hard or horn is on", "before 'or'"),
        ("if road speed is low then brake is hard and brake is soft", "only once"),
        ("if road speed is low then brake is hard with weight 2", "weight must be from 0 to 1"),
        ("if gap is small#1 and gap is small#2 or road speed is low then horn is on", "mixes"),
        (Rule([(0, 9)], HARD), "set 10 of 'road speed', which has 5"),
        ("if road speed low then brake is hard", "expected 'is' after 'road speed', not 'low'"),
        ("if road speed is low brake is hard", "or 'then' after 'low', not 'brake'"),
        ("if not (gap is small#1 and road speed is low) then horn is on", "only one clause"),
        ("if (road speed is low then brake is hard", r"expected '\)' before 'then'"),
        ("if road speed is low then brake is hard (1.5)", "weight must be from 0 to 1"),
        ("if road speed is low then brake is hard (0.5) (1)", "weight must be a finite number"),
        ("if road speed is low^0 then brake is hard", "power must be above 0"),
        ("if road speed is slightly low then brake is hard", "'slightly low'; choose from"),
        (7, "a sentence or a Rule"),
    ],
)
def test_faulty_rules_are_named(sentence, message):
    with pytest.raises(ValueError, match=f"rule 1, .*{message}"):
        read(sentence)


def test_too_many_rules_are_refused_before_any_is_read():
    with pytest.raises(ValueError, match="100,001 rules are too many"):
        fuzzy.Mamdani([speed], [brake], ["nonsense"] * 100_001)


@pytest.mark.parametrize(
    ("romanian", "english"),
    [
        (
            "Dacă road speed este low şi gap NU  ESTE small#1, atunci brake este hard.",
            "if road speed is low and gap is not small#1 then brake is hard",
        ),
        (
            "daca nu (road speed este safe) sau gap este hot and cold atunci horn este on",
            "if road speed isn't safe or gap is hot and cold then horn is on",
        ),
        (
            "dacă road speed este foarte safe si gap este extrem de small#2 "
            "atunci brake este oarecum soft și horn este off cu ponderea 0,5",
            "if road speed is very safe and gap is extremely small#2 "
            "then brake is somewhat soft and horn is off with weight 0.5",
        ),
    ],
)
def test_a_rule_may_be_written_in_romanian(romanian, english):
    assert read(romanian) == read(english)


def test_a_name_may_be_a_romanian_keyword():
    nu, cu, si = (fuzzy.partition(name, (0, 1), ["da", "nu"]) for name in ("nu", "Cu", "SI"))
    sentences = ["if nu is nu then Cu is da, SI is nu", "dacă nu nu este nu atunci SI este da"]
    assert fuzzy.Mamdani([nu], [cu, si], sentences).rules == (
        Rule([(0, 1)], [(0, 0), (1, 1)]),
        Rule([(0, 1, True)], [(1, 0)]),
    )


@pytest.mark.parametrize("order", [1, -1])
def test_a_rule_is_read_the_same_whatever_rules_came_before_it(order):
    labels = ["hot", "hot and dry", "hot and dry is bad", "very hot", "hot then"]
    inputs = [fuzzy.partition(name, (0, 1), labels) for name in ("air", "dry")]
    values = [*labels, "very very hot", "hot^2", "hot and air is hot", "hot or dry is hot"]
    rules = [f"if air is {value} then brake is hard" for value in values][::order]
    alone = [fuzzy.Mamdani(inputs, [brake], [rule]).rules[0] for rule in rules]
    assert list(fuzzy.Mamdani(inputs, [brake], rules * 2).rules) == alone * 2
    assert len(set(alone)) == len(values)
