"""Reading a list of ships, hulls or the like, as a spreadsheet saves or copies it."""

import csv
import io
import re
import unicodedata
from collections.abc import Iterator, Mapping
from difflib import get_close_matches
from fractions import Fraction
from typing import Any, Final, NamedTuple

from msgspec import Struct, inspect

from api.body_faults import faults_in
from domain.campaign.text import listed

_DELIMITERS: Final = "\t;,"
_MOST_TITLE_ROWS: Final = 20
_LONGEST_QUOTED: Final = 60
_ALSO_CALLED: Final = {
    "kind": ("name", "ship"),
    "name": ("ship", "hull", "weapon", "technology"),
    "category": ("class",),
    "points": ("cost", "pts"),
}
_FLAGS: Final = dict.fromkeys(("yes", "y", "true", "1"), True) | dict.fromkeys(
    ("no", "n", "false", "0"), False
)
_NUMBER: Final = re.compile(
    r"([+-]?)(?:(\d{1,9}) (?=\d+/))?(\d{1,9}/[1-9]\d{0,8}|\d{0,9}\.?\d{1,20})"
)
_GROUPED: Final = re.compile(r"[+-]?[1-9]\d{0,2}([.,]\d{3})+")


class CellFault(Struct, frozen=True):
    """Something that is wrong in a list."""

    row: int | None
    """From 1, as a spreadsheet numbers it. Null if the whole list is at fault."""
    column: str | None
    """Its heading, as it was written. Null if the whole row is at fault."""
    detail: str
    """For a person, in plain sentences. The wording may change between releases."""


class Sheet(NamedTuple):
    rows: dict[int, dict[str, Any]]
    """The sound ones, by their numbers."""
    headings: dict[str, str]
    """As they were written, by field."""
    ignored: list[str]
    faults: list[CellFault]


class _UnreadableError(Exception):
    pass


def read_list(text: str, row_type: type[Struct], most: int) -> Sheet:
    info: Any = inspect.type_info(row_type)
    fields: dict[str, inspect.Field] = {each.encode_name: each for each in info.fields}
    sheet, text = Sheet({}, {}, [], []), text.removeprefix("\ufeff")
    start, delimiter, header = _header(text, fields)
    if not header:
        detail = f"No row has the columns' headings, which are {listed(list(fields))}."
        return sheet._replace(faults=[CellFault(None, None, detail)])
    columns = _columns(sheet, start, header, fields)
    number, count = start, 0
    try:
        for number, cells in enumerate(_rows(text, delimiter, strict=True), start=1):
            if number <= start or cells == header or not any(cells):
                continue
            if (count := count + 1) > most:
                sheet.faults.append(CellFault(number, None, f"A list has at most {most} rows."))
                break
            if any(cells[len(header) :]):
                detail = (
                    f"It has more cells than headings. Put a cell with {delimiter!r} in quotes."
                )
                sheet.faults.append(CellFault(number, None, detail))
            else:
                given = {name: cells[n] for n, name in columns.items() if cells[n:] and cells[n]}
                _read_row(sheet, number, given, row_type, fields)
    except csv.Error:
        detail = "It has a quotation mark that is never closed, or is closed in mid-cell."
        sheet.faults.append(CellFault(number + 1, None, detail))
    if not count and not sheet.faults:
        sheet.faults.append(CellFault(None, None, "There are no rows under the headings."))
    return sheet


def _rows(text: str, delimiter: str, *, strict: bool) -> Iterator[list[str]]:
    lines = io.StringIO(text, newline=None)
    for cells in csv.reader(lines, delimiter=delimiter, skipinitialspace=True, strict=strict):
        yield [" ".join(cell.split()) for cell in cells]


def _key(words: str) -> str:
    """Without its case, its punctuation, or a unit in brackets."""
    return "_".join(re.findall(r"[^\W_]+", re.sub(r"\(.*?\)", "", words).casefold()))


def _field_for(heading: str, fields: Mapping[str, inspect.Field]) -> str | None:
    key = _key(heading[:_LONGEST_QUOTED])
    others = (name for name in fields if key in _ALSO_CALLED.get(name, ()))
    return key if key in fields else next(others, None)


def _header(text: str, fields: Mapping[str, inspect.Field]) -> tuple[int, str, list[str]]:
    """The row, under any delimiter, that names the most fields."""
    best: tuple[int, str, list[str]] = 0, "", []
    most = 0
    for delimiter in _DELIMITERS:
        rows = _rows(text, delimiter, strict=False)
        for number, cells in zip(range(1, _MOST_TITLE_ROWS + 2), rows, strict=False):
            named = {_field_for(cell, fields) for cell in cells} - {None}
            if len(named) > most:
                best, most = (number, delimiter, cells), len(named)
    return best


def _columns(
    sheet: Sheet, row: int, header: list[str], fields: Mapping[str, inspect.Field]
) -> dict[int, str]:
    """A heading that is a field's own name goes before one that is another name for it."""
    columns: dict[int, str] = {}
    keys = {_key(each[:_LONGEST_QUOTED]) for each in header}
    for n, whole in enumerate(header[: len(fields) + _MOST_TITLE_ROWS]):
        heading = whole[:_LONGEST_QUOTED]
        name = _field_for(heading, fields)
        if name in keys and name != _key(heading):
            name = None
        near = get_close_matches(_key(heading), fields.keys() - keys, 1, 0.8)
        if name in sheet.headings:
            sheet.faults.append(CellFault(row, heading, f"Another column is `{name}` already."))
        elif name:
            columns[n], sheet.headings[name] = name, heading
        elif near:
            detail = f"There is no such column. Did you mean `{near[0]}`?"
            sheet.faults.append(CellFault(row, heading, detail))
        elif heading:
            sheet.ignored.append(heading)
    if any(header[len(fields) + _MOST_TITLE_ROWS :]):
        sheet.faults.append(CellFault(row, None, "There are too many columns. Copy fewer."))
    for name in (name for name, field in fields.items() if field.required):
        if name not in sheet.headings:
            sheet.faults.append(CellFault(row, None, f"There must be a column `{name}`."))
    return columns


def _read_row(
    sheet: Sheet,
    number: int,
    cells: Mapping[str, str],
    row_type: type[Struct],
    fields: Mapping[str, inspect.Field],
) -> None:
    values, wrong = {}, {}
    for name, cell in cells.items():
        try:
            values[name] = _value(cell, fields[name].type)
        except _UnreadableError as error:
            wrong[name] = f"{cell[:_LONGEST_QUOTED]!r} {error}."
    for fault in faults_in(values, row_type):
        name = fault.at.partition("/")[0]
        wrong.setdefault(name, fault.detail if name in cells else "This cannot be left empty.")
    if not wrong:
        sheet.rows[number] = values
    told = (name for name in sheet.headings if name in wrong)
    sheet.faults.extend(CellFault(number, sheet.headings[name], wrong[name]) for name in told)


def _value(cell: str, kind: inspect.Type) -> object:
    match kind:
        case inspect.Metadata():
            return _value(cell, kind.type)
        case inspect.UnionType():
            return None if _key(cell) in ("", "none") else _value(cell, kind.types[0])
        case inspect.CollectionType():
            parts = (each.strip() for each in re.split("[,;+]", cell))
            return [
                _value(each, kind.item_type) for each in parts if _key(each) not in ("", "none")
            ]
        case inspect.LiteralType():
            return _one_of(cell, {_key(str(each)): each for each in kind.values})
        case inspect.BoolType() if _key(cell) in _FLAGS:
            return _FLAGS[_key(cell)]
        case inspect.BoolType():
            raise _UnreadableError("is neither yes nor no")
        case inspect.FloatType():
            return float(_number(cell, "a number such as 30, 0.5 or 1/2"))
        case inspect.IntType():
            if (number := _number(cell, "a whole number")).denominator != 1:
                raise _UnreadableError("is not a whole number")
            return int(number)
    return cell


def _one_of(cell: str, choices: Mapping[str, object]) -> object:
    if _key(cell) not in choices:
        raise _UnreadableError(f"is not {listed(list(choices), 'or')}")
    return choices[_key(cell)]


def _number(cell: str, wanted: str) -> Fraction:
    # Otherwise 1½ would become 11/2.
    text = re.sub("(?<=[0-9])(?=[¼-¾⅐-⅞])", " ", cell)
    text = unicodedata.normalize("NFKC", text).translate({0x2044: "/", 0x2212: "-"})
    if _GROUPED.fullmatch(text):
        raise _UnreadableError("could be thousands or a decimal. Write thousands with no separator")
    if not (found := _NUMBER.fullmatch(text.replace(",", "."))):
        raise _UnreadableError(f"is not {wanted}")
    sign, whole, rest = found.groups()
    return (int(whole or 0) + Fraction(rest)) * (-1 if sign == "-" else 1)
