import pandas as pd
import pytest

from lib.data.columns import (
    MAX_CLASSES,
    feature_columns,
    guess_features,
    guess_outcome,
    outcome_values,
    select,
)
from lib.data.table import read_table


def table_of(**columns):
    """A table from each column's cells, written with commas between them."""
    rows = zip(*([name, *cells.split(",")] for name, cells in columns.items()), strict=True)
    return read_table("\n".join(map("\t".join, rows)).encode(), "pasted")


@pytest.mark.parametrize(
    ("cells", "values"),
    [
        ("No,no ,YES,No,Yes,Yes", ["Yes", "No"]),
        ("0,1.0,0,1,NA,0", ["1", "0"]),
        ("TRUE,FALSE,TRUE,TRUE,TRUE,FALSE", ["TRUE", "FALSE"]),
        ("-1,1,-1,1,1,1", ["1", "-1"]),
        ("2,10,2,10,2,2", ["10", "2"]),
        ("ja,nein,ja,ja,nein,ja", ["ja", "nein"]),
        ("cured,not cured,cured,cured,cured,cured", ["cured", "not cured"]),
        ("+,-,+,-,-,-", ["+", "-"]),
        ("0,1,see note,0,1,1", ["1", "0", "see note"]),
    ],
)
def test_outcome_values(cells, values):
    assert outcome_values(table_of(x="1,2,3,4,5,6", y=cells), "y") == values


def test_a_measurement_is_no_outcome():
    table = pd.DataFrame({"x": range(1000), "y": range(1000)})
    assert len(outcome_values(table, "y")) == MAX_CLASSES
    with pytest.raises(ValueError, match="1,000 different values"):
        select(table, "y", "1", ["x"])


def test_guesses():
    table = table_of(
        PassengerId="7,3,9,4,1,8",
        case="1,2,3,4,5,6",
        Survived="0,1,1,0,1,0",
        name="Al,Bo,Cy,Di,Ed,Flo",
        empty=",,,,,",
        same="3,3,3,3,3,3",
        weight="70,heavy,60,65,80,75",
        sex="m,f,f,m,f,m",
        age="22,38,26,35,,54",
        fare="7.25,71.3,7.9,53.1,8.05,8.5",
    )
    assert guess_outcome(table) == "Survived"
    assert guess_features(table, "Survived") == ["age", "fare"]
    assert feature_columns(table, "Survived") == [
        "PassengerId",
        "case",
        "same",
        "weight",
        "sex",
        "age",
        "fare",
    ]


def test_an_id_is_not_guessed_even_as_a_last_resort():
    assert guess_features(table_of(id="1,2,3,4", y="0,1,0,1"), "y") == []


def test_rows_are_left_out_only_for_the_chosen_columns():
    table = table_of(
        age="30,,50,60,70,",
        sex="male,female,Female,male,male,male",
        other="1,2,,oops,inf,6",
        doubtful="1.234,1,1,1,1,1",
        cured="yes,no,no,yes,NA,",
    )
    chosen = select(table, "cured", "yes", ["age", "sex"])
    assert chosen.X.tolist() == [[30, 1], [50, 0], [60, 1]]
    assert chosen.y.tolist() == [1, 0, 1]
    assert chosen.X.dtype == chosen.y.dtype == float
    assert chosen.rows.tolist() == [2, 4, 5]
    assert chosen.feature_names == ("age", "sex = male")
    assert chosen.outcome_name == "cured = yes"
    assert chosen.left_out == 3
    assert chosen.missing == {"cured": 2, "age": 2, "sex": 0}


def test_one_class_against_the_rest():
    table = table_of(x="1,2,3,4,5,6", species="Adelie,Gentoo,Chinstrap,Gentoo,Adelie,Chinstrap")
    chosen = select(table, "species", "Gentoo", ["x"])
    assert chosen.y.tolist() == [0, 1, 0, 1, 0, 0]
    assert chosen.outcome_name == "species = Gentoo (against the rest: Chinstrap, Adelie)"


def test_a_single_class_and_a_constant_are_returned():
    chosen = select(table_of(x="2,2,2", y="no,no,no"), "y", "no", ["x"])
    assert chosen.X.tolist() == [[2], [2], [2]]
    assert chosen.y.tolist() == [1, 1, 1]


def test_tables_that_were_not_read_from_text():
    table = pd.DataFrame({"x": [1, 2, 3], "kind": pd.Categorical(["a", "b", None]), "y": [True, False, True]})
    chosen = select(table, "y", outcome_values(table, "y")[0], ["x", "kind"])
    assert chosen.X.tolist() == [[1, 0], [2, 1]]
    assert chosen.y.tolist() == [1, 0]


@pytest.mark.parametrize(
    ("x", "y", "message"),
    [
        ("1,2,high,4,5,6", "0,0,1,0,1,1", "“x” has “high” in row 4"),
        ("<1,2,3,4,5,6", "0,0,1,0,1,1", "“x” has “<1” in row 2"),
        ("1,2,#DIV/0!,4,5,6", "0,0,1,0,1,1", "“x” has “#DIV/0!” in row 4"),
        ("1,2,3,-inf,5,6", "0,0,1,0,1,1", "“x” has “-inf” in row 5"),
        ("1,2,3,1e999,5,6", "0,0,1,0,1,1", "“x” has “inf” in row 5"),
        ("m,f,m,f,mm,m", "0,0,1,0,1,1", "“x” has “mm” in row 6"),
        ("a,b,c,a,b,c", "0,0,1,0,1,1", "3 different words"),
        ("1,2,3,4,5,6", "0,0,1,see note,1,1", "“y” has “see note” in row 5"),
        ("1,2,3,4,5,6", "1,1,1,see note,1,1", "“y” has “see note” in row 5"),
        ("1,2,3,4,5,6", "0,0,1,11,1,1", "“y” has “11” in row 5"),
        ("1,2,3,4,5,6", "no,ask,no,yes,no,no", "“y” has “ask” in row 3"),
        ("1,2,3,4,5,6", "no,no,yes,yes,Y,Y", "“y” has “Y” in row 6"),
        ("1,2,3,,,", ",,,0,1,1", "No rows are left"),
        (",,,,,", "0,0,1,0,1,1", "“x” is empty"),
    ],
)
def test_faults_are_named_with_their_row(x, y, message):
    table = table_of(x=x, y=y, z="1,2,3,4,5,6")
    with pytest.raises(ValueError, match=message):
        select(table, "y", outcome_values(table, "y")[0], ["x"])


@pytest.mark.parametrize(("positive", "feature", "message"), [("2", "x", "no value"), ("1", "w", "no column")])
def test_choices_left_over_from_another_table(positive, feature, message):
    with pytest.raises(ValueError, match=message):
        select(table_of(x="1,2,3", y="0,1,0"), "y", positive, [feature])
