"""Tables, as pandas takes them. The library's own tests cover how a header is told."""

from datetime import datetime, timedelta

import pandas

import mhtml
from support import FIXTURES, archive


def test_a_table_is_a_data_frame_with_names_and_types():
    html = """<h2>Counts</h2><table>
        <tr><th>Animal<th>Count<th>Share<th>Seen<th>Code
        <tr><td>Newt<td>1,200<td>12.5%<td>2026-02-01<td>007
        <tr><td>Frog<td>9.0<td><td>1969-12-31<td>12"""
    [table] = mhtml.open(archive(html)).tables()
    assert (table.title, table.columns) == ("Counts", ["Animal", "Count", "Share", "Seen", "Code"])
    assert table[1] == {"Animal": "Frog", "Count": 9, "Share": None, "Seen": datetime(1969, 12, 31), "Code": "12"}
    frame = pandas.DataFrame(table)
    assert list(frame.columns) == table.columns
    assert [frame[name].dtype.kind for name in ["Count", "Share", "Seen"]] == ["i", "f", "M"]
    assert (frame["Count"].sum(), frame["Share"].sum()) == (1209, 0.125)


def test_the_header_can_be_turned_off():
    spending, income = mhtml.open(FIXTURES / "workbook.mht").tables(header=False)
    assert (spending.title, income.title) == ("Spending", "Income")
    assert income == [{"Column 1": "Source", "Column 2": "Amount"}, {"Column 1": "Grant", "Column 2": 500}]


def test_excels_times_are_lengths_of_time():
    cell = "<td x:num={} style='mso-number-format:\"{}\"'>x"
    cells = [cell.format(*one) for one in [(0.75, r"h\:mm"), (1.5, r"\[h\]\:mm"), (46054.25, r"d\/m\/yyyy h\:mm")]]
    [table] = mhtml.open(archive(f"<meta name=ProgId content=Excel.Sheet><table><tr>{''.join(cells)}")).tables()
    assert list(table[0].values()) == [timedelta(hours=18), timedelta(hours=36), datetime(2026, 2, 1, 6)]


def test_a_page_without_tables_has_none():
    assert mhtml.open(archive("Newts")).tables() == []
