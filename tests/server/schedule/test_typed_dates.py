import datetime as dt

import pytest

from samedeal_server.schedule.service.typed_dates import order_shown_by, read_date

TODAY = dt.date(2026, 12, 25)


@pytest.mark.parametrize(
    "text",
    [
        *("2027-03-14", "2027/3/14", "2027.03.14", "20270314", "'2027-03-14", "2027年3月14日"),
        *("14/03/2027", "3/14/2027", "14.3.27", "03-14-27", "14-Mar-27", "14MAR2027", "46460"),
        *("14 March 2027", "March 14, 2027", "Sun, 14th of Mar. 2027", "2027-Mar-14"),
        *("2027-03-14 00:00:00", "2027-03-14T00:00:00.000Z", "3/14/2027 12:00 AM"),
        *("2027-03-14T23:00:00-08:00", "14-mars-27", "le dimanche 14 mars 2027 à 9h30"),
        *("domingo, 14 de março de 2027", "14/mar/27", "dom., 14 de mar. de 2027 às 09:30"),
    ],
)
def test_a_date_may_be_spelled_in_any_clear_way(text):
    assert read_date(text, None, TODAY) == dt.date(2027, 3, 14)


@pytest.mark.parametrize(
    "text",
    [
        "",
        "soon",
        "2027-02-30",
        "14/03",
        "March 2027",
        "13/13/2027",
        "27-03-14",
        "12345",
        "9" * 99,
        "14 jui 2027",
        "mardi 14 2027",
        "2027-03-14" + " " * 99 + "5",
    ],
)
def test_what_is_no_whole_date_is_refused(text):
    with pytest.raises(ValueError, match="is not a date such as"):
        read_date(text, None, TODAY)


def test_day_and_month_are_never_guessed():
    with pytest.raises(
        ValueError, match="choose day-first for 2027-03-01, or month-first for 2027-01"
    ):
        read_date("01/03/2027", None, TODAY)
    assert read_date("01/03/2027", "day-first", TODAY) == dt.date(2027, 3, 1)
    assert read_date("01/03/2027", "month-first", TODAY) == dt.date(2027, 1, 3)
    assert read_date("03/03/2027", None, TODAY) == dt.date(2027, 3, 3)
    assert read_date("2027-03-01", "day-first", TODAY) == dt.date(2027, 3, 1)
    with pytest.raises(ValueError, match="when read month-first"):
        read_date("14/03/2027", "month-first", TODAY)


def test_a_file_shows_its_order_only_if_its_clear_dates_agree():
    assert order_shown_by(["1/3/2027", "14/3/2027", "2027-01-02"], TODAY) == "day-first"
    assert order_shown_by(["1/3/2027", "3/14/2027"], TODAY) == "month-first"
    assert order_shown_by(["1/3/2027", "14/3/2027", "3/15/2027"], TODAY) is None
    assert order_shown_by(["1/3/2027", "2027-03-14"], TODAY) is None


@pytest.mark.parametrize(
    "names",
    [
        "janvier février mars avril mai juin juillet août septembre octobre novembre décembre",
        "janv. févr. mars avr. mai juin juil. aout sept. oct. nov. DÉC.",
        "janeiro fevereiro março abril maio junho julho agosto setembro outubro novembro dezembro",
        "jan fev mar abr mai jun jul ago set out nov dez",
    ],
)
@pytest.mark.parametrize("form", ["1er {} 2027", "mar. 1 {} 2027", "terça-feira, 1º de {} de 2027"])
def test_months_are_read_in_french_and_portuguese(names, form):
    dates = [read_date(form.format(name), None, TODAY) for name in names.split()]
    assert dates == [dt.date(2027, month, 1) for month in range(1, 13)]
