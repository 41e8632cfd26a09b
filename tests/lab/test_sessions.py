"""A player's own spreadsheet of sessions."""

import datetime
import io

import openpyxl
import pytest

from upcard.game.errors import UpcardError
from upcard.game.remarks import collected
from upcard.lab.sampling.estimate import Estimate
from upcard.lab.sessions.luck import Luck
from upcard.lab.sessions.sheet import read_sessions

PLAYED = [(2.5, 1200), (4, -300.5), (1.5, 0)]
MARCH = "Date,Hours,Result\n3/1/24,2,100\n3/2/24,3,-300\n"


def read(content):
    data = content.encode() if isinstance(content, str) else content
    with collected() as remarks:
        played = [(session.hours, session.net) for session in read_sessions(data, "log")]
    return played, " ".join(remarks)


SHEETS = {
    "plain": "date,hours,result\n2024-03-01,2.5,1200\n2024-03-02,4,-300.5\n2024-03-09,1.5,0",
    "no headings": "2024-03-01,2.5,1200\n2024-03-02,4,-300.5\n2024-03-09,1.5,0\nTotal,8,899.5",
    "European": "My log\n\nDate;Casino;Hours played;Win/Loss;Running total\n"
    "1.3.24;Spa;2,5;1.200,00 €;1200\n"
    "2.3.24;Spa;4;-300,50 €;899,5\n9.3.24;Spa;1,5;0;899,5\n;;8;899,5;",
    "newest first": "Day,Duration,Net,Net per hour,Notes\n3/9/24,1:30,even,0,\n"
    '3/2/24,4h,($300.50),-75,"hot, 12"\n3/1/24,2h 30m,"+$1,200",480,\nAverage,2:40,300,,',
    "cashed out": "Date\tMinutes\tBuy-in\tCash out\n1 Mar 2024\t150\t500\t1700\n"
    "2 Mar 2024\t240\t500\t199.50\n3 Mar 2024\t\t\t\n9 Mar 2024\t90\t300\t300",
    "two columns": "|Date|Hrs|Total hours|Won|Lost|\n|--|--|--|--|--|\n|3/1|2.5|2.5|1200||\n"
    "|3/2|4|6.5||300.5|\n|3/9|1.5|8|0||",
    "decimal commas last": "Date;Hours;Net\n1.3.24;2,5;1.200\n2.3.24;4;-300,5\n9.3.24;1,5;0",
}


@pytest.mark.parametrize("layout", SHEETS)
def test_sessions_are_read_as_people_keep_them(layout):
    assert read(SHEETS[layout])[0] == PLAYED


@pytest.mark.parametrize(
    ("row", "net"),
    [("2.5;187.125", 187.125), ("2,5;187,125", 187.125), ("2,5;1.275", 1275), ("2;1,275", 1275)],
)
def test_the_other_numbers_tell_a_decimal_point_from_a_mark_for_thousands(row, net):
    assert read(f"date;hours;result\n3/1/24;{row}")[0][0][1] == net


def test_a_workbook_has_falling_dates_times_and_a_sheet_that_sums_up():
    book, file = openpyxl.Workbook(), io.BytesIO()
    book.active.append(["Date", "Hours", "Profit"])
    for day, (hours, net) in reversed([*enumerate(PLAYED, 1)]):
        book.active.append([datetime.date(2024, 3, day), datetime.timedelta(hours=hours), net])
    summary = book.create_sheet("Summary")
    summary.append(["Month", "Hours", "Profit"])
    summary.append(["March", 8, 899.5])
    book.save(file)
    assert read(file.getvalue())[0] == PLAYED


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("", "No sessions were found"),
        ("date,start,end,result\n3/1/24,20:00,23:30,50", "add a column of hours"),
        ("date,hours,result\n3/1/24,2,", "row 2, column 3 is empty"),
        ("date,hours,result\n3/1/24,two,50", "row 2, column 2 holds 'two'"),
        ("date,hours,result\n3/1/24,-2,50", "It should be hours"),
        ("date,hours,result\n3/1/24,2,nan", "a sum of money"),
        ("date,hours,result\n3/1/24,2,1,200", "as if a comma had split a number"),
        ("date,hours,result\n3/1/24,2,187.125", "no mark for thousands"),
        ("date,hours,result\n3/1/24,2.5,1.200", "no mark for thousands"),
        ("date,minutes,result\n3/1/24,45:30,50", "It should be hours"),
        ("date,hours,amount,type\n3/1/24,2,50,L", "says that it was a loss"),
        ("date,hours,result\n3/1/24,0,50", "add up to no hours"),
        ("date,hours,net,profit\n3/1/24,2,50,40", "'net' and 'profit'"),
    ],
)
def test_what_might_be_misread_is_refused(text, message):
    with pytest.raises(UpcardError, match=message):
        read(text)


def test_the_swing_grows_as_the_root_of_the_hours():
    sessions = read_sessions(b"date,hours,result\n1/1/24,60,-9000\n2/1/24,40,1500", "log")
    record = Luck(sessions, Estimate(25), 500).record()
    figures = [record[key] for key in ("hours", "net", "expected", "sd", "z", "share_worse")]
    assert figures == pytest.approx([100, -7500, 2500, 5000, -2, 0.02275], rel=1e-4)


def test_a_comma_in_a_number_is_noticed_before_an_empty_last_column():
    log = b"Date,Hours,Result,Notes\n2024-03-01,3,250,\n2024-03-02,4,-1,200,\n"
    with pytest.raises(UpcardError, match="row 3 has more cells than headings"):
        read_sessions(log, "log.csv")


@pytest.mark.parametrize(
    "label", ["March 2024 total", "Week 1 total", "March 2024", "All", "Year to date", "2 sessions"]
)
def test_a_total_is_no_session_whatever_it_is_called(label):
    assert read(f"{MARCH}{label},5,-200")[0] == [(2, 100), (3, -300)]


def test_each_month_may_have_a_total_with_no_label():
    played, _ = read(f"{MARCH},5,-200\n4/1/24,1,50\n4/2/24,1,60\n,2,110\n,7,-90")
    assert played == [(2, 100), (3, -300), (1, 50), (1, 60)]


@pytest.mark.parametrize("day", ["3/9/24", "9 Mar", "March 9, 2024", "Sat", "20240309"])
def test_a_day_that_happens_to_equal_the_sum_is_a_session(day):
    assert read(f'{MARCH}"{day}",5,-200') == ([(2, 100), (3, -300), (5, -200)], "")


@pytest.mark.parametrize(
    "text",
    [
        "Date,Hours,Buy-in,Rebuy,Cash out\n3/1/24,2.5,500,500,200",
        "Date,Hours,Rebuy,Total buy-in,Cash out\n3/1/24,2.5,500,1000,200",
        "Date,Hours,Win,Lose\n3/1/24,2.5,0,800",
        "date,duration_min,net\n3/1/24,150,-800",
    ],
)
def test_every_column_that_bears_on_a_session_is_read(text):
    assert read(text) == ([(2.5, -800)], "")


@pytest.mark.parametrize(
    ("text", "said"),
    [
        (f"{MARCH},1,40", "1 row with no day, starting at row 4"),
        ("Date,Duration,Net\n3/1/24,150,20", "read as 150 hours"),
        ("Date,Time,Net\n3/1/24,19:30,20", "how long each session lasted"),
        ("Date,Hours,Net (units)\n3/1/24,2,20", "are in units"),
    ],
)
def test_a_doubtful_reading_is_remarked_on(text, said):
    assert said in read(text)[1]


def test_a_loss_without_its_sign_is_refused():
    with pytest.raises(UpcardError, match=r"column 4 holds '200'\. It should be negative"):
        read("Date,Hours,Type,Amount\n3/1/24,2,Loss,200")


def test_a_workbook_stores_plain_fractions_and_times_of_over_a_day():
    book, file = openpyxl.Workbook(), io.BytesIO()
    book.active.append(["Date", "Hours", "Net"])
    book.active.append([datetime.date(2024, 3, 1), datetime.timedelta(hours=14), 187.125])
    book.active.append([datetime.date(2024, 3, 2), datetime.timedelta(hours=12), -50])
    book.active.append([None, datetime.timedelta(hours=26), 137.125])
    book.save(file)
    assert read(file.getvalue())[0] == [(14, 187.125), (12, -50)]
