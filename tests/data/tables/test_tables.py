import itertools
import warnings

import numpy as np
import pandas as pd
import pytest

from softlib import data

VALUES = [[1.5, -2, 3e-7], [0.125, 234.5, 6], [7, 8.25, -9.5]]


@pytest.mark.parametrize(
    ("separator", "decimal"),
    [(",", "."), (", ", "."), *itertools.product([";", "\t", " ", "  \t", "|"], ".,")],
)
def test_every_layout_gives_the_same_numbers(read, separator, decimal):
    body = [separator.join(f"{v:G}".replace(".", decimal) for v in row) for row in VALUES]
    header = separator.join(["înălţime", "b", "c"])
    tops = [[], [header], ["Lucrarea 3, grupa 2, din 2024", "", header]]
    savings = [("\n", "utf-8"), ("\r\n", "utf-8-sig"), ("\r", "utf-16"), ("\r\n", "cp1250")]
    for top, (end, encoding) in itertools.product(tops, savings):
        with warnings.catch_warnings(record=True, action="always") as guesses:
            table = read(end.join([*top, body[0], "", *body[1:], ""]), encoding)
        assert len(guesses) == (encoding == "cp1250" and bool(top))
        assert table.values.tolist() == VALUES
        assert table.names == (("înălţime", "b", "c") if top else ("x1", "x2", "x3"))


@pytest.mark.parametrize(
    ("text", "names", "values"),
    [
        ('"a","b"\n"1,5","2"\n"3","4,25"', "a b", [[1.5, 2], [3, 4.25]]),
        ("a;b\n1.234,5;2\n−3;4 000,25", "a b", [[1234.5, 2], [-3, 4000.25]]),
        ('a,b\n"1,234.5",2\n"3,000",4.', "a b", [[1234.5, 2], [3000, 4]]),
        ("a;b\n1,234;2\n3;4", "a b", [[1.234, 2], [3, 4]]),
        ("a,b\n1,2\n3,4", "a b", [[1, 2], [3, 4]]),
        ("a;b\n20%;1\n−0,7 %;2\n1.234,5%;3", "a b", [[0.2, 1], [-0.007, 2], [12.345, 3]]),
        ("% a b\n1 0.7%\n% a pause\n2 100%", "a b", [[1, 0.007], [2, 1]]),
        ("1,5%\n2,05%", "x1", [[0.015], [0.0205]]),
        ("1,5 234,5\n2,5 100,5", "x1 x2", [[1.5, 234.5], [2.5, 100.5]]),
        ("Title;;\n;;\na;b;\n[V];[mA];\n1;2;\n3;4;", "a b", [[1, 2], [3, 4]]),
        ("sep=;\na;b\n1;2;\n3;4;", "a b", [[1, 2], [3, 4]]),
        ("# made by a script\n# a b\n1 2\n# a pause\n3 4", "a b", [[1, 2], [3, 4]]),
        ("Experiment 3\na b\n1 2\n3 4", "a b", [[1, 2], [3, 4]]),
        ("a,a\n1.5,2", "a#1 a#2", [[1.5, 2]]),
        ("a\n1.5\n2", "a", [[1.5], [2]]),
        ("1,2\n1,085\n0,98", "x1", [[1.2], [1.085], [0.98]]),
        ("1,2\n3,-4", "x1 x2", [[1, 2], [3, -4]]),
        ("0 1\n0.1 0.99\n0.2 0.98", "x1 x2", [[0, 1], [0.1, 0.99], [0.2, 0.98]]),
        ("0 1\n1 0\n0 1", "x1 x2", [[0, 1], [1, 0], [0, 1]]),
        ("0,1,2\n7,0.5,3\n5,2,4", "x1 x2 x3", [[0, 1, 2], [7, 0.5, 3], [5, 2, 4]]),
    ],
)
def test_awkward_tables(read, text, names, values):
    table = read(text)
    assert (table.names, table.values.tolist()) == (tuple(names.split()), values)


CARS = 'mpg power\tname\n18.0  ?\t"ford 500"\n15.0  165.\t"a b"\n16 150\t"c"\n'


def test_text_and_missing_cells_are_reported_and_can_be_left_out(read):
    with pytest.raises(ValueError, match=r"(?s)'name'.*drop_text.*line 2 has '\?' for 'power'"):
        read(CARS)
    table = read(CARS, drop_text=True, drop_incomplete=True)
    assert table.values.tolist() == [[15, 165], [16, 150]]
    assert "'name'" in table.left_out[0]
    assert "line 2" in table.left_out[1]
    assert read(CARS, columns=["mpg"])["mpg"].tolist() == [18, 15, 16]
    assert read(CARS, columns=[-2, 0], drop_incomplete=True).names == ("power", "mpg")


@pytest.mark.parametrize(
    "text", ['"1"\t5\t6.5\n"2"\t7\t8', ",a,b\n0,5,6.5\n1,7,8", '"a" "b"\n"1" 5 6.5\n"2" 7 8']
)
def test_row_labels_are_not_data(read, text):
    with pytest.warns(data.TableWarning, match="numbers the rows"):
        assert read(text).values.tolist() == [[5, 6.5], [7, 8]]
    assert read(text, columns=[0, 1, 2]).values.shape == (2, 3)


def test_a_lab_sheet_s_running_number_is_not_data(read):
    with pytest.warns(data.TableWarning, match="numbers the rows"):
        assert read("Nr. crt.;U;I\n1;0,5;6\n2;0,7;8").names == ("U", "I")
    assert read("Nr. crt.;U\n1;0,5\n2;0,7").names == ("Nr. crt.", "U")
    assert read("Nr.;U;I\n4;0,5;6\n2;0,7;8").names == ("Nr.", "U", "I")
    assert read("t;U;I\n1;0,5;6\n2;0,7;8").names == ("t", "U", "I")


def test_what_may_be_read_in_two_ways(read):
    with pytest.warns(data.TableWarning, match="as two numbers"):
        assert read("1,5\n2,25").values.shape == (2, 2)
    with pytest.warns(data.TableWarning, match="as one number"):
        assert read("a\n1,5\n2,25")["a"].tolist() == [1.5, 2.25]
    assert read("1,5\n2,25", decimal=",").values.tolist() == [[1.5], [2.25]]
    assert read("1,5\n2,25", decimal=".").values.tolist() == [[1, 5], [2, 25]]
    assert read("1,234\t5", decimal=",").values.tolist() == [[1.234, 5]]
    assert read("1,234\t5", decimal=".").values.tolist() == [[1234, 5]]


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("1,234\t5\n6\t7", "'1,234' on line 1 may have decimals or thousands"),
        ("1.234;5\n6;7", "'1.234' on line 1 may have"),
        ("1.5;2\n3;4,5", "decimal point, but '4,5' on line 2"),
        ("1.5,2x\n3,4\n5,6", "line 1 has '2x' for 'x2'"),
        ("a,b\n#N/A,2\n3.5,4", "line 2 has '#N/A' for 'a'"),
        ("a,b\n1.5,\n3,4", "line 2 has nothing for 'b'"),
        ("a,b\n1.5,1e999\n3,4", "line 2 has '1e999'"),
        ("1 2\n3 4 5\n6 7 8", r"line 1 has 2 cell\(s\), not 3"),
        ("a,b\n1.5,2\n3,4\nTotal,6", "line 4 has 'Total'"),
        ('a,b\n1.5,"x\n2,y\n3,z', "line 2 opens a quotation"),
        ("a,b\n1,5,2,5\n3,5,4,5", "2 names, but line 2 has 4 cells"),
        ("R,U,I\n470,OL,OL\n1000,2.5,3", "line 2 has 'OL' for 'U'"),
        ("R,U,I\n470,open,short\n1000,2.5,3\n2200,2,1", "line 2 has 'open' for 'U'"),
        ("U,I\nOVLD,0.L\n2.5,3", "line 2 has 'OVLD'"),
        ("OVER,OVERFLOW\n2.5,3", "line 1 has 'OVER'"),
        ("U,I\nopen,open\n2.5,3", "line 2 has 'open'"),
        ("U,I\nover,over\n2.5,3", "line 2 has 'over'"),
        ("U;I\n0,5 V;2 mA\n0,6;3", "line 2 has '0,5 V'"),
        ("R,C\n4k7,10n\n0.6,3", "line 2 has '4k7'"),
        ("U\n<0.1\n0.6", "line 2 has '<0.1'"),
        ("0.5V,2mA\n0.6,3", "line 1 has '0.5V'"),
        ("U,I\n0.5V,2mA", "with no unit; the last is '0.5V,2mA'"),
        ("0,1,2\n5,1,3\n2,2,7", "line 1, '0 1 2', may be data or .* header=True"),
        ("t\tV(a)\n0\t1\nStep Information: R=2K\n0\t2", "line 3 .* 'Step Information"),
        ("Freq.\tV(a)\n1e1\t(-3.1dB,-45°)", r"text or blanks: 'V\(a\)'"),
        ("MATLAB 5.0 MAT-file, Platform\0\0", r"scipy\.io\.loadmat\('.*table\.txt'\)"),
        ("", "no row holds a number"),
        ("a,b\n", "no row holds a number"),
        ("PK\x03\x04\0\0\0\x08\0", "not a text file"),
    ],
)
def test_faults_are_named(read, text, message):
    with pytest.raises(ValueError, match=f"table.txt: .*{message}"):
        read(text)


@pytest.mark.parametrize(
    ("top", "names"),
    [
        ("Ua,Ub,Ic\nV,V,mA", "Ua Ub Ic"),
        ("t,n,Q\nsecunde,rot/min,l/h", "t n Q"),
        ("v,M,P\nkm/h,N.m,N⋅m/s", "v M P"),
        ("# masuratori,dioda,zener", "x1 x2 x3"),
        ("% diode,forward,sweep", "x1 x2 x3"),
        ("RH,T,k\n%,°C,-", "RH T k"),
        ("x-axis,1,2\nsecond,Volt,Volt", "x-axis 1 2"),
        ("Model,DS1054\nInterval,4e-9\n\nX,CH1,CH2\nSecond,Volt,Volt", "X CH1 CH2"),
        ("Bench,supply,outputs\n\nV1,V2,V3", "V1 V2 V3"),
        ("V,A,W", "V A W"),
        ("Vds,1V,2V", "Vds 1V 2V"),
        ("Na,K,err", "Na K err"),
        ("a,b,c\n# first,second,third", "a b c"),
        ("# time,voltage,current", "time voltage current"),
        ("# t,u,i\n# s,V,A", "t u i"),
        ("# gain=2,load=50,n=2", "x1 x2 x3"),
        ("% made,by,hand", "x1 x2 x3"),
        ("% measured,last,week", "x1 x2 x3"),
        ("// Diode,forward,sweep", "x1 x2 x3"),
        ("# bench,4,2024-03-01", "x1 x2 x3"),
    ],
)
@pytest.mark.parametrize("separator", ", \t")
def test_names_are_told_from_units_and_comments(read, top, names, separator):
    table = read(f"{top}\n1.5,2,3\n4,5,6\n".replace(",", separator))
    assert table.names == tuple(names.split())
    assert table.values.tolist() == [[1.5, 2, 3], [4, 5, 6]]


def test_a_choice_between_two_rows_of_names_is_reported(read):
    with pytest.warns(data.TableWarning, match="from 'knots gpm', not from 'speed flow'"):
        read("speed,flow\nknots,gpm\n1.5,2")


@pytest.mark.parametrize("index", [False, True])
def test_the_column_numbers_of_pandas_are_not_data(read, index):
    with pytest.warns(data.TableWarning):
        table = read(pd.DataFrame(VALUES).to_csv(index=index))
    assert (table.names, table.values.tolist()) == (("0", "1", "2"), VALUES)


def test_the_caller_can_say_whether_there_is_a_header(read):
    text = "0;1;2\n5;1;3\n2;2;7"
    assert read(text, header=False).values[0].tolist() == [0, 1, 2]
    assert read(text, header=True).values[0].tolist() == [5, 1, 3]
    assert read("f;50;60\n1;2;3\n4;5;6", header=True).names == ("f", "50", "60")
    with pytest.raises(ValueError, match="header must be True, False or None"):
        read(text, header=0)


def test_an_octave_file_must_hold_one_matrix(read):
    matrix = "# name: gain\n# type: matrix\n# rows: 2\n# columns: 2\n 1 2\n 3 4\n\n\n"
    table = read("# Created by Octave\n" + matrix)
    assert (table.names, table.values.tolist()) == (("x1", "x2"), [[1, 2], [3, 4]])
    for text, message in [
        (matrix + matrix.replace("gain", "phase"), r"gain \(matrix\), phase \(matrix\)"),
        ("# name: t\n# type: double_range\n# base, limit, increment\n0 9 1\n", "double_range"),
        ("# name: A\n# type: matrix\n# ndims: 3\n 1 1 2\n 5\n 6\n", "as one column"),
    ]:
        with pytest.raises(ValueError, match=message):
            read(text)


def test_unknown_column_and_oversized_file(read):
    with pytest.raises(ValueError, match="did you mean 'mpg'"):
        read(CARS, columns=["mgp"])
    with pytest.raises(ValueError, match="larger than the limit"):
        read("1\n" * 10_000_001)


def test_every_digit_survives(tmp_path):
    values = np.random.default_rng(0).normal(size=(500, 4)) * [1e-20, 1, 1e3, 1e20]
    np.savetxt(tmp_path / "saved.txt", values)
    assert np.array_equal(data.read_table(tmp_path / "saved.txt").values, values)


@pytest.mark.parametrize(
    ("text", "column", "labels"),
    [
        ("a,b,kind\n1.5,2,rose\n3,4,wild iris", "kind", ["rose", "wild iris"]),
        ("1.5,2,I. setosa\n3,4,none", -1, ["I. setosa", "none"]),
        ("1.5,2,x,\n3,4,y,", -1, ["x", "y"]),
        ('1.5, 2, "a, b"\n3, 4, "c"', 2, ["a, b", "c"]),
        ("kind;a;b\nnr. 1, roșu;1,5;2\n-;3;4", 0, ["nr. 1, roșu", "-"]),
        ('M 1.5 2\n"B b" 3 4', 0, ["M", "B b"]),
        ("a,kind,b\n1.5,1.0,2\n3,-1,4", "kind", [1, -1]),
        ("a;b;kind\n1,5;2;0,5\n3;4;2", "kind", [0.5, 2.0]),
        ("a,b,kind\n1.5,2,3\n3,4,5more", "kind", ["3", "5more"]),
    ],
)
def test_a_label_column(read, text, column, labels):
    table = read(text, labels=column)
    assert table.values.tolist() == [[1.5, 2], [3, 4]]
    assert repr(table.labels.tolist()) == repr(labels)


def test_labels_stay_with_their_rows(read):
    text = "a,b,kind\n1.5,2,x\n?,4,y\n5,6,\n7,8,z"
    with pytest.raises(ValueError, match=r"drop_text=True .* labels='kind'"):
        read(text)
    with pytest.raises(ValueError, match="line 4 has nothing for 'kind'"):
        read(text, labels="kind")
    with pytest.raises(ValueError, match="did you mean 'kind'"):
        read(text, labels="Kind")
    table = read(text, labels="kind", columns=["a", "kind"], drop_incomplete=True)
    assert (table.values.tolist(), table.labels.tolist()) == ([[1.5], [7]], ["x", "z"])
    assert read(CARS, columns="mpg").labels is None


@pytest.mark.parametrize(
    ("separator", "decimal"), [(",", "."), (";", ","), (" ", "."), ("\t", ",")]
)
@pytest.mark.parametrize("every", [2, 40, 3000])
def test_faults_far_down_a_long_file(read, separator, decimal, every):
    rows = [[f"{k}{decimal}5", str(-k), f"c{k % 3}"] for k in range(9000)]
    faults = [["?", "1", "c"], ["1", "nan", "c"], ["1", "1e999", "c"], ["1", "2"], [*"1234"]]
    harmless = [[""], ["#", "1", "2"], ["", "", ""]]
    spoilt = range(100, 9000, every)
    for k, cells in zip(spoilt, itertools.cycle(faults + harmless)):
        rows[k] = cells
    rows[101][1:] = "−101", '"c2"'
    text = "\n".join(map(separator.join, [["a", "b", "kind"], *rows]))
    table = read(text, labels="kind", drop_incomplete=True)
    kept = [k for k in range(9000) if k not in spoilt]
    assert table.values.tolist() == [[k + 0.5, -k] for k in kept]
    assert table.labels.tolist() == [f"c{k % 3}" for k in kept]
    count = sum(rows[k] in faults for k in spoilt)
    first = f"line 102 has '?' for 'a', line {102 + every} has 'nan' for 'b'"
    assert table.left_out[0].startswith(f"{count} incomplete row(s): {first}")


def test_one_number_far_down_decides_the_decimal_mark(read):
    def with_middle(usual, middle):
        return f"{usual}\t7\n" * 20_001 + f"{middle}\t7\n" + f"{usual}\t7\n" * 30_000

    assert read(with_middle("1", "2,5")).values[:, 0].sum() == 50_003.5
    assert read(with_middle("1,250", "2.5")).values[[0, 20_001], 0].tolist() == [1250, 2.5]
    assert read(with_middle("1.250", "2,5")).values[[0, 20_001], 0].tolist() == [1250, 2.5]
    with pytest.raises(ValueError, match="'2,5' on line 20002 has a decimal comma"):
        read(with_middle("1.5", "2,5"))


def test_a_column_of_rare_remarks_is_text(read):
    text = "a,b,remark\n" + "1.5,2,\n" * 777 + '3,4,"too hot,\nredone"\n' + "1.5,2,\n" * 999
    table = read(text, drop_text=True)
    assert (table.names, table.values.shape) == (("a", "b"), (1777, 2))


@pytest.mark.parametrize(("usual", "stray"), [("20%", "30"), ("20", "30%")])
def test_percentages_and_plain_numbers_do_not_share_a_column(read, usual, stray):
    with pytest.raises(ValueError, match=f"line 4 has '{stray}' for 'b'"):
        read(f"a;b\n1;{usual}\n2;{usual}\n3;{stray}")
