import base64
import csv
import io

import numpy as np
import pandas as pd
import pytest

from softlib import data, neurofuzzy
from softlib.workbench.designer.document import to_system
from softlib.workbench.designer.links import read_fragment
from softlib.workbench.fit.columns import describe
from softlib.workbench.fit.example import first_view, motor_table
from softlib.workbench.fit.plan import outline
from softlib.workbench.fit.predictions import as_csv
from softlib.workbench.fit.training import train

WORDS = {
    word: word for word in ["line", "predicted", "part", "training", "checking", "test", "unused"]
}


def opened(content, **changes):
    content = content.encode() if isinstance(content, str) else content
    source = {"name": "mine.csv", "content": base64.b64encode(content).decode()}
    return source, describe(source)["choices"] | changes


def text_of(**columns):
    return pd.DataFrame(columns).to_csv(index=False)


def trained(source, choices):
    job = train(source, choices)
    while True:
        try:
            next(job)
        except StopIteration as finished:
            return finished.value


def downloaded(source, choices, result):
    return as_csv(source, choices, result["fragment"], WORDS).removeprefix("\ufeff")


def test_the_example_shows_what_is_left_out_and_why():
    work = first_view()["work"]
    kinds = [column["kind"] for column in work["table"]["columns"]]
    assert kinds == ["id", "dates", "constant", "numbers", "numbers", "numbers"]
    assert (work["choices"]["inputs"], work["choices"]["target"]) == ([3, 4], 5)
    assert work["outline"]["leftOut"]["first"][0] == {"line": 42, "fault": "'?' for 'torque (Nm)'"}
    assert outline(work["source"], work["choices"] | {"inputs": [3]})["leftOut"]["faulty"] == 0
    errors = work["result"]["test"]["errors"]
    assert errors["anfis"] < 1 < 5 < errors["plane"] < errors["mean"]  # the noise is 0.8


@pytest.mark.filterwarnings("ignore::softlib.fuzzy.OutsideUniverseWarning")
def test_the_page_gives_what_the_library_gives_by_default():
    source, choices = opened(motor_table())
    result = trained(source, choices)
    rows = pd.read_csv(io.StringIO(downloaded(source, choices, result)), na_values="?")
    (x, y), check, (new_x, new_y) = (
        (part.iloc[:, 4:6].to_numpy(), part.iloc[:, 6].to_numpy())
        for part in (rows[rows.part == name] for name in ("training", "checking", "test"))
    )
    fit = neurofuzzy.train_anfis(neurofuzzy.grid_partition(x), x, y, check=check)
    assert result["curves"]["checking"] == pytest.approx(fit.check_rmse)
    assert rows.predicted[rows.part == "test"].tolist() == pytest.approx(fit.evaluate(new_x))
    plane = np.linalg.lstsq(np.c_[x, np.ones(len(x))], y)[0]
    guesses = fit.evaluate(new_x), new_x @ plane[:2] + plane[2], y.mean()
    expected = [np.sqrt(np.mean((new_y - guess) ** 2)) for guess in guesses]
    assert list(result["test"]["errors"].values()) == pytest.approx(expected)
    assert rows.line[rows.predicted.isna()].tolist() == [42, 139, 236]


@pytest.mark.parametrize("method", ["grid", "clusters"])
def test_the_test_rows_have_no_say_in_the_system(method):
    x, y = np.random.default_rng(0).uniform(size=(2, 50))
    changes = {"inOrder": True, "method": method, "epochs": 10}
    first = trained(*opened(text_of(x=x, y=y), **changes))
    x[40:], y[40:] = x[40:] + 1, -y[40:]
    second = trained(*opened(text_of(x=x, y=y), **changes))
    assert first["fragment"] == second["fragment"]
    assert second["test"]["outside"] == 10


def test_stop_keeps_the_best_epoch():
    rng = np.random.default_rng(3)
    x = rng.uniform(size=40)
    source, choices = opened(text_of(x=x, y=np.sin(9 * x) + rng.normal(0, 0.4, 40)), sets=5)
    job = train(source, choices | {"epochs": 5000})
    curves = next(each for each in job if each["best"] < len(each["checking"]))
    with pytest.raises(StopIteration) as stopped:
        job.throw(KeyboardInterrupt())
    best = trained(source, choices | {"epochs": int(np.argmin(curves["checking"])) + 1})
    assert stopped.value.value["fragment"] == best["fragment"]


def test_a_series_is_split_in_order_and_a_gap_is_not_bridged():
    series = data.mackey_glass(400)
    lines = text_of(t=np.arange(400) / 2, x=series).splitlines()
    lines[100] = "lost"
    source, choices = opened("\n".join(lines), epochs=3)
    assert (choices["inputs"], choices["past"], choices["inOrder"]) == ([], 3, True)
    left_out = outline(source, choices)["leftOut"]
    assert (left_out["faulty"], left_out["withoutPast"]) == (1, 6)
    result = trained(source, choices | {"inOrder": False})
    _, target, predicted = result["test"]["points"].T
    assert target == pytest.approx(series[-len(target) :])
    system = to_system(read_fragment(result["fragment"]))
    assert predicted[-1] == pytest.approx(system.evaluate(series[-2:-5:-1]))


def test_a_sweep_is_no_series():
    base, collector = np.repeat(np.arange(1, 7), 30), np.tile(np.linspace(0, 6, 30), 6)
    _, choices = opened(
        text_of(base=base, collector=collector, i=np.tanh(collector / 3) + base / 50)
    )
    assert (choices["inputs"], choices["inOrder"]) == ([0, 1], False)
    _, choices = opened(text_of(x=range(20), square=np.arange(20) ** 2))
    assert (choices["inputs"], choices["inOrder"]) == ([0], False)


def test_names_and_cells_stay_text_and_a_missing_target_is_predicted():
    rows = [f"-{k},5;{2 * k if k != 7 else ''};@x,=1+{k}" for k in range(30)]
    source, choices = opened("\n".join(["=A1;+b is <c>;-note", *rows]), epochs=2)
    text = downloaded(source, choices, trained(source, choices))
    header, *rows = csv.reader(io.StringIO(text), delimiter=";")
    assert header[1:4] == ["'=A1", "'+b is <c>", "'-note"]
    line, x, y, note, predicted, part = rows[7]
    assert (line, x, y, note, part) == ("9", "-7,5", "", "'@x,'=1+7", "unused")
    assert float(predicted.replace(",", ".")) == pytest.approx(14)


def test_a_workbook_and_its_romanian_export_give_the_same_predictions():
    frame = pd.DataFrame({"share": np.arange(40) * 7 % 40 / 100, "y": np.arange(40) % 7 / 4})
    book = io.BytesIO()
    frame.to_excel(book, index=False)
    percentages = frame.assign(share=frame["share"].map("{:.0%}".format))
    tables = []
    for content in book.getvalue(), percentages.to_csv(sep=";", decimal=",", index=False):
        source, choices = opened(content, epochs=2)
        text = as_csv(source, choices, trained(source, choices)["fragment"], WORDS, ",")
        tables.append(pd.read_csv(io.StringIO(text), sep=";", decimal=","))
    assert tables[0]["share"].tolist() == frame["share"].tolist()
    assert tables[0]["predicted"].tolist() == tables[1]["predicted"].tolist()


def test_a_workbook_s_sheets_can_be_chosen():
    book = io.BytesIO()
    with pd.ExcelWriter(book) as writer:
        for name, rows in {"s": 5, "a": 12, "b": 12}.items():
            frame = pd.DataFrame({name: np.arange(rows) ** 2, "y": np.arange(rows) % 5})
            frame.to_excel(writer, sheet_name=name.upper(), index=False)
    source, _ = opened(book.getvalue())
    assert describe(source)["table"]["sheet"] == "A"  # S is too short to fit
    table = describe(source | {"sheet": "B"})["table"]
    assert (table["sheets"], table["columns"][0]["name"]) == (["S", "A", "B"], "b")


@pytest.mark.parametrize(
    ("changes", "group", "message"),
    [
        ({"inputs": []}, "columns", "from 1 to 30 inputs"),
        ({"test": "a lot"}, "split", "the test share must be a finite number"),
        ({"checking": 0}, "split", "from 5 to 45"),
        ({"sets": 25}, "rules", "625 rules have 1,875 consequent parameters"),
        ({"method": "clusters", "radius": 0}, "rules", "the radius"),
        ({"epochs": 10**6}, "training", "from 1 to 5,000"),
    ],
)
def test_a_bad_choice_is_named_beside_its_field(changes, group, message):
    fault = outline(*opened(motor_table(), **changes))["fault"]
    assert (fault["group"], message in fault["message"]) == (group, True)


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("a,b\n" + "1,2\n" * 50_001, "50,001 row"),
        ("a,b\n1,2\n3,4", "2 row"),
        ("a,b\n" + "1,2\n" * 20, "no column holds numbers that vary"),
        ("1,234\t5\n" * 20, "may have decimals or thousands$"),
        ("1" * 5_000_001, "limit of 5,000,000 bytes"),
    ],
    ids=range(5),
)
def test_a_table_that_cannot_be_fitted_is_refused(text, message):
    with pytest.raises(ValueError, match=f"^mine.csv: .*{message}"):
        opened(text)
